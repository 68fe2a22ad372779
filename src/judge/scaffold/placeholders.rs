//! Fills in `{{title}}` and its like in a template's files.
//!
//! A title comes from a web page, so it is written in whatever way keeps it text where it lands:
//! in a comment, in a string, or in a string that is a format.

use crate::settings::Settings;
use crate::settings::quantities::{Mebibytes, Seconds};
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use std::path::Path;

/// The macros whose first string is a format.
const FORMATTERS: &str = "assert assert_eq assert_ne debug_assert eprint eprintln format format_args \
    panic print println todo unimplemented unreachable write writeln";

pub struct Placeholders([(&'static str, String); 8]);

impl Placeholders {
    /// Collects the values. An unknown text is empty, and an unknown limit is the default limit.
    pub fn new(name: &str, settings: &Settings) -> Self {
        // A line break would end a comment, and rustc rejects characters that change text
        // direction.
        let is_unsafe = |letter: char| {
            letter.is_control()
                || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let text =
            |value: &Option<String>| value.as_deref().unwrap_or_default().replace(is_unsafe, " ");
        Self([
            ("{{name}}", name.into()),
            ("{{title}}", text(&settings.title)),
            ("{{url}}", text(&settings.url)),
            ("{{judge}}", text(&settings.judge)),
            ("{{contest}}", text(&settings.contest)),
            ("{{index}}", text(&settings.index)),
            (
                "{{time_limit}}",
                settings.time_limit.unwrap_or(Seconds::DEFAULT).to_string(),
            ),
            (
                "{{memory_limit}}",
                settings
                    .memory_limit
                    .unwrap_or(Mebibytes::DEFAULT)
                    .to_string(),
            ),
        ])
    }

    /// Fills in the placeholders in a file's `contents`. A file that is not text stays as it is.
    pub fn fill(&self, path: &Path, contents: Vec<u8>) -> Vec<u8> {
        let Ok(text) = std::str::from_utf8(&contents) else {
            return contents;
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let tokens = (extension == "rs")
            .then(|| Tokens::of(&Text::from(text)).ok())
            .flatten();
        let (mut filled, mut done) = (String::new(), 0);
        for (start, _) in text.match_indices("{{") {
            let Some((key, value)) = self
                .0
                .iter()
                .find(|(key, _)| text[start..].starts_with(key))
            else {
                continue;
            };
            let line = text[..start].rsplit('\n').next().unwrap_or_default();
            let written = match (&*extension, &tokens) {
                // In a format, this is a variable between braces.
                ("rs", _) if line.ends_with('{') && text[start + key.len()..].starts_with('}') => {
                    None
                }
                _ if key.ends_with("_limit}}") => Some(value.clone()),
                ("rs", Some(tokens)) => in_rust(text, tokens, start, value),
                ("toml", _) => Some(in_toml(line, value)),
                ("md" | "txt", _) => Some(value.clone()),
                // In any other language, remove every character that could end a comment or a
                // string.
                _ => Some(in_comment(value).replace(['"', '\'', '\\', '`'], " ")),
            };
            if let Some(written) = written {
                filled = filled + &text[done..start] + &written;
                done = start + key.len();
            }
        }
        (filled + &text[done..]).into()
    }
}

/// Escapes `value` for the Rust comment or string at `offset`. Returns `None` in code, where
/// `{{name}}` is a block within a block.
fn in_rust(text: &str, tokens: &Tokens, offset: usize, value: &str) -> Option<String> {
    let index = tokens.index_at(offset + 1).wrapping_sub(1);
    let Some(token) = tokens
        .get(index)
        .filter(|token| token.span.contains(&offset))
    else {
        let gap = &text[tokens.get(index).map_or(0, |token| token.span.end)..offset];
        let is_in_block = gap.matches("/*").count() > gap.matches("*/").count();
        // A mark at either end could join one beside it, as `//` and `!` would.
        let is_edge = |letter: char| "/*!".contains(letter);
        let padding = if value.starts_with(is_edge) || is_in_block && value.ends_with(is_edge) {
            " "
        } else {
            ""
        };
        return Some(format!(
            "{padding}{}{padding}",
            if is_in_block {
                in_comment(value)
            } else {
                value.into()
            }
        ));
    };
    let opener = token.text.split_once('"')?.0;
    let escaped = if opener.contains('r') {
        value.replace('"', "'")
    } else {
        value.replace('\\', "\\\\").replace('"', "\\\"")
    };
    let is_format = tokens.enclosing(index).is_some_and(|opening| {
        let is_first = tokens
            .siblings(opening + 1)
            .find(|&position| tokens.at(position).contains('"'))
            == Some(index);
        is_first
            && FORMATTERS
                .split(' ')
                .any(|name| [2, 1].map(|distance| tokens.before(opening, distance)) == [name, "!"])
    });
    Some(if is_format {
        escaped.replace('{', "{{").replace('}', "}}")
    } else {
        escaped
    })
}

fn in_comment(value: &str) -> String {
    value.replace("*/", "* /").replace("/*", "/ *")
}

/// Escapes `value` for TOML. `line` is the text before the placeholder on its line.
fn in_toml(line: &str, value: &str) -> String {
    match line.chars().find(|mark| "#\"'".contains(*mark)) {
        Some('#') => value.into(),
        Some('\'') => value.replace('\'', " "),
        _ => value.replace('\\', "\\\\").replace('"', "\\\""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(file: &str, template: &str, title: &str) -> String {
        let settings = Settings {
            title: Some(title.into()),
            ..Settings::default()
        };
        String::from_utf8(Placeholders::new("a", &settings).fill(file.as_ref(), template.into()))
            .unwrap()
    }

    #[test]
    fn a_title_stays_text_wherever_it_lands() {
        let title = "x\n\"{y}\" */ \\ {{url}}";
        for (file, template, expected) in [
            ("a.rs", "// {{title}}\n", r#"// x "{y}" */ \ {{url}}"#),
            ("a.rs", "/* {{title}} */", r#"/* x "{y}" * / \ {{url}} */"#),
            (
                "a.rs",
                r#"f("{{title}}")"#,
                r#"f("x \"{y}\" */ \\ {{url}}")"#,
            ),
            (
                "a.rs",
                r#"print!("{{title}}")"#,
                r#"print!("x \"{{y}}\" */ \\ {{{{url}}}}")"#,
            ),
            ("a.rs", r#"r"{{title}}""#, r#"r"x '{y}' */ \ {{url}}""#),
            (
                "a.toml",
                r#"k = "{{title}}""#,
                r#"k = "x \"{y}\" */ \\ {{url}}""#,
            ),
        ] {
            assert_eq!(filled(file, template, title).trim_end(), expected);
        }
        assert_eq!(
            filled("a.rs", "//{{title}}\n/*{{title}}*/", "!x/"),
            "// !x/ \n/* !x/ */"
        );
    }

    #[test]
    fn rusts_own_braces_are_left_alone() {
        let own = r#"fn f(name: u8) -> u8 { print!("{{}} {{x}} {{{name}}}"); {{name}} }"#;
        assert_eq!(filled("a.rs", own, ""), own);
        assert_eq!(
            filled("a.rs", "const T: u32 = {{time_limit}}; // {{name}}", ""),
            "const T: u32 = 2; // a"
        );
    }
}
