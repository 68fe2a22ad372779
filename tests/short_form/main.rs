//! `input!` and buffered printing, as whole processes, since they own the standard streams.
//!
//! The tests run the scenarios in `program/`, which they build with `rustc`. To test another
//! compiler or platform, build that program yourself, and set `SCENARIOS` to its absolute path, and
//! `SCENARIO_RUNNER` to what runs it, such as `wine`.

mod compiling;
mod harness;
mod printing;
mod reading;
