//! Replaces proconio's `#[fastout]`, a procedural macro, by code that has its effect: the `print!`
//! and `println!` in the function's own body go to a buffer. That is sent when it is dropped, so an
//! early `return` and a panic send it too.

use crate::syntax::text::Edit;
use crate::syntax::tokens::Tokens;

/// The crate that defines it.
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

pub fn replace(tokens: &Tokens) -> Vec<Edit> {
    let edits = |index: usize| {
        let start = tokens.enclosing(index)? - 1;
        let keyword = tokens
            .siblings(start)
            .find(|&position| matches!(tokens.at(position), "fn" | ";" | "{"))?;
        let body = tokens.start_of_block(tokens.function_body(keyword)?);
        let attribute = tokens[start].span.start..tokens[index + 2].span.start;
        // A comment after the attribute goes with it.
        Some([Edit::replace(attribute, ""), Edit::insert(body, BUFFER)])
    };
    let is_fastout = |&position: &usize| {
        tokens[position].within.attribute && tokens.ahead(position) == ["fastout", "]"]
    };
    (0..tokens.len())
        .filter(is_fastout)
        .filter_map(edits)
        .flatten()
        .collect()
}
