//! `cargo bench --bench targets [-- solutions|workbench|bundling]`: measures the speed and memory targets,
//! and fails if one is missed. It needs `sh`, `cmp` and `rustc`.

#![allow(clippy::incompatible_msrv)]

mod bundling;
mod meter;
mod solutions;
mod workbench;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` also starts this program, unoptimised and without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let wanted =
        |part: &str| arguments.len() == 1 || arguments.iter().any(|argument| argument == part);
    let mut meter = meter::Meter::new();
    if wanted("solutions") {
        solutions::measure(&mut meter);
    }
    if wanted("workbench") {
        workbench::measure(&mut meter);
    }
    if wanted("bundling") {
        bundling::measure(&mut meter);
    }
    ExitCode::from(u8::from(meter.missed))
}
