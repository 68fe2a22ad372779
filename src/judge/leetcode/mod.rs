//! Turns the text of a LeetCode page, followed by its Rust code, into a problem.
//!
//! `code` finds the Rust and its signatures, and `examples` the cases. `interface` works out from
//! both how the solution is called, and `files` writes that down. `order` reads whether the
//! answer may be in any order, `title` which problem it is, and `constraints` what its inputs are.

mod code;
mod constraints;
mod examples;
mod files;
mod interface;
mod order;
mod title;
mod types;

use crate::process::Runner;
use crate::project::Project;
use crate::project::library::Library;
use crate::scaffold::manifest::Feature;
use crate::scaffold::problem::{Draft, Sample};
use crate::settings::Settings;
use crate::settings::terms::{Mode, Order};
use crate::syntax::on_deep_stack;
use anyhow::{Result, bail, ensure};
use code::Code;
use examples::Example;
use interface::{Interface, Output};
use order::Saying;
use title::Heading;
pub use title::slug_in;

const LONGEST_TEXT: usize = 4 << 20;

/// The problem, and notes for the person on what was decided for them.
pub fn draft(
    runner: &Runner,
    project: &Project,
    text: String,
    settings: Settings,
) -> Result<(Draft, Vec<String>)> {
    let library = Library::required(project.package()?, "a LeetCode problem")?;
    ensure!(text.len() <= LONGEST_TEXT, "the text is over the limit of {} MiB", LONGEST_TEXT >> 20);
    runner.unless_cancelled(move || on_deep_stack(|| read(&text, &library, settings)))
}

fn read(text: &str, library: &Library, settings: Settings) -> Result<(Draft, Vec<String>)> {
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
        .replace(['\u{200b}', '\u{feff}'], "");

    let (statement, code) = Code::split_off(&text)?;
    let (mut examples, mut notes) = examples::find(statement);
    if examples.is_empty() {
        let unreadable: String = notes.iter().map(|note| format!("\n{note}")).collect();
        bail!(
            "the text has no example: expected `Input:` with its values, and then `Output:`{unreadable}"
        );
    }
    let interface = Interface::find(&code, &examples)?;
    if let Interface::Function(function, Output::Prefix(index)) = &interface {
        notes.extend(leave_lists_open(&mut examples, &function.parameters[*index].name));
    }
    let any_order = freed_order(statement, &interface, &mut notes);
    let input = described_input(statement, &interface, &examples, &mut notes);
    let kit = files::kit(&interface, &library.name, input.is_none());
    let heading = Heading::of(statement);
    let settings = Settings {
        url: settings.url.or(heading.as_ref().and_then(Heading::url)),
        title: heading.map(|heading| heading.title).or(settings.title),
        judge: Some("leetcode".into()),
        compare: Some(Mode::Values),
        any_order,
        input,
        ..settings
    };
    let sources = [
        ("main.rs", files::main(&interface, &library.name)),
        ("kit.rs", kit),
        ("solution.rs", code.with_todos()),
    ];
    let sources = sources.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    let samples = examples
        .into_iter()
        .map(|it| Sample { input: it.input, answer: it.answer.map(|it| it.text) });
    Ok((
        Draft {
            settings,
            sources,
            template: Default::default(),
            samples: samples.collect(),
            feature: Some(Feature::LeetCode),
        },
        notes,
    ))
}

/// For a function that returns a length and changes the list `name`: where an example gives only the
/// length, any list passes, and the person is told so.
fn leave_lists_open(examples: &mut [Example], name: &str) -> Vec<String> {
    let answers =
        (1..).zip(examples).filter_map(|(number, it)| Some((number, it.answer.as_mut()?)));
    let leave_open = |(number, answer): (usize, &mut examples::Answer)| {
        answer.text = format!("{}, {name} = _\n", answer.text.trim_end());
        format!(
            "warning: an example gives only the length, so `{name}` is not checked; \
             write that list in place of the `_` in sample-{number}.out"
        )
    };
    answers.filter(|(_, answer)| answer.is_integer && !answer.is_prefix).map(leave_open).collect()
}

fn described_input(
    statement: &str,
    interface: &Interface,
    examples: &[Example],
    notes: &mut Vec<String>,
) -> Option<String> {
    let (Interface::Function(function, _) | Interface::RoundTrip { there: function, .. }) =
        interface
    else {
        return None;
    };
    let described = constraints::describe(statement, &function.parameters, examples)?;
    notes.extend((!described.doubts.is_empty()).then(|| {
        let doubts: String = described.doubts.iter().map(|doubt| format!("\n    {doubt}")).collect();
        format!("warning: the `input` in problem.toml may give illegal cases, until you mend it for these:{doubts}")
    }));
    Some(described.text)
}

fn freed_order(statement: &str, interface: &Interface, notes: &mut Vec<String>) -> Option<Order> {
    let order = interface.freeable_order()?;
    let (setting, advice) = match order {
        Order::Outer => (
            "any_order = \"outer\"",
            "Make that \"both\" if the inner lists are free too, or remove it if the answer's order matters",
        ),
        _ => (
            "any_order = \"inner\"",
            "That frees the lists that the methods return. Remove it if their order matters",
        ),
    };
    let saying =
        order::saying_of(statement, matches!(interface, Interface::Function(_, Output::Prefix(_))));
    notes.extend(match saying {
        Saying::Nothing => None,
        Saying::Unclear => Some(format!(
            "note: the statement lets something be in any order, but not clearly the answer, so its \
             order is compared. If it is free, add {setting} to problem.toml"
        )),
        Saying::AnswerIsFree => Some(format!(
            "note: the statement lets the answer be in any order, so problem.toml has {setting}. {advice}"
        )),
    });
    (saying == Saying::AnswerIsFree).then_some(order)
}
