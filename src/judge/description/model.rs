//! A description as data: a tree of fields.

use super::expression::{Condition, Expression, Interval, Slot};

/// One thing in the input.
///
/// Each has a *measure*: the value of a number, or else its length. That is what its slot holds,
/// and all that a later bound can know of it.
#[derive(Clone)]
pub struct Field {
    /// How an error names it.
    pub label: String,
    pub position: Position,
    pub slot: Slot,
    pub kind: FieldKind,
    /// The bounds of its measure.
    pub range: Range,
    /// Those that can be decided once it has its measure.
    pub conditions: Vec<Condition>,
    /// A `let` names a number that is not in the input.
    pub is_hidden: bool,
    pub starts_line: bool,
}

#[derive(Clone)]
pub enum FieldKind {
    /// A float is a whole number of units of its last decimal.
    Number {
        decimals: u32,
    },
    Fixed {
        text: String,
        is_quoted: bool,
    },
    Word {
        alphabet: Vec<char>,
        order: Arrangement,
    },
    /// A tuple or, if it is tall, some lines.
    Group {
        fields: Vec<Field>,
        is_tall: bool,
    },
    Array(Box<Array>),
    /// They all share the slot of their field.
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
}

#[derive(Clone, Copy, PartialEq)]
pub enum ArrayLayout {
    OneLine,
    ItemALine,
    /// The items are the nodes from left to right, and are written in level order.
    BinaryTree,
}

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
    /// What the next item may add. That item has a condition which holds it to this.
    pub allowance: Slot,
    pub text: String,
}

/// Its measure is its number of edges.
#[derive(Clone)]
pub struct Graph {
    pub vertices: Expression,
    /// The number of the first vertex.
    pub first: Expression,
    pub traits: Traits,
    /// What follows the two ends of each edge, such as a weight.
    pub extras: Vec<Field>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Traits {
    /// It has no loop, and no edge twice.
    pub is_simple: bool,
    /// Whatever the directions.
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
    /// Each edge has its lower end first.
    pub is_ordered: bool,
}

#[derive(Clone)]
pub struct Range {
    pub least: Expression,
    pub most: Expression,
    /// Whether it was written as one value.
    pub is_exact: bool,
    pub text: String,
}

/// Both count from 1.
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
    /// What its measure can be, as far as its range tells.
    pub fn bounds(&self, slots: &[Interval]) -> Option<Interval> {
        let least = self.range.least.evaluate(slots)?.least;
        let least = if self.has_length() {
            least.max(0)
        } else {
            least
        };
        Interval::new(least, self.range.most.evaluate(slots)?.most)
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

    /// How many decimals it has, if it is a number or a choice among numbers.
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

    /// Itself and all the fields within it, in the order of the text.
    pub fn all(&self) -> Vec<&Field> {
        [self]
            .into_iter()
            .chain(self.children().iter().flat_map(Self::all))
            .collect()
    }

    pub fn mistake(&self, message: String) -> Mistake {
        Mistake {
            position: self.position,
            message,
        }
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

    /// For a field that has no measure.
    pub fn none() -> Self {
        Self::exactly(Expression::Number(0), String::new())
    }
}
