//! The generator's choices, recorded as a kit's are: each is a number, and 0 is the simplest.
//!
//! A shape only says which value it would like. The record says where in its range the value lies,
//! so that an edited record still gives a value in that range.

use super::shapes::ValueChoice;
use crate::description::expression::Interval;
use fastrand::Rng;
use rustc_hash::FxHashMap;

/// How many earlier values [`ValueChoice::Repeating`] remembers.
const REMEMBERED: usize = 64;

pub struct Draws {
    pub random: Rng,
    /// Choices to follow instead of the shape's wishes. Zeros come after their end.
    record: Option<std::vec::IntoIter<u64>>,
    /// Nothing where no one will ask for them.
    pub made: Option<Vec<u64>>,
    /// How far [`ValueChoice::Tiny`] go.
    radius: i128,
    earlier: Vec<i128>,
}

/// The numbers below a count, to be drawn in any order without a repeat. This is a Fisher-Yates
/// shuffle that keeps only the cards that it touches, so the count may be huge.
pub struct Deck {
    count: i128,
    drawn: i128,
    /// The first cards, as many as will be drawn. A table finds them sooner than a map.
    top: Vec<u64>,
    /// The later places that hold another card than their own.
    moved: FxHashMap<u64, u64>,
}

impl Draws {
    pub fn new(seed: u64, record: Option<Vec<u64>>, keeps_choices: bool) -> Self {
        let mut random = Rng::with_seed(seed);
        let (radius, record) = (random.i128(1..=9), record.map(Vec::into_iter));
        Self {
            random,
            record,
            made: keeps_choices.then(Vec::new),
            radius,
            earlier: Vec::new(),
        }
    }

    pub fn follows_record(&self) -> bool {
        self.record.is_some()
    }

    pub fn count(&self) -> usize {
        self.made.as_ref().map_or(0, Vec::len)
    }

    /// Takes back all choices but the first `count`.
    pub fn take_back(&mut self, count: usize) {
        self.made.iter_mut().for_each(|made| made.truncate(count));
    }

    /// The value that is `wanted`, unless the record has another.
    pub fn choose(&mut self, range: Interval, wanted: i128) -> i128 {
        let value = match &mut self.record {
            Some(record) => value_at(range, record.next().unwrap_or(0)),
            None => wanted,
        };
        self.made
            .iter_mut()
            .for_each(|made| made.push(choice_of(range, value)));
        value
    }

    pub fn number(&mut self, range: Interval, values: ValueChoice) -> i128 {
        let wanted = self.wish(range, values);
        self.choose(range, wanted)
    }

    /// An index below `count`, which is not 0.
    pub fn index(&mut self, count: usize, values: ValueChoice) -> usize {
        self.number(
            Interval {
                least: 0,
                most: count as i128 - 1,
            },
            values,
        ) as usize
    }

    pub fn any(&mut self, range: Interval) -> i128 {
        range.least
            + i128::from(
                self.random
                    .u64(..=range.span().try_into().unwrap_or(u64::MAX)),
            )
    }

    fn wish(&mut self, range: Interval, values: ValueChoice) -> i128 {
        let around = |middle: i128, radius: i128| Interval {
            least: range.nearest(middle - radius),
            most: range.nearest(middle + radius),
        };
        match values {
            ValueChoice::Any => self.any(range),
            ValueChoice::Highest => range.most,
            ValueChoice::Lowest => range.least,
            ValueChoice::Tiny => self.any(around(range.nearest(0), self.radius)),
            ValueChoice::Ends => {
                let end =
                    [range.least, range.most, range.most, range.nearest(0)][self.random.usize(..4)];
                if self.random.u8(..3) == 0 {
                    self.any(around(end, 2))
                } else {
                    end
                }
            }
            ValueChoice::Repeating => {
                let earlier = self.random.choice(&self.earlier).copied();
                let repeated =
                    earlier.filter(|&earlier| range.contains(earlier) && self.random.bool());
                repeated.unwrap_or_else(|| {
                    let fresh = self.any(range);
                    self.earlier.truncate(REMEMBERED);
                    self.earlier.insert(0, fresh);
                    fresh
                })
            }
        }
    }
}

/// The choices go from the value nearest to zero up to the range's end, and then down from there.
pub fn value_at(range: Interval, choice: u64) -> i128 {
    let (origin, choice) = (range.nearest(0), i128::from(choice).min(range.span()));
    if origin + choice <= range.most {
        origin + choice
    } else {
        range.most - choice
    }
}

fn choice_of(range: Interval, value: i128) -> u64 {
    let origin = range.nearest(0);
    (if value >= origin {
        value - origin
    } else {
        range.most - value
    }) as u64
}

impl Deck {
    /// `expected` is about how many will be drawn.
    pub fn new(count: i128, expected: usize) -> Self {
        Self {
            count,
            drawn: 0,
            top: (0..expected as u64).collect(),
            moved: FxHashMap::default(),
        }
    }

    /// The simplest choices give the cards in their order.
    pub fn draw(&mut self, draws: &mut Draws, values: ValueChoice) -> Option<u64> {
        let left = Interval::new(0, self.count - self.drawn - 1)?;
        let place = (self.drawn + draws.number(left, values)) as u64;
        let first = *self.card_at(self.drawn as u64);
        self.drawn += 1;
        Some(std::mem::replace(self.card_at(place), first))
    }

    fn card_at(&mut self, place: u64) -> &mut u64 {
        match usize::try_from(place)
            .ok()
            .and_then(|place| self.top.get_mut(place))
        {
            Some(card) => card,
            None => self.moved.entry(place).or_insert(place),
        }
    }
}
