//! The macros that read: `read!` from a given scanner, and `input!` from the shared one.
//!
//! Both are `grammar` over a `statement::Reading`, which reads arrays, and leaves single values
//! to `kinds`.

mod grammar;
pub(super) mod kinds;
pub(super) mod shared;
pub(super) mod statement;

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
        let input = &mut $crate::__private::Reading::new($input.reborrow());
        $crate::__grammar!(@each input [?] $($variables)+);
    };
}
