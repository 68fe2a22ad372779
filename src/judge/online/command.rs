//! The setting `submit`: the person's own command, such as `oj submit -y {url} {file}`.

use super::{Receipt, Submission, SubmissionStatus};
use crate::process::escape::shell_command;
use crate::process::{Exit, Program, Runner, split_command};
use crate::project::Problem;
use crate::project::contests::ContestSlot;
use crate::settings::ProjectSettings;
use anyhow::{Context, Result, bail};
use std::path::PathBuf;

pub struct SubmitCommand {
    words: Vec<String>,
    /// The folder of the file that has the setting.
    folder: PathBuf,
}

/// A placeholder's name, and its value if the problem has one.
type Placeholder = (&'static str, Option<String>);

impl SubmitCommand {
    /// Returns the command with its placeholders filled in, or `None` if none is set. The problem's
    /// setting overrides the package's, so an empty one turns the package's command off.
    pub fn of(problem: Problem, submission: &Submission) -> Result<Option<Self>> {
        let (text, folder) = match problem.settings()?.submit {
            Some(text) => (text, problem.folder()),
            None => (
                ProjectSettings::of(problem.package)?
                    .submit
                    .unwrap_or_default(),
                problem.package_folder(),
            ),
        };
        let (contest, index) = ContestSlot::of(&problem)
            .map(|slot| (slot.contest, slot.index))
            .unzip();
        let placeholders: [Placeholder; 6] = [
            ("file", Some(submission.file.display().to_string())),
            ("url", submission.url.as_ref().map(|url| url.to_string())),
            ("name", Some(problem.name().into())),
            ("contest", contest),
            ("index", index),
            ("edition", Some(submission.edition.to_string())),
        ];
        // The command is split first, so that no value can add a word.
        let words = split_command(&text)
            .context("it has an unclosed quote")
            .and_then(|words| {
                words
                    .iter()
                    .map(|word| fill(word, &placeholders))
                    .collect::<Result<Vec<_>>>()
            });
        let words = words.context("in the setting `submit`")?;
        Ok((!words.is_empty()).then(|| Self {
            words,
            folder: folder.into(),
        }))
    }

    pub fn text(&self) -> String {
        shell_command(&self.words)
    }

    pub(super) fn run(&self, runner: &Runner) -> Result<Receipt> {
        let name = &self.words[0];
        let program = Program::at(name)
            .with_arguments(&self.words[1..])
            .in_folder(&self.folder);
        runner.info(format!("running: {}", self.text()));
        Ok(match runner.hand_over(&program)? {
            Some(Exit::Status(0)) => Receipt::new(
                SubmissionStatus::Forwarded,
                format!("`{name}` finished without an error; see the judge's site for the verdict"),
            ),
            // Some commands fail when they could not send, and others on a bad verdict.
            Some(exit) => Receipt::new(
                SubmissionStatus::Unknown,
                format!("`{name}` failed: {exit}"),
            ),
            None => Receipt::new(
                SubmissionStatus::Unknown,
                format!("`{name}` was interrupted"),
            ),
        })
    }
}

/// Replaces each `{name}` in `word` with its value. Braces around anything but a lower-case word
/// stay, as does a shell's `${name}`.
fn fill(word: &str, placeholders: &[Placeholder]) -> Result<String> {
    let mut filled = String::new();
    let mut rest = word;
    while let Some((before, after)) = rest.split_once('{') {
        filled += before;
        let is_name =
            |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase());
        let Some((name, after)) = after
            .split_once('}')
            .filter(|(name, _)| is_name(name) && !before.ends_with('$'))
        else {
            filled.push('{');
            rest = after;
            continue;
        };
        match placeholders.iter().find(|(known, _)| *known == name) {
            Some((_, Some(value))) => {
                filled.push_str(value);
                rest = after;
            }
            Some((_, None)) => {
                bail!("it uses {{{name}}}, and the problem's settings have no `{name}`")
            }
            None => {
                let known: Vec<_> = placeholders
                    .iter()
                    .map(|(name, _)| format!("{{{}}}", name))
                    .collect();
                bail!("{{{name}}} is unknown; use one of {}", known.join(", "))
            }
        }
    }
    Ok(filled + rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_read_as_a_placeholder() {
        let placeholders = [("file", Some("a {url} b".into())), ("url", None)];
        let filled =
            |word: &str| fill(word, &placeholders).unwrap_or_else(|error| error.to_string());
        assert_eq!(filled("-f={file},{file}"), "-f=a {url} b,a {url} b");
        assert_eq!(
            filled("{}{ x }${file}{{file}}{"),
            "{}{ x }${file}{a {url} b}{"
        );
        assert_eq!(
            filled("{url}"),
            "it uses {url}, and the problem's settings have no `url`"
        );
        assert_eq!(
            filled("{path}"),
            "{path} is unknown; use one of {file}, {url}"
        );
    }
}
