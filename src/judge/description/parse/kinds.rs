//! Parses the kind of a field: a number, a word or a group. `arrays` and `graphs` have the others.

use super::arithmetic::USUAL_DECIMALS;
use super::lexer::{LexemeKind, MOST_DECIMALS};
use super::{DescriptionParser, Parsed};
use crate::description::expression::{Condition, Expression, Relation};
use crate::description::model::{Arrangement, Direction, Field, FieldKind};
use crate::description::value::Notation;

const ORDER_WORDS: [&str; 4] = ["sorted", "descending", "increasing", "distinct"];
pub const GRAPH_WORDS: [&str; 5] = ["simple", "connected", "directed", "acyclic", "ordered"];

/// The words before a kind, such as `sorted`, each with the index of its lexeme.
pub struct Adjectives<'a>(Vec<(&'a str, usize)>);

impl Adjectives<'_> {
    /// Removes `word`, and returns whether it was there. A word that no kind takes is a mistake.
    pub fn take(&mut self, word: &str) -> bool {
        let count_before = self.0.len();
        self.0.retain(|(adjective, _)| *adjective != word);
        self.0.len() < count_before
    }

    pub fn take_order(&mut self) -> Arrangement {
        let is_increasing = self.take("increasing");
        let direction = if self.take("sorted") || is_increasing {
            Some(Direction::Up)
        } else if self.take("descending") {
            Some(Direction::Down)
        } else {
            None
        };
        Arrangement {
            direction,
            is_distinct: self.take("distinct") || is_increasing,
        }
    }
}

impl<'a> DescriptionParser<'a> {
    /// Reads a kind, and returns the `blank` field with that kind and its range.
    pub(super) fn kind(&mut self, blank: Field) -> Parsed<Field> {
        let mut adjectives = self.adjectives();
        let field = match self.peek(0).clone() {
            LexemeKind::Text(text) => self.fixed(blank, text, true)?,
            LexemeKind::Name(word @ ("true" | "false")) => self.fixed(blank, word.into(), false)?,
            LexemeKind::Symbol("[") => self.array(blank, &mut adjectives)?,
            LexemeKind::Symbol("{") => self.block(blank)?,
            LexemeKind::Symbol("(") if self.is_tuple_ahead() => self.tuple(blank)?,
            _ if self.accept_call("word") => self.word(blank, adjectives.take_order())?,
            _ if self.accept_call("float") => self.float(blank)?,
            _ if self.accept_call("permutation") => self.permutation(blank)?,
            _ if self.accept_call("binary_tree") => self.binary_tree(blank)?,
            _ if self.accept_call("tree") => self.tree(blank, &mut adjectives)?,
            _ if self.accept_call("graph") => self.graph(blank, &mut adjectives)?,
            _ if self.accept_call("parents") => self.parents(blank)?,
            _ => self.number(blank)?,
        };
        let Some(&(word, lexeme)) = adjectives.0.first() else {
            return Ok(field);
        };
        let orders = ORDER_WORDS.join(", ");
        let graphs = GRAPH_WORDS.join(", ");
        Err(self.mistake(
            lexeme,
            format!("`{word}` does not apply here. An array may be {orders} or inline. A graph may be {graphs}"),
        ))
    }

    /// Takes the words before a kind. Such a word is not a known name, and another word or a `[`
    /// follows it.
    fn adjectives(&mut self) -> Adjectives<'a> {
        let mut words = Vec::new();
        while let LexemeKind::Name(word) = *self.peek(0)
            && !self.knows(word)
            && matches!(self.peek(1), LexemeKind::Name(_) | LexemeKind::Symbol("["))
            && *self.peek(1) != LexemeKind::Name("where")
        {
            words.push((word, self.next));
            self.next += 1;
        }
        Adjectives(words)
    }

    /// Reads a range or a single value. A decimal point in it makes the number a float.
    fn number(&mut self, blank: Field) -> Parsed<Field> {
        let bounds = self.bounds()?;
        let mut decimals = bounds.decimals();
        if decimals > 0 && !bounds.is_exact() {
            decimals = decimals.max(USUAL_DECIMALS);
        }
        Ok(Field {
            kind: FieldKind::Number { decimals },
            range: bounds.in_units_of(decimals),
            ..blank
        })
    }

    /// Takes a constant, such as `"pop"` or `true`.
    fn fixed(&mut self, blank: Field, text: String, is_quoted: bool) -> Parsed<Field> {
        let is_one_word = !text.is_empty() && !text.contains(char::is_whitespace);
        self.require(
            is_one_word || self.notation == Notation::LeetCode,
            self.next,
            "this must be one word",
        )?;
        self.next += 1;
        Ok(Field {
            kind: FieldKind::Fixed { text, is_quoted },
            ..blank
        })
    }

    /// Reads the rest of `float(RANGE)` or `float(RANGE, DECIMALS)`.
    fn float(&mut self, blank: Field) -> Parsed<Field> {
        let bounds = self.bounds()?;
        let mut decimals = bounds.decimals().max(USUAL_DECIMALS);
        if self.accept(",") {
            let start = self.next;
            let allowed = bounds.decimals().max(1)..=MOST_DECIMALS;
            let given = match self.whole_number()? {
                Expression::Number(given) => u32::try_from(given).ok(),
                _ => None,
            };
            match given {
                Some(given) if allowed.contains(&given) => decimals = given,
                _ => {
                    let message = format!("the number of decimals must be in {allowed:?}");
                    return Err(self.mistake(start, message));
                }
            }
        }
        self.expect(")")?;
        Ok(Field {
            kind: FieldKind::Number { decimals },
            range: bounds.in_units_of(decimals),
            ..blank
        })
    }

    /// Reads the rest of `word(LETTERS, LENGTH)`.
    fn word(&mut self, mut blank: Field, order: Arrangement) -> Parsed<Field> {
        let LexemeKind::Text(letters) = self.peek(0) else {
            return Err(self.unexpected("the word's letters, as in `word(\"a-z\", n)`"));
        };
        let alphabet = alphabet(letters).map_err(|message| self.mistake(self.next, message))?;
        let has_space = alphabet.iter().any(|letter| letter.is_whitespace());
        self.require(
            !has_space || self.notation == Notation::LeetCode,
            self.next,
            "a word cannot have spaces",
        )?;
        self.next += 1;
        self.expect(",")?;
        let range = self.length()?;
        self.expect(")")?;
        if order.is_distinct {
            let length = Expression::Name(blank.slot);
            let letter_count = Expression::Number(alphabet.len() as i128);
            blank.conditions.push(Condition {
                sides: [length, letter_count],
                relation: Relation::AtMost,
                text: "that no letter comes twice".into(),
            });
        }
        Ok(Field {
            kind: FieldKind::Word { alphabet, order },
            range,
            ..blank
        })
    }

    /// Reads some lines between `{` and `}`.
    fn block(&mut self, blank: Field) -> Parsed<Field> {
        self.require(
            self.notation == Notation::Plain,
            self.next,
            "`{ }` does not work in a LeetCode problem; use a tuple, as in `(1..=9, 1..=9)`",
        )?;
        self.next += 1;
        let fields = self.lines(
            &format!("a value of {}", blank.label),
            &LexemeKind::Symbol("}"),
        )?;
        self.require(
            !fields.is_empty(),
            self.next,
            "there is nothing in these braces",
        )?;
        self.next += 1;
        Ok(Field {
            kind: FieldKind::Group {
                fields,
                is_multiline: true,
            },
            ..blank
        })
    }

    /// Reads `(FIELD, FIELD, ...)`, which may end with a comma.
    fn tuple(&mut self, blank: Field) -> Parsed<Field> {
        self.next += 1;
        let mut fields = Vec::new();
        loop {
            let label = format!("value {} of {}", fields.len() + 1, blank.label);
            fields.push(self.field(label)?);
            if !self.accept(",") || *self.peek(0) == LexemeKind::Symbol(")") {
                break;
            }
        }
        self.expect(")")?;
        Ok(Field {
            kind: FieldKind::Group {
                fields,
                is_multiline: false,
            },
            ..blank
        })
    }

    /// Whether the next `(` opens a tuple, and not just arithmetic such as `(n + 1) / 2`.
    fn is_tuple_ahead(&self) -> bool {
        let mut depth = 0;
        for lexeme in &self.lexemes[self.next..] {
            match lexeme.token {
                LexemeKind::Symbol("(") => depth += 1,
                LexemeKind::Symbol(")") if depth == 1 => return false,
                LexemeKind::Symbol(")") => depth -= 1,
                LexemeKind::Symbol(",") if depth == 1 => return true,
                LexemeKind::Symbol(":" | ".." | "..=" | "|" | "[") | LexemeKind::Text(_) => {
                    return true;
                }
                _ => {}
            }
        }
        false
    }
}

/// Expands the letters of a word, such as `"a-z_"`. A `-` makes a range only between letters or
/// digits, or before `~`. So `"+-*/"` is four letters.
fn alphabet(text: &str) -> Result<Vec<char>, String> {
    let written: Vec<_> = text.chars().collect();
    let mut rest = &written[..];
    let mut letters = Vec::new();
    while !rest.is_empty() {
        let (first, last, length) = match *rest {
            [first, '-', last, ..]
                if (first.is_alphanumeric() && last.is_alphanumeric()) || last == '~' =>
            {
                (first, last, 3)
            }
            _ => (rest[0], rest[0], 1),
        };
        if first > last || last as u32 - first as u32 > 255 {
            return Err(format!(
                "`{first}-{last}` is not a range of letters, such as `a-z`"
            ));
        }
        for letter in first..=last {
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        rest = &rest[length..];
    }
    if letters.is_empty() {
        return Err("a word needs some letters, as in `word(\"a-z\", n)`".into());
    }
    Ok(letters)
}
