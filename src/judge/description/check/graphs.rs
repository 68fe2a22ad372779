//! Checks trees and graphs.

use super::{Checked, InputChecker};
use crate::description::expression::{Expression, Interval};
use crate::description::model::{Field, Graph, Traits};
use crate::description::value::InputValue;
use std::collections::{HashMap, HashSet};

impl InputChecker<'_> {
    /// Reads a list of parents. Each parent must be an earlier vertex than its child.
    pub(super) fn parents(&mut self, field: &Field, first: &Expression) -> Checked<InputValue> {
        let first = first.evaluate(&self.slots).unwrap_or(Interval::ANY);
        let parents = self.items(field, false, |checker, index| {
            let what = format!("parent {} of {}", index + 1, field.label);
            let earlier = Interval {
                most: first.most.saturating_add(index as i128),
                ..first
            };
            checker
                .vertex(field, &what, earlier)
                .map(InputValue::integer)
        })?;
        Ok(InputValue::Row(parents))
    }

    /// Reads a list of edges. Checks each edge, and then the whole graph.
    pub(super) fn graph(&mut self, field: &Field, graph: &Graph) -> Checked<InputValue> {
        let first = graph.first.evaluate(&self.slots).unwrap_or(Interval::ANY);
        let count = graph
            .vertices
            .evaluate(&self.slots)
            .unwrap_or(Interval::ANY);
        let labels = Interval {
            most: first.most.saturating_add(count.most).saturating_sub(1),
            ..first
        };
        let what = format!("a vertex of {}", field.label);
        let mut edges = Vec::new();
        let mut seen = HashSet::new();
        let lines = self.items(field, true, |checker, _| {
            checker.within_list(field, |checker| {
                let from = checker.vertex(field, &what, labels)?;
                let to = checker.vertex(field, &what, labels)?;
                if let Some(fault) = fault_of_edge([from, to], graph.traits, &mut seen) {
                    let message = format!("the edge {from} {to} of {} {fault}", field.label);
                    return Err(checker.violation(field, message));
                }
                edges.push([from, to]);
                let mut row = vec![InputValue::integer(from), InputValue::integer(to)];
                row.extend(checker.row(&graph.extras)?);
                Ok(InputValue::Row(row))
            })
        })?;
        match fault_of_whole(&edges, count.least, graph.traits) {
            Some(fault) => Err(self.violation(field, format!("{} {fault}", field.label))),
            None => Ok(InputValue::Lines(lines)),
        }
    }

    /// Reads a vertex, which must be among the `labels`. `what` names it in an error.
    fn vertex(&mut self, field: &Field, what: &str, labels: Interval) -> Checked<i128> {
        let vertex = self.number(field, what, 0)?;
        if labels.contains(vertex) {
            return Ok(vertex);
        }
        let Interval { least, most } = labels;
        let mut message = format!("{what} is {vertex}, but its bound is {least}..={most}");
        if vertex == 0 && least == 1 {
            message += "; to count from 0, add `from = 0`";
        }
        Err(self.violation(field, message))
    }
}

/// Says what is wrong with one edge, if anything. `seen` collects the edges of a simple graph.
fn fault_of_edge(
    [from, to]: [i128; 2],
    traits: Traits,
    seen: &mut HashSet<[i128; 2]>,
) -> Option<&'static str> {
    let edge = if traits.is_directed {
        [from, to]
    } else {
        [from.min(to), from.max(to)]
    };
    if traits.is_simple && from == to {
        Some("is a loop")
    } else if traits.is_simple && !seen.insert(edge) {
        Some("comes twice")
    } else if traits.is_ordered && from > to {
        Some("has its higher end first")
    } else {
        None
    }
}

/// Says what is wrong with the graph as a whole, if anything.
fn fault_of_whole(edges: &[[i128; 2]], vertices: i128, traits: Traits) -> Option<&'static str> {
    if traits.is_connected && vertices > 1 && (count_reached(edges) as i128) < vertices {
        Some("is not connected")
    } else if traits.is_acyclic && has_cycle(edges) {
        Some("has a cycle")
    } else {
        None
    }
}

fn successors(edges: impl Iterator<Item = [i128; 2]>) -> HashMap<i128, Vec<i128>> {
    let mut successors: HashMap<_, Vec<_>> = HashMap::new();
    for [from, to] in edges {
        successors.entry(from).or_default().push(to);
    }
    successors
}

/// Counts the vertices that are connected to the first edge.
fn count_reached(edges: &[[i128; 2]]) -> usize {
    let both_ways = edges
        .iter()
        .flat_map(|&[from, to]| [[from, to], [to, from]]);
    let mut unvisited = successors(both_ways);
    let vertex_count = unvisited.len();
    let mut stack = Vec::from_iter(edges.first().map(|&[from, _]| from));
    while let Some(vertex) = stack.pop() {
        stack.extend(unvisited.remove(&vertex).unwrap_or_default());
    }
    vertex_count - unvisited.len()
}

/// Whether a directed graph has a cycle. This is Kahn's algorithm: keep removing the vertices that
/// no edge leads to. Edges remain only if there is a cycle.
fn has_cycle(edges: &[[i128; 2]]) -> bool {
    let mut remaining = successors(edges.iter().copied());
    let mut in_degrees: HashMap<i128, usize> = HashMap::new();
    for &[_, to] in edges {
        *in_degrees.entry(to).or_default() += 1;
    }
    let mut sources: Vec<_> = remaining.keys().copied().collect();
    sources.retain(|vertex| !in_degrees.contains_key(vertex));
    while let Some(vertex) = sources.pop() {
        for next in remaining.remove(&vertex).unwrap_or_default() {
            let in_degree = in_degrees.get_mut(&next).expect("every edge was counted");
            *in_degree -= 1;
            if *in_degree == 0 {
                sources.push(next);
            }
        }
    }
    !remaining.is_empty()
}
