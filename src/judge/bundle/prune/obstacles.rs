//! Finds *obstacles*: code that cannot work in a single file, such as `env!("HOME")`.

use super::ParsedSource;
use super::needs::Needs;
use super::outline::{Id, NodeKind, Space};
use super::parsed::ConditionalSpan;
use crate::syntax::text::{Edit, Mark, Span, Text};
use crate::syntax::tokens::Tokens;
use std::collections::HashMap;

pub struct Obstacle {
    /// The node that holds the obstacle.
    pub node: Id,
    /// Whether the obstacle is under no `#[cfg]`. Always false for a whole item.
    pub is_unconditional: bool,
    /// The error, which gives the obstacle's place and name, and says what to do.
    pub message: String,
    span: Span,
    /// Code that compiles in the obstacle's place, so that rustc can tell whether it is reached.
    /// A whole item has none: it is left out, and the bundle is refused if it then does not
    /// compile.
    filler: Option<&'static str>,
}

impl Obstacle {
    /// Returns the edit that replaces the obstacle with its filler, or deletes it if it has none.
    pub fn stand_in(&self) -> Edit {
        let mut text = Text::default();
        if let Some(filler) = self.filler {
            text.mark(Mark::Obstacle(self.message.clone()));
            text.push(filler);
        }
        Edit::replace(self.span.clone(), text)
    }
}

/// The obstacles in the nodes that are needed, in the order of the text.
pub fn find(parsed: &ParsedSource, needs: &Needs) -> Vec<Obstacle> {
    let ParsedSource {
        text,
        tokens,
        outline,
        owners,
        conditions,
        ..
    } = parsed;
    let procedural = procedural_macros(parsed, needs);
    let is_ours = |name| {
        outline
            .named(name)
            .any(|id| needs.has(id) && outline.behind(id, Space::Macro).next().is_some())
    };
    let mut found = Vec::new();
    for (index, token) in tokens
        .iter()
        .enumerate()
        .filter(|&(index, _)| needs.has(owners[index]))
    {
        let node = owners[index];
        let name = &*token.text;
        let (span, filler, problem) = match tokens.ahead(index) {
            _ if procedural.contains_key(name) && tokens.is_invocation(index) => {
                let problem = format!(
                    "the procedural macro {}: write out the code that it makes, or choose a judge that supplies the crate",
                    procedural[name]
                );
                if !token.within.attribute {
                    (call_span(tokens, index), "loop{}", problem)
                } else if is_derived(tokens, index) {
                    (derive_entry(tokens, index), " ", problem)
                } else {
                    (attribute_around(tokens, index), "#[allow()]", problem)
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
                let call = call_span(tokens, index);
                let advice = if text[call.clone()].contains("OUT_DIR") {
                    " of a build script's output: write that output into the source"
                } else if name.starts_with("include_") {
                    ": only a file in the project is inlined, and only outside a macro's definition"
                } else {
                    ": write its value into the source"
                };
                (call, filler, format!("`{name}!`{advice}"))
            }
            ["mod", _, ";", _] | ["mod", "$", _, ";"]
                if tokens[index + 1].is_word || tokens.is_variable(index + 2) =>
            {
                let span = tokens.span(
                    index,
                    index + if tokens.at(index + 1) == "$" { 3 } else { 2 },
                );
                let problem = if tokens.has_attribute(index, "cfg_attr") {
                    "`path` inside `cfg_attr`: give each `path` a `mod` with its own `cfg`".into()
                } else {
                    format!(
                        "`{}` inside a macro or a function: move it out, or write its body inline",
                        &text[span.clone()]
                    )
                };
                (span, " ", problem)
            }
            ["feature", "=", "$", _]
                if token.within.attribute || tokens.before(index, 3) == "cfg" =>
            {
                let problem = "a feature whose name a macro fills in: write the condition out";
                (token.span.clone(), "feature", problem.into())
            }
            _ => continue,
        };
        let message = match text
            .marks_in(span.clone())
            .find(|mark| matches!(mark, Mark::Unreadable(_)))
        {
            Some(Mark::Unreadable(message)) => message.clone(),
            _ => format!("{}: cannot bundle {problem}", text.place(token.span.start)),
        };
        let is_item = matches!(outline[node].kind, NodeKind::Opaque);
        let span = if is_item {
            outline[node].span.clone()
        } else {
            span
        };
        let is_unconditional = conditions[index] < ConditionalSpan::Item && !is_item;
        found.push(Obstacle {
            node,
            is_unconditional,
            message,
            span,
            filler: (!is_item).then_some(filler),
        });
    }
    found
}

/// A description of each procedural macro that is reached, by every name that it is imported as.
fn procedural_macros<'a>(parsed: &'a ParsedSource, needs: &Needs) -> HashMap<&'a str, String> {
    let outline = &parsed.outline;
    let mut described = HashMap::new();
    for &import in outline.routes.keys().filter(|&&import| needs.has(import)) {
        let macros = outline.behind(import, Space::Macro);
        for mark in macros.flat_map(|id| parsed.text.marks_in(outline[id].span.clone())) {
            if let Mark::ProceduralMacro { name, package } = mark {
                described.insert(
                    &*outline[import].name,
                    format!("`{name}` of the crate `{package}`"),
                );
            }
        }
    }
    described
}

/// The whole macro call whose name is at `index`, from its path to its closing bracket.
fn call_span(tokens: &Tokens, index: usize) -> Span {
    let mut first = index;
    while tokens.before(first, 1) == "::" {
        first -= 2;
    }
    // The path starts with `::`.
    if !tokens[first].is_word {
        first += 1;
    }
    tokens.span(first, tokens[index + 2].partner)
}

fn is_derived(tokens: &Tokens, index: usize) -> bool {
    tokens
        .enclosing(index)
        .is_some_and(|list| tokens.before(list, 1) == "derive")
}

/// The entry of `#[derive(A, B)]` that ends in the word at `index`, with its comma.
fn derive_entry(tokens: &Tokens, index: usize) -> Span {
    let before = (0..index)
        .rfind(|&position| matches!(tokens.at(position), "(" | ","))
        .unwrap_or(index);
    tokens.span(before + 1, index + usize::from(tokens.at(index + 1) == ","))
}

/// The whole `#[...]` or `#![...]` that holds the token at `index`.
fn attribute_around(tokens: &Tokens, index: usize) -> Span {
    let mut openings = tokens.groups_around(index);
    let start = openings
        .find(|&opening| !tokens[opening].within.attribute)
        .map_or(index, |position| position - 1);
    tokens.attribute_span(start - usize::from(tokens.at(start) == "!"))
}
