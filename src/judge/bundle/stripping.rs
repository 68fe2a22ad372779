//! What a bundle leaves out of a file: tests, code of disabled features, and the library's docs.

use super::source::{Span, span_of};
use std::collections::HashSet;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ImplItem, Item, Lit, Meta, Stmt, Token};

/// The Cargo features that a plain build turns on.
pub struct Features(pub HashSet<String>);

impl Features {
    pub fn default_of(package: &cargo_metadata::Package) -> Self {
        let (mut enabled, mut pending) = (HashSet::new(), vec!["default"]);
        while let Some(name) = pending.pop() {
            if let Some(implied) =
                package.features.get(name).filter(|_| enabled.insert(name.to_string()))
            {
                pending.extend(implied.iter().map(String::as_str));
            }
        }
        Self(enabled)
    }

    /// Whether these attributes keep their item out of every build on a judge.
    pub fn disable(&self, attributes: &[Attribute]) -> bool {
        attributes.iter().any(|attribute| attribute.path().is_ident("test"))
            || conditions(attributes).any(|meta| self.holds(&meta) == Some(false))
    }

    /// Those `cfg` attributes among these that only the judge can decide, as source text.
    pub fn open_conditions(&self, attributes: &[Attribute]) -> String {
        conditions(attributes)
            .filter(|meta| self.holds(meta).is_none())
            .map(|meta| format!("#[cfg({})]\n", self.text_of(&meta)))
            .collect()
    }

    fn text_of(&self, condition: &Meta) -> String {
        let source = |node: &dyn Spanned| node.span().source_text().unwrap_or_default();
        match (self.holds(condition), parts_of(condition)) {
            (Some(true), _) => "all()".into(),
            (Some(false), _) => "any()".into(),
            (None, Some(parts)) => {
                let parts: Vec<_> = parts.iter().map(|part| self.text_of(part)).collect();
                format!("{}({})", source(condition.path()), parts.join(", "))
            }
            (None, None) => source(condition),
        }
    }

    /// `None` where it depends on the judge.
    fn holds(&self, condition: &Meta) -> Option<bool> {
        let name = condition.path().get_ident()?.to_string();
        match (name.as_str(), condition) {
            ("test" | "doc" | "doctest", Meta::Path(_)) => Some(false),
            ("feature", Meta::NameValue(pair)) => match &pair.value {
                Expr::Lit(syn::ExprLit { lit: Lit::Str(name), .. }) => {
                    Some(self.0.contains(&name.value()))
                }
                _ => None,
            },
            ("not", Meta::List(list)) => Some(!self.holds(&list.parse_args().ok()?)?),
            ("all" | "any", _) => {
                let values: Vec<_> =
                    parts_of(condition)?.iter().map(|part| self.holds(part)).collect();
                let decisive = name == "any";
                match values.contains(&Some(decisive)) {
                    true => Some(decisive),
                    false => (!values.contains(&None)).then_some(!decisive),
                }
            }
            _ => None,
        }
    }
}

/// What each `cfg` attribute among these asks for.
fn conditions(attributes: &[Attribute]) -> impl Iterator<Item = Meta> {
    let cfgs = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    cfgs.filter_map(|attribute| attribute.parse_args().ok())
}

fn parts_of(condition: &Meta) -> Option<Punctuated<Meta, Token![,]>> {
    condition.require_list().ok()?.parse_args_with(Punctuated::parse_terminated).ok()
}

/// Collects the spans to delete.
pub struct Stripper<'a> {
    pub features: &'a Features,
    pub strips_docs: bool,
    pub spans: Vec<Span>,
}

impl Stripper<'_> {
    /// Marks `node` if it is disabled, and says whether it stays.
    fn keeps(&mut self, attributes: &[Attribute], node: &impl Spanned) -> bool {
        let disabled = self.features.disable(attributes);
        self.spans.extend(disabled.then(|| span_of(node)));
        !disabled
    }
}

impl<'ast> Visit<'ast> for Stripper<'_> {
    fn visit_attribute(&mut self, attribute: &Attribute) {
        if self.strips_docs && attribute.path().is_ident("doc") {
            self.spans.push(span_of(attribute));
        }
    }

    fn visit_item(&mut self, item: &'ast Item) {
        if self.keeps(attributes_of(item), item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &'ast ImplItem) {
        let attributes = match item {
            ImplItem::Fn(item) => &item.attrs[..],
            ImplItem::Const(item) => &item.attrs,
            _ => &[],
        };
        if self.keeps(attributes, item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &'ast Stmt) {
        let attributes = match statement {
            Stmt::Local(statement) => &statement.attrs[..],
            Stmt::Macro(statement) => &statement.attrs,
            Stmt::Expr(Expr::Block(block), _) => &block.attrs,
            Stmt::Expr(Expr::Call(call), _) => &call.attrs,
            _ => &[],
        };
        if self.keeps(attributes, statement) {
            visit::visit_stmt(self, statement);
        }
    }
}

pub fn attributes_of(item: &Item) -> &[Attribute] {
    macro_rules! of_any {
        ($($kind:ident)*) => {
            match item {
                $(Item::$kind(item) => &item.attrs,)*
                _ => &[],
            }
        };
    }
    of_any!(Const Enum ExternCrate Fn ForeignMod Impl Macro Mod Static Struct Trait Type Union Use)
}
