//! `judge stress`

use super::flags::{BuildFlags, CommandLine, TermFlags, parse_jobs, project_for, warn_if_crowded};
use crate::build::{Build, Builder};
use crate::commands::naming::problem_meant;
use crate::description::{Description, on_one_line};
use crate::files;
use crate::judging::{Rules, Status, Verdict};
use crate::process::escape::{printable, shell_command};
use crate::process::{Program, Runner};
use crate::project::{Problem, Project};
use crate::scaffold::linking;
use crate::settings::quantities::Seconds;
use crate::stress::keep::Kept;
use crate::stress::{
    BrokenCase, Ending, Failure, KitProgram, SourceChoice, StressTest, keep, shrink,
};
use crate::ui::{console, preview, progress, stress as view, terminal};
use anyhow::{Error, Result, anyhow, ensure};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    judge stress abc348-d --input 'n: 1..=2e5; a: [0..=1e9; n]'\n  \
    judge stress abc348-d --save                        also add the failing case to the samples\n  \
    judge stress --gen gen.py --brute slow.py -c a.cpp  compare any two programs, with no project")]
pub struct Args {
    /// The problem's name, path or letter, or the start of its name [default: the problem in this
    /// folder, or the one saved last; none with -c and either --input or --gen]
    problem: Option<String>,
    /// Test this command or source file instead of the problem's solution
    #[arg(short, long, value_name = "CMD")]
    command: Option<Program>,
    /// Run N cases at a time; 0 means one for each core
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = parse_jobs)]
    jobs: NonZeroUsize,
    /// How many random cases to try
    #[arg(
        short = 'n',
        long,
        value_name = "CASES",
        default_value = "1000",
        help_heading = "Cases"
    )]
    cases: NonZeroU64,
    /// The random seed of the first case
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Cases")]
    seed: u64,
    /// Describe the input, such as 'n: 1..=2e5; a: [0..=1e9; n]' [default: `input` in problem.toml]
    #[arg(
        long,
        value_name = "TEXT",
        conflicts_with = "generator",
        help_heading = "Cases"
    )]
    #[arg(allow_hyphen_values = true)]
    input: Option<String>,
    /// Use only this kind of input, such as tiny [default: each small kind in turn]
    #[arg(
        long,
        value_name = "NAME",
        conflicts_with = "generator",
        help_heading = "Cases"
    )]
    shape: Option<String>,
    /// A program that generates the input; the seed is its last argument
    #[arg(long = "gen", value_name = "CMD", help_heading = "Cases")]
    generator: Option<Program>,
    /// A slow but correct solution, as a command or source file [default: `brute` in problem.toml,
    /// or slow.rs or brute.rs beside the solution, or the one in kit.rs]
    #[arg(long, value_name = "CMD", help_heading = "Cases")]
    brute: Option<Program>,
    /// The folder for failure.in and failure.out [default: target/judge/stress/PROBLEM]
    #[arg(long, value_name = "DIR", help_heading = "On a failure")]
    out: Option<PathBuf>,
    /// Also add a failing case to the problem's samples
    #[arg(long, help_heading = "On a failure")]
    save: bool,
    /// The time limit for making the failing case smaller
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "10",
        help_heading = "On a failure"
    )]
    shrink_time: Seconds,
    #[command(flatten)]
    build: BuildFlags,
    #[command(flatten)]
    terms: TermFlags,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    warn_if_crowded(args.jobs);
    let programs = [&args.command, &args.generator, &args.brute]
        .into_iter()
        .flatten();
    let has_inputs = args.generator.is_some() || args.input.is_some();
    let stands_alone = args.problem.is_none() && args.command.is_some() && has_inputs;
    ensure!(
        !(stands_alone && args.save),
        "--save needs a problem to add the case to; name one, such as: judge stress abc348-d --save"
    );
    let project = if stands_alone {
        project_for(programs.chain(args.terms.programs()))?
    } else {
        Some(Project::find()?)
    };
    let home = project.as_ref().filter(|_| !stands_alone);
    let problem = home
        .map(|project| problem_meant(project, args.problem.as_deref()))
        .transpose()?;
    if let Some(project) = home {
        linking::link_helpers_if_ours(runner, project, Vec::from_iter(problem));
    }
    let mut builder = Builder::new(runner, project.as_ref(), args.build.features.features())
        .with_inspector(crate::bundle::inspect);

    let own_terms = problem
        .map(|problem| problem.terms())
        .transpose()?
        .unwrap_or_default();
    let rules = Rules::new(&args.terms.terms().over(own_terms), &mut builder, problem)?;
    let choice = SourceChoice {
        description: args.input.as_deref(),
        shape: args.shape.as_deref(),
        generator: args.generator.as_ref(),
        brute_force: args.brute.as_ref(),
    };
    let source = choice.build(&mut builder, problem, &rules)?;
    let stress_test =
        match builder.solution(problem, args.command.as_ref(), args.build.profile())? {
            Build::Ready(solution) => StressTest {
                source,
                solution,
                rules,
                jobs: args.jobs,
            },
            Build::Failed(errors) => {
                let verdict = terminal::verdict(Verdict::CompileError);
                console::show(&format!("{verdict}\n{}", preview::indented(&errors)))?;
                return Ok(Status::Failed);
            }
        };

    let bar = progress::cases(args.cases.get());
    let search = stress_test.search(runner, args.seed, args.cases.get(), || bar.inc(1))?;
    drop(bar);
    let usual_out = Project::scratch_folder(project.as_ref(), "stress");
    let usual_out = usual_out.join(problem.map(|problem| problem.label()).unwrap_or_default());
    let out = args.out.as_deref().unwrap_or(&usual_out);
    let failure = match &search.ending {
        Ending::AllPassed => {
            console::show(&view::all_passed(&search, args.seed))?;
            return Ok(Status::Passed);
        }
        Ending::Broken(fault) => {
            let progress = format!(
                "stopped with {} of {} cases passed",
                search.passed, args.cases
            );
            return Err(args
                .report_fault(runner, problem, &stress_test, fault, out)
                .context(progress));
        }
        Ending::Failed(failure) => failure,
    };
    // Save the case before shrinking too, so that an error while shrinking cannot lose it.
    keep::as_failure(&failure.generated, out)?;
    console::show(&(view::found(&search, failure) + &view::case(failure)?))?;
    let shrunk = shrink(
        runner,
        &stress_test,
        failure,
        search.slowest,
        args.shrink_time.duration(),
    )?;
    console::show(&view::shrinking(failure, shrunk.as_ref())?)?;
    let smaller = shrunk.as_ref().and_then(|shrunk| shrunk.smaller.as_ref());
    console::show(&smaller.map(view::case).transpose()?.unwrap_or_default())?;
    args.report_failure(
        &builder,
        problem,
        &stress_test,
        smaller.unwrap_or(failure),
        out,
    )?;
    stress_test
        .source
        .description()
        .and_then(Description::warning)
        .iter()
        .for_each(console::warn);
    Ok(Status::Failed)
}

impl Args {
    fn report_failure(
        &self,
        builder: &Builder,
        problem: Option<Problem>,
        stress_test: &StressTest,
        failure: &Failure,
        out: &Path,
    ) -> Result<()> {
        let Failure { generated, trial } = failure;
        let input = files::shown(&keep::as_failure(generated, out)?);
        let answer = if generated.answer().exists() {
            " and failure.out"
        } else {
            ""
        };
        console::show(&format!("files: {}{answer}\n", printable(&input)))?;
        if let Some(dialogue) = &trial.dialogue {
            let path = out.join("dialogue.txt");
            files::write_from(&path, dialogue.open()?)?;
            console::show(&format!("dialogue: {}\n", printable(files::shown(&path))))?;
        }
        console::show(&format!(
            "repeat: {}\n",
            self.repeat_command(problem, generated.seed)
        ))?;
        let Some(problem) = problem else {
            return Ok(());
        };
        let other_kit = || KitProgram::own(builder, problem).ok().flatten();
        let kit = stress_test.source.kit().cloned().or_else(other_kit);
        if kit.is_some_and(|kit| kit.can_draw(builder.runner, &generated.input())) {
            let mut words = CommandLine::of("replay", Some(problem.label())).0;
            words.extend(
                input
                    .starts_with('-')
                    .then(|| "--".to_string())
                    .into_iter()
                    .chain([input]),
            );
            console::show(&format!("replay: {}\n", shell_command(words)))?;
        }
        if self.save {
            match keep::as_sample(generated, problem)? {
                Kept::In(sample) => {
                    console::show(&format!("sample: {}\n", printable(files::shown(&sample))))?;
                }
                Kept::Contradicts(sample) => console::warn(format!(
                    "not saved: {} has the same input, but its answer differs from failure.out. \
             If only one answer can be right, check that sample and the brute force",
                    files::shown(&sample)
                )),
            }
        }
        Ok(())
    }

    /// Saves the input that judging failed on, if there is one, and names it in the error.
    fn report_fault(
        &self,
        runner: &Runner,
        problem: Option<Problem>,
        stress_test: &StressTest,
        fault: &BrokenCase,
        out: &Path,
    ) -> Error {
        let BrokenCase { generated, error } = fault;
        if let Err(interrupted) = runner.cancel.check() {
            return interrupted;
        }
        let saved = match generated
            .input()
            .exists()
            .then(|| keep::as_failure(generated, out))
        {
            Some(Ok(input)) => format!("\ninput: {}", files::shown(&input)),
            Some(Err(error)) => format!("\nthe input was not saved: {error:#}"),
            None => String::new(),
        };
        let repeat = self.repeat_command(problem, generated.seed);
        // The first seed's shape has only tiny values, so the brute force may have coped with those.
        let has_other_shapes = stress_test.source.description().is_some() && self.shape.is_none();
        let advice =
            if has_other_shapes && generated.seed != self.seed && !generated.answer().exists() {
                "\nIf the brute force cannot handle large values, add --shape tiny."
            } else {
                ""
            };
        let doubts = stress_test
            .source
            .description()
            .and_then(Description::warning);
        let doubts = doubts
            .map(|doubts| format!("\n{doubts}"))
            .unwrap_or_default();
        anyhow!(
            "on seed {}, {error:#}{saved}\nrepeat: {repeat}{advice}{doubts}",
            generated.seed
        )
    }

    fn repeat_command(&self, problem: Option<Problem>, seed: u64) -> String {
        let mut words = CommandLine::of("stress", problem.map(|problem| problem.label()));
        words
            .program("-c", &self.command)
            .program("--gen", &self.generator);
        words.flag("--input", self.input.as_deref().map(on_one_line));
        words
            .program("--brute", &self.brute)
            .flag("--shape", self.shape.as_ref());
        words.flag("--seed", Some(seed)).flag("-n", Some(1));
        words.flag("--out", self.out.as_ref().map(|out| out.display()));
        self.terms.repeat(&mut words);
        self.build.repeat(&mut words);
        shell_command(words.0)
    }
}
