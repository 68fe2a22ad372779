//! Where `stress`, `gen` and `test --max` get their inputs: from a description, or from a kit.
//!
//! The flag `--input` comes first, then a kit of the user's own, then the setting `input`, and last
//! our example kit.

use super::KitProgram;
use crate::build::Builder;
use crate::description::{Description, Notation};
use crate::process::Runner;
use crate::project::{Problem, library};
use crate::settings::terms::Mode;
use crate::{files, sites};
use anyhow::{Context, Result, anyhow, bail, ensure};

const EXAMPLE_SETTING: &str = r#"input = "n: 1..=2e5; a: [0..=1e9; n]""#;

pub enum Inputs {
    Described(Box<Description>),
    Kit(KitProgram),
}

impl Inputs {
    /// `flag` is the text of `--input`. There must be that or a problem.
    pub fn choose(builder: &Builder, flag: Option<&str>, problem: Option<Problem>) -> Result<Self> {
        let runner = builder.runner;
        let has_setting = problem
            .map(|problem| problem.settings())
            .transpose()?
            .is_some_and(|settings| settings.input.is_some());
        if let Some(problem) = problem.filter(|_| flag.is_none() && has_setting)
            && let Some(kit) = own_generator(builder, problem)?
        {
            runner.note("the inputs come from kit.rs, and not from the setting `input`");
            return Ok(Self::Kit(kit));
        }
        if let Some(description) = description(runner, flag, problem)? {
            return Ok(Self::Described(Box::new(description)));
        }
        let problem = problem.context("there is no input to generate; name a problem, or give --input, such as --input 'n: 1..=100'")?;
        let advice = advice(problem);
        ensure!(
            problem.file("kit.rs").is_some(),
            "the input of {} is not described. {advice}",
            problem.label()
        );
        let kit = KitProgram::build(builder, problem)?;
        ensure!(
            kit.has_shapes(runner)?,
            "the input of {} is not described, and its kit.rs has no generator. {advice}",
            problem.label()
        );
        Ok(Self::Kit(kit))
    }

    /// Finds the description and the kit that give the largest inputs. Guessed bounds and the
    /// example kit are refused, as their inputs would look like the largest without being so.
    pub fn largest(
        builder: &Builder,
        flag: Option<&str>,
        problem: Option<Problem>,
    ) -> Result<(Option<Description>, Option<KitProgram>)> {
        let description = description(builder.runner, flag, problem)?;
        let Some(problem) = problem.filter(|_| flag.is_none()) else {
            return Ok((description, None));
        };
        let guesses = description
            .as_ref()
            .map(Description::guessed_bounds)
            .unwrap_or_default()
            .join("\n    ");
        match (own_generator(builder, problem)?, description) {
            (Some(kit), description) => Ok((description.filter(|_| guesses.is_empty()), Some(kit))),
            (None, Some(description)) if guesses.is_empty() => Ok((Some(description), None)),
            (None, Some(_)) => bail!(
                "the largest input is unknown, as some bounds of `input` in {} were guessed. \
                 Write the statement's own bounds there, such as `1..=1e5`, and delete these comments:\n    {guesses}",
                files::shown(&problem.settings_file())
            ),
            (None, None) => bail!("the largest input is unknown. {}", advice(problem)),
        }
    }
}

fn advice(problem: Problem) -> String {
    let file = files::shown(&problem.settings_file());
    format!("Describe it with --input, or in {file}, such as:\n    {EXAMPLE_SETTING}")
}

/// The problem's kit, if that is the user's own and has shapes.
fn own_generator(builder: &Builder, problem: Problem) -> Result<Option<KitProgram>> {
    // A project with an old library has no kit that we can ask, and still has its description.
    let is_described = problem.settings()?.input.is_some();
    if is_described && library::awaits_upgrade(problem.package) {
        if problem.file("kit.rs").is_some() {
            builder
                .runner
                .warn("kit.rs is not used until you run `judge upgrade`");
        }
        return Ok(None);
    }
    match KitProgram::own(builder, problem)? {
        Some(kit) if kit.has_shapes(builder.runner)? => Ok(Some(kit)),
        _ => Ok(None),
    }
}

/// The description in `flag`, or else in the problem's settings. The samples must satisfy it.
fn description(
    runner: &Runner,
    flag: Option<&str>,
    problem: Option<Problem>,
) -> Result<Option<Description>> {
    let settings = problem
        .map(|problem| problem.settings())
        .transpose()?
        .unwrap_or_default();
    let (text, origin) = match (flag, &settings.input, problem) {
        (Some(text), ..) => (text, "--input".to_string()),
        (None, Some(text), Some(problem)) => (
            &**text,
            format!("`input` in {}", files::shown(&problem.settings_file())),
        ),
        _ => return Ok(None),
    };
    let site = problem.map(|problem| problem.site()).transpose()?.flatten();
    let is_pasted = site.is_some_and(|site| site.form == sites::Form::LeetCode)
        && settings.compare == Some(Mode::Values);
    let form = if is_pasted {
        Notation::LeetCode
    } else {
        Notation::Plain
    };
    let description = Description::new(text, &origin, form)?;
    if let Some(problem) = problem {
        check_samples(runner, &description, problem)?;
    }
    Ok(Some(description.cancelled_by(&runner.cancel)))
}

fn check_samples(runner: &Runner, description: &Description, problem: Problem) -> Result<()> {
    let mut stray_line = None;
    for case in problem.samples()?.cases() {
        let file = files::shown(&case.input);
        let input =
            std::fs::read_to_string(&case.input).with_context(|| format!("cannot read {file}"))?;
        let checked = description.check(&input).map_err(|breach| {
            anyhow!("the description does not allow {file}: {breach}\nCheck both the description and the sample for a typo.")
        })?;
        stray_line = stray_line.or(checked.map(|line| format!("line {line} of {file}")));
    }
    if let Some(line) = stray_line {
        runner.warn(format!(
            "{line} does not end where the description's line does. \
             Generated inputs follow the description, so check its line breaks"
        ));
    }
    Ok(())
}
