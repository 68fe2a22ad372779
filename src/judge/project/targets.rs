//! Tells the kinds of Cargo targets apart.

use cargo_metadata::{CrateType, Package, Target, TargetKind};

/// An example may also be a library, which cannot be run.
pub fn is_program(target: &Target) -> bool {
    (target.is_bin() || target.is_example()) && target.crate_types.contains(&CrateType::Bin)
}

pub fn library_of(package: &Package) -> Option<&Target> {
    let is_library = |kind: &TargetKind| matches!(kind, TargetKind::Lib | TargetKind::RLib);
    package
        .targets
        .iter()
        .find(|target| target.kind.iter().any(is_library))
}
