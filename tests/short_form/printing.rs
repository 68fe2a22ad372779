//! Nothing that is printed is lost or reordered.

use crate::harness::{Ending, printed, run, scenario};
use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc::channel;
use std::time::Duration;

const ONE_TWO_THREE: &str = "1\n2\n3";

fn count_to(end: usize) -> String {
    (0..end).map(|step| format!("{step}\n")).collect()
}

#[test]
fn the_text_survives_every_ending() {
    for (name, status) in [
        ("return", 0),
        ("exit", 3),
        ("panic", 101),
        ("first print while unwinding", 101),
        ("threads in turn", 0),
        ("exit on a silent thread", 3),
        ("exit on an older thread", 3),
        ("return past a living thread", 0),
        ("exit past a living thread", 3),
        ("exit within an argument", 3),
        ("output, exit", 3),
        ("output, exit on a thread", 3),
        ("own output, exit on a thread", 3),
    ] {
        let ending = run(name, "");
        assert_eq!((ending.status, &*ending.stdout), (Some(status), ONE_TWO_THREE), "{name}");
    }
}

#[test]
fn the_text_survives_a_panic_that_aborts() {
    let folder = tempfile::tempdir().unwrap();
    let ending = Ending::of(scenario("abort").current_dir(&folder).output().unwrap());
    assert!(!matches!(ending.status, Some(0 | 101)), "{ending:?}");
    assert_eq!(ending.stdout, ONE_TWO_THREE);
}

#[test]
fn a_named_file_survives_exit() {
    let folder = tempfile::tempdir().unwrap();
    let status = scenario("file output, exit").current_dir(&folder).status().unwrap();
    assert_eq!(status.code(), Some(3));
    assert_eq!(std::fs::read_to_string(folder.path().join("answers")).unwrap(), ONE_TWO_THREE);
}

#[test]
fn exit_in_the_midst_of_writing_repeats_and_skips_nothing() {
    for _ in 0..5 {
        let text = printed("output, exit while it writes", "");
        assert!(count_to(text.lines().count()).starts_with(&text));
        assert!(text.lines().count() > 100_000);
    }
}

#[test]
fn the_macros_print_what_those_of_std_do() {
    let ending = run("forms", "");
    assert_eq!((ending.status, ending.stdout.lines().count()), (Some(0), 17));
    assert!(ending.stdout == ending.stderr, "{ending:.500?}");
}

#[test]
fn an_argument_may_print_and_read() {
    let expected = "inner\nouter 5\ninner\n5\n7\nbefore  after\n";
    assert_eq!(printed("arguments that print", "7"), expected);
}

#[test]
fn println_and_output_keep_their_order() {
    assert!(printed("both writers", "") == count_to(30_000));
}

#[test]
fn an_output_is_not_sent_by_another() {
    assert_eq!(printed("two outputs", ""), ONE_TWO_THREE);
}

#[test]
fn threads_print_whole_lines_in_their_own_order() {
    let text = printed("threads at once", "");
    for name in ["0 ", "1 ", "2 ", "3 "] {
        let steps = text.split_inclusive('\n').filter_map(|line| line.strip_prefix(name));
        assert!(steps.collect::<String>() == count_to(20_000));
    }
}

#[test]
fn each_answer_arrives_before_the_next_question() {
    for way in ["", " through output", " through run", " through std", " through both"] {
        let mut child = scenario(&format!("dialogue{way}")).spawn().unwrap();
        let (mut questions, answers) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, receiver) = channel();
        std::thread::spawn(move || {
            BufReader::new(answers).lines().try_for_each(|line| sender.send(line))
        });
        for (question, answer) in [("1 2", "3"), ("30 4", "34"), ("-5 0", "-5")] {
            writeln!(questions, "{question}").unwrap();
            // The limit only turns a deadlock into a failure.
            let line = receiver.recv_timeout(Duration::from_secs(60)).expect(way);
            assert_eq!(line.unwrap(), answer, "{way}");
        }
        assert!(child.wait().unwrap().success(), "{way}");
    }
}

#[test]
fn a_read_waits_for_nothing_past_the_blank_after_its_word() {
    let mut child = scenario("dialogue").spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    write!(questions, "1 2 3 4\r\n5 6 ").unwrap();
    // The input is still open.
    assert_eq!(Ending::of(child.wait_with_output().unwrap()).stdout, "3\n7\n11\n");
}

const PRINTERS: [&str; 4] = ["return", "exit", "exit on a silent thread", "print for ever"];

#[test]
fn a_closed_pipe_ends_the_program_quietly_with_its_own_status() {
    for (name, status) in PRINTERS.into_iter().zip([0, 3, 3, 0]) {
        let (_, mut pipe) = std::io::pipe().unwrap();
        // A process that another test is starting may hold the other end for a moment.
        while pipe.write(b"?").is_ok() {
            std::thread::yield_now();
        }
        let ending = Ending::of(scenario(name).stdout(pipe).output().unwrap());
        assert_eq!((ending.status, &*ending.stderr), (Some(status), ""), "{name}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failure() {
    for name in PRINTERS.into_iter().chain(["output, exit"]) {
        let full = std::fs::File::create("/dev/full").unwrap();
        let ending = Ending::of(scenario(name).stdout(full).output().unwrap());
        assert_eq!(ending.status, Some(1), "{ending:?}");
        assert!(ending.stderr.starts_with("error: cannot write the output: "), "{ending:?}");
    }
}
