//! `problem.toml`, and the checked values that it shares with the command line.

use crate::judging::compare::{Mode, Tolerance};
use anyhow::{Context, Error, Result, ensure};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

pub const FILE_NAME: &str = "problem.toml";

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub title: Option<String>,
    pub judge: Option<String>,
    pub url: Option<String>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Mebibytes>,
    /// Limits that the judge does not state.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub our_limits: Vec<Limit>,
    pub compare: Option<Mode>,
    pub error: Option<Tolerance>,
    pub checker: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interactive: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    Time,
    Memory,
}

impl Config {
    /// The file in `folder`, or the defaults if there is none.
    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(Self::default());
        }
        let load = || anyhow::Ok(toml::from_str(&std::fs::read_to_string(&path)?)?);
        load().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn time(&self) -> Seconds {
        self.time_limit.unwrap_or(Seconds(2.0))
    }

    pub fn memory(&self) -> Mebibytes {
        self.memory_limit.unwrap_or(Mebibytes(256.0))
    }

    pub fn is_ours(&self, limit: Limit) -> bool {
        self.our_limits.contains(&limit)
            || match limit {
                Limit::Time => self.time_limit.is_none(),
                Limit::Memory => self.memory_limit.is_none(),
            }
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct Seconds(f64);

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct Mebibytes(f64);

macro_rules! quantity {
    ($name:ident, $range:expr, $unit:literal) => {
        impl TryFrom<f64> for $name {
            type Error = Error;
            fn try_from(value: f64) -> Result<Self> {
                let (least, most) = $range.into_inner();
                ensure!(
                    $range.contains(&value),
                    "expected {least} to {most} {}, found {value}",
                    $unit
                );
                Ok(Self(value))
            }
        }

        impl FromStr for $name {
            type Err = Error;
            fn from_str(text: &str) -> Result<Self> {
                text.parse::<f64>()?.try_into()
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }
    };
}
quantity!(Seconds, 0.001..=86_400.0, "seconds");
quantity!(Mebibytes, 1.0..=1_048_576.0, "MiB");

impl Seconds {
    pub fn duration(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }
}

impl Mebibytes {
    pub fn bytes(self) -> u64 {
        (self.0 * 1_048_576.0) as u64
    }
}
