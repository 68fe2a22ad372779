//! `judge new --listen`, spoken to on loopback as the browser extension would.

use crate::sandbox::{Sandbox, json, signal};
use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::Child;
use std::time::Duration;

struct Listener {
    judge: Option<Child>,
    address: String,
}

impl Listener {
    fn start(sandbox: &Sandbox) -> Self {
        let mut judge = sandbox.spawn_judge(&["new", "--listen", "--port", "0"]);
        let mut line = String::new();
        BufReader::new(judge.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.split(' ').nth(2).unwrap().to_string();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Self { judge: Some(judge), address }
    }

    fn open(&self, method: &str, headers: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let head = format!("{method} / HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n");
        stream.write_all(head.as_bytes()).unwrap();
        stream
    }

    /// Sends the body in small writes, and returns the status.
    fn post(&self, body: &Value) -> String {
        let body = body.to_string();
        let mut stream = self.open(
            "POST",
            &format!("Origin: chrome-extension://abc\r\nContent-Length: {}\r\n", body.len()),
        );
        body.as_bytes().chunks(99).for_each(|chunk| stream.write_all(chunk).unwrap());
        status(stream)
    }

    fn stop(mut self) -> Assert {
        let judge = self.judge.take().unwrap();
        signal(&judge, "INT");
        judge.wait_with_output().unwrap().assert().success()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Some(mut judge) = self.judge.take() {
            let _ = judge.kill().and_then(|()| judge.wait());
        }
    }
}

fn status(mut stream: TcpStream) -> String {
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start).unwrap();
    String::from_utf8_lossy(&start[9..]).into_owned()
}

fn problem(title: &str, url: &str) -> Value {
    json!({
        "name": title, "group": "Some Judge - Round 1", "url": url, "interactive": false,
        "memoryLimit": 125, "timeLimit": 1500, "batch": {"id": "x", "size": 1},
        "tests": [{"input": "1 2\r\n\u{0}ż ", "output": "3"}, {"input": "", "output": "\n\n"}],
    })
}

fn listed(sandbox: &Sandbox) -> Vec<Value> {
    json(&sandbox.judge(&["list", "--json"]).success())["problems"].as_array().unwrap().clone()
}

#[test]
fn a_problem_arrives_whole_and_is_never_overwritten() {
    let (title, url) = ("P9804 [POI] Kolorowy wąż: a/b", "https://www.luogu.com.cn/problem/P9804");
    let (sandbox, name) = (Sandbox::initialised(), "luogu-p9804");
    let listener = Listener::start(&sandbox);
    assert_eq!(listener.post(&problem(title, url)), "200");
    let expected = json!({
        "name": name, "title": title, "judge": "luogu", "url": url,
        "time_limit_s": 1.5, "memory_limit_mib": 125.0, "our_limits": [], "samples": 2,
    });
    assert_eq!(listed(&sandbox), [expected]);
    assert_eq!(sandbox.read(&format!("samples/{name}/sample-1.in")), "1 2\r\n\u{0}ż ");
    assert_eq!(sandbox.read(&format!("samples/{name}/sample-2.out")), "\n\n");

    sandbox
        .write(&format!("src/bin/{name}/main.rs"), "mine")
        .write(&format!("samples/{name}/sample-1.in"), "mine");
    let before = sandbox.files();
    assert_eq!(listener.post(&problem("Renamed", url)), "200");
    assert!(sandbox.files() == before);

    let mut neighbour = problem("Another on that page", url);
    neighbour["tests"] = json!([{"input": "5", "output": "6"}]);
    assert_eq!(listener.post(&neighbour), "200");
    assert_eq!(sandbox.read("samples/another-on-that-page/sample-1.in"), "5");
    listener.stop().stdout(contains(format!("kept {name}"))).stderr("");
}

#[test]
fn titles_stay_text_and_give_different_names() {
    // With no pattern, as in a project from the first release.
    let sandbox = Sandbox::initialised();
    let listener = Listener::start(sandbox.edit("Cargo.toml", "names =", "# names ="));
    let long = "word ".repeat(99);
    let contest = [
        ("a-1-a", "A. 两数之和", "https://codeforces.com/contest/1/problem/A"),
        ("a-2-a", "A. 两数之和", "https://codeforces.com/contest/2/problem/A"),
        ("build-x", "Build", "https://example.com/x"),
        ("etc-2j-x", "../../etc\"\n\x1b[2J'''\\ */ x", "https://example.com/y"),
        ("p1", "超级玛丽", "https://www.luogu.com.cn/problem/P1"),
        ("p2", "过河卒", "https://www.luogu.com.cn/problem/P2"),
        ("problem", "蛇", ""),
        ("problem-2", "龙", ""),
        ("snake-7", "长蛇", "https://example.com/%E8%9B%87snake/7"),
        ("word-word-word-word-word", &long, "https://example.com/z"),
    ];
    for (_, title, url) in contest {
        assert_eq!(listener.post(&problem(title, url)), "200");
    }
    let found: Vec<_> =
        listed(&sandbox).iter().map(|value| json!([value["name"], value["title"]])).collect();
    assert_eq!(found, contest.map(|(name, title, _)| json!([name, title])));
    listener.stop().stdout(contains("\x1b").not());
}

#[test]
fn odd_requests_do_not_stop_the_next_import() {
    let sandbox = Sandbox::initialised();
    let (listener, before) = (Listener::start(&sandbox), sandbox.files());
    let _silent: Vec<_> =
        (0..300).map(|_| TcpStream::connect(&listener.address).unwrap()).collect();
    let _stalled = listener.open("POST", "Content-Length: 5000\r\n");
    drop(TcpStream::connect(&listener.address));
    assert_eq!(status(listener.open("OPTIONS", "Origin: moz-extension://abc\r\n")), "200");
    assert_eq!(status(listener.open("GET", "")), "405");
    for origin in ["http://localhost:8000", "HTTPS://example.com", "null"] {
        for method in ["OPTIONS", "POST"] {
            assert_eq!(status(listener.open(method, &format!("Origin: {origin}\r\n"))), "403");
        }
    }
    for length in [64_000_001, 1u64 << 60] {
        assert_eq!(status(listener.open("POST", &format!("Content-Length: {length}\r\n"))), "413");
    }
    let mut endless = listener.open("POST", "Transfer-Encoding: chunked\r\n");
    write!(endless, "fffffff\r\n{}", " ".repeat(64_000_001)).unwrap();
    assert_eq!(status(endless), "413");
    assert_eq!(listener.post(&json!({"name": "no tests"})), "400");

    let whole = problem("Cut", "").to_string();
    let mut cut = listener.open("POST", &format!("Content-Length: {}\r\n", whole.len() + 1));
    cut.write_all(whole.as_bytes()).unwrap();
    cut.shutdown(Shutdown::Write).unwrap();
    assert_eq!(status(cut), "400");
    assert!(sandbox.files() == before);

    let (mut large, input) = (problem("Large", ""), "ż\n".repeat(500_000));
    large["tests"][0]["input"] = input.clone().into();
    assert_eq!(listener.post(&large), "200");
    assert!(sandbox.read("samples/large/sample-1.in") == input);
    listener.stop().stderr(contains("is incomplete").and(contains("64 MB")));
}

#[test]
fn bad_limits_and_interactive_problems_get_warnings() {
    let sandbox = Sandbox::initialised();
    let listener = Listener::start(&sandbox);
    for (index, limit) in
        [json!(null), json!(0), json!(-5), json!(1e18), json!("soon")].into_iter().enumerate()
    {
        let body = json!({"name": format!("p{index}"), "tests": [], "timeLimit": limit, "memoryLimit": limit});
        assert_eq!(listener.post(&body), "200");
    }
    assert_eq!(listener.post(&json!({"name": "guess", "tests": [], "interactive": true})), "200");
    for problem in listed(&sandbox) {
        assert_eq!(
            json!([problem["time_limit_s"], problem["memory_limit_mib"]]),
            json!([2.0, 256.0])
        );
    }
    listener
        .stop()
        .stderr(contains("time limit is missing or looks wrong").count(6))
        .stderr(contains("memory limit is missing or looks wrong").count(6))
        .stderr(contains("guess: it is interactive: rewrite its interactor.rs"));
}

#[test]
fn a_contest_is_imported_into_its_own_folder_from_a_template() {
    let sandbox = Sandbox::initialised();
    sandbox.edit("Cargo.toml", "= \"{contest}-{index}", "= \"{contest}/{index}");
    sandbox
        .write("templates/default/main.rs", "// {{title}}\nfn main() { print!(\"{{title}}\") }\n");
    let listener = Listener::start(&sandbox);
    let title = "A - \"{x}\"\nfn main() {} \\";
    for (title, task) in [(title, "a"), ("B - Next", "b"), (title, "a")] {
        let url = format!("https://atcoder.jp/contests/abc348/tasks/abc348_{task}");
        assert_eq!(listener.post(&problem(title, &url)), "200");
    }
    listener.stop().stdout(contains("imported src/bin/abc348/b").and(contains("kept abc348-a")));
    sandbox.judge(&["run", "abc348/a"]).success().stdout(title.replace('\n', " "));
    sandbox.judge(&["test", "abc348"]).stdout(contains("of 4 cases"));
}

#[test]
fn a_busy_port_is_named() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = holder.local_addr().unwrap().port().to_string();
    Sandbox::initialised()
        .judge(&["new", "--listen", "--port", &port])
        .code(2)
        .stderr(contains(&port).and(contains("--port")));
}

#[test]
fn contests_name_their_problems_and_only_true_twins_are_dropped() {
    let sandbox = Sandbox::initialised();
    let listener = Listener::start(&sandbox);
    for (title, url) in [
        ("A - Penalty Kick", "https://atcoder.jp/contests/abc348/tasks/abc348_a"),
        ("A - ペナルティ", "https://atcoder.jp/contests/abc348/tasks/abc348_a?lang=ja"),
        ("C - Shared", "https://atcoder.jp/contests/abc042/tasks/arc058_a"),
        ("E1. Paths (easy version)", "https://codeforces.com/contest/2050/problems"),
        ("E2. Paths (hard version)", "https://codeforces.com/contest/2050/problems"),
        ("E2. Пути", "https://codeforces.com/problemset/problem/2050/E2?locale=ru"),
        ("Trees (easy)", "https://example.com/round"),
        ("Trees (hard)", "https://example.com/round"),
        ("Arbres", "https://www.example.com/round/?lang=fr"),
    ] {
        assert_eq!(listener.post(&problem(title, url)), "200");
    }
    let names: Vec<_> = listed(&sandbox).iter().map(|value| value["name"].clone()).collect();
    assert_eq!(
        names,
        ["abc042-c", "abc348-a", "cf2050-e1", "cf2050-e2", "trees-easy", "trees-hard"]
    );
    assert!(!sandbox.path("src/bin/abc348-a/kit.rs").exists());
}

#[test]
fn named_files_and_interactive_problems_are_ready_to_be_solved() {
    let sandbox = Sandbox::initialised();
    let listener = Listener::start(&sandbox);
    let tests = json!([{"input": "moo\n", "output": "moo\n"}]);
    let files = json!({
        "name": "cows", "tests": tests, "timeLimit": 20000, "memoryLimit": 15,
        "input": {"type": "file", "fileName": "a \"b\".in"}, "output": {"type": "file", "fileName": "a.out"},
    });
    assert_eq!(listener.post(&files), "200");
    assert_eq!(
        listener.post(&json!({"name": "guess", "tests": tests, "interactive": true})),
        "200"
    );
    listener.stop().stderr(contains("must write the file a.out").and(contains("only 15 MiB")));

    sandbox.cargo("clippy --all-targets -- -D warnings").success();
    sandbox.edit(
        "src/bin/cows/main.rs",
        "    Ok(())",
        "output.line(input.word(\"a word\")?); Ok(())",
    );
    sandbox
        .judge(&["test"])
        .code(2)
        .stdout(contains("1 of 1"))
        .stderr(contains("no cases in samples/guess"));
    sandbox.edit("src/bin/guess/problem.toml", "title", "unsolved = true\ntitle");
    sandbox.judge(&["test"]).success().stdout(contains("1 of 1 cases passed; 1 problem skipped\n"));
    sandbox.write("samples/gone/1.in", "").write("samples/2.in", "");
    let causes = contains("samples/gone was not tested").and(contains("2.in was not tested"));
    sandbox.judge(&["test"]).code(2).stderr(causes);
}

#[test]
fn a_kattis_problem_is_compared_as_kattis_compares() {
    let sandbox = Sandbox::initialised();
    let listener = Listener::start(&sandbox);
    let mut payload = problem("Hello", "https://open.kattis.com/problems/hello");
    payload["tests"] = json!([{"input": "", "output": "Hello World\n"}]);
    assert_eq!(listener.post(&payload), "200");
    listener.stop();
    sandbox.judge(&["test", "kattis-hello", "-c", "echo 'hello\n WORLD'"]).success();
    sandbox.judge(&["test", "kattis-hello", "-c", "echo hello"]).code(1);
}
