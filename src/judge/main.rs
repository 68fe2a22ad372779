//! The workbench: tests, stresses and bundles the problems of a Cargo project.
//!
//! Imports run one way: commands, ui, stress, bundle, scaffold, judging, workspace, syntax,
//! process.

// It is never submitted, so the judges' old compiler does not bind it.
#![allow(clippy::incompatible_msrv)]

mod bundle;
mod commands;
mod judging;
mod process;
mod scaffold;
mod stress;
mod syntax;
mod ui;
mod workspace;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    let status = commands::Cli::parse().run().unwrap_or_else(|error| {
        ui::console::note(format!("error: {error:#}"));
        judging::Status::Broken
    });
    ExitCode::from(status as u8)
}
