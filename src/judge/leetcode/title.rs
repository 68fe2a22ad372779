//! Reads which problem a page is from its first line: `1. Two Sum`, perhaps as a Markdown heading or
//! link.

pub struct Heading {
    pub title: String,
    link: Option<String>,
}

impl Heading {
    pub fn of(statement: &str) -> Option<Self> {
        let line = statement
            .lines()
            .map(str::trim)
            .find(|line| !line.is_empty())?;
        let line = line
            .trim_start_matches(['#', ' '])
            .trim_matches('*')
            .replace("\\.", ".");
        let (title, link) = match split_link(&line) {
            Some((title, link)) => (title, Some(link.into())),
            None => (line.as_str(), None),
        };
        // A title starts with the problem's number.
        let (number, _) = title.split_once(". ")?;
        number.parse::<u32>().ok()?;
        Some(Self {
            title: title.into(),
            link,
        })
    }

    /// Returns the link, or else the address that LeetCode makes from an English title.
    pub fn url(&self) -> Option<String> {
        if let Some(link) = &self.link
            && slug_in(link).is_some()
        {
            return Some(link.clone());
        }
        let (_, name) = self.title.split_once(". ")?;
        let mut name = name.to_lowercase();
        let is_english = name
            .chars()
            .all(|letter| letter.is_ascii() || !letter.is_alphanumeric());
        name.retain(|letter| letter.is_ascii_alphanumeric() || matches!(letter, ' ' | '-'));
        let words: Vec<_> = name
            .split([' ', '-'])
            .filter(|word| !word.is_empty())
            .collect();
        if !is_english || words.is_empty() {
            return None;
        }
        let slug = words.join("-");
        Some(format!("https://leetcode.com/problems/{slug}/"))
    }
}

/// Splits Markdown's `[text](address)` into the text and the address.
fn split_link(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix('[')?.strip_suffix(')')?.rsplit_once("](")
}

/// Returns the part of a problem's address that names it, such as `two-sum`.
pub fn slug_in(url: &str) -> Option<&str> {
    let (_, path) = url.strip_prefix("https://")?.split_once("/problems/")?;
    let slug = path.split(['/', '?', '#']).next()?;
    Some(slug).filter(|slug| !slug.is_empty() && slug.is_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_gives_the_address_that_leetcode_has() {
        for (line, slug) in [
            ("1. Two Sum", Some("two-sum")),
            ("\n## 50\\. Pow(x, n)", Some("powx-n")),
            ("118. Pascal's Triangle", Some("pascals-triangle")),
            (
                "8. String to Integer (atoi)",
                Some("string-to-integer-atoi"),
            ),
            (
                "167. Two Sum II - Input Array Is Sorted",
                Some("two-sum-ii-input-array-is-sorted"),
            ),
            (
                "[1. 两数之和](https://leetcode.cn/problems/two-sum/)",
                Some("two-sum"),
            ),
            ("1. 两数之和", None),
            ("Given an array. Sort it.", None),
        ] {
            let url = Heading::of(line).and_then(|heading| heading.url());
            assert_eq!(url.as_deref().and_then(slug_in), slug, "{line}");
        }
    }
}
