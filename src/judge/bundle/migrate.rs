//! Keeps the meaning of code whose edition is not the bundle's.
//!
//! Some code compiles in two editions and does different things, such as dropping a temporary at
//! another time. rustc's migration lints find those places when the bundle is checked as the older
//! edition. For an older crate their fixes are applied, as `cargo fix --edition` would. What has no
//! fix, and any such place in a newer crate, is reported.

use super::Job;
use super::toolchain::{Compiler, origins};
use crate::syntax::text::{Edit, Span, Text};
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
        if !text.editions().chain([solutions]).any(crosses) {
            continue;
        }
        let lints = [step.silent, step.loud].concat();
        let mut fixes = BTreeSet::new();
        for diagnostic in compiler.check(&[text, driver].concat(), step.older, &lints)? {
            let lint = diagnostic.code.as_ref().map_or("", |code| &code.code);
            let primary = diagnostic.spans.iter().find(|span| span.is_primary);
            let place =
                primary.and_then(|span| origins(span).next()).filter(|it| it.end <= text.len());
            let Some(Span { start, .. }) = place else { continue };
            let written = text.edition_at(start).unwrap_or(solutions);
            if !crosses(written) {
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
        let edits = fixes.into_iter().filter(|it| it.end <= text.len());
        migrated.text =
            text.edited(edits.map(|it| Edit::replace(it.start..it.end, it.text)).collect());
    }
    Ok(migrated)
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
