//! The view for a CI service: a suite a problem.

use crate::judging::{CaseResult, Report};
use crate::process::escape::{printable, printable_lines};
use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::collections::BTreeMap;

pub fn render(report: &Report) -> Result<String> {
    let results = report.cases.iter().map(|result| (result.problem.as_ref(), case(result)));
    let faults = report.faults.iter().map(|fault| {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(printable_lines(&fault.message));
        (fault.problem.as_ref(), TestCase::new("judging", status))
    });
    let skips = report.skipped.iter().map(|skip| {
        let mut status = TestCaseStatus::skipped();
        status.set_message(skip.reason);
        (Some(&skip.problem), TestCase::new("samples", status))
    });
    let mut suites = BTreeMap::new();
    for (problem, mut case) in results.chain(faults).chain(skips) {
        let name = printable(problem.map_or("cases", String::as_str));
        case.set_classname(&name);
        suites.entry(problem).or_insert_with(|| TestSuite::new(name)).add_test_case(case);
    }
    Ok(quick_junit::Report::new("judge").add_test_suites(suites.into_values()).to_string()?)
}

fn case(result: &CaseResult) -> TestCase {
    let mut status = TestCaseStatus::success();
    if !result.passed() {
        let verdict = result.outcome.verdict.to_string();
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_description(format!("{}\nrepeat: {}", result.outcome.detail, result.repeat));
        status.set_type(&verdict).set_message(verdict);
    }
    let mut case = TestCase::new(printable(&result.name), status);
    case.set_time(result.outcome.usage.unwrap_or_default().wall);
    case
}
