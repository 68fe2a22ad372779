//! The workbench: tests, stresses and bundles the problems of a Cargo project.

// It is never submitted, so the judges' old compiler does not bind it.
#![allow(clippy::incompatible_msrv)]

mod bundle;
mod commands;
mod judging;
mod process;
mod scaffold;
mod stress;
mod ui;
mod workspace;

use clap::Parser;
use std::process::ExitCode;

/// The exit statuses of every subcommand.
#[derive(Clone, Copy)]
pub enum Status {
    Passed = 0,
    /// A solution was at fault.
    Failed = 1,
    /// Judging itself failed.
    Broken = 2,
}

fn main() -> ExitCode {
    let status = commands::cli::Cli::parse().run().unwrap_or_else(|error| {
        ui::console::note(format!("error: {error:#}"));
        Status::Broken
    });
    ExitCode::from(status as u8)
}

/// This program as it was started, so that a printed command works whether or not it is installed.
fn own_name() -> String {
    std::env::args_os().next().map_or("judge".into(), |name| name.to_string_lossy().into_owned())
}
