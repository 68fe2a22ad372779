//! The function's arguments: their types, their values in the examples, and the page's names for
//! their parts.

use super::facts::{PathStep, Place};
use super::text;
use super::text::pattern;
use crate::leetcode::examples::PageExample;
use crate::leetcode::interface::{Parameter, is_same};
use crate::leetcode::types::RustType;
use judgekit::kit::leetcode::value::{Value, ValueKind};

pub struct Signature<'a> {
    pub parameters: &'a [Parameter],
    pub examples: &'a [PageExample],
    /// The page's names for columns, such as `ui` and `vi` from `edges[i] = [ui, vi]`.
    pub columns: Vec<(String, Place)>,
}

impl<'a> Signature<'a> {
    /// `lines` are the statement's constraints.
    pub fn new(
        parameters: &'a [Parameter],
        examples: &'a [PageExample],
        statement: &str,
        lines: &[String],
    ) -> Self {
        let mut signature = Self {
            parameters,
            examples,
            columns: Vec::new(),
        };
        let row_definition = pattern!(r"(\w+)(\[[a-z]\])? *==? *\[([A-Za-z][\w, ]*)\]");
        for line in statement.lines().filter(|line| line.contains('=')) {
            for found in row_definition.captures_iter(&text::plain(line)) {
                let Some(list) = signature.named(&found[1]) else {
                    continue;
                };
                let row = if found.get(2).is_some() {
                    list.then(PathStep::Each)
                } else {
                    list
                };
                signature.name_columns(&row, found[3].split(',').map(str::trim));
            }
        }
        signature.infer_columns(lines);
        signature
    }

    /// Returns the argument or the column of this name. The page's `maxWidth` finds `max_width`.
    pub fn named(&self, name: &str) -> Option<Place> {
        let has_name = |known: &str| is_same(known.trim_start_matches("r#"), name);
        for (argument, parameter) in self.parameters.iter().enumerate() {
            if has_name(&parameter.name) {
                return Some(Place::of(argument));
            }
        }
        let (_, place) = self.columns.iter().find(|(column, _)| has_name(column))?;
        Some(place.clone())
    }

    /// Returns the place that `tokens` start with, and the tokens after it.
    pub fn place<'t, 'w>(&self, tokens: &'t [&'w str]) -> Option<(Place, &'t [&'w str])> {
        let (name, mut rest) = tokens.split_first()?;
        let mut place = self.named(name)?;
        let mut indices = Vec::new();
        while let ["[", index, "]", after @ ..] = rest {
            let step = match index.parse() {
                Ok(column) => PathStep::At(column),
                // `graph[i][i]` is the diagonal, and `manager[headID]` one item.
                Err(_) if indices.contains(index) || !is_index(index) => return None,
                Err(_) => PathStep::Each,
            };
            indices.push(index);
            place = place.then(step);
            rest = after;
        }
        self.kind(&place).map(|_| (place, rest))
    }

    /// Returns the type of `place`, or `None` if the argument has no such part.
    pub fn kind(&self, place: &Place) -> Option<RustType> {
        let parameter = &self.parameters[place.argument];
        let integer = || RustType::Integer("i32".into());
        let mut kind = if parameter.is_node_value {
            integer()
        } else {
            parameter.kind.clone()
        };
        for _ in &place.path {
            kind = match kind {
                RustType::Vec(item) => *item,
                RustType::List | RustType::Tree => integer(),
                RustType::String => RustType::Char,
                _ => return None,
            };
        }
        Some(kind)
    }

    /// Whether `place` is a `Vec` or a linked list.
    pub fn is_list(&self, place: &Place) -> bool {
        matches!(self.kind(place), Some(RustType::Vec(_) | RustType::List))
    }

    /// Returns each place, at any depth, whose type is `wanted`.
    pub fn places(&self, wanted: impl Fn(&RustType) -> bool) -> Vec<Place> {
        let mut places = Vec::new();
        for argument in 0..self.parameters.len() {
            let mut place = Place::of(argument);
            while let Some(kind) = self.kind(&place) {
                if wanted(&kind) {
                    places.push(place.clone());
                }
                place = place.then(PathStep::Each);
            }
        }
        places
    }

    /// Returns the places that are made of nodes: the trees if `words` has "tree", the linked lists
    /// if it has "list", or else both.
    pub fn linked(&self, words: &str) -> Vec<Place> {
        let words = words.to_lowercase();
        let both = self.places(|kind| matches!(kind, RustType::List | RustType::Tree));
        let named = self.places(|kind| match kind {
            RustType::List => words.contains("list"),
            RustType::Tree => words.contains("tree"),
            _ => false,
        });
        if named.is_empty() { both } else { named }
    }

    /// Whether, within each example, all the `rows` have one length.
    pub fn is_rectangular(&self, rows: &Place) -> bool {
        self.examples.chunks(1).all(|examples| {
            let lengths = Signature {
                examples,
                columns: Vec::new(),
                ..*self
            }
            .seen_lengths(rows);
            lengths.windows(2).all(|pair| pair[0] == pair[1])
        })
    }

    /// Returns every value that the examples have at `place`, except for nulls within lists.
    pub fn seen(&self, place: &Place) -> Vec<&'a Value> {
        let mut values = Vec::new();
        for example in self.examples {
            values.push(&example.arguments[place.argument]);
        }
        for &step in &place.path {
            let mut items = Vec::new();
            for value in values {
                for (index, item) in value.items("").unwrap_or_default().iter().enumerate() {
                    let is_chosen = step == PathStep::Each || step == PathStep::At(index);
                    if is_chosen && !matches!(item.kind, ValueKind::Null) {
                        items.push(item);
                    }
                }
            }
            values = items;
        }
        values
    }

    pub fn seen_lengths(&self, place: &Place) -> Vec<usize> {
        self.seen(place).into_iter().map(length_of).collect()
    }

    /// Returns the length of `place`, if that is the same in all the examples.
    pub fn width(&self, place: &Place) -> Option<usize> {
        let lengths = self.seen_lengths(place);
        lengths
            .first()
            .copied()
            .filter(|first| lengths.iter().all(|length| length == first))
    }

    /// Returns the *tables*: the arguments that are lists of rows, all of one width.
    pub fn tables(&self) -> Vec<Place> {
        let lists = self
            .places(|kind| matches!(kind, RustType::Vec(row) if matches!(**row, RustType::Vec(_))));
        let is_table =
            |list: &Place| list.path.is_empty() && self.width(&list.then(PathStep::Each)).is_some();
        lists.into_iter().filter(is_table).collect()
    }

    fn name_columns<'n>(&mut self, row: &Place, names: impl Iterator<Item = &'n str>) {
        for (column, name) in names.enumerate() {
            let place = row.then(PathStep::At(column));
            if self.named(name).is_none() && self.kind(&place).is_some() {
                self.columns.push((name.into(), place));
            }
        }
    }

    /// Finds the columns that names such as `ui`, `vi` and `wi` mean, where the page does not say.
    /// The names go, in order, to the first set of tables that has exactly that many columns.
    fn infer_columns(&mut self, lines: &[String]) {
        let tables = self.tables();
        let mut names = Vec::new();
        // The tables that appear as in `edges[i].length == 2`.
        let mut measured_tables = Vec::new();
        for line in lines.iter().filter(|line| line.contains(['<', '='])) {
            for found in pattern!(r"(\w+)(\[[a-z]\]\.length)?").captures_iter(line) {
                let name = found.get(1).expect("group 1 always matches").as_str();
                if let Some(list) = self.named(name) {
                    if found.get(2).is_some() && tables.contains(&list) {
                        measured_tables.push(list);
                    }
                } else if pattern!(r"^[a-z]\w*[ij]$").is_match(name) && !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        measured_tables.dedup();

        let mut candidates = vec![&measured_tables[..], &tables[..]];
        candidates.extend(tables.chunks(1));
        for candidate in candidates {
            let rows = self.unnamed_rows(candidate);
            let column_count: usize = rows.iter().map(|(_, width)| width).sum();
            if column_count == names.len() {
                let mut names = names.into_iter();
                for (row, width) in rows {
                    self.name_columns(&row, names.by_ref().take(width));
                }
                return;
            }
        }
    }

    /// Returns the row and the width of each of the `tables` that has no named column yet.
    fn unnamed_rows(&self, tables: &[Place]) -> Vec<(Place, usize)> {
        let mut rows = Vec::new();
        for table in tables {
            let has_names = self
                .columns
                .iter()
                .any(|(_, column)| column.argument == table.argument);
            let row = table.then(PathStep::Each);
            if !has_names && let Some(width) = self.width(&row) {
                rows.push((row, width));
            }
        }
        rows
    }
}

fn length_of(value: &Value) -> usize {
    match &value.kind {
        ValueKind::Text(text) => text.chars().count(),
        _ => value.items("").map_or(0, <[Value]>::len),
    }
}

fn is_index(name: &str) -> bool {
    pattern!("^([ijkrc]|row|col)$").is_match(name)
}
