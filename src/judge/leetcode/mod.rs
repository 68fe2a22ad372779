//! Turns the text of a LeetCode page, followed by its Rust code, into a problem.
//!
//! [`read_page`] splits the text into the statement and the [`Code`], and finds each
//! [`PageExample`] in the statement. From both it works out the [`Interface`]: how LeetCode calls
//! the solution. The result is a [`PastedProblem`], which the caller writes to disk.
//!
//! ```text
//! pasted text                                module        result
//!
//! 1. Two Sum                                 title         the title and the address
//! You can return the answer in any order.    order         any_order = "outer"
//! Input: nums = [2,7], target = 9            examples      a sample's input
//! Output: [0,1]                                            and its answer
//! Constraints:                               constraints   the `input` in problem.toml
//! 2 <= nums.length <= 104
//! impl Solution {                            code          solution.rs
//!     pub fn two_sum(...) -> Vec<i32> {}     interface     the call that `files` writes
//! }                                                        into main.rs and kit.rs
//! ```

mod code;
mod constraints;
mod examples;
mod files;
mod interface;
mod order;
mod title;
mod types;

pub use title::slug_in;

use crate::process::{Notice, Runner};
use crate::settings::Settings;
use crate::settings::terms::{Mode, Order};
use crate::syntax::on_deep_stack;
use anyhow::{Result, bail, ensure};
use code::Code;
use examples::PageExample;
use interface::{AnswerSource, Interface};
use order::OrderStatement;
use title::Heading;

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

/// Reads a page, and fills in the `settings` from it. `library` is the project's name for judgekit.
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
        let list_name = &function.parameters[*index].name;
        notices.extend(leave_lists_open(&mut examples, list_name));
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

/// Lets any list pass where an example gives only the length, for a function that returns a length
/// and changes the list `name`. Returns a warning for each such example.
fn leave_lists_open(examples: &mut [PageExample], name: &str) -> Vec<Notice> {
    let mut warnings = Vec::new();
    for (number, example) in (1..).zip(examples) {
        if let Some(answer) = &mut example.answer
            && answer.is_integer
            && !answer.is_prefix
        {
            answer.text = format!("{}, {name} = _\n", answer.text.trim_end());
            warnings.push(Notice::warning(format!(
                "an example gives only the length, so `{name}` is not checked; \
                 write that list in place of the `_` in sample-{number}.out"
            )));
        }
    }
    warnings
}

/// Returns the description of the input, and warns about what is missing or guessed in it.
fn described_input(
    statement: &str,
    interface: &Interface,
    examples: &[PageExample],
    notices: &mut Vec<Notice>,
) -> Option<String> {
    let function = match interface {
        Interface::Function(function, _) => function,
        Interface::RoundTrip { there, .. } => there,
        Interface::Class { .. } => return None,
    };
    let described = constraints::describe(statement, &function.parameters, examples)?;
    if !described.doubts.is_empty() {
        let doubts = described.doubts.join("\n    ");
        notices.push(Notice::warning(format!(
            "`input` in problem.toml may give illegal cases. Correct it for these lines:\n    {doubts}"
        )));
    }
    Some(described.text)
}

/// Returns the `any_order` setting that the statement allows, and adds a note about the decision.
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
    let is_in_place = matches!(interface, Interface::Function(_, AnswerSource::Prefix(_)));
    match order::read(statement, is_in_place) {
        OrderStatement::Absent => None,
        OrderStatement::Unclear => {
            notices.push(Notice::note(format!(
                "the statement says \"any order\", but perhaps not about the answer, so the order is compared. \
                 If any order is allowed, add {setting} to problem.toml"
            )));
            None
        }
        OrderStatement::AnyOrder => {
            notices.push(Notice::note(format!(
                "the statement allows the answer in any order, so problem.toml has {setting}. {advice}"
            )));
            Some(order)
        }
    }
}
