//! Printing that survives a closed pipe, so that `| head` never changes the exit status.

use crate::process::escape::printable_lines;
use anyhow::{Context, Result};
use std::io::{ErrorKind, Write};

/// Writes to stdout, without the colours unless it is a terminal.
pub fn show(text: &str) -> Result<()> {
    write(anstream::stdout(), text.as_bytes())
}

/// Writes to stdout, byte for byte.
pub fn emit(bytes: impl AsRef<[u8]>) -> Result<()> {
    write(std::io::stdout(), bytes.as_ref())
}

/// Writes a line to stderr. It is escaped, as it may quote anything.
pub fn note(text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{}", printable_lines(&format!("{text:#}")));
}

fn write(mut stream: impl Write, bytes: &[u8]) -> Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}
