//! The types that `Output::line` knows.

use super::Output;

/// A value that [`Output::line`] can write. Implement it to write a type of your own.
///
/// ```
/// use judgekit::prelude::*;
///
/// struct Fraction(i64, i64);
///
/// impl Print for Fraction {
///     fn print_to(&self, output: &mut Output) {
///         write!(output, "{}/{}", self.0, self.1);
///     }
/// }
///
/// Output::new(std::io::stdout()).line([Fraction(1, 2), Fraction(2, 3)]);
/// ```
pub trait Print {
    /// Writes the value, with nothing after it.
    fn print_to(&self, output: &mut Output);

    /// Writes the value, and then a space or a newline. An integer does both in one step.
    #[doc(hidden)]
    #[inline(always)]
    fn print_before(&self, separator: u8, output: &mut Output) {
        self.print_to(output);
        output.separator(separator);
    }
}

macro_rules! print_integers {
    ($($type:ty)*) => {$(
        impl Print for $type {
            #[inline(always)]
            fn print_to(&self, output: &mut Output) {
                self.print_before(0, output);
            }
            #[inline(always)]
            fn print_before(&self, separator: u8, output: &mut Output) {
                output.integer(*self as i128, separator);
            }
        }
    )*};
}
print_integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

// `Display` gives a float the fewest digits that read back as the same value, and no exponent.
macro_rules! print_as_displayed {
    ($($type:ty)*) => {$(
        impl Print for $type {
            fn print_to(&self, output: &mut Output) {
                write!(output, "{self}");
            }
        }
    )*};
}
print_as_displayed!(i128 u128 f32 f64 std::fmt::Arguments<'_>);

impl Print for char {
    #[inline]
    fn print_to(&self, output: &mut Output) {
        output.append(|room| self.encode_utf8(room).len());
    }
}

impl Print for str {
    #[inline]
    fn print_to(&self, output: &mut Output) {
        output.text(self);
    }
}

impl Print for String {
    #[inline]
    fn print_to(&self, output: &mut Output) {
        output.text(self);
    }
}

impl<T: Print + ?Sized> Print for &T {
    #[inline(always)]
    fn print_to(&self, output: &mut Output) {
        T::print_to(self, output);
    }
}

impl<T: Print + ?Sized> Print for &mut T {
    #[inline]
    fn print_to(&self, output: &mut Output) {
        T::print_to(self, output);
    }
}

impl<T: Print> Print for [T] {
    #[inline]
    fn print_to(&self, output: &mut Output) {
        let mut left = self.len();
        for item in self {
            item.print_to(output);
            left -= 1;
            if left > 0 {
                output.separator(b' ');
            }
        }
    }
}

impl<T: Print, const N: usize> Print for [T; N] {
    #[inline]
    fn print_to(&self, output: &mut Output) {
        self.as_slice().print_to(output);
    }
}

impl<T: Print> Print for Vec<T> {
    #[inline]
    fn print_to(&self, output: &mut Output) {
        self.as_slice().print_to(output);
    }
}

/// Implements `Print` for the tuple of these types, and for every shorter one.
macro_rules! print_tuples {
    () => {};
    ($last:ident $($other:ident)*) => {
        impl<$($other: Print,)* $last: Print> Print for ($($other,)* $last,) {
            #[inline]
            #[allow(non_snake_case)]
            fn print_to(&self, output: &mut Output) {
                let ($($other,)* last,) = self;
                $($other.print_to(output); output.separator(b' ');)*
                last.print_to(output);
            }
        }
        print_tuples!($($other)*);
    };
}
print_tuples!(A B C D E F G H I J K L);
