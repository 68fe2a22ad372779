//! Reads a description's text. This file has its lines and fields, and `kinds` what a field can be.

mod arithmetic;
mod conditions;
mod graphs;
mod kinds;
mod lexer;

pub use kinds::GRAPH_WORDS;

use super::expression::Slot;
use super::model::{Field, FieldKind, Mistake, Position, Range};
use super::value::Notation;
use lexer::{Lexeme, LexemeKind};

/// These two limits keep every walk over a description within the stack.
const MOST_TOKENS: usize = 2000;
const DEEPEST: usize = 24;

type Parsed<T> = Result<T, Mistake>;

struct DescriptionParser<'a> {
    text: &'a str,
    form: Notation,
    lexemes: Vec<Lexeme<'a>>,
    /// The index of the next lexeme.
    next: usize,
    depth: usize,
    /// The names that a bound may use here. A later one hides an earlier one.
    scope: Vec<Variable<'a>>,
    slot_count: usize,
}

struct Variable<'a> {
    name: &'a str,
    slot: Slot,
    meaning: Referent,
}

/// What a name's slot holds.
#[derive(Clone, Copy)]
enum Referent {
    Number { decimals: u32 },
    Length,
    Nothing,
}

/// The whole input as one field, and how many slots it needs.
pub fn parse(text: &str, form: Notation) -> Parsed<(Field, usize)> {
    let lexemes = lexer::lexemes(text)?;
    let mut parser = DescriptionParser {
        text,
        form,
        lexemes,
        next: 0,
        depth: 0,
        scope: Vec::new(),
        slot_count: 0,
    };
    let is_short = parser.lexemes.len() <= MOST_TOKENS;
    parser.require(
        is_short,
        MOST_TOKENS,
        format!("a description may have {MOST_TOKENS} tokens"),
    )?;
    let mut root = parser.blank_field("the input".into());
    let fields = parser.lines("an unnamed value", &LexemeKind::End)?;
    parser.require(
        fields.iter().any(|field| !field.is_hidden),
        0,
        "this describes no input",
    )?;
    (root.kind, root.position) = (
        FieldKind::Group {
            fields,
            is_tall: true,
        },
        Position { line: 1, column: 1 },
    );
    Ok((root, parser.slot_count))
}

/// The same description with `;` for its line ends, and no comments.
pub fn on_one_line(text: &str) -> String {
    let Ok(lexemes) = lexer::lexemes(text.trim()) else {
        return text.into();
    };
    let (text, mut line, mut end) = (text.trim(), String::new(), 0);
    for Lexeme { bytes, .. } in lexemes {
        line.extend((end < bytes.start).then_some(' '));
        line += &text[bytes.clone()].replace('\n', "; ");
        end = bytes.end;
    }
    line
}

impl<'a> DescriptionParser<'a> {
    /// The fields of all lines up to `end`, which is left to be taken. `label` is for those with no name.
    fn lines(&mut self, label: &str, end: &LexemeKind) -> Parsed<Vec<Field>> {
        let (mut fields, mut starts_line) = (Vec::new(), true);
        while self.peek(0) != end {
            if *self.peek(0) == LexemeKind::LineEnd {
                (self.next, starts_line) = (self.next + 1, true);
                continue;
            } else if *self.peek(0) == LexemeKind::End {
                return Err(self.unexpected("`}`"));
            }
            let field = Field {
                starts_line,
                ..self.field(label.into())?
            };
            starts_line &= field.is_hidden;
            fields.push(field);
            let is_comparison = matches!(self.peek(0), LexemeKind::Symbol("<=" | "<"));
            self.require(
                !is_comparison,
                self.next,
                "write `1 <= n <= 100` as `n: 1..=100`",
            )?;
            if !self.accept(",")
                && ![&LexemeKind::LineEnd, &LexemeKind::End, end].contains(&self.peek(0))
            {
                return Err(self.unexpected("`,` or the end of the line"));
            }
        }
        Ok(fields)
    }

    /// Its name stays in scope. The names within it are known only to its `where`.
    fn field(&mut self, label: String) -> Parsed<Field> {
        let outside = self.scope.len();
        let field = self.field_with_inner_names(label)?;
        let inner = self.scope.split_off(outside);
        self.scope.extend(
            inner
                .into_iter()
                .filter(|binding| binding.slot == field.slot),
        );
        Ok(field)
    }

    /// `label` is for a field that has no name.
    fn field_with_inner_names(&mut self, label: String) -> Parsed<Field> {
        self.nested(|parser| {
            let start = parser.next;
            let is_hidden =
                matches!(parser.peek(1), LexemeKind::Name(_)) && parser.accept_word("let");
            let name = match (parser.peek(0), parser.peek(1)) {
                (&LexemeKind::Name(name), LexemeKind::Symbol(":")) => Some(name),
                (LexemeKind::Name(name), LexemeKind::Symbol("=" | ","))
                    if parser.depth == 1 && !parser.knows(name) =>
                {
                    return Err(parser.mistake(
                        parser.next + 1,
                        "expected `:` and a range, as in `n: 1..=100`",
                    ));
                }
                _ => None,
            };
            let blank = parser.blank_field(name.map_or(label, |name| format!("`{name}`")));
            parser.next += if name.is_some() { 2 } else { 0 };
            let mut field = Field {
                is_hidden,
                ..parser.choice(blank)?
            };
            let is_plain_number = matches!(field.kind, FieldKind::Number { decimals: 0 });
            parser.require(
                !is_hidden || is_plain_number && name.is_some() && parser.depth == 1,
                start,
                "`let` names a whole number, outside of any brackets",
            )?;
            let meaning = match field.decimals() {
                Some(decimals) => Referent::Number { decimals },
                None if field.has_length() => Referent::Length,
                None => Referent::Nothing,
            };
            parser.scope.extend(name.map(|name| Variable {
                name,
                slot: field.slot,
                meaning,
            }));
            parser.conditions(&mut field)?;
            Ok(field)
        })
    }

    fn choice(&mut self, blank: Field) -> Parsed<Field> {
        let outside = self.scope.len();
        let mut options = vec![self.kind(blank.clone())?];
        while self.accept("|") {
            self.scope.truncate(outside);
            options.push(self.kind(blank.clone())?);
            self.scope.truncate(outside);
        }
        Ok(match options.len() {
            1 => options.remove(0),
            _ => Field {
                kind: FieldKind::Choice(options),
                ..blank
            },
        })
    }

    /// One that starts at the next token, and has yet to get its kind.
    fn blank_field(&mut self, label: String) -> Field {
        Field {
            label,
            position: self.lexemes[self.next].position,
            slot: self.new_slot(),
            kind: FieldKind::Number { decimals: 0 },
            range: Range::none(),
            conditions: Vec::new(),
            is_hidden: false,
            starts_line: false,
        }
    }

    fn new_slot(&mut self) -> Slot {
        self.slot_count += 1;
        self.slot_count - 1
    }

    fn knows(&self, name: &str) -> bool {
        self.scope.iter().any(|binding| binding.name == name)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.require(self.depth < DEEPEST, self.next, "this is nested too deeply")?;
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    fn peek(&self, ahead: usize) -> &LexemeKind<'a> {
        self.lexemes
            .get(self.next + ahead)
            .map_or(&LexemeKind::End, |lexeme| &lexeme.token)
    }

    fn accept_all(&mut self, tokens: &[LexemeKind]) -> bool {
        let is_next = tokens
            .iter()
            .enumerate()
            .all(|(ahead, token)| self.peek(ahead) == token);
        self.next += if is_next { tokens.len() } else { 0 };
        is_next
    }

    fn accept(&mut self, symbol: &str) -> bool {
        self.accept_all(&[LexemeKind::Symbol(symbol)])
    }

    fn accept_word(&mut self, word: &str) -> bool {
        self.accept_all(&[LexemeKind::Name(word)])
    }

    fn accept_call(&mut self, function: &str) -> bool {
        self.accept_all(&[LexemeKind::Name(function), LexemeKind::Symbol("(")])
    }

    fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.accept(symbol) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{symbol}`")))
        }
    }

    fn text_since(&self, start: usize) -> String {
        let bytes = self.lexemes[start].bytes.start..self.lexemes[self.next - 1].bytes.end;
        self.text[bytes]
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn require(&self, holds: bool, lexeme: usize, message: impl Into<String>) -> Parsed<()> {
        if holds {
            Ok(())
        } else {
            Err(self.mistake(lexeme, message))
        }
    }

    fn unexpected(&self, expected: &str) -> Mistake {
        let found = match &self.lexemes[self.next] {
            Lexeme {
                token: LexemeKind::End,
                ..
            } => "the end".into(),
            Lexeme {
                token: LexemeKind::LineEnd,
                ..
            } => "the end of the line".into(),
            Lexeme { bytes, .. } => format!("`{}`", &self.text[bytes.clone()]),
        };
        self.mistake(self.next, format!("expected {expected}, found {found}"))
    }

    fn mistake(&self, lexeme: usize, message: impl Into<String>) -> Mistake {
        Mistake {
            position: self.lexemes[lexeme].position,
            message: message.into(),
        }
    }
}
