//! Replaces proconio's `#[fastout]`, a procedural macro, by code that has its effect: the `print!`
//! and `println!` in the function's own body go to a buffer. The buffer is flushed when it is
//! dropped, so an early `return` and a panic flush it too.

use crate::syntax::text::Edit;
use crate::syntax::tokens::Tokens;

/// The crate that defines `#[fastout]`.
pub const CRATE: &str = "proconio_derive";

const BUFFER: &str = r#"
    // What `#[fastout]` does.
    #[allow(unused_mut, unused_variables)]
    let mut fastout_buffer = ::std::io::BufWriter::new(::std::io::stdout().lock());
    #[allow(unused_macros)]
    macro_rules! print {
        ($($text:tt)+) => {{
            ::std::io::Write::write_fmt(&mut fastout_buffer, format_args!($($text)+)).unwrap();
        }};
    }
    #[allow(unused_macros)]
    macro_rules! println {
        () => { print!("\n") };
        ($($text:tt)+) => { print!("{}\n", format_args!($($text)+)) };
    }
"#;

/// The edits for each `#[fastout]` in a crate.
pub fn replace(tokens: &Tokens) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_fastout = token.within.attribute && tokens.ahead(index) == ["fastout", "]"];
        if is_fastout && let Some(pair) = replace_at(tokens, index) {
            edits.extend(pair);
        }
    }
    edits
}

/// Deletes the attribute whose word `fastout` is at `index`, and gives its function the buffer.
fn replace_at(tokens: &Tokens, index: usize) -> Option<[Edit; 2]> {
    let start = tokens.enclosing(index)? - 1;
    let keyword = tokens
        .siblings(start)
        .find(|&position| matches!(tokens.at(position), "fn" | ";" | "{"))?;
    let body = tokens.start_of_block(tokens.function_body(keyword)?);
    // A comment after the attribute is deleted with it.
    let attribute = tokens[start].span.start..tokens[index + 2].span.start;
    Some([Edit::replace(attribute, ""), Edit::insert(body, BUFFER)])
}
