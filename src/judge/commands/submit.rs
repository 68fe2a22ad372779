//! `judge submit`

use super::bundle;
use crate::bundle::{Bundled, Destination, Evidence};
use crate::commands::naming::{own_name, problem_meant};
use crate::files;
use crate::judging::Status;
use crate::online::browser::{self, USUAL_PORT};
use crate::online::{Route, SentMark, Submission, SubmissionStatus, SubmitCommand};
use crate::process::Runner;
use crate::process::escape::{printable, shell_command};
use crate::project::{Problem, Project};
use crate::scaffold::problem::is_untouched;
use crate::settings::quantities::Seconds;
use crate::ui::{bundle as view, console};
use anyhow::{Context, Result, bail, ensure};
use std::io::IsTerminal;

#[derive(clap::Args)]
#[group(id = "sending")]
#[command(
    after_help = "Examples:\n  judge submit\n  judge submit abc348-d --dry-run\n\n\
    Exit status:\n  \
    0  accepted, given to the browser or your `submit` command, or ready to paste\n  \
    1  the bundle failed its test, or the judge rejected it\n  \
    2  not sent, or the result is unknown"
)]
pub struct Args {
    #[command(flatten)]
    bundle: bundle::Args,
    /// Make and test the bundle, and show where it would go, but send nothing
    #[arg(long, help_heading = "Sending")]
    dry_run: bool,
    /// Send the bundle even if the same code was sent before
    #[arg(long, help_heading = "Sending")]
    again: bool,
    /// The port that the cph-submit browser extension connects to
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT, help_heading = "Sending")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
    /// How long to wait [default: 300 for a verdict, 10 for the extension]
    #[arg(long, value_name = "SECONDS", help_heading = "Sending")]
    wait: Option<Seconds>,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = &Project::find()?;
    let mut problem = problem_meant(project, args.bundle.problem.as_deref())?;
    if args.bundle.problem.is_none()
        && let Some(tested_last) = project.rival_of(&problem)
    {
        problem = ask_which(runner, problem, tested_last)?;
    }
    // A problem that was just made counts as saved last, and its starter passes its own sample.
    ensure!(
        args.bundle.problem.is_some()
            || args.bundle.run.is_some()
            || !is_untouched(project, problem)?,
        "not sent: {} has not changed since `judge new` created it; name the problem to submit: judge submit PROBLEM",
        problem.label()
    );
    let request = args.bundle.request(project, problem)?;
    let Destination { site, url, edition } = &request.destination;
    let file = args
        .bundle
        .output
        .clone()
        .unwrap_or(Submission::usual_file(project, &problem));
    let submission = Submission {
        site: site.clone(),
        url: url
            .as_deref()
            .map(|url| Submission::address(&problem, site, url))
            .transpose()?,
        edition: *edition,
        file: std::path::absolute(file)?,
        port: args.port,
        wait: args.wait.map(Seconds::duration),
    };
    let route = Route::choose(
        runner,
        &submission,
        SubmitCommand::of(problem, &submission)?,
    )?;

    let (text, evidence) = match request.make(runner, Some(&submission.file))? {
        Bundled::Ready { text, evidence } => (text, evidence),
        Bundled::Refused(cause) => {
            console::error(view::refusal(&request, &cause));
            console::info("not sent");
            return Ok(Status::Failed);
        }
    };
    let has_passed_all = matches!(&evidence, Evidence::Ran { unjudged, .. } if unjudged.is_empty());
    if args.dry_run {
        console::info(view::summary(&request, &text, &evidence));
    } else if !has_passed_all {
        console::note(format!(
            "the bundle of {}: {}",
            problem.label(),
            view::tests(&evidence)
        ));
    }
    let mark = SentMark::of(project, problem, &submission, &text);
    if mark.was_sent_before && route.is_automatic() && !args.again {
        let refusal = format!(
            "the same code was sent for {} before, and a second try may cost penalty time. To send it anyway, add --again",
            problem.label()
        );
        ensure!(args.dry_run, "not sent: {refusal}");
        console::warn(refusal);
    }
    if args.dry_run {
        say(&format!(
            "not sent, as this is a dry run. It would {}",
            route.describe(&submission)?
        ))?;
        return Ok(Status::Passed);
    }
    let outcome = mark
        .around(|| route.send(runner, &submission, &text))
        .inspect_err(|_| {
            if let Ok(page) = submission.page() {
                console::info(format!(
                    "to submit by hand, paste {} at {page}",
                    files::shown(&submission.file)
                ));
            }
        });
    let receipt = outcome.context("not sent")?;
    console::show(&view::receipt(&receipt))?;
    Ok(match receipt.result {
        SubmissionStatus::Accepted | SubmissionStatus::Forwarded | SubmissionStatus::ToPaste => {
            Status::Passed
        }
        SubmissionStatus::Rejected => Status::Failed,
        SubmissionStatus::Unknown => Status::Broken,
    })
}

fn ask_which<'a>(
    runner: &Runner,
    saved_last: Problem<'a>,
    tested_last: Problem<'a>,
) -> Result<Problem<'a>> {
    let (saved, tested) = (saved_last.label(), tested_last.label());
    let doubt = format!("you saved {saved} last, but tested {tested} last");
    let command = shell_command([own_name(), "submit".into(), tested.clone()]);
    ensure!(
        std::io::stdin().is_terminal(),
        "not sent: {doubt}. Name the problem to submit, such as: {command}"
    );
    console::info(format!(
        "{doubt}. Which one do you want to submit?\n  1. {saved}\n  2. {tested}\nType its number or its name:"
    ));
    let reply = runner.unless_cancelled(|| Ok(std::io::stdin().lines().next().transpose()?))?;
    match reply.unwrap_or_default().trim() {
        reply if reply == saved => Ok(saved_last),
        reply if reply == tested || reply == "2" => Ok(tested_last),
        "1" => Ok(saved_last),
        _ => bail!("not sent: no problem was chosen"),
    }
}

fn say(line: &str) -> Result<()> {
    console::show(&(printable(line) + "\n"))
}

/// The hidden subcommand that `submit` starts, to keep the bundle on the clipboard.
pub fn hold_clipboard() -> Result<Status> {
    let text = std::io::read_to_string(std::io::stdin())?;
    browser::hold_clipboard(&text, |line| drop(say(line)));
    Ok(Status::Passed)
}
