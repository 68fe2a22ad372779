//! Turns problems and source files into programs that can be run.
//!
//! A [`Builder`] builds a solution or a helper, such as a checker, in a [`Profile`]. The result is
//! a [`Build`]: a program, or the compiler's errors. For Rust, the builder makes an `Invocation` of
//! Cargo, and reads Cargo's [`Messages`].
//!
//! `freshness` checks that Cargo's result was made from the current sources. `variants` adds a
//! judge's flags or the debug checks. `sources` builds a source file that is given in place of a
//! command: with `rust_files` for Rust, and `native` for C and C++. `watching` waits for a file to
//! be saved.

mod builder;
mod cargo;
mod contest_tools;
pub mod dependencies;
mod flavour;
mod freshness;
mod messages;
mod native;
mod outcome;
mod rust_files;
mod sharing;
mod sources;
mod target_name;
mod variants;
pub mod watching;

pub use cargo::{cargo_in, specification};
pub use contest_tools::ContestTools;
pub use messages::Messages;
pub use rust_files::run_as_rustc;
pub use sources::is_rust_file;
pub use variants::with_flags_for_all;

pub use builder::{Builder, FilesRead};
use flavour::Flavour;
pub use flavour::Profile;
use outcome::Built;
pub use outcome::{Build, first_lines};
pub use sharing::lock;
use sharing::private_copy;
