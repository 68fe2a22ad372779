//! Cargo's graph of crates for one problem, with the features that a build of it gets.

use crate::project::{Features, Problem};
use anyhow::{Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, Package, PackageId, Target, TargetKind};
use std::collections::{BTreeSet, HashMap};

pub struct DependencyGraph(HashMap<PackageId, Vec<Dependency>>);

#[derive(Clone)]
pub struct Dependency {
    /// What the code that depends on it calls it.
    pub name: String,
    pub package: Package,
    pub target: Target,
    pub features: BTreeSet<String>,
}

/// The format of the lines of `cargo tree` that [`DependencyGraph::new`] reads.
pub const TREE_FORMAT: &str = "{p}|{f}";

impl DependencyGraph {
    /// `metadata` has the edges, but it merges the features of every member, test and build script
    /// of the workspace. `tree` lists the packages and the features of this one build.
    pub fn new(problem: Problem, metadata: &Metadata, tree: &str) -> Self {
        let mut built: HashMap<(&str, &str), Vec<(&str, &str)>> = HashMap::new();
        for (package, features) in tree.lines().filter_map(|line| line.rsplit_once('|')) {
            let mut words = package.splitn(3, ' ');
            let mut word = || words.next().unwrap_or_default();
            let key = (word(), word().trim_start_matches('v'));
            built
                .entry(key)
                .or_default()
                .push((word(), features.trim_end_matches(" (*)")));
        }
        let features_of = |package: &Package| {
            let version = package.version.to_string();
            let namesakes = built.get(&(package.name.as_str(), version.as_str()))?;
            // Packages of one name and version differ in where they come from.
            let folder = format!("({})", package.manifest_path.parent()?);
            let is_same = |origin: &str| match &package.source {
                None => origin == folder,
                Some(source) => source.is_crates_io() == origin.is_empty(),
            };
            let (_, features) = namesakes
                .iter()
                .find(|(origin, _)| is_same(origin))
                .or(namesakes.first())?;
            Some(
                features
                    .split(',')
                    .filter(|feature| !feature.is_empty())
                    .map(str::to_string)
                    .collect(),
            )
        };
        let packages: HashMap<_, _> = metadata
            .packages
            .iter()
            .map(|package| (&package.id, package))
            .collect();

        let mut graph = HashMap::new();
        for node in metadata.resolve.iter().flat_map(|resolve| &resolve.nodes) {
            let has_dev = problem.target.is_example() && node.id == problem.package.id;
            let applies = |kind: DependencyKind| {
                kind == DependencyKind::Normal || has_dev && kind == DependencyKind::Development
            };
            let edges = node
                .deps
                .iter()
                .filter(|dep| dep.dep_kinds.iter().any(|info| applies(info.kind)));
            let dependencies = edges.filter_map(|edge| {
                let package = *packages.get(&edge.pkg)?;
                let target = package
                    .targets
                    .iter()
                    .find(|target| is_importable(target))?
                    .clone();
                let features = if target.is_proc_macro() {
                    BTreeSet::new()
                } else {
                    features_of(package)?
                };
                Some(Dependency {
                    name: edge.name.clone(),
                    package: package.clone(),
                    target,
                    features,
                })
            });
            graph.insert(node.id.clone(), dependencies.collect());
        }
        Self(graph)
    }

    pub fn dependencies(&self, package: &Package) -> &[Dependency] {
        self.0.get(&package.id).map_or(&[], Vec::as_slice)
    }

    /// Finds the package of this `name`, first among the dependencies of `user` and then anywhere.
    pub fn named(&self, name: &str, user: &Package) -> Option<&Dependency> {
        let mut all = self
            .dependencies(user)
            .iter()
            .chain(self.0.values().flatten());
        all.find(|dependency| dependency.package.name == name)
    }
}

fn is_importable(target: &Target) -> bool {
    use TargetKind::{DyLib, Lib, ProcMacro, RLib};
    target
        .kind
        .iter()
        .any(|kind| matches!(kind, Lib | RLib | DyLib | ProcMacro))
}

/// The features of the problem's own package that are on. These need no graph.
pub fn enabled_features(package: &Package, choice: &Features) -> Result<BTreeSet<String>> {
    let mut pending: Vec<&str> = choice.listed.iter().map(String::as_str).collect();
    for name in &pending {
        let is_known = name.contains('/') || package.features.contains_key(*name);
        ensure!(
            is_known,
            "the package {} has no feature {name:?}",
            package.name
        );
    }
    pending.extend((!choice.no_default).then_some("default"));
    let mut enabled = BTreeSet::new();
    while let Some(entry) = pending.pop() {
        let name = match entry.split_once('/') {
            Some((owner, feature)) if owner == package.name.as_str() => feature,
            // `dependency/feature` also turns on the feature that stands for that dependency.
            Some((dependency, _)) => dependency,
            None => entry,
        };
        if let Some(implied) = package
            .features
            .get(name)
            .filter(|_| enabled.insert(name.into()))
        {
            pending.extend(implied.iter().map(String::as_str));
        }
    }
    Ok(enabled)
}
