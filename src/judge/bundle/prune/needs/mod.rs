//! The pass by names: which nodes the program may need.
//!
//! Two steps take turns until neither finds anything new. `following` reads the text of each needed
//! node, and adds what that names. `unnamed` adds what code can use without a path to it: methods,
//! impls, imported traits and globs.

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
    /// The functions and impls that the program cannot compile without, idle as they are.
    pub spared: HashSet<Id>,
    /// Whether to leave out whatever is a guess, so that only what is surely needed remains.
    pub is_strict: bool,
}

/// How much rustc saw of some needed code. The less it saw, the less its advice counts there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Sight {
    /// rustc made code for it, so an idle function that it seems to name is only a namesake.
    Full,
    /// rustc made no code for it. It must still compile, so all that it seems to name stays.
    Idle,
    /// It is under a `#[cfg]`, and may run on the judge. So may all that it could reach.
    Hidden,
}

/// Whose member a name may be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Any,
    Type(Id),
    /// A type that is not ours, which has no members of ours but by a trait.
    Foreign,
}

pub struct Needs<'a> {
    parsed: &'a ParsedSource,
    advice: &'a Advice,
    /// By node: nothing if it is not needed.
    sights: Vec<Option<Sight>>,
    /// By node: whether it is an *open* module, one that is needed or that a glob can see into.
    is_open: Vec<bool>,
    /// The names that needed code uses for members.
    members: HashMap<String, HashMap<Owner, Sight>>,
    /// The names of members that stay in an impl, where the outline does not show them.
    defined: HashSet<String>,
    /// The names of a trait and a type, where a needed impl has that trait for its supertrait.
    required: HashSet<(&'a str, &'a str)>,
    /// Whether the solution has hidden code among its variables, which could be of any type.
    has_hidden_variables: bool,
    unread: Vec<Reading>,
    read: HashSet<Reading>,
    has_changed: bool,
    /// By node, for the impls among them.
    subjects: Vec<Vec<Vec<Id>>>,
    traits: Vec<Vec<Id>>,
    mentions: HashMap<Id, Rc<[Mention]>>,
}

impl<'a> Needs<'a> {
    pub fn find(parsed: &'a ParsedSource, roots: &Roots, advice: &'a Advice) -> Self {
        let outline = &parsed.outline;
        let mut needs = Self {
            parsed,
            advice,
            sights: vec![None; outline.nodes.len()],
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
            outline.ids().for_each(|id| needs.consider(id));
        }
        needs
    }

    pub fn has(&self, id: Id) -> bool {
        self.sights[id].is_some()
    }

    pub fn is_open(&self, id: Id) -> bool {
        self.is_open[id]
    }

    /// Whether some code that is under no `#[cfg]` needs the node.
    pub fn is_plainly_needed(&self, id: Id) -> bool {
        self.sights[id].is_some_and(|sight| sight < Sight::Hidden)
    }

    fn add_roots(&mut self, roots: &Roots) {
        let (parsed, outline) = (self.parsed, &self.parsed.outline);
        let outside = Reading {
            text: ROOT,
            module: ROOT,
            offset: 0,
            sight: Sight::Idle,
            is_expanded: false,
        };
        self.add(ROOT, Sight::Full);
        match roots {
            Roots::Main => self.follow_path(&lone("main"), false, outside),
            Roots::Names(names) => names
                .iter()
                .for_each(|name| self.follow_anywhere(name, true, outside)),
            Roots::Whole(module) => {
                let is_top =
                    |id: Id| outline[id].parent == ROOT && Some(&*outline[id].name) == *module;
                let is_whole = |&id: &Id| match module {
                    Some(_) => outline.lineage(id).any(is_top),
                    None => !parsed.is_in_library(id) && !outline[id].is_module(),
                };
                let is_item = |&id: &Id| {
                    !outline[id].is_import() && !matches!(outline[id].kind, NodeKind::List)
                };
                outline
                    .ids()
                    .filter(is_whole)
                    .filter(is_item)
                    .for_each(|id| self.add(id, Sight::Full));
            }
        }
    }

    /// Adds a node for the sake of code in `sight`, with all that cannot be apart from it.
    fn add(&mut self, id: Id, sight: Sight) {
        let (outline, node) = (&self.parsed.outline, &self.parsed.outline[id]);
        let sight = match sight {
            _ if node.is_module() && !node.is_fused => Sight::Full,
            _ if sight == Sight::Hidden || self.parsed.is_under_cfg(id) => Sight::Hidden,
            _ if self.advice.idle.contains(&id) => Sight::Idle,
            _ => Sight::Full,
        };
        if self.sights[id] >= Some(sight) {
            return;
        }
        (self.sights[id], self.is_open[id], self.has_changed) =
            (Some(sight), node.is_module(), true);
        let fused = node
            .children
            .iter()
            .filter(|&&other| outline[other].is_fused && outline[other].template.is_none());
        let route = outline
            .routes
            .get(&id)
            .into_iter()
            .flat_map(|resolution| resolution.steps.iter().flatten());
        let declarations = outline.declarations(id, &self.traits[node.parent]);
        for &other in fused
            .chain(route)
            .chain(&declarations)
            .chain([&node.parent])
        {
            self.add(other, sight);
        }
        node.template
            .inspect(|&template| self.add(template, Sight::Full));
        self.require_supertraits(id);
        // A macro's text is read where it is called.
        if !matches!(node.kind, NodeKind::Macro { .. } | NodeKind::Template) {
            let (module, offset) = (node.module, node.span.start);
            self.read_text_of(
                id,
                Reading {
                    text: id,
                    module,
                    offset,
                    sight,
                    is_expanded: true,
                },
            );
        }
    }
}

/// A text, read at one place. A macro's means something else at each place that calls it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Reading {
    /// The node that has the text.
    pub text: Id,
    pub module: Id,
    pub offset: usize,
    pub sight: Sight,
    /// Whether the outline shows the items that it makes here. Each then asks for its template.
    pub is_expanded: bool,
}
