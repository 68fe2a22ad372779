//! LeetCode runs all of a problem's cases in one process, so a `static` keeps its value from one
//! case to the next. To find that mistake, a solution with such a `static` also gets all its samples
//! as one input.
//!
//! ```text
//! alone:            sample 1 -> 3     sample 2 -> 5
//! in one process:   1, 2, 1, 2  ->  3, 5, 5, 5        the third answer is wrong
//! ```

use std::path::Path;

/// The samples run twice, as the first one can fail only after another has run.
pub const ROUNDS: usize = 2;
pub const EXPLANATION: &str = "it passes alone, but fails when all the samples run in one process, \
    as they do on LeetCode. A `static` keeps its value there; reset it at the start of each case";
pub const CANNOT_JOIN: &str = "the solution has a `static`, which keeps its value between cases on \
    LeetCode. To test that, main.rs must read one case after another until the input ends, and \
    print whole lines for each";

/// Whether the problem whose root is `main_file` needs the run. Our driver can always read several
/// cases. Any other `main` is asked to only if the problem has a `static` that can change.
pub fn is_needed_at(main_file: &Path) -> bool {
    match main_file.parent() {
        Some(folder) if main_file.ends_with("main.rs") => is_needed_below(folder),
        _ => is_needed_below(main_file),
    }
}

fn is_needed_below(path: &Path) -> bool {
    if path.is_dir() && !path.is_symlink() {
        let mut entries = path.read_dir().into_iter().flatten().flatten();
        return entries.any(|entry| is_needed_below(&entry.path()));
    }
    let is_source = path.extension().is_some_and(|extension| extension == "rs");
    let is_helper = ["kit.rs", "checker.rs"].iter().any(|name| path.ends_with(name));
    is_source && !is_helper && std::fs::read_to_string(path).is_ok_and(|text| is_needed_for(&text))
}

/// Like [`is_needed_at`], for one source file.
pub fn is_needed_for(source: &str) -> bool {
    let code = source.lines().filter_map(|line| line.split("//").next());
    let code = code.collect::<Vec<&str>>().join(" ");
    code.contains("leetcode_driver!")
        || code.match_indices("static ").any(|(start, keyword)| {
            !code[..start].ends_with('\'') && can_change(&code[start + keyword.len()..])
        })
}

/// `declaration` follows the word `static`. A type such as `[i32; MAX]` cannot change, and any that
/// has a name like `Mutex` may.
fn can_change(declaration: &str) -> bool {
    let head = declaration.split('=').next().unwrap_or_default();
    let Some((name, type_text)) = head.split_once(':') else { return false };
    let mut words = type_text.split(|letter: char| !letter.is_alphanumeric());
    match name.split_whitespace().collect::<Vec<&str>>()[..] {
        ["mut", _] => true,
        ["ref", _] | [_] => words
            .any(|word| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)),
        _ => false,
    }
}

/// Joins the samples' inputs, [`ROUNDS`] times over.
pub fn join(inputs: &[Vec<u8>]) -> Vec<u8> {
    let mut joined = Vec::new();
    for input in inputs {
        joined.extend(input.strip_prefix(super::compare::BYTE_ORDER_MARK).unwrap_or(input));
        if !joined.ends_with(b"\n") {
            joined.push(b'\n');
        }
    }
    joined.repeat(ROUNDS)
}

pub fn count_lines(output: &[u8]) -> usize {
    output.split_inclusive(|&byte| byte == b'\n').count()
}

/// Splits the output for a joined input into a part for each sample of each round. `line_counts`
/// has what each sample printed alone. Nothing if the output has another number of lines.
pub fn split(output: &[u8], line_counts: &[usize]) -> Option<Vec<Vec<u8>>> {
    let counts = line_counts.repeat(ROUNDS);
    if count_lines(output) != counts.iter().sum() {
        return None;
    }
    let mut lines = output.split_inclusive(|&byte| byte == b'\n');
    let mut parts = Vec::new();
    for count in counts {
        parts.push(lines.by_ref().take(count).flatten().copied().collect());
    }
    Some(parts)
}

#[cfg(test)]
mod tests {
    use super::{is_needed_for, split};

    #[test]
    fn only_a_static_that_can_change_needs_the_run() {
        for source in [
            "static mut BEST: i32 = 0;",
            "pub static SEEN:\n Mutex<Vec<i32>> = Mutex::new(Vec::new());",
            "thread_local!(static MEMO: RefCell<u8> = RefCell::new(0));",
        ] {
            assert!(is_needed_for(source), "{source}");
        }
        for source in [
            "static STEPS: [(i32, i32); MAX_STEPS] = [];",
            "fn name(text: &'static str, other: String) {}",
            "// static mut BEST: i32 = 0;",
        ] {
            assert!(!is_needed_for(source), "{source}");
        }
    }

    #[test]
    fn each_sample_gets_as_many_lines_as_it_printed_alone() {
        let parts = split(b"a\nb\nc\nd\ne\nf\n", &[1, 2]).unwrap();
        assert_eq!(parts, [&b"a\n"[..], b"b\nc\n", b"d\n", b"e\nf\n"]);
        assert_eq!(split(b"a\n", &[1, 2]), None);
    }
}
