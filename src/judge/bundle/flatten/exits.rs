//! Has `process::exit` send judgekit's buffers first.
//!
//! Elsewhere, C's `atexit` does that. On Windows, std ends the process without running it. So each
//! `exit(status)` becomes `exit(flushed(status))`, which does no harm to another function of that name.

use crate::syntax::text::Edit;
use crate::syntax::tokens::Tokens;

/// `library` is the path of judgekit's library in the bundle.
pub fn flush_first(tokens: &Tokens, library: &str) -> Vec<Edit> {
    let flushed = format!("{library}::__private::flushed");
    let mut names = vec!["exit"];
    for index in (0..tokens.len()).filter(|&index| tokens[index].within.import) {
        if let ["exit", "as", alias] = tokens.ahead(index) {
            names.push(alias);
        }
    }
    let has_process = tokens.iter().any(|token| token.text == "process");
    let mut edits = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_use = !token.within.import && !matches!(tokens.before(index, 1), "fn" | ".");
        if !(has_process && is_use && names.contains(&&*token.text)) {
            continue;
        }
        if tokens.at(index + 1) == "(" {
            let arguments: Vec<usize> = tokens.siblings(index + 2).collect();
            let commas = arguments
                .iter()
                .rev()
                .skip(1)
                .filter(|&&at| tokens.at(at) == ",");
            // A comma may also stand between a type's arguments, as in `f::<A, B>()`.
            let has_generics = arguments.iter().any(|&at| tokens.ahead(at) == ["::", "<"]);
            if !arguments.is_empty() && (has_generics || commas.count() == 0) {
                edits.push(Edit::insert(
                    tokens[index + 1].span.end,
                    format!("{flushed}("),
                ));
                edits.push(Edit::insert(
                    tokens[tokens[index + 1].partner].span.start,
                    ")",
                ));
            }
        } else if [2, 1].map(|distance| tokens.before(index, distance)) == ["process", "::"] {
            // The function is passed on as a value.
            let mut first = index - 2;
            first -= 2 * usize::from(tokens.before(first, 2) == "std");
            first -= usize::from(tokens.before(first, 1) == "::");
            let closure = format!("(|status| ::std::process::exit({flushed}(status)))");
            edits.push(Edit::replace(tokens.span(first, index), closure));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::{Tokens, flush_first};
    use crate::syntax::text::Text;

    #[test]
    fn each_way_to_name_exit_flushes_and_other_words_stay() {
        let text = Text::from(
            "use std::process::{self, exit, exit as quit}; fn exit(a: A) { exit(1); quit(f(1, 2),); \
            ::std::process::exit(3); a.map(std::process::exit); a.exit(4); exit(5, 6); exit() }",
        );
        let edited = text.edited(flush_first(&Tokens::of(&text).unwrap(), "lib"));
        assert_eq!(
            edited.replace("lib::__private::flushed", "F"),
            "use std::process::{self, exit, exit as quit}; fn exit(a: A) { exit(F(1)); quit(F(f(1, 2),)); \
            ::std::process::exit(F(3)); a.map((|status| ::std::process::exit(F(status)))); a.exit(4); \
            exit(5, 6); exit() }"
        );
    }
}
