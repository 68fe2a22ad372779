//! The kinds of input that a description gives.

use crate::description::model::Direction;
use anyhow::{Result, bail};

/// A kind of input, such as `tiny` or `max`: the sizes and the values that the generator prefers.
#[derive(Clone, Copy)]
pub struct InputShape {
    pub name: &'static str,
    pub(super) sizes: Sizes,
    /// The values to prefer within an array.
    pub(super) values: ValueChoice,
    /// The values to prefer outside of any array, such as for the `k` beside `n`.
    pub(super) lone_values: ValueChoice,
    /// Whether a block, such as one test of many, has lone values as the whole input does.
    pub(super) has_lone_values_in_blocks: bool,
    /// How to sort the arrays and words that may be in any order.
    pub(super) direction: Option<Direction>,
    /// Whether the start of a range, such as `l` in `l: 1..=n, r: l..=n`, is always the lowest.
    pub(super) has_wide_ranges: bool,
    /// The kind of tree to make. With `None`, the seed decides.
    pub(super) trees: Option<Trees>,
}

/// How lengths and counts are chosen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sizes {
    /// At most this much above the lower bound.
    Within(u32),
    /// The largest sizes. If two sizes share a limit, the first takes all that it can.
    Largest,
    /// Like `Largest`, but the second size takes the shared limit.
    Narrow,
    /// Like `Largest`, but the two sizes are about equal.
    Even,
}

/// Which values of a range to prefer.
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
    /// The small shapes, which a stress run takes in turn.
    pub const SMALL: [Self; 4] = [
        Self::new("tiny", FEW, ValueChoice::Tiny),
        Self::new("equal", FEW, ValueChoice::Repeating),
        Self::new("ends", FEW, ValueChoice::Ends),
        Self::new("wide", FEW, ValueChoice::Any),
    ];

    const MEDIUM: Self = Self::new("medium", Sizes::Within(100), ValueChoice::Repeating);

    pub const LARGE: [Self; 12] = [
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
            name: "min-items",
            values: ValueChoice::Lowest,
            has_lone_values_in_blocks: true,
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
            has_lone_values_in_blocks: false,
            direction: None,
            has_wide_ranges: false,
            trees: None,
        }
    }

    pub fn named(name: &str) -> Result<Self> {
        let all = [&Self::SMALL[..], &[Self::MEDIUM], &Self::LARGE].concat();
        if let Some(shape) = all.iter().find(|shape| shape.name == name) {
            return Ok(*shape);
        }
        let names: Vec<_> = all.iter().map(|shape| shape.name).collect();
        bail!(
            "unknown shape {name:?}; the shapes are: {}",
            names.join(", ")
        )
    }

    /// Returns the small shape for `seed`. The first seed, 1, gets the first shape.
    pub fn in_turn(seed: u64) -> Self {
        Self::SMALL[(seed.wrapping_sub(1) % Self::SMALL.len() as u64) as usize]
    }

    pub(super) fn is_large(self) -> bool {
        !matches!(self.sizes, Sizes::Within(_))
    }
}
