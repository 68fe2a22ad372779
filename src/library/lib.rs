//! What the problems share. It uses only `std`, because it is submitted along with them.
//!
//! ```no_run
//! use judgekit::{buffered::println, input, marker::*};
//!
//! input! { n: usize, a: [i64; n], edges: [(Usize1, Usize1); n - 1] }
//! println!("{}", a.iter().sum::<i64>());
//! ```

/// Declares functions of C's library. Edition 2024 demands `unsafe extern`, which rustc 1.75
/// refuses, so the first argument is `_`: only from that edition on does `expr` match it.
macro_rules! from_c {
    ($edition_2024:expr, $($item:tt)*) => { unsafe extern "C" { $($item)* } };
    (_, $($item:tt)*) => { extern "C" { $($item)* } };
}

pub mod buffered;
mod error;
mod input;
#[cfg(feature = "leetcode")]
pub mod kit;
pub mod marker;
pub mod memory;
mod output;
pub mod prelude;
mod program;
pub mod puzzle;
pub mod show;

pub use error::{Error, Result};
pub use input::primitive::Integer;
pub use input::scanner::{Readable, Scanner, TidyLine};
pub use input::stdin::is_stdin_empty;
pub use output::{Output, Print, fixed};
pub use program::{run, run_on_files};

/// Declares variables, and reads them from standard input in order. Bad input ends the program
/// with status 1 and a message that gives the line and the variable.
///
/// | Type | Reads |
/// |---|---|
/// | any integer, `f32`, `f64` | a number |
/// | `char`, `String` | a word of one character, or of any length |
/// | `Bytes`, `Chars` | a word, as a `Vec<u8>` or a `Vec<char>` |
/// | `Usize1`, `Isize1` | an integer, less one |
/// | any other `FromStr` type | a word, parsed |
/// | `(A, B)` | a tuple, of any length |
/// | `[T; n]` | a `Vec` of `n` items |
/// | `[T]` | a length, then a `Vec` of that many items |
///
/// ```no_run
/// use judgekit::{input, marker::*};
///
/// input! { n: usize, mut a: [i64; n], (row, column): (Usize1, Usize1), s: Chars }
/// ```
#[doc(inline)]
pub use crate::__input as input;
/// Reads one value of any type that [`input!`] takes.
///
/// ```no_run
/// let (a, b) = judgekit::read_value!((i64, i64));
/// ```
#[doc(inline)]
pub use crate::__read_value as read_value;
/// The same as [`input!`], under proconio's other names for it.
#[doc(inline)]
pub use crate::{__input as input_interactive, __input as input_once};
/// The same as [`read_value!`], under proconio's other names for it.
#[doc(inline)]
pub use crate::{__read_value as read_value_interactive, __read_value as read_value_once};

/// What the macros and the bundler expand to. None of it is promised to stay.
#[doc(hidden)]
pub mod __private {
    pub use super::input::scanner::kinds::ScannedKind;
    pub use super::input::stdin::{array, kinds::Kind, reader::Statement};

    /// On Windows, `process::exit` runs nothing at exit. So a bundle passes its status through here.
    pub fn flushed<T>(status: T) -> T {
        super::buffered::flush();
        status
    }
}
