//! Printing that survives a closed pipe, so that `| head` never changes the exit status.

use crate::process::escape::printable_lines;
use crate::process::{Level, Notice};
use anyhow::{Context, Result};
use indicatif::MultiProgress;
use std::fmt::Display;
use std::io::{ErrorKind, Read, Write};
use std::sync::LazyLock;

/// All the progress bars. Code that prints must first take them off the terminal.
pub(super) static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Writes to stdout, without the colours unless it is a terminal.
pub fn show(text: &str) -> Result<()> {
    write(anstream::stdout(), text.as_bytes())
}

/// Writes to stdout, byte for byte.
pub fn emit(bytes: impl AsRef<[u8]>) -> Result<()> {
    emit_from(bytes.as_ref())
}

pub fn emit_from(bytes: impl Read) -> Result<()> {
    write(std::io::stdout(), bytes)
}

/// Writes a line to stderr. The line is escaped, as it may quote anything.
pub fn notify(notice: Notice) {
    let prefix = match notice.level {
        Level::Info => "",
        Level::Note => "note: ",
        Level::Warning => "warning: ",
        Level::Error => "error: ",
    };
    let line = format!("{prefix}{}\n", printable_lines(&notice.text));
    let _ = BARS.suspend(|| std::io::stderr().write_all(line.as_bytes()));
}

pub fn info(text: impl Display) {
    notify(Notice::new(Level::Info, text));
}

pub fn note(text: impl Display) {
    notify(Notice::note(text));
}

pub fn warn(text: impl Display) {
    notify(Notice::warning(text));
}

pub fn error(text: impl Display) {
    notify(Notice::new(Level::Error, text));
}

fn write(mut stream: impl Write, mut bytes: impl Read) -> Result<()> {
    match BARS.suspend(|| std::io::copy(&mut bytes, &mut stream).and_then(|_| stream.flush())) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}
