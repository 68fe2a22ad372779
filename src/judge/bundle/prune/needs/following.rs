//! Adds what the text of a needed node names.

use super::mentions::{Mention, Mentioned, lone, mentions};
use super::{Liveness, Needs, Owner, Reading};
use crate::bundle::prune::outline::{Id, Meaning, NodeKind, Path, ROOT, Space};
use crate::bundle::prune::parsed::ConditionalSpan;
use std::ops::Range;

/// The types that need no import, apart from the numbers. `Vec::new` is none of our `new`s.
const PRELUDE_TYPES: [&str; 4] = ["Box", "Option", "String", "Vec"];

/// The arguments of a call of one of our macros.
struct MacroArguments {
    indices: Range<usize>,
    /// Whether the macro may build a path from them. A name among them is then *loose*: it may mean
    /// any node of that name, in any module.
    are_loose: bool,
    /// Whether the macro may put them under a `#[cfg]`.
    are_hidden: bool,
}

impl Needs<'_> {
    /// Queues the text of a node. A node that a macro makes has its text in that macro's call and
    /// definition.
    pub(super) fn read_text_of(&mut self, id: Id, reading: Reading) {
        let outline = &self.parsed.outline;
        if let Some(text) = outline[id].template {
            self.read_later(Reading { text, ..reading });
        }
        let text = outline.written(id);
        self.read_later(Reading { text, ..reading });

        // The node may also be a part of a larger template.
        let enclosing_template = outline
            .lineage(id)
            .skip(1)
            .take_while(|&node| outline[node].is_fused)
            .find_map(|node| outline[node].template);
        if let Some(text) = enclosing_template {
            self.read_later(Reading { text, ..reading });
        }
    }

    fn read_later(&mut self, reading: Reading) {
        if self.read.insert(reading) {
            self.unread.push(reading);
            self.has_changed = true;
        }
    }

    /// Adds all that one text names.
    pub(super) fn follow(&mut self, reading: Reading) {
        let parsed = self.parsed;
        let cached = self.mentions.entry(reading.text);
        let mentions = cached
            .or_insert_with(|| mentions(parsed, reading.text).into())
            .clone();
        let has_body = !matches!(
            parsed.outline[reading.text].kind,
            NodeKind::Impl(_) | NodeKind::Trait { .. } | NodeKind::Alias(_)
        );
        let has_own_scopes = has_body && parsed.flags(reading.text).has_own_scopes;
        // The macro calls whose arguments enclose the current mention.
        let mut calls: Vec<MacroArguments> = Vec::new();
        for mention in mentions.iter() {
            calls.retain(|call| mention.index < call.indices.end);
            let condition = parsed.conditions[mention.index];
            let liveness = match condition {
                _ if calls.iter().any(|call| call.are_hidden) => Liveness::Hidden,
                ConditionalSpan::None => reading.liveness,
                ConditionalSpan::Branch => reading.liveness.max(Liveness::Idle),
                ConditionalSpan::Item | ConditionalSpan::Part => Liveness::Hidden,
            };
            if condition == ConditionalSpan::Part {
                self.hide_variables(reading);
            }
            let reading = Reading {
                liveness,
                ..reading
            };
            let is_loose =
                mention.role == Mentioned::Loose || calls.iter().any(|call| call.are_loose);
            // A macro may call or define a member by a name that it is given.
            if !calls.is_empty()
                && let [name] = &mention.path.segments[..]
            {
                self.use_member(name, Owner::Any, liveness);
                self.has_changed |= self.defined.insert(name.clone());
            }
            calls.extend(self.follow_mention(mention, is_loose, reading));
            // The outline cannot tell where such a path leads, so each segment is matched by name.
            if is_loose
                || has_own_scopes && matches!(mention.role, Mentioned::Item | Mentioned::Macro)
            {
                let last = mention.path.segments.len() - 1;
                for (position, name) in mention.path.segments.iter().enumerate() {
                    let is_type_or_value =
                        !is_loose && mention.role == Mentioned::Item && position == last;
                    self.follow_anywhere(name, !is_type_or_value, reading);
                }
            }
        }
    }

    /// Adds what one mention names. For a call of one of the bundle's macros, returns how to read
    /// the arguments.
    fn follow_mention(
        &mut self,
        mention: &Mention,
        is_loose: bool,
        reading: Reading,
    ) -> Option<MacroArguments> {
        let path = &mention.path;
        let next = self.parsed.tokens.at(mention.index + 1);
        let may_be_variable =
            !matches!(next, "(" | "::") && path.last().starts_with(char::is_lowercase);
        match mention.role {
            Mentioned::Macro => return self.follow_call(mention, reading),
            Mentioned::Member => self.use_member(path.last(), Owner::Any, reading.liveness),
            Mentioned::Defined => self.has_changed |= self.defined.insert(path.last().into()),
            Mentioned::Item if self.advice.is_strict && may_be_variable => {}
            Mentioned::Item | Mentioned::Loose => self.follow_path(path, is_loose, reading),
        }
        None
    }

    /// Records that hidden code may use the variables around it.
    ///
    /// The types of those variables are among those that the whole item leads to, so a library's
    /// item is marked as hidden. In the solution that would mark nearly all code, so there the
    /// variables count as being of any type.
    fn hide_variables(&mut self, reading: Reading) {
        let item = self.parsed.owners[self.parsed.tokens.index_at(reading.offset)];
        if self.parsed.is_in_library(item) {
            self.add(item, Liveness::Hidden);
        } else if !self.has_hidden_variables {
            self.has_hidden_variables = true;
            self.has_changed = true;
        }
    }

    /// Adds the imports, the modules and the item on a path. Only a loose one may end in a module.
    pub(super) fn follow_path(&mut self, path: &Path, is_loose: bool, reading: Reading) {
        let outline = &self.parsed.outline;
        // The path may be in a rule of a macro that no call uses.
        let is_optional = reading.liveness == Liveness::Live
            && matches!(outline[reading.text].kind, NodeKind::Macro { .. });
        for space in [Space::Type, Space::Value] {
            let mut steps = Vec::new();
            let meanings = outline.walk(reading.module, path, space, None, &mut steps);
            let is_useless = |id: Id| {
                (outline[id].is_module() && !is_loose) || (is_optional && self.is_idle(id))
            };
            let leads_nowhere = meanings
                .iter()
                .all(|meaning| meaning.node().is_some_and(is_useless));
            if !leads_nowhere {
                for &id in steps.iter().flatten() {
                    self.add(id, reading.liveness);
                }
            }
            if space == Space::Type && path.segments.len() > 1 {
                self.use_last_segment(path, &meanings, &steps, reading);
            }
        }
    }

    /// Records that `path` may end in a member, as `Heap::new` does. `meanings` and `steps` come
    /// from walking the path as a type.
    fn use_last_segment(
        &mut self,
        path: &Path,
        meanings: &[Meaning],
        steps: &[Vec<Id>],
        reading: Reading,
    ) {
        let outline = &self.parsed.outline;
        let is_std = path.is_absolute
            || !steps[0].is_empty()
            || path.segments[0] == "std"
            || PRELUDE_TYPES.contains(&&*path.segments[0]);
        for &meaning in meanings {
            let owner = match meaning {
                Meaning::Node(id) if matches!(outline[id].kind, NodeKind::Type) => Owner::Type(id),
                Meaning::Foreign if is_std => Owner::Foreign,
                _ if path.segments == ["Self", path.last()] => self.owner_around(reading.text),
                _ if steps.last().is_some_and(|step| !step.is_empty()) => continue,
                _ => Owner::Any,
            };
            self.use_member(path.last(), owner, reading.liveness);
        }
    }

    /// What `Self` is in the text of the node `id`.
    fn owner_around(&self, id: Id) -> Owner {
        let outline = &self.parsed.outline;
        let parent = outline[id].parent;
        if let Some(&[only]) = self.subjects[parent].last().map(Vec::as_slice)
            && let Some(header) = outline[parent].header()
            && header.type_name == outline[only].name
            && matches!(outline[only].kind, NodeKind::Type)
        {
            Owner::Type(only)
        } else {
            Owner::Any
        }
    }

    /// Adds every visible node that has this name. Modules and macros count only if the name
    /// `may_be_anything`.
    pub(super) fn follow_anywhere(&mut self, name: &str, may_be_anything: bool, reading: Reading) {
        let outline = &self.parsed.outline;
        if self.advice.is_strict {
            return;
        }
        for id in outline.named(name) {
            let is_visible =
                reading.text == ROOT || outline.is_within(reading.module, outline[id].visible_in);
            let is_link = matches!(outline[id].kind, NodeKind::Import { is_link: true, .. });
            let is_ruled_out = reading.liveness == Liveness::Live && self.is_idle(id);
            if !is_visible || is_link || is_ruled_out {
                continue;
            }
            if may_be_anything {
                self.add(id, reading.liveness);
                for definition in outline.behind(id, Space::Macro) {
                    self.enter(definition, reading.unexpanded());
                }
            } else if self.may_be_type_or_value(id) {
                self.add(id, reading.liveness);
            }
        }
        if may_be_anything {
            self.follow_macro(&lone(name), reading.unexpanded());
        }
        self.use_member(name, Owner::Any, reading.liveness);
        self.has_changed |= self.defined.insert(name.into());
    }

    /// Whether the node is, or imports, something other than a module or a macro.
    fn may_be_type_or_value(&self, id: Id) -> bool {
        let outline = &self.parsed.outline;
        [Space::Type, Space::Value]
            .into_iter()
            .flat_map(|space| outline.meanings(id, space))
            .any(|meaning| meaning.node().is_none_or(|node| !outline[node].is_module()))
    }

    fn use_member(&mut self, name: &str, owner: Owner, liveness: Liveness) {
        let owners = self.members.entry(name.into()).or_default();
        if owners.get(&owner) < Some(&liveness) {
            owners.insert(owner, liveness);
            self.has_changed = true;
        }
    }

    /// Adds the macros that `call` may mean. If the bundle has any, returns how to read the
    /// arguments.
    fn follow_call(&mut self, call: &Mention, reading: Reading) -> Option<MacroArguments> {
        let parsed = self.parsed;
        let tokens = &parsed.tokens;
        let first =
            call.index - usize::from(call.path.is_absolute || tokens.before(call.index, 1) == "$");
        let expanded = [first, call.index]
            .iter()
            .find_map(|&position| parsed.outline.expanded.get(&tokens[position].span.start));
        let reading = Reading {
            is_expanded: reading.is_expanded && expanded.is_some(),
            ..reading
        };
        let mut macros = self.follow_macro(&call.path, reading);
        for &id in expanded.into_iter().flatten() {
            self.enter(id, reading);
            macros.push(id);
        }
        // A path of n segments has 2n - 1 tokens, and the `!` comes next.
        let bang = call.index + 2 * call.path.segments.len() - 1;
        if tokens.at(bang) != "!" {
            return None;
        }
        let indices = bang + 1..tokens.get(bang + 1)?.partner;
        let has_bang_argument = indices
            .clone()
            .any(|index| matches!(tokens.ahead(index), ["!", "," | ";" | ")" | "]" | "}"]));
        let are_loose = has_bang_argument || macros.iter().any(|&node| parsed.flags(node).splices);
        let are_hidden = macros.iter().any(|&node| parsed.flags(node).has_cfg);
        if are_hidden {
            self.hide_variables(reading);
        }
        (!macros.is_empty()).then_some(MacroArguments {
            indices,
            are_loose,
            are_hidden,
        })
    }

    /// Adds the macros that `path` may mean, and returns them.
    fn follow_macro(&mut self, path: &Path, reading: Reading) -> Vec<Id> {
        let outline = &self.parsed.outline;
        let mut macros = outline.macros_in_scope(path, reading.offset);
        let mut steps = Vec::new();
        if macros
            .iter()
            .all(|&node| self.parsed.is_under_cfg(node) || outline[node].is_fused)
        {
            let meanings = outline.walk(reading.module, path, Space::Macro, None, &mut steps);
            let is_macro = |&id: &Id| matches!(outline[id].kind, NodeKind::Macro { .. });
            macros.extend(
                meanings
                    .into_iter()
                    .filter_map(Meaning::node)
                    .filter(is_macro),
            );
        }
        for &id in steps.iter().flatten() {
            self.add(id, reading.liveness);
        }
        for &id in &macros {
            self.enter(id, reading);
        }
        macros
    }

    /// Adds a macro, and reads it as it is called in `reading`.
    fn enter(&mut self, id: Id, reading: Reading) {
        let outline = &self.parsed.outline;
        self.add(id, Liveness::Live);
        if self.advice.is_strict {
            return;
        }
        let is_expanded = reading.is_expanded && !outline[id].is_fused;
        self.read_text_of(
            id,
            Reading {
                is_expanded,
                ..reading
            },
        );
        if !is_expanded {
            for &template in &outline[id].children {
                self.enter(template, reading);
            }
        }
    }
}
