//! The `read!` macro.

use crate::{Error, Integer, Result, Scanner};

/// The most items that an array reserves before they have been read. A count may be wrong.
const MOST_RESERVED: usize = 1 << 16;

/// Declares variables, and reads them from a [`Scanner`] in order. Bad input returns an
/// [`Error`], with its line and its variable, from the function around it.
///
/// | Type | Reads |
/// |---|---|
/// | any integer, `f32`, `f64` | a number |
/// | `char`, `String` | a word of one character, or of any length |
/// | `Bytes`, `Chars` | a word, as a `Vec<u8>` or a `Vec<char>` |
/// | `Usize1`, `Isize1` | an integer, less one |
/// | `(A, B)` | a tuple, of any length |
/// | `[T; n]` | a `Vec` of `n` items |
/// | `[T]` | a length, then a `Vec` of that many items |
///
/// ```
/// use judgekit::prelude::*;
///
/// let mut input = Scanner::new("3\n5 -1 4\n1 2\n2 3\nab".as_bytes());
/// read!(input, n: usize, mut a: [i64; n], edges: [(Usize1, Usize1); n - 1], s: Chars);
/// a.sort();
/// assert_eq!((a, edges, s), (vec![-1, 4, 5], vec![(0, 1), (1, 2)], vec!['a', 'b']));
/// # Ok::<(), Error>(())
/// ```
#[macro_export]
macro_rules! read {
    // A type of one token tree is passed on as it is, so that later rules can look inside it.
    // Any other, such as a path, is wrapped up as a `ty`. Hence the rules come in pairs.
    (@each $input:ident $(,)?) => {};
    (@each $input:ident, mut $name:ident : $($rest:tt)+) => {
        $crate::read!(@let $input [mut] $name $($rest)+);
    };
    (@each $input:ident, $name:tt : $($rest:tt)+) => {
        $crate::read!(@let $input [] $name $($rest)+);
    };

    (@let $input:ident [$($mut:tt)?] $name:tt $type:tt $(, $($rest:tt)*)?) => {
        let $($mut)? $name = $crate::read!(@value $input $name $type)?;
        $crate::read!(@each $input $(, $($rest)*)?);
    };
    (@let $input:ident $mut:tt $name:tt $type:ty $(, $($rest:tt)*)?) => {
        $crate::read!(@let $input $mut $name $type $(, $($rest)*)?);
    };

    (@value $input:ident $name:tt [$item:tt; $length:expr]) => {
        $input.read_array(stringify!($name), $length, |$input| $crate::read!(@value $input $name $item))
    };
    (@value $input:ident $name:tt [$item:tt]) => {
        $input
            .number::<usize>(concat!("the length of `", stringify!($name), "`"), ..)
            .and_then(|length| $crate::read!(@value $input $name [$item; length]))
    };
    (@value $input:ident $name:tt [$item:ty $(; $length:expr)?]) => {
        $crate::read!(@value $input $name [$item $(; $length)?])
    };
    (@value $input:ident $name:tt ($($fields:tt)*)) => {
        $crate::read!(@tuple $input $name [] $($fields)*)
    };
    (@value $input:ident $name:tt $type:ty) => {
        <$type as $crate::Readable>::read_from(
            $input,
            concat!("`", stringify!($name), "` (", stringify!($type), ")"),
        )
    };

    (@tuple $input:ident $name:tt [$($field:tt)*]) => {
        $crate::Result::Ok(($($crate::read!(@value $input $name $field)?,)*))
    };
    (@tuple $input:ident $name:tt [$($done:tt)*] $field:tt $(, $($rest:tt)*)?) => {
        $crate::read!(@tuple $input $name [$($done)* $field] $($($rest)*)?)
    };
    (@tuple $input:ident $name:tt [$($done:tt)*] $field:ty $(, $($rest:tt)*)?) => {
        $crate::read!(@tuple $input $name [$($done)* $field] $($($rest)*)?)
    };

    (@$($rest:tt)*) => {
        compile_error!("expected `read!(input, name: Type, mut other: Type, ...)`")
    };
    ($input:expr, $($variables:tt)+) => {
        let input = $input.reborrow();
        $crate::read!(@each input, $($variables)+);
    };
}

impl Scanner<'_> {
    /// Lets `read!` take a scanner or a reference to one, and evaluate it once.
    #[doc(hidden)]
    #[inline(always)]
    pub fn reborrow(&mut self) -> &mut Self {
        self
    }

    /// Reads an array for `read!`.
    #[doc(hidden)]
    #[inline]
    pub fn read_array<T>(
        &mut self,
        name: &str,
        length: impl Integer,
        mut read_item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let length = length.widen();
        let length = usize::try_from(length).map_err(|_| bad_length(self, name, length))?;
        let mut items = Vec::with_capacity(length.min(MOST_RESERVED));
        for index in 0..length {
            items.push(read_item(self).map_err(|error| in_item(error, index, length))?);
        }
        Ok(items)
    }
}

#[cold]
fn bad_length(input: &Scanner, name: &str, length: i128) -> Error {
    let expected = format!("the length of `{name}` from 0 to {}", usize::MAX);
    Error::at(input.line_number(), expected, length)
}

#[cold]
fn in_item(error: Error, index: usize, length: usize) -> Error {
    Error::new(format_args!("{error}, in item {} of {length}", index + 1))
}
