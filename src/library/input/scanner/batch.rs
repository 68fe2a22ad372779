//! Advanced: reading ahead, without holding back an answer.

use super::Scanner;
use crate::Result;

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
        let may_wait = self.may_wait;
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
            self.may_wait = false;
            count += 1;
        }
        self.may_wait = may_wait;
        Ok(&items[..count])
    }
}
