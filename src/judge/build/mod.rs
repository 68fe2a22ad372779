//! Turns problems and source files into programs that can be run.
//!
//! `cargo` runs Cargo, `messages` reads what it says, and `freshness` makes sure that what it hands
//! back was made from today's sources. `variants` gives a build its flags or its checks. `sources`
//! decides what a source file that stands for a command needs: `rust_files` builds one in Rust, and
//! `native` one in C or C++.

mod builder;
mod cargo;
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
