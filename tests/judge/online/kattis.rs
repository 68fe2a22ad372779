//! Submitting to Kattis.

use super::mock::{Answer, Mock, ok, redirect, reply};
use super::{Contestant, TOKEN, finish};
use crate::sandbox::signal;
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};
use serde_json::json;

const LOGIN: &str = "POST /login";
const SUBMIT: &str = "POST /submit";
const POLL: &str = "GET /submissions/5030066?json";

fn status(id: u32) -> Answer {
    let feedback = format!("<pre>error: `&lt;` \u{1b}[2J{TOKEN}\n{}</pre>", "more\n".repeat(9000));
    let feedback = if id == 8 { &feedback } else { "" };
    ok(json!({"status_id": id, "testcase_index": 0, "row_html": "", "feedback_html": feedback}))
}

/// A Kattis that accepts, but for the `route` given.
fn kattis(route: &str, answers: Vec<Answer>) -> (Contestant, Mock) {
    let headers = format!("Set-Cookie: EduSiteCookie=c-{TOKEN}; Path=/\r\nSet-Cookie: lang=en\r\n");
    let mock = Mock::serving(vec![
        (route, answers),
        (LOGIN, vec![Answer::Reply { status: 200, headers, body: "Login successful".into() }]),
        (SUBMIT, vec![ok("Submission received. Submission ID: 5030066.<br />")]),
        (POLL, vec![status(16)]),
    ]);
    let (contestant, url) =
        (Contestant::at("https://open.kattis.com/contests/c7/problems/add"), &mock.url);
    let settings = format!(
        "[user]\nusername: ann\ntoken: {TOKEN}\n\n[kattis]\nhostname: open.kattis.com\n\
         loginurl: {url}/login\nsubmissionurl: {url}/submit\nsubmissionsurl: {url}/submissions\n"
    );
    contestant.home.write(".kattisrc", settings);
    (contestant, mock)
}

#[test]
fn a_tested_bundle_is_sent_once_and_followed_to_its_verdict() {
    let (contestant, mock) = kattis(POLL, vec![status(3), reply(502, ""), ok("{"), status(16)]);
    let last_line =
        format!("accepted: Kattis says Accepted; see {}/submissions/5030066\n", mock.url);
    contestant
        .judge("submit")
        .success()
        .stdout(last_line)
        .stderr("using sum, which you saved last\n");

    assert_eq!(mock.asked(LOGIN)[0].body, format!("user=ann&script=true&token={TOKEN}"));
    let [submission] = &mock.asked(SUBMIT)[..] else { panic!("{:?}", mock.asked("")) };
    for field in
        ["submit=true", "submit_ctr=2", "language=Rust", "problem=add", "script=true", "contest=c7"]
    {
        let (name, value) = field.split_once('=').unwrap();
        assert!(
            submission.body.contains(&format!("name=\"{name}\"\r\n\r\n{value}\r\n")),
            "{field}"
        );
    }
    let file =
        "name=\"sub_file[]\"; filename=\"main.rs\"\r\ncontent-type: application/octet-stream";
    assert!(submission.body.to_lowercase().contains(file), "{}", submission.body);
    assert!(submission.body.contains(&format!("\r\n\r\n{}\r\n--", contestant.bundle())));
    for asked in &mock.asked("")[1..] {
        assert_eq!(asked.header("cookie"), format!("EduSiteCookie=c-{TOKEN}; lang=en"));
    }
    assert!(
        mock.asked("").iter().all(|request| request.header("user-agent") == "kattis-cli-submit")
    );
    assert!(contestant.proxy.asked("").is_empty());
}

#[test]
fn a_failed_test_and_a_dry_run_send_nothing() {
    let (contestant, mock) = kattis("", Vec::new());
    let plan = format!(
        "to Kattis at {}/submit, for the problem add of the contest c7, as the user ann",
        mock.url
    );
    contestant.submit("--dry-run").success().stdout(starts_with("not sent").and(contains(plan)));
    contestant.submit("--edition 2024").code(2).stderr(contains("kattis does not offer Rust 2024"));
    contestant.project.sample("sum", "", "4\n");
    contestant.judge("submit").code(1).stdout("").stderr(ends_with("not sent\n"));
    assert!(mock.asked("").is_empty());
}

#[test]
fn each_verdict_has_its_words_and_its_status() {
    for (id, code, line) in [
        (6, 2, "unknown: Kattis says Judge Error"),
        (8, 1, "    error: `<` \\u{1b}[2J[hidden]\n"),
        (8, 1, "(cut)\nrejected: Kattis says Compile Error"),
        (9, 1, "rejected: Kattis says Run Time Error"),
        (10, 1, "rejected: Kattis says Memory Limit Exceeded"),
        (11, 1, "rejected: Kattis says Output Limit Exceeded"),
        (12, 1, "rejected: Kattis says Time Limit Exceeded"),
        (13, 1, "rejected: Kattis says Illegal Function"),
        (14, 1, "rejected: Kattis says Wrong Answer"),
        (17, 1, "rejected: Kattis says a verdict that we do not know"),
    ] {
        kattis(POLL, vec![status(id)]).0.submit("").code(code).stdout(contains(line));
    }
}

#[test]
fn a_failed_login_submits_nothing_and_follows_no_redirect() {
    let elsewhere = Mock::serving(Vec::new());
    for (answer, cause) in [
        (reply(403, ""), "the user name or the token in"),
        (reply(404, ""), "`loginurl`"),
        (reply(500, format!("<b>bad</b> {TOKEN}")), "bad [hidden] (status 500)"),
        (redirect(307, &elsewhere.url), "a redirect, which we do not follow"),
    ] {
        let (contestant, mock) = kattis(LOGIN, vec![answer]);
        contestant
            .submit("")
            .code(2)
            .stderr(contains("not sent: cannot log in").and(contains(cause)));
        assert_eq!(mock.asked("").len(), 1);
    }
    assert!(elsewhere.asked("").is_empty());
}

#[test]
fn a_refusal_is_shown_in_the_judges_words() {
    for (status, words) in
        [(200, "You are out of submission tokens."), (403, "Request validation failed")]
    {
        let (contestant, mock) = kattis(SUBMIT, vec![reply(status, format!("{words}<br />"))]);
        contestant
            .submit("")
            .code(2)
            .stderr(contains(format!("not sent: Kattis refused it: {words}")));
        assert_eq!(mock.asked("").len(), 2);
    }
}

#[test]
fn the_request_that_submits_is_never_repeated() {
    let elsewhere = Mock::serving(Vec::new());
    let endless = reply(200, vec![b' '; 33 << 20]);
    for answer in [
        reply(503, ""),
        Answer::Stall,
        Answer::HangUp,
        ok(""),
        redirect(307, &elsewhere.url),
        endless,
    ] {
        let flags = if matches!(answer, Answer::Stall) { "--wait 3" } else { "" };
        let (contestant, mock) = kattis(SUBMIT, vec![answer]);
        contestant
            .submit(flags)
            .code(2)
            .stdout(starts_with("unknown: ").and(contains("may have it")));
        assert_eq!((mock.asked(SUBMIT).len(), mock.asked("").len()), (1, 2));
    }
    assert!(elsewhere.asked("").is_empty());
}

#[test]
fn a_wait_that_ends_without_a_verdict_gives_the_submissions_url() {
    let says_where =
        || starts_with("unknown: it was submitted").and(ends_with("/submissions/5030066\n"));
    for answer in [status(5), Answer::Stall, Answer::HangUp, ok("[1]")] {
        let (contestant, mock) = kattis(POLL, vec![answer]);
        contestant.submit("--wait 3").code(2).stdout(says_where());
        assert_eq!(mock.asked(SUBMIT).len(), 1);
    }
    let (contestant, mock) = kattis(POLL, vec![Answer::Stall]);
    let judge = contestant.start("submit --no-verify");
    mock.wait_for(POLL);
    signal(&judge, "INT");
    finish(judge).code(2).stdout(says_where().and(contains("interrupted")));
}

#[test]
fn a_token_goes_to_no_other_kattis_and_over_no_open_connection() {
    let (contestant, mock) = kattis("", Vec::new());
    contestant.project.edit("src/bin/sum/problem.toml", "open.", "itu.");
    contestant.submit("").success().stderr(contains("https://itu.kattis.com/download/kattisrc"));
    assert_eq!(contestant.opened(), "https://itu.kattis.com/contests/c7/problems/add");

    contestant.home.edit(
        ".kattisrc",
        &format!("{}/submit\n", mock.url),
        "http://itu.kattis.com/submit\n",
    );
    contestant.submit("").code(2).stderr(contains("only over HTTPS"));
    assert!(mock.asked("").is_empty() && contestant.proxy.asked("").is_empty());
}

#[test]
fn a_request_for_another_machine_takes_the_proxy() {
    let contestant = Contestant::at("https://judge.test/problems/add");
    contestant.home.write(
        ".kattisrc",
        format!("[user]\nusername: a\ntoken: {TOKEN}\n[kattis]\nhostname: judge.test"),
    );
    contestant.project.edit("src/bin/sum/problem.toml", "url", "judge = \"kattis\"\nurl");
    let words = contains("not sent").and(contains("through the proxy 127.0.0.1"));
    contestant.submit("").code(2).stderr(words.and(contains("to submit by hand")));
    assert_eq!(contestant.proxy.asked("CONNECT judge.test:443").len(), 1);
}

#[test]
fn the_same_text_is_sent_again_only_on_request() {
    let (contestant, mock) = kattis(SUBMIT, vec![reply(403, ""), ok("Submission ID: 5030066.")]);
    // What was refused has not been sent.
    contestant.submit("").code(2);
    contestant.submit("").success();
    contestant.submit("").code(2).stderr(contains("not sent").and(contains("--again")));
    assert_eq!(mock.asked(SUBMIT).len(), 2);
    contestant.submit("--again").success();
    contestant.project.edit("src/bin/sum/main.rs", "1 + 2", "2 + 1");
    contestant.submit("").success();
    assert_eq!(mock.asked(SUBMIT).len(), 4);

    std::fs::remove_file(contestant.home.path(".kattisrc")).unwrap();
    contestant.submit("").success().stdout(contains("Paste"));
}

#[test]
fn a_request_that_may_have_arrived_is_unknown() {
    for answer in [reply(408, ""), ok("Thank you, we have it.")] {
        let (contestant, _mock) = kattis(SUBMIT, vec![answer]);
        contestant
            .submit("")
            .code(2)
            .stdout(starts_with("unknown"))
            .stderr(contains("not sent").not());
        contestant.submit("").code(2).stderr(contains("--again"));
    }
}

#[test]
fn a_poll_follows_a_redirect_on_its_own_host_with_the_newest_cookie() {
    let headers = "Location: ?json\r\nSet-Cookie: EduSiteCookie=newer\r\n".to_string();
    let moved = Answer::Reply { status: 302, headers, body: Vec::new() };
    let (contestant, mock) = kattis(POLL, vec![moved, status(16)]);
    // With so short a wait, a failed poll is not tried again.
    contestant.submit("--wait 0.4").success();
    assert_eq!(mock.asked(POLL)[1].header("cookie"), "lang=en; EduSiteCookie=newer");

    let elsewhere = Mock::serving(Vec::new());
    kattis(POLL, vec![redirect(302, &elsewhere.url)]).0.submit("--wait 0.4").code(2);
    assert!(elsewhere.asked("").is_empty());
}

#[test]
fn a_secret_that_is_echoed_from_the_form_stays_hidden() {
    let (contestant, _mock) = kattis(LOGIN, vec![reply(500, "bad form: token=p%40ss+w%2Frd")]);
    contestant.home.edit(".kattisrc", TOKEN, "p@ss w/rd");
    contestant.submit("").code(2).stderr(contains("token=[hidden] (status 500)"));
}

#[test]
fn a_bare_submit_is_sent_only_when_the_problem_is_beyond_doubt() {
    let (contestant, mock) = kattis("", Vec::new());
    let project = &contestant.project;
    project.write("src/bin/other/main.rs", "fn main() {}");
    project.edit("src/bin/sum/main.rs", "1 + 2", "2 + 1");
    contestant.judge("test").success();
    project.write("src/bin/other/.main.rs.swp", "").write("src/bin/other/main.rs~", "");
    contestant.judge("submit --no-verify --dry-run").success().stderr(contains("using sum"));

    project.write("src/bin/other/main.rs", "fn main() {}\n");
    contestant.judge("submit").code(2).stderr(contains("saved other last, but tested sum last"));
    assert!(mock.asked("").is_empty());
}

#[test]
fn a_sample_that_was_not_read_stops_the_submission() {
    let (contestant, mock) = kattis("", Vec::new());
    contestant.project.write("samples/sum/input2.txt", "");
    contestant.judge("submit").code(2).stderr(contains("input2.txt looks like a case"));
    assert!(mock.asked("").is_empty());
}
