//! The `main` that every problem shares.

use crate::{Output, Result, Scanner};
use std::io::{self, Write};
use std::process::ExitCode;

/// Runs `solve` on standard input and output.
///
/// Answers are flushed whenever the scanner waits for input. An error goes to standard
/// error, after the answers so far, and makes the exit status 1.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     judgekit::run(|input, output| {
///         let value: i32 = input.number("a value", ..)?;
///         output.line(i64::from(value) * 2);
///         Ok(())
///     })
/// }
/// ```
pub fn run(solve: impl FnOnce(&mut Scanner, &mut Output) -> Result<()>) -> ExitCode {
    let mut output = Output::new(io::stdout());
    let mut input = Scanner::new(output.flushing_before(io::stdin()));
    let result = solve(&mut input, &mut output);
    output.flush();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}
