//! The crates that a judge supplies.

use cargo_metadata::Package;
use cargo_metadata::semver::Version;

/// The crates that most public solutions use. A new project starts with them.
const USUAL: [&str; 7] = [
    "ac-library-rs",
    "itertools",
    "num",
    "proconio",
    "rand",
    "rustc-hash",
    "superslice",
];

/// A judge's copy of a crate, written as `name@version`.
#[derive(Clone, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Supply {
    pub name: String,
    /// As much of the version as is known, such as `0.14`.
    pub version: String,
}

impl TryFrom<String> for Supply {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_version = |version: &str| version.split('.').all(|part| part.parse::<u64>().is_ok());
        match text.split_once('@') {
            Some((name, version)) if is_version(version) => Ok(Self {
                name: name.into(),
                version: version.into(),
            }),
            _ => Err(format!(
                "expected a crate such as \"itertools@0.14\", found {text:?}"
            )),
        }
    }
}

impl Supply {
    /// Whether Cargo would count the two versions as compatible: they agree up to the first number
    /// that is not zero.
    pub fn suits(&self, package: &Package) -> bool {
        let Version {
            major,
            minor,
            patch,
            ..
        } = package.version;
        let wanted = [major, minor, patch];
        let significant = wanted
            .iter()
            .position(|&number| number > 0)
            .map_or(3, |index| index + 1);
        let mut pairs = self.version.split('.').zip(wanted).take(significant);
        pairs.all(|(supplied, wanted)| supplied == wanted.to_string())
    }
}

/// The lines for a manifest's `[dependencies]`: the usual crates, then the rest as comments.
pub(super) fn dependencies(crates: &[Supply]) -> String {
    let (mut usual, mut others) = (String::new(), String::new());
    for Supply { name, version } in crates {
        let version = format!("\"={version}\"");
        // AtCoder turns on the feature that has `#[fastout]`.
        let line = match name.as_str() {
            "proconio" => format!("{name} = {{ version = {version}, features = [\"derive\"] }}\n"),
            _ => format!("{name} = {version}\n"),
        };
        if USUAL.contains(&name.as_str()) {
            usual += &line;
        } else {
            others += &format!("# {line}");
        }
    }
    if others.is_empty() {
        return usual;
    }
    format!("{usual}\n# The judge has these too. Remove the `#` before one to use it.\n{others}")
}
