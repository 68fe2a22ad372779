//! The clipboard, and opening a page.

use crate::process::{Runner, keep_clipboard};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use url::Url;

/// The line with which the clipboard's holder reports success.
const COPIED: &str = "copied";

/// On X11 a copied text lasts only as long as its owner, so a second `judge` is started to hold it.
pub fn copy(runner: &Runner, text: &str) -> Result<()> {
    let mut holder = Command::new(std::env::current_exe()?)
        .arg("hold-clipboard")
        .current_dir(std::env::temp_dir())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let text = text.to_string();
    runner.unless_cancelled(move || {
        holder
            .stdin
            .take()
            .expect("it is piped")
            .write_all(text.as_bytes())?;
        let mut report = String::new();
        BufReader::new(holder.stdout.take().expect("it is piped")).read_line(&mut report)?;
        ensure!(report.trim() == COPIED, "{}", report.trim());
        Ok(())
    })
}

/// The holder's side of [`copy`]. It gives `report` one line, and ends when it is no longer needed.
pub fn hold_clipboard(text: &str, report: impl FnOnce(&str)) {
    let copied = arboard::Clipboard::new()
        .and_then(|mut clipboard| clipboard.set_text(text).map(|()| clipboard));
    match copied {
        Ok(mut clipboard) => {
            report(COPIED);
            keep_clipboard(&mut clipboard, text);
        }
        Err(error) => report(&error.to_string()),
    }
}

pub fn open(page: &Url) -> Result<()> {
    match std::env::var("BROWSER")
        .ok()
        .filter(|browser| !browser.is_empty())
    {
        Some(browser) => open::with_detached(page.as_str(), &browser).with_context(|| {
            format!("BROWSER must name one program, such as firefox, but it is {browser:?}")
        }),
        None => Ok(open::that_detached(page.as_str())?),
    }
}
