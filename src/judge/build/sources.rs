//! A source file, or a folder of them, that stands where a command does.

use super::flavour::Options;
use super::{Build, Builder, first_lines, native};
use crate::files;
use crate::files::digest;
use crate::process::disk::{PYTHON, make_executable, runs_as_it_is};
use crate::process::{Program, Tool};
use crate::project::Project;
use crate::settings::terms::Recipe;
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
    /// Builds the source file or folder at `path`. Returns `None` if `path` is an ordinary command.
    pub(super) fn source(&self, path: &Path, options: Options) -> Result<Option<Build>> {
        // A bare word is a command even if a folder here has that name.
        let is_folder = path.is_dir() && path.components().count() > 1;
        if !is_folder && (Language::of(path).is_none() || !path.is_file()) {
            return Ok(None);
        }
        let path = std::path::absolute(path)?;
        let _activity = self
            .runner
            .activity(format!("building {}", files::shown(&path)));
        self.note_read(options.problem, files_below(&path)?);
        if Language::of(&path) == Some(Language::Python)
            && let Some(folder) = path.parent()
        {
            self.note_read(options.problem, python_modules(folder));
        }
        let path = self.with_constants(path, options.recipe)?;
        let build = if is_folder {
            self.folder(&path, options)?
        } else if runs_as_it_is(&path) {
            Build::Ready(Program::at(path))
        } else {
            self.files(&[path], options)?
        };
        Ok(Some(build))
    }

    /// A copy of a file or a folder with the recipe's constants filled in, if it names any.
    fn with_constants(&self, path: PathBuf, recipe: &Recipe) -> Result<PathBuf> {
        if recipe.constants.is_empty() {
            return Ok(path);
        }
        let (mut copies, mut names_any) = (Vec::new(), false);
        for file in files_below(&path)? {
            let original = std::fs::read(&file)?;
            let filled = recipe.constants.fill(&original);
            names_any |= filled != original;
            copies.push((file, filled));
        }
        if !names_any {
            return Ok(path);
        }
        let (home, parent) = (self.cache(digest(&copies))?, path.parent().unwrap_or(&path));
        for (file, text) in copies {
            files::write_if_changed(&home.join(file.strip_prefix(parent)?), text)?;
        }
        Ok(home.join(path.strip_prefix(parent)?))
    }

    /// A program of a Kattis package: it has `build` and `run` scripts, or sources in one language.
    fn folder(&self, folder: &Path, options: Options) -> Result<Build> {
        if folder.join("build").is_file() || folder.join("run").is_file() {
            return self.scripted(folder);
        }
        let mut sources = files_below(folder)?;
        sources.retain(|file| Language::of(file).is_some());
        if sources.is_empty() {
            bail!(
                "{} has no Rust, C, C++ or Python source, and no `run` script",
                folder.display()
            );
        }
        self.files(&sources, options)
    }

    fn files(&self, sources: &[PathBuf], options: Options) -> Result<Build> {
        let entry_point = |names: &[&str]| {
            let named = sources
                .iter()
                .find(|file| names.iter().any(|name| file.ends_with(name)));
            named
                .or(sources.first().filter(|_| sources.len() == 1))
                .with_context(|| {
                    format!(
                        "cannot tell which file beside {} is the program; name the main one main.rs or main.py",
                        sources[0].display()
                    )
                })
        };
        let of = |wanted| {
            sources
                .iter()
                .filter(move |file| Language::of(file) == Some(wanted))
        };
        if of(Language::Cpp).next().is_some() {
            let sources: Vec<_> = of(Language::Cpp).chain(of(Language::C)).collect();
            self.native(
                &native::CPP,
                options.recipe.cpp_standard.as_deref(),
                &sources,
                options,
            )
        } else if of(Language::C).next().is_some() {
            let sources: Vec<_> = of(Language::C).collect();
            self.native(&native::C, None, &sources, options)
        } else if of(Language::Rust).next().is_some() {
            let file = entry_point(&["main.rs"])?;
            let build = self
                .rust_file(file, options.problem, options.profile)?
                .build;
            self.inspected(build, options.problem, file, options.profile)
        } else {
            let script = entry_point(&["__main__.py", "main.py"])?;
            // `-B` keeps compiled modules out of the user's folder.
            Ok(Build::Ready(
                Program::at(PYTHON).with_arguments(["-B".as_ref(), script.as_os_str()]),
            ))
        }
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
            self.runner
                .info(format!("running {}", files::shown(&folder.join("build"))));
            let build = script("build")?.in_folder(home.path());
            let ended = self.runner.run_tool(&build, Tool::Build)?.ended;
            if !ended.succeeded() {
                return Ok(Build::Failed(first_lines(&ended.stderr.text()?)));
            }
        }
        script("run")
            .with_context(|| format!("{} has no `run` script after its build", folder.display()))?;
        Ok(Build::Ready(Program::owning(home, "run")))
    }

    pub(super) fn cache(&self, name: String) -> Result<PathBuf> {
        Ok(std::path::absolute(
            Project::scratch_folder(self.project, "programs").join(name),
        )?)
    }
}

/// The modules that a script in `folder` can import: those beside the script, and their packages.
fn python_modules(folder: &Path) -> Vec<PathBuf> {
    let is_module = |path: &Path| Language::of(path) == Some(Language::Python);
    let is_package = |path: &Path| {
        let mut entries = path.read_dir().into_iter().flatten().flatten();
        entries.any(|entry| is_module(&entry.path()))
    };
    walkdir::WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| is_module(entry.path()) || is_package(entry.path()))
        .flatten()
        .map(walkdir::DirEntry::into_path)
        .filter(|path| path.is_file())
        .collect()
}

/// The files below a folder, or a file itself.
fn files_below(path: &Path) -> Result<Vec<PathBuf>> {
    let walk = walkdir::WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name();
    let entries = walk.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(entries
        .into_iter()
        .map(walkdir::DirEntry::into_path)
        .filter(|path| path.is_file())
        .collect())
}
