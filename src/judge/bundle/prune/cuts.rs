//! Turns what is needed into what is cut out of the text.

use super::ParsedSource;
use super::needs::Needs;
use super::outline::NodeKind;
use crate::syntax::text::{Edit, Span, Text};
use crate::syntax::tokens::Tokens;

/// Deletes each outermost node that is not needed, with its comments.
pub fn deletions(parsed: &ParsedSource, needs: &Needs) -> Vec<Edit> {
    let ParsedSource {
        text,
        tokens,
        outline,
        ..
    } = parsed;
    let mut edits = Vec::new();
    for id in outline.ids() {
        let node = &outline[id];
        if needs.has(id) || !needs.has(node.parent) || node.is_fused {
            continue;
        }
        let span = node.span.clone();
        edits.push(match (&node.kind, &outline[node.parent].kind) {
            (NodeKind::Template, _) => Edit::replace(span, ""),
            (_, NodeKind::List) => text.deletion(span),
            _ => text.deletion(with_comments(text, tokens, span)),
        });
    }
    edits
}

/// Widens the span of an item to take in the comment lines right above it, and the comment at the
/// end of its last line.
fn with_comments(text: &Text, tokens: &Tokens, item: Span) -> Span {
    let first = tokens.indices_in(&item).start;
    let gap_start = first
        .checked_sub(1)
        .map_or(0, |previous| tokens[previous].span.end);
    let gap = text.get(gap_start..item.start).unwrap_or_default();
    let mut start = item.start;
    // A module's first comment may be a licence, and a block comment may contain `//` lines.
    let heads_module = matches!(tokens.before(first, 1), "" | "{")
        && !gap.contains("\n\n")
        && !gap.contains("\n ");
    if !heads_module && !gap.contains("/*") {
        let mut lines: Vec<_> = gap.split_inclusive('\n').skip(1).collect();
        let indentation = lines
            .pop_if(|last| !last.ends_with('\n'))
            .map_or(0, str::len);
        let is_comment =
            |line: &&&str| line.trim_start().starts_with("//") && !line.contains("//!");
        let comment_bytes: usize = lines
            .iter()
            .rev()
            .take_while(is_comment)
            .map(|line| line.len())
            .sum();
        if comment_bytes > 0 {
            start -= comment_bytes + indentation;
        }
    }
    let rest = text[item.end..].lines().next().unwrap_or_default();
    let has_comment = rest.trim_start().starts_with("//") && !rest.trim_start().starts_with("///");
    start..item.end + if has_comment { rest.len() } else { 0 }
}
