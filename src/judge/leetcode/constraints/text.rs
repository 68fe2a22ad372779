//! The lines of a page's `Constraints`, as plain words and symbols.

use regex_lite::Captures;

/// Compiles the pattern once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("it is well formed"));
        &*PATTERN
    }};
}
pub(super) use pattern;

const SPELLINGS: [(&str, &str); 12] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&nbsp;", " "),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("×", "*"),
    ("‘", "'"),
    ("’", "'"),
];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Matches a line that ends the list: another section, code, or the site's own labels.
const AFTER_LIST: &str = r"(?ix) ^( \# | ``` | // | /\* | use\s\w+:: | follow[-\s]?up | example\s\d | 进阶
    | (seen\sthis | accepted | hints? | topics | companies | similar\squestions | discussion | 通过次数) [^<=.]* $
    | note:\sthis\s(question|problem)\sis\sthe\ssame )";

/// Returns the lines below the heading `Constraints`, or none if the page has no such heading.
pub fn lines(statement: &str) -> Vec<String> {
    let is_heading =
        |line: &String| pattern!(r"(?i)^[#\s]*(constraints\s*:?|提示：)$").is_match(line);
    let lines = statement
        .lines()
        .map(plain)
        .skip_while(|line| !is_heading(line))
        .skip(1);
    lines
        .filter(|line| !line.is_empty())
        .take_while(|line| !pattern!(AFTER_LIST).is_match(line))
        .collect()
}

/// Removes the marks of Markdown and HTML, and spells symbols and powers in ASCII.
pub fn plain(line: &str) -> String {
    let line = pattern!(r"<sup>\s*([^<]*?)\s*</sup>").replace_all(line, "^$1");
    let marks =
        pattern!(r"^\s*[-*+•]\s+|</?(?:code|strong|em|b|i|li|ul|p|sub)>|`|\*\*|\\([\[\]*_<>])");
    let mut line = marks.replace_all(&line, "$1").into_owned();
    for (spelling, plain) in SPELLINGS {
        line = line.replace(spelling, plain);
    }
    let line = pattern!("[⁰¹²³⁴⁵⁶⁷⁸⁹]+").replace_all(&line, |found: &Captures| {
        let mut power = "^".to_string();
        for superscript in found[0].chars() {
            if let Some(digit) = SUPERSCRIPTS.iter().position(|&known| known == superscript) {
                power += &digit.to_string();
            }
        }
        power
    });
    line.trim().to_string()
}

/// Cuts a line into tokens. A quoted text is one token, with its quotes. A power that copying has
/// flattened, such as `105`, is restored as one token, `10^5`. `has_superscripts` says whether any
/// constraint of the page has kept its `^`.
pub fn tokens(line: &str, has_superscripts: bool) -> Vec<String> {
    let has_caret = line.contains('^');
    let line = pattern!(r"([\w\]])'s\b").replace_all(line, "$1");
    // A page writes `2n` for a product, and flattens a square to `n2`.
    let line = pattern!(r"\b(\d+)([mnk])\b").replace_all(&line, "$1 * $2");
    let line = pattern!(r"<= ([mn])2$").replace_all(&line, "<= $1 * $1");
    // `< 210` surely means `< 2^10`. But `<= 210` may mean 210 or 2^10, so the number becomes `?`,
    // which leaves the line not understood.
    let line = if has_superscripts {
        line
    } else {
        let line = pattern!(r"< *2([1-4]\d|6[0-4])\b").replace_all(&line, "< 2^$1");
        pattern!(r"<= *21[0-2]\b")
            .replace_all(&line, "<= ?")
            .into_owned()
            .into()
    };
    let token = pattern!(r#"'[^']*'|"[^"]*"|\d+\.\d+|\d{1,3}(?:,000)+\b|\w+|<=|>=|==|!=|\S"#);
    let mut tokens = Vec::new();
    for found in token.find_iter(&line) {
        let token = found.as_str();
        if !token.starts_with(|letter: char| letter.is_ascii_digit()) {
            tokens.push(token.to_string());
        } else if !has_caret && let Some(power) = as_power(token, line.contains(".length")) {
            tokens.push(power);
        } else {
            tokens.push(token.replace(',', ""));
        }
    }
    tokens
}

/// Whether `word` is one of the space-separated `words`, in any case.
pub fn is_among(word: &str, words: &str) -> bool {
    words
        .split_whitespace()
        .any(|known| known.eq_ignore_ascii_case(word))
}

/// Restores a power that copying has flattened, such as 10^5 from `105`. No statement really has a
/// bound of 105, 1018 or 231. A length is never bounded by a power of two, but may be by 216.
fn as_power(number: &str, is_about_length: bool) -> Option<String> {
    match number.parse().ok()? {
        power @ 102..=109 => Some(format!("10^{}", power - 100)),
        power @ 1010..=1018 => Some(format!("10^{}", power - 1000)),
        power @ (213..=224 | 226..=232 | 253 | 262..=264) if !is_about_length => {
            Some(format!("2^{}", power - 200))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_write_a_power_gives_the_same_bound() {
        for line in [
            "-231 <= x <= 2 * 104",
            "* `-2<sup>31</sup> &lt;= x ≤ 2 \\* 10<sup>4</sup>`",
            "<li><code>−2³¹ <= x <= 2 × 10⁴</code></li>",
        ] {
            assert_eq!(
                tokens(&plain(line), false).concat(),
                "-2^31<=x<=2*10^4",
                "{line}"
            );
        }
        assert_eq!(
            tokens("100 1000 1024 200 255 1018 20,000", false).join(" "),
            "100 1000 1024 200 255 10^18 20000"
        );
    }

    #[test]
    fn the_list_ends_where_the_page_goes_on() {
        let page = "1 <= z\n**Constraints:**\n\n- 1 <= n\n\n- Note that n is even.\ntopics[i] == 1\nFollow up: faster?\n2 <= y";
        assert_eq!(
            lines(page),
            ["1 <= n", "Note that n is even.", "topics[i] == 1"]
        );
    }
}
