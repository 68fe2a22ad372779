//! What the problems share. It uses only `std`, because it is submitted along with them.

mod error;
pub mod kit;
pub mod memory;
mod output;
mod program;
pub mod puzzle;
mod scanner;

pub use error::{Error, Result};
pub use output::Output;
pub use program::run;
pub use scanner::{Integer, Scanner};
