//! Under the clock: little waiting, little typing, and a failure that says what to do next.

mod helpers;
mod locating;
mod saying;
mod typing;
mod waiting;

use crate::sandbox::{Sandbox, stdout};
use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::contains;

/// A package whose problems each print their own name, and have that for their sample's answer.
fn with_problems(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::with_package("round");
    for name in names {
        let main = format!("fn main() {{ println!(\"{name}\") }}");
        sandbox.write(&format!("src/bin/{name}/main.rs"), main).sample(name, "", name);
    }
    sandbox
}

fn judge_with_input(sandbox: &Sandbox, arguments: &[&str], input: &str) -> Assert {
    sandbox.judge_command(arguments).write_stdin(input).assert()
}
