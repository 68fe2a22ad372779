//! Makes `process::exit` flush judgekit's buffers first.
//!
//! On most systems, C's `atexit` does that. On Windows, std ends the process without running it. So
//! each `exit(status)` becomes `exit(flushed(status))`. That is harmless if `exit` is some other
//! function, as `flushed` returns its argument.

use crate::syntax::text::Edit;
use crate::syntax::tokens::Tokens;

/// The edits for each use of `exit`. `library` is the path of judgekit's library in the bundle.
pub fn flush_first(tokens: &Tokens, library: &str) -> Vec<Edit> {
    let flushed = format!("{library}::__private::flushed");
    let mut names = vec!["exit"];
    for index in (0..tokens.len()).filter(|&index| tokens[index].within.import) {
        if let ["exit", "as", alias] = tokens.ahead(index) {
            names.push(alias);
        }
    }
    let mut edits = Vec::new();
    if !tokens.iter().any(|token| token.text == "process") {
        return edits;
    }
    for (index, token) in tokens.iter().enumerate() {
        let is_use = !token.within.import && !matches!(tokens.before(index, 1), "fn" | ".");
        if !is_use || !names.contains(&&*token.text) {
            continue;
        }
        if tokens.at(index + 1) == "(" {
            if may_have_one_argument(tokens, index + 1) {
                let opening = &tokens[index + 1];
                edits.push(Edit::insert(opening.span.end, format!("{flushed}(")));
                edits.push(Edit::insert(tokens[opening.partner].span.start, ")"));
            }
        } else if tokens.preceding(index) == ["process", "::"] {
            // The function is passed on as a value.
            let mut first = index - 2;
            if tokens.before(first, 2) == "std" {
                first -= 2;
            }
            if tokens.before(first, 1) == "::" {
                first -= 1;
            }
            let closure = format!("(|status| ::std::process::exit({flushed}(status)))");
            edits.push(Edit::replace(tokens.span(first, index), closure));
        }
    }
    edits
}

/// Whether the call whose `(` is at `opening` may have exactly one argument.
fn may_have_one_argument(tokens: &Tokens, opening: usize) -> bool {
    let inside: Vec<usize> = tokens.siblings(opening + 1).collect();
    let Some((_, before_last)) = inside.split_last() else {
        return false;
    };
    let has_comma = before_last.iter().any(|&index| tokens.at(index) == ",");
    // A comma may also stand between a type's arguments, as in `f::<A, B>()`.
    let has_generics = inside
        .iter()
        .any(|&index| tokens.ahead(index) == ["::", "<"]);
    !has_comma || has_generics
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
