//! The `judge` binary, used as a contestant would. The programs that it judges are shell scripts,
//! and processes are checked through `/proc`.
#![cfg(target_os = "linux")]
#![allow(clippy::incompatible_msrv)]

mod bundling;
mod comparing;
mod importing;
#[allow(dead_code)] // Declared so that it is formatted and linted.
mod mistakes;
mod projects;
mod replaying;
mod reports;
mod running;
mod sandbox;
mod scaffolding;
mod shrinking;
mod stressing;
