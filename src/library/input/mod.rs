//! Reading, in two forms that take the same names and types.
//!
//! The *short form* is `input!`, in `stdin`. It reads inside the buffer of std's own `stdin()`, and
//! ends the program on bad input. It is written to be small, as each submission carries it.
//!
//! The *framed form* is `read!` on a [`Scanner`](crate::Scanner), in `scanner`. It has a buffer of
//! its own, and returns errors. It is written to be fast.

pub mod primitive;
pub mod scanner;
pub mod stdin;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether a `Scanner` has read standard input, and so holds some of it.
static IS_READ_AHEAD: AtomicBool = AtomicBool::new(false);
