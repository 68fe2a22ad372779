//! The view for a person. `anstream` drops the colours where the output is no terminal.

use crate::judging::report::{CaseResult, Report};
use crate::judging::verdict::Verdict;
use crate::process::escape::printable;
use crate::process::{MIB, Usage};
use anstyle::{AnsiColor, Style};
use std::collections::BTreeMap;
use std::fmt::Write;

pub fn verdict(verdict: Verdict) -> String {
    let colour = match verdict {
        Verdict::Accepted => AnsiColor::Green,
        Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::CompileError => AnsiColor::Red,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => AnsiColor::Yellow,
    };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{verdict:3}{style:#}")
}

pub fn case(case: &CaseResult) -> String {
    let usage = case.outcome.usage;
    let (time, memory) = (usage.map_or("-".into(), time), usage.map_or("-".into(), memory));
    let mut text =
        format!("{} {time:>10} {memory:>10}  {}\n", verdict(case.outcome.verdict), label(case));
    if !case.passed() {
        text += &indented(&case.outcome.detail);
        text += &indented(&format!("repeat: {}", case.repeat));
    }
    text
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
    printable(match &case.problem {
        Some(problem) => format!("{problem}/{}", case.name),
        None => case.name.clone(),
    })
}

fn time(usage: Usage) -> String {
    format!("{:.1} ms", usage.wall.as_secs_f64() * 1000.0)
}

fn memory(usage: Usage) -> String {
    usage
        .memory_bytes
        .map_or("unknown".into(), |bytes| format!("{:.1} MiB", bytes as f64 / MIB as f64))
}
