//! What a node's own text names. This reads tokens, as a macro's arguments have no syntax tree.

use crate::bundle::prune::ParsedSource;
use crate::bundle::prune::outline::{Id, NodeKind, Path};
use crate::syntax::tokens::Tokens;

/// One use of a name or a path in a node's text.
pub struct Mention {
    /// The index of its first token.
    pub index: usize,
    pub role: Mentioned,
    pub path: Path,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mentioned {
    /// A type or a value, which may end in a member, as `Heap::new` does.
    Item,
    /// A macro that is called, or an attribute.
    Macro,
    /// A member of a type that the text does not give, as in `x.len()` or `<T>::MAX`.
    Member,
    /// A member that is defined here, so that its trait must declare it.
    Defined,
    /// A name whose path cannot be followed: one in a function's own import, or in `$module::get`.
    Loose,
}

pub fn mentions(parsed: &ParsedSource, id: Id) -> Vec<Mention> {
    let node = &parsed.outline[id];
    let tokens = &parsed.tokens;
    if node.is_import() || matches!(node.kind, NodeKind::List | NodeKind::Module) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for index in tokens
        .indices_in(&node.span)
        .filter(|&index| parsed.owners[index] == id)
    {
        let token = &tokens[index];
        let mut add = |role: Mentioned, path: Path| found.push(Mention { index, role, path });
        let is_own_name = token.span.start == node.name_at && !node.name.is_empty();
        if !token.is_word {
            if token.within.macro_call || token.within.attribute {
                for name in captured_names(&token.text) {
                    add(Mentioned::Item, lone(name));
                }
            }
        } else if !is_own_name && !tokens.is_variable(index) {
            read_word(tokens, index, add);
        }
    }
    found
}

/// Calls `add` for what the word at `index` names, going by two tokens before it and one after.
fn read_word(tokens: &Tokens, index: usize, mut add: impl FnMut(Mentioned, Path)) {
    let word = tokens.at(index);
    let within = tokens[index].within;
    let is_in_macro = within.macro_call || within.macro_rules;
    match [
        tokens.before(index, 2),
        tokens.before(index, 1),
        tokens.at(index + 1),
    ] {
        [_, "'", _] => {}
        _ if within.import && tokens.is_in_std_import(index) => {}
        _ if within.import => add(Mentioned::Loose, lone(word)),
        [_, "fn", _] | [_, "const", ":"] if !within.macro_call => {
            add(Mentioned::Defined, lone(word))
        }
        [_, "fn", _] | [_, "const", ":"] => add(Mentioned::Loose, lone(word)),
        [_, ".", next] if is_in_macro || matches!(next, "(" | "::") => {
            add(Mentioned::Member, lone(word))
        }
        [_, ".", _] => {}
        [">", "::", _] if !tokens.is_absolute(index) => {
            add(Mentioned::Member, path_at(tokens, index))
        }
        [earlier, "::", _] if within.macro_rules && earlier.starts_with(['$', '*', '+', '?']) => {
            for segment in &path_at(tokens, index).segments {
                add(Mentioned::Loose, lone(segment));
            }
        }
        // The whole path was added at its first word.
        [_, "::", _] if !tokens.is_absolute(index) => {}
        _ => {
            let path = path_at(tokens, index);
            let last = index + 2 * (path.segments.len() - 1);
            if (tokens.is_macro_call(last) || within.macro_call)
                && matches!(path.last(), "write" | "writeln")
            {
                add(Mentioned::Member, lone("write_fmt"));
            }
            if tokens.is_invocation(last) {
                add(Mentioned::Macro, path);
            } else if tokens.ahead(last + 1) == ["::", "$"] {
                // The macro's own path goes on with an argument, so this part ends in a module.
                add(Mentioned::Loose, path);
            } else {
                add(Mentioned::Item, path);
            }
        }
    }
}

fn path_at(tokens: &Tokens, first: usize) -> Path {
    let continues = |&index: &usize| {
        tokens.at(index + 1) == "::" && tokens.get(index + 2).is_some_and(|token| token.is_word)
    };
    let indices = std::iter::successors(Some(first), |index| continues(index).then_some(index + 2));
    let segments = indices.map(|index| tokens.at(index).into()).collect();
    Path {
        segments,
        is_absolute: tokens.is_absolute(first),
    }
}

/// The path that has only this name.
pub fn lone(name: &str) -> Path {
    Path {
        segments: vec![name.into()],
        is_absolute: false,
    }
}

/// The names that a format string captures, as `"{LIMIT:WIDTH$}"` does.
fn captured_names(literal: &str) -> impl Iterator<Item = &str> {
    let holes = literal
        .split('{')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('}')?.0));
    holes.flat_map(|hole| hole.split(|letter: char| letter != '_' && !letter.is_alphanumeric()))
}
