//! How the judge calls a solution, as its signatures and the examples tell.

use super::code::Code;
use super::examples::PageExample;
use super::types::RustType;
use crate::settings::terms::Order;
use anyhow::{Context, Result, bail, ensure};
use judgekit::kit::leetcode::value::{self, Value};
use syn::ext::IdentExt;
use syn::{FnArg, ImplItemFn, Item, Pat, ReturnType, Type, Visibility};

pub enum Interface {
    /// A function of `Solution`.
    Function(Function, AnswerSource),
    /// A design problem.
    Class {
        name: String,
        constructor: Function,
        methods: Vec<Function>,
    },
    /// A class whose second method must undo its first.
    RoundTrip {
        name: String,
        there: Function,
        back: Function,
    },
}

/// What the answer of a function is.
#[derive(PartialEq)]
pub enum AnswerSource {
    Returned,
    /// The value of the tree's node that it returns.
    NodeValue,
    /// What this parameter holds afterwards.
    InPlace(usize),
    /// The length that it returns, and that much of this parameter.
    Prefix(usize),
}

pub struct Function {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Option<RustType>,
    /// What the input calls it, if that is not just its name in camel case.
    pub alias: Option<String>,
}

pub struct Parameter {
    pub name: String,
    pub kind: RustType,
    /// `&mut `, `&` or nothing.
    pub borrow: &'static str,
    /// Whether the input gives a node of the first parameter's tree by its value.
    pub is_node_value: bool,
}

impl Interface {
    pub fn find(code: &Code, examples: &[PageExample]) -> Result<Self> {
        for item in &code.items {
            match item {
                Item::Struct(item) if item.ident == "ListNode" || item.ident == "TreeNode" => {
                    bail!(
                        "LeetCode declares `{}` itself; leave it as a comment",
                        item.ident
                    )
                }
                Item::Fn(item) if item.sig.ident == "main" => {
                    bail!("LeetCode supplies `main`; leave it out")
                }
                _ => {}
            }
        }
        let classes = code.classes();
        let called: Option<Vec<_>> = examples.iter().map(called_names).collect();
        let class = called
            .as_ref()
            .and_then(|called| classes.iter().find(|class| is_same(class, called[0][0])));
        match (
            class,
            called,
            code.functions_of("Solution").is_empty(),
            classes.last(),
        ) {
            (Some(class), Some(called), ..) => Self::class(code, class, &called),
            (.., true, Some(class)) => Self::round_trip(code, class),
            _ => Self::function(code, examples),
        }
    }

    fn function(code: &Code, examples: &[PageExample]) -> Result<Self> {
        let example = &examples[0];
        // A finished solution may have helpers beside the function that the judge calls.
        let unlikeliness = |function: &&ImplItemFn| {
            (
                !matches!(function.vis, Visibility::Public(_)),
                code.calls(function),
                function.sig.inputs.len() != example.arguments.len(),
            )
        };
        let mut functions = code.functions_of("Solution");
        functions.sort_by_cached_key(unlikeliness);
        let chosen = functions
            .first()
            .context("the text has no signature: `impl Solution` has no function")?;
        let name = &chosen.sig.ident;
        if let Some(rival) = functions
            .get(1)
            .filter(|function| unlikeliness(function) == unlikeliness(chosen))
        {
            bail!(
                "cannot tell whether LeetCode calls `{name}` or `{}`; make only that one `pub`",
                rival.sig.ident
            );
        }
        ensure!(
            chosen.sig.receiver().is_none(),
            "`{name}` takes `self`, for a hidden API that judge cannot supply"
        );
        let mut function = Function::of(chosen, code)?;
        let count = function.parameters.len();
        if let Some(other) = examples
            .iter()
            .find(|example| example.arguments.len() != count)
        {
            bail!(
                "`{name}` has {count} parameters, but this example has {} values: {}",
                other.arguments.len(),
                other.input.trim()
            );
        }

        let has_tree = function.parameters[0].kind == RustType::Tree;
        for (parameter, value) in function
            .parameters
            .iter_mut()
            .zip(&example.arguments)
            .skip(1)
        {
            let is_number = matches!(value.kind, value::ValueKind::Integer(_));
            parameter.is_node_value = has_tree && parameter.kind == RustType::Tree && is_number;
        }
        // Where several are `&mut`, the first one counts.
        let changed = function
            .parameters
            .iter()
            .position(|parameter| parameter.borrow == "&mut ");
        let is_vec = |index: usize| matches!(function.parameters[index].kind, RustType::Vec(_));
        let output = match (&function.result, changed, &example.answer) {
            (None, Some(index), _) => AnswerSource::InPlace(index),
            (None, None, _) if function.parameters[0].kind == RustType::Tree => {
                AnswerSource::InPlace(0)
            }
            (None, None, _) => {
                bail!("`{name}` returns nothing and changes no argument, so it has no answer")
            }
            // LeetCode lends a list for changing only if it then looks at that list.
            (Some(RustType::Integer(_)), Some(index), _) if is_vec(index) => {
                AnswerSource::Prefix(index)
            }
            (Some(RustType::Tree), _, Some(answer)) if answer.is_integer => AnswerSource::NodeValue,
            _ => AnswerSource::Returned,
        };
        Ok(Self::Function(function, output))
    }

    fn class(code: &Code, name: &str, called: &[Vec<&str>]) -> Result<Self> {
        let mut called: Vec<_> = called.iter().flat_map(|names| &names[1..]).collect();
        let (mut constructor, mut methods, mut uncalled) = (None, Vec::new(), Vec::new());
        for function in code.functions_of(name) {
            let own_name = function.sig.ident.unraw().to_string();
            let is_called = called.iter().any(|call| is_same(call, &own_name));
            called.retain(|call| !is_same(call, &own_name));
            if own_name == "new" {
                constructor = Some(Function::of(function, code)?);
            } else if is_called || function.block.stmts.is_empty() {
                uncalled.extend((!is_called).then_some(methods.len()));
                methods.push(Function::of(function, code)?);
            } else if function.sig.receiver().is_some_and(is_borrowed) && !code.calls(function) {
                // The examples need not call every method, but this may also be a helper.
                let method = Function::of(function, code).ok().filter(|function| {
                    function
                        .parameters
                        .iter()
                        .all(|parameter| parameter.borrow.is_empty())
                });
                uncalled.extend(method.is_some().then_some(methods.len()));
                methods.extend(method);
            }
        }
        // A method whose name is a keyword, such as `move`, has another one in Rust.
        if let Some(missing) = called.first() {
            match uncalled[..] {
                [index] if called.iter().all(|call| call == missing) => {
                    methods[index].alias = Some(missing.to_string())
                }
                _ => bail!("the examples call {missing:?}, and `{name}` has no such method"),
            }
        }
        let constructor = constructor.expect("a class has a constructor");
        Ok(Self::Class {
            name: name.to_string(),
            constructor,
            methods,
        })
    }

    fn round_trip(code: &Code, name: &str) -> Result<Self> {
        let methods = code
            .functions_of(name)
            .into_iter()
            .filter(|function| function.sig.receiver().is_some() && !code.calls(function));
        let methods = methods
            .map(|method| Function::of(method, code))
            .collect::<Result<Vec<_>>>()?;
        let feeds = |from: &Function, to: &Function| matches!(&to.parameters[..], [only] if Some(&only.kind) == from.result.as_ref());
        match <[Function; 2]>::try_from(methods) {
            Ok([there, back]) if feeds(&there, &back) && feeds(&back, &there) => {
                Ok(Self::RoundTrip {
                    name: name.to_string(),
                    there,
                    back,
                })
            }
            _ => bail!(
                "the examples do not call `{name}`: expected a list of calls that starts with {name:?}"
            ),
        }
    }

    /// What "in any order" can mean. It never frees the results of calls, or the nodes of a tree.
    pub fn freeable_order(&self) -> Option<Order> {
        let is_vec = |kind: Option<&RustType>| matches!(kind, Some(RustType::Vec(_)));
        match self {
            Self::Function(
                function,
                AnswerSource::InPlace(index) | AnswerSource::Prefix(index),
            ) => is_vec(Some(&function.parameters[*index].kind)).then_some(Order::Outer),
            Self::Function(function, _) => is_vec(function.result.as_ref()).then_some(Order::Outer),
            Self::Class { methods, .. } => methods
                .iter()
                .any(|function| is_vec(function.result.as_ref()))
                .then_some(Order::Inner),
            Self::RoundTrip { .. } => None,
        }
    }
}

impl Function {
    fn of(function: &ImplItemFn, code: &Code) -> Result<Self> {
        let name = function.sig.ident.to_string();
        let mut parameters = Vec::new();
        for (index, input) in function.sig.inputs.iter().enumerate() {
            let FnArg::Typed(input) = input else { continue };
            let name = match &*input.pat {
                Pat::Ident(pattern) => pattern.ident.to_string(),
                _ => format!("argument_{index}"),
            };
            let (borrow, written) = match &*input.ty {
                Type::Reference(it) if it.mutability.is_some() => ("&mut ", &*it.elem),
                Type::Reference(it) => ("&", &*it.elem),
                written => ("", written),
            };
            let kind = RustType::of(written, code, &format!("the parameter `{name}`"))?;
            parameters.push(Parameter {
                name,
                kind,
                borrow,
                is_node_value: false,
            });
        }
        let result = match &function.sig.output {
            ReturnType::Type(_, written)
                if name != "new"
                    && !matches!(&**written, Type::Tuple(it) if it.elems.is_empty()) =>
            {
                Some(RustType::of(
                    written,
                    code,
                    &format!("what `{name}` returns"),
                )?)
            }
            _ => None,
        };
        Ok(Self {
            name,
            parameters,
            result,
            alias: None,
        })
    }
}

fn is_borrowed(receiver: &syn::Receiver) -> bool {
    syn::spanned::Spanned::span(receiver)
        .source_text()
        .is_some_and(|text| text.starts_with('&'))
}

/// The names of a design problem's calls, if the example is one of those.
fn called_names(example: &PageExample) -> Option<Vec<&str>> {
    let [
        Value {
            kind: value::ValueKind::List(names),
            ..
        },
        _,
    ] = &example.arguments[..]
    else {
        return None;
    };
    let texts = names.iter().map(|name| match &name.kind {
        value::ValueKind::Text(text) => Some(text.as_str()),
        _ => None,
    });
    texts
        .collect::<Option<Vec<_>>>()
        .filter(|names| !names.is_empty())
}

/// LeetCode writes in camel case what Rust writes in snake case.
pub fn is_same(a: &str, b: &str) -> bool {
    a.replace('_', "").eq_ignore_ascii_case(&b.replace('_', ""))
}
