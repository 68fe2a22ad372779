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
    /// All the items of a row or of some lines, from a [`ItemCollector`].
    Written(WrittenText),
}

/// Collects an array's items. Those that no one will compare are written at once, as their text
/// takes far less memory than they do.
pub struct ItemCollector {
    is_tall: bool,
    /// Nothing if the items are to be kept.
    form: Option<Notation>,
    page: WrittenText,
    kept: Vec<InputValue>,
}

impl ItemCollector {
    pub fn new(is_tall: bool, form: Option<Notation>) -> Self {
        Self {
            is_tall,
            form,
            page: WrittenText::default(),
            kept: Vec::new(),
        }
    }

    pub fn push(&mut self, item: InputValue) {
        match self.form {
            None => self.kept.push(item),
            Some(Notation::LeetCode) => {
                self.page
                    .text
                    .extend((!self.page.text.is_empty()).then_some(','));
                self.page.json(&item);
            }
            Some(Notation::Plain) => {
                self.page.plain(item);
                if self.is_tall {
                    self.page.end_line();
                }
            }
        }
    }

    pub fn finish(mut self) -> InputValue {
        self.kept
            .extend((!self.page.text.is_empty()).then_some(InputValue::Written(self.page)));
        if self.is_tall {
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

    /// For a whole input.
    pub fn into_text(self, form: Notation) -> String {
        let mut page = WrittenText::default();
        match form {
            Notation::Plain => page.plain(self),
            Notation::LeetCode => {
                for argument in self.items().iter().flat_map(Self::items) {
                    page.json(argument);
                    page.text.push('\n');
                }
            }
        }
        page.text
    }

    /// For a message, which shows it on one line.
    pub fn shown(&self) -> String {
        let mut page = WrittenText::default();
        page.json(self);
        page.text
    }

    fn items(&self) -> &[Self] {
        match self {
            Self::Row(items) | Self::Lines(items) => items,
            _ => &[],
        }
    }
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WrittenText {
    text: String,
    /// An empty word or an empty row begins a line too, which then stays blank.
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
            InputValue::Written(page) => {
                self.begin_word();
                self.append(page);
            }
            InputValue::Row(items) => {
                self.is_line_begun |= items.is_empty();
                items.into_iter().for_each(|item| self.plain(item));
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
                    self.text.extend((index > 0).then_some(','));
                    self.json(item);
                }
                self.text.push(']');
            }
        }
    }

    /// The longer text keeps its memory, because fresh memory costs more than moving text does.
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
        match i64::try_from(units) {
            Ok(integer) if decimals == 0 => self.text += itoa::Buffer::new().format(integer),
            _ if decimals == 0 => self.text += &units.to_string(),
            _ => {
                let (one, size) = (10_u128.pow(decimals), units.unsigned_abs());
                let (sign, width) = (if units < 0 { "-" } else { "" }, decimals as usize);
                let _ = write!(self.text, "{sign}{}.{:0width$}", size / one, size % one);
            }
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
