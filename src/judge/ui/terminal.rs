//! The view for a person. `anstream` drops the colours where the output is no terminal.

use super::preview;
use crate::judging::{CaseResult, Outcome, Report, Trial, Verdict};
use crate::process::escape::printable;
use crate::process::{MIB, Usage};
use crate::workspace::cases::Case;
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use std::collections::BTreeMap;
use std::fmt::Write;

/// A failed case's detail and sections get this many lines, so that it all fits in 50.
const CASE_LINES: usize = 42;
const SECTION_LINES: usize = 10;

pub fn verdict(verdict: Verdict) -> String {
    let colour = match verdict {
        Verdict::Accepted => AnsiColor::Green,
        Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::CompileError => AnsiColor::Red,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => AnsiColor::Yellow,
        Verdict::NoAnswer => AnsiColor::Cyan,
    };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{verdict:3}{style:#}")
}

/// A line for the result. With `shown`, its case follows, and what the program printed.
pub fn case(result: &CaseResult, shown: Option<&Case>, trial: &Trial) -> Result<String> {
    let Outcome { usage, detail, .. } = &result.outcome;
    let (time, memory) = (usage.map_or("-".into(), time), usage.map_or("-".into(), memory));
    let mut text = detail.lines().map(|line| format!("{line}\n")).collect::<String>();
    if let Some(case) = shown {
        let room = CASE_LINES.saturating_sub(detail.lines().count());
        // Each section also has its heading, and a line that says what was cut.
        let lines_each =
            |sections: usize| (room / sections).saturating_sub(2).clamp(2, SECTION_LINES);
        text += &preview::of_trial(case, trial, lines_each)?;
    }
    if let Some(path) = &result.dialogue {
        text += &format!("dialogue saved: {}\n", printable(path));
    }
    if !result.passed() {
        text += &format!("repeat: {}", result.repeat);
    }
    let verdict = verdict(result.outcome.verdict);
    Ok(format!("{verdict} {time:>10} {memory:>10}  {}\n{}", label(result), indented(&text)))
}

pub fn summary(report: &Report) -> String {
    let mut failures = BTreeMap::new();
    for case in report.cases.iter().filter(|case| !case.passed()) {
        *failures.entry(case.outcome.verdict).or_insert(0) += 1;
    }
    let mut text = format!("\n{} of {} cases passed", report.passed(), report.cases.len());
    for (verdict, count) in failures {
        let _ = write!(text, ", {count} {verdict}");
    }
    if !report.faults.is_empty() {
        text += "; judging was not completed";
    }
    let measured = report.cases.iter().filter_map(|case| Some((case, case.outcome.usage?)));
    if let Some((case, usage)) = measured.clone().max_by_key(|(_, usage)| usage.wall) {
        let _ = write!(text, "\nslowest: {} ({})", label(case), time(usage));
    }
    let sized = measured.filter(|(_, usage)| usage.memory_bytes.is_some());
    if let Some((case, usage)) = sized.max_by_key(|(_, usage)| usage.memory_bytes) {
        let _ = write!(text, "\nlargest: {} ({})", label(case), memory(usage));
    }
    text + "\n"
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

fn label(case: &CaseResult) -> String {
    printable(case.label())
}

fn time(usage: Usage) -> String {
    format!("{:.1} ms", usage.wall.as_secs_f64() * 1000.0)
}

fn memory(usage: Usage) -> String {
    usage
        .memory_bytes
        .map_or("unknown".into(), |bytes| format!("{:.1} MiB", bytes as f64 / MIB as f64))
}
