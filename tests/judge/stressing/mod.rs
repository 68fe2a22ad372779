//! `judge stress` and `judge gen`, with a kit.

mod kits;
#[allow(dead_code)] // Declared so that it is formatted and linted.
mod mistakes;
mod shrinking;
