//! What the header of an impl names.

use super::outline::{Id, Kind, Outline, Path};
use super::resolve::Space;
use syn::visit::{self, Visit};
use syn::{Expr, Generics, Type};

/// What an impl depends on.
#[derive(Default)]
pub struct Header {
    /// It needs one node of each group.
    pub subjects: Vec<Vec<Id>>,
    /// Empty for a foreign trait, and for none.
    pub traits: Vec<Id>,
}

impl Header {
    pub fn of(outline: &Outline, id: Id) -> Self {
        let Kind::Impl { implements, subjects } = &outline[id].kind else { return Self::default() };
        let mut header = Self::default();
        header.add_subjects(outline, id, subjects, 0);
        header.traits =
            implements.as_ref().and_then(|it| ours(outline, id, it)).unwrap_or_default();
        header
    }

    /// An alias counts as the types that it stands for.
    fn add_subjects(&mut self, outline: &Outline, user: Id, subjects: &[Path], depth: usize) {
        for group in subjects.iter().filter_map(|path| ours(outline, user, path)) {
            match group.iter().find_map(|&id| Some((id, aliased(outline, id)?))) {
                None => self.subjects.push(group),
                Some((alias, subjects)) if group.len() == 1 && depth < 32 => {
                    self.add_subjects(outline, alias, subjects, depth + 1);
                }
                Some(_) => {}
            }
        }
    }
}

fn aliased(outline: &Outline, id: Id) -> Option<&[Path]> {
    if let Kind::Alias { subjects } = &outline[id].kind { Some(subjects) } else { None }
}

/// The types or traits that `path` may mean at the node `user`, if all of them are ours.
fn ours(outline: &Outline, user: Id, path: &Path) -> Option<Vec<Id>> {
    let targets = outline.resolve(outline[user].module, path, Space::Type).into_iter();
    let is_type = |&id: &Id| !matches!(outline[id].kind, Kind::Module);
    let found: Option<Vec<_>> = targets.map(|target| target.node().filter(is_type)).collect();
    found.filter(|found| !found.is_empty())
}

/// The types and traits that are certainly part of `Trait for Type`.
pub fn subjects(generics: &Generics, implements: Option<&syn::Path>, target: &Type) -> Vec<Path> {
    let mut found = Subjects(Vec::new());
    implements.into_iter().for_each(|path| found.visit_path(path));
    found.visit_type(target);
    let is_parameter = |name: &String| {
        generics.type_params().any(|it| it.ident == name)
            || generics.const_params().any(|it| it.ident == name)
    };
    found.0.retain(|path| !is_parameter(&path.segments[0]));
    found.0
}

struct Subjects(Vec<Path>);

impl Visit<'_> for Subjects {
    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.into());
        visit::visit_path(self, path);
    }

    // A projection, a constant or a macro may give a type that has nothing to do with its words.
    fn visit_type_path(&mut self, path: &syn::TypePath) {
        if path.qself.is_none() {
            self.visit_path(&path.path);
        }
    }

    fn visit_expr(&mut self, _: &Expr) {}

    fn visit_macro(&mut self, _: &syn::Macro) {}
}
