//! Reads unoptimised LLVM IR with line tables, as far as the checks need.
//!
//! ```text
//! ; bundle::main                                  the function's name
//! define void @_RNv4main() !dbg !5 {              its symbol
//! start:                                          a block
//!   invoke void @_RNv6_print(ptr %text)           a step, which calls a symbol
//!           to label %bb1 unwind label %cleanup, !dbg !8
//! }
//! !8 = !DILocation(line: 3, column: 5, scope: !5)
//! ```

use super::super::toolchain::SOURCE_FILE;
use crate::syntax::text::Text;
use std::collections::{BTreeMap, HashMap, HashSet};

/// The functions of a compiled program, and what they call.
pub struct Listing<'a> {
    /// The functions that have code here, by their symbols.
    pub functions: BTreeMap<&'a str, CompiledFunction<'a>>,
    /// The readable name of each function's symbol.
    names: HashMap<&'a str, &'a str>,
    /// The symbols that each constant holds, as a trait object's table does.
    tables: HashMap<&'a str, Vec<&'a str>>,
}

#[derive(Default)]
pub struct CompiledFunction<'a> {
    /// The function's blocks, starting with its entry. Blocks that only a panic reaches are left
    /// out.
    pub blocks: Vec<BasicBlock<'a>>,
    /// Whether its source is in the bundle, and not in std or in one of the judge's crates.
    pub is_in_source: bool,
}

#[derive(Default)]
pub struct BasicBlock<'a> {
    pub label: &'a str,
    pub steps: Vec<Instruction<'a>>,
    /// The labels of the blocks that can run next.
    pub successors: Vec<&'a str>,
}

/// An instruction that names a symbol, or that can be seen from outside its function.
pub struct Instruction<'a> {
    pub action: Action<'a>,
    pub symbols: Vec<&'a str>,
    /// Where in the source it was written, if that is in the bundle.
    pub offset: Option<usize>,
}

/// What an instruction does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action<'a> {
    /// Calls the function with this symbol.
    Call(&'a str),
    /// Calls a function through a pointer.
    UnknownCall,
    /// Loads or stores something other than a local variable.
    Access,
    /// Only names a symbol.
    Other,
}

impl<'a> Listing<'a> {
    /// Reads the IR `code`. It was made from `source`, which a driver's text may have followed.
    pub fn new(code: &'a str, source: &Text) -> Self {
        let places = Places::new(code, source);
        let mut listing = Self {
            functions: BTreeMap::new(),
            names: HashMap::new(),
            tables: HashMap::new(),
        };
        let mut lines = code.lines();
        // The comment before a function has its readable name.
        let mut name = "";
        while let Some(line) = lines.next() {
            let mut symbols = words_after(line, "@");
            if let Some(comment) = line.strip_prefix("; ") {
                if !comment.starts_with("Function Attrs") {
                    name = comment;
                }
            } else if line.starts_with('@') && line.contains("ptr @") {
                if let Some(table) = symbols.next() {
                    listing.tables.insert(table, symbols.collect());
                }
            } else if line.starts_with("define ") || line.starts_with("declare ") {
                let symbol = symbols.next().unwrap_or_default();
                listing.names.insert(symbol, std::mem::take(&mut name));
                if line.starts_with("define ") {
                    let body = lines.by_ref().take_while(|line| *line != "}");
                    let blocks = without_unwinding(blocks_in(body, &places));
                    let is_in_source = places.offset_of(line).is_some();
                    listing.functions.insert(
                        symbol,
                        CompiledFunction {
                            blocks,
                            is_in_source,
                        },
                    );
                }
            }
        }
        listing
    }

    /// The readable name of a symbol, or an empty string if it has none.
    pub fn name(&self, symbol: &str) -> &'a str {
        self.names.get(symbol).copied().unwrap_or_default()
    }

    /// The symbols in `starts`, and all that they lead to. Only the functions that `may_enter`
    /// allows are looked into.
    pub fn reached_from(
        &self,
        starts: &[&'a str],
        may_enter: impl Fn(&CompiledFunction) -> bool,
    ) -> HashSet<&'a str> {
        let mut reached = HashSet::new();
        let mut pending = starts.to_vec();
        while let Some(symbol) = pending.pop() {
            if !reached.insert(symbol) {
                continue;
            }
            pending.extend(self.tables.get(symbol).into_iter().flatten());
            if let Some(function) = self.functions.get(symbol)
                && may_enter(function)
            {
                pending.extend(function.steps().flat_map(|step| &step.symbols));
            }
        }
        reached
    }
}

impl<'a> CompiledFunction<'a> {
    pub fn steps(&self) -> impl Iterator<Item = &Instruction<'a>> {
        self.blocks.iter().flat_map(|block| &block.steps)
    }
}

/// Reads the lines of a function's `body`. A label starts a block, and an instruction is indented.
fn blocks_in<'a>(body: impl Iterator<Item = &'a str>, places: &Places) -> Vec<BasicBlock<'a>> {
    let mut blocks: Vec<BasicBlock> = Vec::new();
    // The pointers into the function's own variables.
    let mut locals = HashSet::new();
    for line in body.filter(|line| !line.is_empty() && !line.starts_with(';')) {
        let Some(block) = blocks.last_mut().filter(|_| line.starts_with(' ')) else {
            let label = first_word(line);
            blocks.push(BasicBlock {
                label,
                ..BasicBlock::default()
            });
            continue;
        };
        let normal_part = line.split(" unwind ").next().unwrap_or(line);
        block.successors.extend(words_after(normal_part, "label %"));
        let (result, instruction) = line.split_once(" = ").unwrap_or(("", line));
        let instruction = instruction.trim_start();
        let first_pointer = words_after(instruction, "ptr %").next();
        let is_local = |pointer: Option<&str>| pointer.is_some_and(|name| locals.contains(name));
        let symbols: Vec<&str> = words_after(instruction, "@").collect();
        let action = match first_word(instruction) {
            "alloca" | "getelementptr" => {
                if instruction.starts_with("alloca") || is_local(first_pointer) {
                    locals.extend(words_after(result, "%").next());
                }
                Action::Other
            }
            // The second line of an `invoke` has its place.
            "to" => {
                if let Some(step) = block.steps.last_mut() {
                    step.offset = places.offset_of(line);
                }
                continue;
            }
            "call" | "invoke" | "tail" => match symbols.first() {
                Some(symbol) if symbol.starts_with("llvm.") => Action::Other,
                Some(symbol) if is_callee(instruction, symbol) => Action::Call(symbol),
                _ => Action::UnknownCall,
            },
            "load" | "store" if !is_local(words_after(instruction, ", ptr %").next()) => {
                Action::Access
            }
            _ => Action::Other,
        };
        if action != Action::Other || !symbols.is_empty() {
            block.steps.push(Instruction {
                action,
                symbols,
                offset: places.offset_of(line),
            });
        }
    }
    blocks
}

/// Whether the call `instruction` calls `symbol`, and does not just pass it on.
fn is_callee(instruction: &str, symbol: &str) -> bool {
    let after = instruction
        .split_once(symbol)
        .map_or("", |(_, after)| after);
    after.trim_start_matches('"').starts_with('(')
}

/// Removes the blocks that only a panic reaches.
fn without_unwinding(mut blocks: Vec<BasicBlock>) -> Vec<BasicBlock> {
    let by_label: HashMap<&str, &BasicBlock> =
        blocks.iter().map(|block| (block.label, block)).collect();
    let mut pending = Vec::from_iter(blocks.first().map(|first| first.label));
    let mut reached = HashSet::new();
    while let Some(label) = pending.pop() {
        if reached.insert(label)
            && let Some(block) = by_label.get(label)
        {
            pending.extend(&block.successors);
        }
    }
    blocks.retain(|block| reached.contains(block.label));
    blocks
}

/// The name that follows each `prefix` in `text`, without its quotes.
fn words_after<'a>(text: &'a str, prefix: &'static str) -> impl Iterator<Item = &'a str> {
    text.split(prefix).skip(1).map(first_word)
}

/// The line or the column that follows `prefix` in `text`, counted from 0.
fn index_after(text: &str, prefix: &'static str) -> Option<usize> {
    let number: usize = words_after(text, prefix).next()?.parse().ok()?;
    number.checked_sub(1)
}

fn first_word(text: &str) -> &str {
    let is_in_word = |letter: char| letter.is_alphanumeric() || "_.$-".contains(letter);
    match text.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => text.split(|letter| !is_in_word(letter)).next(),
    }
    .unwrap_or_default()
}

/// Turns the `!dbg` of a line of IR into an offset in the source.
struct Places<'a> {
    /// The text of each piece of metadata, by its number.
    nodes: HashMap<&'a str, &'a str>,
    line_starts: Vec<usize>,
}

impl<'a> Places<'a> {
    fn new(code: &'a str, source: &str) -> Self {
        let nodes = code
            .lines()
            .filter_map(|line| line.strip_prefix('!')?.split_once(" = "));
        let line_ends = source.match_indices('\n').map(|(end, _)| end + 1);
        let mut line_starts: Vec<usize> = [0].into_iter().chain(line_ends).collect();
        line_starts.retain(|&start| start < source.len());
        Self {
            nodes: nodes.collect(),
            line_starts,
        }
    }

    /// The offset where the code of this `line` was written, or `None` if that is outside the
    /// source.
    fn offset_of(&self, line: &str) -> Option<usize> {
        let node = self.node_after(line, "!dbg !")?;
        // A function has its file itself, and a location has that of its scope.
        let file = match self.node_after(node, "file: !") {
            Some(file) => file,
            None => self.node_after(self.node_after(node, "scope: !")?, "file: !")?,
        };
        if words_after(file, "filename: ").next() != Some(SOURCE_FILE) {
            return None;
        }
        let line_start = self.line_starts.get(index_after(node, "line: ")?)?;
        Some(line_start + index_after(node, "column: ").unwrap_or(0))
    }

    /// The piece of metadata whose number follows `prefix` in `text`.
    fn node_after(&self, text: &str, prefix: &'static str) -> Option<&'a str> {
        self.nodes.get(words_after(text, prefix).next()?).copied()
    }
}
