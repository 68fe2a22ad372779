//! The online judges, one row each. The code calls one a site, as `judge` is this program.
//! No row was checked by submitting.

use anyhow::{Context, Result};

pub struct Site {
    pub name: &'static str,
    /// The domains of its problem pages.
    domains: &'static [&'static str],
    /// Oldest first.
    editions: &'static [&'static str],
    /// For rustc, apart by spaces.
    pub flags: &'static str,
    pub source_limit: Option<usize>,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A whole program, which reads standard input.
    Program,
    /// Items that the judge's own `main` calls.
    LeetCode,
}

const fn row(
    name: &'static str,
    domains: &'static [&'static str],
    editions: &'static [&'static str],
    flags: &'static str,
    source_limit: Option<usize>,
    form: Form,
) -> Site {
    Site { name, domains, editions, flags, source_limit, form }
}

/// Aizu states neither edition nor flags.
#[rustfmt::skip]
pub const SITES: [Site; 8] = [
    row("luogu",           &["luogu.com.cn", "luogu.com"],   &["2024"],         "-C opt-level=2",               None,             Form::Program),
    row("leetcode",        &["leetcode.com", "leetcode.cn"], &["2024"],         "-C opt-level=2",               None,             Form::LeetCode),
    row("codeforces",      &["codeforces.com"],              &["2021", "2024"], "-O --cfg ONLINE_JUDGE",        Some(64_000),     Form::Program),
    row("atcoder",         &["atcoder.jp"],                  &["2024"],         "-C opt-level=3 --cfg atcoder", None,             Form::Program),
    row("kattis",          &["kattis.com"],                  &["2021"],         "-C opt-level=3",               Some(128 * 1024), Form::Program),
    row("cses",            &["cses.fi"],                     &["2018", "2021"], "-C opt-level=3",               Some(128_000),    Form::Program),
    row("library-checker", &["judge.yosupo.jp"],             &["2024"],         "-C opt-level=3",               Some(1 << 20),    Form::Program),
    row("aizu",            &["onlinejudge.u-aizu.ac.jp", "judge.u-aizu.ac.jp"], &["2021"],         "-O",                           None,             Form::Program),
];

/// For a problem that names no judge.
pub const ANY: Site = row("any judge", &[], &["2018", "2021", "2024"], "-O", None, Form::Program);

/// Case, spaces and hyphens do not matter: `Library Checker` is `library-checker`.
pub fn named(name: &str) -> Result<&'static Site> {
    let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    SITES.iter().find(|site| letters(site.name) == letters(name)).with_context(|| {
        let names = SITES.map(|site| site.name).join(", ");
        format!("unknown judge {name:?}; the judges are: {names}")
    })
}

pub fn hosting(url: &str) -> Option<&'static Site> {
    let host = format!(".{}", url::Url::parse(url).ok()?.host_str()?);
    let hosts = |domain: &&str| host.ends_with(&format!(".{domain}"));
    SITES.iter().find(|site| site.domains.iter().any(hosts))
}

impl Site {
    /// The condition that it compiles with, such as `ONLINE_JUDGE`.
    pub fn cfg(&self) -> Option<&'static str> {
        self.flags.split(' ').skip_while(|&flag| flag != "--cfg").nth(1)
    }

    /// The package's own edition if this judge offers it, and otherwise its newest.
    pub fn edition_for(&self, own: &str) -> &'static str {
        let newest = self.editions.last().expect("a judge has an edition");
        self.editions.iter().find(|edition| **edition == own).unwrap_or(newest)
    }

    /// The problem's page if this judge hosts it or is its own, and otherwise the judge's site.
    pub fn submit_at(&self, url: Option<&str>, is_own: bool) -> Option<String> {
        let ours = |url: &&str| is_own || hosting(url).is_some_and(|host| host.name == self.name);
        let site = || Some(format!("https://{}/", self.domains.first()?));
        url.filter(ours).map(str::to_string).or_else(site)
    }
}
