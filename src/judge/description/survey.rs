//! What is worked out once for a description: whether it can be met, and what each name is for.

use super::expression::{Condition, Interval, Relation, Slot};
use super::foresight::Slots;
use super::model::{Field, FieldKind, Mistake};

/// Beyond this, a bound may be the result of an overflow.
const LARGEST_NUMBER: i128 = 10_i128.pow(36);
/// Up to this, a name that bounds an array's values is taken for a count, such as that of vertices.
const LARGEST_COUNT: i128 = 2_000_000;

#[derive(Clone, Copy, Default)]
pub struct Purpose {
    /// A later bound or condition depends on it.
    pub is_named: bool,
    /// The input grows with it, so small cases keep it small.
    pub is_size: bool,
    /// The larger it is, the less is left for a later size, as with `n` in `n * m <= 1e6`.
    pub is_rival: bool,
    /// A later value is at least as large, as `r` is after `l` in `l: 1..=n, r: l..=n`.
    pub is_start: bool,
}

/// Refuses the first field that can have no value, even in an array that may be empty.
pub fn ensure_possible(field: &Field, slots: &mut Slots) -> Result<(), Mistake> {
    let Field { label, range, .. } = field;
    let refuse = |cause: String| Err(field.mistake(cause));
    let what = if field.has_length() {
        format!("the length of {label}")
    } else {
        label.clone()
    };
    let Some(bounds) = field.bounds(&slots.values) else {
        return refuse(format!(
            "nothing can satisfy this: {what} cannot be {}",
            range.text
        ));
    };
    if bounds.least < -LARGEST_NUMBER || bounds.most > LARGEST_NUMBER {
        return refuse(format!(
            "{what} may be beyond 10^36; describe a longer number as a word"
        ));
    } else if !range.is_exact && !field.has_length() && bounds.span() > u64::MAX.into() {
        return refuse(format!("{what} has over 2^64 values to choose from"));
    }
    slots.values[field.slot] = bounds;
    field
        .children()
        .iter()
        .try_for_each(|child| ensure_possible(child, slots))?;
    if slots.is_possible(field) {
        return Ok(());
    }
    let cause = match field
        .conditions
        .iter()
        .find(|condition| !condition.may_hold(&slots.values))
    {
        Some(condition) => format!("it breaks the rule {}", condition.text),
        None => format!("{label} needs more items than can differ, or than its sum allows"),
    };
    refuse(format!("nothing can satisfy this: {cause}"))
}

/// For each of the `slots`, which hold the widest interval of each.
pub fn roles(root: &Field, slots: &[Interval]) -> Vec<Purpose> {
    let mut roles = vec![Purpose::default(); slots.len()];
    // Backwards, as a field passes its role on to the earlier ones that it depends on.
    for field in root.all().into_iter().rev() {
        let (least, most) = (field.range.least.names(), field.range.most.names());
        let in_conditions: Vec<_> = field.conditions.iter().flat_map(Condition::names).collect();
        let (mut sizes, mut rivals, mut others) = (Vec::<Slot>::new(), Vec::new(), Vec::new());
        match &field.kind {
            FieldKind::Graph(graph) => {
                sizes = graph.vertices.names();
                others = graph.first.names();
            }
            FieldKind::Parents { first } => others = first.names(),
            FieldKind::Array(array) if !array.totals.is_empty() => {
                rivals = [&least[..], &[field.slot]].concat();
                others = array
                    .totals
                    .iter()
                    .flat_map(|total| total.limit.names())
                    .collect();
            }
            _ => {}
        }
        if field.has_length() {
            let bounding = field
                .children()
                .iter()
                .flat_map(Field::all)
                .flat_map(|field| field.range.most.names());
            sizes.extend(bounding.filter(|&bounding| {
                bounding < field.slot && slots[bounding].most <= LARGEST_COUNT
            }));
        }
        let below = field
            .conditions
            .iter()
            .filter(|condition| matches!(condition.relation, Relation::Less | Relation::AtMost));
        let below = below
            .filter(|condition| condition.sides[1].names().contains(&field.slot))
            .flat_map(|condition| condition.sides[0].names());
        below
            .chain(least.clone())
            .for_each(|slot| roles[slot].is_start = true);
        if field.has_length() || roles[field.slot].is_size {
            sizes.extend([&least[..], &in_conditions, &[field.slot]].concat());
            rivals.extend(field.range.most.opposed_names());
            rivals.extend(in_conditions.iter().filter(|&&slot| slot != field.slot));
        }
        let named = [least, most, in_conditions, others].concat();
        named
            .iter()
            .filter(|&&slot| slot != field.slot)
            .for_each(|&slot| roles[slot].is_named = true);
        sizes
            .into_iter()
            .for_each(|slot| roles[slot].is_size = true);
        rivals
            .into_iter()
            .for_each(|slot| roles[slot].is_rival = true);
    }
    roles
}
