//! Makes more inputs with the bin `gen` of a contest's tools.
//!
//! `gen seeds.txt` writes `in/0000.txt` and so on, one for each seed. The generator runs in a
//! scratch folder, so that no input which the user already has is replaced.

use crate::build::Builder;
use crate::cases;
use crate::files;
use crate::process::{Tool, temporary_folder};
use crate::project::Problem;
use anyhow::{Context, Result};
use std::path::Path;

/// How many inputs are made if there are none, and the tools list no seeds.
const USUAL_COUNT: usize = 100;

/// Fills `tools/in` up to `wanted` inputs. With no such wish, fills it only if it is empty.
pub fn ensure_inputs(
    builder: &Builder,
    problem: Problem,
    tools: &Path,
    wanted: Option<usize>,
) -> Result<()> {
    let folder = tools.join("in");
    let present = cases::all_files(&folder)?.cases().count();
    if present >= wanted.unwrap_or(1) {
        return Ok(());
    }
    let listed = std::fs::read_to_string(tools.join("seeds.txt")).unwrap_or_default();
    let listed: Vec<&str> = listed
        .trim_start_matches('\u{feff}')
        .split_whitespace()
        .collect();
    let count = wanted.unwrap_or(if listed.is_empty() {
        USUAL_COUNT
    } else {
        listed.len()
    });
    let generator = builder
        .contest_tools(problem)?
        .and_then(|tools| tools.program("gen"));
    let generator = generator.with_context(|| {
        format!(
            "{} has {present} inputs, and the tools have no bin `gen` to make more",
            files::shown(&folder)
        )
    })?;

    let _activity = builder.runner.activity("making inputs");
    let scratch = temporary_folder()?;
    std::fs::create_dir(scratch.path().join("in"))?;
    files::write(&scratch.path().join("seeds.txt"), seeds(&listed, count))?;
    let command = generator
        .with_arguments(["seeds.txt"])
        .in_folder(scratch.path());
    builder
        .runner
        .run_tool(&command, Tool::Build)?
        .require_success("the tools' gen")?;
    let made = cases::all_files(&scratch.path().join("in"))?;
    let paths = made.cases().map(|case| {
        (
            &case.input,
            folder.join(case.input.file_name().unwrap_or_default()),
        )
    });
    for (made, path) in paths
        .filter(|(_, path)| !path.exists())
        .take(count - present)
    {
        builder.runner.cancel.check()?;
        files::write_from(&path, std::fs::File::open(made)?)?;
    }
    Ok(())
}

/// Returns `count` seeds, one a line: the `listed` ones, and then numbers that are not among them.
fn seeds(listed: &[&str], count: usize) -> String {
    let numbers = (listed.len()..).map(|number| number.to_string());
    let fresh = numbers.filter(|number| !listed.contains(&number.as_str()));
    let all = listed.iter().map(|seed| seed.to_string()).chain(fresh);
    all.take(count).map(|seed| seed + "\n").collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_seed_comes_twice() {
        assert_eq!(super::seeds(&["7", "3"], 4), "7\n3\n2\n4\n");
    }
}
