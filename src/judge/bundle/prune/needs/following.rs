//! Adds what the text of a needed node names.

use super::mentions::{Mention, Mentioned, lone, mentions};
use super::{Needs, Owner, Reading, Sight};
use crate::bundle::prune::outline::{Id, Meaning, NodeKind, Path, ROOT, Space};
use crate::bundle::prune::parsed::ConditionalSpan;
use std::ops::Range;

/// The types that need no import, apart from the numbers. `Vec::new` is none of our `new`s.
const PRELUDE_TYPES: [&str; 4] = ["Box", "Option", "String", "Vec"];

/// The arguments of a call of one of our macros.
struct MacroArguments {
    indices: Range<usize>,
    are_loose: bool,
    are_hidden: bool,
}

impl Needs<'_> {
    /// A node that a macro makes has its text in that macro's call and definition.
    pub(super) fn read_text_of(&mut self, id: Id, reading: Reading) {
        let outline = &self.parsed.outline;
        for text in outline[id]
            .template
            .into_iter()
            .chain([outline.written(id)])
        {
            self.read_later(Reading { text, ..reading });
        }
        let around = outline
            .lineage(id)
            .skip(1)
            .take_while(|&node| outline[node].is_fused);
        // A part of a template that is not one itself.
        for text in around.filter_map(|node| outline[node].template).take(1) {
            self.read_later(Reading { text, ..reading });
        }
    }

    fn read_later(&mut self, reading: Reading) {
        if self.read.insert(reading) {
            self.unread.push(reading);
            self.has_changed = true;
        }
    }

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
        let has_own_scopes = has_body && parsed.habits(reading.text).has_own_scopes;
        let mut calls: Vec<MacroArguments> = Vec::new();
        for mention in mentions.iter() {
            calls.retain(|call| mention.index < call.indices.end);
            let condition = parsed.conditions[mention.index];
            let sight = match condition {
                _ if calls.iter().any(|call| call.are_hidden) => Sight::Hidden,
                ConditionalSpan::None => reading.sight,
                ConditionalSpan::Branch => reading.sight.max(Sight::Idle),
                ConditionalSpan::Item | ConditionalSpan::Part => Sight::Hidden,
            };
            if condition == ConditionalSpan::Part {
                self.hide_variables(reading);
            }
            let reading = Reading { sight, ..reading };
            let is_loose =
                mention.role == Mentioned::Loose || calls.iter().any(|call| call.are_loose);
            // A macro may call or define a member by a name that it is given.
            if let ([name], [_, ..]) = (&mention.path.segments[..], &calls[..]) {
                self.use_member(name, Owner::Any, sight);
                self.has_changed |= self.defined.insert(name.clone());
            }
            calls.extend(self.follow_mention(mention, is_loose, reading));
            if is_loose
                || has_own_scopes && matches!(mention.role, Mentioned::Item | Mentioned::Macro)
            {
                let last = mention.path.segments.len() - 1;
                for (at, name) in mention.path.segments.iter().enumerate() {
                    let is_plain = !is_loose && mention.role == Mentioned::Item && at == last;
                    self.follow_anywhere(name, !is_plain, reading);
                }
            }
        }
    }

    /// If it calls one of our macros, this returns how to read the arguments.
    fn follow_mention(
        &mut self,
        mention: &Mention,
        is_loose: bool,
        reading: Reading,
    ) -> Option<MacroArguments> {
        let (path, next) = (&mention.path, self.parsed.tokens.at(mention.index + 1));
        let may_be_variable =
            !matches!(next, "(" | "::") && path.last().starts_with(char::is_lowercase);
        match mention.role {
            Mentioned::Macro => return self.follow_call(mention, reading),
            Mentioned::Member => self.use_member(path.last(), Owner::Any, reading.sight),
            Mentioned::Defined => self.has_changed |= self.defined.insert(path.last().into()),
            Mentioned::Item if self.advice.is_strict && may_be_variable => {}
            Mentioned::Item | Mentioned::Loose => self.follow_path(path, is_loose, reading),
        }
        None
    }

    /// Hidden code may use the variables around it. Their types are among those that the whole item
    /// leads to. In the solution that would be nearly all code, so there they count as any type.
    fn hide_variables(&mut self, reading: Reading) {
        let item = self.parsed.owners[self.parsed.tokens.index_at(reading.offset)];
        match self.parsed.is_in_library(item) {
            true => self.add(item, Sight::Hidden),
            false => self.has_changed |= !std::mem::replace(&mut self.has_hidden_variables, true),
        }
    }

    /// Adds the imports, the modules and the item on a path. Only a loose one may end in a module.
    pub(super) fn follow_path(&mut self, path: &Path, is_loose: bool, reading: Reading) {
        let outline = &self.parsed.outline;
        // It may be in a rule of a macro that no call takes.
        let is_optional = reading.sight == Sight::Full
            && matches!(outline[reading.text].kind, NodeKind::Macro { .. });
        for space in [Space::Type, Space::Value] {
            let mut steps = Vec::new();
            let meanings = outline.walk(reading.module, path, space, None, &mut steps);
            let is_useless =
                |id: Id| outline[id].is_module() && !is_loose || is_optional && self.is_idle(id);
            if !meanings
                .iter()
                .all(|meaning| meaning.node().is_some_and(is_useless))
            {
                steps
                    .iter()
                    .flatten()
                    .for_each(|&id| self.add(id, reading.sight));
            }
            let is_std = path.is_absolute
                || !steps[0].is_empty()
                || path.segments[0] == "std"
                || PRELUDE_TYPES.contains(&&*path.segments[0]);
            for meaning in meanings
                .into_iter()
                .filter(|_| space == Space::Type && path.segments.len() > 1)
            {
                let owner = match meaning {
                    Meaning::Node(id) if matches!(outline[id].kind, NodeKind::Type) => {
                        Owner::Type(id)
                    }
                    Meaning::Foreign if is_std => Owner::Foreign,
                    _ if path.segments == ["Self", path.last()] => self.owner_around(reading.text),
                    _ if steps.last().is_some_and(|step| !step.is_empty()) => continue,
                    _ => Owner::Any,
                };
                self.use_member(path.last(), owner, reading.sight);
            }
        }
    }

    /// What `Self` is in the text of the node `id`.
    fn owner_around(&self, id: Id) -> Owner {
        let (outline, parent) = (&self.parsed.outline, self.parsed.outline[id].parent);
        let is_own = |other: Id| {
            outline[parent]
                .header()
                .is_some_and(|header| header.type_name == outline[other].name)
        };
        match self.subjects[parent].last().map(Vec::as_slice) {
            Some(&[only]) if is_own(only) && matches!(outline[only].kind, NodeKind::Type) => {
                Owner::Type(only)
            }
            _ => Owner::Any,
        }
    }

    /// Adds all that has this name and can be seen. A plain name is no module and no macro.
    pub(super) fn follow_anywhere(&mut self, name: &str, may_be_anything: bool, reading: Reading) {
        let outline = &self.parsed.outline;
        if self.advice.is_strict {
            return;
        }
        for id in outline.named(name) {
            let is_plain = [Space::Type, Space::Value].iter().any(|&space| {
                outline.meanings(id, space).iter().any(|meaning| {
                    meaning
                        .node()
                        .is_none_or(|other| !outline[other].is_module())
                })
            });
            let is_visible =
                reading.text == ROOT || outline.is_within(reading.module, outline[id].visible_in);
            let is_link = matches!(outline[id].kind, NodeKind::Import { is_link: true, .. });
            let is_namesake = reading.sight == Sight::Full && self.is_idle(id);
            if is_visible && !is_link && !is_namesake && (is_plain || may_be_anything) {
                self.add(id, reading.sight);
                let macros = outline.behind(id, Space::Macro).filter(|_| may_be_anything);
                macros.for_each(|node| {
                    self.enter(
                        node,
                        Reading {
                            is_expanded: false,
                            ..reading
                        },
                    )
                });
            }
        }
        if may_be_anything {
            self.follow_macro(
                &lone(name),
                Reading {
                    is_expanded: false,
                    ..reading
                },
            );
        }
        self.use_member(name, Owner::Any, reading.sight);
        self.has_changed |= self.defined.insert(name.into());
    }

    fn use_member(&mut self, name: &str, owner: Owner, sight: Sight) {
        let owners = self.members.entry(name.into()).or_default();
        if owners.get(&owner) < Some(&sight) {
            owners.insert(owner, sight);
            self.has_changed = true;
        }
    }

    fn follow_call(&mut self, call: &Mention, reading: Reading) -> Option<MacroArguments> {
        let (parsed, tokens) = (self.parsed, &self.parsed.tokens);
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
        let bang = call.index + 2 * call.path.segments.len() - 1;
        let indices = bang + 1
            ..tokens
                .get(bang + 1)
                .filter(|_| tokens.at(bang) == "!")?
                .partner;
        let has_bang_argument = indices
            .clone()
            .any(|index| matches!(tokens.ahead(index), ["!", "," | ";" | ")" | "]" | "}"]));
        let are_loose = has_bang_argument || macros.iter().any(|&node| parsed.habits(node).splices);
        let are_hidden = macros.iter().any(|&node| parsed.habits(node).has_cfg);
        if are_hidden {
            self.hide_variables(reading);
        }
        (!macros.is_empty()).then_some(MacroArguments {
            indices,
            are_loose,
            are_hidden,
        })
    }

    /// Returns the macros that `path` may mean.
    fn follow_macro(&mut self, path: &Path, reading: Reading) -> Vec<Id> {
        let outline = &self.parsed.outline;
        let (mut macros, mut steps) = (outline.macros_in_scope(path, reading.offset), Vec::new());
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
        steps
            .iter()
            .flatten()
            .for_each(|&id| self.add(id, reading.sight));
        macros.iter().for_each(|&id| self.enter(id, reading));
        macros
    }

    /// Adds a macro, and reads it as it is called in `reading`.
    fn enter(&mut self, id: Id, reading: Reading) {
        let outline = &self.parsed.outline;
        self.add(id, Sight::Full);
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
        let templates = outline[id].children.iter().filter(|_| !is_expanded);
        templates.for_each(|&template| self.enter(template, reading));
    }
}
