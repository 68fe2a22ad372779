//! The same tasks in plain Rust: read everything, split it, and write through a buffer.

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut words = text.split_ascii_whitespace().skip(1);
    let mut output = BufWriter::new(io::stdout().lock());
    match std::env::args().nth(1).as_deref() {
        Some("pairs") => {
            while let (Some(a), Some(b)) = (words.next(), words.next()) {
                writeln!(output, "{}", a.parse::<i64>().unwrap() + b.parse::<i64>().unwrap())?;
            }
        }
        Some("words") => {
            for word in words {
                writeln!(output, "{}", word.len())?;
            }
        }
        _ => {
            while let (Some(a), Some(b)) = (words.next(), words.next()) {
                writeln!(output, "{:.6}", a.parse::<f64>().unwrap() + b.parse::<f64>().unwrap())?;
            }
        }
    }
    output.flush()
}
