//! A request to stop. Work that sees it unwinds as an error, which stops the processes and removes
//! the files that it owns.

use super::running::TICK;
use anyhow::Result;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

#[derive(Clone, Default)]
pub struct Cancel {
    raised: Arc<AtomicBool>,
    parent: Option<Box<Cancel>>,
}

impl Cancel {
    /// A token that is raised along with this one, and can also be raised alone.
    pub fn child(&self) -> Self {
        Self {
            raised: Arc::default(),
            parent: Some(Box::new(self.clone())),
        }
    }

    pub fn raise(&self) {
        self.raised.store(true, Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.raised.load(Relaxed)
            || self
                .parent
                .as_ref()
                .is_some_and(|parent| parent.is_raised())
    }

    pub fn check(&self) -> Result<()> {
        anyhow::ensure!(!self.is_raised(), "interrupted");
        Ok(())
    }

    /// Fails as soon as this is raised.
    pub fn sleep(&self, time: Duration) -> Result<()> {
        let started = Instant::now();
        while started.elapsed() < time {
            self.check()?;
            std::thread::sleep(TICK);
        }
        self.check()
    }
}
