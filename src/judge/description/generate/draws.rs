//! Makes and records the generator's random choices.
//!
//! A *choice* is a number that says where in its range a value lies, and 0 is the simplest. Shrinking
//! edits the recorded choices. Any edited choice still gives a value in its range.
//!
//! ```text
//! range -2..=3     choice   0  1  2  3   4   5   6 or more
//!                  value    0  1  2  3  -1  -2  -2
//! ```

use super::shapes::ValueChoice;
use crate::description::expression::Interval;
use fastrand::Rng;
use rustc_hash::FxHashMap;

/// How many earlier values [`ValueChoice::Repeating`] remembers.
const REMEMBERED: usize = 64;

/// The source of every choice: a random generator, or a record to replay.
pub struct Draws {
    pub random: Rng,
    /// The choices to replay, in place of what the shape prefers. After their end, every choice is 0.
    record: Option<std::vec::IntoIter<u64>>,
    /// The choices so far, or `None` if they are not being recorded.
    pub made: Option<Vec<u64>>,
    /// How far from zero a [`ValueChoice::Tiny`] value may be.
    radius: i128,
    /// The values that [`ValueChoice::Repeating`] may repeat, the newest first.
    earlier: Vec<i128>,
}

/// The numbers below a count, to be drawn in any order without a repeat. This is a Fisher-Yates
/// shuffle that keeps only the cards that it touches, so the count may be huge.
pub struct Deck {
    count: i128,
    drawn: i128,
    /// The cards at the first places, as many as will be drawn. A `Vec` is faster than a map.
    top: Vec<u64>,
    /// The cards at the later places. A place that is missing here still has its own number.
    moved: FxHashMap<u64, u64>,
}

impl Draws {
    pub fn new(seed: u64, record: Option<Vec<u64>>, keeps_choices: bool) -> Self {
        let mut random = Rng::with_seed(seed);
        let radius = random.i128(1..=9);
        Self {
            random,
            record: record.map(Vec::into_iter),
            made: keeps_choices.then(Vec::new),
            radius,
            earlier: Vec::new(),
        }
    }

    pub fn follows_record(&self) -> bool {
        self.record.is_some()
    }

    /// Returns how many choices have been recorded.
    pub fn count(&self) -> usize {
        self.made.as_ref().map_or(0, Vec::len)
    }

    /// Takes back all choices but the first `count`.
    pub fn take_back(&mut self, count: usize) {
        if let Some(made) = &mut self.made {
            made.truncate(count);
        }
    }

    /// Makes one choice. Returns `wanted`, or the record's value if a record is being replayed.
    pub fn choose(&mut self, range: Interval, wanted: i128) -> i128 {
        let value = match &mut self.record {
            Some(record) => value_at(range, record.next().unwrap_or(0)),
            None => wanted,
        };
        if let Some(made) = &mut self.made {
            made.push(choice_of(range, value));
        }
        value
    }

    /// Chooses a number in `range`, and prefers these `values`.
    pub fn number(&mut self, range: Interval, values: ValueChoice) -> i128 {
        let wanted = self.preferred(range, values);
        self.choose(range, wanted)
    }

    /// Chooses an index below `count`, which must not be 0.
    pub fn index(&mut self, count: usize, values: ValueChoice) -> usize {
        let most = count as i128 - 1;
        self.number(Interval { least: 0, most }, values) as usize
    }

    /// Returns a uniformly random number in `range`, and does not record it.
    pub fn any(&mut self, range: Interval) -> i128 {
        let span = u64::try_from(range.span()).unwrap_or(u64::MAX);
        range.least + i128::from(self.random.u64(..=span))
    }

    /// Returns a number in `range` of the kind that `values` asks for.
    fn preferred(&mut self, range: Interval, values: ValueChoice) -> i128 {
        match values {
            ValueChoice::Any => self.any(range),
            ValueChoice::Highest => range.most,
            ValueChoice::Lowest => range.least,
            ValueChoice::Tiny => self.any_near(range, range.nearest(0), self.radius),
            ValueChoice::Ends => {
                let ends = [range.least, range.most, range.most, range.nearest(0)];
                let end = ends[self.random.usize(..4)];
                if self.random.u8(..3) == 0 {
                    self.any_near(range, end, 2)
                } else {
                    end
                }
            }
            ValueChoice::Repeating => {
                if let Some(&earlier) = self.random.choice(&self.earlier)
                    && range.contains(earlier)
                    && self.random.bool()
                {
                    return earlier;
                }
                let fresh = self.any(range);
                self.earlier.truncate(REMEMBERED);
                self.earlier.insert(0, fresh);
                fresh
            }
        }
    }

    /// Returns a random number in `range` that is at most `radius` away from `middle`.
    fn any_near(&mut self, range: Interval, middle: i128, radius: i128) -> i128 {
        self.any(Interval {
            least: range.nearest(middle - radius),
            most: range.nearest(middle + radius),
        })
    }
}

/// Returns the value of a choice. The choices go up from the value nearest to zero, and then down.
pub fn value_at(range: Interval, choice: u64) -> i128 {
    let origin = range.nearest(0);
    let choice = i128::from(choice).min(range.span());
    if origin + choice <= range.most {
        origin + choice
    } else {
        range.most - choice
    }
}

/// Returns the choice that gives `value`. This is the inverse of [`value_at`].
fn choice_of(range: Interval, value: i128) -> u64 {
    let origin = range.nearest(0);
    if value >= origin {
        (value - origin) as u64
    } else {
        (range.most - value) as u64
    }
}

impl Deck {
    /// Makes a deck of the numbers below `count`. `expected` is about how many will be drawn.
    pub fn new(count: i128, expected: usize) -> Self {
        Self {
            count,
            drawn: 0,
            top: (0..expected as u64).collect(),
            moved: FxHashMap::default(),
        }
    }

    /// Draws a card, or returns `None` if none is left. Choices of 0 give the cards in order.
    pub fn draw(&mut self, draws: &mut Draws, values: ValueChoice) -> Option<u64> {
        let left = Interval::new(0, self.count - self.drawn - 1)?;
        let place = (self.drawn + draws.number(left, values)) as u64;
        let first = *self.card_at(self.drawn as u64);
        self.drawn += 1;
        Some(std::mem::replace(self.card_at(place), first))
    }

    fn card_at(&mut self, place: u64) -> &mut u64 {
        if place < self.top.len() as u64 {
            &mut self.top[place as usize]
        } else {
            self.moved.entry(place).or_insert(place)
        }
    }
}
