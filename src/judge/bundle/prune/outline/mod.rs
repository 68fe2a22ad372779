//! The bundle as a tree of *nodes*: the pieces that can be kept or removed one by one.
//!
//! An [`Outline`] is a list of [`Node`]s, and an [`Id`] is an index into that list. `builder` makes
//! the tree, `calls` adds the items that macros make, and `resolve` follows a [`Path`] to its
//! [`Meaning`]s. A node is *fused* if it has no text of its own that could be removed.
//!
//! ```text
//! use shapes::{Square, Circle};       List > List > Import `Square`, Import `Circle`
//! mod shapes {                        Module `shapes`
//!     pub struct Square;                Type `Square`
//!     impl Square {                     Impl
//!         fn area(&self) {}               Member `area`
//!     }
//!     define!(Circle);                  Expansion > Type `Circle`, which is fused
//! }
//! ```
//!
//! Here the path `Square` leads from the root to the first import, and from there to the type.

mod builder;
mod calls;
mod effects;
mod headers;
mod resolve;
mod templates;

pub use calls::outline;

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
    named: HashMap<String, Vec<Id>>,
    /// The glob imports of each module.
    globs: HashMap<Id, Vec<Id>>,
    /// Where each import leads.
    pub routes: HashMap<Id, Resolution>,
    /// The macros that each expanded call may mean, by the offset of the call's path.
    pub expanded: HashMap<usize, Vec<Id>>,
}

#[derive(Default)]
pub struct Node {
    pub kind: NodeKind,
    /// The node's name, or an empty string if it has none.
    pub name: String,
    /// The offset of its name, or of the end of its attributes if it has no name.
    pub name_at: usize,
    pub span: Span,
    /// The offset of the `{` that opens it, if it is a function that runs only at run time.
    pub body: Option<usize>,
    /// Whether one of its own attributes is a `cfg`.
    pub has_cfg: bool,
    pub parent: Id,
    pub children: Vec<Id>,
    /// The module that it is in, or a variant's enum.
    pub module: Id,
    pub visible_in: Id,
    /// Whether a macro call makes the node, or a function's body holds it. A fused node has its
    /// parent's span, and stays whenever its parent does, unless it has a `template`.
    pub is_fused: bool,
    /// The node's text in a macro's definition, if that can be cut out.
    pub template: Option<Id>,
}

#[derive(Default)]
pub enum NodeKind {
    Module,
    /// A struct, an enum or a union.
    Type,
    Alias(Vec<Subject>),
    Trait {
        supertraits: Vec<String>,
    },
    /// A function, a constant, a static or a variant.
    Value,
    /// A `macro_rules!` macro, or the stand-in for a procedural macro. `scope` is the text that can
    /// call it by its bare name.
    Macro {
        is_exported: bool,
        is_procedural: bool,
        scope: Span,
    },
    /// A function or an impl in a macro's definition.
    Template,
    Impl(Header),
    /// A function or a constant in a trait or an impl. A macro call there is one with no name.
    Member,
    /// A `use` item, a `{...}` inside one, or an `extern` block.
    #[default]
    List,
    /// One name that a `use` or an `extern crate` brings in.
    Import {
        path: Path,
        /// Whether this is a *link*: an import that flattening added to stand for a dependency,
        /// such as `use crate::deps::maths;`. See `flatten::links`.
        is_link: bool,
    },
    Glob {
        path: Path,
    },
    /// A macro call whose items are known, and are its children.
    Expansion,
    /// Something whose items are not known: a call of a macro that is not ours, or `mod name;`.
    Opaque,
    /// Something that may act on the whole program, such as a `#[global_allocator]`.
    Anchor,
}

/// The part of an impl before its `{`.
pub struct Header {
    pub implements: Option<Path>,
    /// The last word of the type's path, behind any `&`. Empty for a slice or a tuple.
    pub type_name: String,
    subjects: Vec<Subject>,
}

/// A type or a trait that a header names, with those in its `<...>`.
pub struct Subject {
    path: Path,
    arguments: Vec<Subject>,
}

#[derive(Clone, Default)]
pub struct Path {
    pub segments: Vec<String>,
    /// Whether it starts with `::`.
    pub is_absolute: bool,
}

/// A namespace. One name can mean a type, a value and a macro at once.
#[derive(Clone, Copy, PartialEq)]
pub enum Space {
    Type,
    Value,
    Macro,
}

/// What a path leads to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Node(Id),
    /// Something of std, or of a crate that the judge supplies.
    Foreign,
    /// Something in one of our modules that the outline does not show.
    Unknown,
}

/// Where an import leads.
#[derive(Default, PartialEq)]
pub struct Resolution {
    /// For each segment, the nodes that bind it.
    pub steps: Vec<Vec<Id>>,
    /// What the path leads to in the end, by `Space`.
    meanings: [Vec<Meaning>; 3],
}

impl From<&syn::Path> for Path {
    fn from(path: &syn::Path) -> Self {
        let names = path
            .segments
            .iter()
            .map(|segment| crate::syntax::name_of(&segment.ident));
        Self {
            segments: names.collect(),
            is_absolute: path.leading_colon.is_some(),
        }
    }
}

impl Path {
    pub fn last(&self) -> &str {
        self.segments.last().map_or("", String::as_str)
    }
}

impl Header {
    /// The last word of the trait's path, or an empty string for an inherent impl.
    pub fn trait_name(&self) -> &str {
        self.implements.as_ref().map_or("", Path::last)
    }
}

impl Meaning {
    pub fn node(self) -> Option<Id> {
        if let Self::Node(id) = self {
            Some(id)
        } else {
            None
        }
    }
}

impl Node {
    pub fn is_import(&self) -> bool {
        matches!(self.kind, NodeKind::Import { .. } | NodeKind::Glob { .. })
    }

    pub fn is_module(&self) -> bool {
        matches!(self.kind, NodeKind::Module)
    }

    pub fn is_call_among_members(&self) -> bool {
        matches!(self.kind, NodeKind::Member) && self.name.is_empty()
    }

    pub fn header(&self) -> Option<&Header> {
        if let NodeKind::Impl(header) = &self.kind {
            Some(header)
        } else {
            None
        }
    }
}

impl std::ops::Index<Id> for Outline {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

impl Outline {
    fn add(&mut self, node: Node) -> Id {
        let id = self.nodes.len();
        if matches!(node.kind, NodeKind::Glob { .. }) {
            self.globs.entry(node.module).or_default().push(id);
        } else if !node.name.is_empty() && !matches!(node.kind, NodeKind::Member) {
            self.named.entry(node.name.clone()).or_default().push(id);
        }
        if id != ROOT {
            self.nodes[node.parent].children.push(id);
        }
        self.nodes.push(node);
        id
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.nodes.len()
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = Id> {
        self.named.get(name).into_iter().flatten().copied()
    }

    /// The node, then its parent, and so on up to the root.
    pub fn lineage(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self[id].parent))
    }

    pub fn is_within(&self, id: Id, ancestor: Id) -> bool {
        self.lineage(id).any(|above| above == ancestor)
    }

    /// Returns the node that holds the text of `id`: the node itself, or the macro call or the
    /// function that it is fused to.
    pub fn written(&self, id: Id) -> Id {
        self.lineage(id)
            .find(|&other| !self[other].is_fused)
            .unwrap_or(ROOT)
    }
}
