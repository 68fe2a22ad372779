//! The choices that make different programs of the same sources.

use crate::project::{Features, Problem};
use crate::settings::terms::Recipe;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Profile {
    /// As on the judge: in release, and with the judge's flags.
    #[default]
    Release,
    /// With overflow checks and debug assertions, for a program that must not be silently wrong.
    Checked,
    /// Like `Checked`, and the compiler's warnings are shown.
    Debug,
}

/// All that decides what a build makes of the same sources.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Flavour {
    pub(super) profile: Profile,
    /// For rustc.
    pub(super) flags: Vec<String>,
    pub(super) features: Features,
}

/// How a source is to be built, and for which problem.
#[derive(Clone, Copy)]
pub(super) struct Options<'a> {
    pub problem: Option<Problem<'a>>,
    pub profile: Profile,
    pub recipe: &'a Recipe,
}
