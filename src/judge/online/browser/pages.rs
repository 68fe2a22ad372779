//! The page on which a person submits to a problem.

use crate::online::client::below;
use crate::project::contests::segments;
use crate::sites::{Service, Site};
use url::Url;

/// The address of a Codeforces problem that ends in its capital letter, as its form needs that.
///
/// In a live round problem A opens at `/problem/0`, and `/problems` shows them all. Those two take
/// the `letter`. With none they become `/problems`, from which no problem is chosen.
pub fn with_codeforces_letter(problem: &Url, letter: Option<&str>) -> Url {
    let segments = segments(problem);
    let segments: Vec<&str> = segments.iter().map(String::as_str).collect();
    let (start, index) = match &segments[..] {
        [start @ .., "problem", index] => (start, Some(*index)),
        [start @ .., "problems"] => (start, None),
        [start @ .., index] if matches!(start, ["problemset", "problem" | "gymProblem", _]) => {
            let index = letter
                .filter(|_| *index == "0")
                .unwrap_or(index)
                .to_uppercase();
            return with_path(problem, &[start, &[&index]].concat());
        }
        _ => return problem.clone(),
    };
    if !matches!(start, [.., "contest" | "gym", _]) {
        return problem.clone();
    }
    match index.filter(|index| *index != "0").or(letter) {
        Some(index) => with_path(
            problem,
            &[start, &["problem", &index.to_uppercase()]].concat(),
        ),
        None => with_path(problem, &[start, &["problems"]].concat()),
    }
}

fn with_path(url: &Url, parts: &[&str]) -> Url {
    let mut url = url.clone();
    url.set_path("/");
    below(&url, parts)
}

/// Returns the page with the submit form, or the problem's own page if we know of no other.
pub fn submit_page(site: &Site, problem: &Url) -> Url {
    let segments = segments(problem);
    let segments: Vec<&str> = segments.iter().map(String::as_str).collect();
    let root = problem.join("/").expect("a web address has a root");
    match (site.service, &segments[..]) {
        (Some(Service::AtCoder), ["contests", contest, "tasks", task]) => {
            let mut page = below(&root, &["contests", contest, "submit"]);
            page.query_pairs_mut().append_pair("taskScreenName", task);
            page
        }
        (Some(Service::Codeforces), ["problemset", "problem", number, index]) => {
            below(&root, &["problemset", "submit", number, index])
        }
        (Some(Service::Codeforces), ["problemset", "gymProblem", number, index]) => {
            below(&root, &["gym", number, "submit", index])
        }
        (Some(Service::Codeforces), [contest @ .., "problem", index])
            if matches!(contest, ["contest" | "gym", _] | ["group", _, "contest", _]) =>
        {
            below(&root, &[contest, &["submit", index]].concat())
        }
        (Some(Service::Codeforces), [contest @ .., "problems"])
            if matches!(contest, [.., "contest" | "gym", _]) =>
        {
            below(&root, &[contest, &["submit"]].concat())
        }
        (Some(Service::Luogu), ["problem", _]) => problem
            .join("#submit")
            .expect("a fragment is a valid address"),
        (Some(Service::Cses), [scope, "task", task]) => below(&root, &[scope, "submit", task, ""]),
        (Some(Service::Yukicoder), ["problems", "no", _] | ["problems", _]) => {
            below(&root, &[&segments[..], &["submit"]].concat())
        }
        _ => problem.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sites::Sites;

    #[test]
    fn a_codeforces_address_gets_its_capital_letter() {
        for (path, letter, expected) in [
            ("contest/4/problem/0", Some("A1"), "contest/4/problem/A1"),
            ("contest/4/problem/0", None, "contest/4/problems"),
            ("contest/4/problem/c", Some("A"), "contest/4/problem/C"),
            (
                "group/g/contest/4/problems",
                Some("B"),
                "group/g/contest/4/problem/B",
            ),
            ("problemset/problem/4/e2", None, "problemset/problem/4/E2"),
            (
                "problemsets/acmsguru/problem/99999/100",
                None,
                "problemsets/acmsguru/problem/99999/100",
            ),
        ] {
            let url = format!("https://codeforces.com/{path}").parse().unwrap();
            assert_eq!(
                with_codeforces_letter(&url, letter).path(),
                format!("/{expected}")
            );
        }
    }

    #[test]
    fn each_judge_has_its_page() {
        for (host, problem, page) in [
            (
                "atcoder.jp",
                "/contests/abc1/tasks/abc1_a?lang=en",
                "/contests/abc1/submit?taskScreenName=abc1_a",
            ),
            (
                "codeforces.com",
                "/contest/4/problem/A?locale=ru",
                "/contest/4/submit/A",
            ),
            ("m1.codeforces.com", "/gym/4/problem/A", "/gym/4/submit/A"),
            (
                "codeforces.com",
                "/group/G/contest/4/problem/A",
                "/group/G/contest/4/submit/A",
            ),
            (
                "codeforces.com",
                "/problemset/problem/4/A",
                "/problemset/submit/4/A",
            ),
            ("codeforces.com", "/contest/4/problems", "/contest/4/submit"),
            (
                "www.luogu.com.cn",
                "/problem/P1?contestId=7",
                "/problem/P1?contestId=7#submit",
            ),
            (
                "cses.fi",
                "/problemset/task/1068/",
                "/problemset/submit/1068/",
            ),
            ("yukicoder.me", "/problems/no/9", "/problems/no/9/submit"),
            ("open.kattis.com", "/problems/hello", "/problems/hello"),
        ] {
            let url = format!("https://{host}{problem}");
            let site = Sites::built_in().hosting(&url).unwrap();
            assert_eq!(
                submit_page(site, &url.parse().unwrap()).as_str(),
                format!("https://{host}{page}")
            );
        }
    }
}
