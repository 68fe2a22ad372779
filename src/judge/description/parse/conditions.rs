//! What follows `where`. A condition goes to the last field that it names, as that decides it.

use super::lexer::LexemeKind;
use super::{DescriptionParser, Parsed};
use crate::description::expression::{Condition, Expression, Relation, Slot};
use crate::description::model::{Field, FieldKind, Total};

/// Each symbol, its relation, and whether that takes the two sides the other way round.
const RELATIONS: [(&str, Relation, bool); 6] = [
    ("<=", Relation::AtMost, false),
    ("<", Relation::Less, false),
    (">=", Relation::AtMost, true),
    (">", Relation::Less, true),
    ("==", Relation::Equal, false),
    ("!=", Relation::Unequal, false),
];

impl DescriptionParser<'_> {
    pub(super) fn conditions(&mut self, field: &mut Field) -> Parsed<()> {
        let line_ends = (0..)
            .take_while(|&ahead| *self.peek(ahead) == LexemeKind::LineEnd)
            .count();
        if *self.peek(line_ends) != LexemeKind::Name("where") {
            return Ok(());
        }
        self.next += line_ends + 1;
        loop {
            match self.accept_call("sum") {
                true => self.total(field)?,
                false => self.comparisons(field)?,
            }
            if !self.accept("&&") && !self.accept_word("and") {
                return Ok(());
            }
        }
    }

    /// As in a statement, they may form a chain: `1 <= n * m <= 1e6`.
    fn comparisons(&mut self, field: &mut Field) -> Parsed<()> {
        let (start, mut left) = (self.next, self.expression()?);
        let mut links = Vec::new();
        while let Some(&(_, relation, is_turned)) =
            RELATIONS.iter().find(|(symbol, ..)| self.accept(symbol))
        {
            let right = self.expression()?;
            let mut sides = std::mem::replace(&mut left, right.clone()).aligned(right);
            if is_turned {
                sides.reverse();
            }
            links.push((sides, relation));
        }
        if links.is_empty() {
            return Err(self.unexpected("a comparison, such as `<=`"));
        }
        for (sides, relation) in links {
            let condition = Condition {
                sides,
                relation,
                text: format!("`{}`", self.text_since(start)),
            };
            attach(field, condition.names().into_iter().max(), &condition);
        }
        Ok(())
    }

    fn total(&mut self, field: &mut Field) -> Parsed<()> {
        let start = self.next - 2;
        let FieldKind::Array(array) = &mut field.kind else {
            return Err(self.mistake(start, "a sum's bound follows the `]` of its array"));
        };
        let is_own_name = |name| {
            self.scope
                .iter()
                .any(|variable| variable.name == name && variable.slot == field.slot)
        };
        let term = match (self.peek(0), self.peek(1)) {
            (&LexemeKind::Name(name), LexemeKind::Symbol(")"))
                if is_own_name(name) && array.item.decimals() == Some(0) =>
            {
                self.next += 1;
                Expression::Name(array.item.slot)
            }
            _ => self.whole_number()?,
        };
        self.expect(")")?;
        let limit = match self.accept("<") {
            true => self.whole_number()?.plus(-1),
            false => self.expect("<=").and_then(|()| self.whole_number())?,
        };
        let last = term.names().into_iter().max();
        let is_in_item = match &array.item.kind {
            FieldKind::Group { fields, .. } => fields.iter().any(|field| Some(field.slot) == last),
            _ => Some(array.item.slot) == last,
        };
        self.require(
            is_in_item,
            start,
            "a sum must be of something that each item has once",
        )?;
        let is_known_before = limit.names().iter().all(|&slot| slot < field.slot);
        self.require(
            is_known_before,
            start,
            "a sum's bound may use only names before its array",
        )?;

        let (allowance, text) = (self.new_slot(), format!("`{}`", self.text_since(start)));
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
}

/// Gives it to the field within `field` that has the slot `last`, or else to `field` itself.
fn attach(field: &mut Field, last: Option<Slot>, condition: &Condition) {
    if let FieldKind::Choice(options) = &mut field.kind {
        return options
            .iter_mut()
            .for_each(|option| attach(option, last, condition));
    }
    match field
        .children_mut()
        .iter_mut()
        .rfind(|child| Some(child.slot) <= last)
    {
        Some(child) => attach(child, last, condition),
        None => field.conditions.push(condition.clone()),
    }
}
