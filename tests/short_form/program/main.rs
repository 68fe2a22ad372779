//! The program that these tests run. Its argument names a scenario.
//!
//! It must build on rustc 1.75, and with no warning.

mod printing;
mod reading;

fn main() -> std::process::ExitCode {
    let name = std::env::args().nth(1).expect("a scenario");
    let mut scenarios = printing::SCENARIOS.iter().chain(reading::SCENARIOS);
    scenarios.find(|scenario| scenario.0 == name).expect("a known scenario").1();
    std::process::ExitCode::SUCCESS
}

/// A name, and what to do.
type Scenario = (&'static str, fn());

fn on_thread(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(64 << 20).spawn(work).unwrap().join().unwrap();
}

/// Like `run`, but a failure ends the process.
fn framed(
    solve: impl FnOnce(&mut judgekit::Scanner, &mut judgekit::Output) -> judgekit::Result<()>,
) {
    let mut has_failed = false;
    judgekit::run(|input, output| {
        let result = solve(input, output);
        has_failed = result.is_err();
        result
    });
    if has_failed {
        std::process::exit(1);
    }
}
