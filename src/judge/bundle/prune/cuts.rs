//! Turns what is needed into what is cut out of the text.

use super::outline::{Id, Kind, Outline, ROOT};
use crate::syntax::text::{Edit, Span, Text};
use crate::syntax::tokens::Tokens;

/// By node, whether it stays. A needed import stays only if what it leads to does, and a private
/// one only if its module has something else.
pub fn kept(outline: &Outline, is_needed: &[bool]) -> Vec<bool> {
    let is_loose_import = |id: Id| outline[id].is_import() && !outline[id].is_fused;
    let mut is_kept: Vec<_> =
        outline.ids().map(|id| is_needed[id] && !is_loose_import(id)).collect();
    let mut compiles = is_kept.clone();
    let imports: Vec<_> =
        outline.ids().filter(|&id| is_needed[id] && is_loose_import(id)).collect();
    loop {
        let mut has_changed = false;
        for &id in &imports {
            let is_there = |step: &Vec<Id>| step.is_empty() || step.iter().any(|&it| compiles[it]);
            if !compiles[id] && outline.routes[&id].steps.iter().all(is_there) {
                (compiles[id], has_changed) = (true, true);
            }
            let is_private = outline[id].audience == outline[id].module;
            if compiles[id] && !is_kept[id] && (!is_private || is_kept[outline[id].module]) {
                for around in outline.lineage(id) {
                    (is_kept[around], compiles[around], has_changed) = (true, true, true);
                }
            }
        }
        if !has_changed {
            return is_kept;
        }
    }
}

/// The outermost nodes that go.
pub fn dropped<'a>(outline: &'a Outline, is_kept: &'a [bool]) -> impl Iterator<Item = Id> {
    let goes = |&id: &Id| id != ROOT && !is_kept[id] && is_kept[outline[id].parent];
    outline.ids().filter(goes).filter(|&id| !outline[id].is_fused)
}

/// Deletes each dropped node with its comments.
pub fn deletions(text: &Text, tokens: &Tokens, outline: &Outline, is_kept: &[bool]) -> Vec<Edit> {
    let deletion = |id: Id| {
        let is_in_list = matches!(outline[outline[id].parent].kind, Kind::List);
        let span = outline[id].span.clone();
        text.deletion(if is_in_list { span } else { with_comments(text, tokens, span) })
    };
    dropped(outline, is_kept).map(deletion).collect()
}

/// An item with the comment lines right above it and the comment after it on its last line.
fn with_comments(text: &Text, tokens: &Tokens, item: Span) -> Span {
    let first = tokens.indices_in(&item).start;
    let gap_start = first.checked_sub(1).map_or(0, |previous| tokens[previous].span.end);
    let gap = text.get(gap_start..item.start).unwrap_or_default();
    let mut start = item.start;
    // What heads a module may be a licence, and a block comment can hide what looks like a line.
    let heads_module = matches!(tokens.before(first, 1), "" | "{")
        && !gap.contains("\n\n")
        && !gap.contains("\n ");
    if !heads_module && !gap.contains("/*") {
        let mut lines: Vec<_> = gap.split_inclusive('\n').skip(1).collect();
        let indentation = lines.pop_if(|last| !last.ends_with('\n')).map_or(0, str::len);
        let is_comment =
            |line: &&&str| line.trim_start().starts_with("//") && !line.contains("//!");
        let above: usize = lines.iter().rev().take_while(is_comment).map(|line| line.len()).sum();
        start -= if above > 0 { above + indentation } else { 0 };
    }
    let rest = text[item.end..].lines().next().unwrap_or_default();
    let has_comment = rest.trim_start().starts_with("//") && !rest.trim_start().starts_with("///");
    start..item.end + if has_comment { rest.len() } else { 0 }
}
