//! Edits a project's `Cargo.toml`, and keeps its comments and its line endings.

use super::library::FOLDER;
use crate::project::library::{COPY, PACKAGE};
use anyhow::{Context, Result};
use std::path::Path;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, value};

/// A part of the library that solutions do not usually need, and so do not compile.
#[derive(Clone, Copy, PartialEq)]
pub enum Feature {
    LeetCode,
    /// What kits and tests need. Includes the feature `LeetCode`.
    Kit,
}

impl Feature {
    pub fn name(self) -> &'static str {
        match self {
            Self::LeetCode => "leetcode",
            Self::Kit => "kit",
        }
    }
}

pub struct Manifest {
    document: DocumentMut,
    has_crlf: bool,
}

impl Manifest {
    pub fn new(text: &str) -> Result<Self> {
        let document = text
            .replace("\r\n", "\n")
            .parse()
            .context("cannot read Cargo.toml")?;
        Ok(Self {
            document,
            has_crlf: text.contains("\r\n"),
        })
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path);
        Self::new(&text.with_context(|| format!("cannot read {}", path.display()))?)
    }

    pub fn text(&self) -> String {
        let text = self.document.to_string();
        if self.has_crlf {
            text.replace('\n', "\r\n")
        } else {
            text
        }
    }

    /// Adds the project's copy of the library. Only tests and kits get its feature `kit`.
    pub fn add_library(&mut self) -> Result<()> {
        let mut entry = InlineTable::from_iter([("package", PACKAGE), ("path", FOLDER)]);
        let clash = self
            .table("dependencies")?
            .insert(COPY, value(entry.clone()));
        entry.insert("features", Array::from_iter([Feature::Kit.name()]).into());
        let clash = clash.or(self.table("dev-dependencies")?.insert(COPY, value(entry)));
        anyhow::ensure!(
            clash.is_none(),
            "judgekit needs the name `{COPY}`; please rename the dependency `{COPY}` in Cargo.toml"
        );
        Ok(())
    }

    /// Gives every solution a feature of the project's copy of the library, if it has a copy.
    pub fn enable(&mut self, feature: Feature) {
        let entry = self
            .document
            .get_mut("dependencies")
            .and_then(|all| all.get_mut(COPY));
        let Some(entry) = entry.and_then(Item::as_table_like_mut) else {
            return;
        };
        let features = entry
            .entry("features")
            .or_insert(value(Array::new()))
            .as_array_mut();
        let Some(features) = features else { return };
        let includes_it = |name: &str| name == feature.name() || name == Feature::Kit.name();
        if !features
            .iter()
            .filter_map(|name| name.as_str())
            .any(includes_it)
        {
            features.push(feature.name());
            entry.fmt();
        }
    }

    /// Keeps the copy of the library out of the project's workspace.
    ///
    /// A `[workspace]` table breaks any other package that is unpacked below it. So the project has
    /// one only if it `is_needed`, or holds settings of the user's.
    pub fn settle_workspace(&mut self, is_needed: bool) -> Result<()> {
        let table = self.document.get("workspace").and_then(Item::as_table_like);
        if !is_needed && table.is_none_or(TableLike::is_empty) {
            self.document.remove("workspace");
            return Ok(());
        }
        let excluded = self
            .table("workspace")?
            .entry("exclude")
            .or_insert(value(Array::new()));
        excluded
            .as_array_mut()
            .context("`workspace.exclude` in Cargo.toml is not a list")?
            .push(FOLDER);
        Ok(())
    }

    pub fn add_bin(&mut self, name: &str, path: &str) -> Result<()> {
        let bins = self.document.entry("bin").or_insert(toml_edit::array());
        let bins = bins
            .as_array_of_tables_mut()
            .context("`bin` is not written as [[bin]]")?;
        bins.push(Table::from_iter([("name", name), ("path", path)]));
        Ok(())
    }

    /// Adds a `[[bench]]`, unless one has this `path`. A `name` that is taken gets an `_`.
    pub fn add_bench(&mut self, mut name: String, path: &str) -> Result<()> {
        // People add a crate by a line at the end of the file, so the dependencies must stay last.
        let dependencies = ["dependencies", "dev-dependencies"]
            .map(|key| self.document.get(key)?.as_table()?.position());
        let position = dependencies
            .into_iter()
            .flatten()
            .min()
            .map(|position| position - 1);
        let benches = self.document.entry("bench").or_insert(toml_edit::array());
        let benches = benches
            .as_array_of_tables_mut()
            .context("`bench` is not written as [[bench]]")?;
        if benches.iter().any(|bench| text_in(bench, "path") == path) {
            return Ok(());
        }
        while benches.iter().any(|bench| text_in(bench, "name") == name) {
            name.push('_');
        }
        let mut bench = Table::from_iter([("name", name.as_str()), ("path", path)]);
        bench.set_position(position);
        benches.push(bench);
        Ok(())
    }

    /// Removes each `[[bench]]` that `is_unwanted` by its name and its path.
    pub fn remove_benches(&mut self, is_unwanted: impl Fn(&str, &str) -> bool) {
        if let Some(benches) = self
            .document
            .get_mut("bench")
            .and_then(Item::as_array_of_tables_mut)
        {
            benches.retain(|bench| !is_unwanted(text_in(bench, "name"), text_in(bench, "path")));
        }
    }

    fn table(&mut self, name: &str) -> Result<&mut dyn TableLike> {
        let table = self
            .document
            .entry(name)
            .or_insert(toml_edit::table())
            .as_table_like_mut();
        table.with_context(|| format!("`{name}` in Cargo.toml is not a table"))
    }
}

fn text_in<'a>(table: &'a Table, key: &str) -> &'a str {
    table.get(key).and_then(Item::as_str).unwrap_or_default()
}

/// Whether Cargo would take a package in `folder` for a stray member of a workspace above it.
pub fn lies_in_a_workspace(folder: &Path) -> Result<bool> {
    let folder = folder
        .canonicalize()
        .or_else(|_| std::path::absolute(folder))?;
    let outer_folders = folder.ancestors().skip(1);
    let mut manifests = outer_folders.flat_map(|outer| Manifest::read(&outer.join("Cargo.toml")));
    Ok(manifests.any(|manifest| manifest.document.contains_key("workspace")))
}

#[cfg(test)]
mod tests {
    use super::{Feature, Manifest};

    #[test]
    fn comments_line_endings_and_the_users_workspace_stay() {
        let text = "# Mine.\r\n[workspace]\r\nexclude = ['tools']\r\n\r\n[dependencies] # Too.\r\n";
        let mut manifest = Manifest::new(text).unwrap();
        manifest.add_library().unwrap();
        manifest.settle_workspace(false).unwrap();
        manifest.enable(Feature::LeetCode);
        manifest.enable(Feature::LeetCode);
        let library = r#"library = { package = "judgekit", path = "judgekit", features = "#;
        let expected = format!(
            "# Mine.\n[workspace]\nexclude = ['tools', \"judgekit\"]\n\n[dependencies] # Too.\n\
             {library}[\"leetcode\"] }}\n\n[dev-dependencies]\n{library}[\"kit\"] }}\n"
        );
        assert_eq!(manifest.text(), expected.replace('\n', "\r\n"));
        assert!(manifest.add_library().is_err());
    }
}
