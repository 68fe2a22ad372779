//! The kinds of input that a description gives.

use crate::description::model::Direction;
use anyhow::{Context, Result};

#[derive(Clone, Copy)]
pub struct InputShape {
    pub name: &'static str,
    pub(super) sizes: Sizes,
    pub(super) values: ValueChoice,
    /// For a number that stands once in the input, such as the `k` beside `n`.
    pub(super) lone_values: ValueChoice,
    /// For the arrays and words that may be in any order.
    pub(super) direction: Option<Direction>,
    /// Whether a value that a later one starts from is the lowest, whatever the others are.
    pub(super) has_wide_ranges: bool,
    /// With none, the seed picks.
    pub(super) trees: Option<Trees>,
}

/// How lengths and counts are chosen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sizes {
    /// At most this much over the least.
    Within(u32),
    /// Where two share a limit, the first takes all that it can.
    Largest,
    /// The same, but the second takes it.
    Narrow,
    /// The same, but both take about as much.
    Even,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ValueChoice {
    /// Near zero, or the end of their range that is nearest to it.
    Tiny,
    /// Often one that came before.
    Repeating,
    /// At or beside the ends of their range.
    Ends,
    Any,
    Highest,
    Lowest,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trees {
    Any,
    Path,
    Star,
}

/// Eight items are enough for most bugs, and few enough to try all their orders.
const FEW: Sizes = Sizes::Within(7);

const MAX: InputShape = InputShape {
    lone_values: ValueChoice::Highest,
    trees: Some(Trees::Any),
    ..InputShape::new("max", Sizes::Largest, ValueChoice::Any)
};

impl InputShape {
    /// Stress runs take these in turn.
    pub const SMALL: [Self; 4] = [
        Self::new("tiny", FEW, ValueChoice::Tiny),
        Self::new("equal", FEW, ValueChoice::Repeating),
        Self::new("ends", FEW, ValueChoice::Ends),
        Self::new("wide", FEW, ValueChoice::Any),
    ];

    const MEDIUM: Self = Self::new("medium", Sizes::Within(100), ValueChoice::Repeating);

    pub const LARGE: [Self; 11] = [
        MAX,
        Self {
            name: "random",
            lone_values: ValueChoice::Any,
            ..MAX
        },
        Self {
            name: "all-max",
            values: ValueChoice::Highest,
            ..MAX
        },
        Self {
            name: "all-min",
            values: ValueChoice::Lowest,
            lone_values: ValueChoice::Lowest,
            ..MAX
        },
        Self {
            name: "full-ranges",
            values: ValueChoice::Highest,
            has_wide_ranges: true,
            ..MAX
        },
        Self {
            name: "sorted",
            direction: Some(Direction::Up),
            ..MAX
        },
        Self {
            name: "reversed",
            direction: Some(Direction::Down),
            ..MAX
        },
        Self {
            name: "path",
            trees: Some(Trees::Path),
            ..MAX
        },
        Self {
            name: "star",
            trees: Some(Trees::Star),
            ..MAX
        },
        Self {
            name: "narrow",
            sizes: Sizes::Narrow,
            ..MAX
        },
        Self {
            name: "even",
            sizes: Sizes::Even,
            ..MAX
        },
    ];

    const fn new(name: &'static str, sizes: Sizes, values: ValueChoice) -> Self {
        Self {
            name,
            sizes,
            values,
            lone_values: values,
            direction: None,
            has_wide_ranges: false,
            trees: None,
        }
    }

    pub fn named(name: &str) -> Result<Self> {
        let all = || {
            Self::SMALL
                .into_iter()
                .chain([Self::MEDIUM])
                .chain(Self::LARGE)
        };
        all().find(|shape| shape.name == name).with_context(|| {
            let names: Vec<_> = all().map(|shape| shape.name).collect();
            format!(
                "unknown shape {name:?}; the shapes are: {}",
                names.join(", ")
            )
        })
    }

    /// The small one whose turn `seed` is. The first seed, 1, has the first.
    pub fn in_turn(seed: u64) -> Self {
        Self::SMALL[(seed.wrapping_sub(1) % Self::SMALL.len() as u64) as usize]
    }

    pub(super) fn is_large(self) -> bool {
        !matches!(self.sizes, Sizes::Within(_))
    }
}
