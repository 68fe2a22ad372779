//! The bundle as a tree of *nodes*: the pieces that can be kept or dropped one by one.

use crate::syntax::text::Span;
use std::collections::HashMap;

/// An index into the list of nodes. A node comes after its parent.
pub type Id = usize;

/// The bundle's root module, which is its own parent.
pub const ROOT: Id = 0;

#[derive(Default)]
pub struct Outline {
    pub nodes: Vec<Node>,
    /// The nodes that bind each name, in any module.
    pub named: HashMap<String, Vec<Id>>,
    pub children: HashMap<Id, Vec<Id>>,
    /// The glob imports of each module.
    pub globs: HashMap<Id, Vec<Id>>,
    /// Where each import leads.
    pub routes: HashMap<Id, super::resolve::Route>,
}

pub struct Node {
    pub kind: Kind,
    /// Empty if it has none.
    pub name: String,
    /// The offset of its name, or of the end of its attributes if it has no name.
    pub name_at: usize,
    pub parent: Id,
    /// The module that it is in, or a variant's enum.
    pub module: Id,
    /// The module within which it is visible.
    pub audience: Id,
    pub span: Span,
    /// Whether a macro call makes it, or a function's body holds it. It then has its parent's
    /// span, and can only stay or go with its parent.
    pub is_fused: bool,
}

pub enum Kind {
    Module,
    /// A struct, an enum or a union.
    Type,
    Alias {
        subjects: Vec<Path>,
    },
    Trait,
    /// A function, a constant, a static or a variant.
    Value,
    /// A procedural one is only an empty stand-in.
    Macro {
        is_exported: bool,
        is_procedural: bool,
    },
    /// *Subjects* are the types and traits that its header names. It is of no use without them all.
    Impl {
        implements: Option<Path>,
        subjects: Vec<Path>,
    },
    /// A function or a constant in a trait or an impl. A macro call there is one with no name.
    Member,
    /// A `use` item, a `{...}` inside one, or an `extern` block.
    List,
    Import {
        path: Path,
        is_link: bool,
    },
    Glob {
        path: Path,
    },
    /// A macro call whose items are known, and are its children.
    Expansion,
    /// Something whose items are not known: a call of a macro that is not ours, or `mod name;`.
    Opaque,
    /// Something that may act on the whole program.
    Anchor,
}

#[derive(Clone, Default)]
pub struct Path {
    pub segments: Vec<String>,
    /// Whether it starts with `::`.
    pub is_absolute: bool,
}

impl From<&syn::Path> for Path {
    fn from(path: &syn::Path) -> Self {
        let names = path.segments.iter().map(|it| crate::syntax::name_of(&it.ident));
        Self { segments: names.collect(), is_absolute: path.leading_colon.is_some() }
    }
}

impl std::ops::Index<Id> for Outline {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

impl Node {
    pub fn is_import(&self) -> bool {
        matches!(self.kind, Kind::Import { .. } | Kind::Glob { .. })
    }
}

impl Outline {
    pub fn add(&mut self, node: Node) -> Id {
        let id = self.nodes.len();
        if matches!(node.kind, Kind::Glob { .. }) {
            self.globs.entry(node.module).or_default().push(id);
        } else if !node.name.is_empty() && !matches!(node.kind, Kind::Member) {
            self.named.entry(node.name.clone()).or_default().push(id);
        }
        if id != ROOT {
            self.children.entry(node.parent).or_default().push(id);
        }
        self.nodes.push(node);
        id
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.nodes.len()
    }

    pub fn named(&self, name: &str) -> impl DoubleEndedIterator<Item = Id> {
        self.named.get(name).into_iter().flatten().copied()
    }

    pub fn children(&self, parent: Id) -> impl Iterator<Item = Id> {
        self.children.get(&parent).into_iter().flatten().copied()
    }

    /// The node, then its parent, and so on up to the root.
    pub fn lineage(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self[id].parent))
    }

    pub fn is_within(&self, id: Id, ancestor: Id) -> bool {
        self.lineage(id).any(|above| above == ancestor)
    }
}
