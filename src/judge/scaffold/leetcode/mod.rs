//! Turns the text of a LeetCode page, followed by its Rust code, into a problem.
//!
//! `code` finds the Rust and its signatures, and `examples` the cases. `interface` works out from
//! both how the solution is called, and `files` writes that down.

mod code;
mod examples;
mod files;
mod interface;
mod types;

use super::library::Library;
use super::problem::{Draft, Sample};
use crate::workspace::Project;
use crate::workspace::settings::Settings;
use crate::workspace::settings::terms::{Mode, Order};
use anyhow::{Context, Result, bail, ensure};
use code::Code;
use interface::Interface;

const LONGEST_TEXT: usize = 4 << 20;

/// The problem, and notes for the person on what was decided for them.
pub fn draft(project: &Project, text: &str, settings: Settings) -> Result<(Draft, Vec<String>)> {
    let library = Library::of(project.package()?);
    let library = library
        .context("a LeetCode problem needs the support library, which `judge init` sets up")?;
    ensure!(
        library.is_current,
        "this project's library has no LeetCode driver yet; run `judge upgrade`"
    );
    ensure!(text.len() <= LONGEST_TEXT, "the text is over the limit of {} MiB", LONGEST_TEXT >> 20);
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
        .replace(['\u{200b}', '\u{feff}'], "");

    let (statement, code) = Code::split_off(&text)?;
    let (examples, mut notes) = examples::find(statement);
    if examples.is_empty() {
        let unreadable: String = notes.iter().map(|note| format!("\n{note}")).collect();
        bail!(
            "the text has no example: expected `Input:` with its values, and then `Output:`{unreadable}"
        );
    }
    let interface = Interface::find(&code, &examples)?;

    let any_order = says_any_order(statement).then(|| interface.freeable_order()).flatten();
    notes.extend(any_order.map(|order| match order {
        Order::Outer => "note: the statement says \"in any order\", so problem.toml has any_order = \"outer\". \
            Make that \"both\" if the inner lists are free too, or remove it if the answer's order matters".into(),
        _ => "note: the statement says \"in any order\", so problem.toml has any_order = \"inner\", \
            which frees the lists that the methods return. Remove it if their order matters".into(),
    }));
    let settings = Settings {
        title: title(statement).or(settings.title),
        judge: Some("leetcode".into()),
        compare: Some(Mode::Values),
        any_order,
        ..settings
    };
    let sources = [
        ("main.rs", files::main(&interface, &library.name)),
        ("kit.rs", files::kit(&interface, &library.name)),
        ("solution.rs", code.with_todos()),
    ];
    let sources = sources.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    let samples = examples
        .into_iter()
        .map(|it| Sample { input: it.input, answer: it.answer.map(|it| it.text) });
    Ok((Draft { settings, sources, samples: samples.collect() }, notes))
}

fn says_any_order(statement: &str) -> bool {
    let words: Vec<_> = statement
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|it| !it.is_empty())
        .collect();
    words.windows(3).any(|three| three.join(" ").eq_ignore_ascii_case("in any order"))
}

/// A page starts with a line such as `1. Two Sum`.
fn title(statement: &str) -> Option<String> {
    let first = statement.lines().map(str::trim).find(|line| !line.is_empty())?;
    first.split_once(". ")?.0.parse::<u32>().ok().map(|_| first.to_string())
}
