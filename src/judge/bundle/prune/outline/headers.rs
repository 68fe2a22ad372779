//! An impl has no name, so it is wanted by its *subjects*: the types and traits that code must
//! have named before it can use the impl.
//!
//! ```text
//! impl From<Point> for Vec<Cell>    Point and Cell; the others are not ours
//! impl Pop for Heap<Min>            Pop and Heap; rustc can infer `Min` from this very impl
//! impl Index<Point> for Grid        Grid, for the same reason
//! ```

use super::{Header, Id, NodeKind, Outline, Path, Space, Subject};
use syn::visit::{self, Visit};
use syn::{Generics, ItemImpl, Type};

/// Aliases that lead through more aliases than this go round in a circle.
const LONGEST_ALIAS_CHAIN: usize = 32;

impl Header {
    pub(super) fn of(block: &ItemImpl) -> Self {
        let implements = block.trait_.as_ref().map(|(path, _)| path);
        let type_name = name_of_type(&block.self_ty);
        let subjects = subjects(&block.generics, implements, &block.self_ty);
        Self {
            implements: implements.map(Path::from),
            type_name,
            subjects,
        }
    }

    /// Whether one of its paths, at any depth, starts with one of these `names`.
    pub(super) fn names_any(&self, names: &[String]) -> bool {
        fn any(subjects: &[Subject], names: &[String]) -> bool {
            subjects.iter().any(|subject| {
                names.contains(&subject.path.segments[0]) || any(&subject.arguments, names)
            })
        }
        any(&self.subjects, names)
    }
}

impl Outline {
    /// The subjects of the impl `id`. Each is a list, as a `cfg` may choose among namesakes.
    pub fn subjects(&self, id: Id) -> Vec<Vec<Id>> {
        let Some(header) = self[id].header() else {
            return Vec::new();
        };
        let (of_trait, of_type) = header.subjects.split_at(header.implements.iter().len());
        let of_type = self.ours_among(id, of_type, 0);
        if of_type.is_empty() {
            return self.ours_among(id, of_trait, 0);
        }
        let traits = self.traits(id);
        if traits.is_empty() {
            of_type
        } else {
            [vec![traits], of_type].concat()
        }
    }

    /// The trait that the impl `id` implements, if that is ours.
    pub fn traits(&self, id: Id) -> Vec<Id> {
        let path = self[id]
            .header()
            .and_then(|header| header.implements.as_ref());
        path.and_then(|path| self.ours(id, path))
            .unwrap_or_default()
    }

    /// Where the `traits` of an impl declare its member `id`.
    pub fn declarations(&self, id: Id, traits: &[Id]) -> Vec<Id> {
        let members = traits.iter().flat_map(|&node| &self[node].children);
        members
            .copied()
            .filter(|&member| self[member].name == self[id].name)
            .collect()
    }

    /// The bundle's own types and traits among `subjects`. An alias counts as the types that it
    /// stands for.
    fn ours_among(&self, user: Id, subjects: &[Subject], depth: usize) -> Vec<Vec<Id>> {
        let is_alias = |&id: &Id| matches!(self[id].kind, NodeKind::Alias(_));
        let groups = |subject: &Subject| match self.ours(user, &subject.path) {
            None => self.ours_among(user, &subject.arguments, depth),
            Some(group) => match &self[group[0]].kind {
                NodeKind::Alias(inner) if group.len() == 1 && depth < LONGEST_ALIAS_CHAIN => {
                    self.ours_among(group[0], inner, depth + 1)
                }
                _ if group.iter().any(is_alias) => Vec::new(),
                _ => vec![group],
            },
        };
        subjects.iter().flat_map(groups).collect()
    }

    /// The types or traits that `path` may mean at the node `user`, if all of them are ours.
    fn ours(&self, user: Id, path: &Path) -> Option<Vec<Id>> {
        let meanings = self
            .resolve(self[user].module, path, Space::Type)
            .into_iter();
        let found: Option<Vec<_>> = meanings
            .map(|meaning| meaning.node().filter(|&id| !self[id].is_module()))
            .collect();
        found.filter(|found| !found.is_empty())
    }
}

fn name_of_type(written: &Type) -> String {
    match written {
        Type::Path(named) => Path::from(&named.path).last().into(),
        Type::Group(group) => name_of_type(&group.elem),
        Type::Reference(reference) => name_of_type(&reference.elem),
        _ => String::new(),
    }
}

/// The types and traits that are certainly part of `Trait for Type`.
pub fn subjects(
    generics: &Generics,
    implements: Option<&syn::Path>,
    target: &Type,
) -> Vec<Subject> {
    let mut finder = Finder {
        generics,
        found: Vec::new(),
    };
    if let Some(path) = implements {
        finder.visit_path(path);
    }
    finder.visit_type(target);
    finder.found
}

struct Finder<'a> {
    generics: &'a Generics,
    found: Vec<Subject>,
}

impl Visit<'_> for Finder<'_> {
    fn visit_path(&mut self, path: &syn::Path) {
        let types = self.generics.type_params().map(|param| &param.ident);
        let mut parameters = types.chain(self.generics.const_params().map(|param| &param.ident));
        if !parameters.any(|name| *name == path.segments[0].ident) {
            let mut inner = Finder {
                generics: self.generics,
                found: Vec::new(),
            };
            visit::visit_path(&mut inner, path);
            self.found.push(Subject {
                path: path.into(),
                arguments: inner.found,
            });
        }
    }

    // A projection, a constant or a macro may give a type that has nothing to do with its words.
    fn visit_type_path(&mut self, path: &syn::TypePath) {
        if path.qself.is_none() {
            self.visit_path(&path.path);
        }
    }

    fn visit_expr(&mut self, _: &syn::Expr) {}

    fn visit_macro(&mut self, _: &syn::Macro) {}
}
