//! Spells code so that another edition reads it in the same way.

use crate::syntax::text::{Edit, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use cargo_metadata::Edition::{self, E2015, E2021, E2024};

/// What edition 2021 added to the prelude, each with the words that need it.
const NEWER_PRELUDE: [(&str, [&str; 2]); 3] = [
    ("convert::TryFrom", ["TryFrom", "try_from"]),
    ("convert::TryInto", ["TryInto", "try_into"]),
    ("iter::FromIterator", ["FromIterator", "from_iter"]),
];

/// The edits that bring code from the older edition in which it is `written` to `edition`.
pub fn translate(text: &Text, tokens: &Tokens, written: Edition, edition: Edition) -> Vec<Edit> {
    let crosses = |change: Edition| written < change && change <= edition;
    let mut edits = Vec::new();
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_word) {
        let word = &text[token.span.clone()];
        let before = [3, 2, 1].map(|distance| tokens.before(index, distance));
        let is_keyword = word == "gen" && crosses(E2024);
        let replacement = match (before, word, tokens.ahead(index + 1)) {
            ([.., "'"], ..) if is_keyword => format!("{word}_"),
            _ if is_keyword => format!("r#{word}"),
            // These kinds of macro argument came to match more than they did.
            (["$", _, ":"], "pat", _) if crosses(E2021) => "pat_param".into(),
            (["$", _, ":"], "expr", _) if crosses(E2024) => "expr_2021".into(),
            ([.., "unsafe"], ..) => continue,
            // A macro may take the ABI as an argument.
            (_, "extern", ["{", _, _] | ["$", _, "{"]) if crosses(E2024) => "unsafe extern".into(),
            (_, "extern", [abi, "{", _]) if crosses(E2024) && abi.starts_with('"') => {
                "unsafe extern".into()
            }
            ([_, "#", "["], "no_mangle" | "export_name" | "link_section", _) if crosses(E2024) => {
                edits.push(Edit::insert(
                    tokens[tokens[index - 1].partner].span.start,
                    ")",
                ));
                format!("unsafe({word}")
            }
            _ => continue,
        };
        edits.push(Edit::replace(token.span.clone(), replacement));
    }
    edits
}

/// A whole bundle of the edition `from`, for the edition `to`. Its lines stay where they are.
pub fn respelled(text: &Text, from: Edition, to: Edition) -> Result<Text> {
    let tokens = Tokens::of(text)?;
    let mut edits = translate(text, &tokens, from, to);
    // A macro's arguments are to match as each edition has them, and that is to be compared too.
    edits.retain(|edit| &*edit.text != "expr_2021");
    Ok(text.edited(edits))
}

/// Gives a bundle of an edition before 2021 the imports that newer code does without.
pub fn backdated(text: Text, edition: Edition) -> Result<Text> {
    if edition >= E2021 {
        return Ok(text);
    }
    let (tokens, mut edits) = (Tokens::of(&text)?, Vec::new());
    // For each module that is open, the words that it uses, and those that it imports or defines.
    let mut modules: Vec<[Vec<&str>; 2]> = vec![Default::default()];
    let lacking = |[used, own]: &[Vec<&str>; 2]| {
        let is_lacking = |(_, words): &&(&str, [&str; 2])| {
            words.iter().any(|word| used.contains(word)) && !own.contains(&words[0])
        };
        let paths = NEWER_PRELUDE.iter().filter(is_lacking);
        paths
            .map(|(path, _)| format!("#[allow(unused_imports)]\nuse std::{path};\n"))
            .collect::<String>()
    };
    for (index, token) in tokens.iter().enumerate() {
        if tokens.module_keyword(index).is_some() {
            modules.push(Default::default());
        } else if token.partner < index && tokens.module_keyword(token.partner).is_some() {
            edits.extend(
                modules
                    .pop()
                    .map(|words| Edit::insert(token.span.start, lacking(&words))),
            );
        } else if let Some(words) = modules.last_mut().filter(|_| token.is_word) {
            let is_own = token.within.import || tokens.before(index, 1) == "trait";
            words[usize::from(is_own)].push(&token.text);
        }
        // Edition 2015 starts an import at the crate's root.
        let is_relative = token.within.import
            && tokens.is_path_head(index)
            && !tokens.is_absolute(index)
            && !matches!(&*token.text, "crate" | "self" | "super" | "std");
        if edition == E2015 && is_relative {
            let is_core = token.text == "core";
            let head = if is_core {
                "std".into()
            } else {
                format!("self::{}", &text[token.span.clone()])
            };
            edits.push(Edit::replace(token.span.clone(), head));
        }
    }
    edits.extend(
        modules
            .first()
            .map(|words| Edit::insert(text.len(), lacking(words))),
    );
    Ok(text.edited(edits))
}
