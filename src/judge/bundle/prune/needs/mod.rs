//! Finds the nodes of the outline that the program may need.
//!
//! The idea is that of a garbage collector: mark the [`Roots`], and then mark whatever a marked
//! node may use. [`Needs`] holds the marks. Two steps take turns until neither marks anything new:
//!
//! 1. `following` reads the text of each marked node, and marks what its paths lead to. A method
//!    call has no path, so only the method's name is recorded.
//! 2. `unnamed` marks what code can use without a path: methods, impls, imported traits and globs.
//!
//! ```text
//! fn main() { make().area(); }     the root
//! fn make() -> Square { .. }       round 1, following: `main` names it
//! struct Square;                   round 1, following: `make` names it
//! impl Square {
//!     fn area(&self) { log() }     round 1, unnamed: its type is marked, and its name is used
//!     fn grow(&self) {}            not needed: its name is not used
//! }
//! fn log() {}                      round 2, following: `area` names it
//! struct Circle;                   not needed: no marked node names it
//! impl Circle {
//!     fn area(&self) {}            not needed: its type is not marked
//! }
//! ```
//!
//! Marking `area` is a guess, as types are not known here. [`Advice`] from rustc removes wrong
//! guesses. Each mark is a [`Liveness`], which says how far that advice holds for the node. Code
//! under a `#[cfg]` is called *hidden*: rustc may skip it here, so its advice says nothing of it.

mod following;
mod mentions;
mod unnamed;

use super::ParsedSource;
use super::outline::{Id, NodeKind, ROOT};
use mentions::{Mention, lone};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// What is used from outside the text.
pub enum Roots {
    Main,
    /// Whatever has one of these names.
    Names(HashSet<String>),
    /// All of the solution's own crate, or of its module with this name.
    Whole(Option<&'static str>),
}

/// What is known beyond the text.
#[derive(Default)]
pub struct Advice {
    /// The *idle* functions: those for which rustc made no code.
    pub idle: HashSet<Id>,
    /// The idle functions and impls that must stay, as the program does not compile without them.
    pub spared: HashSet<Id>,
    /// Whether to leave out whatever is a guess, so that only what is surely needed remains.
    pub is_strict: bool,
}

/// Whether rustc made code for a needed node. A later variant keeps more of what the node names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Liveness {
    /// rustc made code for the node, so the node cannot be calling an idle function.
    Live,
    /// rustc made no code for the node. The node must still compile, so all that it may name stays.
    Idle,
    /// The node is under a `#[cfg]`, so it may run on the judge, and so may all that it can reach.
    Hidden,
}

/// Whose member a name may be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Any,
    Type(Id),
    /// A type from outside the bundle. The bundle can give it members only through a trait.
    Foreign,
}

/// The nodes that are marked as needed, and the state of the search for them.
pub struct Needs<'a> {
    parsed: &'a ParsedSource,
    advice: &'a Advice,
    /// The mark of each node, or `None` if the node is not needed.
    liveness: Vec<Option<Liveness>>,
    /// By node: whether it is an *open* module, one that is needed or that a glob can see into.
    is_open: Vec<bool>,
    /// For each member name that needed code uses: whose member it may be, and the highest mark
    /// among the code that uses it so.
    members: HashMap<String, HashMap<Owner, Liveness>>,
    /// The names of members that stay in an impl, where the outline does not show them.
    defined: HashSet<String>,
    /// The impls that supertraits require, as the names of a trait and a type. A needed
    /// `impl Ord for Num` adds `("PartialOrd", "Num")`.
    required: HashSet<(&'a str, &'a str)>,
    /// Whether the solution has hidden code among its variables, which could be of any type.
    has_hidden_variables: bool,
    /// The texts that are still to be followed.
    unread: Vec<Reading>,
    /// Every text that was ever put in `unread`.
    read: HashSet<Reading>,
    has_changed: bool,
    /// By node: the *subjects* of an impl, the types and traits that code must name before it can
    /// use the impl. Each subject is a list of the nodes that it may mean. See `outline::headers`.
    subjects: Vec<Vec<Vec<Id>>>,
    /// By node: the bundle's traits that an impl may implement.
    traits: Vec<Vec<Id>>,
    /// A cache of what each node's text names.
    mentions: HashMap<Id, Rc<[Mention]>>,
}

impl<'a> Needs<'a> {
    pub fn find(parsed: &'a ParsedSource, roots: &Roots, advice: &'a Advice) -> Self {
        let outline = &parsed.outline;
        let mut needs = Self {
            parsed,
            advice,
            liveness: vec![None; outline.nodes.len()],
            is_open: vec![false; outline.nodes.len()],
            members: HashMap::new(),
            defined: HashSet::new(),
            required: HashSet::new(),
            has_hidden_variables: false,
            unread: Vec::new(),
            read: HashSet::new(),
            has_changed: true,
            subjects: outline.ids().map(|id| outline.subjects(id)).collect(),
            traits: outline.ids().map(|id| outline.traits(id)).collect(),
            mentions: HashMap::new(),
        };
        needs.add_roots(roots);
        while std::mem::take(&mut needs.has_changed) {
            while let Some(reading) = needs.unread.pop() {
                needs.follow(reading);
            }
            for id in outline.ids() {
                needs.consider(id);
            }
        }
        needs
    }

    pub fn has(&self, id: Id) -> bool {
        self.liveness[id].is_some()
    }

    pub fn is_open(&self, id: Id) -> bool {
        self.is_open[id]
    }

    /// Whether some code that is under no `#[cfg]` needs the node.
    pub fn is_plainly_needed(&self, id: Id) -> bool {
        self.liveness[id].is_some_and(|liveness| liveness < Liveness::Hidden)
    }

    fn add_roots(&mut self, roots: &Roots) {
        let outside = Reading {
            text: ROOT,
            module: ROOT,
            offset: 0,
            liveness: Liveness::Idle,
            is_expanded: false,
        };
        self.add(ROOT, Liveness::Live);
        match roots {
            Roots::Main => self.follow_path(&lone("main"), false, outside),
            Roots::Names(names) => {
                for name in names {
                    self.follow_anywhere(name, true, outside);
                }
            }
            Roots::Whole(module) => self.add_all_items(*module),
        }
    }

    /// Adds every item of the top-level `module`, or of the solution's crate if that is `None`.
    fn add_all_items(&mut self, module: Option<&str>) {
        let outline = &self.parsed.outline;
        for id in outline.ids() {
            let node = &outline[id];
            let is_inside = match module {
                Some(name) => outline
                    .lineage(id)
                    .any(|above| outline[above].parent == ROOT && outline[above].name == name),
                None => !self.parsed.is_in_library(id) && !node.is_module(),
            };
            if is_inside && !node.is_import() && !matches!(node.kind, NodeKind::List) {
                self.add(id, Liveness::Live);
            }
        }
    }

    /// Marks a node, and all that cannot be separated from it. `user` is the mark of the code that
    /// needs the node.
    fn add(&mut self, id: Id, user: Liveness) {
        let outline = &self.parsed.outline;
        let node = &outline[id];
        let liveness = if node.is_module() && !node.is_fused {
            Liveness::Live
        } else if user == Liveness::Hidden || self.parsed.is_under_cfg(id) {
            Liveness::Hidden
        } else if self.advice.idle.contains(&id) {
            Liveness::Idle
        } else {
            Liveness::Live
        };
        if self.liveness[id] >= Some(liveness) {
            return;
        }
        self.liveness[id] = Some(liveness);
        self.is_open[id] = node.is_module();
        self.has_changed = true;

        for &child in &node.children {
            if outline[child].is_fused && outline[child].template.is_none() {
                self.add(child, liveness);
            }
        }
        if let Some(route) = outline.routes.get(&id) {
            for &step in route.steps.iter().flatten() {
                self.add(step, liveness);
            }
        }
        for declaration in outline.declarations(id, &self.traits[node.parent]) {
            self.add(declaration, liveness);
        }
        self.add(node.parent, liveness);
        if let Some(template) = node.template {
            self.add(template, Liveness::Live);
        }
        self.require_supertraits(id);

        // A macro's text is read where it is called.
        if !matches!(node.kind, NodeKind::Macro { .. } | NodeKind::Template) {
            let reading = Reading {
                text: id,
                module: node.module,
                offset: node.span.start,
                liveness,
                is_expanded: true,
            };
            self.read_text_of(id, reading);
        }
    }
}

/// A node's text, and the place where its names are looked up. A macro's text is read once for
/// each place that calls it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Reading {
    /// The node that has the text.
    pub text: Id,
    pub module: Id,
    pub offset: usize,
    pub liveness: Liveness,
    /// Whether the outline shows the items that the text makes here. Each such item then marks its
    /// own template.
    pub is_expanded: bool,
}

impl Reading {
    /// The same reading, for a macro whose items the outline does not show.
    fn unexpanded(self) -> Self {
        Self {
            is_expanded: false,
            ..self
        }
    }
}
