//! `judge submit`, `new --fetch` and `fetch`, against mocks on loopback.

mod cses;
mod elsewhere;
mod extension;
mod fetching;
mod kattis;
mod mock;

use crate::sandbox::Sandbox;
use assert_cmd::assert::{Assert, OutputAssertExt};
use mock::Mock;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

const SOLUTION: &str = "fn main() {\n\tprintln!(\"ż {}\", 1 + 2);\n}\n";
/// No test may find it in what `judge` prints.
const TOKEN: &str = "s3cret-t0ken";

/// Someone with a home folder, a browser that only notes its address, and the problem `sum`. A
/// request for any other machine ends at their `proxy`, so no real judge can be reached.
struct Contestant {
    project: Sandbox,
    home: Sandbox,
    proxy: Mock,
    variables: Vec<(&'static str, String)>,
}

impl Contestant {
    fn new(settings: &str) -> Self {
        let (project, home) = (Sandbox::with_package("contest"), Sandbox::new());
        project.write("src/bin/sum/main.rs", SOLUTION).write("src/bin/sum/problem.toml", settings);
        project.sample("sum", "", "ż 3\n");
        home.write(
            "browser",
            "#!/bin/sh\necho \"$1\" >\"$HOME/new\" && mv \"$HOME/new\" \"$HOME/opened\"\n",
        );
        std::fs::set_permissions(home.path("browser"), PermissionsExt::from_mode(0o755)).unwrap();
        Self { project, home, proxy: Mock::serving(Vec::new()), variables: Vec::new() }
    }

    fn at(url: &str) -> Self {
        Self::new(&format!("url = \"{url}\"\n"))
    }

    fn with(mut self, variable: &'static str, value: &str) -> Self {
        self.variables.push((variable, value.into()));
        self
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = self.project.command(env!("CARGO_BIN_EXE_judge"));
        for (variable, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            let usual = std::env::home_dir().unwrap().join(folder);
            command.env(variable, std::env::var_os(variable).unwrap_or(usual.into()));
        }
        for inherited in
            ["DISPLAY", "NO_PROXY", "no_proxy", "CSES_API_URL", "AIZU_API_URL", "AIZU_DATA_URL"]
        {
            command.env_remove(inherited);
        }
        command.env("HOME", self.home.path("")).env("BROWSER", self.home.path("browser"));
        command.env("ALL_PROXY", &self.proxy.url).envs(self.variables.iter().cloned());
        command.args(arguments.split_whitespace()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn start(&self, arguments: &str) -> Child {
        self.command(arguments).spawn().unwrap()
    }

    fn judge(&self, arguments: &str) -> Assert {
        finish(self.start(arguments))
    }

    /// Without testing the bundle, which other tests cover.
    fn submit(&self, flags: &str) -> Assert {
        self.judge(&format!("submit sum --no-verify {flags}"))
    }

    /// What `judge submit` has saved.
    fn bundle(&self) -> String {
        let bundle = self.project.read("target/judge/submit/contest/sum.rs");
        assert!(bundle.contains("\"ż {}\""), "{bundle}");
        bundle
    }

    fn opened(&self) -> String {
        self.home.wait_for("opened");
        self.home.read("opened").trim_end().to_string()
    }
}

fn finish(judge: Child) -> Assert {
    let output = judge.wait_with_output().unwrap();
    let printed = String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap();
    assert!(!printed.contains(TOKEN) && !printed.contains(['\u{1b}', '\r']), "{printed}");
    assert!(printed.len() < 20_000, "{} bytes were printed", printed.len());
    output.assert()
}

/// An address that refuses connections.
fn closed_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}
