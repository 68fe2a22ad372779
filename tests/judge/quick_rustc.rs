//! Makes compiling cheap, since that is where most of the tests' time would go.
//!
//! Each test has a project of its own. Its commands find this test binary on the `PATH` under the
//! name `rustc`, and the binary passes each call on to the real compiler, with two savings:
//!
//! - It turns optimisation off, as the tests run their programs only briefly. `.ci/run` tests our
//!   bundles with the judges' real flags.
//! - It remembers what rustc answered to Cargo's questions, and what rustc made of our library. The
//!   same call in another test gets a copy.

use crate::sandbox::files_below;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// Names the folder of the remembered calls.
const CACHE_VARIABLE: &str = "TESTS_RUSTC_CACHE";
/// Names the real compiler.
const RUSTC_VARIABLE: &str = "TESTS_REAL_RUSTC";
/// The root of the library in a project from `judge init`.
const COPYS_ROOT: &str = "judgekit/src/lib.rs";

/// Makes `command`, and all that it starts, compile through this binary.
pub fn serve(command: &mut Command) {
    static FOLDERS: OnceLock<(PathBuf, PathBuf)> = OnceLock::new();
    let (cache, toolchain) = FOLDERS.get_or_init(|| (new_cache(), toolchain_folder()));
    let inherited = std::env::var_os("PATH").unwrap();
    // The toolchain's own programs start sooner than rustup's proxies.
    let ours = [cache.join("bin"), toolchain.clone()];
    let path = std::env::join_paths(ours.into_iter().chain(std::env::split_paths(&inherited)));
    command
        .env("PATH", path.unwrap())
        .env("CARGO", toolchain.join("cargo"))
        .env(CACHE_VARIABLE, cache)
        .env(RUSTC_VARIABLE, toolchain.join("rustc"));
}

fn new_cache() -> PathBuf {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("rustc-cache");
    let _ = fs::remove_dir_all(&cache);
    fs::create_dir_all(cache.join("bin")).unwrap();
    std::os::unix::fs::symlink(std::env::current_exe().unwrap(), cache.join("bin/rustc")).unwrap();
    cache
}

fn toolchain_folder() -> PathBuf {
    let sysroot = Command::new("rustc").args(["--print", "sysroot"]).output().unwrap().stdout;
    Path::new(str::from_utf8(&sysroot).unwrap().trim_end()).join("bin")
}

/// Runs before `main`, so that the test harness never sees rustc's arguments.
#[ctor::ctor(unsafe)]
fn stand_in_for_rustc() {
    let mut words = std::env::args();
    if !words.next().is_some_and(|program| Path::new(&program).ends_with("rustc")) {
        return;
    }
    let words = unoptimised(words.collect());
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    let is_question = has("-vV") || has("--version") || has("--print=cfg");
    let is_library = (has("judgekit") && has("src/lib.rs")) || has(COPYS_ROOT);
    // With no other crate and no build script, a library depends only on the files beside its root.
    let stands_alone = !has("--extern") && std::env::var_os("OUT_DIR").is_none();
    if is_question {
        std::process::exit(run_once(&words, None));
    } else if is_library && stands_alone && has("--out-dir") {
        let sources = if has(COPYS_ROOT) { "judgekit/src" } else { "src" };
        std::process::exit(run_once(&words, Some(sources.as_ref())));
    }
    panic!("cannot start rustc: {}", real_rustc().args(words).exec());
}

fn real_rustc() -> Command {
    Command::new(std::env::var_os(RUSTC_VARIABLE).unwrap())
}

/// Turns the optimisation off, and keeps the debug checks as they would have been.
fn unoptimised(mut words: Vec<String>) -> Vec<String> {
    let is_optimising =
        |word: &String| word == "-O" || word.contains("opt-level=") && !word.ends_with("=0");
    if !words.iter().any(is_optimising) {
        return words;
    }
    if !words.iter().any(|word| word.contains("debug-assertions")) {
        words.push("-Cdebug-assertions=off".into());
    }
    words.retain(|word| word != "-O" && !word.starts_with("-Clto"));
    words.push("-Copt-level=0".into());
    words
}

/// Runs rustc, unless it has had the same call on the same `sources`. Returns its exit status.
fn run_once(words: &[String], sources: Option<&Path>) -> i32 {
    let (flags, destination) = without_folders(words);
    let mut files = sources.map(files_below).unwrap_or_default();
    files.retain(|path, _| !path.starts_with("bin"));
    let mut hasher = DefaultHasher::new();
    (&flags, files).hash(&mut hasher);
    let cache = PathBuf::from(std::env::var_os(CACHE_VARIABLE).unwrap());
    let entry = cache.join(hasher.finish().to_string());
    let [stdout, stderr] = ["stdout", "stderr"].map(|stream| entry.with_extension(stream));

    let lock = File::create(entry.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    if !stderr.exists() {
        fs::create_dir_all(&entry).unwrap();
        let mut rustc = real_rustc();
        if destination.is_some() {
            rustc.arg("--out-dir").arg(&entry);
        }
        let output = rustc.args(flags).stdin(Stdio::null()).output().unwrap();
        if !output.status.success() {
            report_errors(&output.stderr);
            return output.status.code().unwrap_or(1);
        }
        fs::write(&stdout, output.stdout).unwrap();
        fs::write(&stderr, output.stderr).unwrap();
    }
    if let Some(destination) = destination {
        for file in entry.read_dir().unwrap().map(Result::unwrap) {
            let copy = Path::new(destination).join(file.file_name());
            let _ = fs::remove_file(&copy);
            fs::copy(file.path(), copy).unwrap();
        }
    }
    std::io::stdout().write_all(&fs::read(stdout).unwrap()).unwrap();
    std::io::stderr().write_all(&fs::read(stderr).unwrap()).unwrap();
    0
}

/// Returns the flags but those that name a project's folders, and the folder for the results.
fn without_folders(mut words: &[String]) -> (Vec<&String>, Option<&String>) {
    let mut flags = Vec::new();
    let mut destination = None;
    while let [word, rest @ ..] = words {
        words = match (word.as_str(), rest) {
            ("--out-dir", [folder, rest @ ..]) => {
                destination = Some(folder);
                rest
            }
            ("-L", [_, rest @ ..]) => rest,
            ("-C", [option, rest @ ..]) if option.starts_with("incremental=") => rest,
            _ => {
                flags.push(word);
                rest
            }
        };
    }
    (flags, destination)
}

/// Passes on the messages of a failed call. Cargo gets no files, so it must not hear of any.
fn report_errors(messages: &[u8]) {
    for line in messages.split_inclusive(|&byte| byte == b'\n') {
        if !line.starts_with(br#"{"$message_type":"artifact""#) {
            std::io::stderr().write_all(line).unwrap();
        }
    }
}
