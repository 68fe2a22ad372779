//! A source file, or a folder of them, that stands where a command does.

use super::freshness::{Contents, prerequisites};
use super::{Build, Builder, Profile, digest, first_lines, lock, private_copy};
use crate::process::disk::{PYTHON, make_executable, runs_as_it_is};
use crate::process::{Limits, Program};
use crate::workspace::{Problem, Project, files};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Rust,
    C,
    Cpp,
    Python,
}

impl Language {
    fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_str()? {
            "rs" => Some(Self::Rust),
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" | "C" => Some(Self::Cpp),
            "py" | "py3" => Some(Self::Python),
            _ => None,
        }
    }
}

/// Whether `file` needs a project's library and dependencies, if there is a project.
pub fn is_rust_file(file: &Path) -> bool {
    Language::of(file) == Some(Language::Rust)
}

impl Builder<'_> {
    /// Nothing if `path` is no source, and so is a command like any other.
    pub(super) fn source(
        &self,
        path: &Path,
        problem: Option<Problem>,
        profile: Profile,
    ) -> Result<Option<Build>> {
        // A bare word is a command even if a folder here has that name.
        let is_folder = path.is_dir() && path.components().count() > 1;
        if !is_folder && (Language::of(path).is_none() || !path.is_file()) {
            return Ok(None);
        }
        let path = std::path::absolute(path)?;
        let _activity = self.runner.activity(format!("building {}", files::shown(&path)));
        Ok(Some(match is_folder {
            true => self.folder(&path, problem, profile)?,
            false if runs_as_it_is(&path) => Build::Ready(Program::at(path)),
            false => self.files(&[path], problem, profile)?,
        }))
    }

    /// A program of a Kattis package: it has `build` and `run` scripts, or sources in one language.
    fn folder(&self, folder: &Path, problem: Option<Problem>, profile: Profile) -> Result<Build> {
        if folder.join("build").is_file() || folder.join("run").is_file() {
            return self.scripted(folder);
        }
        let mut sources = files_below(folder)?;
        sources.retain(|file| Language::of(file).is_some());
        if sources.is_empty() {
            bail!("{} has no Rust, C, C++ or Python source, and no `run` script", folder.display());
        }
        self.files(&sources, problem, profile)
    }

    fn files(
        &self,
        sources: &[PathBuf],
        problem: Option<Problem>,
        profile: Profile,
    ) -> Result<Build> {
        let entry_point = |names: &[&str]| {
            let named = sources.iter().find(|file| names.iter().any(|name| file.ends_with(name)));
            named.or(sources.first().filter(|_| sources.len() == 1)).with_context(|| {
                format!("cannot tell which file beside {} is the program", sources[0].display())
            })
        };
        let of = |wanted| sources.iter().filter(move |file| Language::of(file) == Some(wanted));
        if of(Language::Cpp).next().is_some() {
            let sources: Vec<_> = of(Language::Cpp).chain(of(Language::C)).collect();
            self.native(["CXX", "g++", "-std=gnu++20"], &sources, problem, profile)
        } else if of(Language::C).next().is_some() {
            let sources: Vec<_> = of(Language::C).collect();
            self.native(["CC", "gcc", "-std=gnu17"], &sources, problem, profile)
        } else if of(Language::Rust).next().is_some() {
            self.rust_file(entry_point(&["main.rs"])?, problem, profile)
        } else {
            let script = entry_point(&["__main__.py", "main.py"])?;
            // `-B` keeps compiled modules out of the user's folder.
            Ok(Build::Ready(
                Program::at(PYTHON).with_arguments(["-B".as_ref(), script.as_os_str()]),
            ))
        }
    }

    /// Compiles C or C++, unless the sources and their headers are as they were last time.
    fn native(
        &self,
        [variable, usual_compiler, standard]: [&str; 3],
        sources: &[&PathBuf],
        problem: Option<Problem>,
        profile: Profile,
    ) -> Result<Build> {
        let command = std::env::var(variable).unwrap_or(usual_compiler.into());
        let mut flags = vec!["-O2".to_string(), standard.to_string()];
        flags.extend(self.flavour(problem, profile)?.cfg.map(|name| format!("-D{name}")));
        // Library Checker keeps `testlib.h` in a folder of this name at its repository's root.
        let mut shared = sources[0].ancestors().map(|folder| folder.join("common"));
        let shared = shared.find(|folder| folder.join("testlib.h").is_file());
        flags.extend(shared.map(|folder| format!("-I{}", folder.display())));

        let folder = self.cache(digest((&command, &flags, sources)))?;
        let _lock = lock(self.runner, &folder)?;
        let binary = folder.join(format!("program{}", std::env::consts::EXE_SUFFIX));
        let record = folder.join("contents");
        if !Contents::load(&record).is_current() {
            self.runner.note(format!("building {}", files::shown(sources[0])));
            let compiler = command.parse::<Program>()?.with_arguments(flags);
            let mut read = Vec::new();
            for source in sources {
                let list = folder.join("headers.d");
                let listing =
                    compiler.with_arguments(["-MM", "-MF"]).with_arguments([&list, *source]);
                self.runner.run(&listing, None, Limits::NONE)?;
                read.extend(prerequisites(&list).into_iter().flatten().chain([(*source).clone()]));
            }
            // Taken first, so that a save during the build is noticed next time.
            let before = Contents::of(read);
            let compiler = compiler.with_arguments(sources).with_arguments([
                "-lm".as_ref(),
                "-o".as_ref(),
                binary.as_os_str(),
            ]);
            files::write(&record, "")?;
            let ended = self.runner.run(&compiler, None, Limits::NONE)?.ended;
            if !ended.succeeded() {
                return Ok(Build::Failed(first_lines(&ended.stderr.text()?)));
            }
            before.save(&record)?;
        }
        private_copy(&binary, &folder).map(Build::Ready)
    }

    /// Runs the `build` script in a copy of the folder, so that the package stays as it is.
    fn scripted(&self, folder: &Path) -> Result<Build> {
        let cache = self.cache(digest(folder))?;
        std::fs::create_dir_all(&cache)?;
        let home = tempfile::TempDir::with_prefix_in("run-", &cache)?;
        files::copy_folder(folder, home.path())?;
        let script = |name: &str| {
            let path = home.path().join(name);
            make_executable(&path).map(|()| Program::at(path))
        };
        if folder.join("build").is_file() {
            self.runner.note(format!("running {}", files::shown(&folder.join("build"))));
            let build = script("build")?.in_folder(home.path());
            let ended = self.runner.run(&build, None, Limits::NONE)?.ended;
            if !ended.succeeded() {
                return Ok(Build::Failed(first_lines(&ended.stderr.text()?)));
            }
        }
        script("run")
            .with_context(|| format!("{} has no `run` after its build", folder.display()))?;
        Ok(Build::Ready(Program::owning(home, "run")))
    }

    fn cache(&self, name: String) -> Result<PathBuf> {
        Ok(std::path::absolute(Project::scratch_folder(self.project, "programs").join(name))?)
    }
}

fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name();
    Ok(walk
        .into_iter()
        .map(|entry| entry.map(walkdir::DirEntry::into_path))
        .collect::<Result<_, _>>()?)
}
