//! The lines that are formulas, such as `1 <= nums[i], k <= nums.length <= 10^5`.

use super::arguments::Signature;
use super::facts::{Fact, PathStep, Place, Quantity, Relation, Term, TermPart};
use super::text::pattern;
use crate::leetcode::types::RustType;

/// A symbol, its relation, and whether that takes the two sides the other way round.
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

/// What stands between two relations, or commas.
enum Operand {
    Term(Term),
    Sum(Quantity),
}

pub fn read(tokens: &[&str], arguments: &Signature) -> Option<Vec<Fact>> {
    if let Some((row, ["=" | "==", "[", names @ .., "]"])) = arguments.place(tokens) {
        return width_of_named(row, names, arguments);
    }
    let relation = |token: &&str| RELATIONS.iter().find(|(symbol, ..)| *symbol == *token);
    let relations: Vec<_> = tokens.iter().filter_map(relation).collect();
    let links = tokens.split(|token| relation(token).is_some());
    let links: Vec<_> = links
        .map(|link| operands(link, arguments))
        .collect::<Option<_>>()?;
    let mut facts = Vec::new();
    for (pair, &&(_, relation, is_turned)) in links.windows(2).zip(&relations) {
        let (lower, upper) = if is_turned {
            (&pair[1], &pair[0])
        } else {
            (&pair[0], &pair[1])
        };
        for pair in lower
            .iter()
            .flat_map(|lower| upper.iter().map(move |upper| (lower, upper)))
        {
            match (pair, relation) {
                ((Operand::Term(lower), Operand::Term(upper)), _) => {
                    facts.push(Fact::comparison(lower.clone(), relation, upper.clone()));
                }
                ((Operand::Sum(quantity), Operand::Term(limit)), "<=") => {
                    facts.push(Fact::Total {
                        quantity: quantity.clone(),
                        limit: limit.clone(),
                    });
                }
                // Pages put this before a sum whose items are all at least 1.
                ((Operand::Term(lower), Operand::Sum(_)), "<=") if *lower == Term::text(1) => {}
                _ => return None,
            }
        }
    }
    if relations.len() > 1
        && relations
            .iter()
            .all(|(_, relation, is_turned)| *relation != "!=" && !*is_turned)
    {
        facts.extend(implied(&links, &relations));
    }
    (!facts.is_empty()).then_some(facts)
}

/// That everything in a rising chain lies between its two ends.
fn implied(links: &[Vec<Operand>], relations: &[&Spelling]) -> Vec<Fact> {
    let terms = |link: &[Operand]| -> Vec<Term> {
        link.iter()
            .filter_map(|operand| {
                if let Operand::Term(term) = operand {
                    Some(term.clone())
                } else {
                    None
                }
            })
            .collect()
    };
    let ends = [links.first(), links.last()].map(|link| link.and_then(|link| terms(link).pop()));
    let mut facts = Vec::new();
    for term in links.iter().flat_map(|link| terms(link)) {
        let Some(quantity) = term.alone() else {
            continue;
        };
        // An item comes after all that an input has once, so any of those can bound it.
        let is_earlier = |end: &&Term| {
            end.quantities()
                .all(|bound| quantity.is_of_item() && !bound.is_of_item())
        };
        let [least, most] = ends
            .each_ref()
            .map(|end| end.as_ref().filter(is_earlier).cloned());
        let below = least.map(|least| ([least, term.clone()], relations[0].1));
        let above = most.map(|most| ([term.clone(), most], relations[relations.len() - 1].1));
        facts.extend(
            below
                .into_iter()
                .chain(above)
                .filter(|(_, relation)| *relation != "==")
                .map(|(sides, relation)| {
                    Fact::Comparison(Relation {
                        sides,
                        relation,
                        is_implied: true,
                    })
                }),
        );
    }
    facts
}

/// For `edges[i] = [ui, vi]`, whose names are known already.
fn width_of_named(row: Place, names: &[&str], arguments: &Signature) -> Option<Vec<Fact>> {
    let names: Vec<_> = names.iter().filter(|name| **name != ",").collect();
    let is_column = |(column, name): (usize, &&&str)| {
        arguments.named(name) == Some(row.then(PathStep::At(column)))
    };
    names.iter().enumerate().all(is_column).then(|| {
        vec![Fact::comparison(
            Term::of(Quantity::Length(row.clone())),
            "==",
            Term::text(names.len()),
        )]
    })
}

fn operands(tokens: &[&str], arguments: &Signature) -> Option<Vec<Operand>> {
    let mut depth = 0;
    let is_separator = |token: &&str| {
        depth += i32::from(*token == "(") - i32::from(*token == ")");
        depth == 0 && *token == ","
    };
    let mut operands = Vec::new();
    for tokens in tokens.split(is_separator) {
        match tokens {
            ["sum", "(", within @ .., ")"] => {
                operands.push(Operand::Sum(term(within, arguments)?.alone()?.clone()));
            }
            [owner, ".", "val"] => {
                let values = node_values(owner, arguments)?.into_iter();
                operands
                    .extend(values.map(|place| Operand::Term(Term::of(Quantity::Value(place)))));
            }
            _ => operands.push(Operand::Term(term(tokens, arguments)?)),
        }
    }
    Some(operands)
}

/// `Node.val` is for all the lists and trees, `TreeNode.val` for the trees, and `root.val` for one.
pub fn node_values(owner: &str, arguments: &Signature) -> Option<Vec<Place>> {
    let mut owners = arguments.linked(owner);
    if !owner.to_lowercase().ends_with("node") {
        owners.retain(|place| Some(place) == arguments.named(owner).as_ref());
    }
    (!owners.is_empty()).then(|| {
        owners
            .iter()
            .map(|place| place.then(PathStep::Each))
            .collect()
    })
}

pub fn term(mut tokens: &[&str], arguments: &Signature) -> Option<Term> {
    // Division rounds down anyway.
    if let ["floor", "(", within @ .., ")"] = tokens {
        tokens = within;
    }
    let mut pieces = Vec::new();
    while let [first, after_first @ ..] = tokens {
        let is_text = pattern!(r"^([-+*/%^(),]|[\d.^]*\d|\d+e\d+)$").is_match(first)
            || matches!(tokens, ["min" | "max", "(", ..]);
        let (piece, rest) = match arguments.place(tokens) {
            _ if is_text => (TermPart::Text(first.to_string()), after_first),
            Some((mut place, [".", "length", rest @ ..])) => {
                arguments.kind(&place.then(PathStep::Each))?;
                // `grid[0].length` stands for the length of every row.
                if place.path == [PathStep::At(0)] {
                    place.path = vec![PathStep::Each];
                    arguments.is_rectangular(&place).then_some(())?;
                }
                (TermPart::Quantity(Quantity::Length(place)), rest)
            }
            Some((place, rest)) => {
                matches!(
                    arguments.kind(&place)?,
                    RustType::Integer(_) | RustType::Float(_)
                )
                .then_some(())?;
                (TermPart::Quantity(Quantity::Value(place)), rest)
            }
            None if pattern!(r"^[A-Za-z]\w*$").is_match(first)
                && arguments.named(first).is_none() =>
            {
                (
                    TermPart::Quantity(Quantity::Free(first.to_string())),
                    after_first,
                )
            }
            None => return None,
        };
        let is_name = |piece: &TermPart| matches!(piece, TermPart::Quantity(_));
        if is_name(&piece) && pieces.last().is_some_and(is_name) {
            return None;
        }
        pieces.push(piece);
        tokens = rest;
    }
    (!pieces.is_empty()).then_some(Term(pieces))
}
