//! Submitting by the person's own command, and by hand.

use super::Contestant;
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

#[test]
fn any_other_judge_gets_its_page_opened_and_both_places_are_printed() {
    let contestant = Contestant::at("https://atcoder.jp/contests/abc1/tasks/abc1_a");
    let page = "https://atcoder.jp/contests/abc1/submit?taskScreenName=abc1_a";
    contestant.submit("--dry-run").success().stdout(starts_with("not sent").and(contains(page)));
    assert!(!contestant.home.path("opened").exists());

    let line = format!("Not submitted yet. Paste out.rs as Rust 2024 at {page}\n");
    contestant.submit("-o out.rs").success().stdout(line.clone()).stderr(contains("clipboard"));
    assert_eq!(contestant.opened(), page);
    assert!(contestant.project.read("out.rs").contains("fn main"));
    contestant.with("BROWSER", "/no/browser").submit("-o out.rs").success().stdout(line);
}

#[test]
fn a_problem_with_no_page_is_not_sent() {
    Contestant::new("").submit("").code(2).stderr(contains("page is unknown"));
    Contestant::at("file:///etc/passwd").submit("").code(2).stderr(contains("not a web address"));
}

#[test]
fn a_command_gets_each_placeholder_within_its_word_and_its_status_decides() {
    let url = "https://cses.fi/problemset/task/1?a=$(id);b";
    let contestant = Contestant::at(url);
    let project = &contestant.project;
    project
        .write("send.sh", "printf '%s\\n' \"$@\" >words; cp \"$2\" sent; exit $(cat status)")
        .write("status", "0");
    let setting =
        "[package.metadata.judge]\nsubmit = \"sh send.sh --url={url} {file} '{name} {edition}'\"\n";
    project.write("Cargo.toml", project.read("Cargo.toml") + setting);

    contestant.submit("--dry-run").success().stdout(contains("It would run: sh send.sh"));
    assert!(!project.path("words").exists());
    contestant.submit("").success().stdout(starts_with("sent, but no verdict yet: `sh`"));
    let file = project.path("target/judge/submit/contest/sum.rs").canonicalize().unwrap();
    assert_eq!(project.read("words"), format!("--url={url}\n{}\nsum 2021\n", file.display()));
    assert_eq!(project.read("sent"), contestant.bundle());

    project.write("status", "1");
    contestant.submit("--again").code(2).stdout(ends_with("unknown: `sh` failed: exit status 1\n"));

    for (own, code, cause) in [
        ("no-such-tool {file}", 2, "not sent: cannot run `no-such-tool`"),
        ("sh {path}", 2, "{path} is unknown"),
        ("sh {url}", 2, "no `url`"),
        ("", 2, "page is unknown"),
    ] {
        project.write("src/bin/sum/problem.toml", format!("submit = \"{own}\"\n"));
        contestant.submit("").code(code).stderr(contains(cause));
    }
}

#[test]
fn a_starter_is_sent_only_by_its_name() {
    let contestant = Contestant::at("https://atcoder.jp/contests/abc1/tasks/abc1_a");
    contestant.judge("new next --url https://atcoder.jp/contests/abc1/tasks/abc1_b").success();
    let refusal = contains("not sent: next has not changed since `judge new`");
    contestant.judge("submit --no-verify --dry-run").code(2).stderr(refusal);
    contestant.judge("submit next --no-verify --dry-run").success();
    contestant.project.write("src/bin/next/main.rs", "fn main() { println!(\"3\"); }\n");
    contestant.judge("submit --no-verify --dry-run").success().stdout(contains("next.rs"));
}
