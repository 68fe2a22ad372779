//! Lets several runs of `judge` share one target folder.

use crate::process::{Program, Runner};
use anyhow::{Context, Result};
use std::path::Path;

/// Waits until no other `judge` is building in `folder`. The lock goes with the returned file.
pub fn lock(runner: &Runner, folder: &Path) -> Result<std::fs::File> {
    let path = folder.join("lock");
    let file = std::fs::create_dir_all(folder).and_then(|()| std::fs::File::create(&path));
    let file = file.with_context(|| format!("cannot write {}", path.display()))?;
    while let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
        runner.cancel.check()?;
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Ok(file)
}

/// A copy of `binary` for this run alone, which no later build can swap.
pub(super) fn private_copy(binary: &Path, folder: &Path) -> Result<Program> {
    let copy = || {
        let name = binary.file_name().context("it has no name")?;
        let home = tempfile::TempDir::with_prefix_in("run-", std::path::absolute(folder)?)?;
        std::fs::copy(binary, home.path().join(name))?;
        anyhow::Ok(Program::owning(home, name))
    };
    copy().with_context(|| format!("cannot copy {} into {}", binary.display(), folder.display()))
}
