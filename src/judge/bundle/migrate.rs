//! Keeps the meaning of code whose edition is older than the bundle's.
//!
//! The idea is that of `cargo fix --edition`. The bundle is checked as the older edition, rustc's
//! migration lints find what would change, and their fixes are applied. Take a crate of edition
//! 2018 in a bundle of edition 2021:
//!
//! ```text
//! [1, 2].into_iter()     as written: yields references in 2018, but values in 2021
//! [1, 2].iter()          after the fix of `array_into_iter`: yields references in both
//! ```
//!
//! A place that has no fix is marked as an obstacle. The order of drops in edition 2024 is left to
//! `checks::editions`, as the lints for that miss some places and wrongly report many others.
//!
//! The lints run only on code that compiles, and newer code may not compile as the older edition.
//! Newer code needs no fixes, so [`Backdated`] gives it the newer prelude, and empties its
//! functions if that is not enough.

use super::BundleJob;
use super::toolchain::{Compiler, is_error, origins};
use crate::syntax::text::{Edit, Mark, Span, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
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

/// Brings all older code in `text` up to the job's edition. `driver` makes `text` a program.
pub fn migrate(job: &BundleJob, mut text: Text, driver: &str, compiler: &Compiler) -> Result<Text> {
    for step in STEPS.iter().filter(|step| step.older < job.edition) {
        text = take_step(job, step, &text, driver, compiler)?;
    }
    Ok(text)
}

/// Fixes the code of the edition `step.older`, or of an older one, for the edition after that.
fn take_step(
    job: &BundleJob,
    step: &MigrationStep,
    text: &Text,
    driver: &str,
    compiler: &Compiler,
) -> Result<Text> {
    let solution_edition = job.problem.target.edition;
    // `Text::crate_at` would walk all the marks again for each token.
    let starts: Vec<_> = text.crates().collect();
    let is_older = |offset: usize| {
        let start = starts.iter().rfind(|start| start.offset <= offset);
        start.map_or(solution_edition, |start| start.edition) <= step.older
    };
    if solution_edition > step.older && starts.iter().all(|start| start.edition > step.older) {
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
        let may_change = step.older < Edition::E2021
            || text.contains("into_boxed_slice")
            || text.contains("Box<[");
        for (index, token) in tokens.iter().enumerate() {
            let is_call = tokens.ahead(index) == [".", "into_iter"];
            // Only a call of a macro shows its body to the lints, and newer code now makes none.
            let is_unseen = has_failed || token.within.exported_macro;
            if may_change && is_call && is_unseen && is_older(token.span.start) {
                unseen.push(token.span.start);
            }
        }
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
            None if step.silent.contains(&lint) => unseen.push(start),
            None => {}
        }
    }
    let mut edits = Vec::new();
    for fix in fixes {
        let span = trial.original(fix.start)..trial.original(fix.end);
        if span.end <= text.len() {
            edits.push(Edit::replace(span, fix.text));
        }
    }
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
        let mut module_ends = Vec::new();
        let mut bodies = Vec::new();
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
                    bodies.extend(emptiable_body(&tokens, index));
                }
                _ => {}
            }
        }
        if is_newer(0) {
            module_ends.push(text.len());
        }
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
        let mut original = offset;
        for &end in &self.module_ends {
            if original > end {
                original = original.saturating_sub(PRELUDE_IMPORT.len()).max(end);
            }
        }
        original
    }
}

/// The inside of the function whose `fn` is at `index`. Returns `None` if the function has no
/// body, or returns an `impl Trait`, whose type comes from the body.
fn emptiable_body(tokens: &Tokens, index: usize) -> Option<Span> {
    let opening = tokens.function_body(index)?;
    if (index..opening).any(|position| tokens.ahead(position) == ["->", "impl"]) {
        return None;
    }
    let closing = tokens[opening].partner;
    Some(tokens[opening].span.end..tokens[closing].span.start)
}

/// Whether the function whose `fn` is at `index` is a `const fn`.
fn is_const(tokens: &Tokens, index: usize) -> bool {
    let qualifiers = (1..=4).map(|distance| tokens.before(index, distance));
    qualifiers
        .take_while(|word| !matches!(*word, ";" | "{" | "}" | "]"))
        .any(|word| word == "const")
}

/// One edit of a fix. Each call of a macro repeats the fixes for its body, so these go into a set.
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
        .find_map(|child| child.spans.iter().map(sure_replacement).collect())
}

fn sure_replacement(span: &DiagnosticSpan) -> Option<Replacement> {
    if span.suggestion_applicability != Some(Applicability::MachineApplicable) {
        return None;
    }
    Some(Replacement {
        start: span.byte_start as usize,
        end: span.byte_end as usize,
        text: span.suggested_replacement.clone()?,
    })
}
