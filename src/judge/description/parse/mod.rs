//! Parses a description into a tree of fields, by recursive descent.
//!
//! `lexer` cuts the text into [`Lexeme`]s. A [`DescriptionParser`] steps through them with the methods
//! in `stepping`, and keeps a [`Variable`] for each name in scope. Each other file reads one part of
//! a field:
//!
//! ```text
//! a: sorted [1..=2 * n; n] where sum(a) <= 1e6
//!
//! a:                        this file     lines, names, `let` and `|`
//! sorted [...; n]           kinds         what the field is (also in `arrays` and `graphs`)
//! 1..=2 * n                 arithmetic    ranges and expressions
//! where sum(a) <= 1e6       conditions    comparisons and sums
//! ```

mod arithmetic;
mod arrays;
mod conditions;
mod graphs;
mod kinds;
mod lexer;
mod stepping;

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
    notation: Notation,
    lexemes: Vec<Lexeme<'a>>,
    /// The index of the next lexeme.
    next: usize,
    depth: usize,
    /// The names that a bound may use here. A later one hides an earlier one.
    scope: Vec<Variable<'a>>,
    slot_count: usize,
}

#[derive(Clone, Copy)]
struct Variable<'a> {
    name: &'a str,
    slot: Slot,
    meaning: Referent,
}

/// What a name's slot holds.
#[derive(Clone, Copy)]
enum Referent {
    Number {
        decimals: u32,
    },
    Length,
    /// The length of an array of numbers, whose sum is in the slot `sum`.
    Numbers {
        sum: Slot,
        decimals: u32,
    },
    Nothing,
}

/// Returns the whole input as one field, and the number of slots that it needs.
pub fn parse(text: &str, notation: Notation) -> Parsed<(Field, usize)> {
    let lexemes = lexer::lexemes(text)?;
    let mut parser = DescriptionParser {
        text,
        notation,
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
        format!("the description is too long: the limit is {MOST_TOKENS} tokens"),
    )?;
    let mut root = parser.blank_field("the input".into());
    let fields = parser.lines("an unnamed value", &LexemeKind::End)?;
    parser.require(
        fields.iter().any(|field| !field.is_hidden),
        0,
        "the description has no values; add one, as in `n: 1..=100`",
    )?;
    root.kind = FieldKind::Group {
        fields,
        is_multiline: true,
    };
    root.position = Position { line: 1, column: 1 };
    Ok((root, parser.slot_count))
}

/// Returns the same description with `;` for its line ends, and no comments.
pub fn on_one_line(text: &str) -> String {
    let trimmed = text.trim();
    let Ok(lexemes) = lexer::lexemes(trimmed) else {
        return text.into();
    };
    let mut line = String::new();
    let mut previous_end = 0;
    for Lexeme { bytes, .. } in lexemes {
        if previous_end < bytes.start {
            line.push(' ');
        }
        previous_end = bytes.end;
        line += &trimmed[bytes].replace('\n', "; ");
    }
    line
}

impl<'a> DescriptionParser<'a> {
    /// Reads the fields of all lines up to `end`, but does not take `end`. A field with no name gets
    /// `label`.
    fn lines(&mut self, label: &str, end: &LexemeKind) -> Parsed<Vec<Field>> {
        let mut fields = Vec::new();
        let mut starts_line = true;
        while self.peek(0) != end {
            if *self.peek(0) == LexemeKind::LineEnd {
                self.next += 1;
                starts_line = true;
                continue;
            }
            if *self.peek(0) == LexemeKind::End {
                return Err(self.unexpected("`}`"));
            }
            let mut field = self.field(label.into())?;
            field.starts_line = starts_line;
            // A `let` is not in the input, so the field after it may still start the line.
            if !field.is_hidden {
                starts_line = false;
            }
            fields.push(field);

            match self.peek(0) {
                LexemeKind::Symbol("<=" | "<") => {
                    return Err(self.mistake(self.next, "write `1 <= n <= 100` as `n: 1..=100`"));
                }
                LexemeKind::Symbol(",") => self.next += 1,
                LexemeKind::LineEnd | LexemeKind::End => {}
                token if token == end => {}
                _ => return Err(self.unexpected("`,` or the end of the line")),
            }
        }
        Ok(fields)
    }

    /// Reads a field, whose name stays in scope. The names within it are known only to its `where`.
    fn field(&mut self, label: String) -> Parsed<Field> {
        let outside = self.scope.len();
        let field = self.field_with_inner_names(label)?;
        let mut added = self.scope.split_off(outside);
        added.retain(|variable| variable.slot == field.slot);
        self.scope.extend(added);
        Ok(field)
    }

    /// Reads `let NAME: KIND where CONDITIONS`, of which only the kind is required. Leaves all its
    /// names in scope. A field with no name gets `label`.
    fn field_with_inner_names(&mut self, label: String) -> Parsed<Field> {
        self.nested(|parser| {
            let start = parser.next;
            let is_hidden =
                matches!(parser.peek(1), LexemeKind::Name(_)) && parser.accept_word("let");
            let name = parser.name_ahead()?;
            let blank = parser.blank_field(name.map_or(label, |name| format!("`{name}`")));
            if name.is_some() {
                parser.next += 2;
            }
            let mut field = parser.choice(blank)?;
            field.is_hidden = is_hidden;
            if is_hidden {
                let is_integer = matches!(field.kind, FieldKind::Number { decimals: 0 });
                parser.require(
                    is_integer && name.is_some() && parser.depth == 1,
                    start,
                    "`let` must name an integer, outside of any brackets, as in `let n: 1..=100`",
                )?;
            }
            if let Some(name) = name {
                parser.declare(name, &field);
            }
            parser.conditions(&mut field)?;
            Ok(field)
        })
    }

    /// Returns the name if `NAME:` comes next, but does not take it.
    fn name_ahead(&self) -> Parsed<Option<&'a str>> {
        let LexemeKind::Name(name) = *self.peek(0) else {
            return Ok(None);
        };
        match self.peek(1) {
            LexemeKind::Symbol(":") => Ok(Some(name)),
            LexemeKind::Symbol("=" | ",") if self.depth == 1 && !self.knows(name) => {
                let message = "expected `:` and a range, as in `n: 1..=100`";
                Err(self.mistake(self.next + 1, message))
            }
            _ => Ok(None),
        }
    }

    /// Brings `name` into scope as the name of `field`.
    fn declare(&mut self, name: &'a str, field: &Field) {
        let meaning = if let Some(decimals) = field.decimals() {
            Referent::Number { decimals }
        } else if let FieldKind::Array(array) = &field.kind
            && let Some(decimals) = array.item.decimals()
        {
            Referent::Numbers {
                sum: array.sum,
                decimals,
            }
        } else if field.has_length() {
            Referent::Length
        } else {
            Referent::Nothing
        };
        self.scope.push(Variable {
            name,
            slot: field.slot,
            meaning,
        });
    }

    /// Reads one kind, or several with `|` between them.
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

    /// Returns a new field that starts at the next token, and has no kind yet.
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
        self.variable(name).is_some()
    }

    fn variable(&self, name: &str) -> Option<Variable<'a>> {
        self.scope
            .iter()
            .rfind(|variable| variable.name == name)
            .copied()
    }

    /// Calls `read` one level deeper, and refuses a description that is nested too deeply.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.require(self.depth < DEEPEST, self.next, "this is nested too deeply")?;
        self.depth += 1;
        let result = read(self)?;
        self.depth -= 1;
        Ok(result)
    }
}
