//! Limits and crashes, as every system must report them.

use crate::actor::actor;
use crate::sandbox::{Sandbox, json};
use predicates::prelude::*;
use predicates::str::contains;

#[test]
fn a_tle_says_whether_the_time_went_on_waiting() {
    let sandbox = Sandbox::with_case("", "");
    let waiting = || contains("most of the time was spent waiting");
    sandbox
        .test_actor("sleep:99000", &["-t", "1"])
        .code(1)
        .stdout(contains("TLE").and(contains("ms of CPU time")).and(waiting()));
    let spinning = json(&sandbox.test_actor("spin", &["-t", "1", "--json"]).code(1));
    assert_eq!(spinning["cases"][0]["verdict"], "TLE");
    assert!(spinning["cases"][0]["cpu_ms"].as_f64().unwrap() > 10.0, "{spinning}");
}

#[test]
fn memory_is_measured_and_limited() {
    let sandbox = Sandbox::with_case("", "");
    assert_eq!(sandbox.actor_verdicts("hog:200 sleep:100", &["--mle", "64"]), "MLE");
    let report = json(&sandbox.test_actor("hog:100 sleep:100", &["--json"]).success());
    assert!(
        (100..160).contains(&(report["cases"][0]["memory_kib"].as_u64().unwrap() >> 10)),
        "{report}"
    );
}

#[test]
fn endless_output_is_ole() {
    assert_eq!(Sandbox::with_case("", "y\n").actor_verdicts("flood", &["--ole", "2"]), "OLE");
}

/// macOS allows a stack of about 64 MiB at most.
#[test]
fn the_stack_is_the_judges() {
    assert_eq!(Sandbox::with_case("", "ok\n").actor_verdicts("recurse:24 say:ok", &[]), "AC");
}

#[test]
fn a_crash_is_named() {
    let name = if cfg!(windows) { "access violation" } else { "SIGSEGV" };
    Sandbox::with_case("", "")
        .test_actor("segfault", &[])
        .code(1)
        .stdout(contains("RE ").and(contains(name)));
}

#[test]
fn children_are_stopped_whatever_the_verdict() {
    let sandbox = Sandbox::with_case("", "");
    assert_eq!(sandbox.actor_verdicts("spawn:left", &[]), "AC");
    assert_eq!(sandbox.actor_verdicts("spawn:left sleep:99000", &["-t", "0.5"]), "TLE");
    // This waits for the children to end, one way or the other.
    std::fs::File::create(sandbox.path("lock")).unwrap().lock().unwrap();
    assert!(!sandbox.path("left").exists());
    sandbox.assert_nothing_left();
}

#[test]
fn a_command_is_split_as_this_systems_users_type_it() {
    let (sandbox, name) =
        (Sandbox::with_case("", "a  b c\\d\n"), format!("a{}", std::env::consts::EXE_SUFFIX));
    std::fs::create_dir(sandbox.path("my sol")).unwrap();
    let (actor_file, copy) = (std::env::current_exe().unwrap(), sandbox.path("my sol").join(name));
    #[cfg(unix)]
    std::os::unix::fs::symlink(actor_file, copy).unwrap();
    #[cfg(windows)]
    std::fs::copy(actor_file, copy).unwrap();
    let command = match cfg!(windows) {
        true => r#"".\my sol\a.exe" act arguments:0 echo end "a  b" c\d"#,
        false => r#"./my\ sol/a act arguments:0 echo end 'a  b' 'c\d'"#,
    };
    sandbox.judge(&["test", "-d", "cases", "-t", "60", "-c", command]).success();
    sandbox
        .judge(&["test", "-d", "cases", "-c", &actor("\"say:a")])
        .code(2)
        .stderr(contains("unclosed quote"));
}

#[test]
fn absurd_limits_are_refused() {
    let sandbox = Sandbox::with_case("", "");
    for flag in [
        "--tle=0",
        "--tle=NaN",
        "--tle=1e99",
        "--mle=-1",
        "--error=-1",
        "--error=inf",
        "--error=1",
        "--error=1e6",
        "--jobs=-1",
    ] {
        sandbox.judge(&["test", flag]).code(2).stderr(contains("invalid value"));
    }
}
