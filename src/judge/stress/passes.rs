//! The edits that shrinking tries on a generator's choices. They know nothing of the problem.

use anyhow::Result;
use std::ops::RangeInclusive;

/// The widest item, in choices, that is deleted from every position.
const WIDEST_ITEM: usize = 10;

pub trait Shrinking {
    /// The choices of the smallest failing case so far.
    fn best(&self) -> &[u64];
    /// Tries `choices`, which become the best if their case is smaller and still fails.
    fn attempt(&mut self, choices: Vec<u64>) -> Result<Attempt>;
}

#[derive(Clone, Copy)]
pub struct Attempt {
    pub is_better: bool,
    /// How many choices the generator asked for.
    pub used: usize,
}

/// Runs until no edit helps. The edits that can remove the most come first.
pub fn shrink(state: &mut impl Shrinking) -> Result<()> {
    // Mending indices takes many more attempts, so it waits until nothing else helps.
    let mut mends_indices = false;
    loop {
        let before = state.best().to_vec();
        cut_the_end(state)?;
        // Counts tend to come first.
        for index in 0..WIDEST_ITEM {
            shorten_list(state, index, mends_indices)?;
        }
        for width in halves(state.best().len() / 2).take_while(|&width| width > WIDEST_ITEM) {
            delete_runs(state, width, width)?;
        }
        for width in (1..=WIDEST_ITEM).rev() {
            delete_runs(state, width, 1)?;
        }
        let mut index = 0;
        while index < state.best().len() {
            lower(state, &[index])?;
            lower_with_equals(state, index)?;
            shorten_list(state, index, mends_indices)?;
            index += 1;
        }
        if state.best() == before && std::mem::replace(&mut mends_indices, true) {
            return Ok(());
        }
    }
}

fn cut_the_end(state: &mut impl Shrinking) -> Result<()> {
    let whole = state.best().to_vec();
    bisect(whole.len() as u64, |length| {
        Ok(state.attempt(whole[..length as usize].to_vec())?.is_better)
    })
}

/// Deletes `width` choices at every `stride`th position.
fn delete_runs(state: &mut impl Shrinking, width: usize, stride: usize) -> Result<()> {
    let mut start = 0;
    while start + width <= state.best().len() {
        if !state
            .attempt(without(state.best(), start, width))?
            .is_better
        {
            start += stride;
        }
    }
    Ok(())
}

/// Lowers the equal choices at `indices` together.
fn lower(state: &mut impl Shrinking, indices: &[usize]) -> Result<()> {
    let choices = state.best().to_vec();
    let mut works = |value| {
        let mut lowered = choices.clone();
        indices.iter().for_each(|&index| lowered[index] = value);
        Ok(state.attempt(lowered)?.is_better)
    };
    if choices[indices[0]] > 0 && !works(0)? {
        bisect(choices[indices[0]], works)?;
    }
    Ok(())
}

/// A failure that needs equal values is lost when one is lowered alone. Some may be equal only by
/// chance, so after all the later ones, this tries only the next.
fn lower_with_equals(state: &mut impl Shrinking, index: usize) -> Result<()> {
    for count in [usize::MAX, 2] {
        let best = state.best();
        let equals = (index..best.len()).filter(|&at| best[at] == best[index]);
        let equals: Vec<_> = equals.take(count).collect();
        if equals.len() > 1 {
            lower(state, &equals)?;
        }
    }
    Ok(())
}

/// Where the choice at `index` counts the items that follow, lowers it and deletes as many items.
/// Lowering it alone could only ever drop the last ones.
fn shorten_list(state: &mut impl Shrinking, index: usize, mends_indices: bool) -> Result<()> {
    let count = |state: &dyn Shrinking| state.best().get(index).map_or(0, |&count| count as usize);
    let length = state.best().len();
    if !(1..length).contains(&count(state)) {
        return Ok(());
    }
    let mut one_fewer = state.best().to_vec();
    one_fewer[index] -= 1;
    let item_width = length.saturating_sub(state.attempt(one_fewer)?.used);
    for items in halves(count(state)).filter(|_| item_width > 0) {
        let (width, mut end) = (items * item_width, state.best().len());
        // From the end, where items are aligned even if other choices follow the count.
        while end > index + width && count(state) >= items {
            let mut shorter = without(state.best(), end - width, width);
            shorter[index] -= items as u64;
            let indices = items as u64..=count(state) as u64;
            if !state.attempt(shorter.clone())?.is_better && mends_indices {
                for mended in with_indices_lowered(&shorter, end - width, indices) {
                    state.attempt(mended)?;
                }
            }
            end = (end - width).min(state.best().len());
        }
    }
    Ok(())
}

/// After items are deleted from a list, a later choice in `range` may be an index into it, and
/// too high by the range's start. This lowers each of the last few such choices, and then all.
fn with_indices_lowered(
    choices: &[u64],
    start: usize,
    range: RangeInclusive<u64>,
) -> impl Iterator<Item = Vec<u64>> {
    let suspects: Vec<_> = (start..choices.len())
        .filter(|&at| range.contains(&choices[at]))
        .collect();
    let groups: Vec<_> = suspects
        .iter()
        .rev()
        .take(4)
        .map(|&at| vec![at])
        .chain([suspects.clone()])
        .collect();
    groups.into_iter().map(move |group| {
        let mut lowered = choices.to_vec();
        group
            .into_iter()
            .for_each(|at| lowered[at] -= range.start());
        lowered
    })
}

/// Binary-searches for the least value below `high` that `works`.
fn bisect(mut high: u64, mut works: impl FnMut(u64) -> Result<bool>) -> Result<()> {
    let mut low = 0;
    while low < high {
        let middle = low + (high - low) / 2;
        if works(middle)? {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(())
}

/// `size`, its half, and so on down to 1.
fn halves(size: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(size), |size| Some(size / 2)).take_while(|&size| size > 0)
}

fn without(choices: &[u64], start: usize, width: usize) -> Vec<u64> {
    [&choices[..start], &choices[start + width..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A generator that draws a count and then so many values, and a bug that those may show.
    struct Lists {
        best: Vec<u64>,
        fails: fn(&[u64]) -> bool,
    }

    impl Shrinking for Lists {
        fn best(&self) -> &[u64] {
            &self.best
        }

        fn attempt(&mut self, mut choices: Vec<u64>) -> Result<Attempt> {
            let count = choices.first().map_or(0, |&count| count.min(50));
            choices.resize(1 + count as usize, 0);
            choices[0] = count;
            let (used, is_smaller) = (choices.len(), choices < self.best);
            let is_better = is_smaller && (self.fails)(&choices[1..]);
            if is_better {
                self.best = choices;
            }
            Ok(Attempt { is_better, used })
        }
    }

    fn shrunk(values: &[u64], fails: fn(&[u64]) -> bool) -> Vec<u64> {
        let mut lists = Lists {
            best: [&[values.len() as u64], values].concat(),
            fails,
        };
        shrink(&mut lists).unwrap();
        lists.best.split_off(1)
    }

    #[test]
    fn items_go_from_anywhere_and_values_fall_to_their_threshold() {
        let has_descent = |values: &[u64]| {
            values
                .windows(2)
                .any(|pair| pair[0] > pair[1] && pair[1] >= 40)
        };
        assert_eq!(
            shrunk(&[1, 2, 3, 900, 800, 801, 802], has_descent),
            [41, 40]
        );
    }

    #[test]
    fn equal_values_fall_together() {
        let has_twins = |values: &[u64]| {
            values
                .windows(2)
                .any(|pair| pair[0] == pair[1] && pair[0] >= 5)
        };
        assert_eq!(shrunk(&[7, 123_456, 123_456, 9], has_twins), [5, 5]);
    }
}
