//! `cargo bench --bench targets [-- PART... --korf FILE]`: measures the speed and memory targets,
//! and fails if one is missed. It needs `sh`, `cmp`, `rustc` and `g++`.

#![allow(clippy::incompatible_msrv)]

mod baselines;
mod batches;
mod building;
mod bundling;
mod io;
mod meter;
mod solutions;
mod workbench;

use clap::{Parser, ValueEnum};
use meter::Meter;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
struct Arguments {
    /// What to measure; the default is everything
    parts: Vec<Part>,
    /// Also time Korf's boards: a line each, of 16 tiles and then the fewest slides
    #[arg(long, value_name = "FILE")]
    korf: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Io,
    Baselines,
    Solutions,
    Workbench,
    Batches,
    Building,
    Bundling,
}

fn main() -> ExitCode {
    // `cargo test --all-targets` also starts this program, unoptimised and without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let Arguments { parts, korf } =
        Arguments::parse_from(std::env::args().filter(|argument| argument != "--bench"));
    let mut meter = Meter::new();
    if let Some(path) = korf {
        let table = std::fs::read_to_string(&path);
        let table = table.unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
        solutions::solved_boards(&mut meter, &table);
    }
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        match part {
            Part::Io => io::measure(&mut meter),
            Part::Baselines => baselines::measure(&mut meter),
            Part::Solutions => solutions::measure(&mut meter),
            Part::Workbench => workbench::measure(&mut meter),
            Part::Batches => batches::measure(&mut meter),
            Part::Building => building::measure(&mut meter),
            Part::Bundling => bundling::measure(&mut meter),
        }
    }
    ExitCode::from(u8::from(meter.missed))
}
