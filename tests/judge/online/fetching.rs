//! `judge new --fetch` and `judge fetch`.

use super::mock::{Answer, Mock, ok, redirect, reply};
use super::{Contestant, TOKEN};
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;
use std::io::{Cursor, Write};

const CUT: &str = "1 ..... (terminated because of the limitation)\n";

fn assert_has(contestant: &Contestant, name: &str, settings: &[&str], samples: &[[&str; 2]]) {
    let text = contestant.project.read(&format!("src/bin/{name}/problem.toml"));
    assert!(settings.iter().all(|line| text.lines().any(|own_line| own_line == *line)), "{text}");
    for (number, texts) in (1..).zip(samples) {
        let read = |end| contestant.project.read(&format!("samples/{name}/sample-{number}.{end}"));
        assert_eq!(&["in", "out"].map(read), texts);
    }
    let count = contestant.project.path(format!("samples/{name}")).read_dir().unwrap().count();
    assert_eq!(count, 2 * samples.len());
}

fn zip(files: &[(&str, &[u8])]) -> Answer {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    reply(200, zip.finish().unwrap().into_inner())
}

fn aizu(routes: Vec<(&str, Vec<Answer>)>) -> (Contestant, Mock) {
    let mock = Mock::serving(routes);
    let contestant = Contestant::at("https://onlinejudge.u-aizu.ac.jp/problems/A_1");
    (contestant.with("AIZU_API_URL", &mock.url).with("AIZU_DATA_URL", &mock.url), mock)
}

#[test]
fn a_problem_is_fetched_from_cses_only_when_that_is_asked() {
    let header = ok(
        json!({"name": "Weird \"Algorithm\"", "text": "", "time_limit": 1500, "memory_limit": 512}),
    );
    let mock = Mock::serving(vec![
        ("GET /courses/problemset/statement?task=1068", vec![reply(401, ""), header]),
        (
            "GET /courses/problemset/samples?task=1068",
            vec![ok(json!({"test_cases": [{"input": "Mwo=", "output": "MyAx"}]}))],
        ),
    ]);
    let (contestant, url) = (
        Contestant::new("").with("CSES_API_URL", &mock.url),
        "https://cses.fi/problemset/task/1068",
    );
    contestant.home.write(".config/cses-cli/filestorage.json", json!({"token": TOKEN}).to_string());
    contestant.judge(&format!("new --url {url}")).code(2);
    contestant.judge(&format!("new offline --url {url}9")).success();
    contestant
        .judge("new --fetch --url https://atcoder.jp/contests/a/tasks/b")
        .code(2)
        .stderr(contains("--listen"));
    assert!(mock.asked("").is_empty() && contestant.proxy.asked("").is_empty());

    contestant
        .judge(&format!("new --fetch --url {url}"))
        .success()
        .stdout(contains("(samples: 1)"));
    let settings = [
        "title = 'Weird \"Algorithm\"'",
        "judge = \"cses\"",
        "time_limit = 1.5",
        "memory_limit = 512.0",
    ];
    assert_has(&contestant, "weird-algorithm", &settings, &[["3\n", "3 1"]]);
    assert_eq!(mock.asked("")[1].header("x-auth-token"), TOKEN);
    contestant
        .judge(&format!("new --fetch --url {url}"))
        .success()
        .stdout(contains("kept weird-algorithm"));
    let before = contestant.project.files();
    contestant.judge(&format!("new --fetch --url {url}0")).code(2).stderr(contains("status 404"));
    assert!(contestant.project.files() == before);
}

#[test]
fn no_name_in_kattiss_zip_becomes_a_path() {
    let page = "<h1>A &amp; B</h1><span>CPU Time limit</span>\n <span class=\"x\">2.5 seconds</span>\
        <span>Memory limit</span><span>1024 MB</span>";
    let samples = zip(&[
        ("10.in", b"c"),
        ("10.ans", b"d"),
        ("9.in", b"a"),
        ("9.ans", b"b"),
        ("x/../../../up.in", b"e"),
        ("x/../../../up.ans", b"f"),
        ("lone.in", b""),
    ]);
    let bomb = zip(&[("1.in", &vec![b'0'; 33 << 20]), ("1.ans", b"")]);
    let mock = Mock::serving(vec![
        ("GET /contests/c/problems/ab", vec![redirect(302, "/page")]),
        ("GET /page", vec![ok(page)]),
        (
            "GET /problems/ab/file/statement/samples.zip",
            vec![bomb, ok("no zip"), samples, reply(404, "")],
        ),
    ]);
    let (contestant, new) = (
        Contestant::new(""),
        format!("new --fetch --judge kattis --url {}/contests/c/problems/ab", mock.url),
    );
    contestant.judge(&new).code(2).stderr(contains("over 32 MiB"));
    contestant.judge(&new).code(2).stderr(contains("cannot fetch the samples"));
    contestant.judge(&new).success().stderr(contains("lone.in"));
    let settings =
        ["title = \"A & B\"", "time_limit = 2.5", "memory_limit = 1024.0", "compare = \"tokens\""];
    assert_has(&contestant, "a-b", &settings, &[["a", "b"], ["c", "d"], ["e", "f"]]);
    contestant.judge(&format!("{new} again")).success().stderr(contains("came with no samples"));
}

#[test]
fn aizu_gives_its_samples_with_or_without_a_statement() {
    let missing = ok(json!([{"code": "RESOURCE_NOT_EXIST_ERROR"}]));
    let html = "<H1>8 Puzzle</H1><h2>入力例</h2><pre>\n1\n</pre><h2>出力例</h2><pre>\n2\n</pre>";
    let (contestant, _mock) = aizu(vec![
        ("GET /arenas/ICPC/problems", vec![ok(json!([{"id": "B", "problemId": "P_2"}]))]),
        ("GET /testcases/samples/P_2", vec![ok("[]")]),
        ("GET /resources/descriptions/en/P_2", vec![missing]),
        (
            "GET /resources/descriptions/ja/P_2",
            vec![ok(json!({"html": html, "time_limit": 3, "memory_limit": 131072}))],
        ),
        ("GET /testcases/samples/P_3", vec![ok(json!([{"serial": 1, "in": "5\n", "out": "6\n"}]))]),
        ("GET /resources/descriptions/en/P_3", vec![reply(410, "")]),
        ("GET /testcases/samples/P_4", vec![ok(json!([{"serial": 1, "in": CUT, "out": "6\n"}]))]),
    ]);
    let new = |path: &str| {
        contestant.judge(&format!("new --fetch --url https://onlinejudge.u-aizu.ac.jp/{path}"))
    };
    new("services/room.html#ICPC/problems/B").success();
    assert_has(
        &contestant,
        "8-puzzle",
        &["time_limit = 3.0", "memory_limit = 128.0"],
        &[["1\n", "2\n"]],
    );
    new("problems/P_3").success().stderr(contains("the time limit is missing"));
    assert_has(&contestant, "p-3", &["judge = \"aizu\""], &[["5\n", "6\n"]]);
    new("problems/P_4").code(2).stderr(contains("only a part of a sample"));
    new("problems/P_5").code(2).stderr(contains("Aizu has no problem P_5"));
}

#[test]
fn full_tests_resume_and_neither_arrive_cut_nor_replace_a_case() {
    let header = |serial: u32, size: usize| json!({"serial": serial, "name": "../../up.txt", "inputSize": size, "outputSize": 2});
    let headers =
        json!({"headers": [header(1, 3), header(2, 4), header(3, CUT.len()), header(4, 2)]});
    let (contestant, mock) = aizu(vec![
        ("GET /testcases/A_1/header", vec![ok(headers)]),
        ("GET /testcases/A_1/1/in", vec![ok("1\n")]),
        ("GET /testcases/A_1/1/out", vec![ok("a\n")]),
        ("GET /testcases/A_1/2/in", vec![Answer::Cut("2".into()), ok("2 2\n")]),
        ("GET /testcases/A_1/2/out", vec![ok("b\n")]),
        ("GET /testcases/A_1/3/in", vec![ok(CUT), ok("3".repeat(CUT.len()))]),
        ("GET /testcases/A_1/3/out", vec![ok("c\n")]),
        ("GET /testcases/A_1/4/in", vec![ok("4\n")]),
        ("GET /testcases/A_1/4/out", vec![ok("d\n")]),
    ]);
    let project = &contestant.project;
    let names = || {
        let files = crate::sandbox::files_below(&project.path("samples/sum"));
        files.keys().map(|path| path.display().to_string()).collect::<Vec<_>>().join(" ")
    };
    project.write("samples/sum/aizu/4.in", "m\n");
    let causes = contains("test 2: the request")
        .and(contains("Aizu publishes only a part"))
        .and(contains("4.in differs from Aizu's"));
    contestant.judge("fetch sum").code(2).stdout(contains("1 of 4 tests")).stderr(causes);
    assert_eq!(names(), "1.in 1.out aizu/1.in aizu/1.out aizu/4.in");
    assert_eq!(project.read("samples/sum/aizu/4.in"), "m\n");

    project.write("samples/sum/aizu/4.in", "4\n");
    contestant
        .judge("fetch")
        .success()
        .stdout("4 of 4 tests are in samples/sum/aizu (fetched now: 3)\n");
    // The first test is listed a byte too long, so only its contents show that we have it.
    assert_eq!(mock.asked("GET /testcases/A_1/1/").len(), 4);
    contestant.judge("fetch").success().stdout(contains("fetched now: 0"));
    assert_eq!(mock.asked("GET /testcases/A_1/2/").len(), 4);
    assert_eq!(
        ["2.in", "4.out"].map(|file| project.read(&format!("samples/sum/aizu/{file}"))),
        ["2 2\n", "d\n"]
    );

    project.edit("src/bin/sum/problem.toml", "A_1", "A_2");
    contestant.judge("fetch").code(2).stderr(contains("publishes no tests for A_2"));
    project.edit("src/bin/sum/problem.toml", "onlinejudge.u-aizu.ac.jp", "cses.fi");
    contestant.judge("fetch").code(2).stderr(contains("only Aizu's"));
}

#[test]
fn only_failed_requests_end_a_fetch_early() {
    let headers: Vec<_> =
        (1..=14).map(|serial| json!({"serial": serial, "inputSize": 2, "outputSize": 2})).collect();
    let served = (1..=7)
        .flat_map(|serial| ["in", "out"].map(|part| format!("GET /testcases/A_1/{serial}/{part}")));
    let served: Vec<String> = served.collect();
    let mut routes = vec![("GET /testcases/A_1/header", vec![ok(json!({"headers": headers}))])];
    routes.extend(served.iter().map(|line| (line.as_str(), vec![ok("7\n")])));
    let (contestant, mock) = aizu(routes);
    for serial in 1..=6 {
        contestant.project.write(&format!("samples/sum/aizu/{serial}.in"), "mine\n");
    }
    contestant.judge("fetch sum").code(2).stdout(contains("1 of 14 tests"));
    let asked = |serial: u32| mock.asked(&format!("GET /testcases/A_1/{serial}/")).len();
    assert_eq!([asked(12), asked(13)], [1, 0]);
}

#[test]
fn verify_fetches_aizus_tests_once_and_never_judges_a_part_of_them() {
    let headers = json!({"headers": [{"serial": 1, "inputSize": 2, "outputSize": 5}]});
    let (contestant, mock) = aizu(vec![
        ("GET /testcases/A_1/header", vec![ok(headers)]),
        ("GET /testcases/A_1/1/in", vec![Answer::Cut("1".into()), ok("1\n")]),
        ("GET /testcases/A_1/1/out", vec![ok("ż 3\n")]),
    ]);
    contestant.judge("verify").code(2).stderr(contains("only 0 of Aizu's 1 tests"));
    contestant.judge("verify").success().stdout(contains("sum: 2 tests"));
    let requests = mock.asked("GET").len();
    contestant.judge("verify").success().stdout(contains("1 unchanged"));
    assert_eq!(mock.asked("GET").len(), requests);
    assert!(!contestant.project.path("samples/sum/aizu").exists());
}
