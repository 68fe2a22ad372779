//! Reads the JSON that Cargo and `judge` print, and a `problem.toml`, with no other crate.
//!
//! Their values are written so much alike that one parser serves both. It gives up on whatever it
//! does not fully understand.

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Null,
    Truth(bool),
    Number(f64),
    Text(String),
    List(Vec<Data>),
    Table(Vec<(String, Data)>),
}

/// Far more than Cargo's messages need, and far less than the stack holds.
const DEEPEST: usize = 200;

/// It holds the text that is left.
struct Parser<'a>(&'a str);

impl Data {
    pub fn of_json(text: &str) -> Option<Self> {
        Parser(text).value(0)
    }

    /// The keys and values of a file with no tables. The error is the line that was not understood.
    pub fn of_toml(text: &str) -> Result<Vec<(String, Self)>, &str> {
        let (mut parser, mut entries) = (Parser(text.trim_start_matches('\u{feff}')), Vec::new());
        while !parser.skip_blanks().is_empty() {
            let line = parser.0.lines().next().unwrap_or_default();
            let is_new = |(key, _): &(String, Self)| entries.iter().all(|(old, _)| old != key);
            let entry = parser.entry().filter(is_new).ok_or(line)?;
            entries.push(entry);
        }
        Ok(entries)
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// None unless it is a list.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// Nothing unless it is a list of texts.
    pub fn texts(&self) -> Option<Vec<String>> {
        let Self::List(items) = self else { return None };
        items.iter().map(|item| item.text().map(str::to_string)).collect()
    }
}

/// What is not there is `Null`.
impl std::ops::Index<&str> for Data {
    type Output = Self;

    fn index(&self, wanted: &str) -> &Self {
        let Self::Table(entries) = self else { return &Self::Null };
        entries.iter().find(|(key, _)| key == wanted).map_or(&Self::Null, |(_, value)| value)
    }
}

impl<'a> Parser<'a> {
    /// A line of TOML.
    fn entry(&mut self) -> Option<(String, Data)> {
        let key = if self.0.starts_with(['"', '\'']) { self.text()? } else { self.word().into() };
        self.skip_spaces();
        self.take("=").then(|| self.skip_spaces())?;
        let value = self.value(0)?;
        self.skip_spaces();
        let ends_line = ["#", "\n", "\r\n"].iter().any(|end| self.0.starts_with(end));
        (ends_line || self.0.is_empty()).then_some((key, value))
    }

    fn value(&mut self, depth: usize) -> Option<Data> {
        if depth == DEEPEST {
            None
        } else if self.take("[") {
            self.sequence("]", |parser| parser.value(depth + 1)).map(Data::List)
        } else if self.take("{") {
            let entry = |parser: &mut Self| {
                let key = parser.text()?;
                parser.take(":").then(|| parser.skip_spaces())?;
                Some((key, parser.value(depth + 1)?))
            };
            self.sequence("}", entry).map(Data::Table)
        } else if self.0.starts_with(['"', '\'']) {
            self.text().map(Data::Text)
        } else {
            match self.word() {
                "null" => Some(Data::Null),
                word => word.parse().ok().map(Data::Truth).or(number(word).map(Data::Number)),
            }
        }
    }

    fn sequence<T>(&mut self, end: &str, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.skip_blanks().starts_with(end) {
            items.push(item(self)?);
            if !self.skip_blanks().starts_with(end) && !self.take(",") {
                return None;
            }
        }
        self.take(end).then_some(items)
    }

    fn text(&mut self) -> Option<String> {
        let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| self.take(quote))?;
        let (has_escapes, has_lines) = (quote.starts_with('"'), quote.len() > 1);
        let mut text = String::new();
        if has_lines && !self.take("\n") {
            self.take("\r\n");
        }
        // Of four quotes in a row, the first is a part of the text.
        while !self.0.starts_with(quote) || has_lines && self.0[1..].starts_with(quote) {
            text.push(match self.letter()? {
                '\\' if has_escapes => self.escaped()?,
                '\n' | '\r' if !has_lines => return None,
                letter => letter,
            });
        }
        self.take(quote).then_some(text)
    }

    fn escaped(&mut self) -> Option<char> {
        let digits = match self.letter()? {
            'u' => 4,
            'U' => 8,
            letter => return "\"\\\u{8}\u{c}\n\r\t".chars().nth("\"\\bfnrt".find(letter)?),
        };
        let code = u32::from_str_radix(self.0.get(..digits)?, 16).ok()?;
        self.0 = &self.0[digits..];
        char::from_u32(code)
    }

    fn word(&mut self) -> &'a str {
        let rest = self.0.trim_start_matches(|letter: char| {
            letter.is_ascii_alphanumeric() || "_+-.".contains(letter)
        });
        let word = &self.0[..self.0.len() - rest.len()];
        self.0 = rest;
        word
    }

    fn letter(&mut self) -> Option<char> {
        let letter = self.0.chars().next()?;
        self.0 = &self.0[letter.len_utf8()..];
        Some(letter)
    }

    fn take(&mut self, text: &str) -> bool {
        self.0.strip_prefix(text).map(|rest| self.0 = rest).is_some()
    }

    fn skip_spaces(&mut self) {
        self.0 = self.0.trim_start_matches([' ', '\t']);
    }

    /// Also skips line ends and comments, and returns what is left.
    fn skip_blanks(&mut self) -> &'a str {
        loop {
            self.skip_spaces();
            if self.take("#") {
                self.0 = self.0.trim_start_matches(|letter| letter != '\n' && letter != '\r');
            } else if !self.take("\n") && !self.take("\r\n") {
                return self.0;
            }
        }
    }
}

/// Rust also takes `.5`, `5.`, `05` and `inf`, which are not numbers here.
fn number(word: &str) -> Option<f64> {
    let digits = word.trim_start_matches(['+', '-']).as_bytes();
    let is_digit = |index: usize| digits.get(index).is_some_and(u8::is_ascii_digit);
    let mut marks = (1..digits.len()).filter(|&index| b"._".contains(&digits[index]));
    let has_leading_zero = matches!(digits, [b'0', b'0'..=b'9' | b'_', ..]);
    let is_valid = is_digit(0)
        && !has_leading_zero
        && marks.all(|mark| is_digit(mark - 1) && is_digit(mark + 1));
    word.replace('_', "").parse().ok().filter(|_| is_valid)
}
