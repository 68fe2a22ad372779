//! Recorded randomness.

use crate::Integer;
use std::ops::RangeInclusive;

/// A generator's only source of randomness.
///
/// Every choice is recorded as a number, with 0 the simplest. To shrink a case, `judge stress`
/// lowers and deletes those numbers and runs the generator again, so the result is always legal.
/// Choices past the record's end are 0, so a loop that waits for another value shrinks badly.
///
/// ```
/// let mut choices = judgekit::kit::Choices::seeded(1);
/// let mut values = Vec::new();
/// while choices.more(10) {
///     values.push(choices.number(-5..=5));
/// }
/// assert!(values.iter().all(|value| (-5..=5).contains(value)));
/// ```
pub struct Choices {
    source: ChoiceSource,
    pub(super) made: Vec<u64>,
}

enum ChoiceSource {
    Random(u64),
    Record(Box<dyn Iterator<Item = u64>>),
}

/// How many zeros follow a record. A generator that wants more is waiting for another value.
const PADDING: usize = 1 << 20;
const ENDLESS: &str = "the generator loops when every choice is the simplest";

impl Choices {
    /// The same seed gives the same choices, on every platform.
    pub fn seeded(seed: u64) -> Self {
        Self { source: ChoiceSource::Random(seed), made: Vec::new() }
    }

    pub(super) fn recorded(record: Vec<u64>) -> Self {
        Self {
            source: ChoiceSource::Record(Box::new(
                record.into_iter().chain(std::iter::repeat(0).take(PADDING)),
            )),
            made: Vec::new(),
        }
    }

    /// A number in `range`. It shrinks toward the start.
    pub fn number<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        let (least, most) = (range.start().widen(), range.end().widen());
        assert!(least <= most, "cannot choose from {least}..={most}");
        let span = (most - least) as u64;
        let offset = self
            .choose(span, |random| ((u128::from(random) * (u128::from(span) + 1)) >> 64) as u64);
        T::narrow(least + i128::from(offset))
    }

    /// One of `items`. It shrinks toward the first.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        assert!(!items.is_empty(), "cannot pick from nothing");
        items[self.number(0..=items.len() - 1)]
    }

    /// True `percent` times in a hundred. It shrinks toward false.
    pub fn chance(&mut self, percent: u64) -> bool {
        self.choose(u64::from(percent > 0), |random| u64::from(random % 100 < percent)) == 1
    }

    /// Whether a list of `average` items gets one more. Such lists shrink best.
    pub fn more(&mut self, average: u64) -> bool {
        self.choose(1, |random| u64::from(random % (average + 1) != 0)) == 1
    }

    fn choose(&mut self, most: u64, from_random: impl FnOnce(u64) -> u64) -> u64 {
        let choice = match &mut self.source {
            ChoiceSource::Random(state) => from_random(split_mix(state)),
            ChoiceSource::Record(record) => record.next().expect(ENDLESS).min(most),
        };
        self.made.push(choice);
        choice
    }
}

/// SplitMix64.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
