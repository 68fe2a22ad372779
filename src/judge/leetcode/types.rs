//! The types that the library can read and print.

use super::code::Code;
use anyhow::{Context, Result};
use std::fmt;
use syn::spanned::Spanned;
use syn::{GenericArgument, Item, PathArguments, Type};

const INTEGERS: [&str; 10] = [
    "i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64", "usize",
];
/// Limits the search through aliases, which may name one another in a circle.
const MOST_STEPS: usize = 32;

#[derive(Clone, PartialEq)]
pub enum RustType {
    Integer(String),
    Float(String),
    Boolean,
    Char,
    String,
    Vec(Box<RustType>),
    /// A linked list of `ListNode`s.
    List,
    /// A binary tree of `TreeNode`s.
    Tree,
}

impl RustType {
    /// Reads a type as it is `written` in the code. `what` says whose type it is, for the error.
    pub fn of(written: &Type, code: &Code, what: &str) -> Result<Self> {
        Self::from_text(&simplified(written, code, 0).unwrap_or_default()).with_context(|| {
            format!(
                "cannot read or print the type `{}` of {what}",
                written.span().source_text().unwrap_or_default()
            )
        })
    }

    fn from_text(text: &str) -> Option<Self> {
        Some(match text {
            _ if INTEGERS.contains(&text) => Self::Integer(text.into()),
            "f32" | "f64" => Self::Float(text.into()),
            "bool" => Self::Boolean,
            "char" => Self::Char,
            "String" => Self::String,
            "Option<Box<ListNode>>" => Self::List,
            "Option<Rc<RefCell<TreeNode>>>" => Self::Tree,
            _ => {
                let item = text.strip_prefix("Vec<")?.strip_suffix('>')?;
                Self::Vec(Box::new(Self::from_text(item)?))
            }
        })
    }
}

/// Returns the text of a type, with no paths, spaces or aliases.
fn simplified(written: &Type, code: &Code, steps: usize) -> Option<String> {
    let last = match written {
        Type::Path(path) if steps < MOST_STEPS => path.path.segments.last()?,
        _ => return None,
    };
    let alias = code.items.iter().find_map(|item| match item {
        Item::Type(alias) if alias.ident == last.ident => Some(&alias.ty),
        _ => None,
    });
    match (&last.arguments, alias) {
        (PathArguments::None, Some(aliased)) => simplified(aliased, code, steps + 1),
        (PathArguments::None, None) => Some(last.ident.to_string()),
        (PathArguments::AngleBracketed(within), None) if within.args.len() == 1 => {
            let GenericArgument::Type(inner) = within.args.first()? else {
                return None;
            };
            Some(format!(
                "{}<{}>",
                last.ident,
                simplified(inner, code, steps + 1)?
            ))
        }
        _ => None,
    }
}

impl fmt::Display for RustType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Integer(name) | Self::Float(name) => name,
            Self::Boolean => "bool",
            Self::Char => "char",
            Self::String => "String",
            Self::Vec(item) => return write!(formatter, "Vec<{item}>"),
            Self::List => "Option<Box<ListNode>>",
            Self::Tree => "Option<Rc<RefCell<TreeNode>>>",
        })
    }
}
