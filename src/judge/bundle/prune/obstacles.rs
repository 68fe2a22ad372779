//! What cannot work in a single file.

use super::outline::{Id, Kind, Outline};
use crate::syntax::text::{Mark, Span, Text};
use crate::syntax::tokens::Tokens;
use std::collections::HashMap;

pub struct Obstacle {
    /// The node that holds it.
    pub node: Id,
    pub span: Span,
    /// What takes its place while rustc is asked whether it is reached.
    pub filler: &'static str,
    /// Its place, its name and what to do about it.
    pub message: String,
}

/// The obstacles in the nodes that are kept, in the order of the text.
pub fn find(
    text: &Text,
    tokens: &Tokens,
    outline: &Outline,
    owners: &[Id],
    is_kept: &[bool],
) -> Vec<Obstacle> {
    let procedural = procedural_macros(text, outline, is_kept);
    let is_ours = |name| {
        outline.named(name).any(|id| is_kept[id] && outline.macros_behind(id).next().is_some())
    };
    let mut found = Vec::new();
    for (index, token) in tokens.iter().enumerate().filter(|&(index, _)| is_kept[owners[index]]) {
        let (node, name) = (owners[index], &*token.text);
        let call = || {
            let steps = (1..).take_while(|step| tokens.before(index, 2 * step - 1) == "::").count();
            let first = index - 2 * steps;
            tokens.span(first + usize::from(!tokens[first].is_word), tokens[index + 2].partner)
        };
        let (span, filler, problem) = match tokens.ahead(index) {
            _ if procedural.contains_key(name) && tokens.is_invocation(index) => {
                let problem = format!(
                    "the procedural macro {}: write out the code that it makes, or choose a judge that supplies the crate",
                    procedural[name]
                );
                match token.within.attribute {
                    true => (attribute_around(tokens, index), "", problem),
                    false => (call(), "loop{}", problem),
                }
            }
            [
                "include" | "include_str" | "include_bytes" | "env" | "option_env",
                "!",
                _,
                argument,
            ] if tokens.is_macro_call(index) && !is_ours(name) => {
                let is_from_cargo = argument.starts_with("\"CARGO") || argument == "\"OUT_DIR\"";
                let filler = match name {
                    "option_env" if !is_from_cargo => continue,
                    "option_env" => "None",
                    "include_bytes" => "b\"\"",
                    "include" => "loop{}",
                    _ => "\"\"",
                };
                let advice = match text[call()].contains("OUT_DIR") {
                    true => " of a build script's output: write that output into the source",
                    false => ": write its value into the source",
                };
                (call(), filler, format!("`{name}!`{advice}"))
            }
            ["mod", _, ";", _] | ["mod", "$", _, ";"] => {
                let span =
                    tokens.span(index, index + if tokens.at(index + 1) == "$" { 3 } else { 2 });
                let problem = match tokens.has_attribute(index, "cfg_attr") {
                    true => "`path` inside `cfg_attr`: give each `path` a `mod` with its own `cfg`"
                        .into(),
                    false => format!(
                        "`{}` inside a macro or a function: move it out, or write its body inline",
                        &text[span.clone()]
                    ),
                };
                (span, "", problem)
            }
            ["feature", "=", "$", _]
                if token.within.attribute || tokens.before(index, 3) == "cfg" =>
            {
                let problem = "a feature whose name a macro fills in: write the condition out";
                (token.span.clone(), "feature", problem.into())
            }
            _ => continue,
        };
        let message = match text.marks_in(span.clone()).find(|it| matches!(it, Mark::Unreadable(_)))
        {
            Some(Mark::Unreadable(message)) => message.clone(),
            _ => format!("{}: cannot bundle {problem}", text.place(token.span.start)),
        };
        // An item cannot be an expression, so nothing stands in for it.
        let is_item = matches!(outline[node].kind, Kind::Opaque);
        let (span, filler) =
            if is_item { (outline[node].span.clone(), "") } else { (span, filler) };
        found.push(Obstacle { node, span, filler, message });
    }
    found
}

/// A description of each procedural macro that is reached, by every name that it is imported as.
fn procedural_macros<'a>(
    text: &Text,
    outline: &'a Outline,
    is_kept: &[bool],
) -> HashMap<&'a str, String> {
    let mut described = HashMap::new();
    for &import in outline.routes.keys().filter(|&&import| is_kept[import]) {
        let targets = outline.macros_behind(import);
        for mark in
            targets.filter(|&id| is_kept[id]).flat_map(|id| text.marks_in(outline[id].span.clone()))
        {
            if let Mark::ProceduralMacro { name, package } = mark {
                described
                    .insert(&*outline[import].name, format!("`{name}` of the crate `{package}`"));
            }
        }
    }
    described
}

/// In `#[derive(A, B)]` this is one entry, and otherwise the whole attribute.
fn attribute_around(tokens: &Tokens, index: usize) -> Span {
    let mut openings = std::iter::successors(tokens.enclosing(index), |&it| tokens.enclosing(it));
    match tokens.enclosing(index) {
        Some(list) if tokens.before(list, 1) == "derive" => {
            let first =
                (list..index).rfind(|&it| matches!(tokens.at(it), "(" | ",")).unwrap_or(list);
            tokens.span(first + 1, index + usize::from(tokens.at(index + 1) == ","))
        }
        _ => {
            let start =
                openings.find(|&it| !tokens[it].within.attribute).map_or(index, |it| it - 1);
            tokens.attribute_span(start - usize::from(tokens.at(start) == "!"))
        }
    }
}
