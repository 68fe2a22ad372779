//! Parses `tree(...)`, `parents(...)` and `graph(...)`, each from after its `(`.

use super::kinds::{Adjectives, GRAPH_WORDS};
use super::lexer::LexemeKind;
use super::{DescriptionParser, Parsed};
use crate::description::expression::{Condition, Expression, Operator, Relation};
use crate::description::model::{Field, FieldKind, Graph, Range, Traits};

impl DescriptionParser<'_> {
    pub(super) fn tree(&mut self, blank: Field, adjectives: &mut Adjectives) -> Parsed<Field> {
        let vertices = self.count()?;
        let is_ordered = adjectives.take("ordered");
        let traits = Traits {
            is_simple: true,
            is_connected: true,
            is_ordered,
            ..Traits::default()
        };
        let range = one_fewer(&vertices);
        self.edges(Field { range, ..blank }, vertices.least, traits)
    }

    pub(super) fn parents(&mut self, blank: Field) -> Parsed<Field> {
        let vertices = self.count()?;
        let first = self.first_number()?;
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
        let conditions = edge_limits(Expression::Name(blank.slot), &vertices, traits);
        let range = self.length()?;
        let field = Field {
            range,
            conditions,
            ..blank
        };
        self.edges(field, vertices, traits)
    }

    /// Reads one integer expression. Unlike a length, a count cannot be a range.
    pub(super) fn count(&mut self) -> Parsed<Range> {
        let start = self.next;
        let count = self.whole_number()?;
        Ok(Range::exactly(count, self.text_since(start)))
    }

    /// Reads the number that counting starts from: that of `, from = 0`, or else 1.
    pub(super) fn first_number(&mut self) -> Parsed<Expression> {
        Ok(self.given_first_number()?.unwrap_or(Expression::Number(1)))
    }

    fn given_first_number(&mut self) -> Parsed<Option<Expression>> {
        let is_given = self.accept_all(&[
            LexemeKind::Symbol(","),
            LexemeKind::Name("from"),
            LexemeKind::Symbol("="),
        ]);
        if is_given {
            Ok(Some(self.whole_number()?))
        } else {
            Ok(None)
        }
    }

    /// Reads the arguments after the counts: `from = 0`, and the values on each edge.
    fn edges(&mut self, field: Field, vertices: Expression, traits: Traits) -> Parsed<Field> {
        let mut graph = Graph {
            vertices,
            first: Expression::Number(1),
            traits,
            extras: Vec::new(),
        };
        while !self.accept(")") {
            if let Some(first) = self.given_first_number()? {
                let is_known_before = first.names().iter().all(|&slot| slot < field.slot);
                self.require(
                    is_known_before,
                    self.next - 1,
                    "`from` must be the same for all edges",
                )?;
                graph.first = first;
            } else if self.accept(",") {
                let label = format!("a value on an edge of {}", field.label);
                graph.extras.push(self.field(label)?);
            } else {
                return Err(self.unexpected("`,` or `)`"));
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

/// Returns the conditions on the number of edges that follow from the graph's `traits`.
fn edge_limits(edges: Expression, vertices: &Expression, traits: Traits) -> Vec<Condition> {
    use Expression::Number;
    let rule = "that the number of vertices is 0 or more";
    let mut limits = vec![at_most(Number(0), vertices.clone(), rule)];
    let other_vertices = Expression::binary(Operator::Max, vertices.clone().plus(-1), Number(0));
    if traits.is_connected {
        let rule = "that a connected graph of n vertices has at least n - 1 edges";
        limits.push(at_most(other_vertices.clone(), edges.clone(), rule));
    }
    if traits.is_simple {
        let pairs = Expression::binary(Operator::Multiply, vertices.clone(), other_vertices);
        let divisor = Number(if traits.is_two_way() { 1 } else { 2 });
        let most = Expression::binary(Operator::Divide, pairs, divisor);
        let rule = "that a simple graph has no more edges than pairs of vertices";
        limits.push(at_most(edges, most, rule));
    } else {
        // Any edge needs one vertex, or two if it cannot be a loop.
        let has_edges = Expression::binary(Operator::Min, edges, Number(1));
        let ends = if traits.is_acyclic {
            other_vertices
        } else {
            vertices.clone()
        };
        limits.push(at_most(
            has_edges,
            ends,
            "that an edge needs vertices to join",
        ));
    }
    limits
}

fn at_most(left: Expression, right: Expression, text: &str) -> Condition {
    Condition {
        sides: [left, right],
        relation: Relation::AtMost,
        text: text.into(),
    }
}
