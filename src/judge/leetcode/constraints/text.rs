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

/// What ends the list: a further section, code, or the furniture of the page around it.
const AFTER_LIST: &str = r"(?ix) ^( \# | ``` | // | /\* | use\s\w+:: | follow[-\s]?up | example\s\d | 进阶
    | (seen\sthis | accepted | hints? | topics | companies | similar\squestions | discussion | 通过次数) [^<=.]* $
    | note:\sthis\s(question|problem)\sis\sthe\ssame )";

/// Nothing if the page has no such list.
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

/// Without the marks of Markdown and HTML.
pub fn plain(line: &str) -> String {
    let line = pattern!(r"<sup>\s*([^<]*?)\s*</sup>").replace_all(line, "^$1");
    let marks =
        pattern!(r"^\s*[-*+•]\s+|</?(?:code|strong|em|b|i|li|ul|p|sub)>|`|\*\*|\\([\[\]*_<>])");
    let line = marks.replace_all(&line, "$1").into_owned();
    let line = SPELLINGS.iter().fold(line, |line, (spelling, plain)| {
        line.replace(spelling, plain)
    });
    let line = pattern!("[⁰¹²³⁴⁵⁶⁷⁸⁹]+").replace_all(&line, |found: &Captures| {
        let digits = found[0]
            .chars()
            .filter_map(|letter| SUPERSCRIPTS.iter().position(|&own| own == letter));
        digits.fold("^".to_string(), |text, digit| text + &digit.to_string())
    });
    line.trim().to_string()
}

/// A quoted text is one token, with its quotes. So is a power that the page has flattened.
pub fn tokens(line: &str, has_superscripts: bool) -> Vec<String> {
    let has_caret = line.contains('^');
    let line = pattern!(r"([\w\]])'s\b").replace_all(line, "$1");
    // A page writes `2n` for a product, and flattens a square to `n2`.
    let line = pattern!(r"\b(\d+)([mnk])\b").replace_all(&line, "$1 * $2");
    let line = pattern!(r"<= ([mn])2$").replace_all(&line, "<= $1 * $1");
    // Only a power of two is a strict bound such as `< 210`. With `<=` it may be either, and the
    // `?` leaves the line not understood.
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
    let restore = |token: &str| match token.starts_with(|letter: char| letter.is_ascii_digit()) {
        true if has_caret => token.replace(',', ""),
        true => as_power(token, line.contains(".length")).unwrap_or(token.replace(',', "")),
        false => token.into(),
    };
    token
        .find_iter(&line)
        .map(|token| restore(token.as_str()))
        .collect()
}

pub fn is_among(word: &str, words: &str) -> bool {
    words
        .split_whitespace()
        .any(|known| known.eq_ignore_ascii_case(word))
}

/// Copying a page turns 10^5 into `105`. No statement has a bound of 105, 1018 or 231 for itself. A
/// length is never bounded by a power of two, but may be by 216.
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
