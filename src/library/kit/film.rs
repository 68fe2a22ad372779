//! The frames that `judge replay` prints.

use crate::Output;
use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

/// The most rows and columns that a frame shows.
const WINDOW: usize = 12;
/// Entries of the 256-colour palette that are easy to tell apart, on dark and on light.
const PALETTE: [u8; 12] = [34, 196, 33, 208, 129, 37, 162, 100, 63, 130, 71, 204];

/// How a cell is drawn. The number picks its colour.
#[derive(Clone, Copy)]
pub enum Style {
    /// Bold, on a coloured background.
    Head(u32),
    /// On a coloured background.
    Body(u32),
    /// Coloured text.
    Item(u32),
}

/// One picture of a board, cropped around a cell.
pub struct Frame {
    caption: String,
    rows: Range<usize>,
    columns: Range<usize>,
    cropped: bool,
    cells: HashMap<(usize, usize), (String, Style)>,
}

impl Frame {
    /// An empty board with these row and column numbers, of which `focus` stays in view.
    pub fn new(
        caption: String,
        rows: RangeInclusive<usize>,
        columns: RangeInclusive<usize>,
        focus: (usize, usize),
    ) -> Self {
        let crop = |all: &RangeInclusive<usize>, focus: usize| {
            let end = (focus + WINDOW / 2).max(all.start() + WINDOW).min(all.end() + 1);
            end.saturating_sub(WINDOW).max(*all.start())..end
        };
        Self {
            caption,
            rows: crop(&rows, focus.0),
            columns: crop(&columns, focus.1),
            cropped: rows.count().max(columns.count()) > WINDOW,
            cells: HashMap::new(),
        }
    }

    /// Writes `text` on a row and column, over whatever is there.
    pub fn put(&mut self, cell: (usize, usize), text: impl std::fmt::Display, style: Style) {
        if self.rows.contains(&cell.0) && self.columns.contains(&cell.1) {
            self.cells.insert(cell, (text.to_string(), style));
        }
    }

    fn print(&self, step: u64, coloured: bool, output: &mut Output) {
        let Self { caption, rows, columns, .. } = self;
        writeln!(output, "step {step}: {caption}");
        if self.cropped {
            let (rows, columns) = ((rows.start, rows.end - 1), (columns.start, columns.end - 1));
            writeln!(
                output,
                "(rows {} to {}, columns {} to {})",
                rows.0, rows.1, columns.0, columns.1
            );
        }
        let widths = self.cells.values().map(|(text, _)| text.chars().count());
        let width = widths.fold(2, usize::max);
        for row in rows.clone() {
            for column in columns.clone() {
                match self.cells.get(&(row, column)) {
                    Some((text, style)) if coloured => {
                        write!(output, " \x1b[{}m{text:>width$}\x1b[0m", style.code())
                    }
                    Some((text, _)) => write!(output, " {text:>width$}"),
                    None => write!(output, " {:>width$}", "."),
                }
            }
            output.text("\n");
        }
        output.text("\n");
    }
}

impl Style {
    fn code(self) -> String {
        let (layer, colour) = match self {
            Self::Head(colour) => ("1;97;48", colour),
            Self::Body(colour) => ("97;48", colour),
            Self::Item(colour) => ("38", colour),
        };
        format!("{layer};5;{}", PALETTE[colour as usize % PALETTE.len()])
    }
}

/// Takes a case's frames in order, from step 0, and prints those that were asked for.
pub struct Film {
    pub(super) wanted: Range<u64>,
    pub(super) steps: u64,
    pub(super) coloured: bool,
    pub(super) output: Output,
}

impl Film {
    /// Adds a step. `draw` runs only if that step is shown.
    pub fn step(&mut self, draw: impl FnOnce() -> Frame) {
        if self.wanted.contains(&self.steps) {
            draw().print(self.steps, self.coloured, &mut self.output);
        }
        self.steps += 1;
    }
}
