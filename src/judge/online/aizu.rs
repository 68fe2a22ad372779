//! Aizu Online Judge, which publishes its statements and its full tests.

use super::client::{Download, Outgoing, base_address, below};
use super::{Client, Example, FetchedProblem, html};
use crate::files;
use crate::project::contests::segments;
use anyhow::{Context, Result, bail, ensure};
use scraper::Html;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::cell::Cell;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use url::Url;

/// The text that ends a file which the server has truncated. A newline may follow.
const CUT_MARK: &str = "..... (terminated because of the limitation)";
const LARGEST_FILE: u64 = 2 << 30;
const MOST_FAILURES_IN_A_ROW: usize = 5;

/// A problem's full tests.
pub struct Tests {
    folder_url: Url,
    pub cases: Vec<ListedCase>,
    /// How many of the latest requests failed. A file that arrived truncated does not count.
    failures_in_a_row: Cell<usize>,
}

/// One test in Aizu's list. Our files are named by its number alone, so that no text from a reply
/// becomes a path.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedCase {
    pub serial: u32,
    input_size: u64,
    output_size: u64,
}

/// How many tests are in their folder.
#[derive(Default)]
pub struct FetchCounts {
    pub new: usize,
    pub old: usize,
}

enum Fetched {
    Now,
    Earlier,
}

fn api() -> Result<Url> {
    base_address("AIZU_API_URL", "https://onlinejudge.u-aizu.ac.jp/api")
}

fn test_data() -> Result<Url> {
    Ok(below(
        &base_address("AIZU_DATA_URL", "https://judgedat.u-aizu.ac.jp")?,
        &["testcases"],
    ))
}

/// Fetches JSON from `url`. Returns `None` if the server says that there is no such resource.
fn read<T: DeserializeOwned>(client: &Client, url: Url) -> Result<Option<T>> {
    let reply = client.send(Outgoing::get(url.clone()))?;
    let says_missing = |json: serde_json::Value| json[0]["code"] == "RESOURCE_NOT_EXIST_ERROR";
    if reply.status == 404 || reply.json().is_ok_and(says_missing) {
        return Ok(None);
    }
    let value = client.successful(reply).and_then(|reply| reply.json());
    value
        .map(Some)
        .with_context(|| format!("cannot fetch {url}"))
}

fn problem_id(client: &Client, url: &Url) -> Result<String> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct InArena {
        id: String,
        problem_id: String,
    }

    let Some((arena, letter)) = url
        .fragment()
        .and_then(|fragment| fragment.split_once("/problems/"))
    else {
        return id_in_url(url).with_context(|| format!("{url} is not a problem page on Aizu"));
    };
    let problems: Vec<InArena> =
        read(client, below(&api()?, &["arenas", arena, "problems"]))?.unwrap_or_default();
    let problem = problems
        .into_iter()
        .find(|arena| arena.id.eq_ignore_ascii_case(letter));
    Ok(problem
        .with_context(|| format!("the arena {arena} has no problem {letter}"))?
        .problem_id)
}

fn id_in_url(url: &Url) -> Option<String> {
    let segments = segments(url);
    match segments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [.., "description.jsp"] => url
            .query_pairs()
            .find(|(key, _)| key == "id")
            .map(|(_, id)| id.into()),
        ["problems", id] | ["courses", _, _, _, _, id] | ["challenges", _, _, .., id] => {
            Some(id.into())
        }
        _ => None,
    }
}

pub(super) fn statement(client: &Client, url: &Url) -> Result<FetchedProblem> {
    #[derive(Default, Deserialize)]
    struct StatementReply {
        html: String,
        time_limit: Option<f64>,
        /// In KiB.
        memory_limit: Option<f64>,
    }
    #[derive(Deserialize)]
    struct SampleReply {
        r#in: String,
        out: String,
    }

    let (id, api) = (problem_id(client, url)?, api()?);
    let samples: Vec<SampleReply> =
        read(client, below(&test_data()?, &["samples", &id]))?.unwrap_or_default();
    let describe = |language| {
        read(
            client,
            below(&api, &["resources", "descriptions", language, &id]),
        )
    };
    let description = describe("en")
        .and_then(|found| found.map_or_else(|| describe("ja"), |reply| Ok(Some(reply))));
    let description: StatementReply = match description {
        Ok(Some(description)) => description,
        Ok(None) if samples.is_empty() => bail!("Aizu has no problem {id}"),
        Err(error) if samples.is_empty() || client.runner.cancel.is_raised() => return Err(error),
        // The statements have moved to another server before, and the samples are worth having.
        _ => StatementReply::default(),
    };
    let page = Html::parse_fragment(&description.html);
    let examples: Vec<_> = if samples.is_empty() {
        examples_on_page(&page)
    } else {
        samples
            .into_iter()
            .map(|reply| Example {
                input: reply.r#in,
                output: reply.out,
            })
            .collect()
    };
    let is_cut = |text: &String| text.trim_end().ends_with(CUT_MARK);
    let any_is_cut = examples
        .iter()
        .any(|example| is_cut(&example.input) || is_cut(&example.output));
    ensure!(
        !any_is_cut,
        "Aizu sent only a part of a sample of {id}; import it from the browser instead: judge new --listen"
    );
    Ok(FetchedProblem {
        title: html::first_words(&page, "h1").unwrap_or(id),
        seconds: description.time_limit,
        mebibytes: description.memory_limit.map(|limit| limit / 1024.0),
        is_interactive: false,
        examples,
    })
}

/// Finds the examples on a page. Each is a `<pre>` under an input heading, and the next `<pre>`
/// under an output heading.
fn examples_on_page(page: &Html) -> Vec<Example> {
    let (mut examples, mut input) = (Vec::new(), None);
    for heading in html::select(page, "h2, h3") {
        let block = html::next_element(&heading).filter(|next| next.value().name() == "pre");
        let Some(text) = block.as_ref().map(html::text_of) else {
            continue;
        };
        let heading = html::words_of(&heading);
        let says = |words: &[&str]| words.iter().any(|words| heading.contains(words));
        // The output comes first here, as its heading may be "Output for the Sample Input".
        if says(&["Sample Output", "出力例", "Output for"]) {
            examples.extend(input.take().map(|input| Example {
                input,
                output: text,
            }));
        } else if says(&["Sample Input", "入力例"]) {
            input = Some(text);
        }
    }
    examples
}

impl Tests {
    pub fn list(client: &Client, url: &Url) -> Result<Self> {
        #[derive(Default, Deserialize)]
        struct TestList {
            headers: Vec<ListedCase>,
        }

        let _activity = client.activity("asking Aizu for its tests");
        let id = problem_id(client, url)?;
        let folder_url = below(&test_data()?, &[&id]);
        let listing: TestList = read(client, below(&folder_url, &["header"]))?.unwrap_or_default();
        ensure!(
            !listing.headers.is_empty(),
            "Aizu publishes no tests for {id}"
        );
        Ok(Self {
            folder_url,
            cases: listing.headers,
            failures_in_a_row: Cell::new(0),
        })
    }

    /// Fetches the tests that `folder` lacks. After several failures in a row, it leaves the rest.
    pub fn fetch_all(&self, client: &Client, folder: &Path, after_each: impl Fn()) -> FetchCounts {
        files::remove_unfinished(folder);
        let mut counts = FetchCounts::default();
        for case in &self.cases {
            match self.fetch(client, case, folder) {
                Ok(Fetched::Now) => counts.new += 1,
                Ok(Fetched::Earlier) => counts.old += 1,
                Err(error) => client
                    .runner
                    .error(format!("test {}: {error:#}", case.serial)),
            }
            let is_server_down = self.failures_in_a_row.get() >= MOST_FAILURES_IN_A_ROW;
            if client.runner.cancel.is_raised() || is_server_down {
                break;
            }
            after_each();
        }
        counts
    }

    /// Writes no file of a case unless both are whole, and replaces none.
    fn fetch(&self, client: &Client, case: &ListedCase, folder: &Path) -> Result<Fetched> {
        let serial = case.serial.to_string();
        // The answer comes first, as an input without one would keep the folder from passing.
        let parts = [("out", case.output_size), ("in", case.input_size)]
            .map(|(part, size)| (part, size, folder.join(format!("{serial}.{part}"))));
        let has_size =
            |path: &Path, size: u64| path.metadata().is_ok_and(|file| file.len() == size);
        if parts
            .iter()
            .all(|(_, listed_size, path)| has_size(path, *listed_size))
        {
            return Ok(Fetched::Earlier);
        }
        let mut new_files = Vec::new();
        for (part, listed_size, path) in parts {
            let file = self.download(
                client,
                below(&self.folder_url, &[&serial, part]),
                listed_size,
            )?;
            if path.symlink_metadata().is_err() {
                new_files.push((path, file));
            } else if !has_contents(&path, file)? {
                bail!(
                    "{} differs from Aizu's file, and was kept; delete it to fetch it again",
                    files::shown(&path)
                );
            }
        }
        let fetched = if new_files.is_empty() {
            Fetched::Earlier
        } else {
            Fetched::Now
        };
        new_files
            .into_iter()
            .try_for_each(|(path, file)| files::write_from(&path, file))?;
        Ok(fetched)
    }

    /// Aizu's list can be a byte off, so `listed_size` counts only if the transfer states no length.
    fn download(&self, client: &Client, url: Url, listed_size: u64) -> Result<File> {
        ensure!(
            listed_size <= LARGEST_FILE,
            "{url} is over the limit of {} GiB",
            LARGEST_FILE >> 30
        );
        let download = client.download(url.clone(), LARGEST_FILE);
        self.failures_in_a_row
            .update(|failures| if download.is_ok() { 0 } else { failures + 1 });
        let Download {
            mut file,
            size,
            states_length,
        } = download?;
        ensure!(
            states_length || size >= listed_size,
            "{url} is incomplete: got {size} of {listed_size} bytes"
        );
        let mut end = Vec::new();
        file.seek(SeekFrom::Start(
            size.saturating_sub(CUT_MARK.len() as u64 + 2),
        ))?;
        file.read_to_end(&mut end)?;
        ensure!(
            !end.trim_ascii_end().ends_with(CUT_MARK.as_bytes()),
            "{url} is incomplete: Aizu publishes only a part of it"
        );
        file.rewind()?;
        Ok(file)
    }
}

fn has_contents(path: &Path, mut file: File) -> Result<bool> {
    let mut contents = Vec::new();
    file.read_to_end(&mut contents)?;
    Ok(std::fs::read(path)? == contents)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_url_gives_the_id() {
        let id = |path: &str| id_in_url(&format!("https://a.test{path}").parse().unwrap());
        for path in [
            "/onlinejudge/description.jsp?lang=jp&id=DSL_1_A",
            "/problems/DSL_1_A/",
            "/courses/library/4/CGL/3/DSL_1_A",
            "/challenges/sources/JAG/Prelim/DSL_1_A?year=2009",
            "/challenges/search/titles/DSL_1_A",
        ] {
            assert_eq!(id(path).as_deref(), Some("DSL_1_A"), "{path}");
        }
        assert_eq!(id("/courses/library/4/CGL/3"), None);
    }

    #[test]
    fn examples_are_paired_by_their_headings() {
        let page = "<h2>Input</h2><pre>n</pre><h2>Sample Input 1</h2>\n<pre>\n1 &lt; 2\n</pre>\
            <h2>Output for the Sample Input</h2><pre>3\n</pre><H3>入力例 2</H3><pre>4</pre><h3>出力例 2</h3><pre>5</pre>";
        let example = |input: &str, output: &str| Example {
            input: input.into(),
            output: output.into(),
        };
        let expected = [example("1 < 2\n", "3\n"), example("4", "5")];
        assert_eq!(examples_on_page(&Html::parse_fragment(page)), expected);
    }
}
