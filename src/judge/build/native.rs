//! Compiles C and C++, unless the sources and their headers are as they were last time.

use super::flavour::Options;
use super::freshness::{Contents, prerequisites};
use super::{Build, Builder, first_lines, lock, private_copy};
use crate::files;
use crate::files::digest;
use crate::process::{Program, Tool};
use anyhow::Result;
use std::path::PathBuf;

/// The environment variables that tell the compiler where else to look for headers.
const SEARCH_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
/// The most parts that we expect in the name of a header, such as `atcoder/dsu.hpp`.
const DEEPEST_NAME: usize = 3;

pub struct NativeCompiler {
    /// The environment variable that can name another compiler.
    variable: &'static str,
    command: &'static str,
    standard: &'static str,
}

pub const C: NativeCompiler = NativeCompiler {
    variable: "CC",
    command: "gcc",
    standard: "gnu17",
};
pub const CPP: NativeCompiler = NativeCompiler {
    variable: "CXX",
    command: "g++",
    standard: "gnu++20",
};

impl Builder<'_> {
    /// Compiles `sources` to `standard`. If that fails, tries our usual standard, as an old
    /// compiler may not know the first.
    pub(super) fn native(
        &self,
        compiler: &NativeCompiler,
        standard: Option<&str>,
        sources: &[&PathBuf],
        options: Options,
    ) -> Result<Build> {
        let command = std::env::var(compiler.variable).unwrap_or(compiler.command.into());
        let standards: Vec<&str> = standard.into_iter().chain([compiler.standard]).collect();
        let home = sources[0].parent().expect("a source is in a folder");
        let mut flags = vec!["-O2".to_string(), format!("-idirafter{}", home.display())];
        let judges_flags = self.flavour(options.problem, options.profile)?.flags;
        let cfg = judges_flags
            .iter()
            .filter_map(|flag| flag.strip_prefix("--cfg="));
        flags.extend(cfg.map(|name| format!("-D{name}")));
        // Library Checker keeps `testlib.h` in a folder of this name at its repository's root.
        // A link may lead into that repository.
        let real = sources[0].canonicalize()?;
        let mut shared = sources[0]
            .ancestors()
            .chain(real.ancestors())
            .map(|folder| folder.join("common"));
        let shared = shared.find(|folder| folder.join("testlib.h").is_file());
        flags.extend(shared.map(|folder| format!("-I{}", folder.display())));
        let searched: Vec<PathBuf> = (SEARCH_VARIABLES.iter().flat_map(std::env::var_os))
            .flat_map(|list| Vec::from_iter(std::env::split_paths(&list)))
            .map(|folder| std::env::current_dir().unwrap_or_default().join(folder))
            .chain([home.to_owned()])
            .collect();

        let folder = self.cache(digest((&command, &flags, &standards, &searched, sources)))?;
        let _lock = lock(self.runner, &folder)?;
        let binary = folder.join(format!("program{}", std::env::consts::EXE_SUFFIX));
        let record = folder.join("contents");
        let mut contents = Contents::load(&record);
        let mut failure = None;
        if !contents.is_current() {
            self.runner
                .info(format!("building {}", files::shown(sources[0])));
            files::write(&record, "")?;
            for standard in standards {
                let compiler = command.parse::<Program>()?.with_arguments(&flags);
                let compiler = compiler.with_arguments([format!("-std={standard}")]);
                // Taken first, so that a save during the build is noticed next time.
                contents = self.inputs(&compiler, sources, &searched)?;
                let compiler = compiler
                    .with_arguments(sources)
                    .with_arguments(["-lm", "-o"]);
                let ended = self
                    .runner
                    .run_tool(&compiler.with_arguments([&binary]), Tool::Compiler)?
                    .ended;
                if ended.succeeded() {
                    contents.save(&record)?;
                    failure = None;
                    break;
                }
                failure.get_or_insert(first_lines(&ended.stderr.text()?));
            }
        }
        self.note_read(options.problem, contents.paths());
        match failure {
            Some(errors) => Ok(Build::Failed(errors)),
            None => private_copy(&binary, &folder).map(Build::Ready),
        }
    }

    /// Returns digests of the sources and all their headers. If the compiler does not list the
    /// headers, the result is empty, and the program is built every time.
    fn inputs(
        &self,
        compiler: &Program,
        sources: &[&PathBuf],
        searched: &[PathBuf],
    ) -> Result<Contents> {
        let mut read: Vec<PathBuf> = Vec::new();
        for source in sources {
            let listing = compiler
                .with_arguments(["-M", "-MT", "program"])
                .with_arguments([source]);
            let listed = files_in_rule(
                &self
                    .runner
                    .run_tool(&listing, Tool::Compiler)?
                    .stdout
                    .text()?,
            );
            if listed.is_empty() || !listed.iter().all(|file| file.is_file()) {
                return Ok(Contents::default());
            }
            read.extend(listed);
        }
        // A new header of the same name would be found first, so its absence is recorded too.
        let names = read.iter().flat_map(|file| {
            file.ancestors()
                .skip(1)
                .take(DEEPEST_NAME)
                .flat_map(|folder| file.strip_prefix(folder))
        });
        let rivals: Vec<PathBuf> = names
            .flat_map(|name| searched.iter().map(move |folder| folder.join(name)))
            .collect();
        Ok(Contents::of(read.into_iter().chain(rivals)))
    }
}

/// Returns the files in a makefile's rule. Unlike rustc, C compilers escape more than spaces.
fn files_in_rule(makefile: &str) -> Vec<PathBuf> {
    let unescaped = |file: String| {
        file.replace("\\#", "#")
            .replace("\\:", ":")
            .replace("$$", "$")
    };
    prerequisites(makefile)
        .into_iter()
        .map(|file| unescaped(file).into())
        .collect()
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    #[test]
    fn a_rule_is_read_as_make_reads_it() {
        let rule = "program: /c\\#/a\\ b.cpp \\\r\n /$$x/$$$$.h\nother: c.h\n";
        assert_eq!(
            super::files_in_rule(rule),
            ["/c#/a b.cpp", "/$x/$$.h"].map(PathBuf::from)
        );
    }
}
