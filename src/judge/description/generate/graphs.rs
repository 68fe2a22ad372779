//! Trees and graphs.
//!
//! A graph is made on the vertices 0, 1, 2 and so on. A connected one starts as a tree, in which
//! each vertex hangs from an earlier one. The vertices then get shuffled labels, so an acyclic graph
//! only has to keep each edge from the earlier vertex to the later.

use super::draws::Deck;
use super::shapes::{Trees, ValueChoice};
use super::{Halt, InputWriter, Made, NUMBER_ROOM};
use crate::description::expression::{Expression, Interval};
use crate::description::model::{Field, Graph, Traits};
use crate::description::value::{InputValue, ItemCollector};
use std::ops::Range;

/// The pairs of vertices that are left for further edges.
struct Pairs {
    vertices: usize,
    traits: Traits,
    deck: Deck,
    /// Of the tree that came first, from vertex 1 on.
    parents: Vec<usize>,
}

impl<'a> InputWriter<'a> {
    pub(super) fn parents(
        &mut self,
        field: &'a Field,
        first: &Expression,
        count: usize,
    ) -> Made<'a, InputValue> {
        self.spend(field, NUMBER_ROOM * (count as i128 + 1))?;
        let first = self.value_of(field, first)?;
        let mut listing = ItemCollector::new(false, self.form);
        (1..=count).for_each(|vertex| {
            listing.push(InputValue::integer(first + self.parent(vertex) as i128))
        });
        Ok(listing.finish())
    }

    pub(super) fn graph(
        &mut self,
        field: &'a Field,
        graph: &'a Graph,
        count: usize,
    ) -> Made<'a, InputValue> {
        let (vertices, first) = (
            self.value_of(field, &graph.vertices)?,
            self.value_of(field, &graph.first)?,
        );
        self.spend(field, vertices + NUMBER_ROOM * (2 * count as i128 + 1))?;
        let (traits, vertices) = (graph.traits, vertices as usize);
        let ways = if traits.is_two_way() { 2 } else { 1 };
        let deck = Deck::new(ways * pairs_among(vertices) as i128, 0);
        let mut pairs = Pairs {
            vertices,
            traits,
            deck,
            parents: Vec::new(),
        };
        // A path or a star is a fair start for a graph that need not be connected, too.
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
            let mut ends = match index < tree_edges {
                true => {
                    self.shuffle_in(&mut labels, index + 1..index + 2);
                    pairs.parents.push(self.parent(index + 1));
                    [pairs.parents[index], index + 1]
                }
                false => self.further_edge(&mut pairs).ok_or(Halt::DeadEnd(field))?,
            };
            if !traits.is_directed && self.draws.index(2, self.shuffling()) == 1 {
                ends.reverse();
            }
            edges.push((ends, self.row(&graph.extras)?));
            self.shuffle_in(&mut edges, index..index + 1);
        }
        self.shuffle_in(&mut labels, (tree_edges + 1).min(vertices)..vertices);

        let mut listing = ItemCollector::new(true, self.form);
        for (ends, extras) in edges {
            let mut ends = ends.map(|vertex| labels[vertex]);
            if traits.is_ordered {
                ends.sort_unstable();
            }
            listing.push(InputValue::Row(
                ends.map(InputValue::integer)
                    .into_iter()
                    .chain(extras)
                    .collect(),
            ));
        }
        Ok(listing.finish())
    }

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

    fn further_edge(
        &mut self,
        Pairs {
            vertices,
            traits,
            deck,
            parents,
        }: &mut Pairs,
    ) -> Option<[usize; 2]> {
        if !traits.is_simple && !traits.is_acyclic {
            return Some([(); 2].map(|()| self.draws.index(*vertices, ValueChoice::Any)));
        } else if !traits.is_simple {
            return Some(pair_at(
                self.draws.index(pairs_among(*vertices), ValueChoice::Any),
            ));
        }
        loop {
            let card = deck.draw(&mut self.draws, ValueChoice::Any)? as usize;
            let [earlier, later] = pair_at(card % pairs_among(*vertices));
            if card >= pairs_among(*vertices) {
                return Some([later, earlier]);
            } else if parents.get(later - 1) != Some(&earlier) {
                return Some([earlier, later]);
            }
        }
    }

    /// Swaps each of the `newest` items with any one up to itself, which keeps them all shuffled.
    fn shuffle_in<T>(&mut self, items: &mut [T], newest: Range<usize>) {
        for index in newest {
            items.swap(index, index - self.draws.index(index + 1, self.shuffling()));
        }
    }

    /// A large path starts at the first vertex, where a search from there goes deepest.
    fn shuffling(&self) -> ValueChoice {
        if self.shape.is_large() && self.trees != Trees::Any {
            ValueChoice::Lowest
        } else {
            ValueChoice::Any
        }
    }

    fn value_of(&self, field: &'a Field, expression: &Expression) -> Made<'a, i128> {
        let value = expression
            .evaluate(&self.slots.values)
            .and_then(Interval::exactly);
        value
            .filter(|value| i64::try_from(*value).is_ok())
            .ok_or(Halt::DeadEnd(field))
    }
}

fn pairs_among(vertices: usize) -> usize {
    vertices * vertices.saturating_sub(1) / 2
}

/// The pairs are numbered in the order 0 1, 0 2, 1 2, 0 3 and so on.
fn pair_at(index: usize) -> [usize; 2] {
    let later = (8 * index + 1).isqrt().div_ceil(2);
    [index - pairs_among(later), later]
}
