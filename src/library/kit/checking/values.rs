//! Compares LeetCode's values rather than their text: `[1, 2]` is `[1,2]`.
//!
//! The two texts are walked side by side, so a list of any length takes no memory. Only a list that
//! may be in any order has to be read whole first, which `unordered` does.

use super::stream::Mismatch;
use super::tolerance::Tolerance;
use super::unordered::{MOST_KEPT, Summary};
use crate::kit::leetcode::value::{Value, ValueKind, ValueReader};
use std::cmp::Ordering;
use std::io::{BufRead, Error};

/// LeetCode prints five decimals.
const USUAL_ERROR: f64 = 1e-5;
/// From here on, a float cannot tell two neighbouring integers apart.
pub(super) const EXACT_FLOATS: f64 = (1_u64 << 53) as f64;
const ANSWER: &str = "the answer";
const OUTPUT: &str = "the output";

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

struct ValueWalk<'a> {
    rules: &'a Values,
    answer: ValueReader<'a>,
    output: ValueReader<'a>,
}

/// Why a walk ended early.
enum Stop {
    Differs(Mismatch),
    CannotTell(String),
}

/// An answer that is no list of values is an error; such an output is only wrong.
impl From<crate::Error> for Stop {
    fn from(error: crate::Error) -> Self {
        Self::CannotTell(format!("cannot read the answer: {error}"))
    }
}

impl<'a> ValueWalk<'a> {
    fn all(&mut self) -> Result<(), Stop> {
        while !self.answer.ahead()?.is_empty() {
            skip_labels(&mut self.answer)?;
            // In place of a whole value, `_` stands for one that the statement does not give.
            if self.answer.accept("_")? {
                self.in_output(|output| output.value(OUTPUT))?;
            } else {
                self.value(0)?;
            }
        }
        let has_ended = self.in_output(|output| output.ahead().map(str::is_empty))?;
        self.require(has_ended)
    }

    /// Passes one value in both texts. It lies within `depth` lists.
    fn value(&mut self, depth: usize) -> Result<(), Stop> {
        let is_list = self.answer.ahead()?.starts_with('[');
        let gives_list = self.in_output(|output| Ok(output.ahead()?.starts_with('[')))?;
        self.require(is_list == gives_list)?;
        if !is_list {
            let wanted = self.answer.value(ANSWER)?;
            let given = self.in_output(|output| output.value(OUTPUT))?;
            return self.rules.compare(&wanted, &given);
        } else if self.rules.is_free(depth) {
            return self.unordered_list(depth);
        }
        self.answer.open_list(ANSWER, depth)?;
        self.in_output(|output| output.open_list(OUTPUT, depth))?;
        for index in 0.. {
            let has_item = self.answer.has_item(ANSWER, index == 0)?;
            let gives_item = self.in_output(|output| output.has_item(OUTPUT, index == 0))?;
            self.require(has_item == gives_item)?;
            if !has_item {
                break;
            }
            self.value(depth + 1)?;
        }
        Ok(())
    }

    fn unordered_list(&mut self, depth: usize) -> Result<(), Stop> {
        let (rules, start) = (self.rules, self.here());
        let wanted = Summary::read(&mut self.answer, rules, ANSWER, depth)?;
        let given = self.in_output(|output| Summary::read(output, rules, OUTPUT, depth))?;
        match (wanted.list, given.list) {
            _ if wanted.digest == given.digest => Ok(()),
            (Some(mut wanted), Some(mut given)) => {
                rules.sort(&mut wanted, depth);
                rules.sort(&mut given, depth);
                rules.compare(&wanted, &given)
            }
            _ if wanted.count == given.count && wanted.has_floats => {
                Err(Stop::CannotTell(format!(
                    "floats in any order are given their tolerance only in a list of up to {MOST_KEPT} values"
                )))
            }
            _ => Err(Stop::Differs(start)),
        }
    }

    fn in_output<T>(
        &mut self,
        read: impl FnOnce(&mut ValueReader<'a>) -> crate::Result<T>,
    ) -> Result<T, Stop> {
        read(&mut self.output).map_err(|_| Stop::Differs(self.here()))
    }

    fn require(&self, is_same: bool) -> Result<(), Stop> {
        if is_same { Ok(()) } else { Err(Stop::Differs(self.here())) }
    }

    fn here(&self) -> Mismatch {
        between(self.answer.offset(), self.output.offset())
    }
}

impl Values {
    pub fn first_mismatch(
        &self,
        expected: impl BufRead,
        actual: impl BufRead,
    ) -> std::io::Result<Option<Mismatch>> {
        let (answer, output) = (ValueReader::of_stream(expected), ValueReader::of_stream(actual));
        let walked = ValueWalk { rules: self, answer, output }.all();
        match walked {
            Ok(()) => Ok(None),
            Err(Stop::Differs(mismatch)) => Ok(Some(mismatch)),
            Err(Stop::CannotTell(why)) => Err(Error::other(why)),
        }
    }

    /// Whether a list that lies within `depth` others may be in any order.
    pub fn is_free(&self, depth: usize) -> bool {
        if depth == 0 { self.any_order.outer } else { self.any_order.inner }
    }

    fn sort(&self, value: &mut Value, depth: usize) {
        if let ValueKind::List(items) = &mut value.kind {
            items.iter_mut().for_each(|item| self.sort(item, depth + 1));
            if self.is_free(depth) {
                items.sort_by(|a, b| self.order(a, b));
            }
        }
    }

    /// Any order will do, as long as equal values come together.
    fn order(&self, a: &Value, b: &Value) -> Ordering {
        let rank = |value: &Value| match value.kind {
            ValueKind::Null => 0,
            ValueKind::Boolean(truth) => 1 + u8::from(truth),
            ValueKind::Integer(_) | ValueKind::Float(_) => 3,
            ValueKind::Text(_) => 4,
            ValueKind::List(_) => 5,
        };
        match (&a.kind, &b.kind, number(a).zip(number(b))) {
            (ValueKind::Integer(a), ValueKind::Integer(b), _) => a.cmp(b),
            (_, _, Some((a, b))) => a.total_cmp(&b),
            (ValueKind::Text(a), ValueKind::Text(b), _) if self.ignores_case => {
                a.to_ascii_lowercase().cmp(&b.to_ascii_lowercase())
            }
            (ValueKind::Text(a), ValueKind::Text(b), _) => a.cmp(b),
            (ValueKind::List(a), ValueKind::List(b), _) => {
                let mut orders = a.iter().zip(b).map(|(a, b)| self.order(a, b));
                orders.find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
            }
            _ => rank(a).cmp(&rank(b)),
        }
    }

    /// For two values whose lists, if they are free, have been sorted.
    fn compare(&self, wanted: &Value, given: &Value) -> Result<(), Stop> {
        let is_same = match (&wanted.kind, &given.kind, number(wanted).zip(number(given))) {
            (ValueKind::List(a), ValueKind::List(b), _) => {
                a.iter().zip(b).try_for_each(|(a, b)| self.compare(a, b))?;
                a.len() == b.len()
            }
            // `2.00000` is the integer 2. A relative error would pass a large integer's neighbours.
            (ValueKind::Integer(_), ValueKind::Float(_), Some((a, b)))
                if self.tolerance.is_none() =>
            {
                a.abs() < EXACT_FLOATS && (a - b).abs() <= USUAL_ERROR
            }
            (ValueKind::Float(_), _, Some((a, b))) | (_, ValueKind::Float(_), Some((a, b))) => {
                let usual = Tolerance { absolute: USUAL_ERROR, relative: 0.0 };
                self.tolerance.unwrap_or(usual).is_close(a, b)
            }
            _ => self.order(wanted, given).is_eq(),
        };
        if is_same { Ok(()) } else { Err(Stop::Differs(between(wanted.offset, given.offset))) }
    }
}

/// Whether an answer has `_` in place of a whole value, as `2, nums = _` has.
pub fn leaves_a_value_open(answer: impl BufRead) -> std::io::Result<bool> {
    let mut reader = ValueReader::of_stream(answer);
    let mut search = || -> crate::Result<bool> {
        while !reader.ahead()?.is_empty() {
            skip_labels(&mut reader)?;
            if reader.accept("_")? {
                return Ok(true);
            }
            skip_value(&mut reader, 0)?;
        }
        Ok(false)
    };
    search().map_err(|error| Error::other(format!("cannot read the answer: {error}")))
}

fn skip_labels(answer: &mut ValueReader) -> crate::Result<()> {
    if answer.accept("Output")? {
        answer.accept(":")?;
    }
    answer.skip_label()
}

/// Passes a value that lies within `depth` lists, and keeps none of it.
fn skip_value(answer: &mut ValueReader, depth: usize) -> crate::Result<()> {
    if !answer.ahead()?.starts_with('[') {
        return answer.value(ANSWER).map(drop);
    }
    answer.open_list(ANSWER, depth)?;
    let mut is_first = true;
    while answer.has_item(ANSWER, std::mem::take(&mut is_first))? {
        skip_value(answer, depth + 1)?;
    }
    Ok(())
}

fn number(value: &Value) -> Option<f64> {
    match value.kind {
        ValueKind::Integer(integer) => Some(integer as f64),
        ValueKind::Float(float) => Some(float),
        _ => None,
    }
}

fn between(expected: usize, actual: usize) -> Mismatch {
    Mismatch { expected: expected as u64, actual: actual as u64 }
}
