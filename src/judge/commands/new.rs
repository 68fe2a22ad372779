//! `judge new`

use crate::judging::Status;
use crate::process::Runner;
use crate::process::escape::{printable, shell_command};
use crate::scaffold::companion::{Imported, Listener};
use crate::scaffold::problem::{Created, Draft, add_kit};
use crate::scaffold::{leetcode, names, starters};
use crate::ui::console;
use crate::workspace::project::contests::ContestSlot;
use crate::workspace::settings::Settings;
use crate::workspace::{Project, files, sites};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    judge new --listen                   import problems from the browser\n  \
    judge new two-sum --from page.txt    start a LeetCode problem from its text and its Rust stub")]
pub struct Args {
    /// The name of the new bin
    #[arg(required_unless_present = "listen")]
    name: Option<String>,
    /// The problem's page
    #[arg(long)]
    url: Option<String>,
    /// The judge to bundle it for [default: the one that hosts the URL]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Start with the files in templates/NAME [default: templates/default, if it exists]
    #[arg(long, value_name = "NAME", help_heading = "What it starts with")]
    template: Option<String>,
    /// Start with an interactor
    #[arg(long, help_heading = "What it starts with")]
    interactive: bool,
    /// Start from a LeetCode problem's text, followed by its Rust code; `-` reads stdin
    #[arg(long, value_name = "FILE", help_heading = "What it starts with")]
    #[arg(conflicts_with_all = ["template", "interactive", "judge"])]
    from: Option<PathBuf>,
    /// Add a kit.rs, for `judge stress`, also to a problem that exists
    #[arg(long, help_heading = "What it starts with")]
    kit: bool,
    /// Take problems from the Competitive Companion extension, until Ctrl-C
    #[arg(long, help_heading = "From the browser")]
    #[arg(conflicts_with_all = ["name", "url", "judge", "interactive", "from", "kit"])]
    listen: bool,
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 27121, conflicts_with = "name")]
    #[arg(help_heading = "From the browser")]
    port: u16,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    match &args.name {
        None => listen(args, runner, &project)?,
        Some(name)
            if args.kit
                && args.from.is_none()
                && project.select(name).is_ok_and(|it| it.is_certain) =>
        {
            give_kit(&project, name)?
        }
        Some(name) => create(args, runner, &project, name)?,
    }
    Ok(Status::Passed)
}

fn create(args: &Args, runner: &Runner, project: &Project, name: &str) -> Result<()> {
    names::check(project, name)?;
    let site = match &args.judge {
        Some(name) => Some(sites::named(name)?),
        None => args.url.as_deref().and_then(sites::hosting),
    };
    let place = args.url.as_deref().and_then(|url| ContestSlot::from_page(url, ""));
    let (contest, index) = place.map(|place| (place.contest, place.index)).unzip();
    let settings = Settings {
        title: Some(name.to_string()),
        judge: site.map(|site| site.name.to_string()),
        url: args.url.clone(),
        contest,
        index,
        interactive: args.interactive,
        ..Settings::default()
    };
    let judge = shell_command([super::own_name()]);
    if let Some(file) = &args.from {
        let (draft, notes) = leetcode::draft(runner, project, read_text(runner, file)?, settings)?;
        let samples = draft.samples.len();
        let folder = shown(&draft.create(runner, project, name)?.source_folder.join("solution.rs"));
        notes.iter().for_each(console::note);
        return console::show(&format!(
            "created {name} (samples: {samples}). Next:\n  \
             1. write the solution in {folder}, then: {judge} test {name}\n  \
             2. to stress it, write a slow solution in kit.rs, then: {judge} stress {name}\n  \
             3. to submit: {judge} bundle {name}\n"
        ));
    }

    // The default template is for the usual problem, which prints its answer and ends.
    let is_usual = !args.interactive && !starters::is_for_leetcode(&settings);
    let template = starters::template(project, args.template.as_deref())?;
    let (draft, what) = match template.filter(|_| is_usual || args.template.is_some()) {
        Some(template) => (Draft::empty(project, settings, Some(template))?, "from your template"),
        None if args.interactive => (Draft::example(project, settings)?, "a working guessing game"),
        None => (Draft::example(project, settings)?, "a working example that adds two numbers"),
    };
    let Created { source_folder, samples_folder, has_kit } = draft.create(runner, project, name)?;
    let (source, samples) = (shown(&source_folder), shown(&samples_folder));
    let cases = match args.interactive {
        true => "rewrite interactor.rs there, and put its cases",
        false => "put the statement's examples",
    };
    let stress = match has_kit {
        true => format!("rewrite kit.rs for this problem, then: {judge} stress {name}"),
        false => format!("it has no kit to stress it with; to add one: {judge} new {name} --kit"),
    };
    console::show(&format!(
        "created {name}, {what}. Next:\n  \
         1. write the solution in {source}, and the limits in its problem.toml\n  \
         2. {cases} in {samples}, then: {judge} test {name}\n  \
         3. {stress}\n  \
         4. to submit: {judge} bundle {name}\n"
    ))?;
    if args.kit && !has_kit { give_kit(&Project::find()?, name) } else { Ok(()) }
}

fn give_kit(project: &Project, word: &str) -> Result<()> {
    let problem = super::problem_named(project, word)?;
    let (kit, stress) =
        (shown(&add_kit(problem)?), [super::own_name(), "stress".into(), problem.label()]);
    console::show(&format!(
        "created {kit}, an example. Rewrite it for this problem, then: {}\n",
        shell_command(stress)
    ))
}

fn listen(args: &Args, runner: &Runner, project: &Project) -> Result<()> {
    // Whatever would fail every import is reported at once.
    names::pattern(project)?;
    starters::template(project, args.template.as_deref())?;
    let listener = Listener::bind(args.port, args.template.clone())?;
    let address = listener.address()?;
    console::show(&format!("listening on {address} for Competitive Companion; Ctrl-C stops\n"))?;
    listener.serve(runner, |imported| {
        let line = match imported {
            Ok(Imported::New { name, title, folder, samples, warnings }) => {
                warnings.iter().for_each(|it| console::note(format!("warning: {name}: {it}")));
                format!("imported {}: {title} (samples: {samples})", files::shown(&folder))
            }
            Ok(Imported::Known { name, title }) => {
                format!("kept {name} as it is: it already holds {title}")
            }
            Err(error) => return console::note(format!("error: nothing imported: {error:#}")),
        };
        console::show(&(printable(line) + "\n")).unwrap_or_else(console::note);
    });
    Ok(())
}

fn read_text(runner: &Runner, file: &Path) -> Result<String> {
    let bytes = match file == "-" {
        true => runner.read_stdin()?,
        false => std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?,
    };
    String::from_utf8(bytes).context("the text is not UTF-8; please save it as that")
}

fn shown(path: &Path) -> String {
    printable(files::shown(path))
}
