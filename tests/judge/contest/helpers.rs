//! Brute forces, checkers and interactors need little typing, and Cargo knows them.

use super::*;

const LARGEST: &str = "use judgekit::{buffered::println, input};
fn main() {
    input! { n: usize, a: [u32; n] }
    println!(\"{}\", fast(&a));
}
fn fast(a: &[u32]) -> u32 { a[0] }
";

#[test]
fn a_brute_force_starts_from_the_reading_code_and_is_found_and_known_to_cargo() {
    let sandbox = Sandbox::initialised();
    sandbox.judge(&["new", "a"]).success();
    assert!(!sandbox.path("src/bin/a/kit.rs").exists());
    sandbox.write("src/bin/a/main.rs", LARGEST).sample("a", "1\n4", "4");
    std::fs::remove_file(sandbox.path("samples/a/sample-1.in")).unwrap();
    std::fs::remove_file(sandbox.path("samples/a/sample-1.out")).unwrap();
    sandbox.write("src/bin/a/problem.toml", "input = 'n: 1..=9; a: [0..=9; n]'");
    sandbox.judge(&["s"]).code(2).stderr(contains("judge new a --brute"));

    sandbox.judge(&["new", "a", "--brute", "--kit"]).success();
    sandbox.judge(&["new", "a", "--brute"]).code(2).stderr(contains("has a brute force already"));
    assert!(!sandbox.read("src/bin/a/slow.rs").contains("fast"));
    sandbox.cargo("check --all-targets").success();

    sandbox.edit("src/bin/a/slow.rs", "todo!(\"a slow and simple solution\")", "half_written");
    sandbox.edit("src/bin/a/kit.rs", "{sum}", "{unknown}");
    sandbox
        .cargo("check --all-targets --keep-going")
        .failure()
        .stderr(contains("slow.rs:").and(contains("kit.rs:")));
    sandbox.judge(&["t", "a", "-j", "0"]).success();
    sandbox.cargo("test").success();

    std::fs::remove_file(sandbox.path("src/bin/a/kit.rs")).unwrap();
    sandbox.edit("src/bin/a/slow.rs", "half_written", "println!(\"{}\", a.iter().max().unwrap())");
    sandbox.judge(&["s"]).code(1).stdout(contains("input:\n    2\n    0 1\n"));
    assert!(!sandbox.read("Cargo.toml").contains("kit.rs"));
}

#[test]
fn a_brute_force_comes_from_the_flag_the_setting_or_its_usual_name() {
    let sandbox = with_problems(&["a"]);
    sandbox.sample("a", "1", "a").write("src/bin/a/problem.toml", "input = '1..=9'");
    let stress = |flags: &[&str]| {
        sandbox.judge(&[&["stress", "a", "-n", "1", "-c", "sh one.sh"], flags].concat())
    };
    sandbox.write("src/bin/a/one.sh", "echo 1").write("src/bin/a/two.sh", "echo 2");
    sandbox.write("src/bin/a/slow.rs", "pub fn a_module_of_the_solution() {}");
    stress(&[]).code(2).stderr(contains("needs a brute force"));
    sandbox.write("src/bin/a/brute.rs", "fn main() { print!(\"1\") }");
    stress(&[]).success().stderr(contains("the brute force is src/bin/a/brute.rs"));
    sandbox.write("src/bin/a/slow.py", "print(1)");
    stress(&[]).code(2).stderr(contains("could be the brute force"));

    sandbox.edit("src/bin/a/problem.toml", "input", "brute = 'sh two.sh'\ninput");
    stress(&[]).code(1).stdout(contains("expected:\n    2"));
    stress(&["--brute", "brute.rs"]).success();
    // A file in the current folder comes first.
    sandbox.write("one.sh", "echo 2");
    stress(&[]).success();
}

#[test]
fn an_assertion_rejects_unless_the_answer_fails_it_too() {
    let sandbox = Sandbox::with_case("", "right");
    let checker = r#"fn main() {
        let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        assert!(output.trim() == "right", "{} is not right", output.trim());
    }"#;
    sandbox.compile("check", checker, &["--edition=2021"]);
    sandbox.test_actor("say:right", &["--checker", "./check"]).success();
    let rejected =
        || contains("WA").and(contains("checker: wrong is not right\n    (at check.rs:3:9)"));
    sandbox.test_actor("say:wrong", &["--checker", "./check"]).code(1).stdout(rejected());
    sandbox
        .test_actor("say:wrong", &["--interactor", "./check"])
        .code(1)
        .stdout(contains("interactor:  is not right"));
    sandbox.write("cases/1.out", "other");
    sandbox
        .test_actor("say:wrong", &["--checker", "./check"])
        .code(2)
        .stderr(contains("the checker crashed"));
}

#[test]
fn an_interactive_problem_with_no_case_asks_for_one_that_needs_no_answer() {
    let sandbox = with_problems(&["a"]);
    std::fs::remove_dir_all(sandbox.path("samples")).unwrap();
    sandbox.write("src/bin/a/problem.toml", "interactor = 'true'");
    sandbox.judge(&["test", "a"]).code(2).stderr(contains("`judge add a`"));
    judge_with_input(&sandbox, &["add"], "5").success().stdout(contains("no answer").not());
    sandbox.judge(&["test", "a"]).success();
}

#[test]
fn the_largest_inputs_stop_at_the_first_timeout() {
    let sandbox = Sandbox::new();
    let run = |flags: &[&str]| {
        let usual = ["test", "--max", "--input", "n: 1..=99", "-c", "sleep 99", "-t", "0.05"];
        sandbox.judge(&[&usual, flags].concat()).code(1)
    };
    run(&[]).stdout(contains("0 of 1 cases")).stderr(contains("add --keep-going"));
    run(&["--keep-going"]).stdout(contains("0 of 3 cases"));
}
