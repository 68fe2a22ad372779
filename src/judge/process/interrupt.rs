//! Ctrl-C and its relatives. The handler only raises a flag; the work then unwinds as an error,
//! which stops the processes and removes the files that it owns.

use anyhow::Result;
use std::sync::atomic::{AtomicBool, Ordering};

static RAISED: AtomicBool = AtomicBool::new(false);

pub fn catch() -> Result<()> {
    Ok(ctrlc::set_handler(|| RAISED.store(true, Ordering::Relaxed))?)
}

pub fn raised() -> bool {
    RAISED.load(Ordering::Relaxed)
}

pub fn check() -> Result<()> {
    anyhow::ensure!(!raised(), "interrupted");
    Ok(())
}
