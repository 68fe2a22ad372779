//! Runs a framed solution on text in memory.

use crate::{Output, Result, Scanner};
use std::cell::RefCell;
use std::rc::Rc;

pub fn output_of(
    solve: impl Fn(&mut Scanner, &mut Output) -> Result<()>,
    input: &str,
) -> Result<String> {
    let printed = Captured::default();
    solve(&mut Scanner::new(input.as_bytes()), &mut Output::new(printed.clone()))?;
    Ok(String::from_utf8_lossy(&printed.0.take()).into_owned())
}

#[derive(Clone, Default)]
struct Captured(Rc<RefCell<Vec<u8>>>);

impl std::io::Write for Captured {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
