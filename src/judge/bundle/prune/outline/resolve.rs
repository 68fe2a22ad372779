//! Follows paths by Rust's rules: a module's own items and imports come first, then its globs,
//! and last the names of crates.

use super::{Id, Meaning, NodeKind, Outline, Path, ROOT, Resolution, Space};
use std::collections::HashSet;

/// Imports settle in as many passes as their longest chain has steps.
const MOST_PASSES: usize = 64;

/// One search for a name.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    name: &'a str,
    space: Space,
    /// The module whose code has the path.
    from: Id,
    /// The import that asks, which cannot lead to itself.
    asker: Option<Id>,
}

impl Outline {
    /// Finds where each import leads. Imports depend on each other, so this repeats until no route
    /// changes.
    pub(super) fn resolve_imports(&mut self) {
        for _ in 0..MOST_PASSES {
            let mut has_changed = false;
            for id in self.ids() {
                if let NodeKind::Import { path, .. } | NodeKind::Glob { path } = &self[id].kind {
                    let route = self.route(id, path);
                    has_changed |= self.routes.get(&id) != Some(&route);
                    self.routes.insert(id, route);
                }
            }
            if !has_changed {
                return;
            }
        }
    }

    fn route(&self, id: Id, path: &Path) -> Resolution {
        let mut route = Resolution::default();
        let is_glob = matches!(self[id].kind, NodeKind::Glob { .. });
        let spaces = [Space::Type, Space::Value, Space::Macro];
        for space in spaces
            .into_iter()
            .filter(|&space| space == Space::Type || !is_glob)
        {
            route.meanings[space as usize] =
                self.walk(self[id].module, path, space, Some(id), &mut route.steps);
        }
        let macros = self.macros_in_scope(path, self[id].span.start);
        if !macros.is_empty() {
            route.meanings[Space::Macro as usize] =
                macros.iter().copied().map(Meaning::Node).collect();
            route.steps[0].extend(macros);
        }
        // A name that is ours in one space is not also something else in the others.
        if let Some(last) = route.steps.last().filter(|last| !last.is_empty()) {
            let passed_on: Vec<_> = last
                .iter()
                .flat_map(|&node| self.meanings(node, Space::Type))
                .collect();
            for meanings in &mut route.meanings {
                meanings.retain(|meaning| meaning.node().is_some() || passed_on.contains(meaning));
            }
        }
        route
    }

    pub fn resolve(&self, module: Id, path: &Path, space: Space) -> Vec<Meaning> {
        self.walk(module, path, space, None, &mut Vec::new())
    }

    /// Returns what `path` means in `module`, and adds the bindings of each segment to `steps`.
    /// `asker` is the import that has the path, if there is one.
    pub fn walk(
        &self,
        module: Id,
        path: &Path,
        space: Space,
        asker: Option<Id>,
        steps: &mut Vec<Vec<Id>>,
    ) -> Vec<Meaning> {
        steps.resize(path.segments.len(), Vec::new());
        let start = if path.is_absolute {
            Meaning::Foreign
        } else {
            Meaning::Node(module)
        };
        let mut reached = vec![start];
        for (index, name) in path.segments.iter().enumerate() {
            let space = if index + 1 == path.segments.len() {
                space
            } else {
                Space::Type
            };
            let mut next = Vec::new();
            for meaning in reached {
                let Some(scope) = meaning.node().filter(|&id| self[id].is_module()) else {
                    // A variant or an associated item is part of its type.
                    next.push(meaning);
                    continue;
                };
                let bindings = match &**name {
                    "crate" => vec![ROOT],
                    "self" => vec![scope],
                    "super" => vec![self[scope].module],
                    _ => {
                        // In edition 2015, an import's head comes after `self`.
                        let is_head = path.segments[..index].iter().all(|word| word == "self");
                        let lookup = Lookup {
                            name,
                            space,
                            from: module,
                            asker,
                        };
                        self.look_up(scope, lookup, is_head)
                    }
                };
                if bindings.is_empty() {
                    next.push(if index == 0 {
                        Meaning::Foreign
                    } else {
                        Meaning::Unknown
                    });
                }
                next.extend(
                    bindings
                        .iter()
                        .flat_map(|&binding| self.meanings(binding, space)),
                );
                steps[index].extend(bindings);
            }
            next.sort();
            next.dedup();
            reached = next;
        }
        reached
    }

    /// What the node `id` makes its name mean in `space`.
    pub fn meanings(&self, id: Id, space: Space) -> Vec<Meaning> {
        let own_space = match self[id].kind {
            NodeKind::Import { .. } | NodeKind::Glob { .. } => {
                let route = self.routes.get(&id);
                return route.map_or(Vec::new(), |route| route.meanings[space as usize].clone());
            }
            NodeKind::Opaque if space == Space::Type => return vec![Meaning::Unknown],
            NodeKind::Value => Space::Value,
            NodeKind::Macro { .. } => Space::Macro,
            _ => Space::Type,
        };
        Vec::from_iter((own_space == space).then_some(Meaning::Node(id)))
    }

    /// Returns the nodes that bind the name in `module`. Links count only if nothing else binds it,
    /// and only for the first name of a path (`is_head`).
    fn look_up(&self, module: Id, lookup: Lookup, is_head: bool) -> Vec<Id> {
        if !self.named.contains_key(lookup.name) {
            return Vec::new();
        }
        let found = self.offered(module, lookup, &mut vec![lookup.from], &mut HashSet::new());
        if found.is_empty() && is_head {
            self.bindings(module, lookup, true)
        } else {
            found
        }
    }

    /// Returns the nodes that bind the name in `module`, directly or through its globs. A node must
    /// be visible to all `viewers`: the module that asks, and each module whose glob led here.
    fn offered(
        &self,
        module: Id,
        lookup: Lookup,
        viewers: &mut Vec<Id>,
        visited: &mut HashSet<Id>,
    ) -> Vec<Id> {
        let is_visible = |id: Id, viewers: &[Id]| {
            self[id].visible_in == ROOT
                || viewers
                    .iter()
                    .all(|&viewer| self.is_within(viewer, self[id].visible_in))
        };
        let mut found = self.bindings(module, lookup, false);
        // A foreign import may well be in another space, and then it hides nothing.
        let is_ours = |&id: &Id| {
            self.meanings(id, lookup.space)
                .iter()
                .all(|meaning| meaning.node().is_some())
        };
        let hides_globs = found.iter().any(is_ours);
        found.retain(|&id| is_visible(id, viewers));
        if hides_globs || !visited.insert(module) {
            return found;
        }
        for &glob in self.globs.get(&module).into_iter().flatten() {
            if is_visible(glob, viewers) && Some(glob) != lookup.asker {
                viewers.push(module);
                for source in self.behind(glob, Space::Type) {
                    found.extend(self.offered(source, lookup, viewers, visited));
                }
                viewers.pop();
            }
        }
        found
    }

    /// The nodes that the node `id` is, or imports, in `space`. A glob's are its sources.
    pub fn behind(&self, id: Id, space: Space) -> impl Iterator<Item = Id> + use<> {
        self.meanings(id, space)
            .into_iter()
            .filter_map(Meaning::node)
    }

    /// The `macro_rules!` macros that `path` means at `offset` by their place in the text: the
    /// last one in scope, and those before it for as long as they are under conditions.
    pub fn macros_in_scope(&self, path: &Path, offset: usize) -> Vec<Id> {
        let [name] = &path.segments[..] else {
            return Vec::new();
        };
        let is_in_scope = |&id: &Id| match &self[id].kind {
            NodeKind::Macro { scope, .. } => scope.contains(&offset),
            _ => false,
        };
        let mut found: Vec<_> = self.named(name).filter(is_in_scope).collect();
        found.sort_by_key(|&id| std::cmp::Reverse(self[id].span.start));
        let is_certain = |&id: &Id| {
            !self
                .lineage(id)
                .any(|node| self[node].is_fused || self[node].has_cfg)
        };
        if let Some(certain) = found.iter().position(is_certain) {
            found.truncate(certain + 1);
        }
        found
    }

    /// The module's own items and imports of that name, or its links instead if `links` is set.
    fn bindings(&self, module: Id, lookup: Lookup, links: bool) -> Vec<Id> {
        let binds = |&id: &Id| match self[id].kind {
            NodeKind::Macro { is_exported, .. } => is_exported && module == ROOT && !links,
            // A link is only a guess that its crate has this name.
            NodeKind::Import { is_link: true, .. }
                if self.meanings(id, lookup.space) == [Meaning::Unknown] =>
            {
                false
            }
            NodeKind::Import { is_link, .. } => is_link == links && self[id].module == module,
            _ => self[id].module == module && !links,
        };
        let candidates = self
            .named(lookup.name)
            .filter(|&id| Some(id) != lookup.asker)
            .filter(binds);
        candidates
            .filter(|&id| !self.meanings(id, lookup.space).is_empty())
            .collect()
    }
}
