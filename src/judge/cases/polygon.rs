//! Reads a Polygon package, whose rules are in `problem.xml`.

use super::{Case, CaseSet};
use crate::process::{MIB, Program};
use crate::settings::terms::{FileName, NamedFiles, Protocol, Recipe, Terms, ValidatorCommand};
use anyhow::{Context, Result, bail, ensure};
use roxmltree::{Document, Node};
use std::path::{Component, Path, PathBuf};

/// The set that a submission is judged on.
const MAIN_SET: &str = "tests";

/// Reads the main testset, or the cases in `part`, which is a folder within the package.
pub fn read(folder: &Path, part: Option<&Path>, set: &mut CaseSet) -> Result<()> {
    let file = folder.join("problem.xml");
    let mut follow = || {
        let text = std::fs::read_to_string(&file)?;
        let document = Document::parse(&text)?;
        read_problem(document.root_element(), folder, part, set)
    };
    follow().with_context(|| format!("cannot use {}", file.display()))?;
    set.declarations.push(file);
    Ok(())
}

fn read_problem(
    problem: Node,
    folder: &Path,
    part: Option<&Path>,
    set: &mut CaseSet,
) -> Result<()> {
    let judging = at(problem, "judging")
        .next()
        .context("it has no `judging`")?;
    refuse_other_rules(problem, judging)?;
    let (main, others): (Vec<Node>, Vec<Node>) =
        at(judging, "testset").partition(|testset| testset.attribute("name") == Some(MAIN_SET));
    let lies_in_part = |testset: &&Node| {
        let pattern = text(**testset, "input-path-pattern").unwrap_or_default();
        part.is_some_and(|part| folder.join(pattern).starts_with(part))
    };
    // A folder that no testset lists is judged under the main one's limits.
    let listed = main.iter().chain(&others).find(lies_in_part);
    let tests = listed.or(main.first());
    let tests = *tests.with_context(|| format!("it has no `testset` named {MAIN_SET}"))?;
    if part.is_none() {
        for name in others
            .iter()
            .filter_map(|testset| testset.attribute("name"))
        {
            set.warnings.push(format!(
                "the package's testset {name:?} is left out; to run it, give its folder to -d"
            ));
        }
    }

    let program = |role: &str| {
        let node = at(problem, &format!("assets/{role}")).next()?;
        Some(validator(node, folder).unwrap_or_else(|error| {
            ValidatorCommand::unusable(format!("cannot use the package's `{role}`: {error:#}"))
        }))
    };
    let interactor = program("interactor");
    // In a dialogue the files are the interactor's, which gets their names as its arguments.
    let file = |key: &str| {
        let name = judging.attribute(key).filter(|_| interactor.is_none());
        let name = name.filter(|name| !["", "stdin", "stdout"].contains(name));
        name.map(|name| FileName::try_from(name.to_string()).context(format!("`{key}`")))
            .transpose()
    };
    let terms = Terms {
        time: Some(
            (number(tests, "time-limit")? as f64 / 1000.0)
                .try_into()
                .context("`time-limit`")?,
        ),
        memory: Some(
            (number(tests, "memory-limit")? as f64 / MIB as f64)
                .try_into()
                .context("`memory-limit`")?,
        ),
        checkers: program("checker").into_iter().collect(),
        files: NamedFiles {
            input: file("input-file")?,
            output: file("output-file")?,
        },
        interactor,
        ..Terms::default()
    };
    let cases = match part {
        Some(part) if listed.is_none() => set.find_pairs(part)?,
        _ => cases(tests, folder)?,
    };
    set.add(terms, cases);
    Ok(())
}

fn refuse_other_rules(problem: Node, judging: Node) -> Result<()> {
    let runs = judging.attribute("run-count").unwrap_or("1");
    ensure!(
        runs == "1",
        "its `run-count` is {runs}, but judge runs a solution only once for each case"
    );
    let dialogues = at(problem, "assets/interactor/runs/run").len();
    ensure!(
        dialogues <= 1,
        "its interactor has {dialogues} `runs`, but judge supports only one"
    );
    let mut users = at(problem, "files/resources/file/assets/asset");
    if let Some(asset) = users.find(|node| node.attribute("name") == Some("solution")) {
        let file = asset
            .ancestors()
            .find_map(|node| node.attribute("path"))
            .unwrap_or_default();
        bail!("its resource {file} is a grader for the solution, which judge does not support");
    }
    ensure!(
        at(problem, "assets/scorer").next().is_none(),
        "judge does not support its `scorer`"
    );
    Ok(())
}

fn cases(tests: Node, folder: &Path) -> Result<Vec<Case>> {
    let path = |key: &str, number: u64| {
        let pattern = text(tests, key)?;
        let name = numbered(pattern, number);
        name.with_context(|| format!("`{key}` is {pattern:?}; expected one such as tests/%02d"))
    };
    let case = |number: u64| {
        let name = path("input-path-pattern", number)?;
        let input = within(folder, &name)?;
        ensure!(
            input.is_file(),
            "it lacks the test {name}. Only a full package contains the generated tests; \
             download the full package, or run this package's doall script"
        );
        Ok(Case::expecting(
            name,
            input,
            within(folder, &path("answer-path-pattern", number)?)?,
        ))
    };
    (1..=number(tests, "test-count")?).map(case).collect()
}

fn validator(node: Node, folder: &Path) -> Result<ValidatorCommand> {
    let protocol = node.attribute("type").unwrap_or("testlib");
    ensure!(
        protocol == "testlib",
        "its type is {protocol:?}, which judge does not support"
    );
    let source = at(node, "source").next().context("it has no `source`")?;
    let path = source
        .attribute("path")
        .context("its `source` has no `path`")?;
    let language = source.attribute("type").unwrap_or_default();
    let is_supported = match Path::new(path).extension().and_then(|name| name.to_str()) {
        Some("cpp" | "cc" | "cxx" | "c" | "rs") => true,
        Some("py") => !language.ends_with('2'),
        _ => false,
    };
    ensure!(
        is_supported,
        "{path} is in the language {language:?}, which judge cannot build"
    );
    let file = within(folder, path)?;
    ensure!(file.is_file(), "the package lacks {path}");
    // Such as `cpp.g++17`, or `cpp.gcc14-64-msys2-g++23`.
    let year = language
        .rsplit_once("g++")
        .and_then(|(_, year)| year.parse::<u8>().ok());
    Ok(ValidatorCommand {
        protocol: Some(Protocol::Testlib),
        recipe: Recipe {
            cpp_standard: year.map(|year| format!("gnu++{year}")),
            ..Recipe::default()
        },
        ..ValidatorCommand::new(Program::at(file))
    })
}

/// The elements at a `path` such as `assets/checker`.
fn at<'a>(node: Node<'a, 'a>, path: &str) -> std::vec::IntoIter<Node<'a, 'a>> {
    let children = |nodes: Vec<Node<'a, 'a>>, name: &str| {
        nodes
            .iter()
            .flat_map(Node::children)
            .filter(|child| child.has_tag_name(name))
            .collect()
    };
    path.split('/').fold(vec![node], children).into_iter()
}

fn text<'a>(node: Node<'a, 'a>, key: &str) -> Result<&'a str> {
    let text = at(node, key).next().and_then(|element| element.text());
    text.map(str::trim)
        .with_context(|| format!("it has no `{key}`"))
}

fn number(node: Node, key: &str) -> Result<u64> {
    text(node, key)?
        .parse()
        .with_context(|| format!("`{key}` is not a number"))
}

/// `pattern`, with `number` in place of its `%d` or `%02d`.
fn numbered(pattern: &str, number: u64) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width: u8 = if width.is_empty() {
        0
    } else {
        width.strip_prefix('0')?.parse().ok()?
    };
    Some(format!(
        "{before}{number:0width$}{after}",
        width = width.into()
    ))
}

fn within(folder: &Path, path: &str) -> Result<PathBuf> {
    let stays_inside = Path::new(path)
        .components()
        .all(|step| matches!(step, Component::Normal(_)));
    ensure!(stays_inside, "the path {path:?} is outside the package");
    Ok(folder.join(path))
}

#[cfg(test)]
mod tests {
    use super::numbered;

    #[test]
    fn a_pattern_is_filled_as_printf_fills_it() {
        assert_eq!(numbered("tests/%02d.a", 7).unwrap(), "tests/07.a");
        assert_eq!(numbered("tests/%02d", 123).unwrap(), "tests/123");
        assert_eq!(numbered("%d.in", 7).unwrap(), "7.in");
        assert_eq!(
            [numbered("tests/01", 7), numbered("tests/%s.d", 7)],
            [None, None]
        );
    }
}
