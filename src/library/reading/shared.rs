//! The short form: macros that read standard input through one scanner, which all threads share.

use super::super::scanner::stdin::{Scope, Stdin, send_output};
use super::super::turns::{InTurns, Turn};
use super::statement::{Lender, Reading};
use crate::{Error, Scanner};
use std::{io, thread};

// SAFETY: its source is standard input, and `shared_scanner` refuses any put in its place.
static SCANNER: InTurns<Scanner> = unsafe { InTurns::new() };

// The root offers these two under their short names by import, which a name that a project defines
// for itself can shadow.
#[doc(hidden)]
#[macro_export]
macro_rules! __input {
    () => {};
    ($($variables:tt)+) => {
        let mut turn = $crate::__private::shared_scanner();
        let input = &mut turn;
        $crate::__grammar!(
            @each input [.unwrap_or_else(|error| $crate::__private::fail(error))] $($variables)+
        );
        ::std::mem::drop(turn);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __read_value {
    (from $($source:tt)+) => {
        $crate::__grammar!(@each input [] from $($source)+)
    };
    ($($type:tt)+) => {{
        let input = &mut $crate::__private::shared_scanner();
        let (value,) = $crate::__grammar!(
            @checked input [.unwrap_or_else(|error| $crate::__private::fail(error))] "a value", ($($type)+)
        );
        value
    }};
}

/// Whether only blanks remain on standard input. It waits until it can tell.
///
/// ```no_run
/// while !judgekit::is_stdin_empty() {
///     judgekit::input!(a: i64, b: i64);
///     println!("{}", a + b);
/// }
/// ```
pub fn is_stdin_empty() -> bool {
    shared_scanner().lender.lend(|input| input.at_end()).unwrap_or_else(|error| fail(error))
}

/// Other threads wait until the result is dropped, so each statement gets its tokens together.
#[inline(always)]
pub fn shared_scanner() -> Reading<Turn<Scanner<'static>>> {
    let turn = SCANNER
        .turn(|| Scanner::on(Box::new(Stdin { source: io::stdin(), is_shared: true }), true));
    if !turn.value.try_borrow().is_ok_and(|input| input.is_shared) {
        fail(Error::new("a `FromStr` or `Readable` implementation may not use `input!`"));
    }
    Reading::new(turn)
}

impl Lender for Turn<Scanner<'static>> {
    #[inline(always)]
    fn lend<T>(&mut self, read: impl FnOnce(&mut Scanner) -> T) -> T {
        read(&mut self.value.borrow_mut())
    }
}

/// Ends the program for bad input.
#[cold]
pub fn fail(error: Error) -> ! {
    let failure = Failure(error);
    // Unwinding flushes the program's own writers, and the runtime then drops the payload. On any
    // other thread, nothing might drop it.
    if cfg!(panic = "unwind") && !thread::panicking() && thread::current().name() == Some("main") {
        std::panic::resume_unwind(Box::new(failure));
    }
    failure.exit()
}

struct Failure(Error);

impl Failure {
    fn exit(&self) -> ! {
        send_output(Scope::All);
        self.0.report();
        std::process::exit(1)
    }
}

impl Drop for Failure {
    fn drop(&mut self) {
        self.exit()
    }
}
