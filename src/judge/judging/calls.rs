//! Names the call that a LeetCode design problem got wrong.
//!
//! Such a case has a list of names and a list of arguments, and its answer has a value for each.

use crate::process::escape::printable;
use judgekit::kit::checking::compare::Comparison;
use judgekit::kit::leetcode::value::{Value, ValueKind, ValueReader};

/// The most characters that are shown of a call's arguments, or of its result.
const SHOWN_CHARACTERS: usize = 60;

/// Returns a sentence such as `call 6, get(2): expected -1, got 2`. The constructor is call 1.
pub fn first_wrong_call(
    comparison: Comparison,
    input: &str,
    answer: &str,
    output: &str,
) -> Option<String> {
    let mut input = ValueReader::of_text(input);
    let mut answer = ValueReader::of_text(answer);
    let mut output = ValueReader::of_text(output);
    // A file may have several cases.
    for case in 1.. {
        let names = next_list(&mut input)?;
        let arguments = next_list(&mut input)?;
        let expected = next_list(&mut answer)?;
        let actual = next_list(&mut output)?;
        let is_constructed = matches!(expected.first()?.kind, ValueKind::Null);
        if !is_constructed
            || [&arguments, &expected, &actual]
                .iter()
                .any(|list| list.len() != names.len())
        {
            return None;
        }
        let is_wrong = |&call: &usize| !are_equal(comparison, &expected[call], &actual[call]);
        let Some(call) = (0..names.len()).find(is_wrong) else {
            continue;
        };
        let (ValueKind::Text(name), ValueKind::List(arguments)) =
            (&names[call].kind, &arguments[call].kind)
        else {
            return None;
        };
        let place = if case > 1 {
            format!("case {case}, ")
        } else {
            String::new()
        };
        return Some(printable(format!(
            "{place}call {}, {}({}): expected {}, got {}",
            call + 1,
            shortened(name.clone()),
            shortened(written_items(arguments)),
            shortened(written(&expected[call])),
            shortened(written(&actual[call])),
        )));
    }
    None
}

fn next_list(reader: &mut ValueReader) -> Option<Vec<Value>> {
    match reader.labelled_value("a list").ok()?.kind {
        ValueKind::List(items) => Some(items),
        _ => None,
    }
}

/// Compares two results as items of a list, where `any_order` expects them.
fn are_equal(comparison: Comparison, expected: &Value, actual: &Value) -> bool {
    let [expected, actual] = [expected, actual].map(|value| format!("[{}]", written(value)));
    matches!(
        comparison.first_mismatch(expected.as_bytes(), actual.as_bytes()),
        Ok(None)
    )
}

fn written(value: &Value) -> String {
    match &value.kind {
        ValueKind::Null => "null".into(),
        ValueKind::Boolean(truth) => truth.to_string(),
        ValueKind::Integer(number) => number.to_string(),
        ValueKind::Float(number) => format!("{number:?}"),
        ValueKind::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
        ValueKind::List(items) => format!("[{}]", written_items(items)),
    }
}

fn written_items(items: &[Value]) -> String {
    items
        .iter()
        .map(written)
        .collect::<Vec<String>>()
        .join(", ")
}

fn shortened(text: String) -> String {
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use judgekit::kit::checking::compare::AnyOrder;

    const INPUT: &str = "[\"Cache\", \"put\", \"keys\", \"get\"]\n[[2], [1, \"a\"], [], [2]]\n";
    const ANSWER: &str = "[null, null, [1, 2], -1]\n";

    fn wrong_call(inner: bool, input: &str, answer: &str, output: &str) -> Option<String> {
        let as_values = Some(AnyOrder {
            outer: false,
            inner,
        });
        first_wrong_call(
            Comparison {
                as_values,
                ..Comparison::default()
            },
            input,
            answer,
            output,
        )
    }

    #[test]
    fn the_first_call_that_the_comparison_rejects_is_named() {
        let output = "[null,null,[2,1],2]";
        let named = |inner: bool| wrong_call(inner, INPUT, ANSWER, output).unwrap();
        assert_eq!(named(false), "call 3, keys(): expected [1, 2], got [2, 1]");
        assert_eq!(named(true), "call 4, get(2): expected -1, got 2");

        let second = wrong_call(
            true,
            &INPUT.repeat(2),
            &ANSWER.repeat(2),
            &[ANSWER, output].concat(),
        );
        assert_eq!(
            second.unwrap(),
            "case 2, call 4, get(2): expected -1, got 2"
        );
    }

    #[test]
    fn a_function_has_no_calls() {
        assert_eq!(wrong_call(false, "[\"a\"]\n[[1]]", "[1]", "[2]"), None);
        assert_eq!(wrong_call(false, INPUT, ANSWER, "[null]"), None);
    }
}
