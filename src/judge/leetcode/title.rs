//! Which problem a page is, from its first line: `1. Two Sum`, perhaps as a Markdown heading or link.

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
        let linked = line
            .strip_prefix('[')
            .and_then(|link| link.strip_suffix(')')?.rsplit_once("]("));
        let (title, link) =
            linked.map_or((&*line, None), |(title, link)| (title, Some(link.into())));
        title.split_once(". ")?.0.parse::<u32>().ok()?;
        Some(Self {
            title: title.into(),
            link,
        })
    }

    /// The link, or else the address that LeetCode makes of an English title.
    pub fn url(&self) -> Option<String> {
        let from_title = || {
            let words = self.title.split_once(". ")?.1.to_lowercase();
            let is_english = words
                .chars()
                .all(|letter| letter.is_ascii() || !letter.is_alphanumeric());
            let bare = words.replace(
                |letter: char| !letter.is_ascii_alphanumeric() && !" -".contains(letter),
                "",
            );
            let slug =
                Vec::from_iter(bare.split([' ', '-']).filter(|word| !word.is_empty())).join("-");
            (is_english && !slug.is_empty())
                .then(|| format!("https://leetcode.com/problems/{slug}/"))
        };
        self.link
            .clone()
            .filter(|link| slug_in(link).is_some())
            .or_else(from_title)
    }
}

/// The `two-sum` of a problem's address.
pub fn slug_in(url: &str) -> Option<&str> {
    let slug = url
        .strip_prefix("https://")?
        .split_once("/problems/")?
        .1
        .split(['/', '?', '#'])
        .next()?;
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
