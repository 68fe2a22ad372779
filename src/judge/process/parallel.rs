//! Work spread over threads, with its results still in order.

use super::Runner;
use anyhow::Result;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::Receiver;

/// Calls `work` on each item, `jobs` at a time, and `take` on each result in the items' order.
/// A break or an error from `take` cancels the rest of the work.
pub fn for_each_in_order<Item, Done: Send>(
    runner: &Runner,
    items: impl Iterator<Item = Item> + Send,
    jobs: NonZeroUsize,
    work: impl Fn(&Runner, Item) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<ControlFlow<()>>,
) -> Result<()> {
    if jobs.get() == 1 {
        for item in items {
            if take(work(runner, item))?.is_break() {
                break;
            }
        }
        return Ok(());
    }
    let threads = jobs.get().min(items.size_hint().1.unwrap_or(usize::MAX));
    let (items, work) = (&Mutex::new(items.enumerate()), &work);
    let runner = &runner.scoped();
    std::thread::scope(|scope| {
        let (sender, receiver) = std::sync::mpsc::channel();
        for sender in vec![sender; threads] {
            scope.spawn(move || {
                let mut claimed = std::iter::from_fn(|| items.lock().ok()?.next());
                claimed.try_for_each(|(index, item)| sender.send((index, work(runner, item))).ok());
            });
        }
        let (mut early, mut next) = (BTreeMap::new(), 0);
        let mut take_all = |results: Receiver<_>| {
            for (index, done) in results {
                early.insert(index, done);
                while let Some(done) = early.remove(&next) {
                    if take(done)?.is_break() {
                        return Ok(());
                    }
                    next += 1;
                }
            }
            Ok(())
        };
        let ended = take_all(receiver);
        runner.cancel.raise();
        ended
    })
}

/// Calls `work` on each item, on all the cores. It is for short work that needs no runner.
pub fn map<Item: Sync, Done: Send>(
    items: &[Item],
    work: impl Fn(&Item) -> Done + Sync,
) -> Vec<Done> {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    std::thread::scope(|scope| {
        let shares = items.chunks(items.len().div_ceil(cores).max(1));
        let threads: Vec<_> = shares
            .map(|share| scope.spawn(|| Vec::from_iter(share.iter().map(&work))))
            .collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().expect("no panic"))
            .collect()
    })
}
