//! Scored runs for a program. Fields may be added, but never renamed or removed.

use super::numbers::conclusion;
use crate::judging::Report;
use crate::scoring::{Bests, Run, RunComparison, Tally};
use crate::ui::json::{number, of_report};
use serde_json::{Value, json};

/// The `report` as `test --json` has it, with the scores of the `run` if that was completed.
pub fn run(report: &Report, run: Option<&Run>, bests: &Bests) -> Value {
    let mut json = of_report(report);
    let summary = run.map(|run| bests.summary(run));
    json["run"] = json!(run.and_then(|run| run.number));
    json["mean"] = json!(summary.as_ref().and_then(|summary| summary.mean));
    json["mean_log10"] = json!(summary.as_ref().and_then(|summary| summary.mean_log10));
    json["mean_relative"] = json!(summary.map(|summary| summary.mean_relative));
    for position in 0..report.cases.len() {
        json["cases"][position]["relative"] =
            json!(run.map(|run| bests.relative(&run.inputs[position])));
    }
    json
}

pub fn history(runs: &[Run], bests: &Bests) -> Value {
    let entry = |run: &Run| {
        let summary = bests.summary(run);
        json!({
            "run": run.number,
            "time": run.time,
            "note": run.note,
            "inputs": run.inputs.len(),
            "failed": summary.failures,
            "mean": summary.mean,
            "mean_log10": summary.mean_log10,
            "mean_relative": summary.mean_relative,
        })
    };
    json!({"runs": runs.iter().map(entry).collect::<Vec<Value>>()})
}

pub fn comparison(comparison: &RunComparison, groups: &[(String, Tally)]) -> Value {
    let mut json = tally(&comparison.tally());
    json["runs"] = json!([comparison.first.number, comparison.second.number]);
    json["unpaired"] = json!(comparison.unpaired);
    json["conclusion"] = json!(conclusion(comparison));
    let cases = comparison.changes.iter().map(|change| {
        json!({
            "name": change.after.name,
            "before": change.before.score.map(number),
            "after": change.after.score.map(number),
            "change": change.points,
        })
    });
    json["cases"] = cases.collect();
    let groups = groups.iter().map(|(label, group)| {
        let mut json = tally(group);
        json["values"] = json!(label);
        json
    });
    json["groups"] = groups.collect();
    json
}

fn tally(tally: &Tally) -> Value {
    json!({
        "better": tally.better,
        "worse": tally.worse,
        "same": tally.same,
        "mean_change": tally.mean,
        "interval": tally.interval,
    })
}
