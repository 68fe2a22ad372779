//! Compares LeetCode's values rather than their text: `[1, 2]` is `[1,2]`.

use super::compare::{Mismatch, Tolerance};
use crate::kit::leetcode::value::{Kind, Reader, Value};
use std::cmp::Ordering;
use std::io::{BufRead, Error, Result};

/// LeetCode prints five decimals.
const USUAL_ERROR: f64 = 1e-5;

/// Which lists may have their items in any order.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct AnyOrder {
    /// The list that is the whole answer.
    pub outer: bool,
    /// The lists within it.
    pub inner: bool,
}

pub(super) struct Values {
    pub any_order: AnyOrder,
    pub tolerance: Option<Tolerance>,
    pub ignores_case: bool,
}

impl Values {
    /// An answer that is no list of values is an error; such an output is only wrong.
    pub fn first_mismatch(
        &self,
        mut expected: impl BufRead,
        mut actual: impl BufRead,
    ) -> Result<Option<Mismatch>> {
        let (mut answer, mut output) = (String::new(), Vec::new());
        expected.read_to_string(&mut answer)?;
        actual.read_to_end(&mut output)?;
        let output = match std::str::from_utf8(&output) {
            Ok(output) => output,
            Err(error) => return Ok(Some(between(0, error.valid_up_to()))),
        };
        let (mut answer, mut output) = (Reader::of_text(&answer), Reader::of_text(output));
        let unreadable = |error| Error::other(format!("cannot read the answer: {error}"));
        while !answer.ahead().map_err(unreadable)?.is_empty() {
            if answer.accept("Output").map_err(unreadable)? {
                answer.accept(":").map_err(unreadable)?;
            }
            let mut wanted = answer.labelled_value("the answer").map_err(unreadable)?;
            let Ok(mut given) = output.value("the output") else {
                return Ok(Some(between(wanted.offset, output.offset())));
            };
            self.sort(&mut wanted, self.any_order.outer);
            self.sort(&mut given, self.any_order.outer);
            if let Some(mismatch) = self.difference(&wanted, &given) {
                return Ok(Some(mismatch));
            }
        }
        let has_ended = output.ahead().is_ok_and(str::is_empty);
        Ok((!has_ended).then(|| between(answer.offset(), output.offset())))
    }

    fn sort(&self, value: &mut Value, is_free: bool) {
        if let Kind::List(items) = &mut value.kind {
            items.iter_mut().for_each(|item| self.sort(item, self.any_order.inner));
            if is_free {
                items.sort_by(|a, b| self.order(a, b));
            }
        }
    }

    /// Any order will do, as long as equal values come together.
    fn order(&self, a: &Value, b: &Value) -> Ordering {
        let rank = |value: &Value| match value.kind {
            Kind::Null => 0,
            Kind::Boolean(truth) => 1 + u8::from(truth),
            Kind::Integer(_) | Kind::Float(_) => 3,
            Kind::Text(_) => 4,
            Kind::List(_) => 5,
        };
        match (&a.kind, &b.kind, number(a).zip(number(b))) {
            (Kind::Integer(a), Kind::Integer(b), _) => a.cmp(b),
            (_, _, Some((a, b))) => a.total_cmp(&b),
            (Kind::Text(a), Kind::Text(b), _) if self.ignores_case => {
                a.to_ascii_lowercase().cmp(&b.to_ascii_lowercase())
            }
            (Kind::Text(a), Kind::Text(b), _) => a.cmp(b),
            (Kind::List(a), Kind::List(b), _) => {
                let mut orders = a.iter().zip(b).map(|(a, b)| self.order(a, b));
                orders.find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
            }
            _ => rank(a).cmp(&rank(b)),
        }
    }

    fn difference(&self, wanted: &Value, given: &Value) -> Option<Mismatch> {
        let tolerance = self.tolerance.unwrap_or(Tolerance::either(USUAL_ERROR));
        let is_same = match (&wanted.kind, &given.kind, number(wanted).zip(number(given))) {
            (Kind::List(a), Kind::List(b), _) => {
                let within = a.iter().zip(b).find_map(|(a, b)| self.difference(a, b));
                return within
                    .or((a.len() != b.len()).then(|| between(wanted.offset, given.offset)));
            }
            (Kind::Float(_), _, Some((a, b))) | (_, Kind::Float(_), Some((a, b))) => {
                tolerance.is_close(a, b)
            }
            _ => self.order(wanted, given).is_eq(),
        };
        (!is_same).then(|| between(wanted.offset, given.offset))
    }
}

fn number(value: &Value) -> Option<f64> {
    match value.kind {
        Kind::Integer(integer) => Some(integer as f64),
        Kind::Float(float) => Some(float),
        _ => None,
    }
}

fn between(expected: usize, actual: usize) -> Mismatch {
    Mismatch { expected: expected as u64, actual: actual as u64 }
}
