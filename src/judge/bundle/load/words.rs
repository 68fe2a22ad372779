//! The words by which a crate's text may name other crates.

use crate::syntax::tokens::Tokens;
use std::collections::BTreeSet;

/// What can start a path in lower case, and is no dependency.
const BUILT_IN: &str = "crate self super std core alloc clippy rustfmt bool char str \
    f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

#[derive(Default)]
pub struct Words {
    /// The first word of each path.
    pub heads: BTreeSet<String>,
    /// Those in exported macros, which name a dependency of whichever crate calls them.
    pub exported_heads: BTreeSet<String>,
    /// The crates that are taken for their own sake, by `extern crate` or `use name as _`.
    pub linked: BTreeSet<String>,
    /// The names of modules and of imports.
    pub bindings: BTreeSet<String>,
    /// What is given to macros, which may make paths of it.
    pub arguments: BTreeSet<String>,
}

impl Words {
    pub fn of(tokens: &Tokens) -> Self {
        let mut words = Self::default();
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_word) {
            let (word, before) = (
                || token.text.clone(),
                [2, 1].map(|distance| tokens.before(index, distance)),
            );
            let is_linked = before == ["extern", "crate"]
                || before[1] == "use" && tokens.ahead(index + 1) == ["as", "_"];
            if is_linked || tokens.is_path_head(index) {
                words.heads.insert(word());
                words.linked.extend(is_linked.then(word));
                words
                    .exported_heads
                    .extend(token.within.exported_macro.then(word));
            } else if token.within.import || before[1] == "mod" {
                words.bindings.insert(word());
            } else if token.within.macro_call && !tokens.is_macro_call(index) {
                words.arguments.insert(word());
            }
        }
        words
    }

    pub fn possible_crates(&self) -> impl Iterator<Item = &String> {
        let is_built_in = |head: &str| BUILT_IN.split(' ').any(|name| name == head);
        self.heads
            .iter()
            .filter(move |head| head.starts_with(char::is_lowercase) && !is_built_in(head))
    }
}
