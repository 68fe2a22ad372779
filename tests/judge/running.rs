//! Limits, signals, and programs that misbehave in the ways that Linux allows.

use crate::sandbox::{Sandbox, column, json, signal};
use predicates::prelude::*;
use predicates::str::contains;

/// Children in the group, in a session of their own, and orphaned.
const LEAVES_CHILDREN: &str =
    "sleep 999 & setsid sleep 999 & (setsid sh -c 'sleep 999 & sleep 999' &)\n";

#[test]
fn sleeping_and_spinning_are_tle_and_leave_nothing() {
    let sandbox = Sandbox::with_case("", "ok\n");
    for script in
        ["sleep 999", "trap '' TERM INT; while :; do :; done", "echo ok; exec >&-; kill -STOP $$"]
    {
        assert_eq!(sandbox.verdicts(&format!("{LEAVES_CHILDREN}{script}"), &["-t", "0.3"]), "TLE");
        sandbox.assert_nothing_left();
    }
}

#[test]
fn children_of_a_right_answer_are_stopped_too() {
    let sandbox = Sandbox::with_case("", "ok\n");
    assert_eq!(
        sandbox.verdicts(&format!("{LEAVES_CHILDREN}sleep 0.1; echo ok"), &["-t", "60"]),
        "AC"
    );
    sandbox.assert_nothing_left();
}

#[test]
fn one_job_ending_spares_the_helpers_of_another() {
    let sandbox = Sandbox::with_case("slow\n", "ok\n");
    sandbox.write("cases/2.in", "quick\n").write("cases/2.out", "ok\n");
    // The quick case ends while the other's helper runs, and that answers only afterwards.
    sandbox.write("helper.sh", "touch helping; until [ -s quick ] && [ ! -e /proc/$(cat quick) ]; do sleep 0.05; done; sleep 0.05; echo ok");
    let script = "read kind; if [ $kind = slow ]; then (setsid sh helper.sh &) | cat; \
        else until [ -e helping ]; do sleep 0.01; done; echo $$ > quick; echo ok; fi";
    assert_eq!(sandbox.verdicts(script, &["-j", "2", "-t", "60"]), "AC AC");
}

#[test]
fn a_signal_stops_everything() {
    for name in ["INT", "TERM", "HUP", "QUIT"] {
        let sandbox = Sandbox::with_case("", "");
        sandbox.write("cases/2.in", "").write("cases/2.out", "");
        sandbox.write("slow.sh", format!("{LEAVES_CHILDREN}touch started; sleep 999"));
        let judge =
            sandbox.spawn_judge(&["test", "-d", "cases", "-c", "sh slow.sh", "-t", "900", "-j2"]);
        sandbox.wait_for("started");
        signal(&judge, name);
        assert_eq!(judge.wait_with_output().unwrap().status.code(), Some(2));
        sandbox.assert_nothing_left();
    }
}

#[test]
fn endless_output_is_ole_on_either_stream() {
    let sandbox = Sandbox::with_case("", "y\n");
    assert_eq!(sandbox.verdicts("yes", &["-t", "60"]), "OLE");
    assert_eq!(sandbox.verdicts("yes >&2", &["-t", "60", "--ole", "1"]), "OLE");
    sandbox.assert_nothing_left();
}

#[test]
fn large_unread_and_chatty_answers_are_ac() {
    let large = "0123456789 abcdefgh\n".repeat(1 << 20);
    let sandbox = Sandbox::with_case(&large, &large);
    assert_eq!(sandbox.verdicts("cat", &["-t", "60"]), "AC");
    sandbox.write("cases/1.out", "ok\n");
    assert_eq!(sandbox.verdicts("echo ok", &["-t", "60"]), "AC");
    assert_eq!(sandbox.verdicts("cat >&2; echo ok", &["-t", "60"]), "AC");
}

#[test]
fn memory_is_the_solutions_own() {
    let sandbox = Sandbox::new();
    let hog = r#"
        fn deep(levels: u32) -> u8 {
            let frame = std::hint::black_box([1u8; 4096]);
            if levels == 0 { 0 } else { deep(levels - 1) & frame[7] }
        }
        fn main() {
            match &*std::io::read_to_string(std::io::stdin()).unwrap() {
                "large" => drop(vec![1u8; 100 << 20]),
                "over" => drop(vec![1u8; 300 << 20]),
                "endless" => loop { vec![1u8; 1 << 20].leak(); },
                "absurd" => drop(vec![1u8; 1 << 60]),
                "deep" => drop(deep(16 << 10)),
                "bottomless" => drop(deep(u32::MAX)),
                _ => {}
            }
        }"#;
    sandbox.compile("hog", hog, &[]);
    for (index, kind) in
        ["large", "trivial", "deep", "over", "endless", "absurd", "bottomless"].iter().enumerate()
    {
        sandbox.write(&format!("cases/{index}.in"), kind).write(&format!("cases/{index}.out"), "");
    }
    // Under a shell, the memory is a grandchild's.
    for command in ["./hog", "sh -c './hog; exit $?'"] {
        let run =
            sandbox.judge(&["test", "-d", "cases", "-c", command, "-t", "60", "--json"]).code(1);
        assert_eq!(column(&run, "verdict"), "AC AC AC MLE MLE MLE MLE");
        let mib = |index: usize| json(&run)["cases"][index]["memory_kib"].as_u64().unwrap() / 1024;
        assert!((100..110).contains(&mib(0)) && mib(1) < 10 && mib(2) >= 64, "{}", json(&run));
    }
}

#[test]
fn a_crash_shows_its_cause_and_the_end_of_stderr() {
    let sandbox = Sandbox::with_case("", "ok\n");
    let crash = sandbox
        .test_script("echo ok; seq 1000 >&2; printf '\\033[2Jlast' >&2; exit 7", &[])
        .code(1);
    crash.stdout(
        contains("RE ")
            .and(contains("exit status 7"))
            .and(contains("1000\n    \\u{1b}[2Jlast"))
            .and(contains("900").not()),
    );
    sandbox.test_script("kill -SEGV $$", &[]).code(1).stdout(contains("SIGSEGV"));
}

#[test]
fn a_command_is_split_but_never_given_to_a_shell() {
    let sandbox = Sandbox::with_case("", "a  b $HOME ; *\n");
    sandbox.judge(&["test", "-d", "cases", "-c", "echo 'a  b' $HOME ; *"]).success();
    sandbox
        .judge(&["test", "-d", "cases", "-c", "no-such-program"])
        .code(2)
        .stderr(contains("cannot run `no-such-program`"));
    sandbox
        .judge(&["test", "-d", "cases", "-c", "echo 'a"])
        .code(2)
        .stderr(contains("unclosed quote"));
}

#[test]
fn reopening_a_stream_erases_neither_the_output_nor_the_sample() {
    let sandbox = Sandbox::with_case("precious", "1\n");
    assert_eq!(sandbox.verdicts("echo debug; echo 1 >/dev/stdout", &["-t", "60"]), "WA");
    assert_eq!(sandbox.verdicts("echo lost >/dev/stdin; echo 1", &["-t", "60"]), "AC");
    assert_eq!(sandbox.read("cases/1.in"), "precious");
}

#[test]
fn memory_and_time_stay_the_solutions_own_among_many_cases() {
    let sandbox = Sandbox::new();
    // Long names make `judge` hold tens of megabytes of results.
    let folder = vec!["x".repeat(250); 12].join("/");
    for number in 0..1500 {
        sandbox
            .write(&format!("cases/{folder}/{number}.in"), "")
            .write(&format!("cases/{folder}/{number}.out"), "");
    }
    let report =
        json(&sandbox.judge(&["test", "-d", "cases", "-c", "cat", "-t", "60", "--json"]).success());
    for case in report["cases"].as_array().unwrap() {
        assert!(case["memory_kib"].as_u64().unwrap() < 5 << 10, "{}", case["memory_kib"]);
        assert!(case["wall_ms"].as_f64().unwrap() > 0.1, "{}", case["wall_ms"]);
    }
}

#[test]
fn a_memory_limit_past_the_machines_still_allows_threads() {
    let sandbox = Sandbox::with_case("", "ok\n");
    let script =
        "python3 -c 'import threading; threading.Thread(target=print, args=[\"ok\"]).start()'";
    assert_eq!(sandbox.verdicts(script, &["--mle", "1000000", "-t", "60"]), "AC");
}

#[test]
fn ctrl_z_stops_the_solution_and_its_clock() {
    let sandbox = Sandbox::with_case("", "ok\n");
    sandbox.write(
        "wait.sh",
        "touch started; until [ -e go ]; do sleep 0.01; done; touch seen; echo ok",
    );
    let judge = sandbox.spawn_judge(&["test", "-d", "cases", "-c", "sh wait.sh", "-t", "4"]);
    sandbox.wait_for("started");
    signal(&judge, "TSTP");
    while !std::fs::read_to_string(format!("/proc/{}/status", judge.id()))
        .unwrap()
        .contains("(stopped)")
    {
        std::thread::yield_now();
    }
    sandbox.write("go", "");
    // Time itself is what is tested: the pause must outlast the limit.
    std::thread::sleep(std::time::Duration::from_millis(4200));
    let ran_on = sandbox.path("seen").exists();
    signal(&judge, "CONT");
    assert!(judge.wait_with_output().unwrap().status.success() && !ran_on);
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let sandbox = Sandbox::with_case("", "ok\n");
    sandbox.write("hang-up.sh", "kill -HUP $PPID; sleep 0.2; echo ok");
    let judge =
        [env!("CARGO_BIN_EXE_judge"), "test", "-d", "cases", "-c", "sh hang-up.sh", "-t", "60"];
    assert!(sandbox.command("nohup").args(judge).output().unwrap().status.success());
}

#[test]
fn with_no_room_for_temporary_files_nothing_passes() {
    let sandbox = Sandbox::new();
    // A limit on the size of files refuses writes as a full disk does.
    let script =
        "trap '' XFSZ; ulimit -f 0; exec \"$0\" stress --gen echo --brute cat -c true -n 5";
    let mut shell = assert_cmd::Command::from(sandbox.command("sh"));
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_judge")])
        .assert()
        .code(2)
        .stderr(contains("cannot write to the temporary folder"));
}

#[test]
fn a_second_ctrl_c_ends_it_even_if_it_is_stuck() {
    let sandbox = Sandbox::with_case("", "");
    // Opening a pipe that no one reads waits for ever.
    assert!(sandbox.command("mkfifo").arg("report").status().unwrap().success());
    let mut judge =
        sandbox.spawn_judge(&["test", "-d", "cases", "-c", "touch started", "--junit", "report"]);
    sandbox.wait_for("started");
    signal(&judge, "INT");
    // A signal that came sooner would be taken for an echo of the first.
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert!(judge.try_wait().unwrap().is_none());
    signal(&judge, "INT");
    assert_eq!(judge.wait().unwrap().code(), Some(2));
}

#[test]
fn long_lists_of_values_are_compared_in_little_memory() {
    let list = |last: &str| format!("[{}{last}]\n", "1,".repeat(2 << 20));
    let sandbox = Sandbox::with_case(list("2"), list("2.00000"));
    sandbox.write("cases/2.in", list("3")).write("cases/2.out", list("2"));
    let mut shell = assert_cmd::Command::from(sandbox.command("sh"));
    let script = "ulimit -d 100000; exec \"$0\" test -d cases -c cat -t 60 --compare values --json";
    let run = shell.args(["-c", script, env!("CARGO_BIN_EXE_judge")]).assert().code(1);
    assert_eq!(column(&run, "verdict"), "AC WA");
}
