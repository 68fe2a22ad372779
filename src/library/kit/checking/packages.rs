//! Tells a folder of plain cases from another tool's package, which has rules of its own.

use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Kattis,
    Polygon,
    /// A problem's folder, once its generator has filled `in/` and `out/`.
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
            let is_generated = ["info.toml", "checker.cpp", "gen"].into_iter().any(has);
            (is_generated && has("in") && has("out")).then_some(Self::LibraryChecker)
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

/// The package whose folder of cases is `path`, or holds it.
pub fn around(path: &Path) -> Option<(Layout, &Path)> {
    path.ancestors().find_map(|folder| {
        let layout = match folder.file_name()?.to_str()? {
            "data" => Layout::Kattis,
            "tests" => Layout::Polygon,
            _ => return None,
        };
        let top = folder.parent()?;
        (Layout::of(top)? == layout).then_some((layout, top))
    })
}
