//! A lock for the scanner and the writer that all threads share.
//!
//! A thread may take it again while holding it, because an array's length may read and a `Display`
//! implementation may print. A `Mutex` does not allow that.

use std::cell::{OnceCell, RefCell};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};
use std::thread::sleep;
use std::time::Duration;

const NOBODY: usize = 0;
const PAUSE: Duration = Duration::from_micros(50);

/// A value that threads use in turns. The first of them makes it.
pub struct InTurns<T> {
    /// The thread whose turn it is.
    holder: AtomicUsize,
    value: OnceCell<RefCell<T>>,
}

// SAFETY: only the holder reaches the value, and `new` demands that any thread may.
unsafe impl<T> Sync for InTurns<T> {}

/// A thread's hold on the value. Turns must end in the reverse of the order in which they began.
pub struct Turn<T: 'static> {
    pub(crate) value: &'static RefCell<T>,
    /// What to clear at the end. A turn within another leaves that to the outer one.
    holder: Option<&'static AtomicUsize>,
}

impl<T> InTurns<T> {
    /// # Safety
    ///
    /// The value must hold nothing that is tied to one thread, although `T` need not be `Send`.
    pub const unsafe fn new() -> Self {
        Self { holder: AtomicUsize::new(NOBODY), value: OnceCell::new() }
    }

    /// Waits for this thread's turn. `make` makes the value, if this is the first.
    #[inline(always)]
    pub fn turn(&'static self, make: fn() -> T) -> Turn<T> {
        thread_local!(static MARK: u8 = const { 0 });
        // No two living threads have their marks at one address.
        let thread = MARK.with(|mark| mark as *const u8 as usize);
        let holder = loop {
            match self.holder.compare_exchange(NOBODY, thread, SeqCst, Relaxed) {
                Ok(_) => break Some(&self.holder),
                Err(holder) if holder == thread => break None,
                // Threads seldom compete, so polling spares each turn the cost of waking others.
                Err(_) => sleep(PAUSE),
            }
        };
        let value = self.value.get_or_init(|| RefCell::new(make()));
        Turn { value, holder }
    }

    /// Gives a turn that is just ending the time to do so. It never waits for a long one.
    pub fn settle(&self) {
        if self.holder.load(SeqCst) != NOBODY {
            sleep(PAUSE);
        }
    }
}

impl<T> Drop for Turn<T> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(holder) = self.holder {
            holder.store(NOBODY, Release);
        }
    }
}
