//! A scratch folder to run `judge` in.

use crate::actor::actor;
use assert_cmd::assert::Assert;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Only a guard against hangs.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Sandbox {
    root: PathBuf,
    /// `judge`'s own temporary folder, so that leftovers can be seen.
    temporary: TempDir,
    _holder: TempDir,
}

impl Sandbox {
    /// Every test runs under an awkward path.
    pub fn new() -> Self {
        let holder = TempDir::new().unwrap();
        let root = holder.path().join(if cfg!(windows) {
            "[2026] it's (my) place"
        } else {
            "[2026] wąż's \"own\" place*?"
        });
        fs::create_dir(&root).unwrap();
        Self { root, temporary: TempDir::new().unwrap(), _holder: holder }
    }

    /// With one case, `cases/1`.
    pub fn with_case(input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write("cases/1.in", input).write("cases/1.out", answer);
        sandbox
    }

    /// With a bare Cargo package.
    pub fn with_package(name: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("Cargo.toml", format!("[package]\nname = \"{name}\"\nedition = \"2021\"\n"));
        sandbox
    }

    /// With a project from `judge init`.
    pub fn initialised() -> Self {
        let sandbox = Self::new();
        sandbox.judge(&["init", "."]).success();
        sandbox
    }

    /// With a copy of our library and problems, which builds without the workbench's crates.
    pub fn with_our_problems() -> Self {
        let (sandbox, checkout) =
            (Self::with_package("judgekit"), Path::new(env!("CARGO_MANIFEST_DIR")));
        let features = "[features]\nleetcode = []\nkit = ['leetcode']\n";
        sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + features);
        for folder in ["src", "samples"] {
            for (path, contents) in files_below(&checkout.join(folder)) {
                if !path.starts_with("judge") {
                    let path = path.strip_prefix("library").unwrap_or(&path);
                    sandbox.write(&format!("{folder}/{}", path.display()), contents);
                }
            }
        }
        sandbox
    }

    /// With our library and the problem `sum`, whose solution does not compile. Its kit makes lists
    /// of up to 200 numbers and then one more; `brute_force` is an expression over `values`.
    pub fn with_sum_kit(brute_force: &str) -> Self {
        let sandbox = Self::with_our_problems();
        let kit = format!(
            r#"use judgekit::kit::{{Kit, Shape}};
            pub const KIT: Kit = Kit::new(
                &[
                    Shape::small("list", |choices| {{
                        let count = choices.number(1..=crate::limits::COUNT);
                        (0..=count).map(|_| format!("{{}}\n", choices.number(0..=1000))).collect()
                    }}),
                    Shape::large("broken", |_| panic!("no such luck")),
                ],
                |input| {{
                    let values: Vec<u32> = input.lines().map(|line| line.parse().unwrap()).collect();
                    format!("{{}}\n", {brute_force})
                }},
            );"#
        );
        sandbox
            .write("src/bin/sum/main.rs", "mod limits; fn main() { half_written }")
            .write("src/bin/sum/limits.rs", "pub const COUNT: usize = 200;")
            .write("src/bin/sum/kit.rs", kit);
        sandbox
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Every file below the sandbox, outside `target`, by its path from there.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut files = files_below(&self.root);
        files.retain(|path, _| !path.starts_with("target"));
        files
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .envs(["TMPDIR", "TMP"].map(|variable| (variable, self.temporary.path())));
        for inherited in ["CARGO_TARGET_DIR", "RUST_BACKTRACE", "CLICOLOR_FORCE", "NO_COLOR"] {
            command.env_remove(inherited);
        }
        // No test sees the user's own cache or clone, and none can reach the real repository.
        command
            .envs(
                ["XDG_CACHE_HOME", "LOCALAPPDATA"]
                    .map(|variable| (variable, self.path("../cache"))),
            )
            .env("LIBRARY_CHECKER_URL", self.path("../repository"))
            .env_remove("LIBRARY_CHECKER_PROBLEMS");
        #[cfg(target_os = "linux")]
        crate::quick_rustc::serve(&mut command);
        command
    }

    /// Builds a Rust program, to be run as `./NAME`.
    pub fn compile(&self, name: &str, source: &str, flags: &[&str]) {
        let file = format!("{name}.rs");
        self.write(&file, source);
        assert!(self.command("rustc").args(flags).arg(file).status().unwrap().success());
    }

    pub fn judge_command(&self, arguments: &[&str]) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::from(self.command(env!("CARGO_BIN_EXE_judge")));
        command.args(arguments).timeout(PATIENCE);
        command
    }

    pub fn judge(&self, arguments: &[&str]) -> Assert {
        self.judge_command(arguments).assert()
    }

    pub fn spawn_judge(&self, arguments: &[&str]) -> Child {
        let mut command = self.command(env!("CARGO_BIN_EXE_judge"));
        // Under `nohup`, it would inherit the wish to ignore a hang-up.
        #[cfg(unix)]
        // SAFETY: between fork and exec, the closure only makes a system call.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, || {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            });
        }
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Judges a shell script on `cases`.
    pub fn test_script(&self, script: &str, flags: &[&str]) -> Assert {
        self.write("solution.sh", script);
        self.judge(&[&["test", "-d", "cases", "-c", "sh solution.sh"], flags].concat())
    }

    /// Judges the actor, taking `steps`, on `cases`.
    pub fn test_actor(&self, steps: &str, flags: &[&str]) -> Assert {
        let patience = if flags.contains(&"-t") { &[][..] } else { &["-t", "60"] };
        self.judge(&[&["test", "-d", "cases", "-c", &actor(steps)], patience, flags].concat())
    }

    /// The verdicts of [`Sandbox::test_actor`], apart by spaces.
    pub fn actor_verdicts(&self, steps: &str, flags: &[&str]) -> String {
        column(&self.test_actor(steps, &[flags, &["--json"]].concat()), "verdict")
    }

    pub fn cargo(&self, arguments: &str) -> Assert {
        let mut cargo = assert_cmd::Command::from(self.command("cargo"));
        cargo.args(arguments.split(' ')).env("JUDGE", env!("CARGO_BIN_EXE_judge")).assert()
    }

    /// Replaces a piece of a file, which must have it.
    pub fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old}:\n{text}");
        self.write(path, text.replace(old, new))
    }

    /// Gives `problem` one sample.
    pub fn sample(&self, problem: &str, input: &str, answer: &str) -> &Self {
        self.write(&format!("samples/{problem}/1.in"), input)
            .write(&format!("samples/{problem}/1.out"), answer)
    }

    /// The verdicts of [`Sandbox::test_script`], apart by spaces.
    pub fn verdicts(&self, script: &str, flags: &[&str]) -> String {
        column(&self.test_script(script, &[flags, &["--json"]].concat()), "verdict")
    }

    /// Runs the command that follows `label` in `text`, through a shell.
    pub fn run_printed(&self, text: &str, label: &str) -> Assert {
        let line = text.lines().find_map(|line| line.trim().strip_prefix(label));
        let line = line.unwrap_or_else(|| panic!("no {label} in {text}"));
        let mut shell = self.command(if cfg!(windows) { "cmd" } else { "bash" });
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/s /c \"{line}\""));
        #[cfg(not(windows))]
        shell.args(["-c", line]);
        assert_cmd::Command::from(shell).assert()
    }

    pub fn wait_for(&self, path: &str) {
        let start = Instant::now();
        while !self.path(path).exists() {
            assert!(start.elapsed() < PATIENCE, "{path} never appeared");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// No temporary file remains, and no process that was started here.
    pub fn assert_nothing_left(&self) {
        assert_eq!(fs::read_dir(&self.temporary).unwrap().count(), 0, "temporary files remain");
        let root = self.root.canonicalize().unwrap();
        for process in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let folder = fs::read_link(process.path().join("cwd")).unwrap_or_default();
            assert!(!folder.starts_with(&root), "{process:?} still runs");
        }
    }
}

pub fn files_below(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let named =
        |path: PathBuf| (path.strip_prefix(folder).unwrap().to_owned(), fs::read(&path).unwrap());
    paths.filter(|path| path.is_file()).map(named).collect()
}

pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

pub fn stdout(assert: &Assert) -> String {
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

pub fn json(assert: &Assert) -> Value {
    serde_json::from_slice(&assert.get_output().stdout).unwrap()
}

/// One text field of every case in the JSON, apart by spaces.
pub fn column(assert: &Assert, field: &str) -> String {
    let json = json(assert);
    let cases = json["cases"].as_array().unwrap().iter();
    cases.map(|case| case[field].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

pub fn our_problems() -> Vec<String> {
    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bin")).unwrap();
    folders.map(|folder| folder.unwrap().file_name().into_string().unwrap()).collect()
}
