//! Compiles a bundle as its judge would, and runs it on the samples.

use crate::judging::verdict::{Rules, Verdict};
use crate::process::{Exit, Limits, Program, run};
use crate::ui::console;
use crate::ui::{progress, terminal};
use crate::workspace::cargo::first_lines;
use crate::workspace::cases::Case;
use anyhow::Result;
use std::fs;

/// `program` is the bundle and its driver; `rustc` has its flags already. Returns the cause of a failure.
pub fn disprove(
    program: &str,
    rustc: Program,
    edition: &str,
    samples: Option<(&Rules, &[Case])>,
) -> Result<Option<String>> {
    let _spinner = progress::spinner("proving the bundle".into());
    let folder = tempfile::TempDir::with_prefix("judge-")?;
    let binary = folder.path().join(format!("bundle{}", std::env::consts::EXE_SUFFIX));
    fs::write(folder.path().join("bundle.rs"), program)?;

    let compiled = run(
        &rustc.with_arguments(["--edition", edition, "bundle.rs"]).in_folder(folder.path()),
        None,
        Limits::NONE,
    )?;
    let messages = first_lines(&compiled.stderr_head()?);
    if compiled.exit != Exit::Status(0) {
        return Ok(Some(format!(
            "it does not compile as edition {edition} (--no-verify prints it anyway)\n{messages}"
        )));
    } else if !messages.is_empty() {
        console::note(messages);
    }

    let Some((rules, cases)) = samples else {
        return Ok(None);
    };
    for case in cases {
        let outcome = rules.judge(&Program::at(&binary).in_folder(folder.path()), case)?;
        if outcome.verdict != Verdict::Accepted {
            let detail = terminal::indented(&outcome.detail);
            return Ok(Some(format!(
                "it gets {} on the sample {}\n{detail}",
                outcome.verdict, case.name
            )));
        }
    }
    Ok(None)
}
