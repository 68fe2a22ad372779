//! Progress on stderr. It shows only on a terminal, and clears itself when dropped.

use super::console::{self, BARS};
use crate::process::Observer;
use crate::process::escape::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::any::Any;
use std::time::Duration;

/// Shows the lower layers' activities as spinners, and their notes as lines.
pub struct Terminal;

impl Observer for Terminal {
    fn activity(&self, what: String) -> Box<dyn Any> {
        let spinner = ProgressBar::new_spinner().with_message(printable(what));
        Box::new(shown(spinner, "{spinner} {wide_msg} {elapsed}"))
    }

    fn note(&self, text: String) {
        console::note(text);
    }
}

pub fn cases(count: u64) -> ProgressBar {
    shown(ProgressBar::new(count), "{bar:30} {pos}/{len} cases, {per_sec:0}, {elapsed}")
}

fn shown(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a valid template");
    let bar = BARS.add(bar.with_style(style).with_finish(ProgressFinish::AndClear));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
