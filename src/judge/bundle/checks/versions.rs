//! Finds the items of std that are newer than the judge's compiler. Clippy knows when each came.

use super::super::toolchain::{Compiler, is_error, origins};
use crate::sites::RustVersion;
use crate::syntax::text::{Edit, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;

const LINT: &str = "clippy::incompatible_msrv";

/// Something in the bundle that came with a certain version of Rust.
pub struct Novelty {
    pub offset: usize,
    /// The item's name, or a few words that describe the syntax.
    pub what: String,
    pub since: RustVersion,
}

/// The items of std in `text` that `rustc` lacks, or none if `text` does not compile. `driver`
/// makes `text` a program.
pub fn newer_items(
    compiler: &Compiler,
    text: &Text,
    driver: &str,
    edition: Edition,
    rustc: RustVersion,
) -> Result<Vec<Novelty>> {
    let diagnostics = compiler.clippy(&[text, driver].concat(), edition, rustc, LINT)?;
    let mut novelties = Vec::new();
    for diagnostic in &diagnostics {
        novelties.extend(novelty_in(diagnostic, text));
    }
    Ok(novelties)
}

/// The item that a warning of `LINT` is about, if that item is in `text`.
fn novelty_in(diagnostic: &Diagnostic, text: &Text) -> Option<Novelty> {
    if is_error(diagnostic) || diagnostic.code.as_ref()?.code != LINT {
        return None;
    }
    let span = diagnostic.spans.iter().flat_map(origins).next()?;
    if span.end > text.len() {
        return None;
    }
    // The message ends in "stable since `1.84.0`".
    let since = diagnostic.message.rsplit('`').nth(1)?.parse().ok()?;
    let path = text[span.clone()].split(['(', '<']).next()?;
    Some(Novelty {
        offset: span.start,
        what: format!("`{}`", path.trim_end_matches("::")),
        since,
    })
}

/// Gives a new name to each method that the bundle defines although std has gained one like it.
///
/// The judge's compiler would call the bundle's method, and ours calls std's. Under a new name,
/// both call the bundle's. Returns `None` if there is no such method.
pub fn with_own_methods_renamed(text: &Text, novelties: &[Novelty]) -> Result<Option<Text>> {
    let tokens = Tokens::of(text)?;
    let mut edits = Vec::new();
    let mut names = Vec::new();
    for novelty in novelties {
        let path = novelty.what.trim_matches('`');
        let name = path.rsplit("::").next().unwrap_or(path);
        if (0..tokens.len()).any(|index| tokens.ahead(index) == ["fn", name]) {
            names.push(name);
        }
    }
    for token in tokens.iter().filter(|token| names.contains(&&*token.text)) {
        edits.push(Edit::insert(token.span.end, "_own"));
    }
    Ok((!edits.is_empty()).then(|| text.edited(edits)))
}
