//! Work spread over threads, with its results still in order.

use anyhow::Result;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Calls `work` on each item, `jobs` at a time, and `take` on each result in the items' order.
/// An error from `take` stops new work from starting.
pub fn for_each_in_order<Item: Sync, Done: Send>(
    items: &[Item],
    jobs: usize,
    work: impl Fn(&Item) -> Done + Sync,
    mut take: impl FnMut(&Item, Done) -> Result<()>,
) -> Result<()> {
    if jobs == 1 {
        return items.iter().try_for_each(|item| take(item, work(item)));
    }
    let (claimed, work) = (&AtomicUsize::new(0), &work);
    std::thread::scope(|scope| {
        let (sender, receiver) = std::sync::mpsc::channel();
        for sender in vec![sender; jobs.min(items.len())] {
            scope.spawn(move || {
                let mut indices =
                    std::iter::repeat_with(|| claimed.fetch_add(1, Ordering::Relaxed));
                indices.try_for_each(|index| sender.send((index, work(items.get(index)?))).ok());
            });
        }
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (index, done) in receiver {
            early.insert(index, done);
            while let Some(done) = early.remove(&next) {
                take(&items[next], done)?;
                next += 1;
            }
        }
        Ok(())
    })
}
