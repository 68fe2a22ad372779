//! Where `stress`, `gen` and `test --max` get their inputs: from a description, or from a kit.

use crate::build::Builder;
use crate::description::{Description, Form};
use crate::process::Runner;
use crate::project::Problem;
use crate::scaffold::problem::has_own_kit;
use crate::settings::terms::Mode;
use crate::stress::Kit;
use crate::ui::console;
use crate::{files, sites};
use anyhow::{Context, Result, anyhow, ensure};

/// That of the flag `--input`, or else of the problem's settings. The samples must satisfy it.
pub fn description(
    runner: &Runner,
    flag: Option<&str>,
    problem: Option<Problem>,
) -> Result<Option<Description>> {
    let settings = problem.map(|problem| problem.settings()).transpose()?.unwrap_or_default();
    let (text, origin) = match (flag, &settings.input, problem) {
        (Some(text), ..) => (text, "--input".to_string()),
        (None, Some(text), Some(problem)) => {
            (&**text, format!("`input` in {}", files::shown(&problem.settings_file())))
        }
        _ => return Ok(None),
    };
    let site = problem.map(|problem| problem.site()).transpose()?.flatten();
    let is_pasted = site.is_some_and(|site| site.form == sites::Form::LeetCode)
        && settings.compare == Some(Mode::Values);
    let description =
        Description::new(text, &origin, if is_pasted { Form::LeetCode } else { Form::Plain })?;
    problem.iter().try_for_each(|&problem| check_samples(&description, problem))?;
    Ok(Some(description.cancelled_by(&runner.cancel)))
}

/// The same, unless the problem's kit comes first.
pub fn description_unless_kit(
    runner: &Runner,
    flag: Option<&str>,
    problem: Option<Problem>,
) -> Result<Option<Description>> {
    let Some(problem) = problem.filter(|&it| flag.is_none() && has_own_generator(it)) else {
        return description(runner, flag, problem);
    };
    if problem.settings()?.input.is_some() {
        console::note("note: the inputs are from kit.rs, which comes before the setting `input`");
    }
    Ok(None)
}

/// What gives the largest inputs. A guess or an example would pass for those, so it is refused.
pub fn for_largest(
    builder: &Builder,
    flag: Option<&str>,
    problem: Option<Problem>,
) -> Result<(Option<Description>, Option<Kit>)> {
    let mut description = description(builder.runner, flag, problem)?;
    let Some(problem) = problem.filter(|_| flag.is_none()) else {
        return Ok((description, None));
    };
    let guesses = description.as_ref().map(Description::guessed_bounds).unwrap_or_default();
    let file = files::shown(&problem.settings_file());
    if has_own_generator(problem) {
        if !guesses.is_empty() {
            description = None;
        }
        return Ok((description, Some(Kit::build(builder, problem)?)));
    }
    ensure!(
        guesses.is_empty(),
        "the largest input is unknown, as `input` in {file} has bounds that were guessed. \
         Write the statement's own bounds there, such as `1..=1e5`, and delete these comments:\n    {}",
        guesses.join("\n    ")
    );
    let has_example_kit = problem.file("kit.rs").is_some() && !has_own_kit(problem);
    ensure!(
        description.is_some(),
        "the largest input is unknown{}. Describe the input in {file}, or with --input, such as:\n    \
         input = \"n: 1..=2e5; a: [0..=1e9; n]\"",
        if has_example_kit { ", as kit.rs is still the example" } else { "" }
    );
    Ok((description, None))
}

pub fn has_own_generator(problem: Problem) -> bool {
    has_own_kit(problem) && !Kit::lacks_shapes(problem)
}

/// For a problem that has no description.
pub fn generating_kit(builder: &Builder, problem: Problem) -> Result<Kit> {
    let name = problem.label();
    let advice = "describe its input with the setting `input` or with --input";
    ensure!(
        problem.file("kit.rs").is_some(),
        "{name} has no kit.rs beside a main.rs; {advice}, or add a kit with `judge new {name} --kit`"
    );
    ensure!(!Kit::lacks_shapes(problem), "the kit of {name} has no shapes; {advice}");
    Kit::build(builder, problem)
}

fn check_samples(description: &Description, problem: Problem) -> Result<()> {
    let mut stray_line = None;
    for case in problem.samples()?.cases() {
        let file = files::shown(&case.input);
        let input =
            std::fs::read_to_string(&case.input).with_context(|| format!("cannot read {file}"))?;
        let checked = description.check(&input).map_err(|breach| {
            anyhow!("the description forbids {file}: {breach}\nEither of them may have the typo.")
        })?;
        stray_line = stray_line.or(checked.map(|line| format!("line {line} of {file}")));
    }
    if let Some(line) = stray_line {
        console::note(format!(
            "warning: {line} does not end where the description's line does, and generated inputs follow the description"
        ));
    }
    Ok(())
}
