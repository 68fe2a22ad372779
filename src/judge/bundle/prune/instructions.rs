//! Tells whether two programs do the same, by their unoptimised LLVM IR.
//!
//! Cutting code renumbers the names in it, so each instruction is counted without those. A constant
//! stands for its bytes, and rustc names the function of each call in a comment above it.

use std::collections::HashMap;
use xxhash_rust::xxh3::xxh3_64;

/// How often each instruction occurs in a program, by the instruction's hash.
pub struct Instructions(HashMap<u64, usize>);

impl Instructions {
    /// Counts the instructions in `code`. Constants that contain `marker` are ignored.
    pub fn of(code: &str, marker: &str) -> Self {
        let globals = code
            .lines()
            .filter(|line| line.starts_with('@'))
            .filter_map(|line| line.split_once(" = "));
        // A constant that points to another is a place in the source, or a table of functions.
        let constants: HashMap<_, _> = globals
            .filter(|(_, value)| !value.contains("ptr ") && !value.contains(marker))
            .collect();
        let mut counts = HashMap::new();
        for line in code.lines() {
            let bare: String = match line.strip_prefix("; ") {
                Some(comment) => comment.into(),
                // Instructions are indented. Calls of `black_box` (`9black_box` when mangled) are
                // skipped, because they pass a marker, whose length changes with its line number.
                None if line.starts_with("  ") && !line.contains("9black_box") => {
                    let words = line.split([' ', ',', '(', ')', '[', ']']);
                    let bare = words.map(|word| match word.chars().next() {
                        Some('@') => constants.get(word).copied().unwrap_or_default(),
                        // These are the numbered names of values, metadata and attributes.
                        Some('%' | '!' | '#') => "",
                        _ => word,
                    });
                    bare.collect()
                }
                None => continue,
            };
            *counts.entry(xxh3_64(bare.as_bytes())).or_default() += 1;
        }
        Self(counts)
    }

    /// Whether each instruction of `other` is here too, at least as often. `other` may have fewer,
    /// as rustc makes code for a static even if the static is unused.
    pub fn include(&self, other: &Self) -> bool {
        other
            .0
            .iter()
            .all(|(instruction, count)| self.0.get(instruction) >= Some(count))
    }
}
