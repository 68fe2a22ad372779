//! Makes a bundle smaller. Only the *gaps* between tokens change, so a literal of several lines
//! stays as it is.

use crate::sites::Site;
use crate::syntax::text::{Edit, Mark, Span, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use std::collections::HashSet;

/// A comment that has one of these, in any case, may say whose code it is.
const SIGNS_OF_CREDIT: [&str; 7] = ["author", "// by ", "copyright", "(c)", "©", "http", "licen"];

/// How much a bundle gives up. Each step includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Loss {
    /// Only the libraries' comments that can hold no credit, and those that a crate repeats.
    Nothing,
    Comments,
    Indentation,
}

/// The text with the least loss that fits the judge's limit, or else with the most.
pub fn to_fit(text: &Text, site: &Site) -> Result<(Text, Loss)> {
    for loss in [Loss::Nothing, Loss::Comments] {
        let shrunk = shrink(text, loss)?;
        if site.excess(&shrunk).is_none() {
            return Ok((shrunk, loss));
        }
    }
    Ok((shrink(text, Loss::Indentation)?, Loss::Indentation))
}

/// Indents with tabs, and leaves at most one blank line in a row.
fn shrink(text: &Text, loss: Loss) -> Result<Text> {
    let tokens = Tokens::of(text)?;
    let mut crates = text.crates().peekable();
    let mut edits = Vec::new();
    // The paragraphs of comment that the current library has had. The solution keeps its own.
    let mut seen_comments: Option<HashSet<String>> = None;
    for next in 0..=tokens.len() {
        let start = if next == 0 {
            0
        } else {
            tokens[next - 1].span.end
        };
        let end = tokens
            .get(next)
            .map_or(text.len(), |token| token.span.start);
        let gap = start..end;
        while let Some(krate) = crates.next_if(|krate| krate.offset <= gap.end) {
            seen_comments = (krate.index > 0).then(HashSet::new);
        }
        // Pruning leaves a comma where it has cut the last names out of an import.
        let ends_import_list = tokens.at(next) == "}" && tokens[next].within.import;
        if ends_import_list && tokens.before(next, 1) == "," && &text[gap.clone()] == " " {
            edits.push(Edit::replace(start - 1..gap.end, ""));
        }
        // To a macro, a documentation comment is an argument.
        let is_argument = tokens
            .get(next)
            .is_some_and(|token| token.within.macro_call)
            && ["///", "//!", "/**", "/*!"]
                .iter()
                .any(|opener| text[gap.clone()].contains(opener));
        if is_argument || !text[gap.clone()].contains(['\n', '/']) {
            continue;
        }
        let heads_module = next > 0 && tokens.module_keyword(next - 1).is_some();
        let written = &text[gap.clone()];
        let mut tidied = match (loss, &mut seen_comments) {
            (Loss::Nothing, None) if written.contains("/*") => continue,
            (Loss::Nothing, None) => tidied(written),
            (Loss::Nothing, Some(seen_comments)) => {
                tidied(&new_credits(written, heads_module, seen_comments))
            }
            _ => bare(text, &gap, loss),
        };
        if tokens.at(next) == "}" || (tokens.before(next, 1) == "{" && !tidied.contains("//")) {
            tidied = tidied.replace("\n\n", "\n");
        }
        if next == 0 {
            tidied = tidied.trim_start().into();
        }
        let mut replacement = Text::default();
        let crate_marks = text
            .marks_in(gap.clone())
            .filter(|mark| matches!(mark, Mark::Crate { .. }));
        for mark in crate_marks {
            replacement.mark(mark.clone());
        }
        edits.push(Edit::replace(gap, replacement.between("", tidied)));
    }
    Ok(text.edited(edits))
}

fn with_tabs(line: &str) -> String {
    let depth = (line.len() - line.trim_start_matches(' ').len()) / 4;
    "\t".repeat(depth) + &line[4 * depth..]
}

/// A gap with tabs, and with no two blank lines in a row.
fn tidied(gap: &str) -> String {
    let mut lines = gap.split('\n').peekable();
    let first = lines.next().unwrap_or_default();
    let mut result = first.to_string();
    if lines.peek().is_some() {
        result.truncate(first.trim_end().len());
    }
    while let Some(line) = lines.next() {
        if line.trim().is_empty() && lines.peek().is_some() {
            if !result.ends_with('\n') {
                result.push('\n');
            }
        } else {
            result += &format!("\n{}", with_tabs(line));
        }
    }
    result
}

/// A library's gap, with only those paragraphs of comment that may be credits and are not yet seen.
fn new_credits(gap: &str, heads_module: bool, seen_comments: &mut HashSet<String>) -> String {
    let lowered = gap.to_lowercase();
    let may_credit = heads_module || SIGNS_OF_CREDIT.iter().any(|sign| lowered.contains(sign));
    let mut is_new =
        |paragraph: &str| may_credit && seen_comments.insert(letters_and_digits(paragraph));
    let (Some(first_end), Some(last_start)) = (gap.find('\n'), gap.rfind('\n')) else {
        return gap.into();
    };
    let indentation = &gap[gap.trim_end_matches([' ', '\t']).len()..];
    if gap.contains("/*") {
        return if is_new(gap) {
            gap.into()
        } else {
            format!("\n{indentation}")
        };
    }
    let is_empty = |line: &str| line.trim_matches(['/', ' ', '\t', '\n']).is_empty();
    let lines: Vec<_> = gap[first_end + 1..last_start + 1]
        .split_inclusive('\n')
        .collect();
    let mut result = gap[..=first_end].to_string();
    for paragraph in lines.chunk_by(|_, next| !is_empty(next)) {
        let is_outside_items = paragraph.iter().any(|line| line.starts_with("//"));
        if is_outside_items && is_new(&paragraph.concat()) {
            result += &paragraph.concat();
        } else if paragraph[0].trim().is_empty() {
            result.push('\n');
        }
    }
    result + &gap[last_start + 1..]
}

fn letters_and_digits(text: &str) -> String {
    text.chars()
        .filter(|letter| letter.is_alphanumeric())
        .collect()
}

/// A gap without its comments, except for the notices of other people's crates.
fn bare(text: &Text, gap: &Span, loss: Loss) -> String {
    let Some((_, last_line)) = text[gap.clone()].rsplit_once('\n') else {
        return " ".into();
    };
    let mut result = String::from("\n");
    let mut offset = gap.start;
    for line in text[gap.clone()].split_inclusive('\n') {
        if text
            .marks_in(offset..offset + 1)
            .any(|mark| *mark == Mark::Notice)
        {
            result += line;
        }
        offset += line.len();
    }
    if loss < Loss::Indentation {
        result += &with_tabs(&last_line[..last_line.len() - last_line.trim_start().len()]);
    }
    result
}
