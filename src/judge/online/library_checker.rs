//! Gets a Library Checker problem's tests. They are not published, so we clone the repository that
//! has their generators, and run its `generate.py`.

use super::statement::{Example, FetchedProblem};
use crate::build::lock;
use crate::cases::fetched::{
    CLONE_VARIABLE, FullTests, cache_folder, library_checker_clone, users_clone,
};
use crate::cases::library_checker::{Info, MEBIBYTES, listed_files};
use crate::files;
use crate::process::disk::PYTHON;
use crate::process::{Program, Runner, Tool};
use anyhow::{Context, Result, anyhow, ensure};
use std::cell::OnceCell;
use std::fs;
use std::path::Path;

const REPOSITORY: &str = "https://github.com/yosupo06/library-checker-problems";
/// Names another address for that repository.
const URL_VARIABLE: &str = "LIBRARY_CHECKER_URL";

pub struct LibraryChecker<'a> {
    runner: &'a Runner,
    /// The results of the steps that are taken at most once, however many problems need them.
    readiness: OnceCell<Result<(), String>>,
    update: OnceCell<()>,
}

impl<'a> LibraryChecker<'a> {
    pub fn new(runner: &'a Runner) -> Self {
        Self {
            runner,
            readiness: OnceCell::new(),
            update: OnceCell::new(),
        }
    }

    /// Returns the tests of the problem `name`, and makes them first if they are not complete.
    pub fn tests(&self, name: &str) -> Result<FullTests> {
        match FullTests::of_library_checker(name).filter(FullTests::is_complete) {
            Some(tests) => Ok(tests),
            None => self.make_tests(name, false),
        }
    }

    /// Like [`Self::tests`], after our clone is brought up to date.
    pub fn newest_tests(&self, name: &str) -> Result<FullTests> {
        self.make_tests(name, true)
    }

    fn make_tests(&self, name: &str, is_updating: bool) -> Result<FullTests> {
        let _lock = lock(self.runner, &cache_folder()?)?;
        let readiness = self
            .readiness
            .get_or_init(|| self.get_ready().map_err(|error| format!("{error:#}")));
        readiness.clone().map_err(|message| anyhow!(message))?;
        let clone = library_checker_clone()?;
        if is_updating || FullTests::of_library_checker(name).is_none() {
            self.update.get_or_init(|| self.pull(&clone));
        }
        let tests = FullTests::of_library_checker(name);
        let tests = tests
            .with_context(|| format!("{} has no problem {name}; check its URL", clone.display()))?;
        if !tests.is_complete() {
            self.generate(&clone, name, &tests.folder)?;
            tests.mark_complete()?;
        }
        Ok(tests)
    }

    /// Checks that the programs which we need exist, and then clones the repository if necessary.
    fn get_ready(&self) -> Result<()> {
        let clone = library_checker_clone()?;
        let has_clone = clone.join("generate.py").is_file();
        ensure!(
            has_clone || users_clone().is_none(),
            "{CLONE_VARIABLE} names {}, which has no generate.py; name a clone of {REPOSITORY}",
            clone.display()
        );
        let compiler = std::env::var("CXX").unwrap_or("g++".into());
        let mut needed = vec![("Python 3", PYTHON), ("a C++ compiler", &compiler)];
        needed.extend((!has_clone).then_some(("git", "git")));
        let mut missing = Vec::new();
        for (what, command) in needed {
            let version = self.runner.run_tool(
                &Program::at(command).with_arguments(["--version"]),
                Tool::Compiler,
            );
            if !version.is_ok_and(|finished| finished.ended.succeeded()) {
                missing.push(format!("{what} (`{command}`)"));
            }
        }
        self.runner.cancel.check()?;
        ensure!(
            missing.is_empty(),
            "Library Checker's tests cannot be made; install {}",
            missing.join(" and ")
        );
        if has_clone {
            Ok(())
        } else {
            self.clone_to(&clone)
        }
    }

    /// Clones beside `folder` and then renames, so that `folder` is whole or missing.
    fn clone_to(&self, folder: &Path) -> Result<()> {
        let address = std::env::var(URL_VARIABLE).unwrap_or(REPOSITORY.into());
        let _activity = self.runner.activity(format!("cloning {address}"));
        let unfinished = folder.with_extension("unfinished");
        let _ = fs::remove_dir_all(&unfinished);
        let command = git()
            .with_arguments(["clone", "--quiet", "--depth=1", "--", &address])
            .with_arguments([&unfinished]);
        self.runner
            .run_tool(&command, Tool::Build)?
            .require_success("git clone")?;
        fs::rename(&unfinished, folder)
            .with_context(|| format!("cannot write {}; remove it", folder.display()))
    }

    /// Updates our own clone. The user's is left as it is, and so is ours if there is no network.
    fn pull(&self, clone: &Path) {
        if users_clone().is_some() {
            return;
        }
        let _activity = self.runner.activity("updating Library Checker's problems");
        let command = git()
            .with_arguments(["pull", "--quiet", "--ff-only"])
            .in_folder(clone);
        let pulled = self.runner.run_tool(&command, Tool::Build);
        if let Err(error) = pulled.and_then(|finished| finished.require_success("git pull")) {
            self.runner.warn(format!(
                "Library Checker's problems were not updated: {error:#}"
            ));
        }
    }

    fn generate(&self, clone: &Path, name: &str, folder: &Path) -> Result<()> {
        let _activity = self
            .runner
            .activity(format!("generating the tests of {name}"));
        let listed = listed_files(folder)?;
        let first_wrong = || {
            listed
                .iter()
                .find(|(file, hash)| sha256_of(file).as_ref() != Some(hash))
        };
        if !listed.is_empty() && first_wrong().is_none() {
            return Ok(());
        }
        // The generator would take a file that was cut short for a finished one.
        for part in ["in", "out"].map(|part| folder.join(part)) {
            if part.exists() {
                fs::remove_dir_all(&part)
                    .with_context(|| format!("cannot remove {}", part.display()))?;
            }
        }
        let command = Program::at(PYTHON)
            .with_arguments(["generate.py", "-p", name])
            .in_folder(clone);
        self.runner
            .run_tool(&command, Tool::Generator)?
            .require_success("Library Checker's generate.py")?;
        match first_wrong() {
            Some((file, _)) => Err(anyhow!(
                "{} is not the file that hash.json lists",
                files::shown(file)
            )),
            None => Ok(()),
        }
    }

    /// Returns the title, the limits and the examples of the problem `name`.
    pub fn statement(&self, name: &str) -> Result<FetchedProblem> {
        let FullTests { folder } = self.tests(name)?;
        let info = Info::read(&folder)?;
        let mut examples = Vec::new();
        for number in 0.. {
            let Ok(input) = fs::read_to_string(folder.join(format!("in/example_{number:02}.in")))
            else {
                break;
            };
            let output = fs::read_to_string(folder.join(format!("out/example_{number:02}.out")))?;
            examples.push(Example { input, output });
        }
        Ok(FetchedProblem {
            title: info.title.unwrap_or(name.into()),
            seconds: info.timelimit.map(|limit| limit.duration().as_secs_f64()),
            mebibytes: Some(MEBIBYTES),
            is_interactive: false,
            examples,
        })
    }
}

/// git, which must not wait for a password that nobody can type.
fn git() -> Program {
    Program::at("git").with_variable("GIT_TERMINAL_PROMPT", "0")
}

fn sha256_of(file: &Path) -> Option<String> {
    let hash = ring::digest::digest(&ring::digest::SHA256, &fs::read(file).ok()?);
    Some(
        hash.as_ref()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect(),
    )
}
