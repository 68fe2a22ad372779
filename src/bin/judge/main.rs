//! The workbench: tests, stresses and bundles the problems of a Cargo project.

// It is never submitted, so the judges' old compiler does not bind it.
#![allow(clippy::incompatible_msrv)]

mod bundle;
mod cargo;
mod cases;
mod cli;
mod commands;
mod companion;
mod compare;
mod config;
mod console;
mod escape;
mod files;
mod interrupt;
mod judges;
mod kit;
mod parallel;
mod project;
mod report;
mod rule_flags;
mod run;
mod scaffold;
mod stress;
mod verdict;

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
    let status = cli::Cli::parse().run().unwrap_or_else(|error| {
        console::note(format!("error: {error:#}"));
        Status::Broken
    });
    ExitCode::from(status as u8)
}

/// This program as it was started, so that a printed command works whether or not it is installed.
fn own_name() -> String {
    std::env::args_os().next().map_or("judge".into(), |name| name.to_string_lossy().into_owned())
}
