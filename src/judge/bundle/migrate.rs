//! Keeps the meaning of code whose edition is older than the bundle's.
//!
//! rustc's migration lints find what would change when the bundle is checked as the older edition,
//! and their fixes are applied, as `cargo fix --edition` would. A place that has no fix is marked as
//! an obstacle. The order of drops in edition 2024 is left to `checks::editions`, as the lints for
//! that miss some places and doubt many others.
//!
//! The lints run only on code that compiles, and newer code may not as the older edition. It has
//! nothing to fix, so `Backdated` lends it the newer prelude, and if need be empties its functions.

use super::BundleJob;
use super::toolchain::{Compiler, is_error, origins};
use crate::syntax::text::{Edit, Mark, Span, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Applicability, Diagnostic};
use std::collections::BTreeSet;

/// What changes from one edition to the next.
struct MigrationStep {
    older: Edition,
    /// The lints for code that would behave differently.
    silent: &'static [&'static str],
    /// The lints for code that would not compile.
    loud: &'static [&'static str],
}

const STEPS: [MigrationStep; 2] = [
    MigrationStep {
        older: Edition::E2018,
        silent: &["array_into_iter", "rust_2021_incompatible_closure_captures"],
        loud: &[
            "bare_trait_objects",
            "ellipsis_inclusive_range_patterns",
            "non_fmt_panics",
            "rust_2021_prelude_collisions",
        ],
    },
    MigrationStep {
        older: Edition::E2021,
        silent: &["boxed_slice_into_iter"],
        loud: &[
            "deprecated_safe_2024",
            "impl_trait_overcaptures",
            "rust_2024_incompatible_pat",
        ],
    },
];

/// `driver` makes `text` a program.
pub fn migrate(job: &BundleJob, mut text: Text, driver: &str, compiler: &Compiler) -> Result<Text> {
    for step in STEPS.iter().filter(|step| step.older < job.edition) {
        text = take_step(job, step, &text, driver, compiler)?;
    }
    Ok(text)
}

fn take_step(
    job: &BundleJob,
    step: &MigrationStep,
    text: &Text,
    driver: &str,
    compiler: &Compiler,
) -> Result<Text> {
    let solutions = job.problem.target.edition;
    // `Text::crate_at` would walk all the marks again for each token.
    let starts: Vec<_> = text.crates().collect();
    let is_older = |offset: usize| {
        let start = starts.iter().rfind(|start| start.offset <= offset);
        start.map_or(solutions, |start| start.edition) <= step.older
    };
    if solutions > step.older && starts.iter().all(|start| start.edition > step.older) {
        return Ok(text.clone());
    }
    let lints = [step.silent, step.loud].concat();
    let trial = Backdated::new(text.clone().between("", driver), |offset| !is_older(offset))?;
    let mut diagnostics = compiler.check(&trial.source(false), step.older, &lints)?;
    // The places in older code where `into_iter` may change its meaning, unseen by the lints.
    let mut unseen: Vec<usize> = Vec::new();
    if diagnostics.iter().any(is_error) {
        diagnostics = compiler.check(&trial.source(true), step.older, &lints)?;
        let has_failed = diagnostics.iter().any(is_error);
        let tokens = Tokens::of(text)?;
        let calls = (0..tokens.len()).filter(|&index| tokens.ahead(index) == [".", "into_iter"]);
        // Only a call of a macro shows its body to the lints, and newer code now makes none.
        let calls = calls.filter(|&index| has_failed || tokens[index].within.exported_macro);
        unseen.extend(
            calls
                .map(|index| tokens[index].span.start)
                .filter(|&at| is_older(at)),
        );
        unseen.retain(|_| {
            step.older < Edition::E2021
                || text.contains("into_boxed_slice")
                || text.contains("Box<[")
        });
    }

    let mut fixes = BTreeSet::new();
    for diagnostic in diagnostics {
        let lint = diagnostic.code.as_ref().map_or("", |code| &code.code);
        let primary = diagnostic.spans.iter().find(|span| span.is_primary);
        let Some(span) = primary.and_then(|span| origins(span).next()) else {
            continue;
        };
        let start = trial.original(span.start);
        if start >= text.len() || !is_older(start) || !lints.contains(&lint) {
            continue;
        }
        match fix(&diagnostic) {
            Some(replacements) => fixes.extend(replacements),
            None => unseen.extend(step.silent.contains(&lint).then_some(start)),
        }
    }
    let edit = |fix: Replacement| {
        Edit::replace(trial.original(fix.start)..trial.original(fix.end), fix.text)
    };
    let mut edits: Vec<Edit> = fixes.into_iter().map(edit).collect();
    edits.retain(|edit| edit.span.end <= text.len());
    for offset in unseen {
        let mut obstacle = Text::default();
        obstacle.mark(Mark::Obstacle(format!(
            "{}: cannot bundle this code of edition {} as {}: it may mean something else there, and \
             rustc has no fix for it. Move its crate to that edition, with `cargo fix --edition`",
            text.place(offset),
            step.older,
            job.edition
        )));
        edits.push(Edit::insert(offset, obstacle));
    }
    Ok(text.edited(edits))
}

/// What edition 2021 added to the prelude, and an import of it.
const PRELUDE: &str =
    "\nmod newer_prelude { pub use ::std::{convert::{TryFrom, TryInto}, iter::FromIterator}; }";
const PRELUDE_IMPORT: &str = "\nuse crate::newer_prelude::*;";

/// A program that is to be checked as an edition older than some of its code.
struct Backdated {
    text: Text,
    /// The end of each newer module.
    module_ends: Vec<usize>,
    /// The inside of each newer function that still compiles when that is empty.
    bodies: Vec<Span>,
}

impl Backdated {
    fn new(text: Text, is_newer: impl Fn(usize) -> bool) -> Result<Self> {
        let tokens = Tokens::of(&text)?;
        let (mut module_ends, mut bodies) = (Vec::new(), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            let is_plain = !token.within.macro_rules && !token.within.macro_call;
            match tokens.ahead(index) {
                ["mod", _, "{"] if is_plain && is_newer(tokens[index + 2].span.end) => {
                    module_ends.push(tokens[tokens[index + 2].partner].span.start);
                }
                // A constant may call a `const fn`, and would then never end.
                ["fn", _, _]
                    if is_plain && is_newer(token.span.start) && !is_const(&tokens, index) =>
                {
                    let is_opaque = |&body: &usize| {
                        (index..body).any(|position| tokens.ahead(position) == ["->", "impl"])
                    };
                    let body = tokens
                        .function_body(index)
                        .filter(|position| !is_opaque(position));
                    bodies.extend(body.map(|body| {
                        tokens[body].span.end..tokens[tokens[body].partner].span.start
                    }));
                }
                _ => {}
            }
        }
        module_ends.extend(is_newer(0).then_some(text.len()));
        module_ends.sort();
        Ok(Self {
            text,
            module_ends,
            bodies,
        })
    }

    fn source(&self, empties_functions: bool) -> String {
        let mut edits: Vec<_> = self
            .module_ends
            .iter()
            .map(|&end| Edit::insert(end, PRELUDE_IMPORT))
            .collect();
        let has_module = |body: &Span| self.module_ends.iter().any(|end| body.contains(end));
        for body in self
            .bodies
            .iter()
            .filter(|range| empties_functions && range.len() >= 6 && !has_module(range))
        {
            edits.push(Edit::replace(
                body.clone(),
                "loop{}".to_string() + &" ".repeat(body.len() - 6),
            ));
        }
        self.text.edited(edits).to_string() + PRELUDE
    }

    /// Where the byte at `offset` of the source is in the text.
    fn original(&self, offset: usize) -> usize {
        self.module_ends.iter().fold(offset, |at, &end| {
            if at > end {
                at.saturating_sub(PRELUDE_IMPORT.len()).max(end)
            } else {
                at
            }
        })
    }
}

/// Whether the function whose `fn` is at `index` is a `const fn`.
fn is_const(tokens: &Tokens, index: usize) -> bool {
    let qualifiers = (1..=4).map(|distance| tokens.before(index, distance));
    qualifiers
        .take_while(|word| !matches!(*word, ";" | "{" | "}" | "]"))
        .any(|word| word == "const")
}

/// Each call of a macro repeats the fixes for its body, so these go into a set.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Replacement {
    start: usize,
    end: usize,
    text: String,
}

/// The first suggestion that rustc is sure of.
fn fix(diagnostic: &Diagnostic) -> Option<Vec<Replacement>> {
    diagnostic
        .children
        .iter()
        .filter(|child| !child.spans.is_empty())
        .find_map(|child| {
            let replacements = child.spans.iter().map(|span| {
                let is_sure =
                    span.suggestion_applicability == Some(Applicability::MachineApplicable);
                let text = span.suggested_replacement.clone().filter(|_| is_sure)?;
                Some(Replacement {
                    start: span.byte_start as usize,
                    end: span.byte_end as usize,
                    text,
                })
            });
            replacements.collect()
        })
}
