//! A stand-in for LeetCode's own `main`: it reads a case, calls the solution and prints the result.
//!
//! [`leetcode_driver!`](crate::leetcode_driver) is the way in. The types of the solution's own
//! signature choose how each argument is read ([`Argument`]) and the result is written ([`Answer`]).

mod calls;
mod conversions;
mod driver;
mod nodes;
#[doc(hidden)]
pub mod value;

#[doc(hidden)]
pub use calls::{Call, CaseReader, each_case};
pub use conversions::{Answer, Argument};
#[doc(hidden)]
pub use nodes::{List, Prefix, Tree, node_of, value_of};

use crate::{Output, Result, Scanner};
use std::process::ExitCode;

/// Dropping a list or a tree takes a few stack frames for each level of it.
const STACK_BYTES: usize = 512 << 20;

/// Like [`crate::run`], with a stack that is deep enough for any of LeetCode's lists and trees.
///
/// As on LeetCode, what the solution prints is no part of the answer. It goes to standard error.
pub fn run(solve: fn(&mut Scanner, &mut Output) -> Result<()>) -> ExitCode {
    let thread = std::thread::Builder::new().name("solution".into()).stack_size(STACK_BYTES);
    let answers = super::answers::take_stdout().expect("a standard output");
    let solve_all = move || {
        let result = solve(&mut Scanner::new(std::io::stdin()), &mut Output::new(answers));
        crate::program::exit_status(result)
    };
    let thread = thread.spawn(solve_all).expect("room for the stack");
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// A value as LeetCode writes it.
///
/// ```
/// assert_eq!(judgekit::kit::leetcode::text(&vec![vec!['a'], vec![]]), r#"[["a"],[]]"#);
/// ```
pub fn text(value: &impl Answer) -> String {
    let mut text = String::new();
    value.write(&mut text);
    text
}

/// What `solve` prints for `input`. That makes a driver's `solve` a kit's brute force.
pub fn output_of(solve: fn(&mut Scanner, &mut Output) -> Result<()>, input: &str) -> String {
    super::capture::output_of(solve, input).unwrap_or_else(|error| panic!("{error}"))
}
