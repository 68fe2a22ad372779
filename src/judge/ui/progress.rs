//! Progress on stderr. It shows only on a terminal, and clears itself when dropped.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

pub fn spinner(message: String) -> ProgressBar {
    styled(ProgressBar::new_spinner().with_message(message), "{spinner} {wide_msg} {elapsed}")
}

pub fn cases(count: u64) -> ProgressBar {
    styled(ProgressBar::new(count), "{bar:30} {pos}/{len} cases, {per_sec:0}, {elapsed}")
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a valid template");
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
