//! Brings a project's copy of the support library up to date.
//!
//! A file is replaced only if its digest shows that it is as we wrote it. The digests are in the
//! copy's record or, for the first release, which kept none, in `templates/first_release.txt`.

mod checking;
mod journal;

use super::library::{self, Digests, FOLDER, MOUNT, RECORD};
use crate::process::Runner;
use crate::workspace::building::lock;
use crate::workspace::{Project, files, library_of};
use anyhow::{Context, Result, ensure};
use checking::Checked;
use journal::{Changes, Journal};
use std::fs;
use std::path::{Path, PathBuf};

/// The first release put its files straight into `src/`, under a `lib.rs` of these lines.
const FIRST_DIGESTS: &str = include_str!("../templates/first_release.txt");
const FIRST_ROOT: &str = include_str!("../templates/first_root.rs.txt");

/// Builds the kits and the checkers, and gives each one's name with how that went.
pub type Helpers<'a> = &'a dyn Fn() -> Vec<(String, Result<()>)>;

#[derive(Default)]
pub struct Upgrade {
    pub changed_files: usize,
    /// Where the files that the user had edited were put.
    pub backups: Vec<PathBuf>,
}

/// Files that the user has edited stop the upgrade, unless it may set those aside. Then
/// anything may have needed them, and `helpers` must build the programs that Cargo does not know.
pub fn upgrade(
    runner: &Runner,
    project: &Project,
    mut sets_aside: bool,
    helpers: Helpers,
) -> Result<Upgrade> {
    let _lock = lock(runner, &Project::scratch_folder(Some(project), "upgrade"))?;
    if let Some(unfinished) = Journal::left_in(project.root())? {
        runner.note("an earlier upgrade was cut short; starting it again");
        sets_aside |= unfinished.sets_aside;
        unfinished.undo()?;
    }
    let (old_home, old_digests) = installed(project.root())?;
    let new_home = project.root().join(FOLDER);
    // A project that had the puzzles' modules keeps them.
    let new_files = library::files(old_digests.0.keys().any(|path| path.starts_with("puzzle/")));
    let new_digests = Digests::of(&new_files);

    let mut changes: Changes =
        old_digests.0.keys().map(|path| (old_home.join(path), None)).collect();
    changes
        .extend(new_files.into_iter().map(|(path, text)| (new_home.join(path), Some(text.into()))));
    for (path, digest) in &old_digests.0 {
        // Where we have nothing new, the user's version stays, whatever it is.
        if old_home == new_home
            && new_digests.0.get(path) == Some(digest)
            && new_home.join(path).exists()
        {
            changes.remove(&new_home.join(path));
        }
    }
    changes.retain(|path, contents| fs::read(path).ok() != *contents);
    let is_edited = |path: &&PathBuf| {
        let known = old_digests.0.iter().find(|(name, _)| old_home.join(name) == **path);
        fs::read(path).is_ok_and(|text| known.map(|(_, it)| it) != Some(&library::digest(&text)))
    };
    let edited: Vec<_> = changes.keys().filter(is_edited).cloned().collect();
    let list: String = edited.iter().map(|path| format!("\n  {}", files::shown(path))).collect();
    ensure!(
        edited.is_empty() || sets_aside,
        "nothing was changed, because the upgrade would replace files that you have edited:{list}\n\
         Move your additions to a module of your own. Or use --force, which keeps your versions in a folder beside src"
    );

    let mut upgrade = Upgrade { changed_files: changes.len(), ..Upgrade::default() };
    let mut folders = (1..).map(|number| project.root().join(format!("before-upgrade-{number}")));
    let backups = folders.find(|folder| !folder.exists()).expect("the numbers never run out");
    for path in edited {
        let backup = backups.join(path.strip_prefix(project.root())?);
        changes.insert(backup.clone(), Some(fs::read(path)?));
        upgrade.backups.push(backup);
    }
    if old_home != new_home {
        let root = old_home.join("lib.rs");
        changes.insert(root.clone(), Some(mounted(&fs::read_to_string(root)?).into()));
    }
    if !changes.is_empty() {
        changes.insert(new_home.join(RECORD), Some(new_digests.to_string().into()));
        apply_if_it_builds(
            runner,
            project,
            &changes,
            (!upgrade.backups.is_empty()).then_some(helpers),
        )?;
    }
    Ok(upgrade)
}

/// The folder that the copy is in, and what its files were when we wrote them.
fn installed(root: &Path) -> Result<(PathBuf, Digests)> {
    let (home, first_home) = (root.join(FOLDER), root.join("src"));
    if let Ok(record) = fs::read_to_string(home.join(RECORD)) {
        return Ok((home, record.parse()?));
    }
    ensure!(
        first_home.join("kit/serve.rs").is_file(),
        "this project has no copy of the library from `judge init`"
    );
    ensure!(
        !home.exists() && !home.with_extension("rs").exists(),
        "the library now goes into the module `library`; please rename your own module of that name"
    );
    Ok((first_home, FIRST_DIGESTS.parse()?))
}

/// The first release's `lib.rs` with the user's lines kept, and ours replaced by the new two.
fn mounted(root: &str) -> String {
    let mut ours: Vec<_> = FIRST_ROOT.lines().filter(|line| line.ends_with(';')).collect();
    let mut mount = Some(MOUNT);
    let mut text = String::new();
    for line in root.split_inclusive('\n') {
        // An indented line is within a module of the user's.
        match ours.iter().position(|our| *our == line.trim_end()) {
            Some(index) => {
                ours.remove(index);
                text += mount.take().unwrap_or_default();
            }
            None => text += line,
        }
    }
    format!("{}\n", text.trim_end())
}

/// Undoes the changes if they fail half-way, or break anything that built before. There are
/// `helpers` to check only if edited files are set aside.
fn apply_if_it_builds(
    runner: &Runner,
    project: &Project,
    changes: &Changes,
    helpers: Option<Helpers>,
) -> Result<()> {
    let _activity = runner.activity("checking that your code still builds");
    library_of(project.package()?).context("this package has no library")?;
    let before = Checked::of(runner, project, helpers)?;

    let journal = Journal::begin(project.root(), changes, helpers.is_some())?;
    let applied = journal::apply(changes)
        .and_then(|()| Checked::of(runner, project, helpers)?.ensure_as_good_as(&before));
    match applied {
        Ok(()) => journal.close(),
        Err(error) => {
            journal.undo().context("the upgrade failed, and could not be undone")?;
            Err(error.context("nothing was changed"))
        }
    }
}
