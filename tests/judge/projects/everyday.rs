//! Naming problems, and `judge run`.

use crate::sandbox::{Sandbox, json};
use predicates::prelude::*;
use predicates::str::contains;
use std::time::SystemTime;

const CAT: &str = "fn main() { eprintln!(\"hint\"); std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

#[test]
fn a_word_is_a_name_a_path_a_contest_a_letter_or_a_start() {
    let sandbox = Sandbox::with_package("p");
    let names = ["abc1-a", "abc1-b", "abc1-c", "abc10-a", "abc10-b", "watermelon", "c"];
    for name in names {
        let path = format!("src/bin/{name}/main.rs");
        sandbox.write(&path, "fn main() {}").sample(name, "", "");
        std::fs::File::open(sandbox.path(path))
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
    }
    let listed = |folder: &str, word: &str| {
        let run = sandbox
            .judge_command(&["list", word, "--json"])
            .current_dir(sandbox.path(folder))
            .assert();
        let problems = json(&run.success())["problems"].clone();
        problems
            .as_array()
            .unwrap()
            .iter()
            .map(|value| value["name"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(listed("", "c"), "c");
    assert_eq!(listed("", "abc1"), "abc1-a abc1-b abc1-c");
    assert_eq!(listed("", "wat"), "watermelon");
    assert_eq!(listed("", "src/bin/abc10-b/main.rs"), "abc10-b");
    assert_eq!(listed("src/bin/abc1-b", "."), "abc1-b");
    assert_eq!(listed("samples/abc1-a", "."), "abc1-a");
    assert_eq!(listed("", ".").split(' ').count(), names.len());
    for (contest, seconds) in [("abc10", 1), ("abc1", 2)] {
        let file = std::fs::File::create(sandbox.path(format!("src/bin/{contest}-a/main.rs")));
        let later = std::time::SystemTime::now() + std::time::Duration::from_secs(seconds);
        file.unwrap().set_modified(later).unwrap();
        assert_eq!(listed("", "B"), format!("{contest}-b"));
    }
    sandbox.judge(&["list", "b"]).stderr(contains("b is abc1-b"));
    sandbox.judge(&["list", "abc10-"]).code(2).stderr(contains("abc10-a, abc10-b"));
    sandbox.judge(&["run", "abc10"]).code(2).stderr(contains("several problems"));
    sandbox
        .judge(&["list", "watremelon"])
        .code(2)
        .stderr(contains("are: watermelon, ").and(contains(", ").count(4)));
}

#[test]
fn run_uses_the_programs_own_streams_and_the_judges_stack() {
    let sandbox = Sandbox::with_package("p");
    sandbox.write("src/bin/a.rs", CAT).write("input", "from a file");
    sandbox
        .judge(&["run", "a", "input"])
        .success()
        .stdout("from a file")
        .stderr(predicates::str::starts_with("hint\ntime: "));
    sandbox.judge_command(&["run", "a"]).write_stdin("typed").assert().success().stdout("typed");
    sandbox.judge(&["run", "a", "missing"]).code(2).stderr(contains("cannot read missing"));

    sandbox.write("src/bin/a.rs", "fn main() { std::hint::black_box(&[std::hint::black_box(1u8); 50 << 20]); std::process::exit(3) }");
    sandbox.judge(&["run", "a"]).code(1).stderr(contains("exit status 3"));
    sandbox.write("src/bin/a.rs", "broken").judge(&["run", "a"]).code(1).stderr(contains("CE"));
}

#[test]
fn a_problem_with_named_files_is_judged_on_those_alone() {
    let sandbox = Sandbox::with_package("p");
    sandbox
        .write("src/bin/a.rs", "fn main() { std::fs::copy(\"cow.in\", \"cow.out\").unwrap(); }")
        .write("src/bin/a.toml", "input_file = 'cow.in'\noutput_file = 'cow.out'")
        .write("copy.sh", "cp cow.in cow.out")
        .sample("a", "moo\n", "moo\n");
    sandbox.judge(&["test"]).success();
    sandbox.judge(&["test", "a", "-c", "sh copy.sh"]).success();
    sandbox
        .judge(&["test", "a", "-c", "echo moo"])
        .code(1)
        .stdout(contains("wrote no file \"cow.out\""));
    sandbox.judge_command(&["run", "a"]).write_stdin("typed").assert().success().stdout("typed");
    assert!(!sandbox.path("cow.out").exists());
    let flood = ["test", "a", "-c", "sh -c 'echo moo > cow.out; seq 400000 >> cow.out; sleep 999'"];
    sandbox
        .judge(&[&flood[..], &["--ole", "1", "-t", "900"]].concat())
        .code(1)
        .stdout(contains("OLE"));
    sandbox
        .write("src/bin/a.toml", "output_file = '../x'")
        .judge(&["test"])
        .code(2)
        .stderr(contains("no folder"));
}
