//! Overrules rustc's verdict for what is used by code that it did not count.
//!
//! That is code under a `cfg` which may be on at the judge, and dead code that cannot be cut, such
//! as one of two methods that a macro call makes. Whatever such code may refer to is *revived*: by
//! its path where that can be followed, and otherwise by its name.

use super::mentions::{Mention, Mentions, Role};
use super::outline::{Id, Kind, Outline};
use super::resolve::{Space, Target};
use std::collections::HashSet;

pub struct Revival<'a> {
    outline: &'a Outline,
    mentions: &'a Mentions<'a>,
    nodes: HashSet<Id>,
    names: HashSet<&'a str>,
    member_names: HashSet<&'a str>,
    /// Each node that was followed whole, with the module that it was read in.
    followed: HashSet<(Id, Id)>,
}

impl<'a> Revival<'a> {
    /// The `demanded` names are revived from the start.
    pub fn new(outline: &'a Outline, mentions: &'a Mentions, demanded: &HashSet<&'a str>) -> Self {
        let (names, member_names) = (demanded.clone(), demanded.clone());
        Self {
            outline,
            mentions,
            nodes: HashSet::new(),
            names,
            member_names,
            followed: HashSet::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.nodes.len() + self.names.len() + self.member_names.len()
    }

    pub fn covers(&self, id: Id) -> bool {
        let node = &self.outline[id];
        let names =
            if matches!(node.kind, Kind::Member) { &self.member_names } else { &self.names };
        // A variant needs its enum, and a method its trait.
        let covers_part = || self.outline.children(id).any(|part| self.covers(part));
        self.nodes.contains(&id)
            || names.contains(&*node.name)
            || matches!(node.kind, Kind::Type | Kind::Trait) && covers_part()
    }

    /// Revives what the parts of a node under a `cfg` refer to.
    pub fn follow_conditional(&mut self, id: Id) {
        for mention in self.mentions.of[id].iter().filter(|it| it.is_conditional) {
            self.follow_mention(id, self.outline[id].module, mention);
        }
    }

    /// Revives all that a node refers to.
    pub fn follow(&mut self, id: Id) {
        let outline = self.outline;
        match outline.routes.get(&id) {
            Some(route) => self.nodes.extend(route.steps.iter().flatten()),
            None => {
                // A fused node has no text of its own.
                let owner = outline.lineage(id).find(|&it| !outline[it].is_fused).unwrap_or(id);
                self.follow_in(owner, outline[id].module);
            }
        }
    }

    /// The body of a macro is read in the module that calls it.
    fn follow_in(&mut self, id: Id, module: Id) {
        if self.followed.insert((id, module)) {
            self.mentions.of[id].iter().for_each(|it| self.follow_mention(id, module, it));
        }
    }

    fn follow_mention(&mut self, owner: Id, module: Id, mention: &Mention<'a>) {
        let outline = self.outline;
        let spaces = match mention.role {
            Role::Item => &[Space::Type, Space::Value][..],
            Role::Macro => &[Space::Macro],
            Role::Member | Role::Defined => {
                self.member_names.insert(mention.name);
                return;
            }
            Role::Invoked | Role::Imported => return,
        };
        let mut found = Vec::new();
        let path = self.mentions.path_of(owner, mention);
        for &space in spaces {
            if let Some(path) = &path {
                let mut steps = Vec::new();
                found.extend(outline.walk(module, path, space, None, &mut steps));
                self.nodes.extend(steps.into_iter().flatten());
            }
        }
        let mut nodes: Vec<_> = found.iter().copied().filter_map(Target::node).collect();
        // A macro may put a word that it is given, or one of its own, at the end of any path.
        let is_loose = mention.is_in_macro || found.contains(&Target::Unknown);
        if path.is_none() || nodes.is_empty() && is_loose {
            self.names.insert(mention.name);
        }
        if mention.role == Role::Macro {
            nodes.extend(outline.named(mention.name).flat_map(|it| outline.macros_behind(it)));
            nodes.retain(|&it| matches!(outline[it].kind, Kind::Macro { .. }));
            nodes.iter().for_each(|&it| self.follow_in(it, module));
        }
        self.nodes.extend(nodes);
    }
}
