//! A stand-in for solutions, checkers and interactors that works on every system: this test binary
//! itself, started with `act` and a list of steps, such as `act read say:yes exit:1`.

use std::hint::black_box;
use std::io::{Read, Write, stdin, stdout};
use std::time::Duration;

/// The command that takes `steps`. Within a step, `_` stands for a space.
pub fn actor(steps: &str) -> String {
    let program = std::env::current_exe().unwrap().display().to_string();
    let program = match cfg!(windows) {
        true => format!("\"{program}\""),
        false => shlex::try_quote(&program).unwrap().into_owned(),
    };
    format!("{program} act {steps} end")
}

/// It runs before `main`, so the test harness never sees these arguments.
#[ctor::ctor(unsafe)]
fn act() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if words.first().is_none_or(|first| first != "act") {
        return;
    }
    // What follows `end` was added by `judge`.
    let (steps, added) =
        words[1..].split_at(words.iter().position(|word| word == "end").unwrap() - 1);
    let mut held = String::new();
    for step in steps {
        let (verb, object) = step.split_once(':').unwrap_or((step, ""));
        take(verb, object, &added[1..], &mut held);
        if verb != "mumble" {
            let _ = stdout().flush();
        }
    }
    std::process::exit(0);
}

/// `held` is the text that was last read.
fn take(verb: &str, object: &str, added: &[String], held: &mut String) {
    let text = object.replace('_', " ");
    let number = || object.parse::<usize>().unwrap();
    match verb {
        "cat" => drop(std::io::copy(&mut stdin(), &mut stdout())),
        "say" => drop(writeln!(stdout(), "{text}")),
        "mumble" => drop(write!(stdout(), "{text}")),
        "warn" => eprintln!("{text}"),
        "count" => (1..=number()).for_each(|line| eprintln!("line {line}")),
        "flood" => while writeln!(stdout(), "{}", "y\n".repeat(999)).is_ok() {},
        "read" => {
            held.clear();
            stdin().read_line(held).unwrap();
        }
        "drain" => drop(stdin().read_to_string(held)),
        "load" => *held = std::fs::read_to_string(object).unwrap(),
        "load-argument" => *held = std::fs::read_to_string(&added[number()]).unwrap(),
        "arguments" => *held = added[number()..].join(" ") + "\n",
        "replace" => *held = held.replace(object, "x"),
        "echo" => drop(write!(stdout(), "{held}")),
        "save" => std::fs::write(object, &held).unwrap(),
        "save-argument" => std::fs::write(&added[number()], &held).unwrap(),
        "feedback" => std::fs::write(format!("{}judgemessage.txt", added[2]), text).unwrap(),
        // `expect:TEXT:STATUS` exits with that status unless that text is held.
        "expect" => match text.rsplit_once(':').unwrap() {
            (wanted, _) if held.trim() == wanted => {}
            (_, status) => std::process::exit(status.parse().unwrap()),
        },
        "sleep" => std::thread::sleep(Duration::from_millis(number() as u64)),
        "spin" => while black_box(true) {},
        "hog" => std::mem::forget(black_box(vec![1u8; number() << 20])),
        "recurse" => drop(recurse(number() << 4)),
        "segfault" => crash(),
        // It leaves a child behind, which holds the file `lock`, and would write one after a minute.
        "spawn" => {
            let mut child = std::process::Command::new(std::env::current_exe().unwrap());
            drop(
                child
                    .args(["act", "lock", "sleep:60000", &format!("save:{object}"), "end"])
                    .spawn(),
            );
            while std::fs::remove_file("locked").is_err() {
                std::thread::sleep(Duration::from_millis(5));
            }
        }
        "lock" => {
            Box::leak(Box::new(std::fs::File::create("lock").unwrap())).lock().unwrap();
            std::fs::write("locked", "").unwrap();
        }
        "exit" => std::process::exit(number() as i32),
        _ => panic!("there is no step {verb}"),
    }
}

/// Each level takes 64 KiB of stack.
fn recurse(levels: usize) -> Option<Box<u8>> {
    let frame = [1u8; 64 << 10];
    let below = if levels == 0 { None } else { recurse(levels - 1) };
    black_box(&frame);
    below
}

fn crash() {
    // Wine would start its debugger, which itself crashes on this binary.
    #[cfg(windows)]
    // SAFETY: the filter has the right type, and only says to end the process.
    unsafe {
        use windows_sys::Win32::System::Diagnostics::Debug::*;
        extern "system" fn end(_: *const EXCEPTION_POINTERS) -> i32 {
            EXCEPTION_EXECUTE_HANDLER
        }
        SetUnhandledExceptionFilter(Some(end));
    }
    // SAFETY: none; it is meant to crash.
    unsafe { black_box(8 as *mut u8).write(0) }
}
