//! `judge stress` and `judge gen`, with a description or a kit.

mod describing;
mod kits;
#[allow(dead_code)] // Declared so that it is formatted and linted.
mod mistakes;
mod shrinking;
