//! Parses what follows `where`.
//!
//! A condition is attached to the last field that it names, because it can be decided there. In
//! `[(u: 1..=n, v: 1..=n); m] where u != v`, the condition goes to `v`.

use super::lexer::LexemeKind;
use super::{DescriptionParser, Parsed, Referent};
use crate::description::expression::{Condition, Expression, Relation, Slot};
use crate::description::model::{Field, FieldKind, Total};

/// Each symbol, its relation, and whether the two sides must be swapped for that relation.
const RELATIONS: [(&str, Relation, bool); 6] = [
    ("<=", Relation::AtMost, false),
    ("<", Relation::Less, false),
    (">=", Relation::AtMost, true),
    (">", Relation::Less, true),
    ("==", Relation::Equal, false),
    ("!=", Relation::Unequal, false),
];

impl DescriptionParser<'_> {
    /// Reads the `where` after `field`, if there is one. The `where` may be on a later line.
    pub(super) fn conditions(&mut self, field: &mut Field) -> Parsed<()> {
        let line_ends = (0..)
            .take_while(|&ahead| *self.peek(ahead) == LexemeKind::LineEnd)
            .count();
        if *self.peek(line_ends) != LexemeKind::Name("where") {
            return Ok(());
        }
        self.next += line_ends + 1;
        let start = self.next;
        for condition in self.alternatives(field)? {
            let last = condition.names().into_iter().max();
            self.require(
                !last.is_some_and(|last| is_index_or_sum_within(field, last)),
                start,
                "an array's `where` can limit its sum only as in `sum(a) <= 100`, and can use its index only together with its item",
            )?;
            attach(field, last, &condition);
        }
        Ok(())
    }

    /// Reads conditions with `or` between them. Returns conditions that must all hold.
    fn alternatives(&mut self, field: &mut Field) -> Parsed<Vec<Condition>> {
        let start = self.next;
        let totals_before = count_totals(field);
        let mut alternatives = vec![self.requirements(field)?];
        while self.accept("||") || self.accept_word("or") {
            alternatives.push(self.requirements(field)?);
        }
        if alternatives.len() == 1 {
            return Ok(alternatives.remove(0));
        }
        self.require(
            count_totals(field) == totals_before,
            start,
            "a limit on a sum cannot be a part of `or`; use brackets, as in `sum(a) <= 9 and (… or …)`",
        )?;
        let text = format!("`{}`", self.text_since(start));
        Ok(vec![Condition::any_of(alternatives, text)])
    }

    /// Reads conditions with `and` between them. A limit on a sum goes straight to `field`.
    fn requirements(&mut self, field: &mut Field) -> Parsed<Vec<Condition>> {
        let mut conditions = Vec::new();
        loop {
            if self.is_bracketed_condition_ahead() {
                self.next += 1;
                conditions.extend(self.nested(|parser| parser.alternatives(field))?);
                self.expect(")")?;
            } else if !self.is_earlier_array(self.peek(2), field) && self.accept_call("sum") {
                self.total(field)?;
            } else {
                conditions.extend(self.comparisons()?);
            }
            if !self.accept("&&") && !self.accept_word("and") {
                return Ok(conditions);
            }
        }
    }

    /// Whether a `(` comes next that encloses a comparison, and not just arithmetic.
    fn is_bracketed_condition_ahead(&self) -> bool {
        let mut depth = 0;
        for lexeme in &self.lexemes[self.next..] {
            match lexeme.token {
                LexemeKind::Symbol("(") => depth += 1,
                _ if depth == 0 => return false,
                LexemeKind::Symbol(")") if depth == 1 => return false,
                LexemeKind::Symbol(")") => depth -= 1,
                LexemeKind::Symbol(symbol)
                    if RELATIONS.iter().any(|(known, ..)| *known == symbol) =>
                {
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    /// Whether `token` names an array of numbers that comes before `field`.
    fn is_earlier_array(&self, token: &LexemeKind, field: &Field) -> bool {
        let LexemeKind::Name(name) = token else {
            return false;
        };
        self.variable(name).is_some_and(|variable| {
            matches!(variable.meaning, Referent::Numbers { .. }) && variable.slot < field.slot
        })
    }

    /// Reads a comparison, or a chain of them such as `1 <= n * m <= 1e6`.
    fn comparisons(&mut self) -> Parsed<Vec<Condition>> {
        let start = self.next;
        let mut left = self.expression()?;
        let mut links = Vec::new();
        while let Some(&(_, relation, is_swapped)) =
            RELATIONS.iter().find(|(symbol, ..)| self.accept(symbol))
        {
            let right = self.expression()?;
            let mut sides = left.aligned(right.clone());
            left = right;
            if is_swapped {
                sides.reverse();
            }
            links.push((sides, relation));
        }
        if links.is_empty() {
            return Err(self.unexpected("a comparison, such as `<=`"));
        }
        let text = format!("`{}`", self.text_since(start));
        let condition = |(sides, relation)| Condition {
            sides,
            relation,
            text: text.clone(),
        };
        Ok(links.into_iter().map(condition).collect())
    }

    /// Reads the rest of `sum(TERM) <= LIMIT`, after its `sum(`.
    fn total(&mut self, field: &mut Field) -> Parsed<()> {
        let start = self.next - 2;
        let FieldKind::Array(array) = &mut field.kind else {
            return Err(self.mistake(
                start,
                "`sum` must follow the `]` of an array, as in `a: [1..=9; n] where sum(a) <= 100`",
            ));
        };
        // In `sum(a)`, the name of an array of integers stands for its item.
        let term = if array.item.decimals() == Some(0) && self.is_lone_name_ahead(field.slot) {
            self.next += 1;
            Expression::Name(array.item.slot)
        } else {
            self.whole_number()?
        };
        self.expect(")")?;
        let limit = if self.accept("<") {
            self.whole_number()?.plus(-1)
        } else {
            self.expect("<=")?;
            self.whole_number()?
        };
        let last = term.names().into_iter().max();
        let is_in_item = match &array.item.kind {
            FieldKind::Group { fields, .. } => fields.iter().any(|field| Some(field.slot) == last),
            _ => Some(array.item.slot) == last,
        };
        self.require(
            is_in_item,
            start,
            "`sum` needs a value that each item has once, as in `[(n: 1..=9, m: 1..=9); t] where sum(n) <= 100`",
        )?;
        let is_known_before = limit.names().iter().all(|&slot| slot < field.slot);
        self.require(
            is_known_before,
            start,
            "the limit of a sum may use only names that come before its array",
        )?;

        let allowance = self.new_slot();
        let text = format!("`{}`", self.text_since(start));
        let sides = [term.clone(), Expression::Name(allowance)];
        let condition = Condition {
            sides,
            relation: Relation::AtMost,
            text: text.clone(),
        };
        attach(&mut array.item, last, &condition);
        array.totals.push(Total {
            term,
            limit,
            allowance,
            text,
        });
        Ok(())
    }

    /// Whether a name of `slot` comes next, followed by `)`.
    fn is_lone_name_ahead(&self, slot: Slot) -> bool {
        let LexemeKind::Name(name) = *self.peek(0) else {
            return false;
        };
        *self.peek(1) == LexemeKind::Symbol(")")
            && self
                .scope
                .iter()
                .any(|variable| variable.name == name && variable.slot == slot)
    }
}

fn count_totals(field: &Field) -> usize {
    match &field.kind {
        FieldKind::Array(array) => array.totals.len(),
        _ => 0,
    }
}

/// Whether `slot` is the index or the sum of an array within `field`. No field has such a slot, so
/// a condition cannot be attached to it.
fn is_index_or_sum_within(field: &Field, slot: Slot) -> bool {
    field.all().iter().any(|inner| match &inner.kind {
        FieldKind::Array(array) => {
            array.sum == slot || array.index.as_ref().is_some_and(|index| index.slot == slot)
        }
        _ => false,
    })
}

/// Attaches `condition` to the field within `field` that has the slot `last`, or else to `field`.
fn attach(field: &mut Field, last: Option<Slot>, condition: &Condition) {
    if let FieldKind::Choice(options) = &mut field.kind {
        for option in options {
            attach(option, last, condition);
        }
        return;
    }
    // Slots are numbered in the order of the text, so `last` is in the last child that is not after it.
    let mut children = field.children_mut().iter_mut();
    match children.rfind(|child| Some(child.slot) <= last) {
        Some(child) => attach(child, last, condition),
        None => field.conditions.push(condition.clone()),
    }
}
