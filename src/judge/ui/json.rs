//! The view for a program. Fields may be added, but never renamed or removed.

use crate::judging::{CaseResult, Report};
use serde_json::{Value, json};
use std::time::Duration;

pub fn render(report: &Report) -> String {
    format!("{:#}\n", of_report(report))
}

/// A whole number is written without a fraction.
pub fn number(value: f64) -> Value {
    if value == (value as i64) as f64 {
        json!(value as i64)
    } else {
        json!(value)
    }
}

pub fn of_report(report: &Report) -> Value {
    json!({
        "cases": report.cases.iter().map(case).collect::<Vec<_>>(),
        "passed": report.passed(),
        "failed": report.cases.len() - report.passed(),
        "errors": report.faults,
        "skipped": report.skipped,
    })
}

pub fn case(case: &CaseResult) -> Value {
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
        "score": case.outcome.score.map(number),
        "stderr": case.outcome.usage.map(|_| &case.stderr),
        "dialogue": case.dialogue,
        "repeat": case.repeat,
    })
}
