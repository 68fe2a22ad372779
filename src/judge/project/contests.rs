//! Which contest a problem is from, and which of its problems it is.

use super::Problem;
use crate::sites::Service::{AtCoder, Codeforces, Cses, Kattis, Luogu, Yukicoder};
use crate::sites::Sites;
use percent_encoding::percent_decode_str;
use url::Url;

/// Parts of a URL's query that choose how a page is shown, not which problem it has.
const VIEW_PARAMETERS: [&str; 7] = ["lang", "locale", "language", "hl", "mobile", "tab", "ref"];

#[derive(Clone, PartialEq)]
pub struct ContestSlot {
    /// Such as `abc348` or `cf2050`. A site that is one long list of problems counts as a contest.
    pub contest: String,
    /// Such as `a` or `e2`.
    pub index: String,
}

impl ContestSlot {
    /// Whether `word` is the contest and the letter as people type them: `cf1702c` or `1702c` for
    /// `cf1702-c`.
    pub fn is_shortened_to(&self, word: &str) -> bool {
        let plain = |text: &str| text.replace(['-', '_', '/'], "").to_lowercase();
        let full = plain(&self.contest) + &plain(&self.index);
        let from_number = full.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let word = plain(word);
        let names_a_letter = word.ends_with(|letter: char| letter.is_ascii_alphabetic());
        // `1702g` also means `cf1702-g1`.
        [full.as_str(), from_number].iter().any(|name| {
            *name == word
                || names_a_letter
                    && name.trim_end_matches(|digit: char| digit.is_ascii_digit()) == word
        })
    }

    /// From its settings, or else from its URL or a name such as `abc348-a`.
    pub fn of(problem: &Problem) -> Option<Self> {
        let settings = problem.settings().unwrap_or_default();
        if let (Some(contest), Some(index)) = (settings.contest, settings.index) {
            return Some(Self { contest, index });
        }
        let from_name = || {
            let (contest, index) = problem.name().rsplit_once(['-', '_'])?;
            // Without the number, `best-time-i` would pass for one.
            let is_numbered = contest.contains(|letter: char| letter.is_ascii_digit());
            (is_numbered && is_letter(index)).then(|| Self::new(contest, index))
        };
        let title = settings.title.unwrap_or_default();
        settings
            .url
            .and_then(|url| Self::from_page(&url, &title))
            .or_else(from_name)
    }

    /// The problem's letter, such as `E2`, from its settings, its title or its name.
    pub fn letter_of(problem: &Problem) -> Option<String> {
        let settings = problem.settings().ok()?;
        let in_title = settings.title.as_deref().and_then(letter_in_title);
        let in_name = problem.name().rsplit(['-', '_']).next();
        let mut candidates = [settings.index.as_deref(), in_title, in_name]
            .into_iter()
            .flatten();
        candidates
            .find(|word| is_letter(word))
            .map(str::to_uppercase)
    }

    /// From the address and the title of a problem's page.
    pub fn from_page(url: &str, title: &str) -> Option<Self> {
        let url = Url::parse(url).ok()?;
        let segments = segments(&url);
        let segments: Vec<_> = segments.iter().map(String::as_str).collect();
        let site = Sites::built_in().hosting(url.as_str());
        let in_title = letter_in_title(title);
        match (site.and_then(|site| site.service), &segments[..]) {
            (Some(AtCoder), ["contests", contest, "tasks", task]) => {
                // A task that two contests share has its letter of the other one in its address.
                Some(Self::new(contest, in_title.or(task.rsplit('_').next())?))
            }
            (Some(AtCoder), ["contests", contest, ..]) => Some(Self::new(contest, in_title?)),
            (Some(Codeforces), ["problemset", "problem" | "gymProblem", number, index]) => {
                Some(Self::new(&format!("cf{number}"), index))
            }
            (Some(Codeforces), [.., "contest" | "gym", number, "problem", index]) => {
                Some(Self::new(&format!("cf{number}"), in_title.unwrap_or(index)))
            }
            (Some(Codeforces), [.., "contest" | "gym", number, "problems"]) => {
                Some(Self::new(&format!("cf{number}"), in_title?))
            }
            (
                Some(Kattis),
                [
                    ..,
                    "contests" | "sessions" | "assignments",
                    contest,
                    "problems",
                    id,
                ],
            ) => Some(Self::new(contest, in_title.unwrap_or(id))),
            (Some(Luogu), ["problem", id])
            | (Some(Cses), ["problemset", "task", id])
            | (Some(Kattis), [.., "problems", id]) => Some(Self::new(&site?.name, id)),
            (
                None | Some(Yukicoder),
                [
                    ..,
                    "contest" | "contests",
                    contest,
                    "problem" | "problems" | "tasks",
                    _,
                ],
            )
            | (
                None | Some(Yukicoder),
                [.., "contest" | "contests", contest, "problems" | "tasks"],
            ) => {
                let index = in_title.or(segments
                    .last()
                    .copied()
                    .filter(|segment| is_letter(segment)))?;
                let host = url.domain()?.trim_start_matches("www.").split('.').next()?;
                Some(Self::new(&format!("{host}-{contest}"), index))
            }
            _ => None,
        }
    }

    /// For a site whose addresses we do not know: from the extension's `Judge - Contest`.
    pub fn from_group(group: &str, title: &str) -> Option<Self> {
        let (_, contest) = group.split_once(" - ")?;
        let words = contest
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty());
        Some(Self::new(
            &words.collect::<Vec<_>>().join("-"),
            letter_in_title(title)?,
        ))
    }

    fn new(contest: &str, index: &str) -> Self {
        Self {
            contest: contest.to_lowercase(),
            index: index.to_lowercase(),
        }
    }
}

/// What all the addresses of one page have in common.
pub fn page_identity(url: &str) -> String {
    let Ok(url) = Url::parse(url) else {
        return url.to_string();
    };
    let host = url
        .host_str()
        .unwrap_or_default()
        .trim_start_matches("www.");
    let mut query = telling_query(&url);
    query.sort();
    // Some sites keep the whole address of a problem after the `#`.
    let route = url.fragment().filter(|fragment| fragment.contains('/'));
    format!("{host} {:?} {query:?} {route:?}", segments(&url))
}

/// The names and values in a URL's query that may say which problem it is.
pub fn telling_query(url: &Url) -> Vec<(String, String)> {
    let is_telling = |name: &str| !VIEW_PARAMETERS.contains(&name) && !name.starts_with("utm_");
    url.query_pairs()
        .into_owned()
        .filter(|(name, _)| is_telling(name))
        .collect()
}

/// The parts of a URL's path, with no percent-encoding left.
pub fn segments(url: &Url) -> Vec<String> {
    let parts = url.path().split('/').filter(|part| !part.is_empty());
    parts
        .map(|part| percent_decode_str(part).decode_utf8_lossy().into_owned())
        .collect()
}

/// The `E2` of `E2. Hard version`, or the `A` of `A - Penalty Kick` and `Problem A - Hello`.
pub fn letter_in_title(title: &str) -> Option<&str> {
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let end = title.find(|letter: char| !letter.is_ascii_alphanumeric())?;
    let (word, rest) = title.split_at(end);
    let is_marked = [". ", " - ", ": "]
        .iter()
        .any(|mark| rest.starts_with(mark));
    (is_marked && is_letter(word)).then_some(word)
}

/// One letter with up to two digits, or AtCoder's `Ex`.
fn is_letter(word: &str) -> bool {
    word.eq_ignore_ascii_case("ex")
        || matches!(word.as_bytes(), [first, digits @ ..] if first.is_ascii_alphabetic()
            && digits.len() <= 2
            && digits.iter().all(u8::is_ascii_digit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_gives_its_contest_and_its_letter() {
        for (url, title, expected) in [
            (
                "https://atcoder.jp/contests/abc348/tasks/abc348_d",
                "",
                "abc348 d",
            ),
            (
                "https://atcoder.jp/contests/abc042/tasks/arc058_a",
                "C - Iroha",
                "abc042 c",
            ),
            (
                "https://codeforces.com/problemset/problem/2050/E2",
                "",
                "cf2050 e2",
            ),
            (
                "https://codeforces.com/group/g/contest/7/problem/0",
                "A. First",
                "cf7 a",
            ),
            (
                "https://open.kattis.com/contests/nw21/problems/hello",
                "Problem B - Hello",
                "nw21 b",
            ),
            (
                "https://open.kattis.com/problems/hello",
                "Hello",
                "kattis hello",
            ),
            ("https://cses.fi/problemset/task/1068/", "", "cses 1068"),
            (
                "https://www.judge.test/contests/9/problems/B",
                "",
                "judge-9 b",
            ),
            ("https://judge.test/about", "A. Title", ""),
        ] {
            let slot =
                ContestSlot::from_page(url, title).map(|slot| [slot.contest, slot.index].join(" "));
            assert_eq!(slot.unwrap_or_default(), expected, "{url}");
        }
    }

    #[test]
    fn only_a_marked_letter_counts() {
        let titles = ["E2. Hard", "Ex - Last", "A Walk", "AB. Two", "B: Colon"];
        assert_eq!(
            titles.map(letter_in_title),
            [Some("E2"), Some("Ex"), None, None, Some("B")]
        );
    }

    #[test]
    fn a_page_is_the_same_in_any_view() {
        let page = page_identity("https://judge.test/p?id=1&set=2");
        assert_eq!(
            page_identity("http://www.judge.test/p/?set=2&lang=en&id=1#top"),
            page
        );
        assert_ne!(page_identity("https://judge.test/p?id=2&set=2"), page);
        assert_ne!(
            page_identity("https://judge.test/p?id=1&set=2#/task/b"),
            page
        );
    }
}
