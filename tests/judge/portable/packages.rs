//! Kattis packages, judged by their own rules. The actor prints each input as its output.

use crate::actor::actor;
use crate::sandbox::{Sandbox, column};
use predicates::prelude::*;
use predicates::str::contains;

const NEW_FORMAT: &str = "problem_format_version: 2025-09\n";

/// Each case is a name, an output and an answer.
fn package(yaml: &str, cases: &[(&str, &str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cases/problem.yaml", yaml);
    for (name, output, answer) in cases {
        sandbox
            .write(&format!("cases/data/{name}.in"), output)
            .write(&format!("cases/data/{name}.ans"), answer);
    }
    sandbox
}

#[test]
fn only_samples_and_secret_cases_are_judged_by_the_default_validator() {
    let cases = [
        ("secret/10", "yes\n\n 1", "YES 1\n"),
        ("secret/9", "1.0", "1"),
        ("sample/1", "a", "a"),
        ("invalid_output/1", "a", "b"),
    ];
    let sandbox = package("# Nothing but a comment.\n", &cases);
    sandbox.write("cases/data/invalid_input/1.in", "").write("cases/data/sample/1.out", "other");
    let run = sandbox.test_actor("cat", &["--json"]).code(1);
    assert_eq!(column(&run, "name"), "sample/1 secret/10 secret/9");
    assert_eq!(column(&run, "verdict"), "AC AC WA");
    assert_eq!(sandbox.actor_verdicts("cat", &["--compare", "exact", "-e", "0.1"]), "AC WA AC");
}

#[test]
fn its_rules_hold_from_inside_it_and_are_never_ignored_from_above() {
    let sandbox = package("", &[("secret/1", "yes", "YES"), ("sample/1", "a", "b")]);
    let test = |folder, flags: &[&str]| {
        sandbox.judge(
            &[&["test", "-d", folder, "-c", &actor("cat"), "-t", "60", "--json"], flags].concat(),
        )
    };
    assert_eq!(column(&test("cases/data/secret", &[]).success(), "name"), "1");
    test("cases/data/secret", &["--compare", "exact"]).code(1);
    test(".", &[]).code(2).stderr(contains("is a package"));
}

#[test]
fn each_group_has_its_own_flags() {
    let cases = [
        ("secret/a/1", "101 x", "100 X"),
        ("secret/b/1", "101 x", "100 X"),
        ("secret/b/2", "101 X", "100 X"),
        ("secret/b/c/1", "101 x", "100 X"),
    ];
    let legacy = package("validator_flags: float_relative_tolerance 0.02\n", &cases);
    legacy.write("cases/data/secret/b/testdata.yaml", "output_validator_flags: case_sensitive\r\n");
    legacy.write("cases/data/secret/b/c/testdata.yaml", "on_reject: continue\n");
    assert_eq!(legacy.actor_verdicts("cat", &[]), "AC WA AC WA");

    let newer = package(&format!("{NEW_FORMAT}type: scoring\nname: {{en: A}}\n"), &cases);
    newer.write(
        "cases/data/secret/test_group.yaml",
        "output_validator_args: [float_absolute_tolerance, 2]\n",
    );
    newer.write(
        "cases/data/secret/b/2.yaml",
        "output_validator_args: [float_absolute_tolerance, '0.5']\n",
    );
    assert_eq!(newer.actor_verdicts("cat", &[]), "AC AC WA AC");
}

#[test]
fn its_limits_hold_unless_a_flag_overrides_them() {
    let sandbox = package(
        &format!("{NEW_FORMAT}limits: {{time_limit: 0.5, memory: 64}}\n"),
        &[("sample/1", "", "")],
    );
    assert_eq!(sandbox.actor_verdicts("hog:100 sleep:100", &[]), "MLE");
    assert_eq!(sandbox.actor_verdicts("hog:100", &["--mle", "300"]), "AC");
    assert_eq!(sandbox.actor_verdicts("flood", &[]), "OLE");
    let slow = sandbox.judge(&["test", "-d", "cases", "-c", &actor("sleep:1000")]);
    slow.code(1).stdout(contains("TLE").and(contains("0.5 s")));
}

#[test]
fn a_case_brings_its_arguments_and_files() {
    let sandbox = package(NEW_FORMAT, &[("secret/1", "", "--fast given\n")]);
    sandbox
        .write("cases/data/secret/1.yaml", "args: [--fast]")
        .write("cases/data/secret/1.files/extra.in", "given");
    assert_eq!(sandbox.actor_verdicts("arguments:0 echo load:extra.in echo", &[]), "AC");
    sandbox.write("cases/data/secret/1.files/table", "").write("cases/.timelimit", "1");
    for path in ["cases/data/secret/1.files/table", "cases/.timelimit"] {
        sandbox.test_actor("", &["--junit", path]).code(2).stderr(contains("will not write over"));
    }
}

#[test]
fn what_is_not_supported_never_passes() {
    for (yaml, cause) in [
        (&*format!("{NEW_FORMAT}type: [interactive, multi-pass]"), "multi-pass"),
        (&format!("{NEW_FORMAT}type: submit-answer"), "submit-answer"),
        (&format!("{NEW_FORMAT}type: interactive"), "lacks its output validator"),
        ("validation: custom interactive", "lacks its output validator"),
        ("problem_format_version: 2031-01", "2031-01"),
        ("validator_flags: ignore_everything", "ignore_everything"),
        ("validator_flags: float_tolerance", "needs a number"),
        ("constants: {a: [1]}", "`constants`"),
        ("limits: [", "problem.yaml"),
    ] {
        package(yaml, &[("sample/1", "", "")]).test_actor("", &[]).code(2).stderr(contains(cause));
    }
    for folder in ["include", "static_validator"] {
        let sandbox = package("", &[("sample/1", "", "")]);
        sandbox.write(&format!("cases/{folder}/rust/main.rs"), "");
        sandbox.test_actor("", &[]).code(2).stderr(contains(format!("`{folder}/`")));
    }
    let yaml = "languages: [cpp]\nlimits: {code: 1}\nconstants: {big: 1000000000000000000000}";
    let sandbox = package(yaml, &[("sample/1", "", "")]);
    sandbox
        .write("cases/data/sample/testdata.yaml", "output_validator_flag: a")
        .write("cases/data/sample/test_group.yaml", "")
        .write("cases/output_validator/a.py", "");
    let mut run = sandbox.test_actor("", &[]).success();
    for rule in
        ["languages", "code", "output_validator_flag", "test_group.yaml", "output_validator/"]
    {
        run = run.stderr(contains(format!("`{rule}`")));
    }
}

#[test]
fn its_tolerance_has_no_slack_and_may_be_a_constant() {
    let cases = [
        ("secret/1", "20000000000.000008", "20000000000"),
        // As floats, these are a little more than 1e-6 apart.
        ("secret/2", "0.500001", "0.5"),
        ("secret/3", "0.5000009", "0.5"),
    ];
    let sandbox = package(&format!("{NEW_FORMAT}constants: {{eps: 1.0e-6}}"), &cases);
    let group = "output_validator_args: [float_absolute_tolerance, {{eps}}]";
    sandbox.write("cases/data/secret/test_group.yaml", group);
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "WA WA AC");
}

#[cfg(target_os = "linux")]
#[test]
fn its_validator_gets_its_constants_and_its_standard_and_may_give_a_score() {
    let outputs = [
        "score.txt 0",
        "score.txt 7.5",
        "score_multiplier.txt 0.5",
        "score_multiplier.txt 1",
        "none 99",
    ];
    let names = ["secret/1", "secret/2", "secret/3", "secret/4", "secret/5"];
    let cases: Vec<_> =
        names.into_iter().zip(outputs).map(|(name, output)| (name, output, "")).collect();
    let sandbox =
        package(&format!("{NEW_FORMAT}type: scoring\nconstants: {{most: {{value: 10}}}}"), &cases);
    let validator = r#"#include <stdio.h>
        static_assert(__cplusplus > 202002L);
        int main(int, char** v) {
            char name[99], path[9999]; double score; int lists[1][1] = {{1}};
            scanf("%s %lf", name, &score);
            sprintf(path, "%s%s", v[3], name);
            fprintf(fopen(path, "w"), "%g\n", score);
            return score <= {{most}} ? 42 : 43;
        }"#;
    sandbox.write("cases/output_validator/main.cpp", validator);
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "WA AC WA AC WA");
    sandbox.test_actor("cat", &[]).stdout(contains("a score of 0").and(contains("a score of 7.5")));
    sandbox.edit("cases/problem.yaml", "10", "100");
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "WA AC WA AC AC");
}

#[cfg(target_os = "linux")]
#[test]
fn its_own_validators_are_built_and_must_all_accept() {
    let cases = [("sample/1", "2", ""), ("sample/2", "3", ""), ("sample/3", "20", "")];
    let sandbox = package("validation: custom\nvalidator_flags: 10\n", &cases);
    let write =
        |path: &str, text: &str| sandbox.write(&format!("cases/output_validators/{path}"), text);
    write("even/rule.h", "#define DIVISOR 2\n");
    write(
        "even/main.cpp",
        r#"#include <cstdio>
        #include "rule.h"
        int main() { int n; return scanf("%d", &n) == 1 && n % DIVISOR == 0 ? 42 : 43; }"#,
    );
    write("small/build", "#!/bin/sh\ncp script run\n");
    write(
        "small/script",
        "#!/bin/sh\n[ $(cat) -lt $4 ] && exit 42\necho too large > $3judgemessage.txt\nexit 43\n",
    );
    let before = sandbox.files();
    let run = sandbox.test_actor("cat", &[]).code(1).stdout(contains("checker: too large"));
    run.stderr(
        contains("building cases/output_validators/even/main.cpp").and(contains("small/build")),
    );
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "AC WA WA");
    assert!(sandbox.files() == before);
    write("even/rule.h", "#define DIVISOR 3\n");
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "WA AC WA");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interactive_package_is_played() {
    let sandbox = package(&format!("{NEW_FORMAT}type: interactive"), &[("secret/1", "7\n", "")]);
    let validator = "import sys\nn = open(sys.argv[1]).read().strip()\nprint(n, flush=True)\n\
        sys.exit(42 if sys.stdin.readline().strip() == n else 43)\n";
    sandbox.write("cases/output_validator/validate.py", validator);
    assert_eq!(sandbox.actor_verdicts("read echo", &[]), "AC");
    assert_eq!(sandbox.actor_verdicts("", &[]), "WA");
}

#[cfg(target_os = "linux")]
#[test]
fn a_library_checker_problem_uses_its_generated_cases_and_its_checker() {
    let sandbox = Sandbox::new();
    sandbox
        .write("cases/info.toml", "title = 'A'\ntimelimit = 5.0\n")
        .write("cases/gen/example_00.in", "")
        .write("cases/in/example_00.in", "y")
        .write("cases/out/example_00.out", "y, or anything that starts so")
        .write("common/testlib.h", "#include <cstdio>\n")
        .write("cases/checker.cpp", "#include \"testlib.h\"\nint main(int, char** v) { return fgetc(fopen(v[2], \"r\")) != 'y'; }");
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "AC");
    assert_eq!(sandbox.actor_verdicts("say:n", &[]), "WA");
}

#[test]
fn a_library_checker_problem_must_be_generated_first() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/info.toml", "timelimit = 2.0").write("cases/gen/example_00.in", "1\n");
    sandbox.test_actor("cat", &[]).code(2).stdout("").stderr(contains("generate.py -p cases"));
}

#[test]
fn notepads_names_are_read_and_other_misnamed_cases_are_errors() {
    let sandbox = Sandbox::with_case("1\n", "1\n");
    sandbox.write("cases/2.in.txt", "2\n").write("cases/2.out.txt", "other\n");
    sandbox.write("cases/3.in", "3\n").write("cases/3.ans.TXT", "3\n").write("cases/notes.txt", "");
    assert_eq!(column(&sandbox.test_actor("cat", &["--json"]).code(1), "name"), "1 2 3");
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "AC WA AC");

    sandbox.write("cases/2.out.txt", "2\n").test_actor("cat", &[]).success();
    for stray in ["input4.txt", "1.in.txt", "5.out"] {
        let path = format!("cases/{stray}");
        sandbox.write(&path, "").test_actor("cat", &[]).code(2).stderr(contains(stray));
        std::fs::remove_file(sandbox.path(path)).unwrap();
    }
}
