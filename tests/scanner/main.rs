//! The scanner and the writer, against the standard library's parsing and printing.

mod files;
mod lines;
mod numbers;
mod printing;
mod read_macro;
mod streams;
mod tokens;
