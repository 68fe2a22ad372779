//! The page on which a person submits to a problem.

use crate::online::client::below;
use crate::workspace::project::contests::segments;
use crate::workspace::sites::{Service, Site};
use url::Url;

/// Where we know of no other, it is the problem's own page.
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
        (Some(Service::Luogu), ["problem", _]) => {
            problem.join("#submit").expect("a fragment is a valid address")
        }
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
    use crate::workspace::sites::Sites;

    #[test]
    fn each_judge_has_its_page() {
        for (host, problem, page) in [
            (
                "atcoder.jp",
                "/contests/abc1/tasks/abc1_a?lang=en",
                "/contests/abc1/submit?taskScreenName=abc1_a",
            ),
            ("codeforces.com", "/contest/4/problem/A?locale=ru", "/contest/4/submit/A"),
            ("m1.codeforces.com", "/gym/4/problem/A", "/gym/4/submit/A"),
            ("codeforces.com", "/group/G/contest/4/problem/A", "/group/G/contest/4/submit/A"),
            ("codeforces.com", "/problemset/problem/4/A", "/problemset/submit/4/A"),
            ("codeforces.com", "/contest/4/problems", "/contest/4/problems"),
            ("www.luogu.com.cn", "/problem/P1?contestId=7", "/problem/P1?contestId=7#submit"),
            ("cses.fi", "/problemset/task/1068/", "/problemset/submit/1068/"),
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
