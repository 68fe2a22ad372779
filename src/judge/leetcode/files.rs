//! Writes the `main.rs` and the `kit.rs` of a LeetCode problem.

use super::interface::{AnswerSource, Function, Interface};
use super::types::RustType;

const TODO: &str = "todo!(\"write a slow, plainly right solution in kit.rs\")";

pub fn main(interface: &Interface, library: &str) -> String {
    let text = include_str!("templates/main.rs.txt").replace("judgekit::", &format!("{library}::"));
    text.replace("DRIVER", &driver(interface, library))
}

/// Writes `kit.rs`: the signatures of a brute force and, if `with_generator`, a generator that
/// knows only the types. The user must adapt both to the problem.
pub fn kit(interface: &Interface, library: &str, with_generator: bool) -> String {
    let start = if with_generator {
        include_str!("templates/generator.rs.txt")
    } else {
        include_str!("templates/no_generator.rs.txt")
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

/// Writes the argument of `leetcode_driver!`.
fn driver(interface: &Interface, library: &str) -> String {
    match interface {
        Interface::Function(function, source) => function_driver(function, source, library),
        Interface::Class {
            name,
            constructor,
            methods,
        } => class_driver(name, constructor, methods),
        Interface::RoundTrip { name, there, back } => format!(
            "|value| {{\n        let mut object = {name}::new();\n        let encoded = object.{}(value);\n        object.{}(encoded)\n    }}",
            there.name, back.name
        ),
    }
}

/// Writes a list such as `Counter::new(start), add(amount)`.
fn class_driver(name: &str, constructor: &Function, methods: &[Function]) -> String {
    let mut text = format!("{name}::new({})", parameter_names(constructor));
    for method in methods {
        text += &format!(",\n    {}({})", method.name, parameter_names(method));
        if let Some(alias) = &method.alias {
            text += &format!(" as {alias:?}");
        }
    }
    text
}

/// Writes a closure such as `|nums, k| Solution::rotate(nums, k)`.
fn function_driver(function: &Function, source: &AnswerSource, library: &str) -> String {
    let helpers = format!("{library}::kit::leetcode");
    let name_of = |index: usize| &function.parameters[index].name;
    let mut steps = Vec::new();
    let mut arguments = Vec::new();
    for (index, parameter) in function.parameters.iter().enumerate() {
        let name = &parameter.name;
        if parameter.is_node_value {
            let root = name_of(0);
            steps.push(format!("let {name} = {helpers}::node_of(&{root}, {name});"));
        }
        if parameter.borrow.is_empty() && *source == AnswerSource::InPlace(index) {
            // A tree is changed in place through a second handle to it.
            arguments.push(format!("Option::clone(&{name})"));
        } else {
            arguments.push(format!("{}{name}", parameter.borrow));
        }
    }
    let call = format!("Solution::{}({})", function.name, arguments.join(", "));
    match *source {
        AnswerSource::Returned => steps.push(call),
        AnswerSource::NodeValue => steps.push(format!("{helpers}::value_of({call})")),
        AnswerSource::InPlace(index) => {
            steps.push(format!("{call};"));
            steps.push(name_of(index).clone());
        }
        AnswerSource::Prefix(index) => {
            let is_i32 = function.result == Some(RustType::Integer("i32".into()));
            let cast = if is_i32 { "" } else { " as i32" };
            let list = name_of(index);
            steps.push(format!("{helpers}::Prefix({call}{cast}, {list})"));
        }
    }
    let names = parameter_names(function);
    match &steps[..] {
        [only] => format!("|{names}| {only}"),
        _ => format!("|{names}| {{\n        {}\n    }}", steps.join("\n        ")),
    }
}

fn parameter_names(function: &Function) -> String {
    let names: Vec<_> = function
        .parameters
        .iter()
        .map(|parameter| parameter.name.as_str())
        .collect();
    names.join(", ")
}

/// Writes the body of the generator.
fn generator(interface: &Interface) -> String {
    match interface {
        Interface::Function(function, _) => function_generator(function),
        Interface::RoundTrip { there, .. } => function_generator(there),
        Interface::Class {
            name,
            constructor,
            methods,
        } => class_generator(name, constructor, methods),
    }
}

fn function_generator(function: &Function) -> String {
    let mut lines = String::new();
    for (text, parameter) in random_texts(function).iter().zip(&function.parameters) {
        lines += &format!("        {text}, // {}\n", parameter.name);
    }
    format!("let arguments = [\n{lines}    ];\n    arguments.join(\"\\n\") + \"\\n\"")
}

fn class_generator(name: &str, constructor: &Function, methods: &[Function]) -> String {
    let last = methods.len().saturating_sub(1);
    let mut arms = String::new();
    for (index, method) in methods.iter().enumerate() {
        let pattern = if index == last {
            "_".to_string()
        } else {
            index.to_string()
        };
        let method_name = method.name.trim_start_matches("r#");
        let arguments = random_arguments(method);
        arms += &format!("            {pattern} => ({method_name:?}, {arguments}),\n");
    }
    format!(
        "let mut calls = vec![({name:?}, {})];\n    \
         while choices.more(8) {{\n        calls.push(match choices.number(0..={last}) {{\n{arms}        }});\n    }}\n    \
         let names: Vec<_> = calls.iter().map(|call| call.0).collect();\n    \
         let arguments: Vec<_> = calls.iter().map(|call| format!(\"[{{}}]\", call.1)).collect();\n    \
         format!(\"{{names:?}}\\n[{{}}]\\n\", arguments.join(\",\"))",
        random_arguments(constructor)
    )
}

/// Writes an expression for all the arguments of one call, with commas between them.
fn random_arguments(function: &Function) -> String {
    match &random_texts(function)[..] {
        [] => "String::new()".to_string(),
        texts => format!("[{}].join(\",\")", texts.join(", ")),
    }
}

/// Writes, for each parameter, an expression for the text of a random argument.
fn random_texts(function: &Function) -> Vec<String> {
    let mut texts = Vec::new();
    for parameter in &function.parameters {
        let value = if parameter.is_node_value {
            random(&RustType::Integer("i32".into()))
        } else {
            random(&parameter.kind)
        };
        texts.push(format!("text(&{value})"));
    }
    texts
}

/// Writes an expression for a small random value that prints like a value of type `kind`.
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

/// Writes the solution's signatures again, each with a `todo!()` for its body.
fn brute_force(interface: &Interface) -> String {
    const RECEIVER: Option<&str> = Some("&mut self");
    let text = match interface {
        Interface::Function(function, _) => format!("impl Solution {{\n{}}}", stub(function, None)),
        Interface::Class {
            name,
            constructor,
            methods,
        } => {
            let mut stubs = vec![stub(constructor, None)];
            stubs.extend(methods.iter().map(|method| stub(method, RECEIVER)));
            class_stub(name, &stubs)
        }
        Interface::RoundTrip { name, there, back } => {
            let constructor = "    fn new() -> Self {\n        Self {}\n    }\n".into();
            let stubs = [constructor, stub(there, RECEIVER), stub(back, RECEIVER)];
            class_stub(name, &stubs)
        }
    };
    if text.contains("RefCell") {
        format!("use std::cell::RefCell;\nuse std::rc::Rc;\n\n{text}")
    } else {
        text
    }
}

fn class_stub(name: &str, stubs: &[String]) -> String {
    let stubs = stubs.join("\n");
    format!("struct {name} {{}}\n\nimpl {name} {{\n{stubs}}}")
}

fn stub(function: &Function, receiver: Option<&str>) -> String {
    let mut parameters = Vec::from_iter(receiver.map(String::from));
    for parameter in &function.parameters {
        parameters.push(format!(
            "{}: {}{}",
            parameter.name, parameter.borrow, parameter.kind
        ));
    }
    let parameters = parameters.join(", ");
    let name = &function.name;
    let result = match &function.result {
        _ if name == "new" => " -> Self".to_string(),
        Some(kind) => format!(" -> {kind}"),
        None => String::new(),
    };
    format!("    fn {name}({parameters}){result} {{\n        {TODO}\n    }}\n")
}
