//! The attributes that decide whether an item is read, and from which file.

use syn::{Attribute, Expr, Lit};

fn arguments_of(attribute: &Attribute, name: &str) -> Option<String> {
    let list = attribute
        .meta
        .require_list()
        .ok()
        .filter(|list| list.path.is_ident(name))?;
    Some(list.tokens.to_string().replace(' ', ""))
}

/// Whether it marks a test, or what `conditions` found to be turned off.
pub fn disables(attribute: &Attribute) -> bool {
    attribute.path().is_ident("test")
        || arguments_of(attribute, "cfg").is_some_and(|predicate| predicate == "any()")
}

/// Whether the module's file depends on a condition that is still open.
pub fn may_give_path(attribute: &Attribute) -> bool {
    arguments_of(attribute, "cfg_attr").is_some_and(|arguments| arguments.contains(",path="))
}

pub fn path_attribute(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes
        .iter()
        .find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit {
            lit: Lit::Str(path),
            ..
        }) => Some(path.value()),
        _ => None,
    }
}
