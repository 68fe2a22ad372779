//! What an item holds that acts on the program even if nothing names the item.

use super::Header;
use crate::syntax::{has_attribute, name_of};
use syn::visit::{self, Visit};
use syn::{Item, ItemMacro, Stmt};

/// The attributes by which an item acts on the program without being named.
const ANCHORING: [&str; 6] = [
    "global_allocator",
    "no_mangle",
    "export_name",
    "link_section",
    "used",
    "panic_handler",
];

/// What a function, a constant or a static holds that acts outside it.
pub struct Effects {
    /// The item's impls for types from outside it, and its exported macros. In a `const _`, which
    /// exists only to hold such things, macro calls count too.
    pub items: Vec<Item>,
    /// Whether the item has, or holds, one of the `ANCHORING` attributes.
    pub is_anchored: bool,
}

impl Effects {
    pub fn of(item: &Item) -> Self {
        let takes_calls = matches!(item, Item::Const(constant) if constant.ident == "_");
        let mut found = Nested {
            takes_calls,
            ..Nested::default()
        };
        visit::visit_item(&mut found, item);
        found.effects()
    }

    pub fn of_method(method: &syn::ImplItemFn) -> Self {
        let mut found = Nested::default();
        found.visit_impl_item_fn(method);
        found.effects()
    }
}

#[derive(Default)]
struct Nested {
    items: Vec<Item>,
    local_types: Vec<String>,
    takes_calls: bool,
    is_anchored: bool,
}

impl Nested {
    fn effects(mut self) -> Effects {
        let is_local = |block: &syn::ItemImpl| Header::of(block).names_any(&self.local_types);
        self.items
            .retain(|item| !matches!(item, Item::Impl(block) if is_local(block)));
        Effects {
            items: self.items,
            is_anchored: self.is_anchored,
        }
    }
}

impl Visit<'_> for Nested {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        let arguments = attribute
            .meta
            .require_list()
            .map(|list| list.tokens.to_string());
        let arguments = arguments.unwrap_or_default();
        // The attribute may be wrapped in `unsafe(...)` or in `cfg_attr(...)`.
        let is_wrapper = ["unsafe", "cfg_attr"]
            .iter()
            .any(|wrapper| attribute.path().is_ident(wrapper));
        self.is_anchored |= ANCHORING.iter().any(|name| {
            attribute.path().is_ident(name)
                || is_wrapper
                    && arguments
                        .split([' ', ','])
                        .any(|argument| argument == *name)
        });
    }

    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Struct(local) => self.local_types.push(name_of(&local.ident)),
            Item::Enum(local) => self.local_types.push(name_of(&local.ident)),
            Item::Trait(local) => self.local_types.push(name_of(&local.ident)),
            Item::Impl(_) => self.items.push(item.clone()),
            Item::Macro(definition) if has_attribute(&definition.attrs, "macro_export") => {
                self.items.push(item.clone());
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Macro(call) if self.takes_calls => {
                let attrs = call.attrs.clone();
                let mac = call.mac.clone();
                self.items.push(Item::Macro(ItemMacro {
                    attrs,
                    ident: None,
                    mac,
                    semi_token: None,
                }));
            }
            _ => visit::visit_stmt(self, statement),
        }
    }
}
