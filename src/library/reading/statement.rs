//! One use of a reading macro.

use crate::{Error, Integer, Readable, Result, Scanner};

/// The most items that an array reserves before they have been read. A count may be wrong.
const MOST_RESERVED: usize = 1 << 16;
/// The most items that may take no input, as the rows of `[[i64; 0]; n]` do. The end of the input
/// never stops those, and this many empty rows already fill most of a gigabyte.
const MOST_EMPTY: usize = 1 << 25;

/// What has a scanner to lend. It is lent for one value at a time, so that a length may read too.
pub trait Lender {
    fn lend<T>(&mut self, read: impl FnOnce(&mut Scanner) -> T) -> T;
}

impl Lender for &mut Scanner<'_> {
    #[inline(always)]
    fn lend<T>(&mut self, read: impl FnOnce(&mut Scanner) -> T) -> T {
        read(self)
    }
}

impl Scanner<'_> {
    /// Lets `read!` take a scanner or a reference to one, and evaluate it once.
    #[doc(hidden)]
    #[inline(always)]
    pub fn reborrow(&mut self) -> &mut Self {
        self
    }
}

pub struct Reading<L> {
    pub(super) lender: L,
    /// How many items of its arrays took no input.
    empty_items: usize,
}

impl<L: Lender> Reading<L> {
    #[inline(always)]
    pub fn new(lender: L) -> Self {
        Self { lender, empty_items: 0 }
    }

    #[inline(always)]
    pub fn value<T: Readable>(&mut self, what: &str) -> Result<T::Value> {
        self.lender.lend(
            #[inline(always)]
            |input| T::read_from(input, what),
        )
    }

    #[inline]
    pub fn array<T>(
        &mut self,
        name: &str,
        length: impl Integer,
        mut read_item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let wanted = length.widen();
        let Ok(length) = usize::try_from(wanted) else {
            return Err(self.lender.lend(|input| bad_length(input, name, wanted)));
        };
        let mut items = Vec::with_capacity(length.min(MOST_RESERVED));
        let empty_before = self.empty_items;
        // Each group of items is as long as all before it, so looking at the input's progress
        // between groups costs nothing.
        while items.len() < length {
            let group = items.len()..length.min(2 * items.len() + 1);
            let start = self.lender.lend(|input| input.taken());
            for index in group.clone() {
                items.push(read_item(self).map_err(|error| in_item(error, index, length))?);
            }
            if self.lender.lend(|input| input.taken()) == start {
                self.empty_items += group.len();
                // Judging the items to come by those so far refuses them before they take memory.
                let each = (self.empty_items - empty_before).div_ceil(group.end);
                let to_come = each.saturating_mul(length - group.end);
                if to_come.saturating_add(self.empty_items) > MOST_EMPTY {
                    return Err(self.lender.lend(|input| too_many_empty(input, name, length)));
                }
            }
        }
        Ok(items)
    }
}

#[cold]
fn bad_length(input: &Scanner, name: &str, length: i128) -> Error {
    let expected = format!("the length of {name} from 0 to {}", usize::MAX);
    Error::at(input.line_number(), expected, length)
}

#[cold]
fn too_many_empty(input: &Scanner, name: &str, length: usize) -> Error {
    let expected = format!("at most {MOST_EMPTY} items that take no input in {name}");
    Error::at(input.line_number(), expected, format_args!("a length of {length}"))
}

#[cold]
fn in_item(error: Error, index: usize, length: usize) -> Error {
    Error::new(format_args!("{error}, in item {} of {length}", index + 1))
}
