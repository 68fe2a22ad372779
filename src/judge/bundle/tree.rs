//! Loads the modules of a bin and of its package's library.

use super::module::{Contents, Module, ModuleId};
use super::source::{Source, Span, span_of};
use super::stripping::{Features, Stripper, attributes_of};
use super::tokens::{Token, parse};
use crate::workspace::project::Problem;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use syn::ext::IdentExt;
use syn::visit::Visit;
use syn::{Attribute, Expr, Item, ItemMod, Lit};

pub const BIN_ROOT: ModuleId = 0;

pub struct Tree {
    pub modules: Vec<Module>,
    pub library_root: Option<ModuleId>,
    /// The library's name, and any that `extern crate` gives it.
    pub library_names: Vec<String>,
    /// Whether the bin has `#[macro_use] extern crate` on the library.
    pub imports_all_macros: bool,
    pub features: Features,
}

/// A parsed file, while its modules are being loaded.
struct File {
    source: Rc<Source>,
    tokens: Vec<Token>,
    stripped: Vec<Span>,
}

/// Where a module stands.
struct Place {
    name: String,
    parent: Option<ModuleId>,
    in_library: bool,
    declaration: Span,
    conditions: String,
    /// Holds its children's files.
    folder: PathBuf,
}

impl Tree {
    /// `main` takes the place of the bin's main file.
    pub fn load(problem: Problem, main: Source) -> Result<Self> {
        let mut tree = Self::load_bin(problem, main)?;
        if let Some(library) = problem.library() {
            tree.library_root =
                tree.load_root(Source::read(library.src_path.as_std_path())?, true)?;
        }
        Ok(tree)
    }

    /// Without the library, which takes most of the time.
    pub fn load_bin(problem: Problem, main: Source) -> Result<Self> {
        let library = problem.library();
        let mut tree = Self {
            modules: Vec::new(),
            library_root: None,
            library_names: library.iter().map(|library| library.name.replace('-', "_")).collect(),
            imports_all_macros: false,
            features: Features::default_of(problem.package),
        };
        tree.load_root(main, false)?;
        Ok(tree)
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.modules.iter().map(|module| module.source.path.clone())
    }

    pub fn child(&self, parent: ModuleId, name: &str) -> Option<ModuleId> {
        self.modules[parent]
            .children
            .iter()
            .copied()
            .find(|&child| self.modules[child].name == name)
    }

    /// The module, then its parent, and so on.
    pub fn lineage(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| self.modules[module].parent)
    }

    /// Whether `module` is `ancestor`, or lies below it.
    pub fn is_within(&self, module: ModuleId, ancestor: ModuleId) -> bool {
        self.lineage(module).any(|above| above == ancestor)
    }

    /// The module, and all below it.
    pub fn subtree(&self, top: ModuleId) -> impl Iterator<Item = ModuleId> {
        (0..self.modules.len()).filter(move |&module| self.is_within(module, top))
    }

    fn load_root(&mut self, source: Source, in_library: bool) -> Result<Option<ModuleId>> {
        let folder = folder_of(&source.path);
        self.load_file(
            source,
            Place {
                name: String::new(),
                parent: None,
                in_library,
                declaration: 0..0,
                conditions: String::new(),
                folder,
            },
        )
    }

    /// Gives nothing for a module whose file disables itself, as with `#![cfg(test)]`.
    fn load_file(&mut self, source: Source, mut place: Place) -> Result<Option<ModuleId>> {
        let (syntax, tokens) = parse(&source.text)
            .map_err(|error| source.error(error.span().byte_range().start, error))?;
        if place.parent.is_some() && self.features.disable(&syntax.attrs) {
            return Ok(None);
        }
        place.conditions += &self.features.open_conditions(&syntax.attrs);
        let mut stripper =
            Stripper { features: &self.features, strips_docs: place.in_library, spans: Vec::new() };
        stripper.visit_file(&syntax);
        let mut stripped = stripper.spans;
        if place.in_library && place.parent.is_none() {
            // The library becomes a module, where crate attributes and stricter lints only do harm.
            let unwanted =
                syntax.attrs.iter().filter(|attribute| !attribute.path().is_ident("allow"));
            stripped.extend(unwanted.map(span_of));
        }
        let body = 0..source.text.len();
        let file = File { source: Rc::new(source), tokens, stripped };
        self.load_module(&file, &syntax.items, body, place).map(Some)
    }

    fn load_module(
        &mut self,
        file: &File,
        items: &[Item],
        body: Span,
        place: Place,
    ) -> Result<ModuleId> {
        let Place { name, parent, in_library, declaration, conditions, folder } = place;
        let items: Vec<_> =
            items.iter().filter(|item| !self.features.disable(attributes_of(item))).collect();
        let mut stripped: Vec<_> =
            file.stripped.iter().filter(|span| body.contains(&span.start)).cloned().collect();
        stripped.extend(
            items.iter().filter(|item| self.note_extern_crate(item, in_library)).map(span_of),
        );

        let declared: Vec<&ItemMod> = items
            .iter()
            .filter_map(|item| if let Item::Mod(child) = item { Some(child) } else { None })
            .collect();
        let foreign: Vec<_> =
            declared.iter().copied().filter_map(inline_body).chain(stripped.clone()).collect();
        let own = |token: &&Token| {
            body.contains(&token.span.start)
                && !foreign.iter().any(|span| span.contains(&token.span.start))
        };
        let tokens: Vec<_> = file.tokens.iter().filter(own).cloned().collect();
        let contents = Contents::read(&items, &tokens, &self.features);

        let id = self.modules.len();
        let source = file.source.clone();
        let is_inline = body.start > 0;
        self.modules.push(Module {
            name,
            parent,
            children: Vec::new(),
            in_library,
            source,
            body,
            declaration,
            conditions,
            stripped,
            tokens,
            contents,
        });
        let path_base = if is_inline { folder.clone() } else { folder_of(&file.source.path) };
        for child in declared {
            let name = child.ident.unraw().to_string();
            let given_path = path_attribute(&child.attrs).map(|path| path_base.join(path));
            let folder = given_path.clone().unwrap_or(folder.join(&name));
            let conditions = self.features.open_conditions(&child.attrs);
            let place = Place {
                name,
                parent: Some(id),
                in_library,
                declaration: span_of(child),
                conditions,
                folder,
            };
            let loaded = match (&child.content, inline_body(child)) {
                (Some((_, items)), Some(body)) => Some(self.load_module(file, items, body, place)?),
                _ => self.load_child_file(&file.source, given_path, place)?,
            };
            self.modules[id].children.extend(loaded);
            self.modules[id].stripped.extend(loaded.is_none().then(|| span_of(child)));
            let path_attributes =
                child.attrs.iter().filter(|attribute| attribute.path().is_ident("path"));
            self.modules[id].stripped.extend(path_attributes.map(span_of));
        }
        Ok(id)
    }

    fn load_child_file(
        &mut self,
        parent: &Source,
        given_path: Option<PathBuf>,
        mut place: Place,
    ) -> Result<Option<ModuleId>> {
        let refuse = |message| {
            parent.error(place.declaration.start, format!("module `{}` {message}", place.name))
        };
        let candidates = match given_path {
            Some(path) => vec![path],
            None => vec![place.folder.with_extension("rs"), place.folder.join("mod.rs")],
        };
        let Some(path) = candidates.iter().find(|path| path.is_file()) else {
            return Err(refuse(format!("has no file {}", candidates[0].display())));
        };
        let same_file = |module: ModuleId| {
            self.modules[module].source.path.canonicalize().ok() == path.canonicalize().ok()
        };
        if place.parent.is_some_and(|parent| self.lineage(parent).any(same_file)) {
            return Err(refuse("includes itself".to_string()));
        }
        if candidates.len() == 1 {
            place.folder = folder_of(path);
        }
        self.load_file(Source::read(path)?, place)
    }

    /// Says whether `item` is an `extern crate` of the library, and records what it sets up.
    fn note_extern_crate(&mut self, item: &Item, in_library: bool) -> bool {
        let Item::ExternCrate(item) = item else {
            return false;
        };
        let is_library = self.library_names.first().is_some_and(|name| item.ident == name)
            || in_library && item.ident == "self";
        if is_library {
            self.library_names.extend(item.rename.iter().map(|(_, alias)| alias.to_string()));
            self.imports_all_macros |=
                item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_use"));
        }
        is_library
    }
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().expect("a file is in a folder").to_owned()
}

fn inline_body(module: &ItemMod) -> Option<Span> {
    let braces = module.content.as_ref()?.0.span;
    Some(braces.open().byte_range().end..braces.close().byte_range().start)
}

fn path_attribute(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}
