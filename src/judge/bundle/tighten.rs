//! Saves bytes between a bundle's tokens, so that a literal of several lines stays as it is.

use super::source::{Edit, Source};
use super::tokens::Token;

/// Indents with tabs, and drops the comment lines inside the library's items. Those between its
/// items stay, as they may hold a licence or a credit.
pub fn tighten(source: &Source, tokens: &[Token], library_start: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    let gaps = tokens.windows(2).map(|pair| pair[0].span.end..pair[1].span.start);
    for gap in gaps.filter(|gap| !gap.is_empty()) {
        let between = &source.text[gap.clone()];
        // A line of a block comment can look like a comment of its own, and yet close the block.
        let drops_comments = gap.start >= library_start && !between.contains("/*");
        for (newline, _) in between.match_indices("\n    ") {
            let start = gap.start + newline + 1;
            let line = source.text[start..].lines().next().unwrap_or_default();
            let content = line.trim_start_matches(' ');
            let is_inside = start + line.len() <= gap.end;
            edits.push(if drops_comments && is_inside && content.starts_with("//") {
                Edit { span: start..start + line.len() + 1, text: String::new() }
            } else {
                let depth = (line.len() - content.len()) / 4;
                Edit { span: start..start + 4 * depth, text: "\t".repeat(depth) }
            });
        }
    }
    edits
}
