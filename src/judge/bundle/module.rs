//! What one module defines and mentions.

use super::paths::{Mention, mentions};
use super::source::{Source, Span, span_of};
use super::stripping::Features;
use super::tokens::{Token, braced, declared_names, text_at};
use std::collections::HashMap;
use std::rc::Rc;
use syn::ext::IdentExt;
use syn::{Item, Visibility};

/// An index into the list of all modules.
pub type ModuleId = usize;

pub struct Module {
    pub name: String,
    pub parent: Option<ModuleId>,
    pub children: Vec<ModuleId>,
    pub in_library: bool,
    pub source: Rc<Source>,
    pub body: Span,
    /// The whole `mod` item, in the parent's source.
    pub declaration: Span,
    /// The `cfg` attributes on it that only the judge can decide.
    pub conditions: String,
    pub stripped: Vec<Span>,
    /// The body's tokens, without its children's and without what is stripped.
    pub tokens: Vec<Token>,
    pub contents: Contents,
}

#[derive(Default)]
pub struct Contents {
    pub mentions: Vec<Mention>,
    pub definitions: HashMap<String, Definition>,
    /// Each `pub use`. These pull nothing in until they are asked for.
    pub re_exports: Vec<ReExport>,
    pub macros: Vec<Macro>,
    /// Macro calls among the items, which may define anything.
    pub expansions: Vec<Span>,
    /// Each trait's name, with the names of its items.
    pub traits: Vec<(String, Vec<String>)>,
    pub impls: Vec<Impl>,
}

pub struct Definition {
    pub is_public: bool,
    pub is_alias: bool,
    pub span: Span,
}

pub struct ReExport {
    pub item: Span,
    /// What follows `use`, up to the semicolon.
    pub tree: Span,
}

pub struct Macro {
    pub name: String,
    pub name_span: Span,
    pub span: Span,
    /// As for a module.
    pub conditions: String,
    pub is_exported: bool,
}

pub struct Impl {
    /// From `impl` to the brace.
    pub header: Span,
    /// Where the trait and the type are named: the header's words outside `<...>` and `where`.
    pub subjects: Vec<usize>,
    /// The names that it adds, if it implements no trait and they can be told.
    pub inherent_names: Option<Vec<String>>,
}

impl Module {
    pub fn is_re_export(&self, mention: &Mention) -> bool {
        self.contents
            .re_exports
            .iter()
            .any(|re_export| re_export.tree.contains(&mention.head.start))
    }

    pub fn exported_macros(&self) -> impl Iterator<Item = &Macro> {
        self.contents.macros.iter().filter(|it| it.is_exported)
    }

    pub fn exports_macro(&self, name: &str) -> bool {
        self.exported_macros().any(|it| it.name == name)
    }

    pub fn is_in_exported_macro(&self, offset: usize) -> bool {
        self.exported_macros().any(|it| it.span.contains(&offset))
    }

    pub fn has_extern_crate(&self, name: &str) -> bool {
        self.tokens.windows(4).any(|tokens| {
            tokens.iter().map(|token| &*token.text).eq(["extern", "crate", name, ";"])
        })
    }

    pub fn mentions_in(&self, span: &Span) -> impl Iterator<Item = &Mention> {
        let span = span.clone();
        self.contents.mentions.iter().filter(move |mention| span.contains(&mention.head.start))
    }
}

impl Contents {
    pub fn read(items: &[&Item], tokens: &[Token], features: &Features) -> Self {
        let mut contents =
            Self { mentions: mentions(tokens), impls: impls(tokens), ..Self::default() };
        for item in items {
            contents.add(item, tokens, features);
        }
        contents
    }

    fn add(&mut self, item: &Item, tokens: &[Token], features: &Features) {
        let span = span_of(item);
        let inside = &tokens[tokens.partition_point(|token| token.span.start < span.start)..];
        let inside = &inside[..inside.partition_point(|token| token.span.start < span.end)];
        let mut define = |name: String, is_public: bool| {
            let definition = Definition {
                is_public,
                is_alias: matches!(item, Item::Type(_)),
                span: span.clone(),
            };
            self.definitions.entry(name).or_insert(definition).is_public |= is_public;
        };
        let is_public = |visibility: &Visibility| !matches!(visibility, Visibility::Inherited);
        let (name, visibility) = match item {
            Item::Const(item) => (&item.ident, &item.vis),
            Item::Enum(item) => (&item.ident, &item.vis),
            Item::Fn(item) => (&item.sig.ident, &item.vis),
            Item::Static(item) => (&item.ident, &item.vis),
            Item::Struct(item) => (&item.ident, &item.vis),
            Item::Type(item) => (&item.ident, &item.vis),
            Item::Union(item) => (&item.ident, &item.vis),
            Item::Trait(item) => {
                let names = declared_names(inside).skip(1).map(str::to_string).collect();
                self.traits.push((item.ident.unraw().to_string(), names));
                (&item.ident, &item.vis)
            }
            Item::Use(item) if is_public(&item.vis) => {
                let tree = span_of(&item.use_token).end..span_of(&item.semi_token).start;
                return self.re_exports.push(ReExport { item: span, tree });
            }
            Item::Macro(syn::ItemMacro { ident: Some(name), attrs, .. }) => {
                let is_exported =
                    attrs.iter().any(|attribute| attribute.path().is_ident("macro_export"));
                return self.macros.push(Macro {
                    name: name.unraw().to_string(),
                    name_span: span_of(name),
                    span,
                    conditions: features.open_conditions(attrs),
                    is_exported,
                });
            }
            Item::Macro(call) if !call.mac.path.is_ident("thread_local") => {
                let arguments =
                    inside.iter().filter(|token| token.is_word && token.within.macro_call);
                arguments.for_each(|word| define(word.text.clone(), true));
                return self.expansions.push(span);
            }
            Item::Macro(_) | Item::ForeignMod(_) => {
                return declared_names(inside).for_each(|name| define(name.to_string(), true));
            }
            _ => return,
        };
        define(name.unraw().to_string(), is_public(visibility));
    }
}

/// Found among the tokens, so that those in macros and function bodies count too.
fn impls(tokens: &[Token]) -> Vec<Impl> {
    let starts_item = |&index: &usize| {
        let before = text_at(tokens, index.wrapping_sub(1));
        let repeats = before == "(" && text_at(tokens, index.wrapping_sub(2)) == "$";
        tokens[index].text == "impl"
            && (repeats
                || matches!(before, "" | ";" | "{" | "}" | "]" | "*" | "+" | "?" | "unsafe"))
    };
    let read = |index: usize| {
        let (header, body) =
            tokens[index..].split_at(tokens[index..].iter().position(|token| token.text == "{")?);
        let (mut subjects, mut depth, mut has_trait) = (Vec::new(), 0, false);
        for token in header.iter().take_while(|token| token.text != "where") {
            depth += i32::from(token.text == "<") - i32::from(token.text == ">");
            has_trait |= depth == 0 && token.text == "for";
            subjects.extend((depth == 0).then_some(token.span.start));
        }
        let inherent_names = (!has_trait).then(|| {
            // A macro among its items may add any name.
            let mut depth = 0;
            let generates = braced(body).iter().any(|token| {
                depth += i32::from(token.text == "{") - i32::from(token.text == "}");
                depth == 1 && matches!(token.text.as_str(), "!" | "$")
            });
            (!generates).then(|| declared_names(braced(body)).map(str::to_string).collect())
        });
        Some(Impl {
            header: header[0].span.start..body[0].span.start,
            subjects,
            inherent_names: inherent_names.flatten(),
        })
    };
    (0..tokens.len()).filter(starts_item).filter_map(read).collect()
}
