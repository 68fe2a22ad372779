//! Generates trees and graphs.
//!
//! A graph is made on the vertices 0, 1, 2 and so on. A connected graph starts as a tree, in which
//! each vertex has an earlier one as its parent. Further edges join any pairs. The vertices then get
//! shuffled labels, so an acyclic graph only has to point each edge from the earlier vertex to the
//! later.
//!
//! ```text
//! simple connected graph(4, 4)     tree          0-1  0-2  2-3
//!                                  further edge  1-3
//!                                  labels        0, 1, 2, 3 become 3, 1, 4, 2
//!                                  edges         3-1  3-4  4-2  1-2, in a shuffled order
//! ```

use super::draws::Deck;
use super::shapes::{Trees, ValueChoice};
use super::{Halt, InputGenerator, Made, NUMBER_ROOM};
use crate::description::expression::{Expression, Interval};
use crate::description::model::{Field, Graph, Traits};
use crate::description::value::{InputValue, ItemCollector};
use std::ops::Range;

/// The pairs of vertices that are left for further edges.
struct Pairs {
    vertices: usize,
    traits: Traits,
    deck: Deck,
    /// The parent of each vertex in the starting tree, from vertex 1 on.
    parents: Vec<usize>,
}

impl<'a> InputGenerator<'a> {
    pub(super) fn parents(
        &mut self,
        field: &'a Field,
        first: &Expression,
        count: usize,
    ) -> Made<'a, InputValue> {
        self.spend(field, NUMBER_ROOM * (count as i128 + 1))?;
        let first = self.value_of(field, first)?;
        let mut collector = ItemCollector::new(false, self.notation);
        for vertex in 1..=count {
            let parent = self.parent(vertex);
            collector.push(InputValue::integer(first + parent as i128));
        }
        Ok(collector.finish())
    }

    /// Generates a graph with `count` edges.
    pub(super) fn graph(
        &mut self,
        field: &'a Field,
        graph: &'a Graph,
        count: usize,
    ) -> Made<'a, InputValue> {
        let vertices = self.value_of(field, &graph.vertices)?;
        let first = self.value_of(field, &graph.first)?;
        self.spend(field, vertices + NUMBER_ROOM * (2 * count as i128 + 1))?;
        let traits = graph.traits;
        let vertices = vertices as usize;
        let ways = if traits.is_two_way() { 2 } else { 1 };
        let deck = Deck::new(ways * pairs_among(vertices) as i128, 0);
        let mut pairs = Pairs {
            vertices,
            traits,
            deck,
            parents: Vec::new(),
        };
        // The shapes `path` and `star` start with a tree even if the graph need not be connected.
        let has_tree = traits.is_connected || self.trees != Trees::Any;
        let tree_edges = if has_tree {
            count.min(vertices.saturating_sub(1))
        } else {
            0
        };

        let mut labels: Vec<_> = (0..vertices as i128).map(|vertex| first + vertex).collect();
        let mut edges = Vec::with_capacity(count);
        // All the choices for one edge stand together, so that shrinking can delete it whole.
        for index in 0..count {
            let mut ends = if index < tree_edges {
                let child = index + 1;
                self.shuffle_in(&mut labels, child..child + 1);
                let parent = self.parent(child);
                pairs.parents.push(parent);
                [parent, child]
            } else {
                self.further_edge(&mut pairs).ok_or(Halt::DeadEnd(field))?
            };
            if !traits.is_directed && self.draws.index(2, self.shuffling()) == 1 {
                ends.reverse();
            }
            edges.push((ends, self.row(&graph.extras)?));
            self.shuffle_in(&mut edges, index..index + 1);
        }
        self.shuffle_in(&mut labels, (tree_edges + 1).min(vertices)..vertices);

        let mut collector = ItemCollector::new(true, self.notation);
        for (ends, extras) in edges {
            let mut ends = ends.map(|vertex| labels[vertex]);
            if traits.is_ordered {
                ends.sort_unstable();
            }
            let row = ends.map(InputValue::integer).into_iter().chain(extras);
            collector.push(InputValue::Row(row.collect()));
        }
        Ok(collector.finish())
    }

    /// Chooses an earlier vertex as the parent of `vertex`.
    fn parent(&mut self, vertex: usize) -> usize {
        let earlier = Interval {
            least: 0,
            most: vertex as i128 - 1,
        };
        let wanted = match self.trees {
            Trees::Any => self.draws.any(earlier),
            Trees::Path => earlier.most,
            Trees::Star => 0,
        };
        self.draws.choose(earlier, wanted) as usize
    }

    /// Draws an edge beyond the starting tree. Returns `None` if a simple graph has no pair left.
    fn further_edge(&mut self, pairs: &mut Pairs) -> Option<[usize; 2]> {
        let pair_count = pairs_among(pairs.vertices);
        if !pairs.traits.is_simple {
            if pairs.traits.is_acyclic {
                return Some(pair_at(self.draws.index(pair_count, ValueChoice::Any)));
            }
            let from = self.draws.index(pairs.vertices, ValueChoice::Any);
            let to = self.draws.index(pairs.vertices, ValueChoice::Any);
            return Some([from, to]);
        }
        loop {
            let card = pairs.deck.draw(&mut self.draws, ValueChoice::Any)? as usize;
            let [earlier, later] = pair_at(card % pair_count);
            // The deck of a two-way graph has a second half, with each pair reversed.
            if card >= pair_count {
                return Some([later, earlier]);
            }
            let is_in_tree = pairs.parents.get(later - 1) == Some(&earlier);
            if !is_in_tree {
                return Some([earlier, later]);
            }
        }
    }

    /// Swaps each of the `newest` items with itself or an earlier item, which keeps them all shuffled.
    fn shuffle_in<T>(&mut self, items: &mut [T], newest: Range<usize>) {
        for index in newest {
            items.swap(index, index - self.draws.index(index + 1, self.shuffling()));
        }
    }

    /// Returns how to draw a shuffle. A large path or star is not shuffled, so a search from the first
    /// vertex of a path goes as deep as it can.
    fn shuffling(&self) -> ValueChoice {
        if self.shape.is_large() && self.trees != Trees::Any {
            ValueChoice::Lowest
        } else {
            ValueChoice::Any
        }
    }

    /// Returns the value of `expression`, which must be known by now and fit an `i64`.
    fn value_of(&self, field: &'a Field, expression: &Expression) -> Made<'a, i128> {
        let values = expression.evaluate(&self.slots.values);
        match values.and_then(Interval::exactly) {
            Some(value) if i64::try_from(value).is_ok() => Ok(value),
            _ => Err(Halt::DeadEnd(field)),
        }
    }
}

fn pairs_among(vertices: usize) -> usize {
    vertices * vertices.saturating_sub(1) / 2
}

/// Returns the pair with this index, in the order 0 1, 0 2, 1 2, 0 3 and so on.
fn pair_at(index: usize) -> [usize; 2] {
    let later = (8 * index + 1).isqrt().div_ceil(2);
    [index - pairs_among(later), later]
}
