//! Work spread over threads, with its results still in order.

use anyhow::Result;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;

/// Calls `work` on each item, `jobs` at a time, and `take` on each result in the items' order.
/// A break or an error from `take` stops new work from starting.
pub fn for_each_in_order<Item, Done: Send>(
    items: impl Iterator<Item = Item> + Send,
    jobs: NonZeroUsize,
    work: impl Fn(Item) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<ControlFlow<()>>,
) -> Result<()> {
    if jobs.get() == 1 {
        for item in items {
            if take(work(item))?.is_break() {
                break;
            }
        }
        return Ok(());
    }
    let threads = jobs.get().min(items.size_hint().1.unwrap_or(usize::MAX));
    let (items, work) = (&Mutex::new(items.enumerate()), &work);
    std::thread::scope(|scope| {
        let (sender, receiver) = std::sync::mpsc::channel();
        for sender in vec![sender; threads] {
            scope.spawn(move || {
                let mut claimed = std::iter::from_fn(|| items.lock().ok()?.next());
                claimed.try_for_each(|(index, item)| sender.send((index, work(item))).ok());
            });
        }
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (index, done) in receiver {
            early.insert(index, done);
            while let Some(done) = early.remove(&next) {
                if take(done)?.is_break() {
                    return Ok(());
                }
                next += 1;
            }
        }
        Ok(())
    })
}

pub fn warn_if_crowded(jobs: NonZeroUsize) {
    let cores = std::thread::available_parallelism().unwrap_or(jobs);
    if jobs > cores {
        crate::ui::console::note(format!(
            "warning: more jobs than the {cores} cores here can cause a false TLE"
        ));
    }
}
