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
//! buffer. It is sent when it is full, before a scanner waits for standard input, on a panic, and
//! when the process exits.

use super::output::{as_integer, open};
use super::scanner::stdin::{IS_WAITING, Scope, set_sender};
use super::turns::InTurns;
use crate::Output;
use std::cell::RefCell;
use std::fmt::{self, Arguments, Display};
use std::sync::atomic::Ordering::SeqCst;

/// Like std's `print!`, but buffered.
#[doc(inline)]
pub use crate::__print as print;
/// Like std's `println!`, but buffered.
#[doc(inline)]
pub use crate::__println as println;

// SAFETY: this writer's sink is standard output, and it has no other handle.
static OUTPUT: InTurns<Output> = unsafe { InTurns::new() };

// At the crate's root, std's own names would be ambiguous after `use judgekit::*`.
#[doc(hidden)]
#[macro_export]
macro_rules! __print {
    ($($arguments:tt)+) => {{
        $crate::__private::print_text(::std::format_args!($($arguments)+), false);
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __println {
    () => {
        $crate::__private::print_text(::std::format_args!(""), true)
    };
    ("{}", $name:ident = $($rest:tt)+) => {{
        $crate::__private::print_text(::std::format_args!("{}", $name = $($rest)+), true);
    }};
    ("{}", $value:expr $(,)?) => {{
        $crate::__private::print_value(&$value);
    }};
    ($($arguments:tt)+) => {{
        $crate::__private::print_text(::std::format_args!($($arguments)+), true);
    }};
}

/// Sends what is buffered. Only a dialogue that reads without a scanner needs it.
pub fn flush() {
    open::flush(Scope::All);
}

#[doc(hidden)]
pub fn print_text(text: Arguments<'_>, ends_line: bool) {
    in_turn(|output| {
        fmt::write(&mut Pieces(output), text).expect("a Display implementation failed");
        if ends_line {
            output.borrow_mut().separator(b'\n');
        }
    });
}

/// `println!("{}", value)`. An integer goes round `std::fmt`, which is most of the cost.
#[doc(hidden)]
#[inline(always)]
pub fn print_value<T: Display + ?Sized>(value: &T) {
    match as_integer(value) {
        Some(value) => in_turn(
            #[inline(always)]
            |output| output.borrow_mut().integer(value, b'\n'),
        ),
        None => print_text(format_args!("{value}"), true),
    }
}

#[inline(always)]
fn in_turn(print: impl FnOnce(&RefCell<Output>)) {
    let turn = OUTPUT.turn(start);
    open::make_way();
    print(turn.value);
    drop(turn);
    if IS_WAITING.load(SeqCst) {
        flush();
    }
}

fn start() -> Output {
    let output = Output::stdout(true);
    // A turn that ends just as a scanner starts to wait may miss `IS_WAITING`, while the scanner
    // misses its text. A fence in each turn would prevent that too, but costs a third more time.
    set_sender(|scope| {
        OUTPUT.settle();
        open::send(scope)
    });
    output
}

/// Borrows the writer for one piece at a time, so that a `Display` implementation may print too.
struct Pieces<'a>(&'a RefCell<Output>);

impl fmt::Write for Pieces<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().text(text);
        Ok(())
    }
}
