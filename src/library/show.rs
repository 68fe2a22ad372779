//! Lists and other values, made fit for both `println!` and [`Output::line`].
//!
//! ```
//! use judgekit::show::{by_lines, spaced};
//!
//! let a = [3, 1, 4];
//! assert_eq!(spaced(&a).to_string(), "3 1 4");
//! assert_eq!(format!("{:02}", by_lines(a.iter().map(|x| x * x))), "09\n01\n16");
//! ```

use crate::{Output, Print};
use std::fmt::{self, Display};

/// The items with spaces between them. A format such as `{:.6}` applies to each.
pub fn spaced<T: Display>(items: impl IntoIterator<Item = T>) -> impl Display + Print {
    Joined { items: items.into_iter().collect(), separator: " " }
}

/// The items with newlines between them. A format such as `{:.6}` applies to each.
pub fn by_lines<T: Display>(items: impl IntoIterator<Item = T>) -> impl Display + Print {
    Joined { items: items.into_iter().collect(), separator: "\n" }
}

/// Lets [`Output::line`] write any `Display` value.
///
/// ```
/// let mut output = judgekit::Output::new(std::io::stdout());
/// output.line(("connected:", judgekit::show::displayed(true)));
/// ```
pub fn displayed(value: impl Display) -> impl Print {
    spaced([value])
}

struct Joined<T> {
    /// Collected first, because `Display` may not use up an iterator.
    items: Vec<T>,
    separator: &'static str,
}

impl<T: Display> Display for Joined<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, item) in self.items.iter().enumerate() {
            if index > 0 {
                formatter.write_str(self.separator)?;
            }
            item.fmt(formatter)?;
        }
        Ok(())
    }
}

impl<T: Display> Print for Joined<T> {
    fn print_to(&self, output: &mut Output) {
        write!(output, "{self}");
    }
}
