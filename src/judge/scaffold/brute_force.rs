//! Starts a brute force from a solution: keeps the code that reads the input, and cuts the rest.
//!
//! ```text
//! fn main() {                          fn main() {
//!     input! { t: usize }                  input! { t: usize }
//!     for _ in 0..t {                      for _ in 0..t {
//!         input! { n: u64 }        ->          input! { n: u64 }
//!         println!("{}", fast(n));             todo!("a slow and simple solution")
//!     }                                    }
//! }                                    }
//! fn fast(n: u64) -> u64 { … }
//! ```

use crate::syntax::text::{Edit, Span, Text};
use crate::syntax::tokens::Tokens;
use crate::syntax::{name_of, on_deep_stack, span_of};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::Path;
use syn::{Block, Expr, Item, Stmt};

/// Code that has one of these words reads the input.
const READING_WORDS: [&str; 12] = [
    "input",
    "input_interactive",
    "input_once",
    "read",
    "read_value",
    "read_line",
    "read_to_string",
    "stdin",
    "parse",
    "scan",
    "scanner",
    "Scanner",
];
/// A parameter whose type has one of these in its name is a source of input.
const SOURCE_TYPES: [&str; 6] = ["Scan", "Read", "Input", "Stdin", "Lines", "Split"];
const HEADING: &str =
    "//! The brute force for `judge stress`: slow, but plainly right. It is never submitted.\n\n";
const GAP: &str = "todo!(\"a slow and simple solution\")";

struct Cutter<'a> {
    text: &'a Text,
    tokens: &'a Tokens,
    /// The `READING_WORDS`, and the solution's own functions, macros and closures that read.
    readers: BTreeSet<String>,
    edits: Vec<Edit>,
    /// The words of the code that stays.
    kept_words: BTreeSet<String>,
}

pub fn from_solution(main_file: &Path) -> Result<String> {
    let text = Text::read(main_file)?;
    on_deep_stack(|| reading_code(&text))
}

fn reading_code(text: &Text) -> Result<String> {
    let (tokens, file) = Tokens::with_tree(text)?;
    let mut cutter = Cutter {
        text,
        tokens: &tokens,
        readers: READING_WORDS.map(String::from).into(),
        edits: Vec::new(),
        kept_words: BTreeSet::from(["main".into()]),
    };
    cutter.find_readers(&file.items);
    let mut unused: Vec<&Item> = file.items.iter().collect();
    while let Some(position) = unused.iter().position(|item| cutter.is_needed(item)) {
        cutter.keep_item(unused.remove(position));
    }
    let comments = file
        .attrs
        .iter()
        .filter(|attribute| attribute.path().is_ident("doc"));
    for span in unused.into_iter().map(span_of).chain(comments.map(span_of)) {
        cutter.edits.push(text.deletion(span));
    }
    Ok(format!("{HEADING}{}\n", text.edited(cutter.edits).trim()))
}

impl Cutter<'_> {
    fn words_in(&self, span: &Span) -> Vec<String> {
        let tokens = &self.tokens[..][self.tokens.indices_in(span)];
        tokens
            .iter()
            .filter(|token| token.is_word)
            .map(|token| token.text.clone())
            .collect()
    }

    fn reads(&self, span: &Span) -> bool {
        self.words_in(span)
            .iter()
            .any(|word| self.readers.contains(word))
    }

    /// Adds the functions and macros that read, also through each other.
    fn find_readers(&mut self, items: &[Item]) {
        loop {
            let count = self.readers.len();
            for item in items
                .iter()
                .filter(|item| matches!(item, Item::Fn(_) | Item::Macro(_)))
            {
                if self.reads(&span_of(item)) {
                    self.readers.extend(declared_name(item));
                }
            }
            if self.readers.len() == count {
                return;
            }
        }
    }

    /// Whether the code that stays may use `item`.
    fn is_needed(&self, item: &Item) -> bool {
        match item {
            Item::Impl(block) => {
                let words = self.words_in(&span_of(&block.self_ty));
                words.iter().any(|word| self.kept_words.contains(word))
            }
            _ => declared_name(item).is_none_or(|name| self.kept_words.contains(&name)),
        }
    }

    fn keep_item(&mut self, item: &Item) {
        match item {
            Item::Fn(function) if self.is_solving(function) => {
                self.keep(&span_of(&function.sig));
                self.note_reading_parameters(&function.sig);
                self.cut_block(&function.block);
            }
            _ => self.keep(&span_of(item)),
        }
    }

    /// Whether `function` goes on to solve, and is no small tool such as `fn read<T>() -> T`.
    fn is_solving(&self, function: &syn::ItemFn) -> bool {
        let name = name_of(&function.sig.ident);
        let is_generic = !function.sig.generics.params.is_empty();
        let returns_a_value = matches!(function.sig.output, syn::ReturnType::Type(..));
        let is_tool = name.starts_with("read") || is_generic && returns_a_value;
        name == "main" || self.readers.contains(&name) && !is_tool
    }

    fn keep(&mut self, span: &Span) {
        self.kept_words.extend(self.words_in(span));
    }

    /// Keeps the statements up to the last one that reads, and puts a gap in place of the others.
    fn cut_block(&mut self, block: &Block) {
        let mut last_reading = None;
        for (position, statement) in block.stmts.iter().enumerate() {
            if self.reads(&span_of(statement)) {
                self.note_source_of_input(statement);
                last_reading = Some(position);
            }
        }
        let (reading, solving) = block
            .stmts
            .split_at(last_reading.map_or(0, |position| position + 1));
        // A loop with nothing of substance after it goes over tests, and solves each in its body.
        let ends_after_reading = solving
            .iter()
            .all(|statement| self.is_only_an_ending(statement));
        if ends_after_reading {
            solving
                .iter()
                .for_each(|statement| self.keep(&span_of(statement)));
        }
        // Go backwards, to know which variables the later statements use.
        for statement in reading.iter().rev() {
            if self.is_unused_variable(statement) {
                self.edits.push(self.text.deletion(span_of(statement)));
                continue;
            }
            match loop_body(statement) {
                Some(body) if ends_after_reading && self.reads(&span_of(body)) => {
                    self.keep(&(span_of(statement).start..span_of(body).start));
                    self.cut_block(body);
                }
                _ => self.keep(&span_of(statement)),
            }
        }
        if !ends_after_reading && let Some((first, last)) = solving.first().zip(solving.last()) {
            self.edits
                .push(Edit::replace(span_of(first).start..span_of(last).end, GAP));
        }
    }

    /// Whether `statement` is a `let` that reads nothing, and that no kept code uses.
    fn is_unused_variable(&self, statement: &Stmt) -> bool {
        let Stmt::Local(binding) = statement else {
            return false;
        };
        let names = self.words_in(&span_of(&binding.pat));
        let is_used = names
            .iter()
            .any(|name| name != "mut" && self.kept_words.contains(name));
        !is_used && !self.reads(&span_of(statement))
    }

    /// In `fn solve(sc: &mut Scanner)`, code that uses `sc` reads.
    fn note_reading_parameters(&mut self, signature: &syn::Signature) {
        for parameter in &signature.inputs {
            let words = self.words_in(&span_of(parameter));
            let is_source = |word: &String| SOURCE_TYPES.iter().any(|part| word.contains(part));
            if words.iter().any(is_source) {
                self.readers
                    .extend(words.into_iter().find(|word| word != "mut"));
            }
        }
    }

    /// Whether `statement` only sends the output, or says that all went well.
    fn is_only_an_ending(&self, statement: &Stmt) -> bool {
        let words = self.words_in(&span_of(statement));
        words == ["Ok"] || words.iter().any(|word| word == "flush")
    }

    /// After `let mut words = input.split_whitespace()`, code that uses `words` reads too.
    fn note_source_of_input(&mut self, statement: &Stmt) {
        let Stmt::Local(binding) = statement else {
            return;
        };
        let words = self.words_in(&span_of(statement));
        let is_closure = binding
            .init
            .as_ref()
            .is_some_and(|value| matches!(*value.expr, Expr::Closure(_)));
        let is_source = words.iter().any(|word| {
            word.starts_with("split") || ["lines", "new", "stdin"].contains(&word.as_str())
        }) && !words.iter().any(|word| word == "collect");
        if is_closure || is_source {
            let names = self.words_in(&span_of(&binding.pat));
            self.readers
                .extend(names.into_iter().find(|name| name != "mut"));
        }
    }
}

fn loop_body(statement: &Stmt) -> Option<&Block> {
    match statement {
        Stmt::Expr(Expr::ForLoop(repetition), _) => Some(&repetition.body),
        Stmt::Expr(Expr::While(repetition), _) => Some(&repetition.body),
        Stmt::Expr(Expr::Loop(repetition), _) => Some(&repetition.body),
        _ => None,
    }
}

/// The name of an item that is used only by its name. An import or a trait has none.
fn declared_name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Fn(item) => &item.sig.ident,
        Item::Const(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Mod(item) => &item.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        _ => return None,
    };
    Some(name_of(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_cut(solution: &str, wanted: &str) {
        let code = reading_code(&solution.into())
            .unwrap()
            .replace(HEADING, "")
            .replace(GAP, "GAP");
        assert_eq!(
            code.split_whitespace().collect::<Vec<&str>>().join(" "),
            wanted
        );
    }

    #[test]
    fn the_reading_stays_with_what_it_needs() {
        assert_cut(
            "//! Mine.\nuse a::*; const K: usize = 2; const M: u8 = 1; fn fast() {}
            fn main() { input! { t: u8 } for _ in 0..t { input! { a: [u8; K] } let b = fast(); print!(M) } }",
            "use a::*; const K: usize = 2; fn main() { input! { t: u8 } for _ in 0..t { input! { a: [u8; K] } GAP } }",
        );
        assert_cut(
            "fn main() { for _ in 0..read_value!(u8) { solve() } } fn solve() { input! { n: u8 } f(n) } fn f() {}",
            "fn main() { for _ in 0..read_value!(u8) { solve() } } fn solve() { input! { n: u8 } GAP }",
        );
    }

    #[test]
    fn a_loop_that_only_gathers_the_input_stays_whole() {
        assert_cut(
            "fn main() { let mut g = vec![]; for _ in 0..9 { input! { u: u8 } g.push(u); } print!(g); }",
            "fn main() { let mut g = vec![]; for _ in 0..9 { input! { u: u8 } g.push(u); } GAP }",
        );
    }

    #[test]
    fn a_scanner_may_be_a_parameter_and_a_variable_for_solving_goes() {
        assert_cut(
            "fn main() { solve(&mut Scanner::new()) } fn solve(sc: &mut Scanner) { let mut seen = vec![]; let n = sc.next(); seen.push(n); }",
            "fn main() { solve(&mut Scanner::new()) } fn solve(sc: &mut Scanner) { let n = sc.next(); GAP }",
        );
    }

    #[test]
    fn reading_through_std_is_followed() {
        assert_cut(
            "fn main() { let all = read_to_string(stdin()); let mut words = all.lines(); let n = words.next(); f(n) }",
            "fn main() { let all = read_to_string(stdin()); let mut words = all.lines(); let n = words.next(); GAP }",
        );
    }
}
