//! `read!`. Its rules follow those of `input!`, but pass a scanner down and an error up.

/// Declares variables, and reads them from a [`Scanner`](crate::Scanner) in order. Bad input
/// returns an [`Error`](crate::Error), with its line and its variable, from the function around it.
///
/// It takes the same names and types as [`input!`](crate::input).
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
    ($input:expr, $($variables:tt)+) => {
        let input = $input.reborrow();
        $crate::__scan_let!(input $($variables)+);
    };
}

impl super::Scanner<'_> {
    /// Lets `read!` take a scanner or a reference to one, and evaluate it once.
    #[doc(hidden)]
    #[inline]
    pub fn reborrow(&mut self) -> &mut Self {
        self
    }
}

/// Makes a `let` for each variable. The rules with braces have the name apart from its `mut`.
#[doc(hidden)]
#[macro_export]
macro_rules! __scan_let {
    ($input:ident) => {};
    ($input:ident mut $name:ident: $($rest:tt)+) => {
        $crate::__scan_let!($input {mut} $name $($rest)+);
    };
    ($input:ident $name:tt: $($rest:tt)+) => { $crate::__scan_let!($input {} $name $($rest)+); };
    ($input:ident {$($mut:tt)?} $name:tt $type:tt $(, $($rest:tt)*)?) => {
        let $($mut)? $name = $crate::__scan!($input $name $type);
        $crate::__scan_let!($input $($($rest)*)?);
    };
    ($input:ident {$($mut:tt)?} $name:tt $type:ty $(, $($rest:tt)*)?) => {
        $crate::__scan_let!($input {$($mut)?} $name $type, $($($rest)*)?);
    };
}

/// Reads one value. The rules with braces collect a tuple's fields.
#[doc(hidden)]
#[macro_export]
macro_rules! __scan {
    ($input:ident $name:tt [$item:tt; $length:expr]) => {
        $input.array(stringify!($name), $length, |$input| Ok($crate::__scan!($input $name $item)))?
    };
    ($input:ident $name:tt [$item:tt]) => {{
        let length = $input.number::<usize>(concat!("the length of `", stringify!($name), "`"), ..)?;
        $crate::__scan!($input $name [$item; length])
    }};
    ($input:ident $name:tt [$item:ty $(; $length:expr)?]) => {
        $crate::__scan!($input $name [$item $(; $length)?])
    };
    ($input:ident $name:tt ($($fields:tt)*)) => { $crate::__scan!($input $name {} $($fields)*) };
    ($input:ident $name:tt {$($field:tt)*}) => { ($($crate::__scan!($input $name $field),)*) };
    ($input:ident $name:tt {$($done:tt)*} $field:tt $(, $($rest:tt)*)?) => {
        $crate::__scan!($input $name {$($done)* $field} $($($rest)*)?)
    };
    ($input:ident $name:tt {$($done:tt)*} $field:ty $(, $($rest:tt)*)?) => {
        $crate::__scan!($input $name {$($done)* $field} $($($rest)*)?)
    };
    ($input:ident $name:tt $type:ty) => {
        $crate::__private::ScannedKind::<$type>(None)
            .scan($input, concat!("`", stringify!($name), "` (", stringify!($type), ")"))?
    };
}
