//! Reads an input by its description, and finds the first thing that this forbids.
//!
//! The number that a `let` names is not in the input. A first reading takes it from the first
//! field that must equal it, and a second reading then holds every bound to that.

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

/// How an input departs from its description.
pub struct Breach {
    /// In the input.
    pub line: u64,
    pub message: String,
    /// The line of the description that forbids it.
    pub rule_line: Option<usize>,
}

type Checked<T> = Result<T, Breach>;

struct Checker<'a> {
    form: Notation,
    cursor: Cursor<'a>,
    slots: Vec<Interval>,
    /// The value of each `let`, once it is known.
    hidden: BTreeMap<Slot, Option<i128>>,
}

/// If the values are legal, the first line that they are not spread over as described, if any.
pub fn check(root: &Field, slot_count: usize, form: Notation, text: &str) -> Checked<Option<u64>> {
    let unreadable = |error: judgekit::Error| Breach {
        line: 1,
        message: error.to_string(),
        rule_line: None,
    };
    let tokens = tokens::of(text, form).map_err(unreadable)?;
    let mut start = Cursor::new(&tokens, form);
    loop {
        let hidden = root
            .children()
            .iter()
            .filter(|field| field.is_hidden)
            .map(|field| (field.slot, None));
        let slots = vec![Interval::ANY; slot_count];
        let mut checker = Checker {
            form,
            cursor: start,
            slots,
            hidden: hidden.collect(),
        };
        checker.lines(root.children())?;
        if !checker.hidden.is_empty() {
            checker.cursor = start;
            checker.lines(root.children())?;
        }
        start = checker.cursor;
        if start.is_at_end() {
            return Ok(start.stray_line);
        }
        // One file of LeetCode's may hold several cases.
        if form == Notation::Plain
            && let Some(extra) = start.take()
        {
            let message = format!("the input should have ended, but goes on with {extra}");
            return Err(Breach {
                line: start.line(),
                message,
                rule_line: None,
            });
        }
    }
}

impl<'a> Checker<'a> {
    fn field(&mut self, field: &Field) -> Checked<InputValue> {
        match &field.kind {
            &FieldKind::Number { decimals } => {
                let units = self.number(field, &field.label, decimals)?;
                self.hold_measure(field, units)?;
                Ok(InputValue::Number { units, decimals })
            }
            FieldKind::Fixed { text, is_quoted } => {
                let found = self.take(field, &field.label)?;
                if self.text_of(found, *is_quoted) != Some(text) {
                    return Err(
                        self.breach(field, format!("{} is {found}, and not {text}", field.label))
                    );
                }
                self.hold_measure(field, 0)
                    .map(|()| InputValue::Text(text.clone()))
            }
            FieldKind::Word { alphabet, order } => self.word(field, alphabet, *order),
            FieldKind::Group { fields, is_tall } => {
                self.hold_measure(field, 0)?;
                match is_tall {
                    true => self.lines(fields),
                    false => self
                        .within_list(field, |this| this.row(fields))
                        .map(InputValue::Row),
                }
            }
            FieldKind::Choice(options) => self.choice(field, options),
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
                Some(&Some(value)) => self.hold_measure(field, value)?,
                Some(None) => {
                    self.slots[field.slot] = field.bounds(&self.slots).unwrap_or(Interval::ANY)
                }
                None => values.push(self.field(field)?),
            }
        }
        self.cursor.end_line();
        Ok(InputValue::Lines(values))
    }

    /// The first option that fits is taken. One that keeps to the input's lines comes before others.
    fn choice(&mut self, field: &Field, options: &[Field]) -> Checked<InputValue> {
        let (start, mut failures, mut astray) = (self.cursor, Vec::new(), None);
        for option in options {
            self.cursor = start;
            match self.field(option) {
                Ok(value) if self.cursor.stray_line == start.stray_line => return Ok(value),
                Ok(_) => astray = astray.or(Some(option)),
                Err(breach) => failures.push((self.cursor.next, breach)),
            }
        }
        self.cursor = start;
        if let Some(option) = astray {
            return self.field(option);
        }
        let (furthest, breach) = failures
            .into_iter()
            .max_by_key(|(progress, _)| *progress)
            .expect("all have failed");
        let found = self.take(field, &field.label)?;
        if furthest > self.cursor.next {
            self.cursor.next = furthest;
            return Err(breach);
        }
        Err(self.breach(
            field,
            format!("{found} fits none of the choices for {}", field.label),
        ))
    }

    /// A float with more decimals than the description's is rounded.
    fn number(&mut self, field: &Field, what: &str, decimals: u32) -> Checked<i128> {
        let found = self.take(field, what)?;
        let units = self.text_of(found, false).and_then(|text| match decimals {
            0 => text.parse().ok(),
            _ => {
                let float = text.parse::<f64>().ok().filter(|float| float.is_finite())?;
                let is_exact = text
                    .split_once('.')
                    .is_some_and(|(_, fraction)| fraction.len() == decimals as usize);
                let exact = text.replace('.', "").parse().ok().filter(|_| is_exact);
                Some(exact.unwrap_or((float * 10_f64.powi(decimals as i32)).round() as i128))
            }
        });
        let kind = if decimals == 0 {
            "whole number"
        } else {
            "number"
        };
        units.ok_or_else(|| self.breach(field, format!("{what} is {found}, which is no {kind}")))
    }

    /// Holds a value or a length to its field's range and conditions, and gives it to the slot.
    fn hold_measure(&mut self, field: &Field, measure: i128) -> Checked<()> {
        let shown = |units| {
            InputValue::Number {
                units,
                decimals: field.decimals().unwrap_or(0),
            }
            .shown()
        };
        let found = || match field.has_length() {
            true => format!("the length of {} is {measure}", field.label),
            false => format!("{} is {}", field.label, shown(measure)),
        };
        if let (true, Expression::Name(slot)) = (field.range.is_exact, &field.range.least)
            && let Some(unknown @ None) = self.hidden.get_mut(slot)
        {
            (*unknown, self.slots[*slot]) = (Some(measure), Interval::point(measure));
        }
        let bounds = field.bounds(&self.slots);
        if !bounds.is_some_and(|bounds| bounds.contains(measure)) {
            let here = match bounds {
                Some(Interval { least, most }) if least == most => shown(least),
                Some(Interval { least, most }) => format!("{}..={}", shown(least), shown(most)),
                None => "empty".into(),
            };
            let bound = match &field.range.text {
                text if *text == here => here,
                text => format!("{text}, which is {here}"),
            };
            return Err(self.breach(field, format!("{}, but its bound is {bound}", found())));
        }
        self.slots[field.slot] = Interval::point(measure);
        match field
            .conditions
            .iter()
            .find(|condition| !condition.may_hold(&self.slots))
        {
            Some(broken) => Err(self.breach(
                field,
                format!("{}, against the rule {}", found(), broken.text),
            )),
            None => Ok(()),
        }
    }

    fn take(&mut self, field: &Field, what: &str) -> Checked<&'a InputToken<'a>> {
        self.cursor
            .take()
            .ok_or_else(|| self.breach(field, format!("the input ends before {what}")))
    }

    fn text_of<'t>(&self, token: &'t InputToken, is_quoted: bool) -> Option<&'t str> {
        match (token, is_quoted && self.form == Notation::LeetCode) {
            (InputToken::Word(word), false) => Some(word),
            (InputToken::Quoted(text), true) => Some(text),
            _ => None,
        }
    }

    fn breach(&self, field: &Field, message: String) -> Breach {
        Breach {
            line: self.cursor.line(),
            message,
            rule_line: Some(field.position.line),
        }
    }
}
