//! The `main` that every problem shares.

use super::{Error, Output, Result, Scanner};
use std::fs::File;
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
    let result = solve(&mut Scanner::new(io::stdin()), &mut Output::stdout());
    exit_status(result)
}

/// Like [`run`], for a problem that names its files. An empty name means the standard stream.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     judgekit::run_on_files("input.txt", "output.txt", |input, output| {
///         output.line(input.word("a name")?);
///         Ok(())
///     })
/// }
/// ```
pub fn run_on_files(
    input: &str,
    output: &str,
    solve: impl FnOnce(&mut Scanner, &mut Output) -> Result<()>,
) -> ExitCode {
    let solve_on_files = || {
        // The input is opened first, so that a missing one leaves an earlier output file alone.
        let mut input = open(input)?;
        let mut output = create(output)?;
        solve(&mut input, &mut output)
    };
    exit_status(solve_on_files())
}

fn open(name: &str) -> Result<Scanner<'static>> {
    if name.is_empty() {
        return Ok(Scanner::new(io::stdin()));
    }
    match File::open(name) {
        Ok(file) => Ok(Scanner::new(file)),
        Err(error) => Err(Error::new(format!("cannot open the input file {name}: {error}"))),
    }
}

fn create(name: &str) -> Result<Output> {
    if name.is_empty() {
        return Ok(Output::stdout());
    }
    match File::create(name) {
        Ok(file) => Ok(Output::new(file)),
        Err(error) => Err(Error::new(format!("cannot create the output file {name}: {error}"))),
    }
}

pub(crate) fn exit_status(result: Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Standard error may be closed.
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}
