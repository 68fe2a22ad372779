//! Advanced: reading ahead, without holding back an answer.

use super::Scanner;
use crate::{Error, Result};

impl Scanner<'_> {
    /// **Advanced.** Reads at least one item into `items`, then as many as fit and have
    /// already arrived. Returns those read.
    ///
    /// Only the first item waits or fails. A later one that would is left for the next batch,
    /// so `read` may see it twice, and should change nothing until it has read its whole item.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new("1 2 x".as_bytes());
    /// let mut items = [0; 8];
    /// let read = |input: &mut judgekit::Scanner| input.number("a value", ..);
    /// assert_eq!(input.batch(&mut items, read), Ok(&[1, 2][..]));
    /// assert!(input.batch(&mut items, read).is_err());
    /// ```
    #[inline(always)]
    pub fn batch<'b, T>(
        &mut self,
        items: &'b mut [T],
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<&'b [T]> {
        // After the first item this hook stands in for the scanner's own, so nothing waits.
        let mut hook: Box<dyn FnMut() -> Result<()>> =
            Box::new(|| Err(Error::new("the input has not arrived yet")));
        let mut count = 0;
        while count < items.len() {
            let before = (self.position, self.line);
            match read(self) {
                Ok(item) => items[count] = item,
                Err(error) if count == 0 => return Err(error),
                Err(_) => {
                    (self.position, self.line) = before;
                    break;
                }
            }
            if count == 0 {
                std::mem::swap(&mut self.before_waiting, &mut hook);
            }
            count += 1;
        }
        if count > 0 {
            self.before_waiting = hook;
        }
        Ok(&items[..count])
    }
}
