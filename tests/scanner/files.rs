//! `run_on_files`

use judgekit::prelude::*;
use std::fs;
use std::process::ExitCode;

#[test]
fn named_files_are_read_and_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_string();
    let double = |from: &str, to: &str| {
        run_on_files(&path(from), &path(to), |input, output| {
            while !input.at_end()? {
                read!(input, value: i32);
                output.line(2 * value);
            }
            Ok(())
        })
    };
    let written = || fs::read_to_string(path("out")).unwrap();
    fs::write(path("good"), "1 2 3").unwrap();
    fs::write(path("bad"), "4 x").unwrap();

    assert_eq!((double("good", "out"), &*written()), (ExitCode::SUCCESS, "2\n4\n6\n"));
    assert_eq!((double("bad", "out"), &*written()), (ExitCode::FAILURE, "8\n"));
    assert_eq!((double("missing", "out"), &*written()), (ExitCode::FAILURE, "8\n"));
    assert_eq!(double("good", "missing/out"), ExitCode::FAILURE);
}
