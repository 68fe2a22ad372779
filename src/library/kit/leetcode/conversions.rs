//! Rust's types, to and from LeetCode's text.

use super::value::{Value, ValueKind};
use crate::Result;
use std::fmt::Write;

/// A type that a solution can take: a number, `bool`, `char`, `String`, a list's or a tree's
/// node, or a `Vec` of any of these.
pub trait Argument: Sized {
    /// `what` names the parameter in an error.
    #[doc(hidden)]
    fn read(value: &Value, what: &str) -> Result<Self>;
}

/// A type that a solution can return: any [`Argument`], or `()`.
pub trait Answer {
    #[doc(hidden)]
    fn write(&self, text: &mut String);
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Argument for $type {
            fn read(value: &Value, what: &str) -> Result<Self> {
                let integer = match value.kind {
                    ValueKind::Integer(integer) => integer.try_into().ok(),
                    _ => None,
                };
                let expected = || format!("an integer from {} to {}", Self::MIN, Self::MAX);
                integer.ok_or_else(|| value.mismatch(what, expected()))
            }
        }

        impl Answer for $type {
            fn write(&self, text: &mut String) {
                let _ = write!(text, "{self}");
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

macro_rules! floats {
    ($($type:ty)*) => {$(
        impl Argument for $type {
            fn read(value: &Value, what: &str) -> Result<Self> {
                match value.kind {
                    ValueKind::Integer(integer) => Ok(integer as Self),
                    ValueKind::Float(float) => Ok(float as Self),
                    _ => Err(value.mismatch(what, "a number")),
                }
            }
        }

        impl Answer for $type {
            fn write(&self, text: &mut String) {
                let _ = write!(text, "{self:.5}");
            }
        }
    )*};
}
floats!(f32 f64);

impl Argument for bool {
    fn read(value: &Value, what: &str) -> Result<Self> {
        match value.kind {
            ValueKind::Boolean(truth) => Ok(truth),
            _ => Err(value.mismatch(what, "true or false")),
        }
    }
}

impl Argument for String {
    fn read(value: &Value, what: &str) -> Result<Self> {
        match &value.kind {
            ValueKind::Text(text) => Ok(text.clone()),
            _ => Err(value.mismatch(what, "a string in quotes")),
        }
    }
}

impl Argument for char {
    fn read(value: &Value, what: &str) -> Result<Self> {
        let letter = String::read(value, what).ok().and_then(|text| text.parse().ok());
        letter.ok_or_else(|| value.mismatch(what, "one character in quotes"))
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(value: &Value, what: &str) -> Result<Self> {
        value.items(what)?.iter().map(|item| T::read(item, what)).collect()
    }
}

impl Answer for () {
    fn write(&self, text: &mut String) {
        *text += "null";
    }
}

impl Answer for bool {
    fn write(&self, text: &mut String) {
        *text += if *self { "true" } else { "false" };
    }
}

impl Answer for char {
    fn write(&self, text: &mut String) {
        self.to_string().write(text);
    }
}

impl Answer for String {
    fn write(&self, text: &mut String) {
        text.push('"');
        for letter in self.chars() {
            match letter {
                '"' | '\\' | '\n' | '\t' | '\r' => text.extend(letter.escape_default()),
                _ if letter.is_control() || letter == '\u{a0}' => {
                    let _ = write!(text, "\\u{:04x}", u32::from(letter));
                }
                _ => text.push(letter),
            }
        }
        text.push('"');
    }
}

/// A tree's missing child is `null`.
impl Answer for Option<i32> {
    fn write(&self, text: &mut String) {
        match self {
            Some(value) => value.write(text),
            None => ().write(text),
        }
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn write(&self, text: &mut String) {
        self[..].write(text);
    }
}

impl<T: Answer> Answer for [T] {
    fn write(&self, text: &mut String) {
        text.push('[');
        for (index, item) in self.iter().enumerate() {
            *text += if index > 0 { "," } else { "" };
            item.write(text);
        }
        text.push(']');
    }
}
