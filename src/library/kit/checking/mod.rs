//! Finding cases and comparing outputs. `judge` uses this very code, so `cargo test` agrees with it,
//! and needs no other crate. None of it is a promise to other programs.

pub mod building;
pub mod cases;
pub mod compare;
mod data;
pub mod one_process;
pub mod packages;
pub mod samples;
pub mod settings;
pub mod sites;
mod stream;
pub mod symbols;
mod tolerance;
mod unordered;
mod values;

pub(super) use settings::PlainSettings;
