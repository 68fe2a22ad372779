//! Works out how LeetCode calls a solution, from its signatures and the examples.

use super::code::Code;
use super::examples::PageExample;
use super::types::RustType;
use crate::settings::terms::Order;
use anyhow::{Context, Result, bail, ensure};
use judgekit::kit::leetcode::value::ValueKind;
use syn::ext::IdentExt;
use syn::{FnArg, ImplItemFn, Item, Pat, ReturnType, Type, Visibility};

/// How LeetCode calls a solution.
pub enum Interface {
    /// A function of `Solution`.
    Function(Function, AnswerSource),
    /// A design problem, whose input is a list of calls to one object.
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

/// Where the answer of a function comes from.
#[derive(PartialEq)]
pub enum AnswerSource {
    Returned,
    /// The value of the tree node that the function returns.
    NodeValue,
    /// The parameter of this index, after the function has changed it.
    InPlace(usize),
    /// The length that the function returns, and that many items of the parameter of this index.
    Prefix(usize),
}

pub struct Function {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Option<RustType>,
    /// The name that the input uses, if that is not just `name` in camel case.
    pub alias: Option<String>,
}

pub struct Parameter {
    pub name: String,
    pub kind: RustType,
    /// `"&mut "`, `"&"` or `""`.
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
        // In a design problem, the first call of each example is the name of the class.
        let called: Option<Vec<_>> = examples.iter().map(called_names).collect();
        if let Some(called) = called
            && let Some(class) = classes.iter().find(|class| is_same(class, called[0][0]))
        {
            return Self::class(code, class, &called);
        }
        if code.functions_of("Solution").is_empty()
            && let Some(class) = classes.last()
        {
            return Self::round_trip(code, class);
        }
        Self::function(code, examples)
    }

    fn function(code: &Code, examples: &[PageExample]) -> Result<Self> {
        let example = &examples[0];
        let chosen = called_function(code, example)?;
        let name = &chosen.sig.ident;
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
            let is_number = matches!(value.kind, ValueKind::Integer(_));
            parameter.is_node_value = has_tree && parameter.kind == RustType::Tree && is_number;
        }
        // Where several are `&mut`, the first one counts.
        let changed = function
            .parameters
            .iter()
            .position(|parameter| parameter.borrow == "&mut ");
        let is_vec = |index: usize| matches!(function.parameters[index].kind, RustType::Vec(_));
        let source = match (&function.result, changed, &example.answer) {
            (None, Some(index), _) => AnswerSource::InPlace(index),
            (None, None, _) if has_tree => AnswerSource::InPlace(0),
            (None, None, _) => {
                bail!("`{name}` returns nothing and changes no argument, so it has no answer")
            }
            // LeetCode passes a list as `&mut` only if it checks that list afterwards.
            (Some(RustType::Integer(_)), Some(index), _) if is_vec(index) => {
                AnswerSource::Prefix(index)
            }
            (Some(RustType::Tree), _, Some(answer)) if answer.is_integer => AnswerSource::NodeValue,
            _ => AnswerSource::Returned,
        };
        Ok(Self::Function(function, source))
    }

    fn class(code: &Code, name: &str, called: &[Vec<&str>]) -> Result<Self> {
        let mut called: Vec<_> = called.iter().flat_map(|names| &names[1..]).collect();
        let mut constructor = None;
        let mut methods = Vec::new();
        // The indices of the methods that no example calls.
        let mut uncalled = Vec::new();
        for function in code.functions_of(name) {
            let own_name = function.sig.ident.unraw().to_string();
            let is_called = called.iter().any(|call| is_same(call, &own_name));
            called.retain(|call| !is_same(call, &own_name));
            if own_name == "new" {
                constructor = Some(Function::of(function, code)?);
            } else if is_called || function.block.stmts.is_empty() {
                if !is_called {
                    uncalled.push(methods.len());
                }
                methods.push(Function::of(function, code)?);
            } else if function.sig.receiver().is_some_and(is_borrowed) && !code.calls(function) {
                // The examples need not call every method, but this may also be a helper.
                if let Ok(method) = Function::of(function, code)
                    && method.takes_only_owned_values()
                {
                    uncalled.push(methods.len());
                    methods.push(method);
                }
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
        let mut methods = Vec::new();
        for function in code.functions_of(name) {
            if function.sig.receiver().is_some() && !code.calls(function) {
                methods.push(Function::of(function, code)?);
            }
        }
        match <[Function; 2]>::try_from(methods) {
            Ok([there, back]) if there.feeds(&back) && back.feeds(&there) => Ok(Self::RoundTrip {
                name: name.to_string(),
                there,
                back,
            }),
            _ => bail!(
                "the examples do not call `{name}`: expected a list of calls that starts with {name:?}"
            ),
        }
    }

    /// Returns the lists that "in any order" could mean. The results of a class's calls, and the
    /// nodes of a tree, must always keep their order.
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
                Type::Reference(reference) if reference.mutability.is_some() => {
                    ("&mut ", &*reference.elem)
                }
                Type::Reference(reference) => ("&", &*reference.elem),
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
            ReturnType::Type(_, written) if name != "new" && !is_unit(written) => {
                let what = format!("what `{name}` returns");
                Some(RustType::of(written, code, &what)?)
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

    fn takes_only_owned_values(&self) -> bool {
        self.parameters
            .iter()
            .all(|parameter| parameter.borrow.is_empty())
    }

    /// Whether this function returns the type of the only parameter of `next`.
    fn feeds(&self, next: &Self) -> bool {
        matches!(&next.parameters[..], [only] if Some(&only.kind) == self.result.as_ref())
    }
}

/// Returns the function of `Solution` that LeetCode calls. A finished solution may have helpers too.
fn called_function<'a>(code: &'a Code, example: &PageExample) -> Result<&'a ImplItemFn> {
    let mut functions = code.functions_of("Solution");
    functions.sort_by_cached_key(|function| signs_of_helper(function, code, example));
    let chosen = functions
        .first()
        .context("the text has no signature: `impl Solution` has no function")?;
    if let Some(rival) = functions.get(1)
        && signs_of_helper(rival, code, example) == signs_of_helper(chosen, code, example)
    {
        bail!(
            "cannot tell whether LeetCode calls `{}` or `{}`; make only that one `pub`",
            chosen.sig.ident,
            rival.sig.ident
        );
    }
    Ok(chosen)
}

/// Returns the signs that `function` is only a helper, the strongest first.
fn signs_of_helper(function: &ImplItemFn, code: &Code, example: &PageExample) -> [bool; 3] {
    let is_private = !matches!(function.vis, Visibility::Public(_));
    let has_other_count = function.sig.inputs.len() != example.arguments.len();
    [is_private, code.calls(function), has_other_count]
}

fn is_unit(written: &Type) -> bool {
    matches!(written, Type::Tuple(tuple) if tuple.elems.is_empty())
}

fn is_borrowed(receiver: &syn::Receiver) -> bool {
    syn::spanned::Spanned::span(receiver)
        .source_text()
        .is_some_and(|text| text.starts_with('&'))
}

/// Returns the names of the calls, if the example is one of a design problem.
fn called_names(example: &PageExample) -> Option<Vec<&str>> {
    let [calls, _arguments] = &example.arguments[..] else {
        return None;
    };
    let ValueKind::List(names) = &calls.kind else {
        return None;
    };
    let texts = names.iter().map(|name| match &name.kind {
        ValueKind::Text(text) => Some(text.as_str()),
        _ => None,
    });
    texts
        .collect::<Option<Vec<_>>>()
        .filter(|names| !names.is_empty())
}

/// Whether two names are the same, if one is in LeetCode's camel case and one in snake case.
pub fn is_same(a: &str, b: &str) -> bool {
    a.replace('_', "").eq_ignore_ascii_case(&b.replace('_', ""))
}
