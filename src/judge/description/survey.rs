//! Works out, once for a description, whether it can be satisfied and what each field is for.

use super::expression::{Condition, Interval, Relation, Slot};
use super::foresight::Slots;
use super::model::{Field, FieldKind, Mistake};

/// Beyond this, a bound may be the result of an overflow.
const LARGEST_NUMBER: i128 = 10_i128.pow(36);
/// Up to this, a name that bounds an array's values is taken for a count, such as that of vertices.
const LARGEST_COUNT: i128 = 2_000_000;

/// What a field means for the later fields. The generator chooses the field's measure by this.
#[derive(Clone, Copy, Default)]
pub struct FieldRole {
    /// A later bound or condition depends on the field.
    pub is_named: bool,
    /// The input grows with the field, so small cases keep it small.
    pub is_size: bool,
    /// The larger the field is, the less is left for a later size, as with `n` in `n * m <= 1e6`.
    pub is_rival: bool,
    /// A later value is at least as large, as `r` is after `l` in `l: 1..=n, r: l..=n`.
    pub is_start: bool,
    /// The slot is that of an array's sum.
    pub is_sum: bool,
}

/// Refuses the first field that can have no value, even in an array that may be empty. Leaves the
/// possible measures of each field in `slots`.
pub fn ensure_possible(field: &Field, slots: &mut Slots) -> Result<(), Mistake> {
    slots.values[field.slot] = usable_bounds(field, slots).map_err(|cause| field.mistake(cause))?;
    if let FieldKind::Array(array) = &field.kind
        && !slots.open_index(array)
    {
        let cause = format!(
            "the index of {} has no values; give it a wider range",
            field.label
        );
        return Err(field.mistake(cause));
    }
    for child in field.children() {
        ensure_possible(child, slots)?;
    }
    if slots.is_possible(field) {
        return Ok(());
    }
    let cause = match field.broken_condition(&slots.values) {
        Some(condition) => format!("it breaks the rule {}", condition.text),
        None => format!(
            "{} has too many items to be distinct, or to stay within its sum",
            field.label
        ),
    };
    Err(field.mistake(format!("nothing can satisfy this: {cause}")))
}

/// Returns the bounds of `field`, or a message if they are empty or too wide.
fn usable_bounds(field: &Field, slots: &Slots) -> Result<Interval, String> {
    let Field { label, range, .. } = field;
    let what = if field.has_length() {
        format!("the length of {label}")
    } else {
        label.clone()
    };
    let Some(bounds) = field.bounds(&slots.values) else {
        return Err(format!(
            "nothing can satisfy this: {what} cannot be {}",
            range.text
        ));
    };
    if bounds.least < -LARGEST_NUMBER || bounds.most > LARGEST_NUMBER {
        return Err(format!(
            "{what} may be beyond 10^36; describe a longer number as a word, as in `word(\"0-9\", 100)`"
        ));
    }
    if !range.is_exact && !field.has_length() && bounds.span() > u64::MAX.into() {
        return Err(format!(
            "{what} has over 2^64 possible values; use a smaller range"
        ));
    }
    Ok(bounds)
}

/// Returns the role of each slot. `slots` has the widest interval of each.
pub fn roles(root: &Field, slots: &[Interval]) -> Vec<FieldRole> {
    let mut roles = vec![FieldRole::default(); slots.len()];
    // Go backwards, because a size passes its role on to the earlier fields that it depends on.
    for field in root.all().into_iter().rev() {
        let is_size = field.has_length() || roles[field.slot].is_size;
        if let FieldKind::Array(array) = &field.kind {
            roles[array.sum].is_sum = true;
            roles[field.slot].is_named |= roles[array.sum].is_named;
            roles[array.item.slot].is_size |= roles[array.sum].is_size;
        }
        for slot in dependencies(field) {
            roles[slot].is_named = true;
        }
        for slot in starts(field) {
            roles[slot].is_start = true;
        }
        for slot in sizes(field, is_size, slots) {
            roles[slot].is_size = true;
        }
        for slot in rivals(field, is_size) {
            roles[slot].is_rival = true;
        }
    }
    roles
}

/// Returns the other slots that the bounds and conditions of `field` use.
pub fn dependencies(field: &Field) -> Vec<Slot> {
    let mut names = field.range.least.names();
    names.extend(field.range.most.names());
    names.extend(names_in_conditions(field));
    match &field.kind {
        FieldKind::Graph(graph) => names.extend(graph.first.names()),
        FieldKind::Parents { first } => names.extend(first.names()),
        FieldKind::Array(array) => {
            for total in &array.totals {
                names.extend(total.limit.names());
            }
        }
        _ => {}
    }
    names.retain(|&slot| slot != field.slot);
    names
}

/// Returns the slots that bound `field` from below.
fn starts(field: &Field) -> Vec<Slot> {
    let mut starts = field.range.least.names();
    for condition in &field.conditions {
        let [lower, upper] = &condition.sides;
        if matches!(condition.relation, Relation::Less | Relation::AtMost)
            && upper.names().contains(&field.slot)
        {
            starts.extend(lower.names());
        }
    }
    starts
}

/// Returns the slots that count as sizes because of `field`. `is_size` is for the field itself.
fn sizes(field: &Field, is_size: bool, slots: &[Interval]) -> Vec<Slot> {
    let mut sizes = Vec::new();
    if let FieldKind::Graph(graph) = &field.kind {
        sizes.extend(graph.vertices.names());
    }
    if field.has_length() {
        // The `n` of `[1..=n; m]` is probably a count of vertices or positions.
        for inner in field.children().iter().flat_map(Field::all) {
            for slot in inner.range.most.names() {
                if slot < field.slot && slots[slot].most <= LARGEST_COUNT {
                    sizes.push(slot);
                }
            }
        }
    }
    if is_size {
        sizes.push(field.slot);
        sizes.extend(field.range.least.names());
        sizes.extend(names_in_conditions(field));
    }
    sizes
}

/// Returns the slots that share a limit with `field`, or with the items of its sum.
fn rivals(field: &Field, is_size: bool) -> Vec<Slot> {
    let mut rivals = Vec::new();
    if let FieldKind::Array(array) = &field.kind
        && !array.totals.is_empty()
    {
        rivals.push(field.slot);
        rivals.extend(field.range.least.names());
    }
    if is_size {
        rivals.extend(field.range.most.opposed_names());
        rivals.extend(names_in_conditions(field).filter(|&slot| slot != field.slot));
    }
    rivals
}

fn names_in_conditions(field: &Field) -> impl Iterator<Item = Slot> {
    field.conditions.iter().flat_map(Condition::names)
}
