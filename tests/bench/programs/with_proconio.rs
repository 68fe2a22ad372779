//! The same tasks with proconio, writing through a buffer as its `fastout` does.

use proconio::input;
use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    input!(count: usize);
    let mut output = BufWriter::new(io::stdout().lock());
    match std::env::args().nth(1).as_deref() {
        Some("pairs") => {
            for _ in 0..count {
                input!(a: i64, b: i64);
                writeln!(output, "{}", a + b)?;
            }
        }
        Some("words") => {
            for _ in 0..count {
                input!(word: String);
                writeln!(output, "{}", word.len())?;
            }
        }
        _ => {
            for _ in 0..count {
                input!(a: f64, b: f64);
                writeln!(output, "{:.6}", a + b)?;
            }
        }
    }
    output.flush()
}
