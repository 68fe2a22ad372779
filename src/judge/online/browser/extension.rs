//! The cph-submit extension, which submits to Codeforces from the person's own browser.

use super::relay::{self, Offer};
use super::{Refusal, Server};
use crate::online::{Receipt, SubmissionStatus};
use crate::process::Runner;
use crate::project::contests::segments;
use anyhow::{Result, anyhow};
use cargo_metadata::Edition;
use std::time::{Duration, Instant};
use url::Url;

const RETRY_PAUSE: Duration = Duration::from_millis(100);

pub struct ExtensionJob {
    pub url: String,
    /// Such as `144C`. Older versions of the extension need it.
    problem_name: String,
    /// Codeforces' own number for the edition.
    language_id: u32,
}

impl ExtensionJob {
    /// Returns the job for a problem's page, or `None` if the extension does not support the page.
    /// Given such a page, the extension would still press the button on Codeforces' general form.
    pub fn for_page(url: &Url, edition: Edition) -> Option<Self> {
        let segments = segments(url);
        let segments: Vec<&str> = segments.iter().map(String::as_str).collect();
        let (number, index) = match segments[..] {
            ["contest" | "gym", number, "problem", index]
            | ["group", _, "contest", number, "problem", index]
            | ["edu", .., "contest", number, "problem", index]
            | ["problemset", "problem" | "gymProblem", number, index]
            | ["problemsets", "acmsguru", "problem", number, index] => (number, index),
            _ => return None,
        };
        let is_known = matches!(url.domain(), Some("codeforces.com" | "www.codeforces.com"))
            && number.bytes().all(|byte| byte.is_ascii_digit())
            && segments
                .concat()
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric());
        is_known.then(|| Self {
            // Older versions would take a query for a part of the index.
            url: format!("https://codeforces.com/{}", segments.join("/")),
            problem_name: format!("{number}{index}"),
            language_id: if edition == Edition::E2024 { 98 } else { 75 },
        })
    }

    /// Offers `source` to the extension. Returns `None` if the extension did not take it; the offer
    /// is then withdrawn.
    pub fn offer(
        &self,
        runner: &Runner,
        source: &str,
        port: u16,
        wait: Duration,
    ) -> Result<Option<Receipt>> {
        let job = serde_json::json!({
            "empty": false,
            "url": self.url,
            "problemName": self.problem_name,
            "sourceCode": source,
            "languageId": self.language_id,
        });
        let (job, deadline) = (job.to_string(), Instant::now() + wait);
        runner.info(format!(
            "waiting up to {} s for the cph-submit extension",
            wait.as_secs_f64()
        ));
        loop {
            let outcome = match offer_through_holder(runner, &job, port, deadline)? {
                Offer::Taken => Some(Receipt::new(
                    SubmissionStatus::Forwarded,
                    format!(
                        "the cph-submit extension took it for {}; the verdict will be in your browser",
                        self.url
                    ),
                )),
                Offer::Lost => Some(Receipt::lost(&anyhow!(
                    "the cph-submit extension may have taken it"
                ))),
                // The other `judge` has ended, so the port may be free now.
                Offer::HolderGone if Instant::now() < deadline => {
                    runner.cancel.sleep(RETRY_PAUSE)?;
                    continue;
                }
                Offer::HolderGone | Offer::NotAsked => {
                    runner.note("the cph-submit extension did not ask for the code; check that it is installed and that the browser is open");
                    None
                }
                Offer::ForeignHolder => {
                    runner.note(format!(
                        "another program, such as CPH in an editor, is using port {port}; close it to submit through the extension"
                    ));
                    None
                }
            };
            return Ok(outcome);
        }
    }
}

/// Offers `job` through the `judge` that listens on `port`. If the port is free, listens on it
/// until the offer ends.
fn offer_through_holder(runner: &Runner, job: &str, port: u16, deadline: Instant) -> Result<Offer> {
    let own_server = Server::bind(port).ok();
    // This runner can be cancelled by itself, which stops the server.
    let serving = runner.scoped();
    let refuse_import = |_: &[u8]| {
        Err(Refusal(
            "503 Service Unavailable",
            anyhow!("only `judge new --listen` imports problems"),
        ))
    };
    std::thread::scope(|scope| {
        if let Some(server) = &own_server {
            let tell = |error: anyhow::Error| runner.note(format!("refused a request: {error:#}"));
            let serving = &serving;
            scope.spawn(move || server.serve(serving, refuse_import, tell));
        }
        let offer = relay::offer(runner, job, port, deadline);
        serving.cancel.raise();
        offer
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn job(url: &str) -> Option<ExtensionJob> {
        ExtensionJob::for_page(&url.parse().unwrap(), Edition::E2021)
    }

    #[test]
    fn the_extension_gets_only_the_pages_that_it_knows() {
        for path in [
            "contest/144/problem/C",
            "gym/144/problem/C",
            "group/aB3/contest/144/problem/C",
            "problemset/problem/144/C",
            "problemset/gymProblem/144/C",
            "edu/course/2/lesson/4/1/practice/contest/144/problem/C",
        ] {
            let job = job(&format!("http://www.codeforces.com/{path}/?locale=ru#x")).unwrap();
            assert_eq!(
                (job.url, &*job.problem_name),
                (format!("https://codeforces.com/{path}"), "144C")
            );
        }
        for url in [
            "https://m1.codeforces.com/contest/144/problem/C",
            "https://codeforces.com.a.test/contest/144/problem/C",
            "https://codeforces.com/contest/144/problems",
            "https://codeforces.com/contest/x/problem/C",
            "https://codeforces.com/contest/144/problem/C%3Fx",
        ] {
            assert!(job(url).is_none(), "{url}");
        }
    }
}
