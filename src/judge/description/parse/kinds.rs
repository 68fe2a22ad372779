//! What a field can be: a number, a word, a group or an array. `graphs` has the rest.

use super::arithmetic::USUAL_DECIMALS;
use super::lexer::{LexemeKind, MOST_DECIMALS};
use super::{DescriptionParser, Parsed};
use crate::description::expression::{Condition, Expression, Operator, Relation};
use crate::description::model::{
    Arrangement, Array, ArrayLayout, Direction, Field, FieldKind, Range,
};
use crate::description::value::Notation;

const ORDER_WORDS: [&str; 4] = ["sorted", "descending", "increasing", "distinct"];

/// The words before a kind, such as `sorted`, each with the index of its lexeme.
pub struct Adjectives<'a>(Vec<(&'a str, usize)>);

impl Adjectives<'_> {
    /// A word that no kind takes is refused afterwards.
    pub fn take(&mut self, word: &str) -> bool {
        self.0
            .extract_if(.., |(adjective, _)| *adjective == word)
            .count()
            > 0
    }

    fn take_order(&mut self) -> Arrangement {
        let is_increasing = self.take("increasing");
        let direction = match self.take("sorted") || is_increasing {
            true => Some(Direction::Up),
            false => self.take("descending").then_some(Direction::Down),
        };
        Arrangement {
            direction,
            is_distinct: self.take("distinct") || is_increasing,
        }
    }
}

impl DescriptionParser<'_> {
    /// Gives the `blank` field its kind and its range.
    pub(super) fn kind(&mut self, blank: Field) -> Parsed<Field> {
        let mut adjectives = Adjectives(Vec::new());
        while let (&LexemeKind::Name(word), LexemeKind::Name(_) | LexemeKind::Symbol("[")) =
            (self.peek(0), self.peek(1))
            && !self.knows(word)
            && *self.peek(1) != LexemeKind::Name("where")
        {
            adjectives.0.push((word, self.next));
            self.next += 1;
        }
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
            _ => {
                let bounds = self.bounds()?;
                let decimals = match bounds.decimals() {
                    written if written == 0 || bounds.is_exact() => written,
                    written => written.max(USUAL_DECIMALS),
                };
                Field {
                    kind: FieldKind::Number { decimals },
                    range: bounds.in_units_of(decimals),
                    ..blank
                }
            }
        };
        let Some(&(word, lexeme)) = adjectives.0.first() else {
            return Ok(field);
        };
        let (orders, graphs) = (ORDER_WORDS.join(", "), GRAPH_WORDS.join(", "));
        Err(self.mistake(
            lexeme,
            format!("`{word}` does not apply here. An array may be {orders} or inline, and a graph {graphs}"),
        ))
    }

    fn fixed(&mut self, blank: Field, text: String, is_quoted: bool) -> Parsed<Field> {
        let is_one_word = !text.is_empty() && !text.contains(char::is_whitespace);
        self.require(
            is_one_word || self.form == Notation::LeetCode,
            self.next,
            "this must be one word",
        )?;
        self.next += 1;
        Ok(Field {
            kind: FieldKind::Fixed { text, is_quoted },
            ..blank
        })
    }

    fn float(&mut self, blank: Field) -> Parsed<Field> {
        let bounds = self.bounds()?;
        let mut decimals = bounds.decimals().max(USUAL_DECIMALS);
        if self.accept(",") {
            let (start, allowed) = (self.next, bounds.decimals().max(1)..=MOST_DECIMALS);
            let given = match self.whole_number()? {
                Expression::Number(given) => given
                    .try_into()
                    .ok()
                    .filter(|number| allowed.contains(number)),
                _ => None,
            };
            let expected = format!("the number of decimals must be in {allowed:?}");
            decimals = given.ok_or_else(|| self.mistake(start, expected))?;
        }
        self.expect(")")?;
        Ok(Field {
            kind: FieldKind::Number { decimals },
            range: bounds.in_units_of(decimals),
            ..blank
        })
    }

    fn word(&mut self, mut blank: Field, order: Arrangement) -> Parsed<Field> {
        let LexemeKind::Text(letters) = self.peek(0) else {
            return Err(self.unexpected("its letters, as in `word(\"a-z\", n)`"));
        };
        let alphabet = alphabet(letters).map_err(|message| self.mistake(self.next, message))?;
        let has_space = alphabet.iter().any(|letter| letter.is_whitespace());
        self.require(
            !has_space || self.form == Notation::LeetCode,
            self.next,
            "a word has no spaces",
        )?;
        self.next += 1;
        self.expect(",")?;
        let range = self.length()?;
        self.expect(")")?;
        blank
            .conditions
            .extend(order.is_distinct.then(|| Condition {
                sides: [
                    Expression::Name(blank.slot),
                    Expression::Number(alphabet.len() as i128),
                ],
                relation: Relation::AtMost,
                text: "that no letter comes twice".into(),
            }));
        Ok(Field {
            kind: FieldKind::Word { alphabet, order },
            range,
            ..blank
        })
    }

    fn array(&mut self, blank: Field, adjectives: &mut Adjectives) -> Parsed<Field> {
        self.expect("[")?;
        let outside = self.scope.len();
        let item = self.field_with_inner_names(format!("an item of {}", blank.label))?;
        // The item's names are for the array's `where`, but not for its length.
        let inner = self.scope.split_off(outside);
        self.expect(";")?;
        let range = self.length()?;
        self.expect("]")?;
        self.scope.extend(inner);
        let is_inline = adjectives.take("inline") || item.decimals().is_some();
        let layout = if is_inline {
            ArrayLayout::OneLine
        } else {
            ArrayLayout::ItemALine
        };
        let array = Array {
            item,
            order: adjectives.take_order(),
            layout,
            totals: Vec::new(),
        };
        Ok(Field {
            kind: FieldKind::Array(Box::new(array)),
            range,
            ..blank
        })
    }

    fn permutation(&mut self, blank: Field) -> Parsed<Field> {
        let mut item = self.blank_field(format!("an item of {}", blank.label));
        let range = self.count()?;
        let least = self.first_number()?;
        self.expect(")")?;
        let most = Expression::binary(Operator::Add, least.clone(), range.most.clone()).plus(-1);
        let text = format!("a permutation of {} numbers", range.text);
        item.range = Range {
            least,
            most,
            is_exact: false,
            text,
        };
        let order = Arrangement {
            direction: None,
            is_distinct: true,
        };
        let array = Array {
            item,
            order,
            layout: ArrayLayout::OneLine,
            totals: Vec::new(),
        };
        Ok(Field {
            kind: FieldKind::Array(Box::new(array)),
            range,
            ..blank
        })
    }

    fn binary_tree(&mut self, blank: Field) -> Parsed<Field> {
        let start = self.next - 2;
        self.require(
            self.form == Notation::LeetCode,
            start,
            "only a LeetCode problem has this",
        )?;
        let mut field = self.nested(|parser| parser.kind(blank))?;
        match &mut field.kind {
            FieldKind::Array(array) if array.item.decimals() == Some(0) => {
                array.layout = ArrayLayout::BinaryTree
            }
            _ => return Err(self.mistake(start + 2, "expected an array of integers")),
        }
        self.expect(")")?;
        Ok(field)
    }

    fn block(&mut self, blank: Field) -> Parsed<Field> {
        self.require(
            self.form == Notation::Plain,
            self.next,
            "LeetCode's values have no lines",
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
                is_tall: true,
            },
            ..blank
        })
    }

    fn tuple(&mut self, blank: Field) -> Parsed<Field> {
        self.next += 1;
        let mut fields = Vec::new();
        while fields.is_empty() || self.accept(",") && *self.peek(0) != LexemeKind::Symbol(")") {
            fields.push(self.field(format!("value {} of {}", fields.len() + 1, blank.label))?);
        }
        self.expect(")")?;
        Ok(Field {
            kind: FieldKind::Group {
                fields,
                is_tall: false,
            },
            ..blank
        })
    }

    /// Whether the brackets that open here hold more than arithmetic.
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

/// A `-` makes a range only between letters or digits, or before `~`, so `"+-*/"` is four letters.
fn alphabet(text: &str) -> Result<Vec<char>, String> {
    let (text, mut letters) = (text.chars().collect::<Vec<_>>(), Vec::new());
    let mut rest = &text[..];
    while !rest.is_empty() {
        let (first, last, length) = match *rest {
            [first, '-', last, ..]
                if first.is_alphanumeric() && last.is_alphanumeric() || last == '~' =>
            {
                (first, last, 3)
            }
            _ => (rest[0], rest[0], 1),
        };
        if first > last || last as u32 - first as u32 > 255 {
            return Err(format!("`{first}-{last}` is no range of letters"));
        }
        for letter in first..=last {
            letters.extend((!letters.contains(&letter)).then_some(letter));
        }
        rest = &rest[length..];
    }
    if letters.is_empty() {
        Err("a word needs some letters".into())
    } else {
        Ok(letters)
    }
}

pub const GRAPH_WORDS: [&str; 5] = ["simple", "connected", "directed", "acyclic", "ordered"];
