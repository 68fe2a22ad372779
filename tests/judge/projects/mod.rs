//! `list`, `test` and `run` in a Cargo project.

mod agreeing;
mod building;
mod compete;
mod everyday;
mod files;
mod flags;
mod testing;
mod watching;
