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
    Block, ForeignItem, Ident, ImplItem, Item, ItemImpl, ItemMacro, Signature, TraitItem, UseTree,
    Visibility,
};

/// Walks a syntax tree, and adds a node to the outline for each piece that can be removed.
pub struct OutlineBuilder<'a> {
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

impl<'a> OutlineBuilder<'a> {
    pub fn of(text: &'a Text, tokens: &'a Tokens, file: &syn::File) -> Self {
        let mut builder = Self {
            text,
            tokens,
            outline: Outline::default(),
            rules: HashMap::new(),
            calls: Vec::new(),
            made_blocks: Vec::new(),
        };
        let root = Spot {
            parent: ROOT,
            module: ROOT,
            visible_in: ROOT,
            is_fused: false,
        };
        builder.add(root, NodeKind::Module, String::new(), 0, 0..text.len());
        for item in &file.items {
            builder.item(item, root);
        }
        builder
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

    /// Records the `block` of the function or the impl `id`, unless that is inside another
    /// function.
    fn add_block(&mut self, id: Id, block: &Brace, signature: Option<&Signature>) {
        let is_function =
            |id: Id| matches!(self.outline[id].kind, NodeKind::Value | NodeKind::Member);
        if self.outline.lineage(id).skip(1).any(is_function) {
            return;
        }
        let opening = block.span.open().byte_range().start;
        let runs_at_run_time = signature.is_some_and(|signature| signature.constness.is_none());
        let node = &mut self.outline.nodes[id];
        node.body = runs_at_run_time.then_some(opening);
        if node.is_fused {
            self.made_blocks.push((id, opening));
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
        if let Some(body) = body {
            self.add_block(id, &body.brace_token, Some(signature));
        }
        id
    }

    /// The span of an item. `name_at` is the offset of the item's name, or of its keyword.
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

    /// Adds a node that has no name. `keyword` is the first thing after the item's attributes.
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
            // The visibility's path can only name a module around this one.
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

    /// Adds an item, and the nodes inside it.
    pub fn item(&mut self, item: &Item, spot: Spot) {
        let (kind, name, visibility) = match item {
            Item::Const(item) => (NodeKind::Value, &item.ident, &item.vis),
            Item::Fn(item) => (NodeKind::Value, &item.sig.ident, &item.vis),
            Item::Static(item) => (NodeKind::Value, &item.ident, &item.vis),
            Item::Enum(item) => (NodeKind::Type, &item.ident, &item.vis),
            Item::Struct(item) => (NodeKind::Type, &item.ident, &item.vis),
            Item::Union(item) => (NodeKind::Type, &item.ident, &item.vis),
            Item::Trait(item) => {
                let supertraits = item.supertraits.iter().filter_map(|bound| match bound {
                    syn::TypeParamBound::Trait(supertrait) => {
                        Some(Path::from(&supertrait.path).last().into())
                    }
                    _ => None,
                });
                (
                    NodeKind::Trait {
                        supertraits: supertraits.collect(),
                    },
                    &item.ident,
                    &item.vis,
                )
            }
            Item::Type(item) => (
                NodeKind::Alias(subjects(&item.generics, None, &item.ty)),
                &item.ident,
                &item.vis,
            ),
            Item::Mod(item) if item.content.is_some() => (NodeKind::Module, &item.ident, &item.vis),
            _ => return self.special_item(item, spot),
        };
        let id = self.named(self.seen(spot, visibility), kind, name, item);
        let inner = Spot { parent: id, ..spot };
        if let Item::Fn(function) = item {
            self.add_block(id, &function.block.brace_token, Some(&function.sig));
        }
        match item {
            Item::Mod(module) => {
                let in_module = Spot {
                    module: id,
                    ..inner
                };
                for child in module.content.iter().flat_map(|(_, items)| items) {
                    self.item(child, in_module);
                }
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
                        TraitItem::Fn(member) => {
                            self.function(inner, &member.sig, member.default.as_ref(), member)
                        }
                        TraitItem::Const(member) => {
                            self.named(inner, NodeKind::Member, &member.ident, member)
                        }
                        TraitItem::Macro(member) => {
                            self.unnamed(inner, NodeKind::Member, &member.mac.path, member)
                        }
                        _ => continue,
                    };
                }
            }
            _ => self.add_effects(id, Effects::of(item)),
        }
    }

    fn add_effects(&mut self, parent: Id, effects: Effects) {
        let spot = self.inside(parent);
        let span = self.outline[parent].span.clone();
        for nested in &effects.items {
            self.item(nested, spot);
        }
        if effects.is_anchored {
            self.add(spot, NodeKind::Anchor, String::new(), span.start, span);
        }
    }

    fn special_item(&mut self, item: &Item, spot: Spot) {
        match item {
            Item::Impl(block) => self.implementation(block, spot),
            Item::Use(import) => {
                let parent = self.unnamed(spot, NodeKind::List, &import.use_token, import);
                let prefix = Path {
                    segments: Vec::new(),
                    is_absolute: import.leading_colon.is_some(),
                };
                let spot = Spot {
                    parent,
                    ..self.seen(spot, &import.vis)
                };
                self.imports(
                    &import.tree,
                    prefix,
                    spot,
                    self.entry_span(spot, &import.tree),
                );
            }
            Item::ExternCrate(import)
                if import.ident != "self" && !has_attribute(&import.attrs, "macro_use") =>
            {
                let path = Path {
                    segments: vec![name_of(&import.ident)],
                    is_absolute: true,
                };
                let name = import
                    .rename
                    .as_ref()
                    .map_or(&import.ident, |(_, alias)| alias);
                self.named(
                    self.seen(spot, &import.vis),
                    NodeKind::Import {
                        path,
                        is_link: false,
                    },
                    name,
                    import,
                );
            }
            Item::Macro(
                definition @ ItemMacro {
                    ident: Some(name), ..
                },
            ) => self.macro_definition(definition, name, spot),
            Item::Macro(call) => {
                let id = self.unnamed(spot, NodeKind::Opaque, &call.mac.path, call);
                self.calls.push((id, call.mac.clone()));
            }
            Item::Mod(module) => {
                self.named(
                    self.seen(spot, &module.vis),
                    NodeKind::Opaque,
                    &module.ident,
                    module,
                );
            }
            Item::ForeignMod(block) => {
                let inner = Spot {
                    parent: self.unnamed(spot, NodeKind::List, &block.abi, block),
                    ..spot
                };
                for item in &block.items {
                    let (name, visibility) = match item {
                        ForeignItem::Fn(foreign) => (&foreign.sig.ident, &foreign.vis),
                        ForeignItem::Static(foreign) => (&foreign.ident, &foreign.vis),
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

    fn macro_definition(&mut self, definition: &ItemMacro, name: &Ident, spot: Spot) {
        let span = self.span(spot, span_of(name).start, definition);
        let scope = self.tokens.macro_scope(self.tokens.index_at(span.start));
        let scope_end = match self.tokens.get(scope.end) {
            Some(token) => token.span.start,
            None => usize::MAX,
        };
        let mut marks = self.text.marks_in(span.clone());
        let kind = NodeKind::Macro {
            is_exported: has_attribute(&definition.attrs, "macro_export"),
            is_procedural: marks.any(|mark| matches!(mark, Mark::ProceduralMacro { .. })),
            scope: span.start..scope_end,
        };
        let public = Spot {
            visible_in: ROOT,
            ..spot
        };
        let id = self.named(public, kind, name, definition);
        self.rules.insert(id, definition.mac.tokens.clone());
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
                ImplItem::Fn(method) => {
                    let id = self.function(inner, &method.sig, Some(&method.block), method);
                    self.add_effects(id, Effects::of_method(method));
                }
                ImplItem::Const(constant) => {
                    self.named(inner, NodeKind::Member, &constant.ident, constant);
                }
                ImplItem::Type(_) => {}
                _ => {
                    self.unnamed(inner, NodeKind::Member, member, member);
                }
            }
        }
    }

    /// Adds the imports in `tree`, which comes after `path`. `span` is the whole list entry that
    /// ends in `tree`, with its comma.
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
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(name_of(&leaf.rename))),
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
