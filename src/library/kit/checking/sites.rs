//! What the name of a problem's online judge changes in its verdicts.

use super::compare::Dialect;

/// Case, spaces and hyphens do not matter: `Library Checker` is `library-checker`.
pub fn is_same(name: &str, other: &str) -> bool {
    let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    letters(name) == letters(other)
}

/// The condition that it compiles with.
pub fn cfg_of(name: &str) -> Option<&'static str> {
    let conditions = [("codeforces", "ONLINE_JUDGE"), ("atcoder", "atcoder")];
    conditions.into_iter().find(|(site, _)| is_same(site, name)).map(|(_, cfg)| cfg)
}

/// How it applies a tolerance.
pub fn dialect_of(name: &str) -> Dialect {
    if is_same(name, "kattis") { Dialect::Kattis } else { Dialect::Usual }
}
