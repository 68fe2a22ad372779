//! What makes Cargo build the program that the judge will build, whatever the project prefers.

use std::collections::BTreeSet;

/// Public templates turn this feature on by default, for output that only helps with debugging.
const LOCAL: &str = "local";

/// Cargo's flags that put the release profile of the package `name` back to its defaults, as far as
/// that can change a verdict. A project with those defaults has nothing built anew for them.
pub fn plain_profile(name: &str) -> Vec<String> {
    let mut settings = vec!["panic='unwind'".to_string(), "opt-level=3".to_string()];
    for scope in [String::new(), "package.'*'.".to_string(), format!("package.'{name}'.")] {
        settings.push(format!("{scope}debug-assertions=false"));
        settings.push(format!("{scope}overflow-checks=false"));
    }
    settings.iter().map(|setting| format!("--config=profile.release.{setting}")).collect()
}

/// A judge's flags, one word each. In its file, one entry may hold several words.
pub fn joined_flags(flags: &[String]) -> Vec<String> {
    joined_words(flags.iter().flat_map(|flag| flag.split_whitespace()))
}

/// Makes one word of each flag: `-C opt-level=2` becomes `-Copt-level=2`, and `--cfg a` `--cfg=a`.
pub fn joined_words<'a>(mut words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut joined = Vec::new();
    while let Some(word) = words.next() {
        joined.push(match word {
            "-C" | "--codegen" => format!("-C{}", words.next().unwrap_or_default()),
            "--cfg" => format!("--cfg={}", words.next().unwrap_or_default()),
            _ => word.to_string(),
        });
    }
    joined
}

/// What a release build lacks of a judge's `flags`. LTO is left out: it would take seconds after
/// each edit, and only makes a program faster.
pub fn flags_for_cargo(flags: &[String]) -> Vec<String> {
    let mut flags = joined_flags(flags);
    if !flags.iter().any(|flag| flag == "-O" || flag.starts_with("-Copt-level")) {
        flags.push("-Copt-level=0".into());
    }
    flags.retain(|flag| flag != "-O" && flag != "-Copt-level=3" && !flag.starts_with("-Clto"));
    flags
}

/// The features to list in place of the default ones, so that `local` stays off. Nothing if the
/// default ones leave it off. `implied` gives what a feature of the package turns on.
pub fn defaults_without_local(implied: impl Fn(&str) -> Vec<String>) -> Option<Vec<String>> {
    let reached_from = |start: &str| {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![start.to_string()]);
        while let Some(name) = pending.pop() {
            if reached.insert(name.clone()) {
                pending.extend(implied(&name));
            }
        }
        reached
    };
    if !reached_from("default").contains(LOCAL) {
        return None;
    }
    let (mut kept, mut seen) = (Vec::new(), BTreeSet::from([LOCAL.to_string()]));
    let mut pending = implied("default");
    while let Some(name) = pending.pop() {
        if !seen.insert(name.clone()) {
            continue;
        } else if reached_from(&name).contains(LOCAL) {
            pending.extend(implied(&name));
        } else if !name.starts_with("dep:") {
            kept.push(name);
        }
    }
    Some(kept)
}

#[cfg(test)]
mod tests {
    use super::{defaults_without_local, flags_for_cargo};

    fn words(text: &str) -> Vec<String> {
        text.split_whitespace().map(String::from).collect()
    }

    #[test]
    fn local_goes_with_what_it_alone_brings_and_the_other_defaults_stay() {
        let with_default = |default: &'static str| {
            defaults_without_local(|name| match name {
                "default" => words(default),
                "developing" => words("local fast developing"),
                "local" => words("logging"),
                _ => Vec::new(),
            })
        };
        assert_eq!(with_default("fast"), None);
        assert_eq!(with_default("local"), Some(words("")));
        assert_eq!(with_default("big/feature developing"), Some(words("fast big/feature")));
    }

    #[test]
    fn a_judge_that_does_not_optimise_is_followed_too() {
        assert_eq!(flags_for_cargo(&words("-C opt-level=3 -C lto --cfg a")), ["--cfg=a"]);
        assert_eq!(flags_for_cargo(&["-C opt-level=2".into()]), ["-Copt-level=2"]);
        assert_eq!(flags_for_cargo(&[]), ["-Copt-level=0"]);
    }
}
