//! The Rust at the end of the pasted text.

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
/// Each line that may start the code costs a parse of all that follows it. So of very many, only
/// this many of the first and of the last are tried.
const MOST_STARTS: [usize; 2] = [20, 500];
/// LeetCode's stub for a class imports neither, although it may use both.
const IMPORTS: [(&str, &str); 2] = [("RefCell", "std::cell::RefCell"), ("Rc", "std::rc::Rc")];

pub struct Code<'a> {
    text: &'a str,
    pub items: Vec<Item>,
    /// What must come before the text, and after it, for it to build.
    imports: String,
    ending: &'static str,
}

impl<'a> Code<'a> {
    /// The statement, and the code: the longest end of the text that is Rust.
    pub fn split_off(text: &'a str) -> Result<(&'a str, Self)> {
        let text = text.trim_end().trim_end_matches("```");
        let starts =
            std::iter::once(0).chain(text.match_indices('\n').map(|(offset, _)| offset + 1));
        let line_at = |start: usize| text[start..].lines().next().unwrap_or_default().trim();
        let Some(surely_code) = starts.clone().find(|&start| opens_item(line_at(start))) else {
            bail!(
                "the text has no signature: put the Rust stub, with its `impl`, after the statement"
            );
        };
        let lines_before =
            |start: usize| memchr::memchr_iter(b'\n', &text.as_bytes()[..start]).count();
        let may_open = |&start: &usize| {
            OPENINGS
                .iter()
                .any(|opening| line_at(start).starts_with(opening))
        };
        let mut starts: Vec<usize> = starts
            .take_while(|&start| start <= surely_code)
            .filter(may_open)
            .collect();
        let [first, last] = MOST_STARTS;
        if starts.len() > first + last {
            starts.drain(first..starts.len() - last);
        }
        let mut failure = None;
        for start in starts {
            // The parser would overflow its stack on code that the lexer refuses.
            let tokens = match Tokens::of(&Text::pasted(&text[start..], lines_before(start))) {
                Ok(tokens) => tokens,
                Err(error) => {
                    failure = Some(anyhow!("the code is not valid Rust: {error}"));
                    continue;
                }
            };
            let parse = |ending| {
                syn::parse_str::<syn::File>(&format!("{}{ending}", &text[start..]))
                    .map(|file| (file, ending))
            };
            match parse("").or_else(|error| parse(CLOSING_IMPORT).map_err(|_| error)) {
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
                    let line = lines_before(start) + error.span().start().line;
                    failure = Some(anyhow!("line {line}: the code is not valid Rust: {error}"));
                }
            }
        }
        Err(failure.expect("the sure start was tried"))
    }

    /// The functions in the inherent `impl` blocks of the type of this name.
    pub fn functions_of(&self, name: &str) -> Vec<&ImplItemFn> {
        let is_named =
            |written: &Type| matches!(written, Type::Path(written) if written.path.is_ident(name));
        let blocks = self
            .blocks()
            .filter(|block| block.trait_.is_none() && is_named(&block.self_ty));
        blocks.flat_map(functions_in).collect()
    }

    /// The names of the structs that have a `new`.
    pub fn classes(&self) -> Vec<String> {
        let names = self.items.iter().filter_map(|item| match item {
            Item::Struct(item) => Some(item.ident.to_string()),
            _ => None,
        });
        names
            .filter(|name| {
                self.functions_of(name)
                    .iter()
                    .any(|function| function.sig.ident == "new")
            })
            .collect()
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

    /// The code as it was given, with `todo!()` in each empty body so that it builds.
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
        self.items.iter().filter_map(|item| {
            if let Item::Impl(block) = item {
                Some(block)
            } else {
                None
            }
        })
    }
}

/// A `use` for each of [`IMPORTS`] that is named with no path, and is neither imported nor declared.
fn missing_imports(tokens: &Tokens) -> String {
    let is_missing = |name: &str| {
        let mentions = || (0..tokens.len()).filter(|&index| tokens.at(index) == name);
        let declares = |index: usize| {
            tokens[index].within.import
                || matches!(tokens.before(index, 1), "struct" | "enum" | "type")
        };
        mentions().any(|index| tokens.before(index, 1) != "::") && !mentions().any(declares)
    };
    let missing = IMPORTS.iter().filter(|(name, _)| is_missing(name));
    missing.map(|(_, path)| format!("use {path};\n")).collect()
}

fn functions_in(block: &syn::ItemImpl) -> impl Iterator<Item = &ImplItemFn> {
    block.items.iter().filter_map(|item| {
        if let ImplItem::Fn(it) = item {
            Some(it)
        } else {
            None
        }
    })
}

/// Whether no statement would have this line: `impl Solution {` or `use std::..`.
fn opens_item(line: &str) -> bool {
    let words: Vec<_> = line.trim_start_matches("pub ").split_whitespace().collect();
    match words[..] {
        ["impl", name, ..] => name.starts_with(char::is_uppercase),
        ["use", path, ..] => path.contains("::"),
        _ => false,
    }
}
