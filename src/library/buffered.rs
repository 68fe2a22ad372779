//! `print!` and `println!` with a buffer. They take the same arguments as std's.
//!
//! ```no_run
//! use judgekit::buffered::{print, println};
//!
//! print!("Case #{}: ", 1);
//! println!("{:.2}", 0.5);
//! ```
//!
//! Import them by name, because Rust lets no glob shadow std's macros. All threads share the
//! buffer. It is sent when it is full, before the program waits for input, on a panic, and when
//! the process exits.

use super::output::{integers::write_integer, stdout};
use std::any::type_name;

pub use super::output::stdout::flush;
/// Like std's `print!`, but buffered.
#[doc(inline)]
pub use crate::__print as print;
/// Like std's `println!`, but buffered.
#[doc(inline)]
pub use crate::__println as println;

// At the crate's root, std's own names would be ambiguous after `use judgekit::*`.
#[doc(hidden)]
#[macro_export]
macro_rules! __print {
    ($($arguments:tt)+) => {
        $crate::buffered::print_value(&format_args!($($arguments)+), "")
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __println {
    () => {
        $crate::buffered::print_value("", "\n")
    };
    ("{}", $value:expr $(,)?) => {
        $crate::buffered::print_value(&$value, "\n")
    };
    ($($arguments:tt)+) => {
        $crate::buffered::print_value(&format_args!($($arguments)+), "\n")
    };
}

/// Prints a value and then `ending`. An integer goes round `std::fmt`, which is most of the cost.
#[doc(hidden)]
#[inline]
pub fn print_value<T: std::fmt::Display + ?Sized>(value: &T, ending: &str) {
    let (integer, mut formatted) = (as_integer(value), String::new());
    // A `Display` implementation may print, so it runs before the buffer is locked.
    if integer.is_none() {
        formatted.reserve(64);
        std::fmt::write(&mut formatted, format_args!("{value}")).unwrap();
    }
    stdout::START.call_once(stdout::send_at_any_end);
    stdout::drain_outputs();
    let length = stdout::with_text(|text| {
        if let Some(integer) = integer {
            let start = text.len();
            text.extend(&[0; 32]);
            let room = (&mut text[start..]).try_into().unwrap();
            let length = write_integer(room, integer < 0, integer.unsigned_abs());
            text.truncate(start + length);
        }
        text.extend(formatted.as_bytes());
        text.extend(ending.as_bytes());
        text.len()
    });
    if length >= 1 << 16 {
        stdout::flush();
    }
}

/// The value, if its type is one of the usual integers.
///
/// A trait could not tell: choosing a method needs the type, and `println!` may come before the
/// line from which that is inferred. Here the choice waits until the function is instantiated, and
/// then the optimiser leaves only one branch.
fn as_integer<T: ?Sized>(value: &T) -> Option<i64> {
    macro_rules! try_types {
        ($($type:ty)*) => {$(
            if type_name::<T>() == type_name::<$type>() {
                // SAFETY: `T` is that type, as the name of any other has a path in it.
                return unsafe { *(value as *const T).cast::<$type>() }.to_owned().try_into().ok();
            }
        )*};
    }
    try_types!(i32 i64 u32 u64 usize &i32 &i64 &u32 &u64 &usize);
    None
}
