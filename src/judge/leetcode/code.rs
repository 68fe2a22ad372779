//! Finds the Rust code at the end of the pasted text.

use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use anyhow::{Result, anyhow, bail};
use syn::spanned::Spanned;
use syn::{ImplItem, ImplItemFn, Item, Type};

/// What a line at the start of the code may begin with.
const OPENINGS: [&str; 18] = [
    "#![",
    "mod ",
    "extern ",
    "//",
    "/*",
    "#[",
    "use ",
    "impl ",
    "impl<",
    "pub ",
    "struct ",
    "enum ",
    "trait ",
    "type ",
    "fn ",
    "const ",
    "static ",
    "macro_rules!",
];
/// A design problem's stub ends with a documentation comment, which Rust allows only before an item.
const CLOSING_IMPORT: &str =
    "\n#[allow(unused_imports)]\nuse std as _; // The comment above needs an item to follow it.";
/// Each line that may start the code costs a parse of all that follows it. So if there are very
/// many, only this many of the first and of the last are tried.
const MOST_STARTS: [usize; 2] = [20, 500];
/// LeetCode's stub for a class imports neither, although it may use both.
const IMPORTS: [(&str, &str); 2] = [("RefCell", "std::cell::RefCell"), ("Rc", "std::rc::Rc")];

/// The Rust code of a page: LeetCode's stub, or a finished solution.
pub struct Code<'a> {
    text: &'a str,
    pub items: Vec<Item>,
    /// What must come before the text so that it builds.
    imports: String,
    /// What must come after the text so that it builds.
    ending: &'static str,
}

impl<'a> Code<'a> {
    /// Splits `text` into the statement and the code, which is the longest suffix that is valid Rust.
    pub fn split_off(text: &'a str) -> Result<(&'a str, Self)> {
        let text = text.trim_end().trim_end_matches("```");
        let mut failure = None;
        for start in possible_starts(text)? {
            let lines_before = memchr::memchr_iter(b'\n', &text.as_bytes()[..start]).count();
            // The parser would overflow its stack on code that the lexer refuses.
            let tokens = match Tokens::of(&Text::pasted(&text[start..], lines_before)) {
                Ok(tokens) => tokens,
                Err(error) => {
                    failure = Some(anyhow!("the code is not valid Rust: {error}"));
                    continue;
                }
            };
            match parse(&text[start..]) {
                Ok((file, _)) if !file.attrs.is_empty() => {
                    bail!(
                        "the code starts with `#![...]` or `//!`, which cannot follow LeetCode's own code; leave that out"
                    )
                }
                Ok((file, ending)) => {
                    let imports = missing_imports(&tokens);
                    let code = Self {
                        text: &text[start..],
                        items: file.items,
                        imports,
                        ending,
                    };
                    return Ok((&text[..start], code));
                }
                Err(error) => {
                    let line = lines_before + error.span().start().line;
                    failure = Some(anyhow!("line {line}: the code is not valid Rust: {error}"));
                }
            }
        }
        Err(failure.expect("at least one start was tried"))
    }

    /// Returns the functions in the inherent `impl` blocks of the type of this name.
    pub fn functions_of(&self, name: &str) -> Vec<&ImplItemFn> {
        let is_named =
            |written: &Type| matches!(written, Type::Path(named) if named.path.is_ident(name));
        let blocks = self
            .blocks()
            .filter(|block| block.trait_.is_none() && is_named(&block.self_ty));
        blocks.flat_map(functions_in).collect()
    }

    /// Returns the names of the structs that have a `new`.
    pub fn classes(&self) -> Vec<String> {
        let mut classes = Vec::new();
        for item in &self.items {
            let Item::Struct(declared) = item else {
                continue;
            };
            let name = declared.ident.to_string();
            let functions = self.functions_of(&name);
            if functions.iter().any(|function| function.sig.ident == "new") {
                classes.push(name);
            }
        }
        classes
    }

    /// Whether another function of the code calls this one, which makes it likely to be a helper.
    pub fn calls(&self, function: &ImplItemFn) -> bool {
        let own = function.span().byte_range();
        let calls = ["Self::", "Solution::", "self."]
            .map(|prefix| format!("{prefix}{}(", function.sig.ident));
        let elsewhere = [&self.text[..own.start], &self.text[own.end..]];
        elsewhere
            .iter()
            .any(|text| calls.iter().any(|call| text.contains(call)))
    }

    /// Returns the code as it was given, with `todo!()` in each empty body so that it builds.
    pub fn with_todos(&self) -> String {
        let mut text = self.text.to_string();
        let functions: Vec<_> = self.blocks().flat_map(functions_in).collect();
        for function in functions
            .iter()
            .rev()
            .filter(|function| function.block.stmts.is_empty())
        {
            let closing = function.block.brace_token.span.close().byte_range().start;
            let indent = " ".repeat(function.span().start().column);
            let blank = self.text[..closing].trim_end().len()..closing;
            text.replace_range(blank, &format!("\n{indent}    todo!()\n{indent}"));
        }
        format!("{}{}{}\n", self.imports, text.trim_end(), self.ending)
    }

    fn blocks(&self) -> impl Iterator<Item = &syn::ItemImpl> {
        self.items.iter().filter_map(|item| match item {
            Item::Impl(block) => Some(block),
            _ => None,
        })
    }
}

/// Returns the offset of each line where the code may start, up to the first line that is surely code.
fn possible_starts(text: &str) -> Result<Vec<usize>> {
    let after_newlines = text.match_indices('\n').map(|(offset, _)| offset + 1);
    let mut starts = Vec::new();
    for start in std::iter::once(0).chain(after_newlines) {
        let line = text[start..].lines().next().unwrap_or_default().trim();
        if opens_item(line) || OPENINGS.iter().any(|opening| line.starts_with(opening)) {
            starts.push(start);
        }
        if opens_item(line) {
            let [first, last] = MOST_STARTS;
            if starts.len() > first + last {
                starts.drain(first..starts.len() - last);
            }
            return Ok(starts);
        }
    }
    bail!("the text has no signature: put the Rust stub, with its `impl`, after the statement")
}

/// Parses `code`, if necessary with [`CLOSING_IMPORT`] after it. Also returns the ending it needed.
fn parse(code: &str) -> syn::Result<(syn::File, &'static str)> {
    match syn::parse_str(code) {
        Ok(file) => Ok((file, "")),
        Err(error) => match syn::parse_str(&format!("{code}{CLOSING_IMPORT}")) {
            Ok(file) => Ok((file, CLOSING_IMPORT)),
            Err(_) => Err(error),
        },
    }
}

/// Returns a `use` line for each of [`IMPORTS`] that the code lacks.
fn missing_imports(tokens: &Tokens) -> String {
    let mut imports = String::new();
    for (name, path) in IMPORTS {
        if lacks_import(tokens, name) {
            imports += &format!("use {path};\n");
        }
    }
    imports
}

/// Whether the code uses `name` with no path, and neither imports nor declares it.
fn lacks_import(tokens: &Tokens, name: &str) -> bool {
    let mut is_used = false;
    for index in (0..tokens.len()).filter(|&index| tokens.at(index) == name) {
        let previous = tokens.before(index, 1);
        if tokens[index].within.import || matches!(previous, "struct" | "enum" | "type") {
            return false;
        }
        is_used |= previous != "::";
    }
    is_used
}

fn functions_in(block: &syn::ItemImpl) -> impl Iterator<Item = &ImplItemFn> {
    block.items.iter().filter_map(|item| match item {
        ImplItem::Fn(function) => Some(function),
        _ => None,
    })
}

/// Whether the line is surely code and not prose, as `impl Solution {` and `use std::..` are.
fn opens_item(line: &str) -> bool {
    let words: Vec<_> = line.trim_start_matches("pub ").split_whitespace().collect();
    match words[..] {
        ["impl", name, ..] => name.starts_with(char::is_uppercase),
        ["use", path, ..] => path.contains("::"),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::Code;

    #[test]
    fn a_tab_may_follow_impl() {
        let (statement, code) = Code::split_off("Add.\nimpl\tSolution { fn add() {} }").unwrap();
        assert_eq!(statement, "Add.\n");
        assert_eq!(code.functions_of("Solution").len(), 1);
    }
}
