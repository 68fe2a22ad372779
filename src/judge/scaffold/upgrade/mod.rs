//! Brings a project's copy of judgekit's library up to date.
//!
//! `layout` finds the copy, whichever release wrote it. A file is replaced only if its digest shows
//! that it is as we wrote it. `journal` makes the change all or nothing, and `checking` sees that
//! whatever built before still builds.

mod checking;
mod journal;
mod layout;

use super::library::{self, Digests, FOLDER, RECORD};
use super::manifest::{Feature, Manifest, lies_in_a_workspace};
use crate::build::lock;
use crate::files;
use crate::process::Runner;
use crate::project::{Project, library_of};
use anyhow::{Context, Result, ensure};
use checking::BuildResults;
use journal::{BACKUP_PREFIX, Changes, Journal};
use layout::Installed;
use std::fs;
use std::path::PathBuf;

#[derive(Default)]
pub struct Upgrade {
    pub changed_files: usize,
    /// Where the files that the user had edited were put.
    pub backups: Vec<PathBuf>,
}

/// Upgrades the library. A library file that the user has edited stops the upgrade, unless
/// `sets_aside` allows moving it to a backup folder. Any code may have needed those edits, so the
/// kits and the checkers are then built too.
pub fn upgrade(runner: &Runner, mut sets_aside: bool) -> Result<Upgrade> {
    let project = Project::find()?;
    let _lock = lock(runner, &Project::scratch_folder(Some(&project), "upgrade"))?;
    if let Some(unfinished) = Journal::left_in(project.root())? {
        runner.info("an earlier upgrade did not finish; starting it again");
        sets_aside |= unfinished.sets_aside;
        unfinished.undo()?;
    }
    let project = &Project::find()?;
    let installed = Installed::find(project.root())?;
    let mut changes = library_changes(project, &installed);
    let mut upgrade = Upgrade {
        changed_files: changes.len(),
        ..Upgrade::default()
    };
    if changes.is_empty() {
        return Ok(upgrade);
    }

    let edited = edited_files(&changes, &installed);
    let list: String = edited
        .iter()
        .map(|path| format!("\n  {}", files::shown(path)))
        .collect();
    ensure!(
        edited.is_empty() || sets_aside,
        "nothing was changed, because the upgrade would replace files that you have edited:{list}\n\
         Move your additions to a module of your own. Or use --force, which keeps your versions in a folder beside src"
    );
    let mut folders = (1..).map(|number| project.root().join(format!("{BACKUP_PREFIX}{number}")));
    let backups = folders
        .find(|folder| !folder.exists())
        .expect("the numbers never run out");
    for path in edited {
        let backup = backups.join(path.strip_prefix(project.root())?);
        changes.insert(backup.clone(), Some(fs::read(path)?));
        upgrade.backups.push(backup);
    }
    changes.insert(installed.folder.join(RECORD), None);
    let record = Digests::of(&library::files()).to_string();
    changes.insert(
        project.root().join(FOLDER).join(RECORD),
        Some(record.into()),
    );

    let mut attempts = vec![changes];
    if installed.folder != project.root().join(FOLDER) {
        attempts = with_new_crate(project, &installed, &attempts[0])?;
    }
    let with_helpers = !upgrade.backups.is_empty();
    apply_first_that_builds(runner, project, &attempts, with_helpers)?;
    Ok(upgrade)
}

/// The changes to the library's own files.
fn library_changes(project: &Project, installed: &Installed) -> Changes {
    let (new_folder, old_digests) = (project.root().join(FOLDER), &installed.digests.0);
    let mut changes: Changes = old_digests
        .keys()
        .map(|name| (installed.folder.join(name), None))
        .collect();
    for (name, text) in library::files() {
        let path = new_folder.join(&name);
        let is_as_before = installed.folder == new_folder
            && old_digests.get(&name) == Some(&library::digest(text.as_bytes()));
        // Where we have nothing new, the user's version stays, whatever it is.
        if is_as_before && path.exists() {
            changes.remove(&path);
        } else {
            changes.insert(path, Some(text.into()));
        }
    }
    changes.retain(|path, contents| fs::read(path).ok() != *contents);
    changes
}

/// The files that would be lost: those that exist, and are not as we wrote them.
fn edited_files(changes: &Changes, installed: &Installed) -> Vec<PathBuf> {
    let is_edited = |path: &&PathBuf| {
        let mut digests = installed.digests.0.iter();
        let written = digests.find(|(name, _)| installed.folder.join(name) == **path);
        let written = written.map(|(_, digest)| digest);
        fs::read(path).is_ok_and(|text| written != Some(&library::digest(&text)))
    };
    changes.keys().filter(is_edited).cloned().collect()
}

/// The `changes`, with those to `Cargo.toml` and `src/lib.rs`. There are two ways, as the user's
/// own code may need what is otherwise only for tests.
fn with_new_crate(
    project: &Project,
    installed: &Installed,
    changes: &Changes,
) -> Result<Vec<Changes>> {
    let root = library_of(project.package()?).context("this package has no library")?;
    let mut changes = changes.clone();
    let root_text = installed.root_with_crate(&fs::read_to_string(&root.src_path)?);
    changes.insert(root.src_path.clone().into(), Some(root_text.into()));

    let manifest_text = layout::with_true_comments(&fs::read_to_string(&project.manifest)?);
    let mut manifest = Manifest::new(&manifest_text)?;
    manifest.add_library()?;
    let has_other_members = project.members().count() > 1;
    if project.workspaces[0].root == project.root() {
        manifest.settle_workspace(has_other_members || lies_in_a_workspace(project.root())?)?;
    }
    // Search the text, as a build would miss a LeetCode problem that does not compile yet.
    let mut mains = project
        .problems()
        .into_iter()
        .flat_map(|problem| fs::read_to_string(problem.main_file()));
    if mains.any(|main| main.contains("leetcode_driver!")) {
        manifest.enable(Feature::LeetCode);
    }
    changes.insert(project.manifest.clone(), Some(manifest.text().into()));
    let without_kit = changes.clone();
    manifest.enable(Feature::Kit);
    changes.insert(project.manifest.clone(), Some(manifest.text().into()));
    Ok(vec![without_kit, changes])
}

/// Undoes an attempt if it fails half-way, or breaks anything that built before. Helpers
/// are checked only if edited files are set aside.
fn apply_first_that_builds(
    runner: &Runner,
    project: &Project,
    attempts: &[Changes],
    with_helpers: bool,
) -> Result<()> {
    let _activity = runner.activity("checking that your code still builds");
    let before = BuildResults::of(runner, project, with_helpers)?;
    let lock_file = project.workspaces[0].root.join("Cargo.lock");
    let old_lock = Changes::from([(lock_file.clone(), fs::read(lock_file).ok())]);

    let mut outcome = Ok(());
    for changes in attempts {
        let journal = Journal::begin(project.root(), changes, with_helpers)?;
        outcome = journal::apply(changes).and_then(|()| {
            BuildResults::of(runner, project, with_helpers)?.ensure_as_good_as(&before)
        });
        if outcome.is_ok() {
            return journal.close();
        }
        let undone = journal.undo().and_then(|()| journal::apply(&old_lock));
        undone.context("the upgrade failed, and could not be undone")?;
    }
    outcome.context("nothing was changed")
}
