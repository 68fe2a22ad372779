//! Other people's text, made safe to show or to paste into a shell.

use super::os;
use std::fmt::Write;

/// Escapes control characters, invisible characters and bytes that are not UTF-8.
pub fn printable(text: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\'' | '\\' | '\u{300}'..='\u{36f}' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// Like [`printable`], but line breaks stay.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// Words as a shell command.
pub fn shell_command(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let words: Vec<_> = words
        .into_iter()
        .map(|word| os::quote_word(word.as_ref()))
        .collect();
    words.join(" ")
}
