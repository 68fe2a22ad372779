//! Spells code so that another edition reads it in the same way.

use crate::syntax::text::{Edit, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use cargo_metadata::Edition::{self, E2015, E2021, E2024};

/// The traits that edition 2021 added to the prelude: each path, with the trait's name and method.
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

        let is_keyword = word == "gen" && crosses(E2024);
        let replacement = match (tokens.preceding::<3>(index), word, tokens.ahead(index + 1)) {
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
                let closing = tokens[index - 1].partner;
                edits.push(Edit::insert(tokens[closing].span.start, ")"));
                format!("unsafe({word}")
            }
            _ => continue,
        };
        edits.push(Edit::replace(token.span.clone(), replacement));
    }
    edits
}

/// Respells a whole bundle of the edition `from` for the edition `to`. Its lines stay where they
/// are.
pub fn respelled(text: &Text, from: Edition, to: Edition) -> Result<Text> {
    let tokens = Tokens::of(text)?;
    let mut edits = translate(text, &tokens, from, to);
    // A macro's arguments are to match as each edition has them, and that is to be compared too.
    edits.retain(|edit| &*edit.text != "expr_2021");
    Ok(text.edited(edits))
}

/// Makes newer code compile in a bundle of an edition before 2021. Each module imports what it
/// uses of the newer prelude, and in edition 2015 each import gets a path that works there.
pub fn backdated(text: Text, edition: Edition) -> Result<Text> {
    if edition >= E2021 {
        return Ok(text);
    }
    let tokens = Tokens::of(&text)?;
    let mut edits = Vec::new();
    let mut open_modules = vec![ModuleWords::default()];
    for (index, token) in tokens.iter().enumerate() {
        if tokens.module_keyword(index).is_some() {
            open_modules.push(ModuleWords::default());
        } else if tokens.closes_module(index) {
            if let Some(module) = open_modules.pop() {
                edits.push(Edit::insert(token.span.start, module.missing_imports()));
            }
        } else if token.is_word
            && let Some(module) = open_modules.last_mut()
        {
            if token.within.import || tokens.before(index, 1) == "trait" {
                module.own.push(&token.text);
            } else {
                module.used.push(&token.text);
            }
        }
        // Edition 2015 starts an import at the crate's root.
        let is_relative = token.within.import
            && tokens.is_path_head(index)
            && !tokens.is_absolute(index)
            && !matches!(&*token.text, "crate" | "self" | "super" | "std");
        if edition == E2015 && is_relative {
            let head = if token.text == "core" {
                "std".into()
            } else {
                format!("self::{}", &text[token.span.clone()])
            };
            edits.push(Edit::replace(token.span.clone(), head));
        }
    }
    if let Some(root) = open_modules.first() {
        edits.push(Edit::insert(text.len(), root.missing_imports()));
    }
    Ok(text.edited(edits))
}

/// The words of one module, without those of the modules inside it.
#[derive(Default)]
struct ModuleWords<'a> {
    used: Vec<&'a str>,
    /// The words in its imports, and the names of its traits.
    own: Vec<&'a str>,
}

impl ModuleWords<'_> {
    /// An import for each trait of the newer prelude that the module uses and does not have.
    fn missing_imports(&self) -> String {
        let mut imports = String::new();
        for (path, [name, method]) in NEWER_PRELUDE {
            let is_used = self.used.contains(&name) || self.used.contains(&method);
            if is_used && !self.own.contains(&name) {
                imports += &format!("#[allow(unused_imports)]\nuse std::{path};\n");
            }
        }
        imports
    }
}
