//! Works out which nodes the program may need.
//!
//! It rests on one fact: code can use an item only by spelling its name and its module's. So a
//! node is needed once needed code spells both, unless rustc has called it dead and nothing has
//! revived it. Two things have no name to spell. An impl is needed once all its subjects are, and a
//! trait is needed once one of its members is spelled.

use super::callers::Callers;
use super::headers::Header;
use super::mentions::{Mentions, Role};
use super::outline::{Id, Kind, Outline, ROOT};
use super::resolve::{Space, Target};
use super::revival::Revival;
use std::collections::HashSet;

/// What is known beyond the text.
#[derive(Default)]
pub struct Knowledge<'a> {
    /// Names that something outside the text spells, or that an error asked for.
    pub demanded: HashSet<&'a str>,
    /// A module that stays whole, but for its imports.
    pub whole: Option<Id>,
    /// What rustc found unused.
    pub dead: HashSet<Id>,
    /// The nodes that failed to compile without something that rustc had called dead.
    pub faulty: HashSet<Id>,
    /// What a bundle that compiled did without. It never comes back.
    pub gone: HashSet<Id>,
}

pub struct Needs<'a> {
    outline: &'a Outline,
    mentions: &'a Mentions<'a>,
    headers: &'a [Header],
    knowledge: &'a Knowledge<'a>,
    spelled: HashSet<(&'a str, Role)>,
    callers: Callers<'a>,
    revival: Revival<'a>,
    /// By node. An import in here may still turn out to lead nowhere.
    is_needed: Vec<bool>,
    /// By node: whether it is a module that needed code can name.
    is_open: Vec<bool>,
}

const NAMING_ROLES: [Role; 4] = [Role::Item, Role::Macro, Role::Invoked, Role::Imported];

impl<'a> Needs<'a> {
    /// By node, whether it is needed.
    pub fn find(
        outline: &'a Outline,
        mentions: &'a Mentions,
        headers: &'a [Header],
        knowledge: &'a Knowledge,
    ) -> Vec<bool> {
        let nothing = vec![false; outline.nodes.len()];
        let roles = [Role::Item, Role::Member, Role::Macro];
        let mut needs = Self {
            outline,
            mentions,
            headers,
            knowledge,
            spelled: knowledge
                .demanded
                .iter()
                .flat_map(|&it| roles.map(|role| (it, role)))
                .collect(),
            callers: Callers::default(),
            revival: Revival::new(outline, mentions, &knowledge.demanded),
            is_needed: nothing.clone(),
            is_open: nothing,
        };
        needs.add(ROOT);
        loop {
            let before = needs.progress();
            outline.ids().filter(|id| !knowledge.gone.contains(id)).for_each(|id| needs.update(id));
            if needs.progress() == before {
                return needs.is_needed;
            }
        }
    }

    /// Everything only grows, so equal counts mean that a pass changed nothing.
    fn progress(&self) -> usize {
        let flags = [&self.is_needed, &self.is_open].into_iter().flatten();
        self.spelled.len() + self.revival.size() + flags.filter(|&&flag| flag).count()
    }

    fn update(&mut self, id: Id) {
        let node = &self.outline[id];
        if matches!(node.kind, Kind::Module) {
            self.is_open[id] |= self.is_open[node.module] && self.is_spelled(id, Role::Item);
        }
        if !self.is_needed[id] && self.is_wanted(id) {
            match node.is_import() && !node.is_fused {
                true => self.is_needed[id] = true,
                false => self.add(id),
            }
        }
        if !self.is_needed[id] {
            return;
        }
        if node.is_import() {
            self.spell_import(id);
        }
        if self.is_uncounted(id) {
            self.revival.follow(id);
        }
    }

    /// Adds a node, with all that is around it or fused to it.
    fn add(&mut self, id: Id) {
        if std::mem::replace(&mut self.is_needed[id], true) {
            return;
        }
        let (outline, node) = (self.outline, &self.outline[id]);
        self.is_open[id] = matches!(node.kind, Kind::Module);
        self.spelled.extend(self.mentions.of[id].iter().map(|it| (it.name, it.role)));
        self.callers.add(outline, self.mentions, id);
        self.revival.follow_conditional(id);
        let is_in_impl =
            matches!(outline[node.parent].kind, Kind::Impl { implements: Some(_), .. });
        if is_in_impl && (node.is_fused || self.headers[node.parent].traits.is_empty()) {
            self.spelled.insert((&node.name, Role::Defined));
        }
        self.add(node.parent);
        outline.children(id).filter(|&child| outline[child].is_fused).for_each(|it| self.add(it));
    }

    fn is_spelled(&self, id: Id, role: Role) -> bool {
        self.spelled.contains(&(&*self.outline[id].name, role))
    }

    fn is_dead(&self, id: Id) -> bool {
        self.knowledge.dead.contains(&id) && !self.revival.covers(id)
    }

    fn is_wanted(&self, id: Id) -> bool {
        let (outline, node) = (self.outline, &self.outline[id]);
        let is_whole = self.knowledge.whole.is_some_and(|whole| outline.is_within(id, whole));
        let is_at_hand = self.is_open[node.module] && !self.is_dead(id);
        match &node.kind {
            Kind::Import { is_link: true, .. } if outline.is_void_link(id) => false,
            Kind::Import { .. } => {
                is_at_hand
                    && (NAMING_ROLES.iter().any(|&it| self.is_spelled(id, it))
                        || self.serves_unnamed(id))
            }
            Kind::Glob { .. } => is_at_hand,
            Kind::List => false,
            _ if is_whole => true,
            Kind::Macro { is_procedural, .. } => {
                let role = if *is_procedural { Role::Invoked } else { Role::Macro };
                self.is_spelled(id, role)
                    && !self.is_dead(id)
                    && self.callers.reach(outline, self.mentions, id)
            }
            Kind::Anchor => true,
            Kind::Module => self.is_open[id] && self.is_spelled(id, Role::Imported),
            Kind::Trait => {
                is_at_hand && (self.is_spelled(id, Role::Item) || self.has_used_member(id))
            }
            Kind::Type | Kind::Alias { .. } | Kind::Value => {
                is_at_hand && self.is_spelled(id, Role::Item)
            }
            Kind::Impl { implements, .. } => implements.is_some() && self.has_subjects(id),
            Kind::Member => self.is_member_wanted(id),
            Kind::Expansion => false,
            // It may implement something for a type that it is given.
            Kind::Opaque => is_at_hand || self.names_needed_type(id),
        }
    }

    fn is_member_wanted(&self, id: Id) -> bool {
        let (outline, parent) = (self.outline, self.outline[id].parent);
        match outline[parent].kind {
            Kind::Impl { implements: None, .. } => {
                self.is_used_member(id) && self.has_subjects(parent)
            }
            Kind::Impl { .. } => {
                let mut declarations = self.declarations(id).peekable();
                self.is_needed[parent]
                    && (declarations.peek().is_none() || declarations.any(|it| self.is_needed[it]))
            }
            _ => {
                self.is_needed[parent]
                    && (self.is_used_member(id) || self.is_spelled(id, Role::Defined))
            }
        }
    }

    /// Where our traits declare the member `id` of an impl.
    fn declarations(&self, id: Id) -> impl Iterator<Item = Id> {
        let traits = self.headers[self.outline[id].parent].traits.iter();
        let members = traits.flat_map(|&it| self.outline.children(it));
        members.filter(move |&it| self.outline[it].name == self.outline[id].name)
    }

    fn is_used_member(&self, id: Id) -> bool {
        self.outline[id].name.is_empty() || self.is_spelled(id, Role::Member) && !self.is_dead(id)
    }

    fn has_used_member(&self, id: Id) -> bool {
        self.outline.children(id).any(|member| self.is_used_member(member))
    }

    fn has_subjects(&self, id: Id) -> bool {
        self.headers[id].subjects.iter().all(|group| group.iter().any(|&it| self.is_needed[it]))
    }

    fn names_needed_type(&self, id: Id) -> bool {
        let mut named = self.mentions.of[id].iter().flat_map(|it| self.outline.named(it.name));
        named.any(|it| self.is_needed[it] && matches!(self.outline[it].kind, Kind::Type))
    }

    /// Whether the import `id` may be used without its name, as a trait is by its methods.
    fn serves_unnamed(&self, id: Id) -> bool {
        let node = &self.outline[id];
        let is_capitalised = !node.name.starts_with(char::is_lowercase);
        let is_std = matches!(&node.kind, Kind::Import { path, .. } if path.segments[0] == "std");
        self.outline.routes[&id].targets(Space::Type).iter().any(|target| match *target {
            Target::Node(it) => {
                matches!(self.outline[it].kind, Kind::Trait) && self.has_used_member(it)
            }
            // The macros of a judge's crate may expect any of its names to be imported.
            Target::Foreign => is_capitalised || !is_std,
            Target::Unknown => is_capitalised,
        })
    }

    /// Spells the modules on an import's path, and its last name in each role that its own has.
    fn spell_import(&mut self, id: Id) {
        let node = &self.outline[id];
        let (Kind::Import { path, .. } | Kind::Glob { path }) = &node.kind else { return };
        let Some((last, modules)) = path.segments.split_last() else { return };
        // A fused import cannot be dropped, so all that it names must stay.
        let is_firm = node.is_fused;
        for role in NAMING_ROLES {
            let is_implied = match role {
                Role::Item => node.name.is_empty() || self.serves_unnamed(id) || is_firm,
                Role::Macro | Role::Imported => is_firm,
                _ => false,
            };
            if is_implied || self.is_spelled(id, role) {
                self.spelled.insert((last, role));
            }
        }
        self.callers.imported.extend(self.outline.macros_behind(id));
        self.spelled.extend(modules.iter().map(|name| (&**name, Role::Item)));
    }

    /// Whether the node stays although rustc may have counted nothing in it as a use.
    fn is_uncounted(&self, id: Id) -> bool {
        let was_dead = |id: &Id| self.knowledge.dead.contains(id);
        let lacked_subject =
            |id: Id| self.headers[id].subjects.iter().any(|group| group.iter().all(was_dead));
        let node = &self.outline[id];
        match node.kind {
            _ if was_dead(&id) || self.knowledge.faulty.contains(&id) => true,
            _ if node.is_import() => {
                node.is_fused || self.mentions.is_conditional[id] || self.revival.covers(id)
            }
            Kind::Member => {
                lacked_subject(node.parent) || self.declarations(id).any(|it| was_dead(&it))
            }
            _ => lacked_subject(id),
        }
    }
}
