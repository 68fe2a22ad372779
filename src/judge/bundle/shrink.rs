//! Saves bytes between a bundle's tokens, so that a literal of several lines stays as it is.

use crate::syntax::text::{Edit, Mark, Span, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;

/// How much a bundle gives up. Each step includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Loss {
    /// Only the comments inside the libraries' items. Those between items may hold a credit.
    Nothing,
    Comments,
    Indentation,
}

/// The text with the least loss that `fits`, or else with the most.
pub fn to_fit(text: &Text, fits: impl Fn(&str) -> bool) -> Result<(String, Loss)> {
    for loss in [Loss::Nothing, Loss::Comments] {
        let shrunk = shrink(text, loss)?;
        if fits(&shrunk) {
            return Ok((shrunk.to_string(), loss));
        }
    }
    Ok((shrink(text, Loss::Indentation)?.to_string(), Loss::Indentation))
}

/// Indents with tabs, and leaves at most one blank line in a row.
pub fn shrink(text: &Text, loss: Loss) -> Result<Text> {
    let tokens = Tokens::of(text)?;
    let libraries_start = text.solution_end();
    let mut edits = Vec::new();
    for next in 0..=tokens.len() {
        let start = next.checked_sub(1).map_or(0, |previous| tokens[previous].span.end);
        let gap = start..tokens.get(next).map_or(text.len(), |token| token.span.start);
        // To a macro, a documentation comment is an argument.
        let is_argument = tokens.get(next).is_some_and(|it| it.within.macro_call)
            && ["///", "//!", "/**", "/*!"].iter().any(|opener| text[gap.clone()].contains(opener));
        if is_argument || !text[gap.clone()].contains(['\n', '/']) {
            continue;
        }
        let is_closing = |index: usize| tokens.at(index) == "}";
        let mut tidied = match loss {
            Loss::Nothing if text[gap.clone()].contains("/*") => continue,
            Loss::Nothing => tidied(text, &gap, gap.start >= libraries_start),
            _ => bare(text, &gap, loss),
        };
        if is_closing(next) || tokens.before(next, 1) == "{" && !tidied.contains("//") {
            tidied = tidied.replace("\n\n", "\n");
        }
        if next == 0 {
            tidied = tidied.trim_start().into();
        }
        edits.push(Edit::replace(gap, tidied));
    }
    Ok(text.edited(edits))
}

fn with_tabs(line: &str) -> String {
    let depth = (line.len() - line.trim_start_matches(' ').len()) / 4;
    "\t".repeat(depth) + &line[4 * depth..]
}

/// A gap of spaces and line comments.
fn tidied(text: &Text, gap: &Span, drops_inner_comments: bool) -> String {
    let mut lines = text[gap.clone()].split('\n');
    let mut result = lines.next().unwrap_or_default().trim_end().to_string();
    let mut lines = lines.peekable();
    while let Some(line) = lines.next() {
        let is_blank = line.trim().is_empty() && lines.peek().is_some();
        let is_inner_comment = line.starts_with([' ', '\t']) && line.trim_start().starts_with("//");
        if is_blank {
            result.extend((!result.ends_with('\n')).then_some('\n'));
        } else if !(drops_inner_comments && is_inner_comment) {
            result += &format!("\n{}", with_tabs(line));
        }
    }
    result
}

/// A gap without its comments, but for the notices of other people's crates.
fn bare(text: &Text, gap: &Span, loss: Loss) -> String {
    let Some((_, last_line)) = text[gap.clone()].rsplit_once('\n') else { return " ".into() };
    let (mut result, mut offset) = (String::from("\n"), gap.start);
    for line in text[gap.clone()].split_inclusive('\n') {
        if text.marks_in(offset..offset + 1).any(|mark| *mark == Mark::Notice) {
            result += line;
        }
        offset += line.len();
    }
    if loss < Loss::Indentation {
        result += &with_tabs(&last_line[..last_line.len() - last_line.trim_start().len()]);
    }
    result
}
