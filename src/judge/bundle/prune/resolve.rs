//! Follows the paths in imports and in the headers of impls, by Rust's rules: a module's own items
//! and imports come first, then its globs, and last the names of crates.

use super::outline::{Id, Kind, Outline, Path, ROOT};
use crate::syntax::tokens::Tokens;
use std::collections::HashSet;

/// One name can mean three things at once.
#[derive(Clone, Copy, PartialEq)]
pub enum Space {
    Type,
    Value,
    Macro,
}

const SPACES: [Space; 3] = [Space::Type, Space::Value, Space::Macro];

/// Imports settle in as many passes as their longest chain has steps.
const MOST_PASSES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Node(Id),
    /// Something of std, or of a crate that the judge supplies.
    Foreign,
    /// Something in one of our modules that the outline does not show.
    Unknown,
}

#[derive(Default, PartialEq)]
pub struct Route {
    /// For each segment, the nodes that bind it. The import needs one of each to compile.
    pub steps: Vec<Vec<Id>>,
    /// What it leads to in the end, in the order of `SPACES`.
    targets: [Vec<Target>; 3],
}

impl Target {
    pub fn node(self) -> Option<Id> {
        if let Self::Node(id) = self { Some(id) } else { None }
    }
}

impl Route {
    pub fn targets(&self, space: Space) -> &[Target] {
        &self.targets[space as usize]
    }

    pub fn is_foreign(&self) -> bool {
        self.targets(Space::Type).contains(&Target::Foreign)
    }
}

/// One search for a name.
#[derive(Clone, Copy)]
struct Search<'a> {
    name: &'a str,
    space: Space,
    /// The module whose code has the path.
    from: Id,
    /// The import that asks, which cannot lead to itself.
    asker: Option<Id>,
}

impl Outline {
    /// Imports lean on each other, so each pass uses what the passes before it found.
    pub fn resolve_imports(&mut self, tokens: &Tokens) {
        for _ in 0..MOST_PASSES {
            let mut has_changed = false;
            for id in self.ids() {
                if let Kind::Import { path, .. } | Kind::Glob { path } = &self[id].kind {
                    let route = self.route(tokens, id, path);
                    has_changed |= self.routes.get(&id) != Some(&route);
                    self.routes.insert(id, route);
                }
            }
            if !has_changed {
                return;
            }
        }
    }

    fn route(&self, tokens: &Tokens, id: Id, path: &Path) -> Route {
        let mut route = Route::default();
        let is_glob = matches!(self[id].kind, Kind::Glob { .. });
        for space in SPACES.into_iter().filter(|&space| space == Space::Type || !is_glob) {
            route.targets[space as usize] =
                self.walk(self[id].module, path, space, Some(id), &mut route.steps);
        }
        let macros = self.macros_in_scope(tokens, path, id);
        if !macros.is_empty() {
            route.targets[Space::Macro as usize] =
                macros.iter().copied().map(Target::Node).collect();
            route.steps[0].extend(macros);
        }
        // A name that is ours in one space is not also foreign in the others.
        if route.steps.last().is_some_and(|last| !last.is_empty()) {
            let is_passed_on = |&it: &Id| self.routes.get(&it).is_some_and(Route::is_foreign);
            let is_foreign = route.steps.iter().flatten().any(is_passed_on);
            for targets in &mut route.targets {
                targets.retain(|target| {
                    is_foreign && *target == Target::Foreign || target.node().is_some()
                });
            }
        }
        route
    }

    pub fn resolve(&self, module: Id, path: &Path, space: Space) -> Vec<Target> {
        self.walk(module, path, space, None, &mut Vec::new())
    }

    /// Adds the bindings of each segment to `steps`.
    pub fn walk(
        &self,
        module: Id,
        path: &Path,
        space: Space,
        asker: Option<Id>,
        steps: &mut Vec<Vec<Id>>,
    ) -> Vec<Target> {
        steps.resize(path.segments.len(), Vec::new());
        let mut reached =
            vec![if path.is_absolute { Target::Foreign } else { Target::Node(module) }];
        for (index, name) in path.segments.iter().enumerate() {
            let space = if index + 1 == path.segments.len() { space } else { Space::Type };
            let mut next = Vec::new();
            for target in reached {
                let Some(scope) = target.node().filter(|&it| matches!(self[it].kind, Kind::Module))
                else {
                    // A variant or an associated item is part of its type.
                    next.push(target);
                    continue;
                };
                let bindings = match &**name {
                    "crate" => vec![ROOT],
                    "self" => vec![scope],
                    "super" => vec![self[scope].module],
                    _ => {
                        self.look_up(scope, Search { name, space, from: module, asker }, index == 0)
                    }
                };
                if bindings.is_empty() {
                    next.push(if index == 0 { Target::Foreign } else { Target::Unknown });
                }
                next.extend(bindings.iter().flat_map(|&binding| self.meanings(binding, space)));
                steps[index].extend(bindings);
            }
            next.sort();
            next.dedup();
            reached = next;
        }
        reached
    }

    /// What the node `id` makes its name mean in `space`.
    fn meanings(&self, id: Id, space: Space) -> Vec<Target> {
        let own_space = match self[id].kind {
            Kind::Import { .. } => {
                return self
                    .routes
                    .get(&id)
                    .map_or(Vec::new(), |route| route.targets(space).to_vec());
            }
            Kind::Opaque if space == Space::Type => return vec![Target::Unknown],
            Kind::Value => Space::Value,
            Kind::Macro { .. } => Space::Macro,
            _ => Space::Type,
        };
        Vec::from_iter((own_space == space).then_some(Target::Node(id)))
    }

    fn look_up(&self, module: Id, search: Search, is_head: bool) -> Vec<Id> {
        if !self.named.contains_key(search.name) {
            return Vec::new();
        }
        let found = self.offered(module, search, &mut vec![search.from], &mut HashSet::new());
        if found.is_empty() && is_head { self.bindings(module, search, true) } else { found }
    }

    /// What `module` binds, itself or by its globs, that every one of the `viewers` may see.
    fn offered(
        &self,
        module: Id,
        search: Search,
        viewers: &mut Vec<Id>,
        visited: &mut HashSet<Id>,
    ) -> Vec<Id> {
        let is_visible = |id: Id, viewers: &[Id]| {
            self[id].audience == ROOT
                || viewers.iter().all(|&it| self.is_within(it, self[id].audience))
        };
        let mut found = self.bindings(module, search, false);
        // A foreign import may well be in another space, and then it hides nothing.
        let is_ours =
            |&id: &Id| self.meanings(id, search.space).iter().all(|it| it.node().is_some());
        let hides_globs = found.iter().any(is_ours);
        found.retain(|&id| is_visible(id, viewers));
        if hides_globs || !visited.insert(module) {
            return found;
        }
        for &glob in self.globs.get(&module).into_iter().flatten() {
            if is_visible(glob, viewers) && Some(glob) != search.asker {
                viewers.push(module);
                for source in self.glob_sources(glob) {
                    found.extend(self.offered(source, search, viewers, visited));
                }
                viewers.pop();
            }
        }
        found
    }

    /// The macros that the node `id` is, or imports.
    pub fn macros_behind(&self, id: Id) -> impl Iterator<Item = Id> {
        self.meanings(id, Space::Macro).into_iter().filter_map(Target::node)
    }

    /// The modules, or the enum, that a glob imports from.
    pub fn glob_sources(&self, glob: Id) -> impl Iterator<Item = Id> {
        let targets =
            self.routes.get(&glob).into_iter().flat_map(|route| route.targets(Space::Type));
        targets.filter_map(|target| target.node())
    }

    /// Whether the link `id` leads to no crate or macro, or its module has that name without it.
    pub fn is_void_link(&self, id: Id) -> bool {
        let leads_to = |space: Space| {
            self.routes[&id].targets(space).iter().any(|target| match *target {
                Target::Node(it) => matches!(self[it].kind, Kind::Module | Kind::Macro { .. }),
                Target::Foreign => true,
                Target::Unknown => false,
            })
        };
        [Space::Type, Space::Macro].into_iter().find(|&space| leads_to(space)).is_none_or(|space| {
            let (name, from) = (&self[id].name, self[id].module);
            !self.look_up(from, Search { name, space, from, asker: Some(id) }, false).is_empty()
        })
    }

    /// The module's own items and imports of that name, or else its links.
    fn bindings(&self, module: Id, search: Search, links: bool) -> Vec<Id> {
        let binds = |&id: &Id| match self[id].kind {
            Kind::Macro { is_exported, .. } => is_exported && module == ROOT && !links,
            Kind::Import { is_link, .. } => is_link == links && self[id].module == module,
            _ => self[id].module == module && !links,
        };
        let candidates =
            self.named(search.name).filter(|&id| Some(id) != search.asker).filter(binds);
        candidates.filter(|&id| !self.meanings(id, search.space).is_empty()).collect()
    }
}
