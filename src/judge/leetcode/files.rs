//! The `main.rs` and the `kit.rs` of a LeetCode problem.

use super::interface::{AnswerSource, Function, Interface, Parameter};
use super::types::RustType;

const TODO: &str = "todo!(\"write a slow, plainly right solution in kit.rs\")";

pub fn main(interface: &Interface, library: &str) -> String {
    let text = include_str!("templates/main.rs.txt").replace("judgekit::", &format!("{library}::"));
    text.replace("DRIVER", &driver(interface, library))
}

/// The signatures of a brute force and, if it is `with_generator`, a generator that knows only the
/// types. Both are for the user to fit to the problem.
pub fn kit(interface: &Interface, library: &str, with_generator: bool) -> String {
    let start = match with_generator {
        true => include_str!("templates/generator.rs.txt"),
        false => include_str!("templates/no_generator.rs.txt"),
    };
    let text = format!("{start}\n{}", include_str!("templates/kit.rs.txt"));
    let text = text.replace("judgekit::", &format!("{library}::"));
    let (start, end) = text.split_once("BRUTE_FORCE").expect("the template has it");
    let start = start.replace("GENERATOR", &generator(interface));
    format!(
        "{start}{}{}",
        brute_force(interface),
        end.replace("DRIVER", &driver(interface, library))
    )
}

/// What goes into `leetcode_driver!`.
fn driver(interface: &Interface, library: &str) -> String {
    let names = |function: &Function| {
        joined(
            function
                .parameters
                .iter()
                .map(|parameter| parameter.name.clone()),
            ", ",
        )
    };
    let helpers = format!("{library}::kit::leetcode");
    match interface {
        Interface::Class {
            name,
            constructor,
            methods,
        } => {
            let method = |function: &Function| {
                let alias = function
                    .alias
                    .as_ref()
                    .map(|alias| format!(" as {alias:?}"))
                    .unwrap_or_default();
                format!(",\n    {}({}){alias}", function.name, names(function))
            };
            format!(
                "{name}::new({}){}",
                names(constructor),
                joined(methods.iter().map(method), "")
            )
        }
        Interface::RoundTrip { name, there, back } => format!(
            "|value| {{\n        let mut object = {name}::new();\n        let encoded = object.{}(value);\n        object.{}(encoded)\n    }}",
            there.name, back.name
        ),
        Interface::Function(function, output) => {
            let name_of = |index: &usize| &function.parameters[*index].name;
            let arguments = function
                .parameters
                .iter()
                .enumerate()
                .map(|(index, parameter)| match parameter.borrow {
                    // A tree is changed in place through a second handle to it.
                    "" if *output == AnswerSource::InPlace(index) => {
                        format!("Option::clone(&{})", parameter.name)
                    }
                    borrow => format!("{borrow}{}", parameter.name),
                });
            let call = format!("Solution::{}({})", function.name, joined(arguments, ", "));
            let nodes = function
                .parameters
                .iter()
                .filter(|parameter| parameter.is_node_value);
            let mut steps: Vec<_> = nodes
                .map(|parameter| {
                    format!(
                        "let {0} = {helpers}::node_of(&{1}, {0});",
                        parameter.name,
                        name_of(&0)
                    )
                })
                .collect();
            steps.extend(match output {
                AnswerSource::Returned => vec![call],
                AnswerSource::NodeValue => vec![format!("{helpers}::value_of({call})")],
                AnswerSource::InPlace(index) => vec![format!("{call};"), name_of(index).clone()],
                AnswerSource::Prefix(index) => {
                    let is_i32 = function.result == Some(RustType::Integer("i32".into()));
                    let cast = if is_i32 { "" } else { " as i32" };
                    vec![format!(
                        "{helpers}::Prefix({call}{cast}, {})",
                        name_of(index)
                    )]
                }
            });
            match &steps[..] {
                [only] => format!("|{}| {only}", names(function)),
                _ => format!(
                    "|{}| {{\n        {}\n    }}",
                    names(function),
                    steps.join("\n        ")
                ),
            }
        }
    }
}

fn generator(interface: &Interface) -> String {
    let texts = |function: &Function| -> Vec<String> {
        let kinds = function
            .parameters
            .iter()
            .map(|parameter| match parameter.is_node_value {
                true => RustType::Integer("i32".into()),
                false => parameter.kind.clone(),
            });
        kinds
            .map(|kind| format!("text(&{})", random(&kind)))
            .collect()
    };
    let arguments = |function: &Function| match &texts(function)[..] {
        [] => "String::new()".to_string(),
        texts => format!("[{}].join(\",\")", texts.join(", ")),
    };
    match interface {
        Interface::Function(function, _)
        | Interface::RoundTrip {
            there: function, ..
        } => {
            let line = |(text, parameter): (String, &Parameter)| {
                format!("        {text}, // {}\n", parameter.name)
            };
            let lines = texts(function)
                .into_iter()
                .zip(&function.parameters)
                .map(line);
            format!(
                "let arguments = [\n{}    ];\n    arguments.join(\"\\n\") + \"\\n\"",
                joined(lines, "")
            )
        }
        Interface::Class {
            name,
            constructor,
            methods,
        } => {
            let arms = methods.iter().enumerate().map(|(index, function)| {
                let pattern = if index + 1 == methods.len() {
                    "_".to_string()
                } else {
                    index.to_string()
                };
                format!(
                    "            {pattern} => ({:?}, {}),\n",
                    function.name.trim_start_matches("r#"),
                    arguments(function)
                )
            });
            format!(
                "let mut calls = vec![({name:?}, {})];\n    \
                 while choices.more(8) {{\n        calls.push(match choices.number(0..={}) {{\n{}        }});\n    }}\n    \
                 let names: Vec<_> = calls.iter().map(|call| call.0).collect();\n    \
                 let arguments: Vec<_> = calls.iter().map(|call| format!(\"[{{}}]\", call.1)).collect();\n    \
                 format!(\"{{names:?}}\\n[{{}}]\\n\", arguments.join(\",\"))",
                arguments(constructor),
                methods.len().saturating_sub(1),
                joined(arms, "")
            )
        }
    }
}

/// An expression for a small value that is written as a `kind` is.
fn random(kind: &RustType) -> String {
    let list = |item: String| format!("list(choices, 1..=5, |choices| {item})");
    let letter = "choices.pick(&['a', 'b', 'c'])".to_string();
    match kind {
        RustType::Integer(_) => "choices.number(1..=9)".into(),
        RustType::Float(_) => "(f64::from(choices.number(1..=99)) / 10.0)".into(),
        RustType::Boolean => "choices.chance(50)".into(),
        RustType::Char => letter,
        RustType::String => format!("String::from_iter({})", list(letter)),
        RustType::Vec(item) => list(random(item)),
        RustType::List | RustType::Tree => list("choices.number(1..=9)".into()),
    }
}

fn brute_force(interface: &Interface) -> String {
    let stub = |function: &Function, is_method: bool| {
        let parameters = function
            .parameters
            .iter()
            .map(|parameter| format!("{}: {}{}", parameter.name, parameter.borrow, parameter.kind));
        let parameters = joined(
            is_method
                .then(|| "&mut self".to_string())
                .into_iter()
                .chain(parameters),
            ", ",
        );
        let result = function
            .result
            .as_ref()
            .map(|kind| format!(" -> {kind}"))
            .unwrap_or_default();
        let result = if function.name == "new" {
            " -> Self"
        } else {
            &result
        };
        format!(
            "    fn {}({parameters}){result} {{\n        {TODO}\n    }}\n",
            function.name
        )
    };
    let class = |name: &str, stubs: Vec<String>| {
        format!(
            "struct {name} {{}}\n\nimpl {name} {{\n{}}}",
            stubs.join("\n")
        )
    };
    let text = match interface {
        Interface::Function(function, _) => {
            format!("impl Solution {{\n{}}}", stub(function, false))
        }
        Interface::Class {
            name,
            constructor,
            methods,
        } => class(
            name,
            [stub(constructor, false)]
                .into_iter()
                .chain(methods.iter().map(|function| stub(function, true)))
                .collect(),
        ),
        Interface::RoundTrip { name, there, back } => class(
            name,
            vec![
                "    fn new() -> Self {\n        Self {}\n    }\n".into(),
                stub(there, true),
                stub(back, true),
            ],
        ),
    };
    if text.contains("RefCell") {
        format!("use std::cell::RefCell;\nuse std::rc::Rc;\n\n{text}")
    } else {
        text
    }
}

fn joined(texts: impl Iterator<Item = String>, separator: &str) -> String {
    texts.collect::<Vec<_>>().join(separator)
}
