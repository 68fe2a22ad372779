//! A generated input, and how it is written.

use std::fmt::Write;

/// How the values of an input are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    /// Words and numbers, between spaces and line ends.
    Plain,
    /// One JSON value a line.
    LeetCode,
}

/// A part of an input, or all of it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum InputValue {
    Number {
        units: i128,
        decimals: u32,
    },
    Text(String),
    /// A word that JSON leaves without quotes.
    Keyword(String),
    Row(Vec<InputValue>),
    Lines(Vec<InputValue>),
    /// All the items of a row or of some lines, already written by an [`ItemCollector`].
    Written(WrittenText),
}

/// Collects an array's items. Items that will not be compared are written at once, because text
/// takes far less memory than values do.
pub struct ItemCollector {
    is_multiline: bool,
    /// `None` if the items must be kept as values.
    notation: Option<Notation>,
    written: WrittenText,
    kept: Vec<InputValue>,
}

impl ItemCollector {
    pub fn new(is_multiline: bool, notation: Option<Notation>) -> Self {
        Self {
            is_multiline,
            notation,
            written: WrittenText::default(),
            kept: Vec::new(),
        }
    }

    pub fn push(&mut self, item: InputValue) {
        match self.notation {
            None => self.kept.push(item),
            Some(Notation::LeetCode) => {
                if !self.written.text.is_empty() {
                    self.written.text.push(',');
                }
                self.written.json(&item);
            }
            Some(Notation::Plain) => {
                self.written.plain(item);
                if self.is_multiline {
                    self.written.end_line();
                }
            }
        }
    }

    pub fn finish(mut self) -> InputValue {
        if !self.written.text.is_empty() {
            self.kept.push(InputValue::Written(self.written));
        }
        if self.is_multiline {
            InputValue::Lines(self.kept)
        } else {
            InputValue::Row(self.kept)
        }
    }
}

impl InputValue {
    pub fn integer(units: i128) -> Self {
        Self::Number { units, decimals: 0 }
    }

    /// Writes a whole input.
    pub fn into_text(self, notation: Notation) -> String {
        let mut written = WrittenText::default();
        match notation {
            Notation::Plain => written.plain(self),
            Notation::LeetCode => {
                for argument in self.items().iter().flat_map(Self::items) {
                    written.json(argument);
                    written.text.push('\n');
                }
            }
        }
        written.text
    }

    /// Writes the value on one line, for a message.
    pub fn shown(&self) -> String {
        let mut written = WrittenText::default();
        written.json(self);
        written.text
    }

    fn items(&self) -> &[Self] {
        match self {
            Self::Row(items) | Self::Lines(items) => items,
            _ => &[],
        }
    }
}

/// The text of an input, while it is being written.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WrittenText {
    text: String,
    /// Whether the current line has a value. An empty word or row counts too, and gives a blank line.
    is_line_begun: bool,
}

impl WrittenText {
    fn plain(&mut self, value: InputValue) {
        match value {
            InputValue::Number { units, decimals } => {
                self.begin_word();
                self.number(units, decimals);
            }
            InputValue::Text(text) | InputValue::Keyword(text) => {
                self.begin_word();
                self.text += &text;
            }
            InputValue::Written(written) => {
                self.begin_word();
                self.append(written);
            }
            InputValue::Row(items) => {
                self.is_line_begun |= items.is_empty();
                for item in items {
                    self.plain(item);
                }
            }
            InputValue::Lines(lines) => {
                self.end_line();
                for line in lines {
                    self.plain(line);
                    self.end_line();
                }
            }
        }
    }

    fn json(&mut self, value: &InputValue) {
        match value {
            InputValue::Number { units, decimals } => self.number(*units, *decimals),
            InputValue::Text(text) => self.text += &serde_json::Value::from(&**text).to_string(),
            InputValue::Keyword(text) | InputValue::Written(WrittenText { text, .. }) => {
                self.text += text
            }
            InputValue::Row(items) | InputValue::Lines(items) => {
                self.text.push('[');
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        self.text.push(',');
                    }
                    self.json(item);
                }
                self.text.push(']');
            }
        }
    }

    /// Appends `later`. The longer text keeps its buffer, because fresh memory costs more than a move.
    fn append(&mut self, mut later: Self) {
        if later.text.len() > self.text.len() {
            later.text.insert_str(0, &self.text);
            self.text = later.text;
        } else {
            self.text += &later.text;
        }
        self.is_line_begun = later.is_line_begun;
    }

    fn number(&mut self, units: i128, decimals: u32) {
        if decimals > 0 {
            let sign = if units < 0 { "-" } else { "" };
            let one = 10_u128.pow(decimals);
            let whole = units.unsigned_abs() / one;
            let fraction = units.unsigned_abs() % one;
            let width = decimals as usize;
            let _ = write!(self.text, "{sign}{whole}.{fraction:0width$}");
        } else if let Ok(integer) = i64::try_from(units) {
            self.text += itoa::Buffer::new().format(integer);
        } else {
            self.text += &units.to_string();
        }
    }

    fn begin_word(&mut self) {
        if !matches!(self.text.as_bytes().last(), None | Some(b'\n')) {
            self.text.push(' ');
        }
        self.is_line_begun = true;
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.is_line_begun) {
            self.text.push('\n');
        }
    }
}
