//! How Cargo's flags and messages name a target.

use cargo_metadata::Target;

/// A target of the package, as Cargo's flags and messages name it.
pub struct TargetName<'a> {
    /// `bin`, `example` or `lib`.
    kind: &'static str,
    pub name: &'a str,
}

impl<'a> TargetName<'a> {
    pub fn bin(name: &'a str) -> Self {
        Self { kind: "bin", name }
    }

    pub fn of(target: &'a Target) -> Self {
        let kind = if target.is_bin() {
            "bin"
        } else if target.is_example() {
            "example"
        } else {
            "lib"
        };
        Self {
            kind,
            name: &target.name,
        }
    }

    pub fn is(&self, target: &Target) -> bool {
        self.name == target.name && self.kind == TargetName::of(target).kind
    }

    pub fn flag(&self) -> String {
        match self.kind {
            "lib" => "--lib".into(),
            kind => format!("--{kind}={}", self.name),
        }
    }
}
