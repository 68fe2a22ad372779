//! Parses arrays, and the kinds that stand for one: permutations and binary trees.

use super::kinds::Adjectives;
use super::lexer::LexemeKind;
use super::{DescriptionParser, Parsed, Referent, Variable};
use crate::description::expression::{Expression, Operator, Slot};
use crate::description::model::{
    Arrangement, Array, ArrayLayout, Field, FieldKind, ItemIndex, Range,
};
use crate::description::value::Notation;

impl<'a> DescriptionParser<'a> {
    /// Reads `[ITEM; LENGTH]` or `[ITEM; NAME in RANGE]`.
    pub(super) fn array(&mut self, blank: Field, adjectives: &mut Adjectives) -> Parsed<Field> {
        let start = self.next;
        self.expect("[")?;
        let outside = self.scope.len();
        let index_slot = self.index_name_ahead().map(|name| {
            let slot = self.new_slot();
            let meaning = Referent::Number { decimals: 0 };
            self.scope.push(Variable {
                name,
                slot,
                meaning,
            });
            slot
        });
        let item = self.field_with_inner_names(format!("an item of {}", blank.label))?;
        // The item's names are for the array's `where`, but not for its length.
        let inner = self.scope.split_off(outside);
        self.expect(";")?;
        let (range, index) = match index_slot {
            Some(slot) => self
                .indices(slot)
                .map(|(length, index)| (length, Some(index)))?,
            None => (self.length()?, None),
        };
        self.expect("]")?;
        self.scope.extend(inner);
        let is_inline = adjectives.take("inline") || item.decimals().is_some();
        let layout = if is_inline {
            ArrayLayout::OneLine
        } else {
            ArrayLayout::ItemPerLine
        };
        let order = adjectives.take_order();
        self.require(
            index.is_none() || order.direction.is_none(),
            start,
            "an array with an index cannot be sorted, as that would move its items to other indices",
        )?;
        let array = Array {
            item,
            order,
            layout,
            totals: Vec::new(),
            index,
            sum: self.new_slot(),
        };
        Ok(Field {
            kind: FieldKind::Array(Box::new(array)),
            range,
            ..blank
        })
    }

    /// Returns the name of the open array's index. The item uses that name, but comes before it.
    fn index_name_ahead(&self) -> Option<&'a str> {
        let mut depth = 0;
        for ahead in 0..self.lexemes.len() - self.next {
            match self.peek(ahead) {
                LexemeKind::Symbol("(" | "[" | "{") => depth += 1,
                LexemeKind::Symbol(")" | "]" | "}") => depth -= 1,
                LexemeKind::Symbol(";") if depth == 0 => {
                    return match (self.peek(ahead + 1), self.peek(ahead + 2)) {
                        (LexemeKind::Name(name), LexemeKind::Name("in")) => Some(name),
                        _ => None,
                    };
                }
                _ => {}
            }
        }
        None
    }

    /// Reads `NAME in RANGE`. Returns the number of values in the range, and the index.
    fn indices(&mut self, slot: Slot) -> Parsed<(Range, ItemIndex)> {
        let is_index = *self.peek(1) == LexemeKind::Name("in");
        self.require(is_index, self.next, "expected an index, as in `i in 1..=n`")?;
        self.next += 2;
        let start = self.next;
        let Range {
            least,
            most,
            is_exact,
            text,
        } = self.length()?;
        self.require(
            !is_exact,
            start,
            "an index needs a range, as in `i in 1..=n`",
        )?;
        let count = Expression::binary(Operator::Subtract, most.clone(), least.clone()).plus(1);
        let length = Expression::binary(Operator::Max, count, Expression::Number(0));
        let index = ItemIndex {
            slot,
            first: least,
            last: most,
        };
        Ok((Range::exactly(length, format!("the size of {text}")), index))
    }

    /// Reads the rest of `permutation(n)`, which is short for `distinct [1..=n; n]`.
    pub(super) fn permutation(&mut self, blank: Field) -> Parsed<Field> {
        let mut item = self.blank_field(format!("an item of {}", blank.label));
        let range = self.count()?;
        let least = self.first_number()?;
        self.expect(")")?;
        let most = Expression::binary(Operator::Add, least.clone(), range.most.clone()).plus(-1);
        let text = format!("a permutation of {} numbers", range.text);
        item.range = Range {
            least,
            most,
            is_exact: false,
            text,
        };
        let order = Arrangement {
            direction: None,
            is_distinct: true,
        };
        let array = Array {
            item,
            order,
            layout: ArrayLayout::OneLine,
            totals: Vec::new(),
            index: None,
            sum: self.new_slot(),
        };
        Ok(Field {
            kind: FieldKind::Array(Box::new(array)),
            range,
            ..blank
        })
    }

    /// Reads the rest of `binary_tree(ARRAY)`.
    pub(super) fn binary_tree(&mut self, blank: Field) -> Parsed<Field> {
        let start = self.next - 2;
        self.require(
            self.notation == Notation::LeetCode,
            start,
            "`binary_tree` works only in a LeetCode problem; use `tree(n)` or `parents(n)`",
        )?;
        let mut field = self.nested(|parser| parser.kind(blank))?;
        match &mut field.kind {
            FieldKind::Array(array) if array.item.decimals() == Some(0) => {
                array.layout = ArrayLayout::BinaryTree
            }
            _ => return Err(self.mistake(start + 2, "expected an array of integers")),
        }
        self.expect(")")?;
        Ok(field)
    }
}
