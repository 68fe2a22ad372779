//! Progress on stderr. A bar or a spinner shows only on a terminal, and clears itself when dropped.

use super::console::{self, BARS};
use crate::process::escape::printable;
use crate::process::{Notice, Observer};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::any::Any;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// How often long work prints a "still …" line, when there is no terminal for a spinner.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// Shows the lower layers' activities as spinners, and their notes as lines.
pub struct Terminal;

impl Observer for Terminal {
    fn activity(&self, what: String) -> Box<dyn Any> {
        let what = printable(what);
        let spinner = ProgressBar::new_spinner().with_message(what.clone());
        let spinner = shown(spinner, "{spinner} {wide_msg} {elapsed}");
        if !spinner.is_hidden() {
            return Box::new(spinner);
        }
        // Dropping the sender ends the thread.
        let (sender, receiver) = mpsc::channel::<()>();
        std::thread::spawn(move || {
            while receiver.recv_timeout(LONGEST_SILENCE) == Err(RecvTimeoutError::Timeout) {
                console::info(format!("still {what}"));
            }
        });
        Box::new(sender)
    }

    fn notify(&self, notice: Notice) {
        console::notify(notice);
    }
}

pub fn cases(count: u64) -> ProgressBar {
    shown(
        ProgressBar::new(count),
        "{bar:30} {pos}/{len} cases, {per_sec:0}, {elapsed}",
    )
}

fn shown(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a valid template");
    let bar = BARS.add(bar.with_style(style).with_finish(ProgressFinish::AndClear));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
