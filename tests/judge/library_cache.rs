//! Compiles the support library once for all the tests that have the same copy of it.
//!
//! Each test has a project of its own, and most of its time would go to that library. So this test
//! binary stands in as Cargo's `RUSTC_WRAPPER`. It passes every compilation on, except that of a
//! library whose sources and flags it has seen in this run. Then it copies what rustc made of those.
//!
//! It also leaves the project's crates unoptimised, as the tests run them only briefly. Projects
//! without the library, and the proofs of bundles, are compiled just as they are for users.

use crate::sandbox::files_below;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

/// Names the cache's folder.
const VARIABLE: &str = "TESTS_LIBRARY_CACHE";
const COPYS_ROOT: &str = "judgekit/src/lib.rs";
/// Where a cached compilation keeps rustc's messages. It is written last.
const MESSAGES: &str = "messages";

/// Has the builds that `command` starts use the cache.
pub fn serve(command: &mut Command) {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    let folder = FOLDER.get_or_init(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("libraries");
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        folder
    });
    command.env(VARIABLE, folder).env("RUSTC_WRAPPER", std::env::current_exe().unwrap());
}

/// It runs before `main`, so the test harness never sees rustc's arguments.
#[ctor::ctor(unsafe)]
fn wrap() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let Some(cache) = std::env::var_os(VARIABLE).filter(|_| words[0] != "act") else { return };
    let words = unoptimised(words);
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    // With no other crate and no build script, what is beside its root is all that it can depend on.
    let is_library = (has("judgekit") && has("src/lib.rs") || has(COPYS_ROOT)) && has("--out-dir");
    let status = match is_library && !has("--extern") && std::env::var_os("OUT_DIR").is_none() {
        true => compile_library(&words, cache.as_ref()),
        false => Command::new(&words[0]).args(&words[1..]).status().unwrap().code(),
    };
    std::process::exit(status.unwrap_or(1));
}

/// Only the optimisation changes. By default, the checks would come on when that goes off.
fn unoptimised(mut words: Vec<String>) -> Vec<String> {
    let sets = |option: &str| words.iter().any(|word| word.starts_with(option));
    if sets("opt-level=") {
        let checks = (!sets("debug-assertions")).then_some("-Cdebug-assertions=off");
        words.extend(["-Copt-level=0"].into_iter().chain(checks).map(String::from));
    }
    words
}

fn compile_library(words: &[String], cache: &Path) -> Option<i32> {
    // The flags that only say where this project keeps things are left out.
    let (mut flags, mut destination, mut rest) = (Vec::new(), "", words);
    while let [word, after @ ..] = rest {
        rest = match (word.as_str(), after) {
            ("--out-dir", [folder, after @ ..]) => {
                destination = folder;
                after
            }
            ("-L", [_, after @ ..]) => after,
            ("-C", [option, after @ ..]) if option.starts_with("incremental=") => after,
            _ => {
                flags.push(word);
                after
            }
        };
    }
    let is_copy = words.iter().any(|word| word == COPYS_ROOT);
    let mut sources = files_below(if is_copy { "judgekit/src" } else { "src" }.as_ref());
    sources.retain(|path, _| !path.starts_with("bin"));
    // Behind this wrapper, `judge` may add a site's flags.
    let added_flags = std::env::var_os("JUDGE_ADDS_FLAGS").filter(|_| !is_copy);
    let mut hasher = DefaultHasher::new();
    (&flags, sources, added_flags).hash(&mut hasher);
    let entry = cache.join(hasher.finish().to_string());

    let lock = File::create(entry.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    if !entry.join(MESSAGES).exists() {
        fs::create_dir_all(&entry).unwrap();
        let mut rustc = Command::new(flags[0]);
        let output = rustc.args(&flags[1..]).arg("--out-dir").arg(&entry).output().unwrap();
        if !output.status.success() {
            // Without its files, Cargo must not hear that one of them is ready.
            let lines = output.stderr.split_inclusive(|&byte| byte == b'\n');
            let errors = lines.filter(|line| !line.starts_with(br#"{"$message_type":"artifact""#));
            errors.for_each(|line| std::io::stderr().write_all(line).unwrap());
            return output.status.code();
        }
        fs::write(entry.join(MESSAGES), output.stderr).unwrap();
    }
    for file in
        entry.read_dir().unwrap().map(Result::unwrap).filter(|entry| entry.file_name() != MESSAGES)
    {
        let copy = Path::new(destination).join(file.file_name());
        let _ = fs::remove_file(&copy);
        fs::copy(file.path(), copy).unwrap();
    }
    std::io::stderr().write_all(&fs::read(entry.join(MESSAGES)).unwrap()).unwrap();
    Some(0)
}
