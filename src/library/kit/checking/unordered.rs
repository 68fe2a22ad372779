//! Reads a list that may be in any order, in bounded memory.
//!
//! Its digest is made from the sum of its items' digests, which no order changes. Two lists with
//! one digest are the same. Two that differ may still agree within a tolerance, and a person wants
//! to see which item is wrong. So the values are kept too, as long as they are not too many.

use super::values::{EXACT_FLOATS, Values};
use crate::Result;
use crate::kit::leetcode::value::{Value, ValueKind, ValueReader};
use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};

/// Each takes up to about a hundred bytes.
pub const MOST_KEPT: usize = 2_000_000;

#[derive(Default)]
pub struct Summary {
    pub digest: u64,
    /// Of its values at every depth.
    pub count: usize,
    pub has_floats: bool,
    /// Nothing if it has too many values.
    pub list: Option<Value>,
}

impl Summary {
    /// Of the list that comes next, which lies within `depth` others.
    pub fn read(
        reader: &mut ValueReader,
        rules: &Values,
        what: &str,
        depth: usize,
    ) -> Result<Self> {
        let mut summary = Self::default();
        let (list, digest) = summary.add(reader, rules, what, depth)?;
        Ok(Self { digest, list: (summary.count <= MOST_KEPT).then_some(list), ..summary })
    }

    /// Reads one value, and returns it with its digest.
    fn add(
        &mut self,
        reader: &mut ValueReader,
        rules: &Values,
        what: &str,
        depth: usize,
    ) -> Result<(Value, u64)> {
        self.count += 1;
        if !reader.ahead()?.starts_with('[') {
            let value = reader.value(what)?;
            self.has_floats |= matches!(value.kind, ValueKind::Float(_));
            let digest = digest_of_scalar(&value.kind, rules.ignores_case);
            return Ok((value, digest));
        }
        let (offset, mut items, mut combined) = (reader.offset(), Vec::new(), 0_u64);
        let mut is_first = true;
        reader.open_list(what, depth)?;
        while reader.has_item(what, std::mem::take(&mut is_first))? {
            let (item, digest) = self.add(reader, rules, what, depth + 1)?;
            combined = match rules.is_free(depth) {
                true => combined.wrapping_add(digest),
                false => digest_of((combined, digest)),
            };
            if self.count <= MOST_KEPT {
                items.push(item);
            }
        }
        items.shrink_to_fit();
        Ok((Value { kind: ValueKind::List(items), line: 0, offset }, digest_of((b'[', combined))))
    }
}

fn digest_of_scalar(kind: &ValueKind, ignores_case: bool) -> u64 {
    match *kind {
        ValueKind::Null | ValueKind::List(_) => digest_of(b'n'),
        ValueKind::Boolean(truth) => digest_of((b'b', truth)),
        ValueKind::Integer(integer) => digest_of((b'i', integer)),
        ValueKind::Float(float) if float.fract() == 0.0 && float.abs() < EXACT_FLOATS => {
            digest_of((b'i', float as i128))
        }
        ValueKind::Float(float) => digest_of((b'f', float.to_bits())),
        ValueKind::Text(ref text) if ignores_case => digest_of((b't', text.to_ascii_lowercase())),
        ValueKind::Text(ref text) => digest_of((b't', text)),
    }
}

fn digest_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
