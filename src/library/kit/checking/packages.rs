//! Tells a folder of plain cases from another tool's package, which has rules of its own.

use std::collections::BTreeSet;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Kattis,
    Polygon,
    /// A problem's folder, in which its generator fills `in/` and `out/`.
    LibraryChecker,
}

impl Layout {
    /// Nothing if `folder` is not the top of a package.
    pub fn of(folder: &Path) -> Option<Self> {
        let has = |name: &str| folder.join(name).exists();
        if has("problem.yaml") {
            Some(Self::Kattis)
        } else if has("problem.xml") {
            Some(Self::Polygon)
        } else {
            let signs = ["info.toml", "checker.cpp", "gen"].map(has);
            let is_generated = signs.contains(&true) && has("in") && has("out");
            let awaits_generator = signs[0] && signs[1..].contains(&true);
            (is_generated || awaits_generator).then_some(Self::LibraryChecker)
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Kattis => "Kattis",
            Self::Polygon => "Polygon",
            Self::LibraryChecker => "Library Checker",
        }
    }
}

/// The package, with its top folder, whose cases are in `folder` or around it.
pub fn around(folder: &Path) -> Option<(Layout, &Path)> {
    // A Cargo project may lie within a package, and its samples are then its own.
    let mut is_in_project = false;
    for below_top in folder.ancestors() {
        let top = below_top.parent()?;
        is_in_project |= [below_top, top].iter().any(|place| place.join("Cargo.toml").exists());
        let Some(layout) = Layout::of(top) else { continue };
        let is_named = |names: &[&str]| names.iter().any(|name| below_top.ends_with(name));
        let holds_cases = match layout {
            Layout::Kattis => is_named(&["data"]),
            Layout::Polygon => is_named(&["tests", "pretests"]) || !is_in_project,
            Layout::LibraryChecker => is_named(&["in", "gen"]),
        };
        if holds_cases {
            return Some((layout, top));
        }
    }
    None
}

/// The first package that holds any of these input files.
pub fn holding<'a>(inputs: impl Iterator<Item = &'a Path>) -> Option<(Layout, &'a Path)> {
    let folders: BTreeSet<&Path> = inputs.filter_map(Path::parent).collect();
    folders.into_iter().find_map(around)
}
