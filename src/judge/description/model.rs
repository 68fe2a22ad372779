//! A description as data: a tree of fields.

use super::expression::{Condition, Expression, Interval, Slot};

/// One thing in the input.
///
/// Each field has a *measure*: the value of a number, or else the field's length. The field's slot
/// holds that measure, which is all that a later bound can know about the field.
#[derive(Clone)]
pub struct Field {
    /// The field's name in an error message.
    pub label: String,
    pub position: Position,
    pub slot: Slot,
    pub kind: FieldKind,
    /// The bounds of the measure.
    pub range: Range,
    /// The conditions that can be decided as soon as this field has its measure.
    pub conditions: Vec<Condition>,
    /// Whether this is a `let`, which names a number that is not in the input.
    pub is_hidden: bool,
    pub starts_line: bool,
}

#[derive(Clone)]
pub enum FieldKind {
    /// An integer or a float. A float is kept as an integer: 1.50 is 150 *units* with two decimals.
    Number {
        decimals: u32,
    },
    /// A constant, such as `"pop"` or `true`.
    Fixed {
        text: String,
        is_quoted: bool,
    },
    Word {
        alphabet: Vec<char>,
        order: Arrangement,
    },
    /// A tuple in `(...)`, or a block of lines in `{...}`.
    Group {
        fields: Vec<Field>,
        is_multiline: bool,
    },
    Array(Box<Array>),
    /// The options of `a | b`. They all share the slot of the choice's field.
    Choice(Vec<Field>),
    Graph(Box<Graph>),
    /// The parent of each vertex but the root, which is numbered `first`.
    Parents {
        first: Expression,
    },
}

#[derive(Clone)]
pub struct Array {
    pub item: Field,
    pub order: Arrangement,
    pub layout: ArrayLayout,
    pub totals: Vec<Total>,
    pub index: Option<ItemIndex>,
    /// The slot for the sum of the items, which a later bound names as `sum(a)`.
    pub sum: Slot,
}

/// The `i` of `[1..=i; i in 1..=n]`, which has another value for each item.
#[derive(Clone)]
pub struct ItemIndex {
    pub slot: Slot,
    pub first: Expression,
    pub last: Expression,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ArrayLayout {
    OneLine,
    ItemPerLine,
    /// The items are the nodes from left to right, and are written in level order.
    BinaryTree,
}

/// The order of an array's items, or of a word's letters.
#[derive(Clone, Copy, Default)]
pub struct Arrangement {
    pub direction: Option<Direction>,
    pub is_distinct: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Up,
    Down,
}

/// `sum(term) <= limit`, over an array's items.
#[derive(Clone)]
pub struct Total {
    pub term: Expression,
    pub limit: Expression,
    /// The slot for the most that the next item may add. The item has a condition that uses it.
    pub allowance: Slot,
    pub text: String,
}

/// A list of edges. The measure of its field is the number of edges.
#[derive(Clone)]
pub struct Graph {
    pub vertices: Expression,
    /// The number of the first vertex.
    pub first: Expression,
    pub traits: Traits,
    /// What follows the two ends of each edge, such as a weight.
    pub extras: Vec<Field>,
}

/// What a graph must be like.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Traits {
    /// No edge is a loop, and no edge comes twice.
    pub is_simple: bool,
    /// The graph is connected if the directions of its edges are ignored.
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
    /// Each edge has its lower end first.
    pub is_ordered: bool,
}

/// The bounds of a measure. Both ends are included.
#[derive(Clone)]
pub struct Range {
    pub least: Expression,
    pub most: Expression,
    /// Whether the range was written as one value.
    pub is_exact: bool,
    pub text: String,
}

/// A place in the text of a description. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// What is wrong with a description.
#[derive(Debug)]
pub struct Mistake {
    pub position: Position,
    pub message: String,
}

impl Field {
    /// Returns the measures that the field's range allows, or `None` if there are none.
    pub fn bounds(&self, slots: &[Interval]) -> Option<Interval> {
        let mut least = self.range.least.evaluate(slots)?.least;
        if self.has_length() {
            least = least.max(0);
        }
        Interval::new(least, self.range.most.evaluate(slots)?.most)
    }

    /// Returns the first of the field's conditions that cannot hold with these `slots`.
    pub fn broken_condition(&self, slots: &[Interval]) -> Option<&Condition> {
        self.conditions
            .iter()
            .find(|condition| !condition.may_hold(slots))
    }

    pub fn has_length(&self) -> bool {
        matches!(
            self.kind,
            FieldKind::Word { .. }
                | FieldKind::Array(_)
                | FieldKind::Graph(_)
                | FieldKind::Parents { .. }
        )
    }

    /// Returns the number of decimals, if the field is a number or a choice among numbers.
    pub fn decimals(&self) -> Option<u32> {
        match &self.kind {
            FieldKind::Number { decimals } => Some(*decimals),
            FieldKind::Choice(options) => {
                let first = options[0].decimals();
                first.filter(|_| options.iter().all(|option| option.decimals() == first))
            }
            _ => None,
        }
    }

    pub fn children(&self) -> &[Field] {
        match &self.kind {
            FieldKind::Group { fields, .. } | FieldKind::Choice(fields) => fields,
            FieldKind::Array(array) => std::slice::from_ref(&array.item),
            FieldKind::Graph(graph) => &graph.extras,
            _ => &[],
        }
    }

    pub fn children_mut(&mut self) -> &mut [Field] {
        match &mut self.kind {
            FieldKind::Group { fields, .. } | FieldKind::Choice(fields) => fields,
            FieldKind::Array(array) => std::slice::from_mut(&mut array.item),
            FieldKind::Graph(graph) => &mut graph.extras,
            _ => &mut [],
        }
    }

    /// Returns this field and all the fields within it, in the order of the text.
    pub fn all(&self) -> Vec<&Field> {
        let mut fields = vec![self];
        for child in self.children() {
            fields.extend(child.all());
        }
        fields
    }

    pub fn mistake(&self, message: String) -> Mistake {
        Mistake {
            position: self.position,
            message,
        }
    }
}

impl ItemIndex {
    /// Returns the index of the item at `position`, which counts from 0.
    pub fn at(&self, position: usize, slots: &[Interval]) -> Interval {
        let index = self.first.clone().plus(position as i128);
        index.evaluate(slots).unwrap_or(Interval::ANY)
    }

    /// Returns the indices that any item may have, or `None` if there can be no item.
    pub fn bounds(&self, slots: &[Interval]) -> Option<Interval> {
        Interval::new(
            self.first.evaluate(slots)?.least,
            self.last.evaluate(slots)?.most,
        )
    }
}

impl Traits {
    /// Whether an edge and its reverse may both be there, as different edges.
    pub fn is_two_way(self) -> bool {
        self.is_directed && !self.is_acyclic && !self.is_ordered
    }
}

impl Range {
    pub fn exactly(value: Expression, text: String) -> Self {
        Self {
            least: value.clone(),
            most: value,
            is_exact: true,
            text,
        }
    }

    /// Returns the range of a field that has no measure, such as a tuple.
    pub fn none() -> Self {
        Self::exactly(Expression::Number(0), String::new())
    }
}
