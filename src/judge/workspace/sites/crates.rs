//! The crates that judges supply, each as `package@version`.

use cargo_metadata::Package;
use cargo_metadata::semver::Version;

/// From a copy of its manifest of October 2025.
pub const ATCODER: &str = "\
    ac-library-rs@0.2.0 alga@0.9.3 amplify@4.9.0 amplify_derive@4.0.1 amplify_num@0.5.3 \
    argio@0.2.0 ascii@1.1.0 az@1.2.1 bitset-fixed@0.1.0 bitvec@1.0.1 bstr@1.12.0 \
    btreemultimap@0.1.1 counter@0.7.0 easy-ext@1.0.2 either@1.15.0 fixedbitset@0.5.7 \
    getrandom@0.3.3 glidesort@0.1.2 hashbag@0.1.12 im-rc@15.1.0 indexing@0.4.1 indexmap@2.11.0 \
    itertools@0.14.0 itertools-num@0.1.3 lazy_static@1.5.0 libm@0.2.15 maplit@1.0.2 memoise@0.3.2 \
    multimap@0.10.1 multiversion@0.8.0 nalgebra@0.34.0 ndarray@0.16.1 num@0.4.3 num-bigint@0.4.6 \
    num-complex@0.4.6 num-derive@0.4.2 num-integer@0.1.46 num-iter@0.1.45 num-rational@0.4.2 \
    num-traits@0.2.19 omniswap@0.1.0 once_cell@1.21.3 ordered-float@5.0.0 pathfinding@4.14.0 \
    permutohedron@0.2.4 petgraph@0.8.2 primal@0.3.3 proconio@0.5.0 rand@0.9.2 rand_chacha@0.9.0 \
    rand_core@0.9.3 rand_distr@0.5.1 rand_hc@0.4.0 rand_pcg@0.9.0 rand_xorshift@0.4.0 \
    rand_xoshiro@0.7.0 recur-fn@2.2.0 regex@1.11.2 rpds@1.1.1 rustc-hash@2.1.1 smallvec@1.15.1 \
    static_assertions@1.1.0 statrs@0.18.0 superslice@1.0.0 tap@1.0.1 text_io@0.1.13 \
    thiserror@2.0.16 varisat@0.2.2";

pub const LEETCODE: &str = "itertools@0.14 rand@0.8 regex@1";

pub const CODINGAME: &str =
    "chrono@0.4.41 itertools@0.14.0 libc@0.2.175 rand@0.9.2 regex@1.11.2 time@0.3";

/// Those that most public solutions use. A new project starts with them.
const USUAL: &str = "ac-library-rs itertools num proconio rand rustc-hash superslice";

/// The lines for a manifest's `[dependencies]`: the usual crates of `list`, then the rest as comments.
pub(super) fn dependencies(list: &str) -> String {
    let (mut usual, mut others) = (String::new(), String::new());
    for (name, version) in list.split(' ').filter_map(|entry| entry.split_once('@')) {
        let version = format!("\"={version}\"");
        // AtCoder turns on the feature that has `#[fastout]`.
        let line = match name {
            "proconio" => format!("{name} = {{ version = {version}, features = [\"derive\"] }}\n"),
            _ => format!("{name} = {version}\n"),
        };
        match USUAL.split(' ').any(|it| it == name) {
            true => usual += &line,
            false => others += &format!("# {line}"),
        }
    }
    if others.is_empty() {
        usual
    } else {
        format!(
            "{usual}\n# The judge has these too. Remove the `#` before one to use it.\n{others}"
        )
    }
}

/// A judge's copy of a crate.
pub struct Supply {
    /// As much of it as is known.
    pub version: &'static str,
}

impl Supply {
    /// A package from a path or from git is the user's own choice of code, whatever its name.
    pub(super) fn find(list: &'static str, package: &Package) -> Option<Self> {
        package.source.as_ref().filter(|source| source.is_crates_io())?;
        let mut entries = list.split(' ').filter_map(|entry| entry.split_once('@'));
        let (_, version) = entries.find(|(name, _)| *name == package.name.as_str())?;
        Some(Self { version })
    }

    /// Whether Cargo would count the two versions as compatible: they agree up to the first number
    /// that is not zero.
    pub fn suits(&self, package: &Package) -> bool {
        let Version { major, minor, patch, .. } = package.version;
        let wanted = [major, minor, patch];
        let significant = wanted.iter().position(|&number| number > 0).map_or(3, |index| index + 1);
        let mut pairs = self.version.split('.').zip(wanted).take(significant);
        pairs.all(|(supplied, wanted)| supplied == wanted.to_string())
    }
}
