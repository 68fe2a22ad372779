//! Spells an older crate so that a newer edition reads it in the same way.

use super::Part;
use crate::syntax::text::Edit;
use cargo_metadata::Edition::{self, E2021, E2024};

pub fn translate(part: &Part, edition: Edition) -> Vec<Edit> {
    let crosses = |change: Edition| part.edition < change && change <= edition;
    let (tokens, mut edits) = (&part.tokens, Vec::new());
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_word) {
        let word = &part.text[token.span.clone()];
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
                edits.push(Edit::insert(tokens[tokens[index - 1].partner].span.start, ")"));
                format!("unsafe({word}")
            }
            _ => continue,
        };
        edits.push(Edit::replace(token.span.clone(), replacement));
    }
    edits
}
