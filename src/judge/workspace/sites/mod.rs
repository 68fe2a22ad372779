//! The online judges, one entry each. The code calls one a site, as `judge` is this program.
//! No entry was checked by submitting.

mod crates;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Edition, Package};
use crates::Supply;
use judgekit::kit::checking::sites::{cfg_of, is_same};

pub struct Site {
    pub name: &'static str,
    /// The domains of its problem pages.
    domains: &'static [&'static str],
    /// Its compiler's major and minor version.
    pub rustc: Option<(u64, u64)>,
    /// Oldest first.
    editions: &'static [Edition],
    /// For rustc, apart by spaces.
    optimisation: &'static str,
    /// The box on its form without which it does not optimise.
    box_to_tick: Option<&'static str>,
    source_limit: Option<Size>,
    pub form: Form,
    /// The crates that it supplies.
    crates: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A whole program, which reads standard input.
    Program,
    /// Items that the judge's own `main` calls.
    LeetCode,
}

#[derive(Clone, Copy)]
enum Size {
    Bytes(usize),
    Characters(usize),
}

/// For a problem that names no judge.
pub const ANY: Site = Site {
    name: "any judge",
    domains: &[],
    rustc: None,
    editions: &[Edition::E2018, Edition::E2021, Edition::E2024],
    optimisation: "-O",
    box_to_tick: None,
    source_limit: None,
    form: Form::Program,
    crates: "",
};

pub const SITES: [Site; 9] = [
    Site {
        name: "luogu",
        domains: &["luogu.com.cn", "luogu.com"],
        rustc: Some((1, 88)),
        editions: &[Edition::E2024],
        optimisation: "-C opt-level=2",
        box_to_tick: Some("O2"),
        ..ANY
    },
    Site {
        name: "leetcode",
        domains: &["leetcode.com", "leetcode.cn"],
        rustc: Some((1, 88)),
        editions: &[Edition::E2024],
        optimisation: "-C opt-level=2",
        form: Form::LeetCode,
        crates: crates::LEETCODE,
        ..ANY
    },
    Site {
        name: "codeforces",
        domains: &["codeforces.com"],
        rustc: Some((1, 89)),
        editions: &[Edition::E2021, Edition::E2024],
        source_limit: Some(Size::Bytes(64_000)),
        ..ANY
    },
    Site {
        name: "atcoder",
        domains: &["atcoder.jp"],
        rustc: Some((1, 89)),
        editions: &[Edition::E2024],
        optimisation: "-C opt-level=3",
        source_limit: Some(Size::Bytes(512 * 1024)),
        crates: crates::ATCODER,
        ..ANY
    },
    Site {
        name: "kattis",
        domains: &["kattis.com"],
        rustc: Some((1, 85)),
        editions: &[Edition::E2021],
        optimisation: "-C opt-level=3",
        source_limit: Some(Size::Bytes(128 * 1024)),
        ..ANY
    },
    Site {
        name: "cses",
        domains: &["cses.fi"],
        rustc: Some((1, 75)),
        editions: &[Edition::E2018, Edition::E2021],
        optimisation: "-C opt-level=3",
        source_limit: Some(Size::Bytes(128_000)),
        ..ANY
    },
    Site {
        name: "library-checker",
        domains: &["judge.yosupo.jp"],
        rustc: Some((1, 94)),
        editions: &[Edition::E2024],
        optimisation: "-C opt-level=3",
        source_limit: Some(Size::Bytes(1 << 20)),
        ..ANY
    },
    // These two state neither their edition nor their flags.
    Site {
        name: "aizu",
        domains: &["onlinejudge.u-aizu.ac.jp", "judge.u-aizu.ac.jp"],
        rustc: Some((1, 79)),
        editions: &[Edition::E2021],
        ..ANY
    },
    Site {
        name: "codingame",
        domains: &["codingame.com"],
        rustc: Some((1, 90)),
        editions: &[Edition::E2021],
        source_limit: Some(Size::Characters(100_000)),
        crates: crates::CODINGAME,
        ..ANY
    },
];

pub fn named(name: &str) -> Result<&'static Site> {
    SITES.iter().find(|site| is_same(site.name, name)).with_context(|| {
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
        cfg_of(self.name)
    }

    /// The flags that it gives to rustc for that.
    pub fn optimisation(&self) -> impl Iterator<Item = &'static str> {
        self.optimisation.split(' ')
    }

    /// What to choose on its form, for a program of this edition.
    pub fn choices(&self, edition: Edition) -> String {
        let tick = self.box_to_tick.map(|name| format!(", and tick \"{name}\""));
        format!("submit it as Rust {edition}{}", tick.unwrap_or_default())
    }

    /// The package's own edition if this judge offers it, and otherwise its newest.
    pub fn edition_for(&self, own: Edition) -> Edition {
        let newest = self.editions.last().expect("a judge has an edition");
        if self.editions.contains(&own) { own } else { *newest }
    }

    pub fn ensure_offers(&self, edition: Edition) -> Result<()> {
        ensure!(self.editions.contains(&edition), "{} does not offer Rust {edition}", self.name);
        Ok(())
    }

    /// Its crates, as lines for a manifest. There are none if it supplies none.
    pub fn dependencies(&self) -> String {
        crates::dependencies(self.crates)
    }

    pub fn may_be_windows(&self) -> bool {
        ["codeforces", ANY.name].contains(&self.name)
    }

    pub fn supplies(&self, name: &str) -> bool {
        self.crates.split(' ').any(|entry| entry.split('@').next() == Some(name))
    }

    /// Its own copy of the package, if it has one.
    pub fn supply_of(&self, package: &Package) -> Option<Supply> {
        Supply::find(self.crates, package)
    }

    /// A sentence that says so, if `source` is too long for it.
    pub fn excess(&self, source: &str) -> Option<String> {
        let (size, limit, unit) = match self.source_limit? {
            Size::Bytes(limit) => (source.len(), limit, "bytes"),
            Size::Characters(limit) => (source.chars().count(), limit, "characters"),
        };
        (size > limit)
            .then(|| format!("it has {size} {unit}, and {}'s limit is {limit}", self.name))
    }

    /// The problem's page if this judge hosts it or is its own.
    pub fn problem_page(&self, url: Option<&str>, is_own: bool) -> Option<String> {
        let ours = |url: &&str| is_own || hosting(url).is_some_and(|host| host.name == self.name);
        url.filter(ours).map(str::to_string)
    }

    pub fn home_page(&self) -> Option<String> {
        Some(format!("https://{}/", self.domains.first()?))
    }
}
