//! Which macros the needed code may call. Libraries give one name to many macros that are not
//! exported, so for these the place of the call counts too.

use super::mentions::{Mentions, Role};
use super::outline::{Id, Kind, Outline};
use std::collections::{BTreeMap, HashSet};

#[derive(Default)]
pub struct Callers<'a> {
    /// Each word that may call a macro, by the index of its token.
    direct: BTreeMap<usize, &'a str>,
    /// The same in the bodies of macros, which count wherever those are called.
    relayed: HashSet<&'a str>,
    /// The macros that needed imports lead to.
    pub imported: HashSet<Id>,
}

impl<'a> Callers<'a> {
    /// Notes the calls in a node that has become needed.
    pub fn add(&mut self, outline: &Outline, mentions: &Mentions<'a>, id: Id) {
        let calls = mentions.of[id].iter().filter(|mention| mention.role == Role::Macro);
        match outline[id].kind {
            Kind::Macro { .. } => self.relayed.extend(calls.map(|call| call.name)),
            _ => self.direct.extend(calls.map(|call| (call.index, call.name))),
        }
    }

    /// Whether the macro `id`, whose name is spelled somewhere, is within reach of that place.
    pub fn reach(&self, outline: &Outline, mentions: &Mentions, id: Id) -> bool {
        let Some(scope) = mentions.macro_scopes.get(&id) else { return true };
        let name = &*outline[id].name;
        let is_relayed = self.relayed.contains(name);
        self.imported.contains(&id)
            || self.direct.range(scope.clone()).any(|(_, called)| is_relayed || *called == name)
    }
}
