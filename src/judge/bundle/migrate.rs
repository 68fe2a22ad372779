//! Keeps the meaning of code whose edition is not the bundle's.
//!
//! Some code compiles in two editions and does different things, such as dropping a temporary at
//! another time. rustc's migration lints find those places when the bundle is checked as the older
//! edition. For an older crate their fixes are applied, as `cargo fix --edition` would. What has no
//! fix, and any such place in a newer crate, is reported.
//!
//! Those lints run only on code that compiles, and newer code may not as the older edition. It has
//! nothing to fix, so `Backdated` lends it the newer prelude, and if need be empties its functions.

use super::Job;
use super::toolchain::{Compiler, is_error, origins};
use crate::syntax::text::{Edit, Span, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Applicability, Diagnostic};
use std::collections::BTreeSet;

/// What changes from one edition to the next.
struct Step {
    older: Edition,
    /// The lints for code that would behave differently.
    silent: &'static [&'static str],
    /// The lints for code that would not compile.
    loud: &'static [&'static str],
}

const STEPS: [Step; 2] = [
    Step {
        older: Edition::E2018,
        silent: &["array_into_iter", "rust_2021_incompatible_closure_captures"],
        loud: &[
            "bare_trait_objects",
            "ellipsis_inclusive_range_patterns",
            "non_fmt_panics",
            "rust_2021_prelude_collisions",
        ],
    },
    Step {
        older: Edition::E2021,
        silent: &["boxed_slice_into_iter", "if_let_rescope", "tail_expr_drop_order"],
        loud: &["deprecated_safe_2024", "impl_trait_overcaptures", "rust_2024_incompatible_pat"],
    },
];

pub struct Migrated {
    pub text: Text,
    /// A sentence for each place that may still behave differently.
    pub doubts: BTreeSet<String>,
}

/// `driver` makes `text` a program.
pub fn migrate(job: &Job, text: Text, driver: &str, compiler: &Compiler) -> Result<Migrated> {
    let (edition, solutions) = (job.edition, job.problem.target.edition);
    let mut migrated = Migrated { text, doubts: BTreeSet::new() };
    for step in &STEPS {
        let text = &migrated.text;
        let crosses = |written: Edition| (written <= step.older) != (edition <= step.older);
        let editions = text.crates().map(|start| start.edition).chain([solutions]);
        let Some(crossing) = editions.filter(|&it| crosses(it)).min() else { continue };
        let starts: Vec<_> = text.crates().collect();
        let written_at = |offset: usize| {
            starts.iter().rfind(|it| it.offset <= offset).map_or(solutions, |it| it.edition)
        };
        let lints = [step.silent, step.loud].concat();
        let trial =
            Backdated::new(text.clone().between("", driver), |at| written_at(at) > step.older)?;
        let check = |source: String| compiler.check(&source, step.older, &lints);
        let mut diagnostics = check(trial.source(false))?;
        let mut is_complete = !diagnostics.iter().any(is_error);
        if !is_complete && edition > step.older {
            diagnostics = check(trial.source(true))?;
            is_complete = !diagnostics.iter().any(is_error) && !trial.lends_doubtful_macro;
            migrated.doubts.extend((!is_complete).then(|| format!(
                "code of edition {crossing} may behave differently as {edition}: rustc could not work out its \
                 fixes, as the rest of the bundle does not compile as {}", step.older
            )));
        }
        let mut fixes = BTreeSet::new();
        for diagnostic in diagnostics {
            let lint = diagnostic.code.as_ref().map_or("", |code| &code.code);
            let primary = diagnostic.spans.iter().find(|span| span.is_primary);
            let Some(Span { start, .. }) = primary.and_then(|span| origins(span).next()) else {
                continue;
            };
            let start = trial.original(start);
            let written = written_at(start);
            if start >= text.len() || !crosses(written) {
                continue;
            }
            match fix(&diagnostic).filter(|_| written < edition && lints.contains(&lint)) {
                Some(replacements) => fixes.extend(replacements),
                None if step.silent.contains(&lint) => {
                    migrated.doubts.insert(format!(
                        "{}: this is written for edition {written}, and may behave differently as {edition} ({lint})",
                        text.place(start)
                    ));
                }
                None => {}
            }
        }
        let edits = fixes
            .into_iter()
            .map(|it| Edit::replace(trial.original(it.start)..trial.original(it.end), it.text));
        migrated.text = text.edited(edits.filter(|edit| edit.span.end <= text.len()).collect());
    }
    Ok(migrated)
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
    /// Whether older code exports a macro that may need a fix, which only a call of it would show.
    lends_doubtful_macro: bool,
}

impl Backdated {
    fn new(text: Text, is_newer: impl Fn(usize) -> bool) -> Result<Self> {
        let tokens = Tokens::of(&text)?;
        let (mut module_ends, mut bodies, mut lends_doubtful_macro) =
            (Vec::new(), Vec::new(), false);
        for (index, token) in tokens.iter().enumerate() {
            let is_plain = !token.within.macro_rules && !token.within.macro_call;
            match tokens.ahead(index) {
                ["mod", _, "{"] if is_plain && is_newer(tokens[index + 2].span.end) => {
                    module_ends.push(tokens[tokens[index + 2].partner].span.start);
                }
                ["fn", _, _] if is_plain && is_newer(token.span.start) => {
                    let is_opaque =
                        |&body: &usize| (index..body).any(|it| tokens.ahead(it) == ["->", "impl"]);
                    let body = tokens.function_body(index).filter(|it| !is_opaque(it));
                    bodies.extend(
                        body.map(|it| tokens[it].span.end..tokens[tokens[it].partner].span.start),
                    );
                }
                ["into_iter" | "move", ..] | ["if", "let", _] if token.within.exported_macro => {
                    lends_doubtful_macro |= !is_newer(token.span.start);
                }
                _ => {}
            }
        }
        module_ends.extend(is_newer(0).then_some(text.len()));
        module_ends.sort();
        Ok(Self { text, module_ends, bodies, lends_doubtful_macro })
    }

    fn source(&self, empties_functions: bool) -> String {
        let mut edits: Vec<_> =
            self.module_ends.iter().map(|&end| Edit::insert(end, PRELUDE_IMPORT)).collect();
        let has_module = |body: &Span| self.module_ends.iter().any(|end| body.contains(end));
        for body in
            self.bodies.iter().filter(|it| empties_functions && it.len() >= 6 && !has_module(it))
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
            if at > end { at.saturating_sub(PRELUDE_IMPORT.len()).max(end) } else { at }
        })
    }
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
    diagnostic.children.iter().filter(|child| !child.spans.is_empty()).find_map(|child| {
        let replacements = child.spans.iter().map(|span| {
            let is_sure = span.suggestion_applicability == Some(Applicability::MachineApplicable);
            let text = span.suggested_replacement.clone().filter(|_| is_sure)?;
            Some(Replacement { start: span.byte_start as usize, end: span.byte_end as usize, text })
        });
        replacements.collect()
    })
}
