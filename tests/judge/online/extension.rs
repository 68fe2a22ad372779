//! Handing a Codeforces job to the cph-submit extension, which these tests play.

use super::mock::{Mock, ok};
use super::{Contestant, closed_port, finish};
use crate::sandbox::signal;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

const PROBLEM: &str = "https://codeforces.com/contest/144/problem/C";
const POLL: &str = "Host: localhost:27121\r\ncph-submit: true\r\n";

/// The whole reply, or nothing if no one listens.
fn ask(port: u16, headers: &str) -> Option<String> {
    let (mut stream, mut reply) = (TcpStream::connect(("127.0.0.1", port)).ok()?, String::new());
    stream.write_all(format!("GET /getSubmit HTTP/1.1\r\n{headers}\r\n").as_bytes()).ok()?;
    stream.read_to_string(&mut reply).ok().map(|_| reply)
}

fn job_in(reply: &str) -> Option<Value> {
    assert!(!reply.to_lowercase().contains("access-control"), "{reply}");
    let job: Value = reply.split_once("\r\n\r\n")?.1.parse().unwrap();
    (job != json!({"empty": true})).then_some(job)
}

/// Polls from several threads at once, for as long as `judge` runs.
fn collect_jobs(port: u16, judge: &mut Child) -> Vec<Value> {
    let mut jobs = Vec::new();
    while judge.try_wait().unwrap().is_none() {
        let polls = [(); 3].map(|()| std::thread::spawn(move || job_in(&ask(port, POLL)?)));
        jobs.extend(polls.into_iter().filter_map(|poll| poll.join().unwrap()));
        std::thread::sleep(Duration::from_millis(20));
    }
    jobs
}

fn listen(contestant: &Contestant) -> (Child, u16) {
    let (mut listener, mut line) = (contestant.start("new --listen --port 0"), String::new());
    BufReader::new(listener.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    (listener, line.split([' ', ':']).nth(3).unwrap().parse().unwrap())
}

#[test]
fn the_extension_gets_the_job_once_and_no_page_gets_it() {
    let (contestant, port) = (Contestant::at(&format!("{PROBLEM}?locale=ru")), closed_port());
    let mut judge = contestant.start(&format!("submit --no-verify --port {port} --wait 300"));
    while ask(port, "").is_none() {
        assert!(judge.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    for headers in [
        format!("{POLL}Origin: https://codeforces.com\r\n"),
        format!("{POLL}Origin: null\r\n"),
        format!("{POLL}Origin: app://x\r\n"),
        POLL.replace("localhost", "rebound.test"),
        POLL.replace("cph-submit", "x"),
    ] {
        let reply = ask(port, &headers).unwrap();
        assert!(reply.starts_with("HTTP/1.1 40") && reply.ends_with("\r\n\r\n"), "{headers}");
    }
    let jobs = collect_jobs(port, &mut judge);
    let source = contestant.bundle();
    let expected = json!({"empty": false, "url": PROBLEM, "problemName": "144C", "sourceCode": source, "languageId": 75});
    assert_eq!(jobs, [expected]);
    finish(judge)
        .success()
        .stdout(starts_with("sent, but no verdict yet").and(contains("ccepted").not()));
    assert!(!contestant.home.path("opened").exists());
}

#[test]
fn a_listener_relays_the_job_and_keeps_none_that_was_given_up() {
    let contestant = Contestant::at(PROBLEM);
    let (listener, port) = listen(&contestant);
    let mut judge =
        contestant.start(&format!("submit --no-verify --edition 2024 --port {port} --wait 300"));
    let jobs = collect_jobs(port, &mut judge);
    assert_eq!(jobs.iter().map(|job| &job["languageId"]).collect::<Vec<_>>(), [98]);
    finish(judge).success().stdout(contains("the cph-submit extension took it"));

    contestant
        .submit(&format!("--port {port} --wait 0.2"))
        .success()
        .stdout(contains("Not submitted yet"));
    assert_eq!(contestant.opened(), "https://codeforces.com/contest/144/submit/C");
    let from_extension = format!("{POLL}Origin: moz-extension://a\r\n");
    assert_eq!(
        ask(port, &from_extension).unwrap().split_once("\r\n\r\n").unwrap().1,
        r#"{"empty":true}"#
    );
    signal(&listener, "INT");
    finish(listener).success().stderr("");
}

#[test]
fn another_program_on_the_port_never_sees_the_job() {
    let (contestant, editor) =
        (Contestant::at(PROBLEM), Mock::serving(vec![("GET /", vec![ok("{}")])]));
    let port = editor.url.rsplit(':').next().unwrap();
    let submitted = contestant.submit(&format!("--port {port}")).success();
    submitted.stderr(contains("another program")).stdout(contains("Not submitted yet"));
    assert_eq!(editor.asked("").iter().map(|request| &request.body).collect::<Vec<_>>(), [""]);

    contestant.project.edit("src/bin/sum/problem.toml", "//", "//m1.");
    contestant
        .submit(&format!("--port {port}"))
        .success()
        .stderr(contains("does not support https://m1."));
    assert_eq!(editor.asked("").len(), 1);
}

#[test]
fn the_address_has_the_problems_capital_letter() {
    for (page, setting) in
        [("problem/0", "index = 'c'"), ("problem/c", ""), ("problems", "title = 'C. Sum'")]
    {
        let contestant = Contestant::new(&format!(
            "url = 'https://codeforces.com/contest/144/{page}'\n{setting}"
        ));
        contestant
            .submit("--dry-run")
            .success()
            .stdout(contains(format!("for {PROBLEM}, as Rust")));
    }
    let unknown = Contestant::at("https://codeforces.com/contest/144/problem/0");
    unknown
        .submit("--dry-run")
        .success()
        .stdout(contains("extension").not().and(contains("/144/submit\n")));
}
