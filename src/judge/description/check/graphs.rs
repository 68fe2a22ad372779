//! Trees and graphs.

use super::{Checked, Checker};
use crate::description::expression::{Expression, Interval};
use crate::description::model::{Field, Graph, Traits};
use crate::description::value::InputValue;
use std::collections::{HashMap, HashSet};

impl Checker<'_> {
    pub(super) fn parents(&mut self, field: &Field, first: &Expression) -> Checked<InputValue> {
        let first = first.evaluate(&self.slots).unwrap_or(Interval::ANY);
        let parents = self.items(field, false, |this, index| {
            let what = format!("parent {} of {}", index + 1, field.label);
            let earlier = Interval {
                most: first.most.saturating_add(index as i128),
                ..first
            };
            this.vertex(field, &what, earlier).map(InputValue::integer)
        });
        parents.map(InputValue::Row)
    }

    pub(super) fn graph(&mut self, field: &Field, graph: &Graph) -> Checked<InputValue> {
        let [first, count] = [&graph.first, &graph.vertices]
            .map(|expression| expression.evaluate(&self.slots).unwrap_or(Interval::ANY));
        let labels = Interval {
            most: first.most.saturating_add(count.most).saturating_sub(1),
            ..first
        };
        let (what, traits) = (format!("a vertex of {}", field.label), graph.traits);
        let (mut edges, mut seen) = (Vec::new(), HashSet::new());
        let lines = self.items(field, true, |this, _| {
            this.within_list(field, |this| {
                let [from, to] = [
                    this.vertex(field, &what, labels)?,
                    this.vertex(field, &what, labels)?,
                ];
                let edge = if traits.is_directed {
                    [from, to]
                } else {
                    [from.min(to), from.max(to)]
                };
                let fault = match () {
                    _ if traits.is_simple && from == to => Some("is a loop"),
                    _ if traits.is_simple && !seen.insert(edge) => Some("comes twice"),
                    _ if traits.is_ordered && from > to => Some("has its higher end first"),
                    _ => None,
                };
                if let Some(fault) = fault {
                    return Err(this.breach(
                        field,
                        format!("the edge {from} {to} of {} {fault}", field.label),
                    ));
                }
                edges.push([from, to]);
                let ends = [from, to].map(InputValue::integer).into_iter();
                Ok(InputValue::Row(
                    ends.chain(this.row(&graph.extras)?).collect(),
                ))
            })
        })?;
        match fault_of_whole(&edges, count.least, traits) {
            Some(fault) => Err(self.breach(field, format!("{} {fault}", field.label))),
            None => Ok(InputValue::Lines(lines)),
        }
    }

    fn vertex(&mut self, field: &Field, what: &str, labels: Interval) -> Checked<i128> {
        let (vertex, Interval { least, most }) = (self.number(field, what, 0)?, labels);
        if labels.contains(vertex) {
            return Ok(vertex);
        }
        let advice = if (vertex, least) == (0, 1) {
            "; to count from 0, add `from = 0`"
        } else {
            ""
        };
        Err(self.breach(
            field,
            format!("{what} is {vertex}, but its bound is {least}..={most}{advice}"),
        ))
    }
}

fn fault_of_whole(edges: &[[i128; 2]], vertices: i128, traits: Traits) -> Option<&'static str> {
    if traits.is_connected && vertices > 1 && (reached(edges) as i128) < vertices {
        return Some("is not connected");
    }
    (traits.is_acyclic && has_cycle(edges)).then_some("has a cycle")
}

fn successors(edges: impl Iterator<Item = [i128; 2]>) -> HashMap<i128, Vec<i128>> {
    let mut successors: HashMap<_, Vec<_>> = HashMap::new();
    edges.for_each(|[from, to]| successors.entry(from).or_default().push(to));
    successors
}

/// How many vertices are connected to the first edge.
fn reached(edges: &[[i128; 2]]) -> usize {
    let mut unvisited = successors(edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]));
    let (all, mut waiting) = (
        unvisited.len(),
        Vec::from_iter(edges.first().map(|edge| edge[0])),
    );
    while let Some(vertex) = waiting.pop() {
        waiting.extend(unvisited.remove(&vertex).unwrap_or_default());
    }
    all - unvisited.len()
}

/// Vertices that no edge leads to are removed, with their edges. Only a cycle leaves some.
fn has_cycle(edges: &[[i128; 2]]) -> bool {
    let mut left = successors(edges.iter().copied());
    let mut incoming: HashMap<i128, usize> = HashMap::new();
    edges
        .iter()
        .for_each(|edge| *incoming.entry(edge[1]).or_default() += 1);
    let mut free: Vec<_> = left
        .keys()
        .copied()
        .filter(|vertex| !incoming.contains_key(vertex))
        .collect();
    while let Some(vertex) = free.pop() {
        for next in left.remove(&vertex).unwrap_or_default() {
            let count = incoming
                .entry(next)
                .and_modify(|count| *count -= 1)
                .or_default();
            free.extend((*count == 0).then_some(next));
        }
    }
    !left.is_empty()
}
