//! Large tables that are read at random.

use super::input::primitive::Primitive;
use super::{Error, Result};
use std::alloc::{Layout, alloc_zeroed};
use std::mem::size_of;
use std::ops::{Deref, DerefMut};

const PAGE: usize = 4096;
const HUGE_PAGE: usize = 2 << 20;
/// Linux's `MADV_HUGEPAGE` and `MADV_POPULATE_WRITE`.
const USE_HUGE_PAGES: i32 = 14;
const POPULATE: i32 = 23;

/// A slice of zeros that takes real memory only where it is touched.
///
/// ```
/// let mut grid = judgekit::memory::Table::<u32>::zeroed(4_000_000, 1).unwrap();
/// grid[7] += 1;
/// assert_eq!((grid[7], grid[8], grid.len()), (1, 0, 4_000_000));
/// ```
pub struct Table<T> {
    storage: Vec<T>,
    start: usize,
}

impl<T: Primitive> Table<T> {
    /// Makes `length` zeros. If `touches`, the scattered accesses to come, would reach most
    /// pages anyway, it asks for huge pages, which saves a page fault every 4 KiB.
    pub fn zeroed(length: usize, touches: usize) -> Result<Self> {
        let too_large = || Error::new(format!("not enough memory for a table of {length} cells"));
        let bytes = Layout::array::<T>(length).map_err(|_| too_large())?.size();
        let huge = bytes >= HUGE_PAGE / 2 && touches >= bytes / PAGE;
        // Huge pages are aligned and whole, so leave room at both ends.
        let capacity = length + if huge { 2 * HUGE_PAGE / size_of::<T>() } else { 1 };
        let layout = Layout::array::<T>(capacity).map_err(|_| too_large())?;
        // SAFETY: the layout is not empty, as the capacity is at least one integer.
        let pointer = unsafe { alloc_zeroed(layout) }.cast::<T>();
        if pointer.is_null() {
            return Err(too_large());
        }
        let mut start = 0;
        if huge {
            let padding = (pointer as usize).wrapping_neg() % HUGE_PAGE;
            advise(pointer as usize + padding, bytes.next_multiple_of(HUGE_PAGE), USE_HUGE_PAGES);
            start = padding / size_of::<T>();
        }
        // SAFETY: the global allocator gave `capacity` zeroed items, and zero is a valid integer.
        let storage = unsafe { Vec::from_raw_parts(pointer, start + length, capacity) };
        Ok(Self { storage, start })
    }

    /// Asks for real memory for the whole table now, in one call instead of a fault a page. It
    /// pays only if most pages are about to be written, and changes no item.
    ///
    /// ```
    /// let mut table = judgekit::memory::Table::<u8>::zeroed(100_000, 100_000).unwrap();
    /// table[7] = 1;
    /// table.populate();
    /// assert_eq!(table.iter().sum::<u8>(), 1);
    /// ```
    pub fn populate(&mut self) {
        let (start, end) = (self.as_ptr_range().start as usize, self.as_ptr_range().end as usize);
        let first_page = start.next_multiple_of(PAGE);
        advise(first_page, end.saturating_sub(first_page), POPULATE);
    }

    /// Starts to load an item into the cache. Any index is allowed.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(self.storage.as_ptr().wrapping_add(self.start.wrapping_add(index)).cast());
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.storage[self.start..]
    }
}

impl<T> DerefMut for Table<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.storage[self.start..]
    }
}

#[inline(always)]
fn prefetch(_address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of every x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address);
    }
}

from_c! { _,
    #[allow(dead_code)]
    fn madvise(address: usize, length: usize, advice: i32) -> i32;
}

/// A failure is ignored. `--cfg no_huge_pages` leaves the call out.
fn advise(_address: usize, _length: usize, _advice: i32) {
    #[cfg(all(target_os = "linux", not(no_huge_pages)))]
    // SAFETY: neither advice changes any contents.
    unsafe {
        madvise(_address, _length, _advice);
    }
}
