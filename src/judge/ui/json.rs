//! The view for a program. Fields may be added, but never renamed or removed.

use crate::judging::{CaseResult, Report};
use serde_json::{Value, json};
use std::time::Duration;

pub fn render(report: &Report) -> String {
    let json = json!({
        "cases": report.cases.iter().map(case).collect::<Vec<_>>(),
        "passed": report.passed(),
        "failed": report.cases.len() - report.passed(),
        "errors": report.faults,
        "skipped": report.skipped,
    });
    format!("{json:#}\n")
}

fn case(case: &CaseResult) -> Value {
    let usage = case.outcome.usage;
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    json!({
        "problem": case.problem,
        "name": case.name,
        "verdict": case.outcome.verdict,
        "cpu_ms": usage.and_then(|usage| usage.cpu).map(milliseconds),
        "wall_ms": usage.map(|usage| milliseconds(usage.wall)),
        "memory_kib": usage.and_then(|usage| usage.memory_bytes).map(|bytes| bytes / 1024),
        "detail": (!case.passed()).then_some(&case.outcome.detail),
        "difference": case.outcome.difference,
        "test": case.outcome.failed_test.as_ref().map(|test| json!({"number": test.number, "count": test.count})),
        "stderr": case.outcome.usage.map(|_| &case.stderr),
        "dialogue": case.dialogue,
        "repeat": case.repeat,
    })
}
