//! The three tasks of the input and output benchmark. The argument names one.

use judgekit::prelude::*;

fn main() -> std::process::ExitCode {
    match std::env::args().nth(1).as_deref() {
        Some("pairs") => run(pairs),
        Some("words") => run(words),
        _ => run(floats),
    }
}

fn pairs(input: &mut Scanner, output: &mut Output) -> Result<()> {
    read!(input, count: usize);
    for _ in 0..count {
        read!(input, a: i64, b: i64);
        output.line(a + b);
    }
    Ok(())
}

fn words(input: &mut Scanner, output: &mut Output) -> Result<()> {
    read!(input, count: usize);
    for _ in 0..count {
        output.line(input.word("a word")?.len());
    }
    Ok(())
}

fn floats(input: &mut Scanner, output: &mut Output) -> Result<()> {
    read!(input, count: usize);
    for _ in 0..count {
        read!(input, a: f64, b: f64);
        output.line(fixed(a + b, 6));
    }
    Ok(())
}
