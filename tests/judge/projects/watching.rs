//! `judge test --watch`.

use crate::sandbox::{Sandbox, signal};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

const CAT: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

struct Watch {
    judge: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(sandbox: &Sandbox, folder: &str, flags: &[&str]) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = sandbox.command(env!("CARGO_BIN_EXE_judge"));
        command.current_dir(sandbox.path(folder)).args(["test", "--watch", "-t", "60"]).args(flags);
        let judge = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = channel();
        let mut printed = BufReader::new(reader).lines().map(Result::unwrap);
        std::thread::spawn(move || printed.try_for_each(|line| sender.send(line)));
        Self { judge, lines }
    }

    /// Waits for the end of a round that prints `wanted`. One save can be seen in two steps, so
    /// other rounds may come first.
    fn await_line(&self, wanted: &str) {
        for wanted in [wanted, "watching for changes"] {
            while !self.lines.recv_timeout(Duration::from_secs(200)).expect(wanted).contains(wanted)
            {
            }
        }
    }

    /// Its exit status, once it is idle.
    fn stop(mut self) -> Option<i32> {
        while self.lines.recv_timeout(Duration::from_millis(500)).is_ok() {}
        signal(&self.judge, "INT");
        self.judge.wait().unwrap().code()
    }
}

#[test]
fn each_kind_of_save_tests_again() {
    let sandbox = Sandbox::with_package("p");
    sandbox.write("src/bin/a.rs", CAT).sample("a", "yes\n", "yes\n");
    let watch = Watch::start(&sandbox, "", &[]);
    watch.await_line("1 of 1 cases passed");
    sandbox.write("samples/a/1.out", "YES\n");
    watch.await_line("0 of 1 cases passed, 1 WA");
    sandbox.write("src/bin/a.toml", "ignore_case = true");
    watch.await_line("1 of 1 cases passed");

    fs::remove_dir_all(sandbox.path("samples")).unwrap();
    watch.await_line("no cases");
    sandbox.sample("a", "yes\n", "no\n");
    watch.await_line("0 of 1 cases passed, 1 WA");
    sandbox.write("samples/a/1.out", "yes\n");
    watch.await_line("1 of 1 cases passed");

    sandbox.write("saved", "broken");
    fs::rename(sandbox.path("saved"), sandbox.path("src/bin/a.rs")).unwrap();
    watch.await_line("0 of 1 cases passed, 1 CE");
    assert_ne!(watch.stop(), Some(0));
    sandbox.assert_nothing_left();
}

#[test]
fn a_problem_that_is_not_tested_again_keeps_its_failure() {
    let sandbox = Sandbox::with_package("p");
    sandbox.write("src/bin/a.rs", CAT).sample("a", "1\n", "2\n");
    sandbox.write("src/bin/b.rs", CAT).sample("b", "1\n", "2\n");
    let watch = Watch::start(&sandbox, "", &["--junit", "report.xml"]);
    watch.await_line("0 of 2 cases passed");
    sandbox.write("samples/a/1.out", "1\n");
    watch.await_line("1 of 2 cases passed, 1 WA");
    let report = sandbox.read("report.xml");
    assert!(report.contains("classname=\"b\"") && report.contains("<failure"), "{report}");
    assert_ne!(watch.stop(), Some(0));
}

#[test]
fn a_round_on_a_broken_project_reports_only_its_own_fault() {
    let sandbox = Sandbox::with_package("p");
    sandbox.write("src/bin/a.rs", CAT).sample("a", "1\n", "1\n");
    let manifest = sandbox.read("Cargo.toml");
    let watch = Watch::start(&sandbox, "", &["--junit", "report.xml"]);
    watch.await_line("1 of 1 cases passed");
    for broken in ["[first", "[second"] {
        sandbox.write("Cargo.toml", broken);
        watch.await_line(broken);
        let report = sandbox.read("report.xml");
        assert_eq!(report.matches("<testcase ").count(), 1, "{report}");
        assert!(report.contains("<error") && report.contains(broken), "{report}");
    }
    sandbox.write("Cargo.toml", manifest);
    watch.await_line("1 of 1 cases passed");
    watch.stop();
}

#[test]
fn every_source_of_a_build_is_watched_wherever_it_is() {
    let sandbox = Sandbox::new();
    for (name, dependency) in [("p", "near"), ("near", "far")] {
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2021'\n[dependencies]\n{dependency}.path = '../{dependency}'"
        );
        sandbox.write(&format!("{name}/Cargo.toml"), manifest);
    }
    let main = "#[path = \"../../../outside/one.rs\"] mod one;\n#[path = \"b/two.rs\"] mod two;\n\
        fn main() { println!(\"{}\", one::N + two::N + near::N) }";
    sandbox
        .write("far/Cargo.toml", "[package]\nname = 'far'\nedition = '2021'")
        .write("near/src/lib.rs", "pub use far::N;")
        .write("p/src/bin/a.rs", main)
        .write("p/src/bin/b/main.rs", "fn main() {}");
    for (path, text) in [("a/1.in", ""), ("a/1.out", "3\n"), ("b/1.in", ""), ("b/1.out", "")] {
        sandbox.write(&format!("p/samples/{path}"), text);
    }
    let sources = ["outside/one.rs", "p/src/bin/b/two.rs", "far/src/lib.rs"];
    let set = |path: &str, value: &str| {
        sandbox.write(path, format!("pub const N: u8 = {value};"));
    };
    sources.iter().for_each(|path| set(path, "1"));
    set("far/src/lib.rs", "broken");

    let watch = Watch::start(&sandbox, "p", &[]);
    watch.await_line("0 of 2 cases passed, 2 CE");
    set("far/src/lib.rs", "1");
    watch.await_line("2 of 2 cases passed");
    for path in sources {
        set(path, "5");
        watch.await_line("1 of 2 cases passed, 1 WA");
        set(path, "1");
        watch.await_line("2 of 2 cases passed");
    }
    watch.stop();
}
