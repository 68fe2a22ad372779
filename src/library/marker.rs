//! Types that say how to read a value, and are not its type.

pub use super::scanner::{Bytes, Chars, Isize1, Usize1};
