//! Reads an input by its description, and finds the first value that the description forbids.
//!
//! `tokens` cuts the input into tokens, and a [`Cursor`] steps through them. An [`InputChecker`]
//! reads one field after another. It checks each measure, and stores it for the later bounds. The
//! first failure is a [`Violation`].
//!
//! The number that a `let` names is not in the input, so such a description is read twice. The
//! first pass takes the number from the first field that must equal it. The second pass checks
//! every bound with that number.
//!
//! ```text
//! let n: 1..=3         input    first pass                  second pass
//! s: word("a-z", n)    abcd     the length is 4, so n = 4   `n` is 4, but its bound is 1..=3
//! ```

mod cursor;
mod graphs;
mod lists;
mod tokens;

use super::expression::{Expression, Interval, Slot};
use super::model::{Field, FieldKind};
use super::value::{InputValue, Notation};
use cursor::Cursor;
use std::collections::BTreeMap;
use tokens::InputToken;

/// How an input breaks its description.
pub struct Violation {
    /// The line of the input.
    pub line: u64,
    pub message: String,
    /// The line of the description that is broken.
    pub rule_line: Option<usize>,
}

type Checked<T> = Result<T, Violation>;

struct InputChecker<'a> {
    notation: Notation,
    cursor: Cursor<'a>,
    /// The measure of each field, as far as it is known.
    slots: Vec<Interval>,
    /// The value of each `let`, once it is known.
    hidden: BTreeMap<Slot, Option<i128>>,
    /// The slot of the array whose items are the input's tests, if those are being looked for.
    tests_slot: Option<Slot>,
    /// The first line of each of those tests.
    test_lines: Vec<u64>,
}

/// Checks `text`. If its values are legal, returns the first line, if any, that ends sooner or
/// later than described.
pub fn check(
    root: &Field,
    slot_count: usize,
    notation: Notation,
    text: &str,
) -> Checked<Option<u64>> {
    let tokens = tokens::of(text, notation).map_err(|error| Violation {
        line: 1,
        message: error.to_string(),
        rule_line: None,
    })?;
    let mut cursor = Cursor::new(&tokens, notation);
    // A file in LeetCode's notation may have several cases, but a plain file has only one.
    loop {
        cursor = check_case(root, slot_count, notation, cursor, None)?.cursor;
        if cursor.is_at_end() {
            return Ok(cursor.stray_line);
        }
        if notation == Notation::Plain
            && let Some(extra) = cursor.take()
        {
            return Err(Violation {
                line: cursor.line(),
                message: format!("the input should have ended, but goes on with {extra}"),
                rule_line: None,
            });
        }
    }
}

/// Returns the first line of each item of `tests`, if `text` is legal and has the described lines.
pub fn lines_of_items(
    root: &Field,
    slot_count: usize,
    tests: &Field,
    text: &str,
) -> Option<Vec<u64>> {
    let tokens = tokens::of(text, Notation::Plain).ok()?;
    let start = Cursor::new(&tokens, Notation::Plain);
    let checker = check_case(root, slot_count, Notation::Plain, start, Some(tests.slot)).ok()?;
    let fits = checker.cursor.is_at_end() && checker.cursor.stray_line.is_none();
    fits.then_some(checker.test_lines)
}

/// Checks the case that begins at `start`. The returned checker's cursor is after that case.
fn check_case<'a>(
    root: &Field,
    slot_count: usize,
    notation: Notation,
    start: Cursor<'a>,
    tests_slot: Option<Slot>,
) -> Checked<InputChecker<'a>> {
    let mut checker = InputChecker {
        notation,
        cursor: start,
        slots: vec![Interval::ANY; slot_count],
        hidden: BTreeMap::new(),
        tests_slot,
        test_lines: Vec::new(),
    };
    for field in root.children().iter().filter(|field| field.is_hidden) {
        checker.hidden.insert(field.slot, None);
    }
    checker.lines(root.children())?;
    if !checker.hidden.is_empty() {
        checker.cursor = start;
        checker.lines(root.children())?;
    }
    Ok(checker)
}

impl<'a> InputChecker<'a> {
    fn field(&mut self, field: &Field) -> Checked<InputValue> {
        match &field.kind {
            &FieldKind::Number { decimals } => {
                let units = self.number(field, &field.label, decimals)?;
                self.check_measure(field, units)?;
                Ok(InputValue::Number { units, decimals })
            }
            FieldKind::Fixed { text, is_quoted } => {
                let found = self.take(field, &field.label)?;
                if self.text_of(found, *is_quoted) != Some(text) {
                    let message = format!("{} is {found}, but must be {text}", field.label);
                    return Err(self.violation(field, message));
                }
                self.check_measure(field, 0)?;
                Ok(InputValue::Text(text.clone()))
            }
            FieldKind::Word { alphabet, order } => self.word(field, alphabet, *order),
            FieldKind::Group {
                fields,
                is_multiline,
            } => {
                self.check_measure(field, 0)?;
                if *is_multiline {
                    self.lines(fields)
                } else {
                    let row = self.within_list(field, |checker| checker.row(fields))?;
                    Ok(InputValue::Row(row))
                }
            }
            FieldKind::Choice(options) => self.choice(field, options, false),
            FieldKind::Array(array) => self.array(field, array),
            FieldKind::Graph(graph) => self.graph(field, graph),
            FieldKind::Parents { first } => self.parents(field, first),
        }
    }

    fn row(&mut self, fields: &[Field]) -> Checked<Vec<InputValue>> {
        fields.iter().map(|field| self.field(field)).collect()
    }

    fn lines(&mut self, fields: &[Field]) -> Checked<InputValue> {
        let mut values = Vec::new();
        for field in fields {
            if field.starts_line {
                self.cursor.end_line();
            }
            match self.hidden.get(&field.slot) {
                // A `let` whose value is known.
                Some(&Some(value)) => self.check_measure(field, value)?,
                // A `let` whose value is not known yet.
                Some(None) => {
                    self.slots[field.slot] = field.bounds(&self.slots).unwrap_or(Interval::ANY)
                }
                None => values.push(self.field(field)?),
            }
        }
        self.cursor.end_line();
        Ok(InputValue::Lines(values))
    }

    /// Reads the first option that fits. Prefers an option whose lines end where the input's do.
    /// `ends_line` says that nothing follows the choice on its line.
    fn choice(&mut self, field: &Field, options: &[Field], ends_line: bool) -> Checked<InputValue> {
        let start = self.cursor;
        let mut failures = Vec::new();
        let mut fallback = None;
        for option in options {
            self.cursor = start;
            match self.field(option) {
                Ok(value)
                    if self.cursor.stray_line == start.stray_line
                        && (!ends_line
                            || self.cursor.is_at_line_end()
                            || self.cursor.is_at_line_start()) =>
                {
                    return Ok(value);
                }
                Ok(_) => fallback = fallback.or(Some(option)),
                Err(violation) => failures.push((self.cursor.next, violation)),
            }
        }
        self.cursor = start;
        if let Some(option) = fallback {
            return self.field(option);
        }

        // If an option got beyond the first token, it is probably the intended one.
        let (furthest, violation) = failures
            .into_iter()
            .max_by_key(|(progress, _)| *progress)
            .expect("every option has failed");
        let found = self.take(field, &field.label)?;
        if furthest > self.cursor.next {
            self.cursor.next = furthest;
            return Err(violation);
        }
        let message = format!("{found} fits none of the choices for {}", field.label);
        Err(self.violation(field, message))
    }

    /// Reads a number, in units of its last decimal. `what` names the number in an error.
    fn number(&mut self, field: &Field, what: &str, decimals: u32) -> Checked<i128> {
        let found = self.take(field, what)?;
        if let Some(text) = self.text_of(found, false)
            && let Some(units) = parse_units(text, decimals)
        {
            return Ok(units);
        }
        let kind = if decimals == 0 {
            "an integer"
        } else {
            "a number"
        };
        Err(self.violation(field, format!("{what} is {found}, which is not {kind}")))
    }

    /// Checks a value or a length against the field's range and conditions, and stores it in the slot.
    fn check_measure(&mut self, field: &Field, measure: i128) -> Checked<()> {
        // The first field that must equal a `let` gives the `let` its value.
        if field.range.is_exact
            && let Expression::Name(slot) = field.range.least
            && self.hidden.get(&slot) == Some(&None)
        {
            self.hidden.insert(slot, Some(measure));
            self.slots[slot] = Interval::point(measure);
        }
        let bounds = field.bounds(&self.slots);
        if !bounds.is_some_and(|bounds| bounds.contains(measure)) {
            let found = describe_measure(field, measure);
            let bound = describe_bounds(field, bounds);
            return Err(self.violation(field, format!("{found}, but its bound is {bound}")));
        }
        self.slots[field.slot] = Interval::point(measure);
        if let Some(broken) = field.broken_condition(&self.slots) {
            let found = describe_measure(field, measure);
            let message = format!("{found}, which breaks the rule {}", broken.text);
            return Err(self.violation(field, message));
        }
        Ok(())
    }

    fn take(&mut self, field: &Field, what: &str) -> Checked<&'a InputToken<'a>> {
        self.cursor
            .take()
            .ok_or_else(|| self.violation(field, format!("the input ends before {what}")))
    }

    /// Returns the text of `token`, if it has the right quotes. Only LeetCode's notation has any.
    fn text_of<'t>(&self, token: &'t InputToken, is_quoted: bool) -> Option<&'t str> {
        let needs_quotes = is_quoted && self.notation == Notation::LeetCode;
        match token {
            InputToken::Word(word) if !needs_quotes => Some(word),
            InputToken::Quoted(text) if needs_quotes => Some(text),
            _ => None,
        }
    }

    fn violation(&self, field: &Field, message: String) -> Violation {
        Violation {
            line: self.cursor.line(),
            message,
            rule_line: Some(field.position.line),
        }
    }
}

/// Parses a number into units of its last decimal. A float with more than `decimals` is rounded.
fn parse_units(text: &str, decimals: u32) -> Option<i128> {
    if decimals == 0 {
        return text.parse().ok();
    }
    let float = text.parse::<f64>().ok().filter(|float| float.is_finite())?;
    // With the expected number of decimals, the digits give the units with no rounding error.
    if let Some((_, fraction)) = text.split_once('.')
        && fraction.len() == decimals as usize
        && let Ok(units) = text.replace('.', "").parse()
    {
        return Some(units);
    }
    Some((float * 10_f64.powi(decimals as i32)).round() as i128)
}

/// Writes the start of a message, such as "the length of `a` is 3".
fn describe_measure(field: &Field, measure: i128) -> String {
    if field.has_length() {
        format!("the length of {} is {measure}", field.label)
    } else {
        format!("{} is {}", field.label, show_units(field, measure))
    }
}

/// Writes the field's range with its current value, such as "1..n, which is 1..=2".
fn describe_bounds(field: &Field, bounds: Option<Interval>) -> String {
    let value = match bounds {
        Some(Interval { least, most }) if least == most => show_units(field, least),
        Some(Interval { least, most }) => {
            format!("{}..={}", show_units(field, least), show_units(field, most))
        }
        None => "empty".into(),
    };
    if field.range.text == value {
        value
    } else {
        format!("{}, which is {value}", field.range.text)
    }
}

fn show_units(field: &Field, units: i128) -> String {
    let decimals = field.decimals().unwrap_or(0);
    InputValue::Number { units, decimals }.shown()
}
