use judgekit::prelude::*;

fn main() -> std::process::ExitCode {
    run(|input, output| {
        read!(input, a: i64, b: i64);
        output.line(a + b);
        Ok(())
    })
}
