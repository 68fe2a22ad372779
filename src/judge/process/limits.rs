//! What a process may use, and what it did use.

use serde::{Deserialize, Serialize};
use std::time::Duration;

pub const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
    /// For each of stdout and stderr.
    pub output_bytes: u64,
}

impl Limits {
    /// For a program that the person watches, and as a base for other limits.
    pub const NONE: Self = Self {
        time: Duration::MAX,
        memory_bytes: u64::MAX,
        output_bytes: u64::MAX,
    };

    /// For checkers, generators and brute forces, which need only be stopped if they run away.
    pub fn generous(time: Duration) -> Self {
        Self {
            time,
            memory_bytes: 4096 * MIB,
            output_bytes: 1024 * MIB,
        }
    }

    /// How much of a dialogue's time may be the interactor's, before it counts against the
    /// solution. Without this, endless cheap questions to a slow interactor would never end.
    pub fn interactor_turns(self) -> Duration {
        self.time.saturating_mul(16).max(Duration::from_secs(1))
    }

    /// As on most judges, the stack may take all the memory. It gets a little more, so that
    /// endless recursion passes the memory limit before it crashes.
    pub(super) fn stack_bytes(self) -> Option<u64> {
        self.memory_bytes.checked_add(8 * MIB)
    }
}

/// The limit that a process passed.
#[derive(Clone, Copy, PartialEq)]
pub enum Excess {
    Time,
    Memory,
    Output,
}

/// What a process used; `None` where this platform cannot tell.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub wall: Duration,
    pub cpu: Option<Duration>,
    pub memory_bytes: Option<u64>,
}
