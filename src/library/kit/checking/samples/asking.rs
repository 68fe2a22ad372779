//! Lets `judge` decide.

use super::package::TestedProblem;
use super::{FailedSample, MOST_MEMORY_MIB, MOST_OUTPUT_MIB, PATIENCE, say};
use crate::kit::checking::PlainSettings;
use crate::kit::checking::data::Data;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

/// Windows limits the length of a command.
const MOST_AT_ONCE: usize = 300;

/// Why `judge` is not at hand.
pub struct Absence(String);

impl Absence {
    /// The error for a problem with `what` in it.
    pub fn keeps_from(&self, what: &str) -> String {
        format!(
            "only `judge` can follow {what}, and {}.\n\
             Put it on the PATH, or name it in the variable JUDGE. To have GitHub install it, \
             set JUDGE_REPOSITORY in .github/workflows/samples.yml",
            self.0
        )
    }
}

/// Each problem is named, so `judge` skips none for lack of a case or of an interactor.
pub fn ask_judge(
    root: &Path,
    problems: &[&TestedProblem],
    judge: Option<&Path>,
) -> Result<Vec<FailedSample>, Absence> {
    let mut failures = Vec::new();
    for batch in problems.chunks(MOST_AT_ONCE) {
        let names = batch.iter().map(|problem| problem.name.as_ref());
        failures.extend(test(
            root,
            judge,
            &Vec::from_iter([OsStr::new("--")].into_iter().chain(names)),
        )?);
    }
    Ok(failures)
}

/// Has `judge` test the problem that has these `settings` on one case. The error is its report.
pub fn ask_judge_about(settings: &PlainSettings, input: &str, answer: &str) -> Result<(), String> {
    let name = format!("judgekit-{}-{:?}", std::process::id(), std::thread::current().id());
    let folder = std::env::temp_dir().join(name);
    let write = |file, text| std::fs::write(folder.join(file), text);
    let written = std::fs::create_dir(&folder)
        .and_then(|()| write("generated.in", input))
        .and_then(|()| write("generated.out", answer));
    written.map_err(|error| format!("cannot write in {}: {error}", folder.display()))?;
    let failures =
        test(".".as_ref(), None, &[settings.source.as_ref(), "-d".as_ref(), folder.as_ref()]);
    let _ = std::fs::remove_dir_all(folder);
    let what = settings.needs_judge.as_deref().unwrap_or_default();
    let failures = failures.map_err(|absence| absence.keeps_from(what))?;
    failures.first().map_or(Ok(()), |failure| Err(failure.detail.clone()))
}

fn test(
    root: &Path,
    judge: Option<&Path>,
    arguments: &[&OsStr],
) -> Result<Vec<FailedSample>, Absence> {
    let judge = judge.map(OsString::from).or(std::env::var_os("JUDGE")).unwrap_or("judge".into());
    let limits = [("tle", PATIENCE.as_secs()), ("mle", MOST_MEMORY_MIB), ("ole", MOST_OUTPUT_MIB)];
    let output = Command::new(judge)
        .current_dir(root)
        .args(["test", "--json"])
        .args(limits.map(|(flag, limit)| format!("--{flag}={limit}")))
        .args(arguments)
        .output();
    let output = output.map_err(|error| Absence(format!("it did not start: {error}")))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let report = Data::of_json(&String::from_utf8_lossy(&output.stdout));
    let report = report.filter(|report| report["cases"] != Data::Null);
    let report = report.ok_or(Absence(format!("it gave no report: {}", stderr.trim_end())))?;
    stderr.lines().filter(|line| line.starts_with("warning: ")).for_each(say);

    let text = |data: &Data| data.text().unwrap_or_default().to_string();
    let failed = report["cases"].items().iter().filter(|case| case["verdict"].text() != Some("AC"));
    let failed = failed.map(|case| FailedSample {
        problem: text(&case["problem"]),
        case: text(&case["name"]),
        detail: format!("{}\nverdict: {}", text(&case["detail"]), text(&case["verdict"])),
    });
    let errors = report["errors"].items().iter();
    let errors =
        errors.map(|entry| FailedSample::of_all(&text(&entry["problem"]), text(&entry["message"])));
    let mut failures: Vec<FailedSample> = failed.chain(errors).collect();
    if failures.is_empty() && !output.status.success() {
        failures.push(FailedSample::of_all("judge", format!("{}\n{stderr}", output.status)));
    }
    Ok(failures)
}
