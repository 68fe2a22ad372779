//! Scenarios that print, and end in various ways.

use crate::{Scenario, framed, on_thread};
use judgekit::buffered::{self, print, println};
use judgekit::{Output, read_value};
use std::fmt::{self, Display};
use std::io::{self, BufWriter};
use std::sync::mpsc::channel;
use std::thread;

pub const SCENARIOS: &[Scenario] = &[
    ("return", one_two_three),
    ("exit", || {
        one_two_three();
        exit(3)
    }),
    ("panic", || {
        one_two_three();
        panic!("on purpose")
    }),
    ("abort", || {
        let _second_panic = OnDrop(|| panic!("again"));
        one_two_three();
        panic!("on purpose")
    }),
    ("first print while unwinding", || {
        let _printer = OnDrop(one_two_three);
        panic!("on purpose")
    }),
    ("threads in turn", || {
        println!("1");
        on_thread(|| println!("{}", 2));
        print!("3");
    }),
    ("exit on a silent thread", || {
        one_two_three();
        on_thread(|| exit(3));
    }),
    ("exit on an older thread", || {
        let (sender, receiver) = channel();
        let older = thread::spawn(move || receiver.recv().map(|status| exit(status)));
        one_two_three();
        sender.send(3).unwrap();
        let _: Result<(), _> = older.join().unwrap();
    }),
    ("return past a living thread", leave_a_printer_alive),
    ("exit past a living thread", || {
        leave_a_printer_alive();
        exit(3)
    }),
    ("exit within an argument", || {
        one_two_three();
        println!("{}", OnDisplay(|| exit(3)))
    }),
    ("output, exit", || {
        framed(|_, output| {
            write_one_two_three(output);
            exit(3)
        })
    }),
    ("output, exit on a thread", || {
        framed(|_, output| {
            write_one_two_three(output);
            on_thread(|| exit(3));
            Ok(())
        })
    }),
    ("own output, exit on a thread", || {
        let mut output = Output::new(BufWriter::new(io::stdout().lock()));
        write_one_two_three(&mut output);
        on_thread(|| exit(3));
    }),
    ("file output, exit", || {
        judgekit::run_on_files("", "answers", |_, output| {
            write_one_two_three(output);
            exit(3)
        });
    }),
    ("output, exit while it writes", exit_while_output_writes),
    ("forms", forms),
    ("arguments that print", || {
        let inner = || {
            println!("inner");
            5
        };
        println!("outer {}", inner());
        println!("{}", inner());
        println!("before {} after", OnDisplay(|| println!("{}", read_value!(i32))));
    }),
    ("both writers", both_writers),
    ("threads at once", || {
        thread::scope(|scope| {
            for name in 0..4 {
                scope.spawn(move || (0..20_000).for_each(|step| println!("{name} {step}")));
            }
        })
    }),
    ("print for ever", || (0u64..).for_each(|step| println!("{}", step))),
    ("dialogue", || {
        for _ in 0..3 {
            judgekit::input_interactive!(value: i32);
            println!("{}", value + judgekit::read_value_interactive!(i32));
        }
    }),
    ("two outputs", || {
        let [mut older, mut newer] = [(); 2].map(|()| Output::new(io::stdout()));
        older.number(3);
        newer.line(1);
        newer.flush();
        Output::new(io::stdout()).line(2);
    }),
    ("dialogue through output", || {
        let mut output = Output::new(io::stdout());
        (0..3).for_each(|_| output.line(read_value!(i32) + read_value!(i32)));
    }),
    ("dialogue through run", || {
        framed(|input, _| {
            for _ in 0..3 {
                judgekit::read!(input, a: i32, b: i32);
                println!("{}", a + b);
            }
            Ok(())
        })
    }),
    ("dialogue through std", || {
        for line in io::stdin().lines().take(3) {
            let words = line.unwrap();
            println!("{}", words.split(' ').map(|word| word.parse::<i32>().unwrap()).sum::<i32>());
            buffered::flush();
        }
    }),
    ("dialogue through both", || {
        for _ in 0..3 {
            let first = read_value!(i32);
            let second = io::stdin().lines().next().unwrap().unwrap();
            println!("{}", first + second.parse::<i32>().unwrap());
        }
    }),
];

/// As a bundle for Windows has it. Elsewhere, the library must manage alone.
fn exit(status: i32) -> ! {
    std::process::exit(if cfg!(windows) { judgekit::__private::flushed(status) } else { status })
}

fn one_two_three() {
    println!("1");
    println!("{}", 2);
    print!("{}", 3);
}

fn write_one_two_three(output: &mut Output) {
    output.line("1");
    output.line(2);
    output.number(3);
}

fn leave_a_printer_alive() {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        one_two_three();
        sender.send(()).unwrap();
        loop {
            thread::park();
        }
    });
    receiver.recv().unwrap();
}

/// Counts from 0, and has another thread exit once it has passed 100,000.
fn exit_while_output_writes() {
    let (sender, receiver) = channel();
    thread::spawn(move || receiver.recv().map(|()| exit(0)));
    framed(|_, output| {
        for step in 0u64.. {
            output.line(step);
            if step == 100_000 {
                sender.send(()).unwrap();
            }
        }
        Ok(())
    });
}

/// Prints each form with our macro, and with std's on standard error.
fn forms() {
    macro_rules! both {
        ($($arguments:tt)*) => {
            println!($($arguments)*);
            eprintln!($($arguments)*);
        };
    }
    let (name, width, text) = ("x", 6, String::from("text"));
    both!();
    both!("{{}} {name:>width$} {0:.2} {0:?} {other}", 0.5, other = 'c',);
    both!("{}", 0usize);
    both!("{}", &100_000_000u32);
    both!("{}", -10_000_000_000_000_000i64);
    both!(concat!("{}", "{}"), 1, 2);
    both!("{}", text);
    both!("{}", &text[1..]);
    both!("{}", -1i32,);
    both!("{}", i64::MIN);
    both!("{}", &u64::MAX);
    both!("{}", &&u32::MAX);
    both!("{}", &-7isize);
    both!("{}", u128::MAX);
    both!("{}", 1.5);
    both!("{}", "ż".repeat(100_000));
    let mut inferred_later = Vec::new();
    for _ in 0..2 {
        if let Some(item) = inferred_later.pop() {
            both!("{}", item);
        }
        inferred_later.push("word");
    }
}

/// Counts from 0 to 29,999.
fn both_writers() {
    println!("0");
    framed(|_, output| {
        for step in 1..29_999 {
            match step {
                100 => on_thread(move || println!("{step}")),
                _ if step < 50 && step % 3 == 0 || step > 15_000 && step < 29_000 => {
                    println!("{}", step)
                }
                _ => output.line(step),
            }
        }
        Ok(())
    });
    println!("29999");
}

struct OnDrop(fn());

impl Drop for OnDrop {
    fn drop(&mut self) {
        self.0();
    }
}

/// Shows as nothing.
struct OnDisplay(fn());

impl Display for OnDisplay {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        self.0();
        Ok(())
    }
}
