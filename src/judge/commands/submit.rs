//! `judge submit`

use super::bundle;
use crate::files;
use crate::judging::Status;
use crate::online::browser::{self, USUAL_PORT, pages};
use crate::online::{Fate, Receipt, Route, SentMark, Submission, SubmitCommand, web_address};
use crate::process::Runner;
use crate::process::escape::{printable, printable_lines, shell_command};
use crate::project::contests::ContestSlot;
use crate::project::{Problem, Project};
use crate::scaffold::problem::is_untouched;
use crate::settings::quantities::Seconds;
use crate::sites::Service;
use crate::ui::{console, preview};
use anyhow::{Context, Result, bail, ensure};
use std::io::IsTerminal;

#[derive(clap::Args)]
#[group(id = "sending")]
#[command(after_help = "Examples:\n  judge submit\n  judge submit abc348-d --dry-run\n\n\
    Exit status: 0 if it was accepted or handed over, 1 if the proof failed or the judge rejected it,\n\
    2 if it was not sent or its fate is unknown.")]
pub struct Args {
    #[command(flatten)]
    bundle: bundle::Args,
    /// Bundle and prove it, and say what would go where
    #[arg(long, help_heading = "Sending")]
    dry_run: bool,
    /// Send it even if the same text was sent before
    #[arg(long, help_heading = "Sending")]
    again: bool,
    /// The port on which the cph-submit extension asks for work
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT, help_heading = "Sending")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
    /// How long to wait [default: 300 for a verdict, 120 for a login, 10 for the extension]
    #[arg(long, value_name = "SECONDS", help_heading = "Sending")]
    wait: Option<Seconds>,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = &Project::find()?;
    let mut problem = super::problem_meant(project, args.bundle.problem.as_deref())?;
    if args.bundle.problem.is_none()
        && let Some(tested_last) = project.rival_of(&problem)
    {
        problem = ask_which(runner, problem, tested_last)?;
    }
    // A problem that was just made counts as saved last, and its starter passes its own sample.
    ensure!(
        args.bundle.problem.is_some() || !is_untouched(project, problem)?,
        "not sent: {} is still as `judge new` wrote it; name the problem that you mean",
        problem.label()
    );
    let destination = bundle::destination(&args.bundle, problem)?;
    let usual_file = || {
        let folder = Project::scratch_folder(Some(project), "submit");
        folder.join(problem.package.name.as_str()).join(format!("{}.rs", problem.name()))
    };
    let url = destination.url.as_deref().map(web_address).transpose();
    let mut url = url.context("in the setting `url`")?;
    if destination.site.service == Some(Service::Codeforces) {
        let letter = ContestSlot::letter_of(&problem);
        url = url.map(|url| pages::with_codeforces_letter(&url, letter.as_deref()));
    }
    let submission = Submission {
        site: destination.site.clone(),
        url,
        edition: destination.edition,
        file: std::path::absolute(args.bundle.output.clone().unwrap_or_else(usual_file))?,
        port: args.port,
        wait: args.wait.map(Seconds::duration),
    };
    let route = Route::choose(runner, &submission, SubmitCommand::of(problem, &submission)?)?;

    let output = Some(&*submission.file);
    let Some(proven) = bundle::make(&args.bundle, runner, project, problem, &destination, output)?
    else {
        console::note("not sent");
        return Ok(Status::Failed);
    };
    console::note(proven.summary);
    let mark = SentMark::of(project, problem, &submission, &proven.text);
    if mark.was_sent_before && route.is_automatic() && !args.again {
        let refusal = format!(
            "this very text was sent for {} before, and a second try may cost penalty time. To send it anyway, add --again",
            problem.label()
        );
        ensure!(args.dry_run, "not sent: {refusal}");
        console::note(format!("warning: {refusal}"));
    }
    if args.dry_run {
        say(&format!("not sent, as this is a dry run. It would {}", route.describe(&submission)?))?;
        return Ok(Status::Passed);
    }
    let outcome = mark.around(|| route.send(runner, &submission, &proven.text)).inspect_err(|_| {
        if let Ok(page) = submission.page() {
            console::note(format!(
                "to submit by hand, take {} to {page}",
                files::shown(&submission.file)
            ));
        }
    });
    report(&outcome.context("not sent")?)
}

fn ask_which<'a>(
    runner: &Runner,
    saved_last: Problem<'a>,
    tested_last: Problem<'a>,
) -> Result<Problem<'a>> {
    let (saved, tested) = (saved_last.label(), tested_last.label());
    let doubt = format!("you saved {saved} last, but tested {tested} last");
    let command = shell_command([super::own_name(), "submit".into(), tested.clone()]);
    ensure!(
        std::io::stdin().is_terminal(),
        "not sent: {doubt}. Name the one that you mean, as in: {command}"
    );
    console::note(format!(
        "{doubt}. Which one is to be submitted?\n  1. {saved}\n  2. {tested}\nType its number or its name:"
    ));
    let reply = runner.unless_cancelled(|| Ok(std::io::stdin().lines().next().transpose()?))?;
    match reply.unwrap_or_default().trim() {
        reply if reply == saved => Ok(saved_last),
        reply if reply == tested || reply == "2" => Ok(tested_last),
        "1" => Ok(saved_last),
        _ => bail!("not sent: no problem was chosen"),
    }
}

/// The last line starts with our own word for the fate, whatever the judge has said.
fn report(outcome: &Receipt) -> Result<Status> {
    if let Some(report) = outcome.report.as_deref().filter(|report| !report.trim().is_empty()) {
        console::show(&preview::indented(&printable_lines(report.trim_end())))?;
    }
    let (word, status) = match outcome.fate {
        Fate::Accepted => ("accepted", Status::Passed),
        Fate::HandedOver | Fate::ToPaste => ("handed over, with no verdict", Status::Passed),
        Fate::Rejected => ("rejected", Status::Failed),
        Fate::Unknown => ("unknown", Status::Broken),
    };
    let page = outcome.page.as_ref().map(|page| format!("; see {page}")).unwrap_or_default();
    say(&format!("{word}: {}{page}", outcome.summary))?;
    Ok(status)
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
