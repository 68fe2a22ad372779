//! Adds what needed code can use without a path to it.

use super::{Needs, Owner, Sight};
use crate::bundle::prune::outline::{Id, Meaning, NodeKind, Path, Space};

/// The traits of std that have a supertrait with methods, each with that one.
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
    pub(super) fn consider(&mut self, id: Id) {
        let (outline, node) = (&self.parsed.outline, &self.parsed.outline[id]);
        // A public import also serves the modules that see it through a glob.
        let is_at_hand =
            self.has(node.module) || self.is_open[node.module] && node.visible_in != node.module;
        let full_if = |is_wanted: bool| is_wanted.then_some(Sight::Full);
        let sight = match &node.kind {
            NodeKind::Member => self.member(id),
            _ if self.advice.is_strict => None,
            NodeKind::Impl(header) if header.implements.is_some() => self.implementation(id),
            NodeKind::Trait { .. } if self.is_open[node.module] || self.has(id) => {
                self.used_trait(id)
            }
            NodeKind::Import {
                path,
                is_link: false,
            } if is_at_hand => self.imported_trait(id, path),
            NodeKind::Glob { .. } if is_at_hand => {
                for source in outline
                    .behind(id, Space::Type)
                    .filter(|&node| outline[node].is_module())
                {
                    self.has_changed |= !std::mem::replace(&mut self.is_open[source], true);
                }
                let sources = outline.meanings(id, Space::Type);
                full_if(
                    sources
                        .iter()
                        .any(|meaning| meaning.node().is_none_or(|other| self.has(other))),
                )
            }
            NodeKind::Opaque => full_if(self.is_open[node.module] || self.names_needed_type(id)),
            NodeKind::Anchor => Some(Sight::Full),
            _ => None,
        };
        // A template that stays for one call is there for all of them.
        let is_made_anyway = node
            .template
            .is_some_and(|template| self.has(template) && self.has(node.parent));
        if let Some(sight) = sight.or(full_if(is_made_anyway)) {
            self.add(id, sight);
        }
    }

    pub(super) fn is_idle(&self, id: Id) -> bool {
        self.advice.idle.contains(&id) && !self.advice.spared.contains(&id)
    }

    fn is_hidden(&self, id: Id) -> bool {
        self.sights[id] == Some(Sight::Hidden)
    }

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
        let outline = &self.parsed.outline;
        self.subjects[id]
            .first()
            .into_iter()
            .flatten()
            .any(|&subject| {
                let mut namesakes = outline.named(&outline[subject].name);
                namesakes.any(|other| {
                    outline[outline[other].module].name == "__private"
                        && outline
                            .behind(other, Space::Type)
                            .any(|meant| meant == subject)
                })
            })
    }

    /// The least sight of the code that may mean the member `id` by its name.
    fn uses(&self, id: Id) -> Option<Sight> {
        let (outline, parent) = (&self.parsed.outline, self.parsed.outline[id].parent);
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
        // Hidden code has a value of our type only if it names that type, or has variables.
        let is_in_reach = !is_inherent || self.has_hidden_variables;
        uses.map(|(_, &sight)| {
            if is_in_reach {
                sight
            } else {
                sight.min(Sight::Idle)
            }
        })
        .max()
    }

    /// As `uses`, for a member that is not just a namesake of what the code runs.
    fn real_uses(&self, id: Id) -> Option<Sight> {
        let node = &self.parsed.outline[id];
        let sight = if node.name.is_empty() {
            Sight::Full
        } else {
            self.uses(id)?
        };
        if sight == Sight::Hidden || self.has_hidden_subject(node.parent) {
            return Some(Sight::Hidden);
        }
        (sight == Sight::Idle || !self.is_idle(id)).then_some(Sight::Full)
    }

    fn member(&self, id: Id) -> Option<Sight> {
        let (outline, parent) = (&self.parsed.outline, self.parsed.outline[id].parent);
        match outline[parent].header() {
            Some(header) if header.implements.is_none() => {
                self.real_uses(id).filter(|_| self.has_subjects(parent))
            }
            Some(_) => {
                let declarations = outline.declarations(id, &self.traits[parent]);
                let is_declared = declarations.is_empty()
                    || declarations
                        .iter()
                        .any(|&declaration| self.has(declaration));
                self.sights[parent].filter(|_| is_declared)
            }
            None => {
                let is_defined =
                    self.defined.contains(&outline[id].name) || outline[id].is_call_among_members();
                self.real_uses(id)
                    .or(is_defined.then_some(Sight::Full))
                    .filter(|_| self.has(parent))
            }
        }
    }

    /// An impl of a trait is wanted by its subjects, unless all its functions are idle.
    fn implementation(&self, id: Id) -> Option<Sight> {
        let (outline, node) = (&self.parsed.outline, &self.parsed.outline[id]);
        let header = node.header().filter(|_| self.has_subjects(id))?;
        let may_serve_variable =
            self.has_hidden_variables && self.traits[id].is_empty() && !self.is_for_macros(id);
        if self.has_hidden_subject(id) || may_serve_variable {
            return Some(Sight::Hidden);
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
            // That a type has it changes when its values are moved and dropped.
            || header.trait_name() == "Drop";
        (!is_idle || is_spared).then_some(Sight::Full)
    }

    pub(super) fn require_supertraits(&mut self, id: Id) {
        let outline: &'a _ = &self.parsed.outline;
        let Some(header) = outline[id].header() else {
            return;
        };
        let of_std = STD_SUPERTRAITS
            .iter()
            .filter(|(name, _)| *name == header.trait_name())
            .map(|(_, supertraits)| *supertraits);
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

    fn used_trait(&self, id: Id) -> Option<Sight> {
        self.parsed.outline[id]
            .children
            .iter()
            .filter_map(|&member| self.real_uses(member))
            .max()
    }

    /// A trait's methods can be called only where it is imported.
    fn imported_trait(&self, id: Id, path: &Path) -> Option<Sight> {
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
        let sights = outline
            .meanings(id, Space::Type)
            .into_iter()
            .map(|meaning| match meaning {
                Meaning::Node(it) if matches!(outline[it].kind, NodeKind::Trait { .. }) => {
                    self.used_trait(it)
                }
                Meaning::Node(_) => None,
                Meaning::Foreign => may_be_trait.then_some(Sight::Full),
                Meaning::Unknown => is_capitalised.then_some(Sight::Full),
            });
        sights.max()?
    }

    /// A macro that is not ours may implement something for a type, or a trait, that it is given.
    fn names_needed_type(&self, id: Id) -> bool {
        let (tokens, outline) = (&self.parsed.tokens, &self.parsed.outline);
        let words = tokens
            .indices_in(&outline[id].span)
            .map(|index| tokens.at(index));
        let mut named = words.flat_map(|word| outline.named(word));
        named.any(|node| {
            self.has(node) && matches!(outline[node].kind, NodeKind::Type | NodeKind::Trait { .. })
        })
    }
}
