//! Commands as Windows users type them: a backslash is plain, and only double quotes group.

use crate::process::escape::printable;
use windows_sys::Win32::Foundation::LocalFree;
use windows_sys::Win32::UI::Shell::CommandLineToArgvW;

/// Splits a command into words. Returns `None` if a quote is not closed.
pub fn split_command(text: &str) -> Option<Vec<String>> {
    // The call has other rules for the first word, so it gets one to waste. The last word comes
    // back on its own only if every quote is closed.
    let line: Vec<u16> = format!("first {text} last\0").encode_utf16().collect();
    let mut count = 0;
    // SAFETY: the line ends in a NUL. The call gives `count` texts that do too, or a null pointer,
    // and they are copied before they are freed.
    let words: Vec<_> = unsafe {
        let list = std::ptr::NonNull::new(CommandLineToArgvW(line.as_ptr(), &mut count))?;
        let copy = |&word: &*mut u16| {
            let length = (0..).take_while(|&index| *word.add(index) != 0).count();
            String::from_utf16_lossy(std::slice::from_raw_parts(word, length))
        };
        let words = std::slice::from_raw_parts(list.as_ptr(), count as usize)
            .iter()
            .map(copy)
            .collect();
        LocalFree(list.as_ptr().cast());
        words
    };
    match &words[..] {
        [_, words @ .., last] if last == "last" => Some(words.to_vec()),
        _ => None,
    }
}

/// One word of a command that is safe to print, for `cmd` and PowerShell.
pub fn quote_word(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || r"\/.-_:+".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_string();
    }
    // Backslashes are special only before a quote, where each must be doubled.
    let double_last_backslashes =
        |piece: &str| format!("{piece}{}", &piece[piece.trim_end_matches('\\').len()..]);
    let pieces: Vec<_> = printable(word)
        .split('"')
        .map(double_last_backslashes)
        .collect();
    format!("\"{}\"", pieces.join("\\\""))
}
