//! What the problems share. It uses only `std`, because it is submitted along with them.

mod error;
pub mod kit;
pub mod memory;
mod output;
pub mod prelude;
mod program;
pub mod puzzle;
mod reading;
mod scanner;

pub use error::{Error, Result};
pub use output::{Output, Print, fixed};
pub use program::{run, run_on_files};
pub use scanner::{Integer, Readable, Scanner};
