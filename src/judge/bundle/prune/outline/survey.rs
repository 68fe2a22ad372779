//! Makes the outline from the syntax tree.

use super::effects::Effects;
use super::headers::subjects;
use super::{Header, Id, Node, NodeKind, Outline, Path, ROOT};
use crate::syntax::text::{Mark, Span, Text};
use crate::syntax::tokens::Tokens;
use crate::syntax::{has_attribute, name_of, span_of};
use proc_macro2::TokenStream;
use std::collections::HashMap;
use syn::spanned::Spanned;
use syn::token::Brace;
use syn::{
    Block, ForeignItem, Ident, ImplItem, Item, ItemImpl, Signature, TraitItem, UseTree, Visibility,
};

pub struct Survey<'a> {
    text: &'a Text,
    tokens: &'a Tokens,
    pub outline: Outline,
    /// The rules of each `macro_rules!` macro.
    pub rules: HashMap<Id, TokenStream>,
    /// The macro calls that are not yet expanded.
    pub calls: Vec<(Id, syn::Macro)>,
    /// Each function and impl that a macro call makes, with the offset of its `{`.
    pub made_blocks: Vec<(Id, usize)>,
}

/// Where new nodes go.
#[derive(Clone, Copy)]
pub struct Spot {
    parent: Id,
    module: Id,
    visible_in: Id,
    is_fused: bool,
}

impl<'a> Survey<'a> {
    pub fn of(text: &'a Text, tokens: &'a Tokens, file: &syn::File) -> Self {
        let (outline, rules, calls, made_blocks) = Default::default();
        let mut survey = Self {
            text,
            tokens,
            outline,
            rules,
            calls,
            made_blocks,
        };
        let root = Spot {
            parent: ROOT,
            module: ROOT,
            visible_in: ROOT,
            is_fused: false,
        };
        survey.add(root, NodeKind::Module, String::new(), 0, 0..text.len());
        file.items.iter().for_each(|item| survey.item(item, root));
        survey
    }

    /// The spot for what is fused to the node `parent`.
    pub fn inside(&self, parent: Id) -> Spot {
        let module = self.outline[parent].module;
        Spot {
            parent,
            module,
            visible_in: module,
            is_fused: true,
        }
    }

    fn add(&mut self, spot: Spot, kind: NodeKind, name: String, name_at: usize, span: Span) -> Id {
        let Spot {
            parent,
            module,
            visible_in,
            is_fused,
        } = spot;
        let mut heading = self.tokens.indices_in(&(span.start..name_at));
        let has_cfg =
            !is_fused && heading.any(|index| self.tokens.ahead(index) == ["#", "[", "cfg"]);
        let node = Node {
            parent,
            module,
            visible_in,
            is_fused,
            has_cfg,
            ..Node::default()
        };
        self.outline.add(Node {
            kind,
            name,
            name_at,
            span,
            ..node
        })
    }

    /// Records the `block` of the function or the impl `id`. One inside a function is part of that.
    fn add_block(&mut self, id: Id, block: &Brace, signature: Option<&Signature>) {
        let is_function =
            |id: Id| matches!(self.outline[id].kind, NodeKind::Value | NodeKind::Member);
        if !self.outline.lineage(id).skip(1).any(is_function) {
            let (node, opening) = (
                &mut self.outline.nodes[id],
                block.span.open().byte_range().start,
            );
            node.body = signature
                .filter(|signature| signature.constness.is_none())
                .map(|_| opening);
            self.made_blocks
                .extend(node.is_fused.then_some((id, opening)));
        }
    }

    fn function(
        &mut self,
        spot: Spot,
        signature: &Signature,
        body: Option<&Block>,
        whole: &impl Spanned,
    ) -> Id {
        let id = self.named(spot, NodeKind::Member, &signature.ident, whole);
        body.inspect(|body| self.add_block(id, &body.brace_token, Some(signature)));
        id
    }

    /// `name_at` is the offset of the item's name, or of its keyword.
    fn span(&self, spot: Spot, name_at: usize, item: &impl Spanned) -> Span {
        if spot.is_fused {
            return self.outline[spot.parent].span.clone();
        }
        // `syn` prints a whole item to learn its span, but only it knows of documentation comments.
        let (first, last) = self.tokens.item_around(self.tokens.index_at(name_at));
        let gap_start = first
            .checked_sub(1)
            .map_or(0, |previous| self.tokens[previous].span.end);
        let gap = &self.text[gap_start..self.tokens[first].span.start];
        if gap.contains("///") || gap.contains("/**") {
            span_of(item)
        } else {
            self.tokens.span(first, last)
        }
    }

    pub fn named(&mut self, spot: Spot, kind: NodeKind, name: &Ident, item: &impl Spanned) -> Id {
        let name_at = name.span().byte_range().start;
        self.add(
            spot,
            kind,
            name_of(name),
            name_at,
            self.span(spot, name_at, item),
        )
    }

    /// `keyword` is the first thing after the item's attributes.
    fn unnamed(
        &mut self,
        spot: Spot,
        kind: NodeKind,
        keyword: &impl Spanned,
        item: &impl Spanned,
    ) -> Id {
        let name_at = span_of(keyword).start;
        self.add(
            spot,
            kind,
            String::new(),
            name_at,
            self.span(spot, name_at, item),
        )
    }

    /// The span of a part of an import.
    fn entry_span(&self, spot: Spot, entry: &impl Spanned) -> Span {
        if spot.is_fused {
            self.outline[spot.parent].span.clone()
        } else {
            span_of(entry)
        }
    }

    /// `spot`, for a node with this visibility.
    pub fn seen(&self, spot: Spot, visibility: &Visibility) -> Spot {
        let modules = self.outline.lineage(spot.module);
        let modules: Vec<_> = modules
            .filter(|&module| self.outline[module].is_module())
            .collect();
        let steps_up = match visibility {
            Visibility::Inherited => 0,
            Visibility::Public(_) => modules.len(),
            // Its path can only name a module around this one.
            Visibility::Restricted(limit) => match Path::from(&*limit.path).segments {
                names if names[0] == "crate" => modules.len().saturating_sub(names.len()),
                names => names.iter().filter(|name| *name == "super").count(),
            },
        };
        Spot {
            visible_in: modules.get(steps_up).copied().unwrap_or(ROOT),
            ..spot
        }
    }

    pub fn item(&mut self, item: &Item, spot: Spot) {
        let (kind, name, visibility) = match item {
            Item::Const(it) => (NodeKind::Value, &it.ident, &it.vis),
            Item::Fn(it) => (NodeKind::Value, &it.sig.ident, &it.vis),
            Item::Static(it) => (NodeKind::Value, &it.ident, &it.vis),
            Item::Enum(it) => (NodeKind::Type, &it.ident, &it.vis),
            Item::Struct(it) => (NodeKind::Type, &it.ident, &it.vis),
            Item::Union(it) => (NodeKind::Type, &it.ident, &it.vis),
            Item::Trait(it) => {
                let supertraits = it.supertraits.iter().filter_map(|bound| match bound {
                    syn::TypeParamBound::Trait(it) => Some(Path::from(&it.path).last().into()),
                    _ => None,
                });
                (
                    NodeKind::Trait {
                        supertraits: supertraits.collect(),
                    },
                    &it.ident,
                    &it.vis,
                )
            }
            Item::Type(it) => (
                NodeKind::Alias(subjects(&it.generics, None, &it.ty)),
                &it.ident,
                &it.vis,
            ),
            Item::Mod(it) if it.content.is_some() => (NodeKind::Module, &it.ident, &it.vis),
            _ => return self.special_item(item, spot),
        };
        let id = self.named(self.seen(spot, visibility), kind, name, item);
        let inner = Spot { parent: id, ..spot };
        if let Item::Fn(it) = item {
            self.add_block(id, &it.block.brace_token, Some(&it.sig));
        }
        match item {
            Item::Mod(module) => {
                let items = module.content.iter().flat_map(|(_, items)| items);
                items.for_each(|item| {
                    self.item(
                        item,
                        Spot {
                            module: id,
                            ..inner
                        },
                    )
                });
            }
            // A glob can import the variants, as it does a module's items.
            Item::Enum(definition) => {
                let spot = Spot {
                    parent: id,
                    module: id,
                    visible_in: ROOT,
                    is_fused: true,
                };
                for variant in &definition.variants {
                    self.named(spot, NodeKind::Value, &variant.ident, variant);
                }
            }
            Item::Trait(definition) => {
                for member in &definition.items {
                    match member {
                        TraitItem::Fn(it) => self.function(inner, &it.sig, it.default.as_ref(), it),
                        TraitItem::Const(it) => self.named(inner, NodeKind::Member, &it.ident, it),
                        TraitItem::Macro(it) => {
                            self.unnamed(inner, NodeKind::Member, &it.mac.path, it)
                        }
                        _ => continue,
                    };
                }
            }
            _ => self.add_effects(id, Effects::of(item)),
        }
    }

    fn add_effects(&mut self, parent: Id, effects: Effects) {
        let (spot, span) = (self.inside(parent), self.outline[parent].span.clone());
        effects
            .items
            .iter()
            .for_each(|nested| self.item(nested, spot));
        if effects.is_anchored {
            self.add(spot, NodeKind::Anchor, String::new(), span.start, span);
        }
    }

    fn special_item(&mut self, item: &Item, spot: Spot) {
        match item {
            Item::Impl(block) => self.implementation(block, spot),
            Item::Use(it) => {
                let parent = self.unnamed(spot, NodeKind::List, &it.use_token, it);
                let prefix = Path {
                    segments: Vec::new(),
                    is_absolute: it.leading_colon.is_some(),
                };
                let spot = Spot {
                    parent,
                    ..self.seen(spot, &it.vis)
                };
                self.imports(&it.tree, prefix, spot, self.entry_span(spot, &it.tree));
            }
            Item::ExternCrate(it)
                if it.ident != "self" && !has_attribute(&it.attrs, "macro_use") =>
            {
                let path = Path {
                    segments: vec![name_of(&it.ident)],
                    is_absolute: true,
                };
                let name = it.rename.as_ref().map_or(&it.ident, |(_, alias)| alias);
                self.named(
                    self.seen(spot, &it.vis),
                    NodeKind::Import {
                        path,
                        is_link: false,
                    },
                    name,
                    it,
                );
            }
            Item::Macro(
                it @ syn::ItemMacro {
                    ident: Some(name), ..
                },
            ) => {
                let is_exported = has_attribute(&it.attrs, "macro_export");
                let span = self.span(spot, span_of(name).start, it);
                let end = self
                    .tokens
                    .macro_scope(self.tokens.index_at(span.start))
                    .end;
                let scope = span.start
                    ..self
                        .tokens
                        .get(end)
                        .map_or(usize::MAX, |token| token.span.start);
                let mut marks = self.text.marks_in(span);
                let is_procedural = marks.any(|mark| matches!(mark, Mark::ProceduralMacro { .. }));
                let kind = NodeKind::Macro {
                    is_exported,
                    is_procedural,
                    scope,
                };
                let id = self.named(
                    Spot {
                        visible_in: ROOT,
                        ..spot
                    },
                    kind,
                    name,
                    it,
                );
                self.rules.insert(id, it.mac.tokens.clone());
            }
            Item::Macro(call) => {
                let id = self.unnamed(spot, NodeKind::Opaque, &call.mac.path, call);
                self.calls.push((id, call.mac.clone()));
            }
            Item::Mod(it) => {
                self.named(self.seen(spot, &it.vis), NodeKind::Opaque, &it.ident, it);
            }
            Item::ForeignMod(block) => {
                let inner = Spot {
                    parent: self.unnamed(spot, NodeKind::List, &block.abi, block),
                    ..spot
                };
                for item in &block.items {
                    let (name, visibility) = match item {
                        ForeignItem::Fn(it) => (&it.sig.ident, &it.vis),
                        ForeignItem::Static(it) => (&it.ident, &it.vis),
                        _ => {
                            self.unnamed(inner, NodeKind::Opaque, item, item);
                            continue;
                        }
                    };
                    self.named(self.seen(inner, visibility), NodeKind::Value, name, item);
                }
            }
            _ => {
                self.unnamed(spot, NodeKind::Anchor, item, item);
            }
        }
    }

    fn implementation(&mut self, block: &ItemImpl, spot: Spot) {
        let parent = self.unnamed(
            spot,
            NodeKind::Impl(Header::of(block)),
            &block.impl_token,
            block,
        );
        self.add_block(parent, &block.brace_token, None);
        let inner = Spot { parent, ..spot };
        for member in &block.items {
            match member {
                ImplItem::Fn(it) => {
                    let id = self.function(inner, &it.sig, Some(&it.block), it);
                    self.add_effects(id, Effects::of_method(it));
                }
                ImplItem::Const(it) => {
                    self.named(inner, NodeKind::Member, &it.ident, it);
                }
                ImplItem::Type(_) => {}
                _ => {
                    self.unnamed(inner, NodeKind::Member, member, member);
                }
            }
        }
    }

    /// `span` is the whole entry of its list that `tree` is the end of, with its comma.
    fn imports(&mut self, tree: &UseTree, mut path: Path, spot: Spot, span: Span) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.segments.push(name_of(&step.ident));
                return self.imports(&step.tree, path, spot, span);
            }
            UseTree::Group(group) => {
                let parent = self.add(spot, NodeKind::List, String::new(), span.start, span);
                for entry in group.items.pairs() {
                    let span = self.entry_span(spot, &entry);
                    self.imports(entry.value(), path.clone(), Spot { parent, ..spot }, span);
                }
                return;
            }
            UseTree::Glob(star) => {
                self.add(
                    spot,
                    NodeKind::Glob { path },
                    String::new(),
                    span_of(star).start,
                    span,
                );
                return;
            }
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(name_of(&it.rename))),
        };
        if name != "self" || path.segments.is_empty() {
            path.segments.push(name_of(name));
        }
        let binding = alias.or(path.segments.last().cloned()).unwrap_or_default();
        let start = self.outline[spot.parent].span.start;
        let is_link = !spot.is_fused
            && self
                .text
                .marks_in(start..start + 1)
                .any(|mark| *mark == Mark::Link);
        self.add(
            spot,
            NodeKind::Import { path, is_link },
            binding,
            span_of(name).start,
            span,
        );
    }
}
