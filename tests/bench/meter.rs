//! Times commands in a scratch folder, and holds figures against targets.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

pub struct Meter {
    folder: tempfile::TempDir,
    pub missed: bool,
}

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub words: &'a [&'a str],
    /// A file of the scratch folder.
    pub input: Option<&'a str>,
    pub status: i32,
}

impl<'a> Run<'a> {
    pub fn of(words: &'a [&'a str]) -> Self {
        Self { words, input: None, status: 0 }
    }

    pub fn on(self, input: &'a str) -> Self {
        Self { input: Some(input), ..self }
    }
}

impl Meter {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), missed: false }
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn output(&self, run: Run) -> String {
        let output = self.command(run).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {}: {error}", run.words[0]));
        assert_eq!(output.status.code(), Some(run.status), "{:?}: {output:?}", run.words);
        String::from_utf8(output.stdout).unwrap()
    }

    /// Builds a Rust program, to be run as `./NAME`.
    pub fn compile(&self, name: &str, source: &str) {
        let file = format!("{name}.rs");
        self.write(&file, source);
        self.output(Run::of(&["rustc", "-O", "-Cstrip=symbols", "--edition=2021", &file]));
    }

    /// Like `compile`, with the plainest flags that a judge uses.
    pub fn compile_as_judge(&self, name: &str, source: &str) {
        let file = format!("{name}.rs");
        self.write(&file, source);
        self.output(Run::of(&["rustc", "-Copt-level=2", "--edition=2021", &file]));
    }

    /// Builds a C++ program, to be run as `./NAME`.
    pub fn compile_cpp(&self, name: &str, source: &str) {
        let file = format!("{name}.cpp");
        self.write(&file, source);
        self.output(Run::of(&["g++", "-O2", "-std=c++17", "-o", name, &file]));
    }

    /// Like `best_times`, for programs that must first all print the same answers.
    pub fn race<const N: usize>(&self, rounds: usize, runs: [Run; N]) -> [f64; N] {
        let answers = self.output(runs[0]);
        for run in &runs[1..] {
            assert!(self.output(*run) == answers, "{:?} and {:?} differ", runs[0].words, run.words);
        }
        self.best_times(rounds, runs)
    }

    /// The least milliseconds of each run. Noise only ever adds time, so that is steadier than a
    /// median. They take turns, so that they share the machine's quiet moments.
    pub fn best_times<const N: usize>(&self, rounds: usize, runs: [Run; N]) -> [f64; N] {
        let mut best_times = [f64::INFINITY; N];
        for _ in 0..rounds {
            for (run, best) in runs.iter().zip(&mut best_times) {
                let mut command = self.command(*run);
                let start = Instant::now();
                let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
                *best = best.min(start.elapsed().as_secs_f64() * 1000.0);
                assert_eq!(status.code(), Some(run.status), "{:?}", run.words);
            }
        }
        best_times
    }

    /// The resident peak in MB, as `judge test` reads it.
    pub fn memory(&self, run: Run) -> f64 {
        self.write(
            "peak/1.in",
            run.input.map_or(Vec::new(), |input| fs::read(self.folder.path().join(input)).unwrap()),
        );
        self.write("peak/1.out", "");
        let command = shlex::try_join(run.words.iter().copied()).unwrap();
        let words = [JUDGE, "test", "-d", "peak", "-c", &command, "-t", "600", "--json"];
        let report: serde_json::Value =
            serde_json::from_str(&self.output(Run { status: 1, ..Run::of(&words) })).unwrap();
        report["cases"][0]["memory_kib"].as_f64().unwrap() * 1024.0 / 1e6
    }

    pub fn at_most(&mut self, what: &str, figure: f64, target: f64) {
        self.missed |= figure > target;
        let mark = if figure > target { "MISSED" } else { "ok" };
        println!("{mark:6} {figure:8.2} {:15}  {what}", format!("(at most {target})"));
    }

    pub fn at_least(&mut self, what: &str, figure: f64, target: f64) {
        self.missed |= figure < target;
        let mark = if figure < target { "MISSED" } else { "ok" };
        println!("{mark:6} {figure:8.2} {:15}  {what}", format!("(at least {target})"));
    }

    pub fn inform(&self, what: &str, figure: f64) {
        println!("{:6} {figure:8.2} {:15}  {what}", "", "");
    }

    pub fn command(&self, run: Run) -> Command {
        let mut command = Command::new(run.words[0]);
        command.args(&run.words[1..]).current_dir(self.folder.path());
        let input = run.input.map(|input| File::open(self.folder.path().join(input)).unwrap());
        command.stdin(input.map_or(Stdio::null(), Stdio::from));
        command
    }
}

pub fn geometric_mean(figures: &[f64]) -> f64 {
    figures.iter().product::<f64>().powf(1.0 / figures.len() as f64)
}

pub fn binary(problem: &str) -> String {
    Path::new(JUDGE).with_file_name(problem).to_str().unwrap().to_string()
}

pub fn checkout() -> PathBuf {
    env!("CARGO_MANIFEST_DIR").into()
}
