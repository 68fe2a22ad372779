//! `judge test`

use crate::Status;
use crate::commands::rule_flags::{RuleFlags, flag_words};
use crate::judging::report::{CaseResult, Fault, Report};
use crate::judging::verdict::{Outcome, Rules, Verdict};
use crate::process::Program;
use crate::process::escape::shell_command;
use crate::process::interrupt;
use crate::process::parallel;
use crate::ui::console;
use crate::ui::{json, junit, progress, terminal};
use crate::workspace::cargo;
use crate::workspace::cases::{self, Case};
use crate::workspace::config;
use crate::workspace::files;
use crate::workspace::project::{Problem, Project};
use anyhow::{Context, Result, ensure};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The problems to test [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Take the cases from DIR, at any depth
    #[arg(short, long, value_name = "DIR")]
    directory: Option<PathBuf>,
    /// Judge this program; it is split into words as a shell would, but run without one
    #[arg(short, long, value_name = "CMD")]
    command: Option<Program>,
    /// Run only the case of this name
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Run N cases at a time
    #[arg(short, long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Print JSON, and nothing else, on stdout
    #[arg(long)]
    json: bool,
    /// Also write JUnit XML to FILE
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

/// One program's cases.
struct Suite<'a> {
    problem: Option<Problem<'a>>,
    rules: Rules,
    cases: Vec<Case>,
}

pub fn run(args: &Args) -> Result<Status> {
    interrupt::catch()?;
    let mut report = Report::default();
    if let Err(error) = judge_all(args, &mut report) {
        record_fault(&mut report, None, &error);
    }
    if args.json {
        console::emit(json::render(&report))?;
    } else if !report.cases.is_empty() {
        console::show(&terminal::summary(&report))?;
    }
    if let Some(path) = &args.junit {
        files::write(path, junit::render(&report)?)?;
    }
    Ok(report.status())
}

/// A fault in one problem is recorded, and the others still run.
fn judge_all(args: &Args, report: &mut Report) -> Result<()> {
    parallel::warn_if_crowded(args.jobs);
    if let (Some(command), Some(_), []) = (&args.command, &args.directory, &args.problems[..]) {
        return judge_suite(args, &suite(args, None)?, command, report);
    }

    let project = Project::find()?;
    let mut suites = Vec::new();
    for problem in chosen_problems(args, &project)? {
        match suite(args, Some(problem)) {
            Ok(suite) => suites.push(suite),
            Err(error) => record_fault(report, Some(problem), &error),
        }
    }
    let names: Vec<_> = suites.iter().filter_map(|suite| Some(suite.problem?.name())).collect();
    let programs = match &args.command {
        Some(command) => vec![Ok(command.clone()); names.len()],
        None => cargo::build(&project.manifest, &project.target_folder, &names)?,
    };
    for (suite, program) in suites.iter().zip(programs) {
        let judged = match program {
            Ok(program) => judge_suite(args, suite, &program, report),
            Err(detail) => {
                let outcome = Outcome {
                    verdict: Verdict::CompileError,
                    usage: None,
                    detail,
                    difference: None,
                };
                record_case(args, suite, None, outcome, report)
            }
        };
        if let Err(error) = judged {
            interrupt::check()?;
            record_fault(report, suite.problem, &error);
        }
    }
    Ok(())
}

fn chosen_problems<'a>(args: &Args, project: &'a Project) -> Result<Vec<Problem<'a>>> {
    if !args.problems.is_empty() {
        return args.problems.iter().map(|name| project.problem(name)).collect();
    }
    let mut problems = project.problems();
    if args.directory.is_some() {
        ensure!(problems.len() == 1, "name the problem that these cases are for, or give -c");
        return Ok(problems);
    }
    problems.retain(|problem| {
        let skipped = if problem.config().is_ok_and(|config| config.interactive) {
            "it is interactive"
        } else if problem.file(config::FILE_NAME).is_none() && !problem.samples_folder().exists() {
            "it has neither samples nor a problem.toml"
        } else {
            return true;
        };
        console::note(format!("warning: skipping {}: {skipped}", problem.name()));
        false
    });
    ensure!(
        !problems.is_empty(),
        "no cases: there is no problem to test; add one with `judge new NAME`"
    );
    Ok(problems)
}

fn suite<'a>(args: &Args, problem: Option<Problem<'a>>) -> Result<Suite<'a>> {
    let rules = args.rules.rules(problem.as_ref())?;
    let folder = args.directory.clone().or(problem.map(|problem| problem.samples_folder()));
    let mut cases = cases::find(&folder.expect("a folder or a problem"))?;
    if let Some(name) = &args.case {
        cases.retain(|case| case.name == *name);
        ensure!(!cases.is_empty(), "there is no case {name:?}");
    }
    Ok(Suite { problem, rules, cases })
}

fn judge_suite(args: &Args, suite: &Suite, program: &Program, report: &mut Report) -> Result<()> {
    let bar = progress::cases(suite.cases.len() as u64);
    let judge = |case| (case, suite.rules.judge(program, case));
    parallel::for_each_in_order(suite.cases.iter(), args.jobs, judge, |(case, outcome)| {
        let outcome = outcome.with_context(|| format!("case {}", case.name))?;
        bar.inc(1);
        bar.suspend(|| record_case(args, suite, Some(&case.name), outcome, report))?;
        Ok(ControlFlow::Continue(()))
    })
}

/// With no `name`, the result is that of the build.
fn record_case(
    args: &Args,
    suite: &Suite,
    name: Option<&str>,
    outcome: Outcome,
    report: &mut Report,
) -> Result<()> {
    let problem = suite.problem.map(|problem| problem.name().to_string());
    let mut words = vec![crate::own_name(), "test".to_string()];
    words.extend(problem.clone());
    words.extend(flag_words([
        ("-d", args.directory.as_ref().map(|folder| folder.display().to_string())),
        ("-c", args.command.as_ref().map(|command| command.text().to_string())),
        ("--case", name.map(str::to_string)),
    ]));
    words.extend(args.rules.words());
    let name = name.unwrap_or("build").to_string();
    let result = CaseResult { problem, name, outcome, repeat: shell_command(words) };
    if !args.json {
        console::show(&terminal::case(&result))?;
    }
    report.cases.push(result);
    Ok(())
}

fn record_fault(report: &mut Report, problem: Option<Problem>, error: &anyhow::Error) {
    let problem = problem.map(|problem| problem.name().to_string());
    let prefix = problem.as_ref().map_or(String::new(), |problem| format!("{problem}: "));
    console::note(format!("error: {prefix}{error:#}"));
    report.faults.push(Fault { problem, message: format!("{error:#}") });
}
