//! The view for a CI service: JUnit XML, with a test suite for each problem.

use crate::judging::{CaseResult, Report};
use crate::process::escape::{printable, printable_lines};
use anyhow::Result;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use std::collections::BTreeMap;
use std::time::Duration;

struct TestCase {
    name: String,
    time: Duration,
    /// Why the case did not pass, or `None` if it passed.
    remark: Option<Remark>,
}

/// The element that says why a test case did not pass.
struct Remark {
    /// `failure`, `error` or `skipped`.
    tag: &'static str,
    message: String,
    description: String,
}

pub fn render(report: &Report) -> Result<String> {
    let mut suites: BTreeMap<Option<&String>, Vec<TestCase>> = BTreeMap::new();
    for result in &report.cases {
        suites
            .entry(result.problem.as_ref())
            .or_default()
            .push(TestCase::of(result));
    }
    for fault in &report.faults {
        let case = TestCase::not_run("judging", "error", &fault.message);
        suites.entry(fault.problem.as_ref()).or_default().push(case);
    }
    for skip in &report.skipped {
        let case = TestCase::not_run("samples", "skipped", skip.reason);
        suites.entry(Some(&skip.problem)).or_default().push(case);
    }

    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 4);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all_cases: Vec<&TestCase> = suites.values().flatten().collect();
    xml.write_event(Event::Start(with_counts("testsuites", "judge", &all_cases)))?;
    for (problem, cases) in &suites {
        let name = printable(problem.map_or("cases", String::as_str));
        let cases: Vec<&TestCase> = cases.iter().collect();
        xml.write_event(Event::Start(with_counts("testsuite", &name, &cases)))?;
        for case in cases {
            case.write(&mut xml, &name)?;
        }
        xml.write_event(Event::End(BytesEnd::new("testsuite")))?;
    }
    xml.write_event(Event::End(BytesEnd::new("testsuites")))?;
    Ok(String::from_utf8(xml.into_inner())? + "\n")
}

fn with_counts<'a>(tag: &'a str, name: &str, cases: &[&TestCase]) -> BytesStart<'a> {
    let mut element = BytesStart::new(tag);
    element.push_attribute(("name", name));
    element.push_attribute(("tests", cases.len().to_string().as_str()));
    for (attribute, tag) in [
        ("skipped", "skipped"),
        ("errors", "error"),
        ("failures", "failure"),
    ] {
        let remarks = cases.iter().filter_map(|case| case.remark.as_ref());
        let count = remarks.filter(|remark| remark.tag == tag).count();
        element.push_attribute((attribute, count.to_string().as_str()));
    }
    element
}

impl TestCase {
    fn of(result: &CaseResult) -> Self {
        let failure = Remark {
            tag: "failure",
            message: result.outcome.verdict.to_string(),
            description: format!("{}\nrepeat: {}", result.outcome.detail, result.repeat),
        };
        Self {
            name: printable(&result.name),
            time: result.outcome.usage.unwrap_or_default().wall,
            remark: (!result.passed()).then_some(failure),
        }
    }

    fn not_run(name: &str, tag: &'static str, reason: &str) -> Self {
        let remark = Remark {
            tag,
            message: printable_lines(reason),
            description: String::new(),
        };
        Self {
            name: name.into(),
            time: Duration::ZERO,
            remark: Some(remark),
        }
    }

    fn write(&self, xml: &mut Writer<Vec<u8>>, problem: &str) -> std::io::Result<()> {
        let time = format!("{:.3}", self.time.as_secs_f64());
        let attributes = [
            ("name", self.name.as_str()),
            ("classname", problem),
            ("time", &time),
        ];
        let element = BytesStart::new("testcase").with_attributes(attributes);
        let Some(Remark {
            tag,
            message,
            description,
        }) = &self.remark
        else {
            return xml.write_event(Event::Empty(element));
        };
        xml.write_event(Event::Start(element))?;
        let mut remark = xml
            .create_element(*tag)
            .with_attribute(("message", message.as_str()));
        if *tag == "failure" {
            remark = remark.with_attribute(("type", message.as_str()));
        }
        remark.write_text_content(BytesText::new(&printable_lines(description)))?;
        xml.write_event(Event::End(BytesEnd::new("testcase")))
    }
}
