//! Reads the lines that are formulas, such as `1 <= nums[i], k <= nums.length <= 10^5`.
//!
//! A formula is a chain. Its *links* stand between the relations, and commas split a link into
//! operands. Each operand is compared with each operand of the next link.
//!
//! ```text
//! line      1 <= m, n <= 100
//! links     [1]   [m, n]   [100]
//! facts     1 <= m   1 <= n   m <= 100   n <= 100
//! ```

use super::arguments::Signature;
use super::facts::{Fact, PathStep, Place, Quantity, Term, TermComparison, TermPart};
use super::text::pattern;
use crate::leetcode::types::RustType;

/// A symbol, its relation, and whether the two sides must be swapped for that relation.
type Spelling = (&'static str, &'static str, bool);

const RELATIONS: [Spelling; 7] = [
    ("<=", "<=", false),
    ("<", "<", false),
    (">=", "<=", true),
    (">", "<", true),
    ("==", "==", false),
    ("=", "==", false),
    ("!=", "!=", false),
];

/// One of the expressions in a link, such as `k` or `sum(nums[i])`.
enum Operand {
    Term(Term),
    Sum(Quantity),
}

pub fn read(tokens: &[&str], signature: &Signature) -> Option<Vec<Fact>> {
    if let Some((row, ["=" | "==", "[", names @ .., "]"])) = signature.place(tokens) {
        return width_of_named(row, names, signature);
    }
    let relations: Vec<_> = tokens.iter().filter_map(|token| spelling(token)).collect();
    let mut links = Vec::new();
    for link in tokens.split(|token| spelling(token).is_some()) {
        links.push(operands(link, signature)?);
    }
    let mut facts = Vec::new();
    for (pair, &(_, relation, is_swapped)) in links.windows(2).zip(&relations) {
        if is_swapped {
            facts.extend(compare_links(&pair[1], relation, &pair[0])?);
        } else {
            facts.extend(compare_links(&pair[0], relation, &pair[1])?);
        }
    }
    let is_rising = relations
        .iter()
        .all(|&(_, relation, is_swapped)| relation != "!=" && !is_swapped);
    if relations.len() > 1 && is_rising {
        facts.extend(implied(&links, &relations));
    }
    (!facts.is_empty()).then_some(facts)
}

fn spelling(token: &str) -> Option<Spelling> {
    RELATIONS.into_iter().find(|(symbol, ..)| *symbol == token)
}

/// Compares each operand of `left` with each operand of `right`.
fn compare_links(left: &[Operand], relation: &'static str, right: &[Operand]) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    for lower in left {
        for upper in right {
            match (lower, relation, upper) {
                (Operand::Term(lower), _, Operand::Term(upper)) => {
                    facts.push(Fact::comparison(lower.clone(), relation, upper.clone()));
                }
                (Operand::Sum(quantity), "<=", Operand::Term(limit)) => {
                    facts.push(Fact::Total {
                        quantity: quantity.clone(),
                        limit: limit.clone(),
                    });
                }
                // Pages put `1 <=` before a sum whose items are all at least 1 anyway.
                (Operand::Term(lower), "<=", Operand::Sum(_)) if *lower == Term::text(1) => {}
                _ => return None,
            }
        }
    }
    Some(facts)
}

/// Returns the facts that put each quantity of a rising chain between the chain's two ends.
fn implied(links: &[Vec<Operand>], relations: &[Spelling]) -> Vec<Fact> {
    let least = terms_of(&links[0]).last();
    let most = terms_of(&links[links.len() - 1]).last();
    let (_, first_relation, _) = relations[0];
    let (_, last_relation, _) = relations[relations.len() - 1];
    let mut facts = Vec::new();
    for term in links.iter().flat_map(|link| terms_of(link)) {
        let Some(quantity) = term.alone() else {
            continue;
        };
        if let Some(least) = least
            && first_relation != "=="
            && can_bound(least, quantity)
        {
            facts.push(implied_fact(least, first_relation, term));
        }
        if let Some(most) = most
            && last_relation != "=="
            && can_bound(most, quantity)
        {
            facts.push(implied_fact(term, last_relation, most));
        }
    }
    facts
}

/// Returns the operands of a link that are not sums.
fn terms_of(link: &[Operand]) -> impl Iterator<Item = &Term> {
    link.iter().filter_map(|operand| match operand {
        Operand::Term(term) => Some(term),
        Operand::Sum(_) => None,
    })
}

/// Whether `end` is surely known before `quantity`. A constant always is. A per-item quantity also
/// comes after every quantity that the input has only once.
fn can_bound(end: &Term, quantity: &Quantity) -> bool {
    end.quantities()
        .all(|bound| quantity.is_per_item() && !bound.is_per_item())
}

fn implied_fact(left: &Term, relation: &'static str, right: &Term) -> Fact {
    Fact::Comparison(TermComparison {
        sides: [left.clone(), right.clone()],
        relation,
        is_implied: true,
    })
}

/// Reads `edges[i] = [ui, vi]` as the length of a row. The signature already knows the names.
fn width_of_named(row: Place, names: &[&str], signature: &Signature) -> Option<Vec<Fact>> {
    let names: Vec<_> = names.iter().filter(|name| **name != ",").collect();
    for (column, name) in names.iter().enumerate() {
        if signature.named(name) != Some(row.then(PathStep::At(column))) {
            return None;
        }
    }
    let length = Term::of(Quantity::Length(row));
    let width = Term::text(names.len());
    Some(vec![Fact::comparison(length, "==", width)])
}

/// Reads one link, which is split at the commas outside of brackets.
fn operands(tokens: &[&str], signature: &Signature) -> Option<Vec<Operand>> {
    let mut depth = 0;
    let is_separator = |token: &&str| {
        depth += i32::from(*token == "(") - i32::from(*token == ")");
        depth == 0 && *token == ","
    };
    let mut operands = Vec::new();
    for tokens in tokens.split(is_separator) {
        match tokens {
            ["sum", "(", within @ .., ")"] => {
                operands.push(Operand::Sum(term(within, signature)?.alone()?.clone()));
            }
            [owner, ".", "val"] => {
                for place in node_values(owner, signature)? {
                    operands.push(Operand::Term(Term::of(Quantity::Value(place))));
                }
            }
            _ => operands.push(Operand::Term(term(tokens, signature)?)),
        }
    }
    Some(operands)
}

/// Returns the places that `OWNER.val` means. `Node.val` means all linked lists and trees,
/// `TreeNode.val` the trees, and `root.val` one of them.
pub fn node_values(owner: &str, signature: &Signature) -> Option<Vec<Place>> {
    let mut owners = signature.linked(owner);
    if !owner.to_lowercase().ends_with("node") {
        owners.retain(|place| Some(place) == signature.named(owner).as_ref());
    }
    if owners.is_empty() {
        return None;
    }
    let values = owners.iter().map(|place| place.then(PathStep::Each));
    Some(values.collect())
}

/// Reads an expression, such as `2 * nums.length - 1`.
pub fn term(mut tokens: &[&str], signature: &Signature) -> Option<Term> {
    // Division rounds down anyway.
    if let ["floor", "(", within @ .., ")"] = tokens {
        tokens = within;
    }
    let mut parts = Vec::new();
    while let [first, after_first @ ..] = tokens {
        // Operators, brackets, numbers, `min` and `max` are copied as they are.
        let is_text = pattern!(r"^([-+*/%^(),]|[\d.^]*\d|\d+e\d+)$").is_match(first)
            || matches!(tokens, ["min" | "max", "(", ..]);
        let part = if is_text {
            tokens = after_first;
            TermPart::Text(first.to_string())
        } else {
            let (quantity, rest) = leading_quantity(tokens, signature)?;
            tokens = rest;
            TermPart::Quantity(quantity)
        };
        let is_name = |part: &TermPart| matches!(part, TermPart::Quantity(_));
        // Two names in a row are prose, not a formula.
        if is_name(&part) && parts.last().is_some_and(is_name) {
            return None;
        }
        parts.push(part);
    }
    (!parts.is_empty()).then_some(Term(parts))
}

/// Returns the quantity that `tokens` start with, and the tokens after it.
fn leading_quantity<'t, 'w>(
    tokens: &'t [&'w str],
    signature: &Signature,
) -> Option<(Quantity, &'t [&'w str])> {
    match signature.place(tokens) {
        Some((mut place, [".", "length", rest @ ..])) => {
            // Only a place with items has a length.
            signature.kind(&place.then(PathStep::Each))?;
            // `grid[0].length` stands for the length of every row.
            if place.path == [PathStep::At(0)] {
                place.path = vec![PathStep::Each];
                if !signature.is_rectangular(&place) {
                    return None;
                }
            }
            Some((Quantity::Length(place), rest))
        }
        Some((place, rest)) => match signature.kind(&place)? {
            RustType::Integer(_) | RustType::Float(_) => Some((Quantity::Value(place), rest)),
            _ => None,
        },
        None => {
            let (name, rest) = tokens.split_first()?;
            let is_free =
                pattern!(r"^[A-Za-z]\w*$").is_match(name) && signature.named(name).is_none();
            is_free.then(|| (Quantity::Free(name.to_string()), rest))
        }
    }
}
