//! Std's printing and reading beside the library's buffers.

use super::*;

const IMPORTS: &str = "use judgekit::{buffered::println, input}; use std::io::Write;";

/// A project whose bin `a` prints its input, 1. It calls `rare` only for another input.
fn with_rare_branch(rare: &str) -> Sandbox {
    let sandbox = Sandbox::initialised();
    sandbox.sample("a", "1", "1").write("src/bin/a/helper.rs", "");
    write_rare_branch(&sandbox, rare);
    sandbox
}

fn write_rare_branch(sandbox: &Sandbox, rare: &str) {
    let main = "fn main() { input! { n: u8 } println!(\"{}\", n); if n > 1 { rare() } }";
    let source = format!("mod helper; {IMPORTS} {main}\nfn rare() {{ {rare} }}");
    sandbox.write("src/bin/a/main.rs", source);
}

#[test]
fn stds_println_on_a_branch_that_the_samples_miss_is_refused_by_every_command() {
    let sandbox = with_rare_branch("helper::show()");
    sandbox.write("src/bin/a/helper.rs", "pub fn show() {\n    println!(\"rare\");\n}");
    let names_it = || contains("helper.rs:2: this prints through std");
    sandbox.judge(&["test", "a"]).code(1).stdout(contains("CE").and(names_it()));
    sandbox.judge(&["run", "a", "samples/a/1.in"]).failure().stdout("").stderr(names_it());
    sandbox.judge(&["bundle", "a"]).code(1).stdout("").stderr(names_it());
    sandbox.cargo("test --test samples").failure();
    let mut without_judge = sandbox.command("cargo");
    without_judge.args(["test", "--test", "samples"]).env("JUDGE", "no-such-judge");
    without_judge.assert().failure().stdout(contains("prints both through std"));

    sandbox.edit("src/bin/a/helper.rs", "pub fn", "use judgekit::buffered::println; pub fn");
    sandbox.judge(&["test", "a"]).success();
}

#[test]
fn each_way_to_write_through_std_is_refused_and_a_harmless_one_is_not() {
    let sandbox = with_rare_branch("");
    let library = "pub fn debug<T: std::fmt::Debug>(value: T) { print!(\"{value:?}\") }";
    sandbox.write(
        "src/lib.rs",
        format!("{library}\n{}", sandbox.read("src/lib.rs").replace("//!", "//")),
    );
    for (rare, place) in [
        ("judgekit::debug(1)", "lib.rs:1"),
        ("print!(\"x\")", "main.rs:2"),
        ("std::io::stdout().write_all(b\"x\").unwrap()", "main.rs:2"),
        ("writeln!(std::io::BufWriter::new(std::io::stdout().lock())).unwrap()", "main.rs:2"),
        ("let sink: &mut dyn Write = &mut std::io::stdout(); writeln!(sink).unwrap()", "main.rs:2"),
    ] {
        write_rare_branch(&sandbox, rare);
        sandbox.judge(&["test", "a"]).code(1).stdout(contains(format!("{place}: this prints")));
    }
    for rare in [
        "eprintln!(\"x\"); std::io::stdout().flush().unwrap()",
        "judgekit::Output::new(std::io::stdout()).line(1)",
        "#[allow(dead_code)] fn unused() { print!(\"x\") }",
        "std::io::stdin().read_line(&mut String::new()).unwrap();",
    ] {
        write_rare_branch(&sandbox, rare);
        sandbox.judge(&["test", "a"]).success();
        bundled(&sandbox);
    }
}

#[test]
fn the_framed_form_may_use_stds_println_only_in_place_of_its_own_output() {
    let sandbox = Sandbox::initialised();
    let test = |body: &str| {
        let main = format!(
            "use judgekit::prelude::*; fn main() -> std::process::ExitCode {{
                run(|input, output| {{ read!(input, n: u8); {body}; Ok(()) }}) }}"
        );
        sandbox.sample("a", "1", "1").write("src/bin/a.rs", main).judge(&["test", "a"])
    };
    test("println!(\"{n}\"); let _ = output").success();
    test("output.line(n); if n > 1 { println!() }").code(1).stdout(contains("a.rs:2: this prints"));
    let reading = "output.line(n); if n > 1 { std::io::stdin().lines().count(); }";
    test(reading).code(1).stdout(contains("a.rs:2: this reads"));
}
