//! Finds the items of std that are newer than the judge's compiler. Clippy knows when each came.

use super::super::toolchain::{Compiler, is_error, origins};
use crate::sites::RustVersion;
use crate::syntax::text::{Edit, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use cargo_metadata::Edition;

const LINT: &str = "clippy::incompatible_msrv";

/// Something in the bundle that came with a certain version of Rust.
pub struct Novelty {
    pub offset: usize,
    /// Its name, or a few words for it.
    pub what: String,
    pub since: RustVersion,
}

/// The items of std in `text` that `rustc` lacks, or none if `text` does not compile. `driver` makes
/// `text` a program.
pub fn newer_items(
    compiler: &Compiler,
    text: &Text,
    driver: &str,
    edition: Edition,
    rustc: RustVersion,
) -> Result<Vec<Novelty>> {
    let diagnostics = compiler.clippy(&[text, driver].concat(), edition, rustc, LINT)?;
    let mut novelties = Vec::new();
    for lint in diagnostics
        .iter()
        .filter(|diagnostic| !is_error(diagnostic))
    {
        let span = lint
            .spans
            .iter()
            .flat_map(origins)
            .next()
            .filter(|span| span.end <= text.len());
        // The message ends in "stable since `1.84.0`".
        let since = lint
            .message
            .rsplit('`')
            .nth(1)
            .and_then(|version| version.parse().ok());
        let is_wanted = lint.code.as_ref().is_some_and(|code| code.code == LINT);
        if let (Some(span), Some(since), true) = (span, since, is_wanted) {
            let path = text[span.clone()]
                .split(['(', '<'])
                .next()
                .unwrap_or_default();
            let what = format!("`{}`", path.trim_end_matches("::"));
            novelties.push(Novelty {
                offset: span.start,
                what,
                since,
            });
        }
    }
    Ok(novelties)
}

/// Gives a new name to each method that the bundle defines although std has gained one like it.
///
/// The judge's compiler would call the bundle's method, and ours calls std's. Under a new name, both
/// call the bundle's. Nothing if there is no such method.
pub fn with_own_methods_renamed(text: &Text, novelties: &[Novelty]) -> Result<Option<Text>> {
    let tokens = Tokens::of(text)?;
    let mut edits = Vec::new();
    let mut names: Vec<&str> = novelties
        .iter()
        .map(|new| new.what.trim_matches('`'))
        .collect();
    names
        .iter_mut()
        .for_each(|name| *name = name.rsplit("::").next().unwrap_or(name));
    names.retain(|name| (0..tokens.len()).any(|index| tokens.ahead(index) == ["fn", name]));
    for token in tokens.iter().filter(|token| names.contains(&&*token.text)) {
        edits.push(Edit::insert(token.span.end, "_own"));
    }
    Ok((!edits.is_empty()).then(|| text.edited(edits)))
}
