//! What a person sees of scored runs. `json` has the same for a program, and `page` as HTML.

pub mod json;
mod numbers;
pub mod page;

use super::preview::indented;
use crate::process::escape::printable;
use crate::scoring::{Bests, Change, Run, RunComparison, Tally};
use numbers::{conclusion, mean_change, score_or_verdict, shown};

const SHOWN_LOSSES: usize = 5;

/// The lines that end a run.
pub fn summary(run: &Run, bests: &Bests) -> String {
    let summary = bests.summary(run);
    let mut lines = vec![match (summary.mean, summary.mean_log10) {
        (Some(mean), Some(mean_log10)) => format!(
            "mean           {}\nmean log10     {mean_log10:.5}",
            shown(mean)
        ),
        _ => "mean           none, as an input failed and less is better".into(),
    }];
    lines.push(format!("mean relative  {:.3}", summary.mean_relative));
    lines.push(format!(
        "failures       {} of {}",
        summary.failures,
        run.inputs.len()
    ));
    if let Some(slowest) = run
        .inputs
        .iter()
        .max_by(|a, b| a.wall_ms.total_cmp(&b.wall_ms))
    {
        lines.push(format!(
            "slowest        {} ({:.1} ms)",
            printable(&slowest.name),
            slowest.wall_ms
        ));
    }
    lines.extend(run.number.map(|number| format!("kept as run {number}")));
    lines.join("\n") + "\n"
}

pub fn history(runs: &[Run], bests: &Bests) -> String {
    let mut text = format!(
        "{:>4}  {:<20}  {:>6}  {:>6}  {:>16}  {:>9}  {:>8}  note\n",
        "run", "time", "inputs", "failed", "mean", "log10", "relative"
    );
    for run in runs {
        let summary = bests.summary(run);
        let line = format!(
            "{:>4}  {:<20}  {:>6}  {:>6}  {:>16}  {:>9}  {:>8.3}  {}",
            run.number.unwrap_or_default(),
            printable(&run.time),
            run.inputs.len(),
            summary.failures,
            summary.mean.map_or("-".into(), shown),
            summary
                .mean_log10
                .map_or("-".into(), |mean| format!("{mean:.5}")),
            summary.mean_relative,
            printable(&run.note)
        );
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// `groups` are those of `--by`, if any.
pub fn comparison(comparison: &RunComparison, groups: &[(String, Tally)]) -> String {
    let tally = comparison.tally();
    let mut text = format!(
        "{} against {}: {}\nmean change of the relative score: {}\n",
        comparison.second.name(),
        comparison.first.name(),
        counts(&tally),
        mean_change(&tally)
    );
    if comparison.unpaired > 0 {
        text += &format!(
            "left out, as only one of the runs has them: {} inputs\n",
            comparison.unpaired
        );
    }
    let losses: Vec<String> = comparison
        .largest_losses(SHOWN_LOSSES)
        .iter()
        .map(loss)
        .collect();
    if !losses.is_empty() {
        text += &format!("lost most:\n{}", indented(&losses.join("\n")));
    }
    if !groups.is_empty() {
        let width = groups
            .iter()
            .map(|(label, _)| label.len())
            .max()
            .unwrap_or(0);
        let line = |(label, tally): &(String, Tally)| {
            format!(
                "{label:>width$}  {}; {}\n",
                mean_change(tally),
                counts(tally)
            )
        };
        text += &format!(
            "by the number on the first line:\n{}",
            indented(&groups.iter().map(line).collect::<String>())
        );
    }
    text + &conclusion(comparison) + "\n"
}

fn counts(tally: &Tally) -> String {
    format!(
        "{} better, {} worse, {} the same",
        tally.better, tally.worse, tally.same
    )
}

fn loss(change: &Change) -> String {
    let [before, after] = [change.before, change.after].map(score_or_verdict);
    printable(format!(
        "{}  {:+.3}  from {before} to {after}",
        change.after.name, change.points
    ))
}
