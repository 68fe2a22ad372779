//! Finds the examples in a statement, among its prose.

use anyhow::{Result, ensure};
use judgekit::kit::leetcode::value::{Kind, Reader, Value};

/// The headings of a case's two parts, on leetcode.com and on leetcode.cn.
const INPUT: [&str; 2] = ["Input", "输入"];
const OUTPUT: [&str; 2] = ["Output", "输出"];
const COLONS: [char; 2] = [':', '：'];

pub struct Example {
    /// As the statement writes it.
    pub input: String,
    pub arguments: Vec<Value>,
    /// Nothing if the statement gives it in words.
    pub answer: Option<Answer>,
}

pub struct Answer {
    pub text: String,
    pub is_integer: bool,
    /// Whether it is a length and then a list, as in `2, nums = [1,2,_]`.
    pub is_prefix: bool,
}

/// The examples, and a warning for each that could not be read whole.
pub fn find(statement: &str) -> (Vec<Example>, Vec<String>) {
    let (mut examples, mut warnings) = (Vec::new(), Vec::new());
    let mut offset = 0;
    for (number, line) in (1..).zip(statement.split_inclusive('\n')) {
        offset += line.len();
        let Some(after_heading) = after_input_heading(line) else { continue };
        match read(&statement[offset - after_heading.len()..]) {
            Ok(example) if example.answer.is_none() => {
                examples.push(example);
                warnings.push(format!(
                    "warning: the output of the example on line {number} is no value; write sample-{}.out yourself",
                    examples.len()
                ));
            }
            Ok(example) => examples.push(example),
            Err(error) => {
                // The reader counts lines from the example's start, which would only mislead.
                let error = error.to_string();
                let cause = error
                    .strip_prefix("line ")
                    .and_then(|it| it.split_once(": "))
                    .map_or(&*error, |it| it.1);
                warnings
                    .push(format!("warning: the example on line {number} is left out: {cause}"));
            }
        }
    }
    (examples, warnings)
}

/// The rest of a line that starts an example's input. A sentence about the input starts none.
fn after_input_heading(line: &str) -> Option<&str> {
    let mut line = line.trim_start();
    if line.starts_with("Example") {
        line = line.split_once(COLONS)?.1.trim_start();
    }
    let rest = INPUT
        .iter()
        .find_map(|heading| line.strip_prefix(heading))?
        .trim_start_matches([' ', '\t']);
    rest.strip_prefix(COLONS).or(Some(rest).filter(|rest| rest.starts_with(['\n', '['])))
}

fn read(text: &str) -> Result<Example> {
    let (mut reader, mut arguments) = (Reader::of_text(text), Vec::new());
    let mut end = 0;
    while !take_any(&mut reader, OUTPUT)? {
        arguments.push(reader.labelled_value("an argument, or `Output:`")?);
        end = reader.offset();
    }
    ensure!(!arguments.is_empty(), "it has no argument");
    take_any(&mut reader, COLONS.map(String::from))?;
    let answer = read_answer(&text[reader.offset()..]);
    Ok(Example { input: format!("{}\n", text[..end].trim()), arguments, answer })
}

fn read_answer(text: &str) -> Option<Answer> {
    let mut reader = Reader::of_text(text);
    let is_integer = matches!(reader.labelled_value("the output").ok()?.kind, Kind::Integer(_));
    let is_prefix = is_integer && reader.rest_of_line().starts_with(',');
    if is_prefix {
        reader.labelled_value("the output").ok()?.items("the output").ok()?;
    }
    // A remark may follow on the line, but no further value.
    let rest = reader.rest_of_line();
    let is_whole =
        rest.is_empty() || ["Expla", "解释", "(", "//"].iter().any(|it| rest.starts_with(it));
    is_whole.then(|| Answer {
        text: format!("{}\n", text[..reader.offset()].trim()),
        is_integer,
        is_prefix,
    })
}

fn take_any(reader: &mut Reader, texts: [impl AsRef<str>; 2]) -> Result<bool> {
    Ok(reader.accept(texts[0].as_ref())? || reader.accept(texts[1].as_ref())?)
}
