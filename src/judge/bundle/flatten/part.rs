//! One crate, while it is being rewritten for the bundle.

use crate::syntax::text::{Edit, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use cargo_metadata::Edition;
use std::collections::{BTreeMap, BTreeSet};

/// A crate on its way into the bundle.
pub(super) struct Part {
    pub(super) text: Text,
    pub(super) tokens: Tokens,
    pub(super) edition: Edition,
    /// The path of the crate's root in the bundle.
    pub(super) path: String,
    /// The path in the bundle of each crate that this crate can name.
    pub(super) externs: BTreeMap<String, String>,
    /// The paths of the crates that it takes with `#[macro_use] extern crate`, each with the macros
    /// that the attribute lists, if it has a list.
    pub(super) macro_sources: BTreeMap<String, Vec<String>>,
    /// The crate's exported macros that need no new names.
    pub(super) unshared_macros: Exported,
}

impl Part {
    /// Applies `edits` to the text, and splits it into tokens again.
    pub(super) fn apply(&mut self, edits: Vec<Edit>) -> Result<()> {
        if !edits.is_empty() {
            self.text = self.text.edited(edits);
            self.tokens = Tokens::of(&self.text)?;
        }
        Ok(())
    }

    pub(super) fn has_word(&self, word: &str) -> bool {
        self.tokens.iter().any(|token| token.text == word)
    }
}

/// The names of the macros that a crate exports.
pub type Exported = BTreeSet<String>;
