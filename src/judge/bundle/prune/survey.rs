//! Makes the outline from the syntax tree.

use super::effects::Effects;
use super::headers::subjects;
use super::outline::{Id, Kind, Node, Outline, Path, ROOT};
use crate::syntax::text::{Mark, Span, Text};
use crate::syntax::{has_attribute, name_of, span_of};
use proc_macro2::TokenStream;
use std::collections::HashMap;
use syn::spanned::Spanned;
use syn::{ForeignItem, Ident, ImplItem, Item, ItemImpl, TraitItem, UseTree, Visibility};

pub struct Survey<'a> {
    text: &'a Text,
    pub outline: Outline,
    /// The rules of each `macro_rules!` macro.
    pub rules: HashMap<Id, TokenStream>,
    /// The macro calls that are not yet expanded.
    pub calls: Vec<(Id, syn::Macro)>,
}

/// Where new nodes go.
#[derive(Clone, Copy)]
pub struct Place {
    parent: Id,
    module: Id,
    audience: Id,
    is_fused: bool,
}

impl<'a> Survey<'a> {
    pub fn of(text: &'a Text, file: &syn::File) -> Self {
        let mut survey =
            Self { text, outline: Outline::default(), rules: HashMap::new(), calls: Vec::new() };
        let root = Place { parent: ROOT, module: ROOT, audience: ROOT, is_fused: false };
        survey.add(root, Kind::Module, String::new(), 0, 0..text.len());
        file.items.iter().for_each(|item| survey.item(item, root));
        survey
    }

    /// The place for what is fused to the node `parent`.
    pub fn inside(&self, parent: Id) -> Place {
        let module = self.outline[parent].module;
        Place { parent, module, audience: module, is_fused: true }
    }

    fn add(&mut self, place: Place, kind: Kind, name: String, name_at: usize, span: Span) -> Id {
        let Place { parent, module, audience, is_fused } = place;
        self.outline.add(Node { kind, name, name_at, parent, module, audience, span, is_fused })
    }

    fn span(&self, place: Place, node: &impl Spanned) -> Span {
        if place.is_fused { self.outline[place.parent].span.clone() } else { span_of(node) }
    }

    pub fn named(&mut self, place: Place, kind: Kind, name: &Ident, node: &impl Spanned) -> Id {
        self.add(place, kind, name_of(name), span_of(name).start, self.span(place, node))
    }

    /// `keyword` is the first thing after the node's attributes.
    fn unnamed(
        &mut self,
        place: Place,
        kind: Kind,
        keyword: &impl Spanned,
        node: &impl Spanned,
    ) -> Id {
        self.add(place, kind, String::new(), span_of(keyword).start, self.span(place, node))
    }

    /// `place`, for a node with this visibility.
    pub fn seen(&self, place: Place, visibility: &Visibility) -> Place {
        let modules = self.outline.lineage(place.module);
        let modules: Vec<_> =
            modules.filter(|&it| matches!(self.outline[it].kind, Kind::Module)).collect();
        let steps_up = match visibility {
            Visibility::Inherited => 0,
            Visibility::Public(_) => modules.len(),
            // Its path can only name a module around this one.
            Visibility::Restricted(limit) => match Path::from(&*limit.path).segments {
                names if names[0] == "crate" => modules.len().saturating_sub(names.len()),
                names => names.iter().filter(|name| *name == "super").count(),
            },
        };
        Place { audience: modules.get(steps_up).copied().unwrap_or(ROOT), ..place }
    }

    pub fn item(&mut self, item: &Item, place: Place) {
        let (kind, name, visibility) = match item {
            Item::Const(it) => (Kind::Value, &it.ident, &it.vis),
            Item::Fn(it) => (Kind::Value, &it.sig.ident, &it.vis),
            Item::Static(it) => (Kind::Value, &it.ident, &it.vis),
            Item::Enum(it) => (Kind::Type, &it.ident, &it.vis),
            Item::Struct(it) => (Kind::Type, &it.ident, &it.vis),
            Item::Union(it) => (Kind::Type, &it.ident, &it.vis),
            Item::Trait(it) => (Kind::Trait, &it.ident, &it.vis),
            Item::Type(it) => {
                (Kind::Alias { subjects: subjects(&it.generics, None, &it.ty) }, &it.ident, &it.vis)
            }
            Item::Mod(it) if it.content.is_some() => (Kind::Module, &it.ident, &it.vis),
            _ => return self.special_item(item, place),
        };
        let id = self.named(self.seen(place, visibility), kind, name, item);
        let inner = Place { parent: id, ..place };
        match item {
            Item::Mod(module) => {
                let items = module.content.iter().flat_map(|(_, items)| items);
                items.for_each(|item| self.item(item, Place { module: id, ..inner }));
            }
            // A glob can import the variants, as it does a module's items.
            Item::Enum(definition) => {
                let place = Place { parent: id, module: id, audience: ROOT, is_fused: true };
                for variant in &definition.variants {
                    self.named(place, Kind::Value, &variant.ident, variant);
                }
            }
            Item::Trait(definition) => {
                for member in &definition.items {
                    match member {
                        TraitItem::Fn(it) => self.named(inner, Kind::Member, &it.sig.ident, it),
                        TraitItem::Const(it) => self.named(inner, Kind::Member, &it.ident, it),
                        TraitItem::Macro(it) => self.unnamed(inner, Kind::Member, &it.mac.path, it),
                        _ => continue,
                    };
                }
            }
            _ => self.add_effects(id, Effects::of(item)),
        }
    }

    fn add_effects(&mut self, parent: Id, effects: Effects) {
        let (place, span) = (self.inside(parent), self.outline[parent].span.clone());
        effects.items.iter().for_each(|nested| self.item(nested, place));
        if effects.is_anchored {
            self.add(place, Kind::Anchor, String::new(), span.start, span);
        }
    }

    fn special_item(&mut self, item: &Item, place: Place) {
        match item {
            Item::Impl(block) => self.implementation(block, place),
            Item::Use(it) => {
                let parent = self.unnamed(place, Kind::List, &it.use_token, it);
                let prefix = Path { segments: Vec::new(), is_absolute: it.leading_colon.is_some() };
                let place = Place { parent, ..self.seen(place, &it.vis) };
                self.imports(&it.tree, prefix, place, self.span(place, &it.tree));
            }
            Item::ExternCrate(it)
                if it.ident != "self" && !has_attribute(&it.attrs, "macro_use") =>
            {
                let path = Path { segments: vec![name_of(&it.ident)], is_absolute: true };
                let name = it.rename.as_ref().map_or(&it.ident, |(_, alias)| alias);
                self.named(
                    self.seen(place, &it.vis),
                    Kind::Import { path, is_link: false },
                    name,
                    it,
                );
            }
            Item::Macro(it @ syn::ItemMacro { ident: Some(name), .. }) => {
                let is_exported = has_attribute(&it.attrs, "macro_export");
                let mut marks = self.text.marks_in(self.span(place, it));
                let is_procedural = marks.any(|mark| matches!(mark, Mark::ProceduralMacro { .. }));
                let kind = Kind::Macro { is_exported, is_procedural };
                let id = self.named(Place { audience: ROOT, ..place }, kind, name, it);
                self.rules.insert(id, it.mac.tokens.clone());
            }
            Item::Macro(call) => {
                let id = self.unnamed(place, Kind::Opaque, &call.mac.path, call);
                self.calls.push((id, call.mac.clone()));
            }
            Item::Mod(it) => {
                self.named(self.seen(place, &it.vis), Kind::Opaque, &it.ident, it);
            }
            Item::ForeignMod(block) => {
                let inner =
                    Place { parent: self.unnamed(place, Kind::List, &block.abi, block), ..place };
                for item in &block.items {
                    let (name, visibility) = match item {
                        ForeignItem::Fn(it) => (&it.sig.ident, &it.vis),
                        ForeignItem::Static(it) => (&it.ident, &it.vis),
                        _ => {
                            self.unnamed(inner, Kind::Opaque, item, item);
                            continue;
                        }
                    };
                    self.named(self.seen(inner, visibility), Kind::Value, name, item);
                }
            }
            _ => {
                self.unnamed(place, Kind::Anchor, item, item);
            }
        }
    }

    fn implementation(&mut self, block: &ItemImpl, place: Place) {
        let implements = block.trait_.as_ref().map(|(path, _)| path);
        let subjects = subjects(&block.generics, implements, &block.self_ty);
        let kind = Kind::Impl { implements: implements.map(Path::from), subjects };
        let inner = Place { parent: self.unnamed(place, kind, &block.impl_token, block), ..place };
        for member in &block.items {
            match member {
                ImplItem::Fn(it) => {
                    let id = self.named(inner, Kind::Member, &it.sig.ident, it);
                    self.add_effects(id, Effects::of_method(it));
                }
                ImplItem::Const(it) => {
                    self.named(inner, Kind::Member, &it.ident, it);
                }
                ImplItem::Type(_) => {}
                _ => {
                    self.unnamed(inner, Kind::Member, member, member);
                }
            }
        }
    }

    /// `span` is the whole entry of its list that `tree` is the end of, with its comma.
    fn imports(&mut self, tree: &UseTree, mut path: Path, place: Place, span: Span) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.segments.push(name_of(&step.ident));
                return self.imports(&step.tree, path, place, span);
            }
            UseTree::Group(group) => {
                let parent = self.add(place, Kind::List, String::new(), span.start, span);
                for entry in group.items.pairs() {
                    let span = self.span(place, &entry);
                    self.imports(entry.value(), path.clone(), Place { parent, ..place }, span);
                }
                return;
            }
            UseTree::Glob(star) => {
                self.add(place, Kind::Glob { path }, String::new(), span_of(star).start, span);
                return;
            }
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(name_of(&it.rename))),
        };
        if name != "self" || path.segments.is_empty() {
            path.segments.push(name_of(name));
        }
        let binding = alias.or(path.segments.last().cloned()).unwrap_or_default();
        let start = self.outline[place.parent].span.start;
        let is_link =
            !place.is_fused && self.text.marks_in(start..start + 1).any(|it| *it == Mark::Link);
        self.add(place, Kind::Import { path, is_link }, binding, span_of(name).start, span);
    }
}
