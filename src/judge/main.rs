//! The workbench: tests, stresses and bundles the problems of a Cargo project.
//!
//! `docs/architecture.md` lists the folders, from `commands` at the top to `process` at the bottom.

// `judge` is never submitted, so it need not build with the online judges' old compilers.
#![allow(clippy::incompatible_msrv)]

mod build;
mod bundle;
mod cases;
mod commands;
mod description;
mod files;
mod judging;
mod leetcode;
mod online;
mod preparing;
mod process;
mod project;
mod scaffold;
mod scoring;
mod settings;
mod sites;
mod stress;
mod syntax;
mod ui;
mod verification;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    let run_command = || commands::Cli::parse().run().map(ExitCode::from);
    build::run_as_rustc()
        .unwrap_or_else(run_command)
        .unwrap_or_else(|error| {
            ui::console::error(error);
            judging::Status::Broken.into()
        })
}
