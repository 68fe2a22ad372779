//! Trees and graphs.

use super::kinds::{Adjectives, GRAPH_WORDS};
use super::lexer::LexemeKind;
use super::{DescriptionParser, Parsed};
use crate::description::expression::{Condition, Expression, Operator, Relation};
use crate::description::model::{Field, FieldKind, Graph, Range, Traits};

impl DescriptionParser<'_> {
    pub(super) fn tree(&mut self, blank: Field, adjectives: &mut Adjectives) -> Parsed<Field> {
        let (vertices, is_ordered) = (self.count()?, adjectives.take("ordered"));
        let traits = Traits {
            is_simple: true,
            is_connected: true,
            is_ordered,
            ..Traits::default()
        };
        self.edges(
            Field {
                range: one_fewer(&vertices),
                ..blank
            },
            vertices.least,
            traits,
        )
    }

    pub(super) fn parents(&mut self, blank: Field) -> Parsed<Field> {
        let (vertices, first) = (self.count()?, self.first_number()?);
        self.expect(")")?;
        Ok(Field {
            kind: FieldKind::Parents { first },
            range: one_fewer(&vertices),
            ..blank
        })
    }

    pub(super) fn graph(&mut self, blank: Field, adjectives: &mut Adjectives) -> Parsed<Field> {
        let [is_simple, is_connected, is_directed, is_acyclic, is_ordered] =
            GRAPH_WORDS.map(|word| adjectives.take(word));
        let traits = Traits {
            is_simple,
            is_connected,
            is_directed,
            is_acyclic,
            is_ordered,
        };
        self.require(
            is_directed || !is_acyclic,
            self.next - 2,
            "only a `directed` graph can be `acyclic`",
        )?;
        let vertices = self.whole_number()?;
        self.expect(",")?;
        let conditions = limits(Expression::Name(blank.slot), &vertices, traits);
        let range = self.length()?;
        self.edges(
            Field {
                range,
                conditions,
                ..blank
            },
            vertices,
            traits,
        )
    }

    /// One whole number, where a length could also be a range.
    pub(super) fn count(&mut self) -> Parsed<Range> {
        let (start, count) = (self.next, self.whole_number()?);
        Ok(Range::exactly(count, self.text_since(start)))
    }

    /// The number that counting starts from.
    pub(super) fn first_number(&mut self) -> Parsed<Expression> {
        Ok(self.given_first_number()?.unwrap_or(Expression::Number(1)))
    }

    fn given_first_number(&mut self) -> Parsed<Option<Expression>> {
        let is_given = self.accept_all(&[
            LexemeKind::Symbol(","),
            LexemeKind::Name("from"),
            LexemeKind::Symbol("="),
        ]);
        is_given.then(|| self.whole_number()).transpose()
    }

    /// The arguments that follow the counts.
    fn edges(&mut self, field: Field, vertices: Expression, traits: Traits) -> Parsed<Field> {
        let mut graph = Graph {
            vertices,
            first: Expression::Number(1),
            traits,
            extras: Vec::new(),
        };
        while !self.accept(")") {
            match self.given_first_number()? {
                Some(first) if first.names().iter().all(|&slot| slot < field.slot) => {
                    graph.first = first
                }
                Some(_) => {
                    return Err(self.mistake(self.next - 1, "this must be the same for all edges"));
                }
                None if self.accept(",") => {
                    graph
                        .extras
                        .push(self.field(format!("a value on an edge of {}", field.label))?);
                }
                None => return Err(self.unexpected("`,` or `)`")),
            }
        }
        Ok(Field {
            kind: FieldKind::Graph(Box::new(graph)),
            ..field
        })
    }
}

fn one_fewer(count: &Range) -> Range {
    Range::exactly(count.least.clone().plus(-1), format!("{} - 1", count.text))
}

/// How many edges such a graph can have.
fn limits(edges: Expression, vertices: &Expression, traits: Traits) -> Vec<Condition> {
    use Expression::Number;
    let at_most = |sides, text: &str| Condition {
        sides,
        relation: Relation::AtMost,
        text: text.into(),
    };
    let mut limits = vec![at_most(
        [Number(0), vertices.clone()],
        "that the vertices are 0 or more",
    )];
    let others = Expression::binary(Operator::Max, vertices.clone().plus(-1), Number(0));
    if traits.is_connected {
        limits.push(at_most(
            [others.clone(), edges.clone()],
            "that there are edges enough to connect it",
        ));
    }
    if traits.is_simple {
        let pairs = Expression::binary(Operator::Multiply, vertices.clone(), others);
        let ways = Number(if traits.is_two_way() { 1 } else { 2 });
        let most = Expression::binary(Operator::Divide, pairs, ways);
        limits.push(at_most(
            [edges, most],
            "that a simple graph has room for its edges",
        ));
    } else {
        let any = Expression::binary(Operator::Min, edges, Number(1));
        let ends = if traits.is_acyclic {
            others
        } else {
            vertices.clone()
        };
        limits.push(at_most(
            [any, ends],
            "that there are vertices for its edges",
        ));
    }
    limits
}
