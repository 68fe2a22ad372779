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

use crate::process::{Notice, Runner};
use crate::settings::Settings;
use crate::settings::terms::{Mode, Order};
use crate::syntax::on_deep_stack;
use anyhow::{Result, bail, ensure};
use code::Code;
use examples::PageExample;
use interface::{AnswerSource, Interface};
use order::Saying;
use title::Heading;
pub use title::slug_in;

const LONGEST_TEXT: usize = 4 << 20;

/// All that a pasted page gives of a problem.
pub struct PastedProblem {
    pub settings: Settings,
    /// Each file's name and text.
    pub sources: [(&'static str, String); 3],
    /// Each example's input, and its answer if that could be read.
    pub samples: Vec<(String, Option<String>)>,
    /// What was decided for the user, or could not be read.
    pub notices: Vec<Notice>,
}

/// Reads a page for a project that calls our library `library`. The page fills in the `settings`.
pub fn read_page(
    runner: &Runner,
    text: String,
    library: String,
    settings: Settings,
) -> Result<PastedProblem> {
    ensure!(
        text.len() <= LONGEST_TEXT,
        "the text is over the limit of {} MiB",
        LONGEST_TEXT >> 20
    );
    runner.unless_cancelled(move || on_deep_stack(|| read(&text, &library, settings)))
}

fn read(text: &str, library: &str, settings: Settings) -> Result<PastedProblem> {
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
        .replace(['\u{200b}', '\u{feff}'], "");

    let (statement, code) = Code::split_off(&text)?;
    let (mut examples, warnings) = examples::find(statement);
    if examples.is_empty() {
        let unreadable: String = warnings
            .iter()
            .map(|warning| format!("\n{warning}"))
            .collect();
        bail!(
            "the text has no example: expected `Input:` with its values, and then `Output:`{unreadable}"
        );
    }
    let mut notices: Vec<Notice> = warnings.iter().map(Notice::warning).collect();
    let interface = Interface::find(&code, &examples)?;
    if let Interface::Function(function, AnswerSource::Prefix(index)) = &interface {
        notices.extend(leave_lists_open(
            &mut examples,
            &function.parameters[*index].name,
        ));
    }
    let any_order = freed_order(statement, &interface, &mut notices);
    let input = described_input(statement, &interface, &examples, &mut notices);
    let kit = files::kit(&interface, library, input.is_none());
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
        ("main.rs", files::main(&interface, library)),
        ("kit.rs", kit),
        ("solution.rs", code.with_todos()),
    ];
    let mut samples = Vec::new();
    for example in examples {
        samples.push((example.input, example.answer.map(|answer| answer.text)));
    }
    Ok(PastedProblem {
        settings,
        sources,
        samples,
        notices,
    })
}

/// For a function that returns a length and changes the list `name`: where an example gives only the
/// length, any list passes, and the person is told so.
fn leave_lists_open(examples: &mut [PageExample], name: &str) -> Vec<Notice> {
    let answers = (1..)
        .zip(examples)
        .filter_map(|(number, example)| Some((number, example.answer.as_mut()?)));
    let leave_open = |(number, answer): (usize, &mut examples::ExampleAnswer)| {
        answer.text = format!("{}, {name} = _\n", answer.text.trim_end());
        Notice::warning(format!(
            "an example gives only the length, so `{name}` is not checked; \
             write that list in place of the `_` in sample-{number}.out"
        ))
    };
    answers
        .filter(|(_, answer)| answer.is_integer && !answer.is_prefix)
        .map(leave_open)
        .collect()
}

fn described_input(
    statement: &str,
    interface: &Interface,
    examples: &[PageExample],
    notices: &mut Vec<Notice>,
) -> Option<String> {
    let (Interface::Function(function, _)
    | Interface::RoundTrip {
        there: function, ..
    }) = interface
    else {
        return None;
    };
    let described = constraints::describe(statement, &function.parameters, examples)?;
    notices.extend((!described.doubts.is_empty()).then(|| {
        let doubts: String = described
            .doubts
            .iter()
            .map(|doubt| format!("\n    {doubt}"))
            .collect();
        Notice::warning(format!(
            "`input` in problem.toml may give illegal cases. Correct it for these lines:{doubts}"
        ))
    }));
    Some(described.text)
}

fn freed_order(statement: &str, interface: &Interface, notices: &mut Vec<Notice>) -> Option<Order> {
    let order = interface.freeable_order()?;
    let (setting, advice) = match order {
        Order::Outer => (
            "any_order = \"outer\"",
            "Change it to \"both\" if the inner lists may be in any order too. Remove it if the order matters",
        ),
        _ => (
            "any_order = \"inner\"",
            "It applies to the lists that the methods return. Remove it if their order matters",
        ),
    };
    let saying = order::saying_of(
        statement,
        matches!(interface, Interface::Function(_, AnswerSource::Prefix(_))),
    );
    notices.extend(match saying {
        Saying::Nothing => None,
        Saying::Unclear => Some(Notice::note(format!(
            "the statement says \"any order\", but perhaps not about the answer, so the order is compared. \
             If any order is allowed, add {setting} to problem.toml"
        ))),
        Saying::AnswerIsFree => Some(Notice::note(format!(
            "the statement allows the answer in any order, so problem.toml has {setting}. {advice}"
        ))),
    });
    (saying == Saying::AnswerIsFree).then_some(order)
}
