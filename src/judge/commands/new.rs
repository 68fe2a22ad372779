//! `judge new`

use crate::commands::naming::{own_name, problem_named};
use crate::judging::Status;
use crate::online::browser::{Server, USUAL_PORT};
use crate::online::{self, Client};
use crate::process::Runner;
use crate::process::escape::{printable, shell_command};
use crate::project::{Problem, Project};
use crate::scaffold::additions::{AddedChecker, add_brute_force, add_checker, add_kit};
use crate::scaffold::import::{Imported, Page, import};
use crate::scaffold::problem::{Created, Draft, settings_for};
use crate::scaffold::{companion, linking, names, starters};
use crate::settings::Settings;
use crate::ui::console;
use crate::{files, leetcode};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    judge new --listen                   import problems from the browser\n  \
    judge new --fetch --url URL          fetch a problem from CSES, Kattis, Aizu or Library Checker\n  \
    judge new --from page.txt            start a LeetCode problem from its text and starter code")]
pub struct Args {
    /// The new problem's name, such as `abc348-a`; or `abc348/a` if each contest has a folder
    #[arg(required_unless_present_any = ["listen", "from", "fetch"])]
    name: Option<String>,
    /// The address of the problem's page
    #[arg(long)]
    url: Option<String>,
    /// Fetch its title, limits and samples from CSES, Kattis, Aizu or Library Checker
    #[arg(long, requires = "url", conflicts_with_all = ["from", "listen", "port"])]
    fetch: bool,
    /// The online judge, such as codeforces [default: from the URL, or from Cargo.toml]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Start with the files in templates/NAME [default: templates/default, if it exists]
    #[arg(long, value_name = "NAME", help_heading = "What it starts with")]
    template: Option<String>,
    /// Start an interactive problem, with an example interactor
    #[arg(long, help_heading = "What it starts with")]
    interactive: bool,
    /// Start from a file with a LeetCode problem's text and then its Rust code; `-` reads stdin
    #[arg(long, value_name = "FILE", help_heading = "What it starts with")]
    #[arg(conflicts_with_all = ["template", "interactive", "judge"])]
    from: Option<PathBuf>,
    #[command(flatten)]
    helpers: HelperFlags,
    /// Import problems from the Competitive Companion extension, until Ctrl-C
    #[arg(long, help_heading = "From the browser")]
    #[arg(conflicts_with_all = ["name", "url", "judge", "interactive", "from", "brute", "kit", "checker"])]
    listen: bool,
    /// The port to listen on; 0 means any free port
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT, conflicts_with_all = ["name", "from"])]
    #[arg(help_heading = "From the browser")]
    port: u16,
}

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Helpers (these can also be added to an existing problem)")]
struct HelperFlags {
    /// Add slow.rs, a brute force for `judge stress` that starts with the solution's reading code
    #[arg(long, conflicts_with = "from")]
    brute: bool,
    /// Add kit.rs, a generator and a brute force, for an input that a description cannot say
    #[arg(long)]
    kit: bool,
    /// Add checker.rs, for a problem with many correct answers
    #[arg(long)]
    checker: bool,
}

impl HelperFlags {
    fn has_any(self) -> bool {
        self.brute || self.kit || self.checker
    }
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    match (args.name.as_deref(), &args.from) {
        (_, Some(file)) => create_from_page(args, runner, &project, file)?,
        _ if args.fetch => fetch(args, runner, &project)?,
        (None, None) => listen(args, runner, &project)?,
        (Some(name), None) if args.helpers.has_any() && project.has_problem(name) => {
            add_helpers(&project, problem_named(&project, name)?, args.helpers)?
        }
        (Some(place), None) => create(args, runner, &project, place)?,
    }
    Ok(Status::Passed)
}

fn settings(args: &Args, project: &Project) -> Result<Settings> {
    let settings = settings_for(
        project,
        args.name.as_deref(),
        args.url.as_deref(),
        args.judge.as_deref(),
    )?;
    Ok(Settings {
        interactive: args.interactive,
        ..settings
    })
}

fn create_from_page(args: &Args, runner: &Runner, project: &Project, file: &Path) -> Result<()> {
    args.name
        .iter()
        .try_for_each(|name| names::check(project, name))?;
    let (draft, notes) = Draft::pasted(
        runner,
        project,
        read_text(runner, file)?,
        settings(args, project)?,
    )?;
    let slug = draft
        .settings
        .url
        .as_deref()
        .and_then(leetcode::slug_in)
        .map(names::of_slug);
    let place = args.name.as_deref().or(slug).map(String::from);
    let place = place.context("the page does not start with an English title such as `1. Two Sum`, so give the problem a name, such as: judge new two-sum --from page.txt")?;
    let (name, samples, judge) = (
        names::of_bin(&place),
        draft.samples.len(),
        shell_command([own_name()]),
    );
    let folder = shown(
        &draft
            .create(runner, project, &place)?
            .source_folder
            .join("solution.rs"),
    );
    notes.into_iter().for_each(console::notify);
    console::show(&format!(
        "created {name} (samples: {samples}). Next:\n  \
         1. write the solution in {folder}, then: {judge} test {name}\n  \
         2. to stress-test it, write a slow solution in kit.rs, then: {judge} stress {name}\n  \
         3. to submit: {judge} submit {name}\n"
    ))?;
    add_helpers_to_new(&name, args.helpers)
}

fn create(args: &Args, runner: &Runner, project: &Project, place: &str) -> Result<()> {
    names::check(project, place)?;
    let (name, settings, judge) = (
        names::of_bin(place),
        settings(args, project)?,
        shell_command([own_name()]),
    );
    let draft = Draft::by_name(project, settings, args.template.as_deref())?;
    let what = match (draft.template.is_empty(), args.interactive) {
        (false, _) => "from your template",
        (true, true) => "a working guessing game",
        (true, false) => "a working example that adds two numbers",
    };
    let Created {
        source_folder,
        samples_folder,
    } = draft.create(runner, project, place)?;
    let (source, samples) = (shown(&source_folder), shown(&samples_folder));
    let cases = if args.interactive {
        "rewrite interactor.rs there, and put its cases"
    } else {
        "put the statement's examples"
    };
    let stress = if args.interactive {
        "stress"
    } else {
        "new --brute"
    };
    console::show(&format!(
        "created {name}, {what}. Next:\n  \
         1. write the solution in {source}, and the limits in its problem.toml\n  \
         2. {cases} in {samples}, then: {judge} test {name}\n  \
         3. to stress-test it, describe its `input` in problem.toml, then: {judge} {stress} {name}\n  \
         4. to submit: {judge} submit {name}\n"
    ))?;
    add_helpers_to_new(&name, args.helpers)
}

/// Adds the `wanted` helpers that a new problem has not got from its template or its page.
fn add_helpers_to_new(name: &str, wanted: HelperFlags) -> Result<()> {
    if !wanted.has_any() {
        return Ok(());
    }
    let project = Project::find()?;
    let problem = problem_named(&project, name)?;
    let missing = HelperFlags {
        brute: wanted.brute && problem.brute_force()?.is_none(),
        kit: wanted.kit && problem.file("kit.rs").is_none(),
        checker: wanted.checker && problem.terms()?.checkers.is_empty(),
    };
    add_helpers(&project, problem, missing)
}

fn add_helpers(project: &Project, problem: Problem, wanted: HelperFlags) -> Result<()> {
    const EXAMPLE: &str = "an example. Rewrite it for this problem";
    let announce = |path: PathBuf, task: &str, subcommand: &str| {
        let next = shell_command([own_name(), subcommand.into(), problem.label()]);
        console::show(&format!("created {}, {task}, then: {next}\n", shown(&path)))
    };
    if wanted.brute {
        let task = "which reads the input as the solution does. Write a slow solution there";
        announce(add_brute_force(problem)?, task, "stress")?;
    }
    if wanted.kit {
        announce(add_kit(problem)?, EXAMPLE, "stress")?;
    }
    if wanted.checker {
        match add_checker(problem)? {
            AddedChecker::Created(path) => announce(path, EXAMPLE, "test")?,
            AddedChecker::Kept(path) => console::show(&format!(
                "kept {} as it is, and made it the problem's checker\n",
                shown(&path)
            ))?,
        }
    }
    linking::link_helpers(project, &[problem])
}

fn listen(args: &Args, runner: &Runner, project: &Project) -> Result<()> {
    // Check the name pattern and the template first, as an error there would fail every import.
    names::pattern(project)?;
    starters::template(project, args.template.as_deref())?;
    let server = Server::bind(args.port)?;
    let address = server.address()?;
    console::show(&format!(
        "listening on {address} for Competitive Companion; Ctrl-C stops\n"
    ))?;
    companion::listen(
        &server,
        runner,
        args.template.as_deref(),
        |imported| match imported {
            Ok(imported) => announce_import(&imported).unwrap_or_else(console::error),
            Err(error) => console::error(format!("nothing imported: {error:#}")),
        },
    );
    Ok(())
}

fn fetch(args: &Args, runner: &Runner, project: &Project) -> Result<()> {
    args.name
        .iter()
        .try_for_each(|name| names::check(project, name))?;
    let url = online::web_address(args.url.as_deref().unwrap_or_default())?;
    let settings = settings(args, project)?;
    let site = settings
        .judge
        .as_deref()
        .map(|name| project.sites.named(name))
        .transpose()?;
    let statement = online::fetch_statement(&Client::new(runner, None), site, &url)?;
    let page = Page::new(statement, settings);
    let imported = import(
        runner,
        project,
        page,
        args.name.as_deref(),
        args.template.as_deref(),
    )?;
    announce_import(&imported)?;
    match imported {
        Imported::New { name, .. } => add_helpers_to_new(&name, args.helpers),
        Imported::Known { .. } => Ok(()),
    }
}

fn announce_import(imported: &Imported) -> Result<()> {
    let line = match imported {
        Imported::New {
            name,
            title,
            folder,
            samples,
            warnings,
        } => {
            warnings
                .iter()
                .for_each(|warning| console::warn(format!("{name}: {warning}")));
            format!(
                "imported {}: {title} (samples: {samples})",
                files::shown(folder)
            )
        }
        Imported::Known {
            name,
            title,
            other_url,
        } => {
            if let Some(url) = other_url {
                console::warn(format!(
                    "{name} is still submitted to {url}; to change that, edit its `url` in problem.toml"
                ));
            }
            format!("kept {name} as it is: {title} was already imported")
        }
    };
    console::show(&(printable(line) + "\n"))
}

fn read_text(runner: &Runner, file: &Path) -> Result<String> {
    let bytes = if file == "-" {
        runner.read_stdin()?
    } else {
        std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?
    };
    String::from_utf8(bytes).context("the text is not UTF-8; save the file as UTF-8, and try again")
}

fn shown(path: &Path) -> String {
    printable(files::shown(path))
}
