//! Submitting to CSES.

use super::mock::{Answer, Mock, ok, redirect, reply};
use super::{Contestant, TOKEN};
use base64::prelude::{BASE64_STANDARD, Engine};
use predicates::prelude::*;
use predicates::str::{contains, starts_with};
use serde_json::{Value, json};
use std::os::unix::fs::PermissionsExt;

const CHECK: &str = "GET /api/login";
const INVITE: &str = "POST /api/login";
const SUBMIT: &str = "POST /api/courses/problemset/submissions?task=1068";
const POLL: &str = "GET /api/courses/problemset/submissions/77?poll=true";
const OFFICIAL_FILE: &str = ".config/cses-cli/filestorage.json";
const OUR_FILE: &str = ".config/judgekit/cses.json";

fn finished(mut fields: Value) -> Answer {
    (fields["id"], fields["pending"]) = (json!(77), json!(false));
    ok(fields)
}

fn error(status: u16, code: &str) -> Answer {
    reply(status, json!({"code": code, "message": format!("Said of {TOKEN}: {code}")}).to_string())
}

/// A CSES that accepts, but for the `route` given, and someone who has used its own client.
fn cses(route: &str, answers: Vec<Answer>) -> (Contestant, Mock) {
    let pending = ok(json!({"id": 77, "pending": true, "status": "PENDING"}));
    let tests = json!([{"number": 1, "verdict": "ACCEPTED", "time": 10}]);
    let accepted =
        json!({"status": "READY", "result": "ACCEPTED", "compiler": "warning", "tests": tests});
    let mock = Mock::serving(vec![
        (route, answers),
        (CHECK, vec![ok(json!({"id": 1, "username": "ann"}))]),
        (
            INVITE,
            vec![ok(json!({"X-Auth-Token": TOKEN, "authentication_url": "https://cses.test/a"}))],
        ),
        (SUBMIT, vec![pending.clone()]),
        (POLL, vec![pending, finished(accepted)]),
    ]);
    let contestant = Contestant::at("https://cses.fi/problemset/task/1068/")
        .with("CSES_API_URL", &format!("{}/api", mock.url));
    contestant.home.write(OFFICIAL_FILE, json!({"token": TOKEN, "scope": null}).to_string());
    (contestant, mock)
}

#[test]
fn the_official_clients_token_serves() {
    let (contestant, mock) = cses("", Vec::new());
    contestant.submit("").success().stdout(
        "accepted: CSES says ACCEPTED; 1 of 1 tests passed; slowest 10 ms; see https://cses.fi/problemset/result/77/\n",
    );
    let [submission] = &mock.asked("POST")[..] else { panic!("{:?}", mock.asked("")) };
    let content = BASE64_STANDARD.encode(contestant.bundle());
    let expected = json!({"language": {"name": "Rust", "option": "2021"}, "filename": "main.rs", "content": content});
    assert_eq!(submission.body.parse::<Value>().unwrap(), expected);
    assert_eq!(submission.header("content-type"), "application/json");
    assert!(mock.asked("").iter().all(|request| request.header("x-auth-token") == TOKEN));
}

#[test]
fn a_login_is_approved_in_the_browser_and_kept_for_that_server_alone() {
    let (contestant, mock) = cses(CHECK, vec![error(401, "pending_api_key"), ok("{}")]);
    std::fs::remove_file(contestant.home.path(OFFICIAL_FILE)).unwrap();
    contestant.submit("").success().stderr(contains("https://cses.test/a"));
    assert_eq!(contestant.opened(), "https://cses.test/a");
    let mode = contestant.home.path(OUR_FILE).metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
    contestant.submit("--again").success();
    assert_eq!((mock.asked(INVITE).len(), mock.asked(SUBMIT).len()), (1, 2));

    let other = Mock::serving(Vec::new());
    contestant.with("CSES_API_URL", &other.url).submit("--again").code(2);
    assert_eq!(
        other.asked("").iter().map(|request| request.header("x-auth-token")).collect::<Vec<_>>(),
        [""]
    );
}

#[test]
fn without_a_good_token_nothing_is_submitted_or_saved() {
    let elsewhere = Mock::serving(Vec::new());
    for answer in [
        error(401, "invalid_api_key"),
        error(401, "pending_api_key"),
        redirect(302, &elsewhere.url),
    ] {
        let (contestant, mock) = cses(CHECK, vec![answer]);
        contestant.submit("--wait 2").code(2).stderr(contains("not sent: cannot log in to CSES"));
        assert!(mock.asked(SUBMIT).is_empty() && !contestant.home.path(OUR_FILE).exists());
    }
    assert!(elsewhere.asked("").is_empty());

    let contestant = cses("", Vec::new()).0.with("CSES_API_URL", "http://cses.test/api");
    contestant.submit("").code(2).stderr(contains("only over HTTPS"));
    assert!(contestant.proxy.asked("").is_empty());
}

#[test]
fn a_rejection_says_why() {
    let tests = json!([{"number": 1, "verdict": "ACCEPTED", "time": 1}, {"number": 2, "verdict": "WRONG ANSWER", "time": null}]);
    let wrong = finished(json!({"status": "READY", "result": "WRONG ANSWER", "tests": tests}));
    let line = "rejected: CSES says WRONG ANSWER; 1 of 2 tests passed; test 2: WRONG ANSWER";
    cses(POLL, vec![wrong]).0.submit("").code(1).stdout(starts_with(line));

    // A contest's task has another scope, and the first reply may be the last.
    let broken = finished(json!({"status": "COMPILE ERROR", "compiler": "error[E0599]"}));
    let (contestant, mock) = cses("POST /api/contests/512/submissions?task=B", vec![broken]);
    contestant.project.edit("src/bin/sum/problem.toml", "problemset/task/1068", "512/task/B");
    contestant
        .submit("")
        .code(1)
        .stdout(starts_with("    error[E0599]\nrejected: CSES says COMPILE ERROR"));
    assert_eq!(mock.asked("").len(), 2);
}

#[test]
fn the_request_that_submits_is_never_repeated() {
    for status in [429, 200] {
        let (contestant, mock) = cses(SUBMIT, vec![error(status, "client_error")]);
        contestant
            .submit("")
            .code(2)
            .stderr(contains("CSES refused it: Said of [hidden]: client_error"));
        assert_eq!(mock.asked(SUBMIT).len(), 1);
    }
    for (answer, words) in [
        (error(500, "server_error"), "server_error"),
        (error(200, "server_error"), "server_error"),
        (error(408, "client_error"), "status 408"),
        (Answer::HangUp, "failed"),
        (ok("{\"id\""), "JSON"),
    ] {
        let (contestant, mock) = cses(SUBMIT, vec![answer]);
        contestant.submit("").code(2).stdout(starts_with("unknown: ").and(contains(words)));
        assert_eq!(mock.asked(SUBMIT).len(), 1);
    }
}
