//! The attributes that decide whether an item is read, and from which file.

use syn::{Attribute, Expr, Lit};

/// The arguments of `#[name(...)]`, without spaces. Returns `None` for any other attribute.
fn arguments_of(attribute: &Attribute, name: &str) -> Option<String> {
    let list = attribute.meta.require_list().ok()?;
    if !list.path.is_ident(name) {
        return None;
    }
    Some(list.tokens.to_string().replace(' ', ""))
}

/// Whether the attribute is `#[test]`, or the `#[cfg(any())]` that `conditions` puts on code that
/// is turned off.
pub fn disables(attribute: &Attribute) -> bool {
    attribute.path().is_ident("test")
        || arguments_of(attribute, "cfg").is_some_and(|predicate| predicate == "any()")
}

/// Whether the module's file depends on a condition that is still open.
pub fn may_give_path(attribute: &Attribute) -> bool {
    arguments_of(attribute, "cfg_attr").is_some_and(|arguments| arguments.contains(",path="))
}

/// The value of `#[path = "..."]`, if that is among the `attributes`.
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
