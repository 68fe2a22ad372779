//! Starts programs, enforces their limits, and leaves no process behind.
//!
//! A [`Runner`] runs a [`Program`] under [`Limits`]. The result is [`Finished`]: the output as a
//! [`Capture`], and how the process [`Ended`], with its [`Exit`] and [`Usage`]. A solution that
//! talks to an interactor gives a [`Dialogue`] instead. The runner also carries [`Cancel`], which
//! Ctrl-C raises, and the [`Observer`], which shows each [`Notice`] to the user.
//!
//! `running` starts and watches one process. `batch` supervises one that reads a file, and
//! `dialogue` two that talk to each other. `os` has all that differs between systems.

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
