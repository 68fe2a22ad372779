//! `cargo test` gives each problem the verdict that `judge test` does.

use crate::sandbox::{Sandbox, json, stdout};
use predicates::prelude::*;
use predicates::str::contains;
use std::collections::BTreeSet;

/// What a problem must get. Each has one case, whose answer is `Yes 1000`.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Passes,
    Fails,
    /// It passes, but without `judge` it fails with this in its message.
    NeedsJudge(&'static str),
    Skipped,
}
use Fate::*;

const RIGHT: &str = r#""Yes 1000""#;
const WRONG: &str = r#""No""#;
const DEEP: &str =
    r#"{ std::hint::black_box(&[std::hint::black_box(1u8); 30 << 20]); "Yes 1000" }"#;

const COUNTER: &str = r#"{ static mut RUNS: u8 = 0; "Yes 1000" }"#;

fn right_if(condition: &str) -> String {
    format!("if {condition} {{ {RIGHT} }} else {{ {WRONG} }}")
}

/// The name, the settings, what it prints, and its fate.
fn problems() -> Vec<(&'static str, &'static str, String, Fate)> {
    let title = "\u{feff}title = \"\"\"\r\nA # \\\"b\\\"\r\nchecker = 'x'\"\"\"\r\n'our_limits' = [\r\n 'time', # ours\r\n]\r\n";
    vec![
        ("plain", "", RIGHT.into(), Passes),
        ("wrong", "", WRONG.into(), Fails),
        ("crash", "", r#"{ println!("Yes 1000"); None::<u8>.unwrap() }"#.into(), Fails),
        ("deep", "", DEEP.into(), Passes),
        ("spelled", title, RIGHT.into(), Passes),
        ("release", "", right_if("!cfg!(debug_assertions)"), Passes),
        ("debug", "", right_if("cfg!(debug_assertions)"), Fails),
        (
            "cfg-right",
            "judge = 'AtCoder'",
            right_if("cfg!(all(atcoder, not(mine))) && judgekit::ONLINE"),
            Passes,
        ),
        ("cfg-wrong", "judge = 'atcoder'", right_if("!cfg!(atcoder)"), Fails),
        ("cfg-unknown", "judge = 'elsewhere'", right_if("!cfg!(atcoder)"), Passes),
        ("feature-right", "", right_if("cfg!(feature = \"fast\")"), Passes),
        ("feature-wrong", "", right_if("!cfg!(feature = \"fast\")"), Fails),
        ("feature-own", "features = []", right_if("!cfg!(feature = \"fast\")"), Passes),
        ("near", "error = 1e-2\nignore_case = true", r#""yes 1001.0""#.into(), Passes),
        ("integer", "error = 1e-2", r#""Yes 1001""#.into(), Fails),
        ("kattis", "error = 1e-2\njudge = 'kattis'", r#""Yes 1001""#.into(), Passes),
        ("tokens", "compare = 'tokens'", r#""Yes\n1000""#.into(), Passes),
        ("exact", "compare = 'exact'", r#""Yes 1000 ""#.into(), Fails),
        ("bad-type", "memory_limit = 'lots'", RIGHT.into(), Fails),
        ("bad-range", "time_limit = 0", RIGHT.into(), Fails),
        ("bad-key", "time_limt = 1", RIGHT.into(), Fails),
        ("bad-number", "error = .5", RIGHT.into(), Fails),
        ("bad-repeat", "title = 'a'\ntitle = 'b'", RIGHT.into(), Fails),
        ("bad-unsolved", "unsolved = true\ncompare = 'loosely'", RIGHT.into(), Fails),
        ("checked", "checker = 'true'", WRONG.into(), NeedsJudge("`checker`")),
        ("rejected", "checker = 'false'", RIGHT.into(), Fails),
        ("dialogue", "interactor = 'true'", WRONG.into(), NeedsJudge("`interactor`")),
        ("no-interactor", "interactive = true", RIGHT.into(), Fails),
        ("no-case", "interactor = 'true'", RIGHT.into(), Fails),
        ("misnamed", "", RIGHT.into(), Fails),
        ("counter", "judge = 'leetcode'", COUNTER.into(), Fails),
        ("no-answer", "", RIGHT.into(), Fails),
        ("files", "input_file = 'a.in'", RIGHT.into(), NeedsJudge("`input_file`")),
        ("package", "", r#""YES 1000""#.into(), NeedsJudge("Kattis package")),
        ("given-up", "unsolved = true", WRONG.into(), Skipped),
        ("example", "", WRONG.into(), Fails),
        ("elsewhere", "", WRONG.into(), Fails),
    ]
}

fn project() -> Sandbox {
    let sandbox = Sandbox::initialised();
    let tables =
        "[features]\nfast = []\n[[bin]]\nname = 'elsewhere'\npath = 'other/elsewhere.rs'\n";
    sandbox
        .edit("Cargo.toml", "names =", "features = ['fast']\nnames =")
        .write("Cargo.toml", sandbox.read("Cargo.toml") + tables)
        .write("src/lib.rs", sandbox.read("src/lib.rs") + "pub const ONLINE: bool = cfg!(atcoder);")
        .write(".cargo/config.toml", "build.rustflags = ['--cfg', 'mine']");
    for (name, settings, printed, _) in problems() {
        let folder = match name {
            "example" => "examples",
            "elsewhere" => "other",
            _ => "src/bin",
        };
        sandbox
            .write(
                &format!("{folder}/{name}.rs"),
                format!("fn main() {{ println!(\"{{}}\", {printed}) }}"),
            )
            .write(&format!("{folder}/{name}.toml"), settings)
            .sample(name, "", "Yes 1000\n");
    }
    for path in
        ["no-case/1.in", "no-case/1.out", "no-answer/1.out", "package/1.in", "package/1.out"]
    {
        std::fs::remove_file(sandbox.path("samples").join(path)).unwrap();
    }
    sandbox
        .write("samples/misnamed/input2.txt", "")
        .write("samples/package/problem.yaml", "")
        .write("samples/package/data/sample/1.in", "")
        .write("samples/package/data/sample/1.ans", "Yes 1000\n");
    sandbox
}

fn named(is_wanted: impl Fn(Fate) -> bool) -> BTreeSet<String> {
    problems()
        .into_iter()
        .filter(|(_, _, _, fate)| is_wanted(*fate))
        .map(|(name, ..)| name.to_string())
        .collect()
}

/// The problems that `cargo test` blames, and all that it printed.
fn cargo_test(sandbox: &Sandbox, judge: &str) -> (BTreeSet<String>, String) {
    let mut cargo = assert_cmd::Command::from(sandbox.command("cargo"));
    let run = cargo.args(["test", "--test", "samples"]).env("JUDGE", judge).assert().failure();
    let run = run.stderr(contains("skipping given-up: it is marked as unsolved"));
    let text = stdout(&run);
    let blamed = text.lines().filter_map(|line| Some(line.split_once("::")?.0.to_string()));
    (&blamed.collect() & &named(|_| true), text)
}

#[test]
fn every_kind_of_problem_gets_one_verdict() {
    let sandbox = project();
    // The binary of an example stays behind when its source is edited.
    sandbox.edit("examples/example.rs", WRONG, RIGHT).cargo("build --examples").success();
    sandbox.edit("examples/example.rs", RIGHT, WRONG);

    let names = named(|_| true);
    let words: Vec<_> = ["test", "--json", "-t", "60"]
        .into_iter()
        .chain(names.iter().map(|name| &**name))
        .collect();
    let report = json(&sandbox.judge(&words).code(2));
    let failed = report["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "AC");
    let blamed = failed.chain(report["errors"].as_array().unwrap());
    let blamed: BTreeSet<_> =
        blamed.map(|value| value["problem"].as_str().unwrap().to_string()).collect();
    assert_eq!(blamed, named(|fate| fate == Fails));

    let (blamed, text) = cargo_test(&sandbox, env!("CARGO_BIN_EXE_judge"));
    assert_eq!(blamed, named(|fate| fate == Fails), "{text}");

    let (blamed, text) = cargo_test(&sandbox, "no-such-judge");
    assert_eq!(blamed, named(|fate| matches!(fate, Fails | NeedsJudge(_))), "{text}");
    let reasons = problems().into_iter().filter_map(|(name, .., fate)| match fate {
        NeedsJudge(reason) => Some((name, reason)),
        _ => None,
    });
    for (name, reason) in reasons.chain([("bad-type", "`memory_limit`")]) {
        let is_named = |line: &str| line.starts_with(&format!("{name}::")) && line.contains(reason);
        assert!(text.lines().any(is_named) && text.contains("JUDGE_REPOSITORY"), "{name}: {text}");
    }

    sandbox.edit("Cargo.toml", "features = ['fast']", "feature = ['fast']");
    assert!(cargo_test(&sandbox, "no-such-judge").0.contains("plain"));
}

#[test]
fn without_judge_an_older_file_moved_over_a_source_is_noticed_too() {
    let sandbox = Sandbox::initialised();
    sandbox
        .write("src/bin/a.rs", "fn main() {}")
        .sample("a", "", "")
        .write("old.rs", "fn main() { print!(\"2\") }");
    let test = || {
        let mut cargo = assert_cmd::Command::from(sandbox.command("cargo"));
        cargo.args(["test", "--test", "samples"]).env("JUDGE", "no-such-judge").assert()
    };
    test().success();
    std::fs::rename(sandbox.path("old.rs"), sandbox.path("src/bin/a.rs")).unwrap();
    test().failure().stdout(contains("a::1: first difference"));
}

#[test]
fn an_unsolved_problem_is_skipped_unless_it_is_named_alone() {
    let sandbox = Sandbox::with_package("p");
    for name in ["a", "b"] {
        sandbox.write(&format!("src/bin/{name}.rs"), "fn main() {}").sample(name, "", "");
    }
    sandbox.write("src/bin/b.toml", "unsolved = true").write("samples/b/1.out", "more");
    for words in [&["test"][..], &["test", "a", "b"], &["test", "."]] {
        let run = sandbox.judge(&[words, &["--json", "--junit", "report.xml"]].concat()).success();
        assert_eq!(json(&run)["skipped"][0]["problem"], "b");
        run.stderr(contains("skipping b: it is marked as unsolved"));
        assert!(sandbox.read("report.xml").contains("<skipped"));
    }
    sandbox.judge(&["test", "b"]).code(1).stderr(contains("remove").not());
    sandbox.write("samples/b/1.out", "").write("src/bin/a.toml", "unsolved = true");
    sandbox
        .judge(&["test", "b"])
        .success()
        .stderr(contains("remove `unsolved = true` from src/bin/b.toml"));
    sandbox.judge(&["test"]).success().stderr(contains("skipping").count(2));
    assert_eq!(sandbox.read("src/bin/b.toml"), "unsolved = true");
}

#[test]
fn the_workflow_installs_judge_only_from_the_users_address() {
    let sandbox = Sandbox::initialised();
    let workflow: serde_json::Value =
        serde_saphyr::from_str(&sandbox.read(".github/workflows/samples.yml")).unwrap();
    assert_eq!(workflow["env"]["JUDGE_REPOSITORY"], "");
    let step = workflow["jobs"]["samples"]["steps"][3]["run"].as_str().unwrap();
    let run = |address: &str| {
        let mut shell = assert_cmd::Command::from(sandbox.command("bash"));
        let script = format!("cargo() {{ printf '[%s]' \"$@\"; }}\n{step}");
        shell.args(["-ec", &script]).env("JUDGE_REPOSITORY", address).assert().success()
    };
    run("").stdout(contains("JUDGE_REPOSITORY is not set"));
    run("file:///my copy").stdout(contains("[install]").and(contains("[--git][file:///my copy]")));
}

#[test]
fn the_workflow_verifies_only_a_project_with_such_a_problem() {
    let sandbox = Sandbox::initialised();
    let workflow: serde_json::Value =
        serde_saphyr::from_str(&sandbox.read(".github/workflows/samples.yml")).unwrap();
    let step = workflow["jobs"]["samples"]["steps"][5]["run"].as_str().unwrap();
    let outputs = || {
        let script = format!("git init -q; git add .\n{step}");
        let mut shell = assert_cmd::Command::from(sandbox.write("../outputs", "").command("bash"));
        shell.args(["-ec", &script]).env("GITHUB_OUTPUT", "../outputs").assert().success();
        sandbox.read("../outputs")
    };
    assert_eq!(outputs(), "");
    sandbox.judge(&["new", "a", "--url", "https://judge.yosupo.jp/problem/aplusb"]).success();
    assert_eq!(outputs(), "found=true\n");
}
