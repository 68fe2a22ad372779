//! What the problems share. It uses only `std`, because it is submitted along with them.
//!
//! ```no_run
//! use judgekit::{buffered::println, input, marker::*};
//!
//! input! { n: usize, a: [i64; n], edges: [(Usize1, Usize1); n - 1] }
//! println!("{}", a.iter().sum::<i64>());
//! ```

pub mod buffered;
mod error;
pub mod kit;
pub mod marker;
pub mod memory;
mod output;
pub mod prelude;
mod program;
pub mod puzzle;
mod reading;
mod scanner;
pub mod show;
mod turns;

pub use error::{Error, Result};
pub use output::{Output, Print, fixed};
pub use program::{run, run_on_files};
pub use reading::shared::is_stdin_empty;
pub use scanner::{Integer, Readable, Scanner, TidyLine};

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
/// The same as [`input!`], which never waits for more than its tokens.
#[doc(inline)]
pub use crate::__input as input_interactive;
/// Reads one value of any type that [`input!`] takes.
///
/// ```no_run
/// let (a, b) = judgekit::read_value!((i64, i64));
/// ```
#[doc(inline)]
pub use crate::__read_value as read_value;
/// The same as [`read_value!`], which never waits for more than its tokens.
#[doc(inline)]
pub use crate::__read_value as read_value_interactive;

/// What the macros expand to. None of it is promised to stay.
#[doc(hidden)]
pub mod __private {
    pub use super::buffered::{print_text, print_value};
    pub use super::reading::kinds::Kind;
    pub use super::reading::shared::{fail, shared_scanner};
    pub use super::reading::statement::Reading;
}
