//! All that a solution in the framed form needs: one that is given its scanner and its writer.
//!
//! ```no_run
//! use judgekit::prelude::*;
//!
//! fn main() -> std::process::ExitCode {
//!     run(solve)
//! }
//!
//! fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
//!     read!(input, n: usize, mut values: [i64; n]);
//!     values.sort();
//!     output.line(&values);
//!     Ok(())
//! }
//! ```

pub use super::marker::{Bytes, Chars, Isize1, Usize1};
pub use super::show::{by_lines, displayed, spaced};
pub use crate::{Error, Output, Print, Readable, Result, Scanner, fixed, read, run, run_on_files};
