//! Starts programs, holds them to their limits, and leaves nothing behind.
//!
//! A [`Runner`] is the way in. `running` starts and watches one process; `batch` supervises one
//! that reads a file, and `dialogue` two that talk to each other.

mod batch;
mod cancel;
mod capture;
mod dialogue;
pub mod escape;
mod limits;
mod notice;
mod os;
pub mod parallel;
mod program;
mod runner;
mod running;
pub mod tools;

pub use batch::Finished;
pub use cancel::Cancel;
pub use capture::{Capture, temporary_folder};
pub use dialogue::Dialogue;
pub use limits::{Excess, Limits, MIB, Usage};
pub use notice::{Level, Notice};
pub use os::{Exit, disk, keep_clipboard, split_command};
pub use program::Program;
pub use runner::{Observer, Runner};
pub use running::Ended;
pub use tools::Tool;
