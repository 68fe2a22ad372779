//! Adds what needed code can use without a path to it.

use super::{Liveness, Needs, Owner};
use crate::bundle::prune::outline::{Id, Meaning, NodeKind, Path, Space};

/// Pairs of a trait of std and its supertrait. Only supertraits with methods are listed.
const STD_SUPERTRAITS: [(&str, &str); 8] = [
    ("Copy", "Clone"),
    ("DerefMut", "Deref"),
    ("Eq", "PartialEq"),
    ("Error", "Debug"),
    ("Error", "Display"),
    ("IndexMut", "Index"),
    ("Ord", "PartialOrd"),
    ("PartialOrd", "PartialEq"),
];

/// Modules of std that have no trait, so that what is imported from them is always named.
const STD_MODULES_WITHOUT_TRAITS: &str =
    "cell collections fs marker mem num path rc sync thread time";

impl<'a> Needs<'a> {
    /// Adds the node if needed code may use it without naming it.
    pub(super) fn consider(&mut self, id: Id) {
        let node = &self.parsed.outline[id];
        // A public import also serves the modules that see it through a glob.
        let may_be_in_scope =
            self.has(node.module) || self.is_open[node.module] && node.visible_in != node.module;
        let live_if = |is_wanted: bool| is_wanted.then_some(Liveness::Live);
        let liveness = match &node.kind {
            NodeKind::Member => self.member(id),
            _ if self.advice.is_strict => None,
            NodeKind::Impl(header) if header.implements.is_some() => self.implementation(id),
            NodeKind::Trait { .. } if self.is_open[node.module] || self.has(id) => {
                self.used_trait(id)
            }
            NodeKind::Import {
                path,
                is_link: false,
            } if may_be_in_scope => self.imported_trait(id, path),
            NodeKind::Glob { .. } if may_be_in_scope => {
                self.open_sources_of(id);
                live_if(self.is_glob_used(id))
            }
            NodeKind::Opaque => live_if(self.is_open[node.module] || self.names_needed_type(id)),
            NodeKind::Anchor => Some(Liveness::Live),
            _ => None,
        };
        // A template that stays for one call is there for all of them.
        let is_made_anyway = node
            .template
            .is_some_and(|template| self.has(template) && self.has(node.parent));
        if let Some(liveness) = liveness.or(live_if(is_made_anyway)) {
            self.add(id, liveness);
        }
    }

    /// Opens the modules that a glob imports from.
    fn open_sources_of(&mut self, glob: Id) {
        let outline = &self.parsed.outline;
        for source in outline.behind(glob, Space::Type) {
            if outline[source].is_module() && !self.is_open[source] {
                self.is_open[source] = true;
                self.has_changed = true;
            }
        }
    }

    /// Whether a glob imports from a needed node, or from something that the outline does not show.
    fn is_glob_used(&self, glob: Id) -> bool {
        let sources = self.parsed.outline.meanings(glob, Space::Type);
        sources
            .iter()
            .any(|source| source.node().is_none_or(|id| self.has(id)))
    }

    pub(super) fn is_idle(&self, id: Id) -> bool {
        self.advice.idle.contains(&id) && !self.advice.spared.contains(&id)
    }

    fn is_hidden(&self, id: Id) -> bool {
        self.liveness[id] == Some(Liveness::Hidden)
    }

    /// Whether each subject of the impl `id` is needed.
    fn has_subjects(&self, id: Id) -> bool {
        self.subjects[id]
            .iter()
            .all(|namesakes| namesakes.iter().any(|&namesake| self.has(namesake)))
    }

    fn has_hidden_subject(&self, id: Id) -> bool {
        self.subjects[id]
            .iter()
            .flatten()
            .any(|&subject| self.is_hidden(subject))
    }

    /// Whether the impl `id` is for a type in a module `__private`. By custom, such a type serves
    /// only the expansions of its crate's macros, so no variable of the solution has it.
    fn is_for_macros(&self, id: Id) -> bool {
        let Some(types) = self.subjects[id].first() else {
            return false;
        };
        types
            .iter()
            .any(|&subject| self.is_in_private_module(subject))
    }

    /// Whether a module `__private` defines or imports the type `id`.
    fn is_in_private_module(&self, id: Id) -> bool {
        let outline = &self.parsed.outline;
        outline.named(&outline[id].name).any(|binding| {
            outline[outline[binding].module].name == "__private"
                && outline
                    .behind(binding, Space::Type)
                    .any(|target| target == id)
        })
    }

    /// Returns the highest mark among the code that may use the member `id` by its name, or `None`
    /// if no needed code does.
    fn uses(&self, id: Id) -> Option<Liveness> {
        let outline = &self.parsed.outline;
        let parent = self.parsed.outline[id].parent;
        let is_inherent = outline[parent]
            .header()
            .is_some_and(|header| header.implements.is_none());
        let subjects = &self.subjects[parent];
        let fits = |owner: Owner| match owner {
            Owner::Any => !self.advice.is_strict,
            _ if !is_inherent => !self.advice.is_strict,
            Owner::Type(owner) => subjects.first().is_none_or(|types| types.contains(&owner)),
            Owner::Foreign => false,
        };
        let uses = self
            .members
            .get(&outline[id].name)?
            .iter()
            .filter(|(owner, _)| fits(**owner));
        // Hidden code can call an inherent member only on a value of its type. Either that code
        // names the type, which `real_uses` checks, or it takes the value from a variable.
        let hidden_code_may_call = !is_inherent || self.has_hidden_variables;
        let highest = uses.map(|(_, &liveness)| liveness).max()?;
        if hidden_code_may_call {
            Some(highest)
        } else {
            Some(highest.min(Liveness::Idle))
        }
    }

    /// Returns the mark that the uses of the member `id` give it. Returns `None` if there are none,
    /// or if rustc's advice shows that they mean another member of the same name.
    fn real_uses(&self, id: Id) -> Option<Liveness> {
        let node = &self.parsed.outline[id];
        let liveness = if node.name.is_empty() {
            Liveness::Live
        } else {
            self.uses(id)?
        };
        if liveness == Liveness::Hidden || self.has_hidden_subject(node.parent) {
            return Some(Liveness::Hidden);
        }
        (liveness == Liveness::Idle || !self.is_idle(id)).then_some(Liveness::Live)
    }

    /// Returns the mark for a member of an impl or of a trait, or `None` if it is not needed.
    fn member(&self, id: Id) -> Option<Liveness> {
        let outline = &self.parsed.outline;
        let parent = self.parsed.outline[id].parent;
        match outline[parent].header() {
            Some(header) if header.implements.is_none() => {
                self.real_uses(id).filter(|_| self.has_subjects(parent))
            }
            // In an impl of a trait, a member stays unless its declaration is removed.
            Some(_) => {
                let declarations = outline.declarations(id, &self.traits[parent]);
                let is_declared = declarations.is_empty()
                    || declarations
                        .iter()
                        .any(|&declaration| self.has(declaration));
                self.liveness[parent].filter(|_| is_declared)
            }
            None => {
                let is_defined =
                    self.defined.contains(&outline[id].name) || outline[id].is_call_among_members();
                self.real_uses(id)
                    .or(is_defined.then_some(Liveness::Live))
                    .filter(|_| self.has(parent))
            }
        }
    }

    /// Returns the mark for an impl of a trait. The impl is needed when its subjects are, unless
    /// all its functions are idle.
    fn implementation(&self, id: Id) -> Option<Liveness> {
        let outline = &self.parsed.outline;
        let node = &self.parsed.outline[id];
        let header = node.header().filter(|_| self.has_subjects(id))?;
        let may_serve_variable =
            self.has_hidden_variables && self.traits[id].is_empty() && !self.is_for_macros(id);
        if self.has_hidden_subject(id) || may_serve_variable {
            return Some(Liveness::Hidden);
        }
        // A constant has no code, so it counts if its name is used.
        let is_active = |&member: &Id| {
            let has_code =
                outline[member].body.is_some() || outline[member].is_call_among_members();
            if has_code {
                !self.advice.idle.contains(&member)
            } else {
                self.uses(member).is_some()
            }
        };
        let is_idle = node.children.iter().any(|id| self.advice.idle.contains(id))
            && !node.children.iter().any(is_active);
        let is_spared = self.advice.spared.contains(&id)
            || self.required.contains(&(header.trait_name(), &header.type_name))
            // An impl of `Drop` changes when the type's values are moved and dropped.
            || header.trait_name() == "Drop";
        (!is_idle || is_spared).then_some(Liveness::Live)
    }

    /// Records that the type of the impl `id` must also implement the supertraits of its trait.
    pub(super) fn require_supertraits(&mut self, id: Id) {
        let outline: &'a _ = &self.parsed.outline;
        let Some(header) = outline[id].header() else {
            return;
        };
        let of_std = STD_SUPERTRAITS
            .iter()
            .filter(|(name, _)| *name == header.trait_name())
            .map(|(_, supertrait)| *supertrait);
        let of_ours = self.traits[id]
            .iter()
            .flat_map(|&node| match &outline[node].kind {
                NodeKind::Trait { supertraits } => &supertraits[..],
                _ => &[],
            });
        let names = of_std.chain(of_ours.map(String::as_str));
        self.required
            .extend(names.map(|name| (name, &*header.type_name)));
    }

    /// Returns the highest mark among the uses of the members of the trait `id`.
    fn used_trait(&self, id: Id) -> Option<Liveness> {
        self.parsed.outline[id]
            .children
            .iter()
            .filter_map(|&member| self.real_uses(member))
            .max()
    }

    /// Returns the mark for an import that may be of a trait, whose methods can be called only
    /// where it is imported.
    fn imported_trait(&self, id: Id, path: &Path) -> Option<Liveness> {
        let outline = &self.parsed.outline;
        let is_capitalised = !outline[id].name.starts_with(char::is_lowercase);
        let may_be_trait = match &path.segments[..] {
            [krate, module, ..] if krate == "std" || krate == "core" => {
                is_capitalised
                    && !STD_MODULES_WITHOUT_TRAITS
                        .split(' ')
                        .any(|known| known == module)
            }
            // The macros of a judge's crate may expect any of its names to be imported.
            _ => true,
        };
        let liveness = outline
            .meanings(id, Space::Type)
            .into_iter()
            .map(|meaning| match meaning {
                Meaning::Node(node) if matches!(outline[node].kind, NodeKind::Trait { .. }) => {
                    self.used_trait(node)
                }
                Meaning::Node(_) => None,
                Meaning::Foreign => may_be_trait.then_some(Liveness::Live),
                Meaning::Unknown => is_capitalised.then_some(Liveness::Live),
            });
        liveness.max()?
    }

    /// Whether the macro call `id` names a needed type or trait. A macro from outside the bundle
    /// may write an impl for it.
    fn names_needed_type(&self, id: Id) -> bool {
        let tokens = &self.parsed.tokens;
        let outline = &self.parsed.outline;
        let words = tokens
            .indices_in(&outline[id].span)
            .map(|index| tokens.at(index));
        let mut named = words.flat_map(|word| outline.named(word));
        named.any(|node| {
            self.has(node) && matches!(outline[node].kind, NodeKind::Type | NodeKind::Trait { .. })
        })
    }
}
