//! The function's arguments: their types, their values in the examples, and the page's names for
//! their parts.

use super::facts::{PathStep, Place};
use super::text;
use super::text::pattern;
use crate::leetcode::examples::PageExample;
use crate::leetcode::interface::{Parameter, is_same};
use crate::leetcode::types::RustType;
use judgekit::kit::leetcode::value::{self, Value};

pub struct Signature<'a> {
    pub parameters: &'a [Parameter],
    pub examples: &'a [PageExample],
    /// Such as `ui` and `vi`, from `edges[i] = [ui, vi]`.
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
        let mut arguments = Self {
            parameters,
            examples,
            columns: Vec::new(),
        };
        for line in statement
            .lines()
            .filter(|line| line.contains('='))
            .map(text::plain)
        {
            for found in
                pattern!(r"(\w+)(\[[a-z]\])? *==? *\[([A-Za-z][\w, ]*)\]").captures_iter(&line)
            {
                let Some(list) = arguments.named(&found[1]) else {
                    continue;
                };
                let row = if found.get(2).is_some() {
                    list.then(PathStep::Each)
                } else {
                    list
                };
                arguments.name_columns(&row, found[3].split(',').map(str::trim));
            }
        }
        arguments.infer_columns(lines);
        arguments
    }

    /// The page has `maxWidth` for the stub's `max_width`.
    pub fn named(&self, name: &str) -> Option<Place> {
        let is_it = |own: &str| is_same(own.trim_start_matches("r#"), name);
        let argument = self
            .parameters
            .iter()
            .position(|parameter| is_it(&parameter.name))
            .map(Place::of);
        argument.or_else(|| {
            self.columns
                .iter()
                .find(|(column, _)| is_it(&column))
                .map(|(_, place)| place.clone())
        })
    }

    /// The place that `tokens` start with, and the tokens after it.
    pub fn place<'t, 'w>(&self, tokens: &'t [&'w str]) -> Option<(Place, &'t [&'w str])> {
        let (name, mut rest) = tokens.split_first()?;
        let (mut place, mut indices) = (self.named(name)?, Vec::new());
        while let ["[", index, "]", after @ ..] = rest {
            let step = match index.parse() {
                Ok(column) => PathStep::At(column),
                // `graph[i][i]` is the diagonal, and `manager[headID]` one item.
                Err(_) if indices.contains(index) || !is_index(index) => return None,
                Err(_) => PathStep::Each,
            };
            indices.push(index);
            (place, rest) = (place.then(step), after);
        }
        self.kind(&place).map(|_| (place, rest))
    }

    pub fn kind(&self, place: &Place) -> Option<RustType> {
        let parameter = &self.parameters[place.argument];
        let integer = || RustType::Integer("i32".into());
        let whole = if parameter.is_node_value {
            integer()
        } else {
            parameter.kind.clone()
        };
        place.path.iter().try_fold(whole, |kind, _| match kind {
            RustType::Vec(item) => Some(*item),
            RustType::List | RustType::Tree => Some(integer()),
            RustType::String => Some(RustType::Char),
            _ => None,
        })
    }

    /// Each place, at any depth, whose kind is `wanted`.
    pub fn places(&self, wanted: impl Fn(&RustType) -> bool) -> Vec<Place> {
        let below = |argument| {
            let places = std::iter::successors(Some(Place::of(argument)), |place| {
                Some(place.then(PathStep::Each))
            });
            places.map_while(|place| Some((self.kind(&place)?, place)))
        };
        let all = (0..self.parameters.len()).flat_map(below);
        all.filter(|(kind, _)| wanted(kind))
            .map(|(_, place)| place)
            .collect()
    }

    /// The trees if the `words` speak of a tree, the lists if of a list, and otherwise both.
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

    /// All that the examples have there.
    pub fn seen(&self, place: &Place) -> Vec<&'a Value> {
        let whole = self
            .examples
            .iter()
            .map(|example| &example.arguments[place.argument]);
        place
            .path
            .iter()
            .fold(whole.collect(), |values: Vec<&Value>, step| {
                let items = values
                    .into_iter()
                    .flat_map(|value| value.items("").unwrap_or_default().iter().enumerate());
                let chosen = items
                    .filter(|(index, _)| [PathStep::Each, PathStep::At(*index)].contains(step));
                chosen
                    .map(|(_, item)| item)
                    .filter(|value| !matches!(value.kind, value::ValueKind::Null))
                    .collect()
            })
    }

    pub fn seen_lengths(&self, place: &Place) -> Vec<usize> {
        let length = |value: &Value| match &value.kind {
            value::ValueKind::Text(text) => text.chars().count(),
            _ => value.items("").map_or(0, <[Value]>::len),
        };
        self.seen(place).into_iter().map(length).collect()
    }

    /// The length that it has throughout the examples.
    pub fn width(&self, place: &Place) -> Option<usize> {
        let lengths = self.seen_lengths(place);
        lengths
            .first()
            .copied()
            .filter(|first| lengths.iter().all(|length| length == first))
    }

    /// The arguments that are lists of rows, all of one width.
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

    /// Where the text does not say whose columns `ui`, `vi` and `wi` are, they are taken in their
    /// order, if the rows whose width it gives have just so many.
    fn infer_columns(&mut self, lines: &[String]) {
        let (mut names, mut rows) = (Vec::new(), Vec::new());
        for line in lines.iter().filter(|line| line.contains(['<', '='])) {
            for found in pattern!(r"(\w+)(\[[a-z]\]\.length)?").captures_iter(line) {
                let name = found.get(1).expect("it always matches").as_str();
                match self.named(name) {
                    Some(list) if found.get(2).is_some() && self.tables().contains(&list) => {
                        rows.push(list)
                    }
                    None if pattern!(r"^[a-z]\w*[ij]$").is_match(name)
                        && !names.contains(&name) =>
                    {
                        names.push(name)
                    }
                    _ => {}
                }
            }
        }
        rows.dedup();
        let is_unnamed = |list: &Place| {
            self.columns
                .iter()
                .all(|(_, place)| place.argument != list.argument)
        };
        let widths = |lists: Vec<Place>| -> Vec<_> {
            let rows = lists
                .into_iter()
                .filter(is_unnamed)
                .map(|list| list.then(PathStep::Each));
            rows.filter_map(|row| Some((self.width(&row)?, row)))
                .collect()
        };
        let fits = |rows: &Vec<(usize, Place)>| {
            rows.iter().map(|(width, _)| width).sum::<usize>() == names.len()
        };
        let alone = self.tables().into_iter().map(|list| vec![list]);
        let rows = [rows, self.tables()]
            .into_iter()
            .chain(alone)
            .map(widths)
            .find(fits);
        let mut names = names.into_iter();
        for (width, row) in rows.unwrap_or_default() {
            self.name_columns(&row, names.by_ref().take(width));
        }
    }
}

fn is_index(name: &str) -> bool {
    pattern!("^([ijkrc]|row|col)$").is_match(name)
}
