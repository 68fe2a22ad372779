//! Checked numbers that the settings and the command line share.

use anyhow::{Error, Result, ensure};
use judgekit::kit::checking::settings::{ERRORS, MEBIBYTES, SECONDS};
use serde::{Deserialize, Serialize};
use std::str::FromStr;
use std::time::Duration;

macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident, $range:expr, $expected:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Deserialize, Serialize)]
        #[serde(try_from = "f64")]
        pub struct $name(f64);

        impl TryFrom<f64> for $name {
            type Error = Error;
            fn try_from(value: f64) -> Result<Self> {
                ensure!($range.contains(&value), "expected {}, found {value}", $expected);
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

quantity!(Seconds, SECONDS, "0.001 to 86400 seconds");
quantity!(Mebibytes, MEBIBYTES, "1 to 1048576 MiB");
quantity!(
    /// The absolute or relative error that a float may have.
    Epsilon,
    ERRORS,
    "an error of at least 0 and less than 1, such as 1e-6"
);

impl Seconds {
    pub const DEFAULT: Self = Self(2.0);

    pub fn duration(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }
}

impl Mebibytes {
    /// For memory and for output.
    pub const DEFAULT: Self = Self(256.0);

    pub fn bytes(self) -> u64 {
        (self.0 * 1_048_576.0) as u64
    }
}

impl Epsilon {
    pub fn value(self) -> f64 {
        self.0
    }
}
