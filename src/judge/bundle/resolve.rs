//! Finds the modules that a path leads through. It knows nothing of types or namespaces, so in
//! doubt it gives every candidate.

use super::module::ModuleId;
use super::paths::{Ending, Mention};
use super::tokens::declared_names;
use super::tree::{BIN_ROOT, Tree};
use std::cell::RefCell;
use std::collections::HashSet;

/// A module, or an item of that module.
#[derive(Clone, PartialEq)]
pub struct Target {
    pub module: ModuleId,
    pub is_module: bool,
    /// The modules that the path needs to get there, that one included.
    pub trail: Vec<ModuleId>,
}

pub struct Resolver<'a> {
    pub tree: &'a Tree,
    /// For each module, where its `use ...::*` lines lead, and whether each is `pub`.
    globs: Vec<Vec<(Target, bool)>>,
    /// The names that macro bodies declare; any module that calls a macro may have them.
    generated: HashSet<&'a str>,
    /// The imports being followed, as imports can form loops.
    following: RefCell<Vec<&'a Mention>>,
}

impl Target {
    fn new(module: ModuleId, is_module: bool) -> Self {
        Self { module, is_module, trail: vec![module] }
    }

    fn after(mut self, earlier: &Self) -> Self {
        self.trail.extend(&earlier.trail);
        self.trail.sort_unstable();
        self.trail.dedup();
        self
    }
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let macro_bodies = tree
            .modules
            .iter()
            .flat_map(|module| module.tokens.split(|token| !token.within.macro_rules));
        let mut resolver = Self {
            tree,
            globs: vec![Vec::new(); tree.modules.len()],
            generated: macro_bodies.flat_map(declared_names).collect(),
            following: RefCell::default(),
        };
        // One glob's path may start with a name that another brings in.
        while (0..tree.modules.len()).filter(|&module| resolver.add_globs(module)).count() > 0 {}
        resolver
    }

    /// Says whether it found a new one.
    fn add_globs(&mut self, id: ModuleId) -> bool {
        let (module, known) = (&self.tree.modules[id], self.globs[id].len());
        for glob in module.contents.mentions.iter().filter(|mention| mention.ending == Ending::Glob)
        {
            let is_public = module.is_re_export(glob);
            for target in self.resolve(id, glob).into_iter().filter(|target| target.is_module) {
                if !self.globs[id]
                    .iter()
                    .any(|(old, public)| (old.module, *public) == (target.module, is_public))
                {
                    self.globs[id].push((target, is_public));
                }
            }
        }
        self.globs[id].len() > known
    }

    /// Empty for a variable, and for anything from another crate.
    pub fn resolve(&self, from: ModuleId, path: &Mention) -> Vec<Target> {
        let module = &self.tree.modules[from];
        let mut targets = match path.first() {
            "crate" if module.in_library => self.library(),
            "crate" => vec![Target::new(BIN_ROOT, true)],
            _ if self.names_library(from, path) => self.library(),
            _ if path.absolute => Vec::new(),
            name => self.step(from, name),
        };
        if let Some(home) = self.macro_in_textual_scope(from, path) {
            targets.push(Target::new(home, false));
        }
        for name in &path.segments[1..] {
            let onward = |target: Target| {
                let found =
                    if target.is_module { self.step(target.module, name) } else { Vec::new() };
                if found.is_empty() {
                    return vec![Target { is_module: false, ..target }];
                }
                found.into_iter().map(|next| next.after(&target)).collect()
            };
            targets = targets.into_iter().flat_map(onward).collect();
        }
        targets
    }

    /// Whether the path starts with the library's name, and no module of that name hides it.
    pub fn names_library(&self, from: ModuleId, path: &Mention) -> bool {
        let hidden = || {
            let is_other_module =
                |target: &Target| target.is_module && Some(target.module) != self.tree.library_root;
            !path.absolute && self.look_up(from, path.first()).iter().any(is_other_module)
        };
        path.is_qualified()
            && self.tree.library_names.iter().any(|name| name == path.first())
            && !hidden()
    }

    /// The library module that defines the macro that a bare `name!` or `use name` means.
    pub fn macro_in_textual_scope(&self, from: ModuleId, path: &Mention) -> Option<ModuleId> {
        let in_library = self.tree.modules[from].in_library;
        let may_be_macro = path.ending == Ending::Macro || path.binding().is_some();
        if path.segments.len() > 1 || !may_be_macro || !(in_library || self.tree.imports_all_macros)
        {
            return None;
        }
        let defines = |&id: &ModuleId| {
            let module = &self.tree.modules[id];
            let visible = |is_exported| is_exported || module.in_library == in_library;
            module
                .contents
                .macros
                .iter()
                .any(|it| it.name == path.first() && visible(it.is_exported))
        };
        let home = self.tree.lineage(from).chain(0..self.tree.modules.len()).find(defines)?;
        self.tree.modules[home].in_library.then_some(home)
    }

    fn library(&self) -> Vec<Target> {
        self.tree.library_root.map(|root| Target::new(root, true)).into_iter().collect()
    }

    fn step(&self, from: ModuleId, name: &str) -> Vec<Target> {
        match name {
            "self" => vec![Target::new(from, true)],
            "super" => self.tree.modules[from]
                .parent
                .map(|parent| Target::new(parent, true))
                .into_iter()
                .collect(),
            _ => self.look_up(from, name),
        }
    }

    /// What `name` can mean in a module, through any number of globs.
    pub fn look_up(&self, from: ModuleId, name: &str) -> Vec<Target> {
        let mut found = Vec::new();
        for scope in self.scopes(from) {
            let sees_private = self.tree.is_within(from, scope.module);
            let declared = self.declared_in(scope.module, name, sees_private);
            found.extend(declared.into_iter().map(|target| target.after(&scope)));
        }
        found
    }

    /// The globs in a module's reach whose names cannot be listed: those of an enum, or of `std`.
    pub fn opaque_globs(&self, from: ModuleId) -> Vec<Target> {
        let mut found = Vec::new();
        for scope in self.scopes(from) {
            let module = &self.tree.modules[scope.module];
            for glob in module
                .contents
                .mentions
                .iter()
                .filter(|it| it.ending == Ending::Glob && module.is_re_export(it))
            {
                let targets = self.resolve(scope.module, glob);
                if !targets.iter().any(|target| target.is_module) {
                    found.extend(targets.into_iter().chain([scope.clone()]));
                }
            }
        }
        found
    }

    /// The module, and all those whose items its globs bring in.
    fn scopes(&self, from: ModuleId) -> Vec<Target> {
        let (mut scopes, mut next) = (vec![Target::new(from, true)], 0);
        while let Some(scope) = scopes.get(next).cloned() {
            for (glob, is_public) in &self.globs[scope.module] {
                if (*is_public || self.tree.is_within(from, scope.module))
                    && scopes.iter().all(|seen| seen.module != glob.module)
                {
                    scopes.push(glob.clone().after(&scope));
                }
            }
            next += 1;
        }
        scopes
    }

    fn declared_in(&self, id: ModuleId, name: &str, sees_private: bool) -> Vec<Target> {
        let (modules, module) = (&self.tree.modules, &self.tree.modules[id]);
        // Two modules can share a name, under different `cfg`s.
        let children = module.children.iter().filter(|&&child| modules[child].name == name);
        let mut found: Vec<_> = children.map(|&child| Target::new(child, true)).collect();

        let defined =
            module.contents.definitions.get(name).is_some_and(|it| it.is_public || sees_private);
        if defined || !module.contents.expansions.is_empty() && self.generated.contains(name) {
            found.push(Target::new(id, false));
        }
        if Some(id) == self.tree.library_root {
            let exports = |&home: &ModuleId| modules[home].exports_macro(name);
            found.extend((id..modules.len()).filter(exports).map(|home| Target::new(home, false)));
        }
        for import in
            module.contents.mentions.iter().filter(|mention| mention.binding() == Some(name))
        {
            let looping = self.following.borrow().iter().any(|&other| std::ptr::eq(other, import));
            if !looping && (sees_private || module.is_re_export(import)) {
                self.following.borrow_mut().push(import);
                found.extend(self.resolve(id, import));
                self.following.borrow_mut().pop();
            }
        }
        found
    }
}
