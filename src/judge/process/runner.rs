//! The handle that all work is done through.

use super::cancel::Cancel;
use super::notice::{Level, Notice};
use super::os::System;
use anyhow::{Context, Result};
use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

/// Hears how long work is going. The lower layers print nothing themselves.
pub trait Observer: Send + Sync {
    /// Some work has begun. It is over when the returned value is dropped.
    fn activity(&self, what: String) -> Box<dyn Any>;
    fn notify(&self, notice: Notice);
}

#[derive(Clone)]
pub struct Runner {
    pub(super) system: Arc<System>,
    observer: Arc<dyn Observer>,
    /// Raised by Ctrl-C and its relatives.
    pub cancel: Cancel,
}

impl Runner {
    /// Call this once, before the program has grown or started a thread.
    pub fn new(observer: impl Observer + 'static) -> Result<Self> {
        let cancel = Cancel::default();
        let system = System::new(cancel.clone()).context("cannot get ready to run programs")?;
        Ok(Self {
            system: Arc::new(system),
            observer: Arc::new(observer),
            cancel,
        })
    }

    /// A runner whose work can be cancelled without cancelling this one's.
    pub fn scoped(&self) -> Self {
        Self {
            cancel: self.cancel.child(),
            ..self.clone()
        }
    }

    #[must_use = "the activity ends when this is dropped"]
    pub fn activity(&self, what: impl Display) -> Box<dyn Any> {
        self.observer.activity(what.to_string())
    }

    pub fn notify(&self, notice: Notice) {
        self.observer.notify(notice);
    }

    pub fn info(&self, text: impl Display) {
        self.notify(Notice::new(Level::Info, text));
    }

    pub fn note(&self, text: impl Display) {
        self.notify(Notice::note(text));
    }

    pub fn warn(&self, text: impl Display) {
        self.notify(Notice::warning(text));
    }

    pub fn error(&self, text: impl Display) {
        self.notify(Notice::new(Level::Error, text));
    }
}
