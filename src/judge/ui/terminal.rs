//! The view for a person. `anstream` drops the colours where the output is no terminal.

use super::preview::{self, Extent, indented};
use crate::cases::Case;
use crate::judging::{CaseResult, Outcome, Report, Trial, Verdict};
use crate::process::escape::printable;
use crate::process::{MIB, Usage};
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use std::collections::BTreeMap;
use std::fmt::Write;

/// A failed case's detail and sections get this many lines, so that it all fits in 50,
/// unless a small text is shown whole.
const CASE_LINES: usize = 42;
const SECTION_LINES: usize = 10;
/// A case is near a limit once it uses the limit divided by this number. An online judge can be
/// twice as slow as the user's computer.
const NEAR_LIMIT: u32 = 2;

pub fn verdict(verdict: Verdict) -> String {
    let colour = match verdict {
        Verdict::Accepted => AnsiColor::Green,
        Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::CompileError => AnsiColor::Red,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => AnsiColor::Yellow,
        Verdict::NoAnswer | Verdict::WithinLimits => AnsiColor::Cyan,
    };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{verdict:3}{style:#}")
}

/// A line for the result. With `shown`, its case follows, and what the program printed. Those texts
/// are cut to a few lines, unless `is_whole`.
pub fn case(
    result: &CaseResult,
    shown: Option<&Case>,
    trial: &Trial,
    is_whole: bool,
) -> Result<String> {
    let Outcome { usage, detail, .. } = &result.outcome;
    let (time, memory) = (
        usage.map_or("-".into(), time),
        usage.map_or("-".into(), memory),
    );
    let mut text = detail
        .lines()
        .map(|line| format!("{line}\n"))
        .collect::<String>();
    if let Some(case) = shown {
        let room = CASE_LINES.saturating_sub(detail.lines().count());
        // Each section also has its heading, and a line that says what was cut.
        let extent_of_each = |sections: usize| {
            let lines = (room / sections).saturating_sub(2).clamp(2, SECTION_LINES);
            if is_whole {
                Extent::WholeOr(lines)
            } else {
                Extent::Lines(lines)
            }
        };
        match &result.outcome.failed_test {
            None => text += &preview::of_trial(case, trial, extent_of_each)?,
            Some(test) if is_whole => {
                text += &preview::of_trial(case, trial, extent_of_each)?;
                text += &preview::of_test(test, trial, extent_of_each(4))?;
            }
            Some(test) => {
                text += &preview::of_test(test, trial, extent_of_each(4))?;
                text += &preview::of_stderr(trial, extent_of_each(4))?;
            }
        }
    }
    if let Some(path) = &result.dialogue {
        text += &format!("dialogue saved: {}\n", printable(path));
    }
    if let Some(command) = &result.keep {
        text += &format!("keep this test: {command}\n");
    }
    if !result.passed() {
        text += &format!("repeat: {}", result.repeat);
    }
    let verdict = verdict(result.outcome.verdict);
    // A checker's own sentence already has the score.
    let score = result.outcome.score.filter(|_| detail.is_empty());
    let score = score
        .map(|score| format!("  score {score}"))
        .unwrap_or_default();
    Ok(format!(
        "{verdict} {time:>10} {memory:>10}  {}{score}\n{}",
        label(result),
        indented(&text)
    ))
}

/// The one line for a problem whose solution is still the one that it was created with.
pub fn not_started(result: &CaseResult) -> String {
    let problem = printable(result.problem.as_deref().unwrap_or_default());
    format!(
        "{} {:>10} {:>10}  {problem} is not started yet\n",
        verdict(result.outcome.verdict),
        "-",
        "-"
    )
}

/// The cases that are near a limit, and then one line that counts the results.
pub fn summary(report: &Report) -> String {
    let mut failures = BTreeMap::new();
    for case in report.cases.iter().filter(|case| !case.passed()) {
        *failures.entry(case.outcome.verdict).or_insert(0) += 1;
    }
    let unjudged: usize = report.faults.iter().map(|fault| fault.unjudged_cases).sum();
    let total = report.cases.len() + unjudged;
    let mut text = format!(
        "\n{}{} of {total} cases passed",
        near_limits(report),
        report.passed()
    );
    for (verdict, count) in failures {
        let _ = write!(text, ", {count} {verdict}");
    }
    if unjudged > 0 {
        let _ = write!(text, ", {unjudged} not judged");
    }
    match report.skipped.len() {
        0 => {}
        1 => text += "; 1 problem skipped",
        count => text += &format!("; {count} problems skipped"),
    }
    if report
        .cases
        .iter()
        .any(|case| case.outcome.verdict == Verdict::WithinLimits)
    {
        text += "; the answers were not checked";
    }
    if !report.is_complete() {
        text += "; judging was not completed";
    }
    text + "\n"
}

fn near_limits(report: &Report) -> String {
    let mut text = String::new();
    let measured = report
        .cases
        .iter()
        .filter_map(|case| Some((case, case.outcome.usage?, case.outcome.limits?)));
    let slow = measured
        .clone()
        .filter(|(_, usage, limits)| usage.wall >= limits.time / NEAR_LIMIT);
    if let Some((case, usage, limits)) = slow.max_by_key(|(_, usage, _)| usage.wall) {
        let limit = limits.time.as_secs_f64();
        text += &format!("slowest: {} ({} of {limit} s)\n", label(case), time(usage));
    }
    let large = measured.filter(|(_, usage, limits)| {
        usage.memory_bytes >= Some(limits.memory_bytes / u64::from(NEAR_LIMIT))
    });
    if let Some((case, usage, limits)) = large.max_by_key(|(_, usage, _)| usage.memory_bytes) {
        let limit = limits.memory_bytes / MIB;
        text += &format!("largest: {} ({} of {limit})\n", label(case), memory(usage));
    }
    text
}

/// Formats a case that could not be judged, for example because the checker crashed. Includes the
/// solution's output if that is known.
pub fn broken_case(
    label: &str,
    case: &Case,
    trial: Option<&Trial>,
    repeat: &str,
) -> Result<String> {
    let texts = match trial {
        Some(trial) => preview::of_trial(case, trial, |_| Extent::Lines(SECTION_LINES))?,
        None => preview::of_input(case, Extent::Lines(SECTION_LINES))?,
    };
    Ok(format!(
        "could not judge {}\n{}",
        printable(label),
        indented(&format!("{texts}repeat: {repeat}"))
    ))
}

/// Formats the time and the memory of a run. The wall time includes waiting for the user to type,
/// so the CPU time is shown too.
pub fn usage(usage: Usage) -> String {
    let cpu = usage
        .cpu
        .map(|cpu| format!(" ({} of CPU time)", time(Usage { wall: cpu, ..usage })));
    format!(
        "time: {}{}, memory: {}",
        time(usage),
        cpu.unwrap_or_default(),
        memory(usage)
    )
}

fn label(case: &CaseResult) -> String {
    printable(case.label())
}

fn time(usage: Usage) -> String {
    format!("{:.1} ms", usage.wall.as_secs_f64() * 1000.0)
}

fn memory(usage: Usage) -> String {
    usage.memory_bytes.map_or("unknown".into(), |bytes| {
        format!("{:.1} MiB", bytes as f64 / MIB as f64)
    })
}
