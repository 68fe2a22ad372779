//! Finds the examples in a statement, among its prose.

use anyhow::{Result, ensure};
use judgekit::kit::leetcode::value::{Value, ValueKind, ValueReader};

/// The headings of an example and of its two parts, on leetcode.com and on leetcode.cn.
const EXAMPLE: [&str; 2] = ["Example", "示例"];
const INPUT: [&str; 2] = ["Input", "输入"];
const OUTPUT: [&str; 2] = ["Output", "输出"];
const COLONS: [char; 2] = [':', '：'];
/// What Markdown may put around a heading.
const MARKS: &str = "*_`#>-+ \t";
const TAGS: [&str; 5] = ["strong", "b", "pre", "code", "p"];

/// One example of a statement.
pub struct PageExample {
    /// The input as the statement writes it.
    pub input: String,
    pub arguments: Vec<Value>,
    /// `None` if the statement gives the answer in words.
    pub answer: Option<ExampleAnswer>,
}

pub struct ExampleAnswer {
    pub text: String,
    pub is_integer: bool,
    /// Whether the answer is a length and then a list, as in `2, nums = [1,2,_]`.
    pub is_prefix: bool,
}

/// Returns the examples, and a warning for each that could not be read completely.
pub fn find(statement: &str) -> (Vec<PageExample>, Vec<String>) {
    let lines: Vec<String> = statement.lines().map(without_markup).collect();
    let starts: Vec<usize> = (0..lines.len())
        .filter(|&number| lines[number].starts_with("Input:"))
        .collect();
    let mut examples = Vec::new();
    let mut warnings = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let end = starts.get(index + 1).copied().unwrap_or(lines.len());
        let number = start + 1;
        match read(&lines[start..end].join("\n")["Input:".len()..]) {
            Ok(example) if example.answer.is_none() => {
                examples.push(example);
                warnings.push(format!(
                    "the output of the example on line {number} is not a value; write sample-{}.out yourself",
                    examples.len()
                ));
            }
            Ok(example) => examples.push(example),
            Err(error) => {
                // The reader counts lines from the example's start, which would only mislead.
                let error = error.to_string();
                let cause = without_line_number(&error);
                warnings.push(format!("the example on line {number} is left out: {cause}"));
            }
        }
    }
    // An input may be spelled in an unknown way. Counting the other headings reveals that.
    let titled = statement
        .lines()
        .filter(|line| after_title(line).is_some())
        .count();
    let outputs = lines
        .iter()
        .filter(|line| line.starts_with("Output:"))
        .count();
    let expected = titled.max(outputs);
    if expected > starts.len() {
        warnings.push(format!(
            "the statement seems to have {expected} examples, but only {} with an `Input:`; add the others yourself",
            starts.len()
        ));
    }
    (examples, warnings)
}

fn without_line_number(error: &str) -> &str {
    match error.split_once(": ") {
        Some((place, cause)) if place.starts_with("line ") => cause,
        _ => error,
    }
}

/// Returns the line without markup. A heading in any spelling becomes `Input:` or `Output:`.
fn without_markup(line: &str) -> String {
    let rest = after_title(line).unwrap_or(line);
    for names in [INPUT, OUTPUT] {
        if let Some(values) = after_heading(rest, names) {
            return format!("{}: {}", names[0], without_code_marks(values));
        }
    }
    // A code block's fence may stand between a heading and its values.
    let is_fence = line.trim_start().starts_with("```");
    if is_fence {
        String::new()
    } else {
        without_code_marks(line.strip_prefix("> ").unwrap_or(line))
    }
}

/// Returns what follows `Example 2:`, if the line starts with such a title.
fn after_title(line: &str) -> Option<&str> {
    let rest = after_word(line, EXAMPLE)?;
    let after_number = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let after_marks = skip_marks(after_number);
    let has_number = after_number != rest;
    if has_number && after_marks.is_empty() {
        return Some("");
    }
    after_marks.strip_prefix(COLONS)
}

/// Returns the rest of a line that starts with a heading. "Input is sorted" has no heading.
fn after_heading<'a>(line: &'a str, names: [&str; 2]) -> Option<&'a str> {
    let rest = after_word(line, names)?;
    let Some(mut values) = rest.strip_prefix(COLONS) else {
        return (rest.is_empty() || rest.starts_with('[')).then_some(rest);
    };
    // A value may start with a minus, so only marks that close the heading are skipped.
    while let Some(rest) = values.strip_prefix(['*', '_']).or(after_tag(values)) {
        values = rest;
    }
    Some(values)
}

/// Returns what follows the line's first word and its marks, if that word is one of the `names`.
/// Letter case is ignored.
fn after_word<'a>(line: &'a str, names: [&str; 2]) -> Option<&'a str> {
    let line = skip_marks(line);
    for name in names {
        if let Some((word, rest)) = line.split_at_checked(name.len())
            && word.eq_ignore_ascii_case(name)
        {
            return Some(skip_marks(rest));
        }
    }
    None
}

fn skip_marks(mut text: &str) -> &str {
    while let Some(rest) = text
        .strip_prefix(|letter| MARKS.contains(letter))
        .or(after_tag(text))
    {
        text = rest;
    }
    text
}

fn after_tag(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('<')?.trim_start_matches('/');
    TAGS.iter()
        .find_map(|tag| rest.strip_prefix(tag)?.strip_prefix('>'))
}

/// Removes Markdown's backquotes, except within a string, where they are a part of the value.
fn without_code_marks(text: &str) -> String {
    let mut kept = String::new();
    let mut is_quoted = false;
    let mut is_escaped = false;
    for letter in text.chars() {
        if letter == '"' && !is_escaped {
            is_quoted = !is_quoted;
        }
        is_escaped = letter == '\\' && !is_escaped;
        if is_quoted || letter != '`' {
            kept.push(letter);
        }
    }
    kept
}

/// Reads one example from the text after its `Input:`.
fn read(text: &str) -> Result<PageExample> {
    let mut reader = ValueReader::of_text(text);
    let mut arguments = Vec::new();
    let mut end = 0;
    while !take_any(&mut reader, OUTPUT)? {
        arguments.push(reader.labelled_value("an argument, or `Output:`")?);
        end = reader.offset();
    }
    ensure!(!arguments.is_empty(), "it has no argument");
    take_any(&mut reader, COLONS.map(String::from))?;
    let rest = &text[reader.offset()..];
    let answer = read_answer(rest).or_else(|| read_spelled_prefix(rest));
    Ok(PageExample {
        input: format!("{}\n", text[..end].trim()),
        arguments,
        answer,
    })
}

fn read_answer(text: &str) -> Option<ExampleAnswer> {
    let mut reader = ValueReader::of_text(text);
    let first = reader.labelled_value("the output").ok()?;
    let is_integer = matches!(first.kind, ValueKind::Integer(_));
    let is_prefix = is_integer && reader.rest_of_line().starts_with(',');
    if is_prefix {
        let list = reader.labelled_value("the output").ok()?;
        list.items("the output").ok()?;
    }
    // A remark may follow on the line, but no further value.
    let rest = reader.rest_of_line();
    let is_whole = rest.is_empty()
        || ["Expla", "解释", "(", "//"]
            .iter()
            .any(|remark| rest.starts_with(remark));
    is_whole.then(|| ExampleAnswer {
        text: format!("{}\n", text[..reader.offset()].trim()),
        is_integer,
        is_prefix,
    })
}

/// Reads an answer in words, such as
/// `Return 2, and the first 2 characters of the input array should be: ["a","2"]`.
fn read_spelled_prefix(text: &str) -> Option<ExampleAnswer> {
    let sentence = text.trim_start().lines().next()?.strip_prefix("Return ")?;
    let (length, rest) = sentence.split_once(", and the first ")?;
    let (_, list) = rest.split_once("should be")?;
    let list = list.trim_start_matches(':').trim_end_matches(['.', ' ']);
    read_answer(&format!("{length},{list}")).filter(|answer| answer.is_prefix)
}

fn take_any(reader: &mut ValueReader, texts: [impl AsRef<str>; 2]) -> Result<bool> {
    Ok(reader.accept(texts[0].as_ref())? || reader.accept(texts[1].as_ref())?)
}

#[cfg(test)]
mod tests {
    use super::find;

    fn read(statement: &str) -> (Vec<String>, Vec<String>) {
        let (examples, warnings) = find(statement);
        let text = |example: super::PageExample| {
            example.input + &example.answer.map(|answer| answer.text).unwrap_or_default()
        };
        (examples.into_iter().map(text).collect(), warnings)
    }

    #[test]
    fn a_heading_is_read_in_any_markup() {
        for statement in [
            "Example 1:\nInput: s = \"`a\", n = -1\nOutput: -2",
            "**Example 1:**\n**Input**: s = \"`a\", n = -1\n**Output**: -2",
            "### Example 1\n> **Input:** `s = \"`a\"`, `n = -1`\n> **Output:** `-2`",
            "- __input:__ s = \"`a\", n = -1\n- __output:__-2",
            "<strong>Input:</strong> s = \"`a\", n = -1\n<strong>Output:</strong> -2",
            "Example: Input: s = \"`a\", n = -1 Output: -2",
            "**Input**\n```text\ns = \"`a\", n = -1\n```\n**Output**\n```\n-2\n```",
            "示例 1：\n输入：s = \"`a\", n = -1\n输出：-2",
        ] {
            let expected = "s = \"`a\", n = -1\n-2\n".to_string();
            assert_eq!(read(statement), (vec![expected], vec![]), "{statement}");
        }
    }

    #[test]
    fn an_example_that_is_not_read_is_counted() {
        for other in ["Example 2:\nGiven a = 2 it is 3", "In: a = 2\nOutput: 3"] {
            let (examples, warnings) =
                read(&format!("Example 1:\nInput: a = 1\nOutput: 2\n{other}"));
            assert_eq!(examples, ["a = 1\n2\n"]);
            assert!(
                warnings[0].contains("2 examples, but only 1"),
                "{warnings:?}"
            );
        }
    }

    #[test]
    fn a_prefix_may_be_spelled_out() {
        let output =
            "Return 2, and the first 2 characters of the input array should be: [\"a\",\"2\"].";
        assert_eq!(
            read(&format!("Input: []\nOutput: {output}")).0,
            ["[]\n2, [\"a\",\"2\"]\n"]
        );
    }
}
