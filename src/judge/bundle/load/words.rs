//! The words by which a crate's text may name other crates.

use crate::syntax::tokens::Tokens;
use std::collections::BTreeSet;

/// The words in lower case that can start a path, and name no dependency.
const BUILT_IN: &str = "crate self super std core alloc clippy rustfmt bool char str \
    f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

/// The words of one crate, by how they are used.
#[derive(Default)]
pub struct Words {
    /// The first word of each path.
    pub heads: BTreeSet<String>,
    /// The heads in exported macros, which name a dependency of whichever crate calls the macro.
    pub exported_heads: BTreeSet<String>,
    /// The crates that are taken for their own sake, by `extern crate` or `use name as _`.
    pub linked: BTreeSet<String>,
    /// The names of modules and of imports.
    pub bindings: BTreeSet<String>,
    /// The words that are given to macros, which may make paths of them.
    pub arguments: BTreeSet<String>,
}

impl Words {
    pub fn of(tokens: &Tokens) -> Self {
        let mut words = Self::default();
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_word) {
            let word = &token.text;
            let previous = tokens.before(index, 1);
            let is_linked = tokens.preceding(index) == ["extern", "crate"]
                || (previous == "use" && tokens.ahead(index + 1) == ["as", "_"]);
            if is_linked || tokens.is_path_head(index) {
                words.heads.insert(word.clone());
                if is_linked {
                    words.linked.insert(word.clone());
                }
                if token.within.exported_macro {
                    words.exported_heads.insert(word.clone());
                }
            } else if token.within.import || previous == "mod" {
                words.bindings.insert(word.clone());
            } else if token.within.macro_call && !tokens.is_macro_call(index) {
                words.arguments.insert(word.clone());
            }
        }
        words
    }

    /// The heads that could be the name of a dependency.
    pub fn possible_crates(&self) -> impl Iterator<Item = &String> {
        let is_built_in = |head: &str| BUILT_IN.split(' ').any(|name| name == head);
        self.heads
            .iter()
            .filter(move |head| head.starts_with(char::is_lowercase) && !is_built_in(head))
    }
}
