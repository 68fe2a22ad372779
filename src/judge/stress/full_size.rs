//! `judge test --max`: runs a solution on the largest inputs, where only its limits count.

use super::Inputs;
use crate::build::{Build, Builder, Profile, is_rust_file};
use crate::cases::Case;
use crate::description::Description;
use crate::files;
use crate::judging::{Event, Examination, Rules, Trial, Verdict};
use crate::process::Program;
use crate::process::escape::printable;
use crate::project::{Problem, Project};
use crate::stress::largest::{self, Large};
use anyhow::Result;
use std::fs::File;

/// The suffix of a case's name when the case is run with overflow checks.
const CHECKED: &str = "+checks";
/// A run with overflow checks gets this many times the time limit.
const SLOWDOWN: u32 = 5;

/// One way to run each input.
struct BuildVariant {
    solution: Program,
    rules: Rules,
    suffix: &'static str,
}

#[derive(Clone, Copy)]
pub struct MaxOptions<'a> {
    /// The text of `--input`.
    pub description: Option<&'a str>,
    /// Whether the other inputs are still run after a TLE.
    pub keeps_going: bool,
}

/// Takes the place of [`Examination::run`].
pub fn run(
    examination: &Examination,
    options: MaxOptions,
    builder: &mut Builder,
    mut tell: impl FnMut(Option<Problem>, Event) -> Result<()>,
) -> Result<()> {
    for problem in examination.subjects() {
        let tried = try_one(examination, options, builder, problem, &mut |event| {
            tell(problem, event)
        });
        builder.runner.cancel.check()?;
        tried.or_else(|error| tell(problem, Event::Fault(error)))?;
    }
    Ok(())
}

fn try_one(
    examination: &Examination,
    options: MaxOptions,
    builder: &mut Builder,
    problem: Option<Problem>,
    tell: &mut dyn FnMut(Event) -> Result<()>,
) -> Result<()> {
    let Examination {
        command,
        request,
        profile,
        ..
    } = examination;
    let runner = builder.runner;
    let (description, kit) = Inputs::largest(builder, options.description, problem)?;
    let wanted: Vec<_> = request
        .case_names
        .iter()
        .map(|name| name.trim_end_matches(CHECKED).to_string())
        .collect();
    let large = largest::inputs(runner, description.as_ref(), kit.as_ref(), &wanted)?;

    let own_terms = problem
        .map(|problem| problem.terms())
        .transpose()?
        .unwrap_or_default();
    let rules = Rules::of_limits(&request.terms.clone().over(own_terms), builder, problem)?;
    let mut flavours = vec![(*profile, rules.clone(), "")];
    if command.is_some_and(|command| !is_rust_file(&command.file())) {
        runner.note("not checked for overflow: that needs a Rust source file");
    } else if *profile == Profile::Release {
        let mut looser = rules;
        looser.limits.time *= SLOWDOWN;
        flavours.push((Profile::Checked, looser, CHECKED));
    }
    let mut passes = Vec::new();
    for (profile, rules, suffix) in flavours {
        match builder.solution(problem, *command, profile)? {
            Build::Ready(solution) => passes.push(BuildVariant {
                solution,
                rules,
                suffix,
            }),
            Build::Failed(errors) => {
                return tell(Event::Tried(None, &Trial::of_compile_error(errors)));
            }
        }
    }

    tell(Event::Began(large.len() * passes.len()))?;
    let folder = Project::scratch_folder(builder.project, "max");
    let folder = folder.join(problem.map(|problem| problem.label()).unwrap_or_default());
    let mut has_failed = false;
    let mut has_timed_out = false;
    for (done, Large { shape, generated }) in large.iter().enumerate() {
        if has_timed_out && !options.keeps_going {
            let left = large.len() - done;
            runner.note(format!("stopped at the first TLE; add --keep-going to run the other inputs too ({left} left)"));
            break;
        }
        for BuildVariant {
            solution,
            rules,
            suffix,
        } in &passes
        {
            let case = Case {
                name: format!("{shape}{suffix}"),
                ..generated.case()
            };
            let mut trial = rules.apply(runner, solution, &case)?;
            if trial.outcome.passed() {
                tell(Event::Tried(Some(&case), &trial))?;
                continue;
            }
            let saved =
                folder.join(shape.replace(|letter: char| !letter.is_alphanumeric(), "-") + ".in");
            files::write_from(&saved, File::open(&case.input)?)?;
            let cause = trial.outcome.detail.trim_end();
            trial.outcome.detail =
                format!("{cause}\ninput saved: {}", printable(files::shown(&saved)));
            tell(Event::Tried(Some(&case), &trial))?;
            // A second run would only fail in the same way, and more slowly.
            has_failed = true;
            has_timed_out |= trial.outcome.verdict == Verdict::TimeLimit;
            break;
        }
    }
    if has_failed && let Some(warning) = description.as_ref().and_then(Description::warning) {
        runner.warn(warning);
    }
    Ok(())
}
