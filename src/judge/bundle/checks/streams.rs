//! Finds std's printing or reading beside judgekit's, where the two would give a wrong result.
//!
//! Std's `println!` has a buffer of its own, so its lines can overtake those that wait in ours.
//! The scanner of `run` reads ahead, so std's `stdin()` misses what the scanner has taken.

use super::listing::Listing;
use crate::syntax::text::Text;
use std::collections::HashSet;

/// The check for one program.
pub struct StreamUses<'a> {
    pub listing: &'a Listing<'a>,
    pub source: &'a Text,
    /// The index of judgekit's library among the source's crates.
    pub library: usize,
    /// Whether the problem's answers go to a named file.
    pub has_output_file: bool,
}

impl<'a> StreamUses<'a> {
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let everything: Vec<&str> = self.listing.functions.keys().copied().collect();
        if self.buffers_stdout() {
            for place in self.places_that_reach(&everything, writes_to_stdout) {
                faults.push(format!(
                    "{place}: this prints through std, and other code prints through judgekit's \
                     buffer, so the lines can come out in the wrong order. \
                     Put `use judgekit::buffered::{{print, println}};` in this module, and print \
                     with those. For debugging, use `eprintln!`"
                ));
            }
        }
        if self.ours("scanner::Scanner>::refill").next().is_some() {
            let runs: Vec<&str> = self.ours("::program::run::<").collect();
            let within_run = Vec::from_iter(self.listing.reached_from(&runs, |_| true));
            for place in self.places_that_reach(&within_run, reads_from_stdin) {
                faults.push(format!(
                    "{place}: this reads through std, but the scanner of `run` may already have \
                     taken that input. Read with the scanner instead, such as \
                     `input.whole_line(\"a line\")?`"
                ));
            }
        }
        faults
    }

    /// Whether any text goes to standard output through a buffer of ours.
    fn buffers_stdout(&self) -> bool {
        let has = |name: &'static str| self.ours(name).next().is_some();
        let mut new_outputs = self
            .ours("Output>::new::<")
            .map(|symbol| self.listing.name(symbol));
        let has_output = has("::program::run::<")
            || (has("::program::run_on_files::<") && !self.has_output_file)
            || new_outputs.any(|name| name.contains("stdio::Stdout"));
        has("::buffered::print_value::<") || (has_output && has("Output>::flush_full_buffer"))
    }

    /// The symbols of the library's functions that have `name` in their names.
    fn ours(&self, name: &'static str) -> impl Iterator<Item = &'a str> {
        let functions = self
            .listing
            .functions
            .iter()
            .filter(move |(symbol, function)| {
                let mut offsets = function.steps().filter_map(|step| step.offset);
                self.listing.name(symbol).contains(name)
                    && offsets.any(|offset| self.is_ours(offset))
            });
        functions.map(|(symbol, _)| *symbol)
    }

    /// Whether the code at `offset` is in judgekit's library.
    fn is_ours(&self, offset: usize) -> bool {
        self.source
            .crate_at(offset)
            .is_some_and(|start| start.index == self.library)
    }

    /// The places in these `functions`, outside the library, that lead to a function of std which
    /// `is_wanted`. They may do so through std's generic code, such as a `BufWriter`.
    fn places_that_reach(&self, functions: &[&str], is_wanted: fn(&str) -> bool) -> Vec<String> {
        let listing = self.listing;
        let has_wanted =
            |symbols: HashSet<&str>| symbols.iter().any(|symbol| is_wanted(listing.name(symbol)));
        let everything: Vec<&str> = listing.functions.keys().copied().collect();
        if !has_wanted(listing.reached_from(&everything, |_| true)) {
            return Vec::new();
        }
        let mut offsets = Vec::new();
        for symbol in functions {
            let Some(function) = listing.functions.get(symbol) else {
                continue;
            };
            for step in function.steps() {
                if let Some(offset) = step.offset
                    && !self.is_ours(offset)
                    && has_wanted(
                        listing.reached_from(&step.symbols, |callee| !callee.is_in_source),
                    )
                {
                    offsets.push(offset);
                }
            }
        }
        offsets.sort();
        let mut places: Vec<String> = offsets
            .iter()
            .map(|&offset| self.source.place(offset))
            .collect();
        places.dedup();
        places
    }
}

/// Whether the function `name` of std writes to standard output. A `flush` alone does no harm.
fn writes_to_stdout(name: &str) -> bool {
    let method = name
        .strip_prefix("<std::io::stdio::Stdout")
        .or(name.strip_prefix("<&std::io::stdio::Stdout"));
    name == "std::io::stdio::_print" || method.is_some_and(|rest| rest.contains("Write>::write"))
}

fn reads_from_stdin(name: &str) -> bool {
    let Some(rest) = name
        .trim_start_matches(['<', '&'])
        .strip_prefix("std::io::stdio::Stdin")
    else {
        return false;
    };
    ["::read", "::fill_buf"]
        .iter()
        .any(|method| rest.contains(method))
}
