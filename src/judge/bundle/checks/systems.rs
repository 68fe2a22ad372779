//! Finds code that needs another operating system than the judge's, and that no `cfg` keeps from
//! it.

use crate::sites::{OperatingSystem, Site};
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;

/// The functions of C's library that contestants declare, and that Windows lacks.
const UNIX_FUNCTIONS: [&str; 12] = [
    "mmap",
    "munmap",
    "madvise",
    "sbrk",
    "getrlimit",
    "setrlimit",
    "getchar_unlocked",
    "putchar_unlocked",
    "fread_unlocked",
    "fwrite_unlocked",
    "gettimeofday",
    "clock_gettime",
];

/// A fault for each use of something that the operating system of `site` lacks.
pub fn faults(text: &Text, tokens: &Tokens, site: &Site) -> Vec<String> {
    let Some(system) = site.system else {
        return Vec::new();
    };
    let conditions = Conditions {
        tokens,
        system,
        flags: site.flags(),
    };
    let other_family = match system {
        OperatingSystem::Windows => "unix",
        OperatingSystem::Linux => "not(target_os = \"linux\")",
    };
    let mut faults = Vec::new();
    for index in 0..tokens.len() {
        if let Some(what) = missing_at(tokens, index, system)
            && !conditions.turn_off(index)
        {
            faults.push(format!(
                "{}: {} runs {system:?}, which has no {what}. Remove this code, or put it under \
                 a condition such as `#[cfg({other_family})]`",
                text.place(tokens[index].span.start),
                site.name
            ));
        }
    }
    faults
}

/// What the token at `index` names, if the `system` lacks that.
fn missing_at(tokens: &Tokens, index: usize, system: OperatingSystem) -> Option<String> {
    let word = tokens.at(index);
    let missing_modules: &[&str] = match system {
        OperatingSystem::Windows => &["unix", "fd", "linux", "macos", "darwin"],
        OperatingSystem::Linux => &["windows", "macos", "darwin"],
    };
    if missing_modules.contains(&word) {
        let is_listed = tokens[index].within.import && tokens.before(index, 1) != "::";
        let start = if is_listed {
            tokens.enclosing(index)?
        } else {
            index
        };
        let is_of_std = tokens.preceding(start) == ["os", "::"];
        return is_of_std.then(|| format!("`std::os::{word}`"));
    }
    let is_declared_alone =
        |at: usize| tokens.ahead(at) == ["fn", word] && tokens.function_body(at).is_none();
    let is_unix_call = UNIX_FUNCTIONS.contains(&word)
        && !matches!(tokens.before(index, 1), "fn" | ".")
        && (0..tokens.len()).any(is_declared_alone);
    let is_device = word.starts_with("\"/dev/std");
    (system == OperatingSystem::Windows && (is_unix_call || is_device)).then(|| format!("`{word}`"))
}

/// Works out `cfg` conditions as the judge's compiler will.
struct Conditions<'a> {
    tokens: &'a Tokens,
    system: OperatingSystem,
    flags: Vec<String>,
}

impl Conditions<'_> {
    /// Whether an attribute on anything around the token at `index` removes it.
    fn turn_off(&self, index: usize) -> bool {
        let tokens = self.tokens;
        let mut attributes: Vec<usize> = tokens.inner_attributes(0).collect();
        for inner in [index].into_iter().chain(tokens.groups_around(index)) {
            // The `else` of a `cfg_if!` has no attribute, so all its branches count as guarded.
            if tokens.before(inner, 2) == "cfg_if" {
                return true;
            }
            attributes.extend(tokens.inner_attributes(inner + 1));
            attributes.extend(self.attributes_before(inner));
        }
        attributes.into_iter().any(|start| {
            let name = tokens[tokens.attribute_end(start)].partner + 1;
            tokens.at(name) == "cfg" && self.holds(name + 2) == Some(false)
        })
    }

    /// The attributes from the start of the item or the statement that has the token at `index`.
    fn attributes_before(&self, mut index: usize) -> Vec<usize> {
        let tokens = self.tokens;
        let mut starts = Vec::new();
        loop {
            match tokens.before(index, 1) {
                "" | ";" | "{" | "(" | "[" => return starts,
                "}" if tokens.at(index) != "else" => return starts,
                "#" if tokens.at(index) == "[" => starts.push(index - 1),
                _ => {}
            }
            index = tokens[index - 1].partner;
        }
    }

    /// Evaluates the condition that starts at `index`. Returns `None` if it depends on something
    /// that we do not know about the judge.
    fn holds(&self, index: usize) -> Option<bool> {
        let tokens = self.tokens;
        let (family, name) = match self.system {
            OperatingSystem::Windows => ("windows", "windows"),
            OperatingSystem::Linux => ("unix", "linux"),
        };

        match tokens.ahead(index) {
            ["not", "(", _] => self.holds(index + 2).map(|holds| !holds),
            ["all", "(", _] => self.list_holds(index + 2, false),
            ["any", "(", _] => self.list_holds(index + 2, true),
            ["target_os", "=", value] => Some(value.trim_matches('"') == name),
            ["target_family", "=", value] => Some(value.trim_matches('"') == family),
            [_, "=", _] => None,
            [word, ..] => Some(word == family || self.flags.contains(&format!("--cfg={word}"))),
        }
    }

    /// Evaluates the list of conditions that starts at `index`. One part with the `decisive` value
    /// gives the list that value: `true` for `any`, and `false` for `all`.
    fn list_holds(&self, index: usize, decisive: bool) -> Option<bool> {
        let mut result = Some(!decisive);
        for start in self.tokens.siblings(index) {
            if !matches!(self.tokens.before(start, 1), "(" | ",") {
                continue;
            }
            match self.holds(start) {
                Some(value) if value == decisive => return Some(decisive),
                Some(_) => {}
                None => result = None,
            }
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::{Text, Tokens, faults};
    use crate::sites::Sites;

    #[test]
    fn only_a_condition_that_is_false_on_the_judge_guards() {
        for (code, count) in [
            ("use std::os::unix::io::FromRawFd;", 1),
            ("use std::{io, os::{fd::FromRawFd, raw::c_int}};", 1),
            ("fn f() { if cfg!(unix) { std::os::fd::f() } }", 1),
            ("#[cfg(ONLINE_JUDGE)] use std::os::fd::FromRawFd;", 1),
            (
                "#[cfg(any(unix, target_arch = \"x86_64\"))] use std::os::fd::FromRawFd;",
                1,
            ),
            ("#[cfg(unix)] fn f() {} fn g() { std::os::unix::f() }", 1),
            (
                "extern \"C\" { fn mmap(); } fn f() { mmap(); File::open(\"/dev/stdin\"); }",
                2,
            ),
            ("#[cfg(unix)] use std::os::fd::FromRawFd;", 0),
            (
                "#[cfg(not(ONLINE_JUDGE))] #[inline] fn f(a: A, b: B) { g(|| std::os::fd::f()) }",
                0,
            ),
            (
                "fn f() { #[cfg(target_os = \"linux\")] unsafe { std::os::linux::f() } }",
                0,
            ),
            (
                "mod m { #![cfg(all(not(windows), a = \"b\"))] use std::os::fd::*; }",
                0,
            ),
            (
                "use std::os::windows::io::*; fn mmap() {} fn f(fd: u8, unix: u8) { mmap() }",
                0,
            ),
        ] {
            let text = Text::from(code);
            let site = Sites::built_in().named("codeforces").unwrap();
            assert_eq!(
                faults(&text, &Tokens::of(&text).unwrap(), site).len(),
                count,
                "{code}"
            );
        }
    }
}
