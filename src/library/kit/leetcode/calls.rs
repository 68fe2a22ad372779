//! The cases of an input: the arguments of a function, or the calls to a class.

use super::value::{Value, ValueKind, ValueReader};
use super::{Argument, text};
use crate::{Output, Result, Scanner};

pub struct CaseReader<'a>(ValueReader<'a>);

/// One call to a class's constructor or method.
pub struct Call<'a> {
    name: &'a Value,
    text: String,
    arguments: &'a Value,
}

/// Prints what `answer` gives for each case, until the input ends. There must be one.
pub fn each_case(
    input: &mut Scanner,
    output: &mut Output,
    mut answer: impl FnMut(&mut CaseReader) -> Result<String>,
) -> Result<()> {
    let mut case = CaseReader(ValueReader::of_scanner(input));
    loop {
        let answer = answer(&mut case)?;
        writeln!(output, "{answer}");
        if case.0.ahead()?.is_empty() {
            return Ok(());
        }
    }
}

impl CaseReader<'_> {
    pub fn argument<T: Argument>(&mut self, name: &str) -> Result<T> {
        let what = format!("`{name}`");
        T::read(&self.0.labelled_value(&what)?, &what)
    }

    /// A value too many would be taken for the start of the next case.
    pub fn expect_end(&self) -> Result<()> {
        match self.0.rest_of_line() {
            "" => Ok(()),
            _ => Err(self.0.unexpected("nothing after the last parameter")),
        }
    }

    /// Reads the names and the arguments of a class's calls. `construct` gets the first call, and
    /// `call` gives the text of what each other one returns.
    pub fn calls<Object>(
        &mut self,
        construct: impl FnOnce(&Call) -> Result<Object>,
        mut call: impl FnMut(&mut Object, &Call) -> Result<String>,
    ) -> Result<String> {
        let (names_are, arguments_are) = ("the calls' names", "the calls' arguments");
        let names = self.0.labelled_value(names_are)?;
        let arguments = self.0.labelled_value(arguments_are)?;
        self.expect_end()?;
        let count = names.items(names_are)?.len();
        if arguments.items(arguments_are)?.len() != count {
            return Err(arguments.mismatch(arguments_are, format!("a list of length {count}")));
        }
        let pairs = names.items(names_are)?.iter().zip(arguments.items(arguments_are)?);
        let mut calls = pairs.map(|(name, arguments)| {
            String::read(name, names_are).map(|text| Call { name, text, arguments })
        });
        let first = calls.next().ok_or_else(|| names.mismatch(names_are, "the class's name"))?;
        let mut object = construct(&first?)?;
        let mut results = vec![text(&())];
        for next in calls {
            results.push(call(&mut object, &next?)?);
        }
        Ok(format!("[{}]", results.join(",")))
    }
}

impl Call<'_> {
    /// LeetCode writes in camel case what Rust writes in snake case.
    pub fn is(&self, name: &str) -> bool {
        let name = name.trim_start_matches("r#");
        let letters = |name| {
            str::bytes(name).filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
        };
        letters(&self.text).eq(letters(name))
    }

    pub fn unknown(&self, expected: &str) -> crate::Error {
        self.name.mismatch("a call's name", expected)
    }

    /// Hands out its arguments in turn. There must be one for each of `names`.
    pub fn arguments<'a>(&'a self, names: &'a [&str]) -> Result<Arguments<'a>> {
        let what = format!("the arguments of `{}`", self.text);
        let values = self.arguments.items(&what)?;
        // Old statements give `[null]` or `[""]` to a method that takes nothing.
        if values.len() != names.len() && !(names.is_empty() && is_placeholder(values)) {
            return Err(self.arguments.mismatch(&what, format!("[{}]", names.join(", "))));
        }
        Ok(Arguments { method: &self.text, rest: values.iter() })
    }
}

fn is_placeholder(values: &[Value]) -> bool {
    match values {
        [Value { kind: ValueKind::Text(text), .. }] => text.is_empty(),
        _ => matches!(values, [Value { kind: ValueKind::Null, .. }]),
    }
}

pub struct Arguments<'a> {
    method: &'a str,
    rest: std::slice::Iter<'a, Value>,
}

impl Arguments<'_> {
    pub fn take<T: Argument>(&mut self, name: &str) -> Result<T> {
        T::read(
            self.rest.next().expect("they were counted"),
            &format!("`{name}` of `{}`", self.method),
        )
    }
}
