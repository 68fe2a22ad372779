//! Polygon packages, judged by their `problem.xml`.

use crate::actor::actor;
use crate::sandbox::{Sandbox, column};
use predicates::prelude::*;
use predicates::str::contains;

const XML: &str = "cases/problem.xml";

/// Its two tests have their inputs for answers. The checker's own test is no case.
fn package(assets: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let xml = format!(
        r#"{}<?xml version="1.0" encoding="utf-8" standalone="no"?>
        <problem>
          <judging input-file="" output-file="" run-count="1">
            <testset name="tests">
              <time-limit>500</time-limit><memory-limit>67108864</memory-limit>
              <test-count>2</test-count>
              <input-path-pattern>tests/%02d</input-path-pattern>
              <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            </testset>
          </judging>
          <files><resources/></files>
          <assets>{assets}</assets>
        </problem>"#,
        '\u{feff}'
    );
    sandbox
        .write(XML, xml)
        .write("cases/files/tests/checker-tests/01", "")
        .write("cases/files/tests/checker-tests/01.a", "");
    for (name, text) in [("01", "y\n"), ("02", "n\n")] {
        sandbox
            .write(&format!("cases/tests/{name}"), text)
            .write(&format!("cases/tests/{name}.a"), text);
    }
    sandbox
}

#[test]
fn its_cases_limits_and_named_files_are_used() {
    let sandbox = package("");
    assert_eq!(
        column(&sandbox.test_actor("cat", &["--json"]).success(), "name"),
        "tests/01 tests/02"
    );
    assert_eq!(sandbox.actor_verdicts("hog:100 sleep:100", &[]), "MLE MLE");
    let slow =
        sandbox.judge(&["test", "-d", "cases/tests", "--case", "01", "-c", &actor("sleep:1000")]);
    slow.code(1).stdout(contains("TLE").and(contains("0.5 s")));
    sandbox
        .judge(&["test", "-d", ".", "-c", &actor("cat")])
        .code(2)
        .stderr(contains("is a package"));
    sandbox.test_actor("cat", &["--junit", XML]).code(2).stderr(contains("will not write over"));

    sandbox.edit(
        XML,
        r#"input-file="" output-file="""#,
        r#"input-file="a.in" output-file="a.out""#,
    );
    assert_eq!(sandbox.actor_verdicts("load:a.in save:a.out", &[]), "AC AC");
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "WA WA");
}

#[test]
fn a_rule_that_cannot_be_followed_is_named() {
    let grader = r#"<resources><file path="files/g.cpp"><assets><asset name="solution"/></assets></file></resources>"#;
    let checker = |source: &str| format!("<assets><checker><source {source}/></checker>");
    for (old, new, cause) in [
        ("run-count=\"1\"", "run-count=\"2\"", "`run-count`"),
        ("<resources/>", grader, "files/g.cpp is a grader"),
        ("count>2<", "count>3<", "lacks the test tests/03"),
        ("name=\"tests\"", "name=\"pretests\"", "no `testset` named tests"),
        (">500<", ">soon<", "`time-limit`"),
        (">tests/%02d<", ">../%02d<", "is outside the package"),
        ("<assets>", &checker(r#"path="files/Check.java" type="java8""#), "java8"),
        (
            "<assets>",
            &checker(r#"path="files/check.cpp" type="cpp.g++17""#),
            "lacks files/check.cpp",
        ),
        ("</problem>", "", "problem.xml"),
    ] {
        package("").edit(XML, old, new).test_actor("cat", &[]).code(2).stderr(contains(cause));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn its_checker_and_its_interactor_are_built_from_their_own_folder() {
    let sandbox = package(
        r#"<checker type="testlib"><source path="files/check.cpp" type="cpp.g++17"/></checker>"#,
    );
    // `concept` is a keyword after C++17.
    let checker = "#include \"testlib.h\"\nint main(int, char** concept) { return fgetc(fopen(concept[2], \"r\")) != 'y'; }";
    sandbox
        .write("cases/files/testlib.h", "#include <stdio.h>\n")
        .write("cases/files/check.cpp", checker);
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "AC WA");
    assert_eq!(sandbox.actor_verdicts("say:yes", &[]), "AC AC");

    let interactor = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nopen(sys.argv[2], 'w').write(input())\n";
    sandbox.write("cases/files/talk.py", interactor);
    sandbox.edit(
        XML,
        "</assets>",
        r#"<interactor><source path="files/talk.py" type="python.3"/></interactor></assets>"#,
    );
    assert_eq!(sandbox.actor_verdicts("read echo", &[]), "AC WA");
}

const CHECKER: &str = r#"<checker><source path="files/check.py" type="python.3"/></checker>"#;

#[test]
fn any_folder_of_its_cases_keeps_the_checker_and_the_limits() {
    let sandbox = package(CHECKER);
    sandbox.write("cases/files/check.py", "import sys\nsys.exit('my own reason')");
    sandbox.write("cases/pretests/01", "p\n").write("cases/pretests/01.a", "p\n");
    let pretests =
        |steps: &str| sandbox.judge(&["test", "-d", "cases/pretests", "-c", &actor(steps)]);
    pretests("cat").code(1).stdout(contains("my own reason"));
    pretests("sleep:9000").code(1).stdout(contains("more than 0.5 s"));

    let testset = r#"<testset name="pretests"><time-limit>250</time-limit><test-count>1</test-count>
        <memory-limit>67108864</memory-limit><input-path-pattern>pretests/%02d</input-path-pattern>
        <answer-path-pattern>pretests/%02d.a</answer-path-pattern></testset></judging>"#;
    sandbox.edit(XML, "</judging>", testset);
    pretests("sleep:9000").code(1).stdout(contains("more than 0.25 s"));
}

#[test]
fn a_flag_replaces_a_checker_that_cannot_be_built() {
    let sandbox = package(r#"<checker><source path="files/Check.java" type="java11"/></checker>"#);
    sandbox.test_actor("cat", &[]).code(2).stderr(contains("java11").and(contains("--checker")));
    sandbox.write("own.py", "").test_actor("cat", &["--checker", "own.py"]).success();
}

#[test]
fn points_are_full_when_the_jurys_answer_gets_no_more() {
    let sandbox = package(CHECKER);
    let checker = "import sys\nis_right = open(sys.argv[2]).read() == open(sys.argv[3]).read()\n\
        print('points', 2.5 if is_right else 1, file=sys.stderr)\nsys.exit(7)";
    sandbox.write("cases/files/check.py", checker);
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "AC AC");
    assert_eq!(sandbox.actor_verdicts("sleep:0", &[]), "WA WA");
    sandbox.edit("cases/files/check.py", "2.5 if is_right else 1", "0");
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "WA WA");
}
