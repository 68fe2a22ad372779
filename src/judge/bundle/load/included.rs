//! Replaces `include_str!` and `include_bytes!` of a file in the project by that file's contents.
//!
//! Any other call stays, and is refused if the solution reaches it. So a file from elsewhere on the
//! user's disk never goes into a submission.

use crate::syntax::text::{Edit, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use proc_macro2::Literal;
use std::path::{Path, PathBuf};

/// Where a crate's data files may be.
#[derive(Clone, Copy)]
pub struct DataFolders<'a> {
    /// What `env!("CARGO_MANIFEST_DIR")` gives.
    pub package: &'a Path,
    pub workspace: &'a Path,
}

/// Returns `text`, which is a file in `folder`, with its data inline. Also returns the data's files.
pub fn inline_data(
    text: Text,
    folder: &Path,
    folders: DataFolders,
) -> Result<(Text, Vec<PathBuf>)> {
    if !text.contains("include_") {
        return Ok((text, Vec::new()));
    }
    let tokens = Tokens::of(&text)?;
    let mut edits = Vec::new();
    let mut files = Vec::new();
    for index in 0..tokens.len() {
        let name = tokens.at(index);
        // In a macro's definition, the path would start at the file of each call.
        let within = tokens[index].within;
        let is_call =
            matches!(name, "include_str" | "include_bytes") && tokens.is_macro_call(index);
        if !is_call || within.macro_rules || within.attribute || is_redefined(&tokens, name) {
            continue;
        }
        let first = match tokens.preceding(index) {
            ["::", "std" | "core", "::"] => index - 3,
            [_, "std" | "core", "::"] => index - 2,
            [.., "::"] => continue,
            _ => index,
        };
        let Some(path) = path_at(&tokens, index + 3, folders.package).map(|path| folder.join(path))
        else {
            continue;
        };
        let Some(bytes) = read_within(&path, folders) else {
            continue;
        };
        let literal = match str::from_utf8(&bytes) {
            _ if name == "include_bytes" => Literal::byte_string(&bytes),
            Ok(contents) => Literal::string(contents),
            Err(_) => continue,
        };
        edits.push(Edit::replace(
            tokens.span(first, tokens[index + 2].partner),
            literal.to_string(),
        ));
        files.push(path);
    }
    Ok((text.edited(edits), files))
}

fn is_redefined(tokens: &Tokens, name: &str) -> bool {
    (0..tokens.len()).any(|index| tokens.ahead(index) == ["macro_rules", "!", name])
}

/// Reads a path that is a string, or `concat!(env!("CARGO_MANIFEST_DIR"), "/data")`.
fn path_at(tokens: &Tokens, index: usize, package: &Path) -> Option<PathBuf> {
    let string = |token: &str| {
        syn::parse_str::<syn::LitStr>(token)
            .ok()
            .map(|literal| literal.value())
    };
    match tokens.ahead(index) {
        [
            "concat",
            "!",
            "(",
            "env",
            "!",
            "(",
            "\"CARGO_MANIFEST_DIR\"",
            ")",
            ",",
            rest,
            ")",
        ] => Some((package.to_str()?.to_string() + &string(rest)?).into()),
        [path, ..] => string(path).map(PathBuf::from),
    }
}

fn read_within(path: &Path, folders: DataFolders) -> Option<Vec<u8>> {
    let path = path.canonicalize().ok()?;
    let mut homes = [folders.package, folders.workspace]
        .into_iter()
        .flat_map(Path::canonicalize);
    homes
        .any(|home| path.starts_with(home))
        .then(|| std::fs::read(path).ok())?
}
