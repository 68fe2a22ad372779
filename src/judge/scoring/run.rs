//! A scored run, as it is stored in `run.json`.

use crate::bundle::BundleFacts;
use serde::{Deserialize, Serialize};

/// The version of the stored format. Later releases must still read each earlier version.
pub const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub version: u32,
    /// The name of the run's folder. It is `None` for a run that is not kept.
    #[serde(skip)]
    pub number: Option<u32>,
    /// When the run began, in UTC, such as `2026-01-31T12:00:00Z`.
    pub time: String,
    pub note: String,
    /// `None` if the solution could not be bundled.
    pub bundle: Option<BundleFacts>,
    /// A digest of the bundle's words, made as that of an input is.
    pub bundle_digest: Option<String>,
    /// The bytes of the outputs and the pictures that were kept with it.
    pub output_bytes: u64,
    pub inputs: Vec<ScoredInput>,
}

#[derive(Serialize, Deserialize)]
pub struct ScoredInput {
    pub name: String,
    /// The 64-bit XXH3 hash of the input's words, in hexadecimal.
    pub digest: String,
    /// The words on the input's first line.
    pub parameters: Vec<String>,
    /// Such as `AC` or `TLE`.
    pub verdict: String,
    /// `None` unless the verdict is `AC`.
    pub score: Option<f64>,
    pub wall_ms: f64,
    /// The names of its files in the run's folder `outputs`. Old ones may have been removed.
    pub output: Option<String>,
    pub picture: Option<String>,
}

impl Run {
    /// What messages call it, such as `run 7`.
    pub fn name(&self) -> String {
        self.number
            .map_or("this run".into(), |number| format!("run {number}"))
    }
}

/// Returns the digest and the parameters of an `input`. Its spacing and its line ends do not count,
/// so that a checkout on another system has the same inputs.
pub fn identify(input: &[u8]) -> (String, Vec<String>) {
    const MOST_PARAMETERS: usize = 16;
    let input = input
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(input)
        .trim_ascii_start();
    let mut joined = Vec::with_capacity(input.len() + 1);
    for word in words(input) {
        joined.extend_from_slice(word);
        joined.push(b' ');
    }
    let first_line = &input[..memchr::memchr(b'\n', input).unwrap_or(input.len())];
    let parameters = words(first_line)
        .take(MOST_PARAMETERS)
        .map(|word| format!("{:.40}", String::from_utf8_lossy(word)));
    (
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&joined)),
        parameters.collect(),
    )
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
}

#[cfg(test)]
impl Run {
    /// A run whose inputs are named by their positions, and start with those numbers.
    pub fn of_scores(scores: &[Option<f64>]) -> Self {
        let input = |(position, score): (usize, &Option<f64>)| ScoredInput {
            name: position.to_string(),
            digest: position.to_string(),
            parameters: vec![position.to_string()],
            verdict: String::new(),
            score: *score,
            wall_ms: 0.0,
            output: None,
            picture: None,
        };
        Self {
            version: FORMAT_VERSION,
            number: None,
            time: String::new(),
            note: String::new(),
            bundle: None,
            bundle_digest: None,
            output_bytes: 0,
            inputs: scores.iter().enumerate().map(input).collect(),
        }
    }
}
