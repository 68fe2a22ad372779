//! Keeps tokens, passwords and cookies out of what is shown, however a server spells them.

use regex_lite::{Regex, escape};

#[derive(Default)]
pub struct Secrets(Vec<Regex>);

impl Secrets {
    pub fn add(&mut self, secret: &str) {
        let pattern: String = secret.chars().map(spellings).collect();
        if !secret.is_empty() {
            // The pattern for a huge secret is too large to compile. Then only its start is hidden.
            let start: String = secret.chars().take(100).map(spellings).collect();
            self.0
                .extend(Regex::new(&pattern).or_else(|_| Regex::new(&start)));
        }
    }

    pub fn hide_in(&self, text: &str) -> String {
        let mut text = text.to_string();
        for secret in &self.0 {
            text = secret.replace_all(&text, "[hidden]").into_owned();
        }
        text
    }
}

/// A pattern for one letter: as it is, percent-encoded, or escaped for JSON or for HTML.
fn spellings(letter: char) -> String {
    let text = letter.to_string();
    let percent_encoded: String = text
        .bytes()
        .map(|byte| format!("%(?:25)*{byte:02x}"))
        .collect();
    let json: String = text
        .encode_utf16()
        .map(|unit| format!(r"\\u{unit:04x}"))
        .collect();
    let html = format!("&#0*{0};|&#x0*{0:x};", u32::from(letter));
    let others = match letter {
        ' ' => r"|\+|%2b",
        '&' | '<' | '>' | '"' | '\'' => "|&[a-z]+;",
        _ => "",
    };
    format!(
        r"(?:(?i:{percent_encoded}|{json}|{html}{others})|\\?{})",
        escape(&text)
    )
}

#[cfg(test)]
mod tests {
    use super::Secrets;

    #[test]
    fn a_secret_is_hidden_in_any_spelling() {
        let mut secrets = Secrets::default();
        secrets.add("a/b <ż");
        for spelling in [
            "a/b <ż",
            "a%2Fb+%3C%C5%BC",
            "a%252fb%20%3c%c5%bc",
            r"a\/b <\u017c",
            "a&#x2F;b &lt;&#380;",
        ] {
            assert_eq!(
                secrets.hide_in(&format!("token={spelling}&x")),
                "token=[hidden]&x"
            );
        }
        assert_eq!(secrets.hide_in("a/b <z"), "a/b <z");
    }
}
