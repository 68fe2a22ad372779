//! Reads an array whose length may be wrong.

use super::{Primitive, Scanner};
use crate::{Error, Result};
use std::cell::Cell;

/// The most items that an array reserves before they have been read.
const MOST_RESERVED: usize = 1 << 16;
/// The most items that may take no input, as the rows of `[[i64; 0]; n]` do. The end of the input
/// never stops those, and this many empty rows already fill most of a gigabyte.
const MOST_EMPTY: usize = 1 << 25;

impl Scanner<'_> {
    #[doc(hidden)]
    #[inline]
    pub fn array<T>(
        &mut self,
        name: &str,
        length: impl Primitive,
        mut read_item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        // Counts the items that took no input, so that an array can tell how many its own hold.
        thread_local!(static EMPTY_ITEMS: Cell<usize> = const { Cell::new(0) });

        let Ok(length) = usize::try_from(length.widen()) else {
            let expected = format!("the length of `{name}` from 0 to {}", usize::MAX);
            return Err(Error::at(self.line, expected, length.widen()));
        };
        let mut items = Vec::with_capacity(length.min(MOST_RESERVED));
        // Each group of items is as long as all before it, so the checks between groups are cheap.
        while items.len() < length {
            let group = items.len()..length.min(2 * items.len() + 1);
            let (start, empty_before) = ((self.line, self.position), EMPTY_ITEMS.get());
            for index in group.clone() {
                items.push(read_item(self).map_err(|error| in_item(error, index, length))?);
            }
            if (self.line, self.position) == start {
                EMPTY_ITEMS.set(EMPTY_ITEMS.get() + group.len());
                // Judging the items to come by these refuses them before they take memory.
                let in_each = (EMPTY_ITEMS.get() - empty_before) / group.len();
                if in_each.saturating_mul(length) > MOST_EMPTY {
                    let most = format!("at most {MOST_EMPTY} items that take no input in `{name}`");
                    return Err(Error::at(self.line, most, format_args!("a length of {length}")));
                }
            }
        }
        Ok(items)
    }
}

#[cold]
fn in_item(error: Error, index: usize, length: usize) -> Error {
    Error::new(format_args!("{error}, in item {} of {length}", index + 1))
}
