//! `judge stress`

use crate::Status;
use crate::commands::rule_flags::{RuleFlags, flag_words};
use crate::judging::verdict::Verdict;
use crate::process::Program;
use crate::process::escape::{printable, shell_command};
use crate::process::interrupt;
use crate::process::parallel;
use crate::stress::kit::Kit;
use crate::stress::search::Race;
use crate::stress::source::Source;
use crate::stress::{Trial, keep, shrink};
use crate::ui::console;
use crate::ui::stress as view;
use crate::ui::terminal;
use crate::workspace::cargo;
use crate::workspace::config::Seconds;
use crate::workspace::files;
use crate::workspace::project::{Problem, Project, scratch_folder};
use anyhow::Result;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Not needed with all of -c, --gen and --brute
    #[arg(required_unless_present_all = ["command", "generator", "brute"])]
    problem: Option<String>,
    /// Stress this program instead of the problem's solution
    #[arg(short, long, value_name = "CMD")]
    command: Option<Program>,
    /// How many seeds to try
    #[arg(short = 'n', long, value_name = "CASES", default_value = "1000")]
    cases: NonZeroU64,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Use only this shape [default: the small ones in turn]
    #[arg(long, value_name = "NAME", conflicts_with = "generator")]
    shape: Option<String>,
    /// A generator instead of the kit's; the seed is its last argument
    #[arg(long = "gen", value_name = "CMD", requires = "brute")]
    generator: Option<Program>,
    /// A brute force instead of the kit's
    #[arg(long, value_name = "CMD", requires = "generator")]
    brute: Option<Program>,
    /// Where failure.in and failure.out go [default: target/judge/stress/PROBLEM]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also add a failing case to the problem's samples
    #[arg(long, requires = "problem")]
    save: bool,
    /// The most time to spend on shrinking
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    shrink_time: Seconds,
    /// Run N cases at a time
    #[arg(short, long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    interrupt::catch()?;
    parallel::warn_if_crowded(args.jobs);
    let Some(name) = &args.problem else {
        let target_folder = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
        return stress(args, None, &scratch_folder(target_folder.as_ref(), "stress"));
    };
    let project = Project::find()?;
    let default_out = scratch_folder(&project.target_folder, "stress").join(name);
    stress(args, Some((&project, project.problem(name)?)), &default_out)
}

fn stress(args: &Args, home: Option<(&Project, Problem)>, default_out: &Path) -> Result<Status> {
    let problem = home.map(|(_, problem)| problem);
    let home = || home.expect("clap requires a problem here");
    let rules = args.rules.rules(problem.as_ref())?;
    let source = match args.generator.clone().zip(args.brute.clone()) {
        Some((generator, brute_force)) => Source::Programs { generator, brute_force },
        None => Source::Kit(Kit::build(home().0, home().1)?.with_shape(args.shape.as_deref())?),
    };
    let built = match &args.command {
        Some(command) => Ok(command.clone()),
        None => {
            cargo::build(&home().0.manifest, &home().0.target_folder, &[home().1.name()])?.remove(0)
        }
    };
    let race = match built {
        Ok(solution) => Race { source, solution, rules, jobs: args.jobs },
        Err(errors) => {
            console::show(&format!(
                "{}\n{}",
                terminal::verdict(Verdict::CompileError),
                terminal::indented(&errors)
            ))?;
            return Ok(Status::Failed);
        }
    };

    let search = race.search(args.seed, args.cases.get())?;
    let Some(failure) = &search.failure else {
        console::show(&view::all_passed(&search, args.seed))?;
        return Ok(Status::Passed);
    };
    console::show(&view::found(&search, failure))?;
    let out = args.out.as_deref().unwrap_or(default_out);
    // Stored before shrinking too, so that nothing that goes wrong there can lose it.
    keep::as_failure(&failure.generated, out)?;
    let smaller = if let Source::Kit(kit) = &race.source {
        let shrunk =
            shrink::shrink(&race, kit, failure, search.slowest, args.shrink_time.duration())?;
        console::show(&view::shrinking(failure, &shrunk)?)?;
        shrunk.smaller
    } else {
        console::show("not shrunk: only a kit's generator records its choices\n")?;
        None
    };
    hand_over(args, problem, smaller.as_ref().unwrap_or(failure), out)?;
    Ok(Status::Failed)
}

fn hand_over(args: &Args, problem: Option<Problem>, trial: &Trial, out: &Path) -> Result<()> {
    let input = files::shown(&keep::as_failure(&trial.generated, out)?);
    console::show(&view::case(trial)?)?;
    console::show(&format!("files: {} and failure.out\n", printable(&input)))?;
    console::show(&format!("repeat: {}\n", repeat_command(args, trial.generated.seed)))?;
    let Some(problem) = problem else {
        return Ok(());
    };
    if Kit::has_drawing(problem) {
        let end_of_flags = input.starts_with('-').then_some("--");
        let judge = crate::own_name();
        let words =
            [&judge, "replay", problem.name()].into_iter().chain(end_of_flags).chain([&*input]);
        console::show(&format!("replay: {}\n", shell_command(words)))?;
    }
    if args.save {
        let sample = keep::as_sample(&trial.generated, &problem.samples_folder())?;
        console::show(&format!("sample: {}\n", printable(files::shown(&sample))))?;
    }
    Ok(())
}

fn repeat_command(args: &Args, seed: u64) -> String {
    let text =
        |program: &Option<Program>| program.as_ref().map(|program| program.text().to_string());
    let mut words = vec![crate::own_name(), "stress".to_string()];
    words.extend(args.problem.clone());
    words.extend(flag_words([
        ("-c", text(&args.command)),
        ("--gen", text(&args.generator)),
        ("--brute", text(&args.brute)),
        ("--shape", args.shape.clone()),
        ("--seed", Some(seed.to_string())),
        ("-n", Some("1".to_string())),
        ("--out", args.out.as_ref().map(|out| out.display().to_string())),
    ]));
    words.extend(args.rules.words());
    shell_command(words)
}
