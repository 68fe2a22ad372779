//! Gathers a crate's files into one text, without its tests and without what is turned off.
//!
//! Each `mod name;` becomes `mod name { ... }`, and each `include!` among items becomes its file.

use super::attributes::{disables, may_give_path, path_attribute};
use super::conditions::{Configuration, settle};
use super::included::{DataFolders, inline_data};
use crate::syntax::text::{Edit, Mark, Text};
use crate::syntax::tokens::Tokens;
use crate::syntax::{has_attribute, name_of, on_deep_stack, span_of};
use anyhow::Result;
use cargo_metadata::Edition;
use std::path::{Path, PathBuf};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, ItemMacro, ItemMod};

/// The settings for reading one crate.
pub struct ModuleReader<'a> {
    pub configuration: &'a Configuration,
    /// The solution's configuration, for the conditions in exported macros.
    pub caller: &'a Configuration,
    /// Whether the crate is the solution, which keeps its documentation and has all its syntax
    /// checked.
    pub is_solution: bool,
    pub edition: Edition,
    /// `None` for someone else's crate, whose data files are not inlined.
    pub data: Option<DataFolders<'a>>,
}

/// A crate or a module as one text, and the files that it came from.
pub struct Gathered {
    pub text: Text,
    pub files: Vec<PathBuf>,
}

/// Collects the edits for one file.
struct Gatherer<'a> {
    reader: &'a ModuleReader<'a>,
    text: &'a Text,
    tokens: &'a Tokens,
    /// The files that lead from the crate's root to this file, which is the last.
    lineage: &'a [PathBuf],
    /// The folder that holds the files of the current module's children.
    folder: PathBuf,
    /// What a `#[path]` in the current module is relative to.
    path_base: PathBuf,
    edits: Vec<Edit>,
    /// The offsets of the attributes that turn off some part of the node being visited.
    disabling: Vec<usize>,
    files: Vec<PathBuf>,
    failure: Option<anyhow::Error>,
}

impl ModuleReader<'_> {
    /// Gathers a whole crate. `text` is its root file, which is at `path`.
    pub fn gather(&self, path: &Path, text: Text) -> Result<Gathered> {
        let gathered = on_deep_stack(|| self.file(&[path.into()], text, folder_of(path)))?;
        Ok(gathered.unwrap_or_else(|| Gathered {
            text: Text::default(),
            files: vec![path.into()],
        }))
    }

    /// Gathers the last file of `lineage`, and the files that it names. Returns `None` for a file
    /// that turns itself off, as with `#![cfg(test)]`.
    fn file(&self, lineage: &[PathBuf], text: Text, folder: PathBuf) -> Result<Option<Gathered>> {
        let path = lineage.last().expect("a lineage ends in its file");
        let text = if self.edition == Edition::E2015 {
            with_raw_keywords(&text)?
        } else {
            text
        };
        let text = settle(text, self.configuration, self.caller)?;
        let (text, data_files) = match self.data {
            Some(folders) => inline_data(text, &folder_of(path), folders)?,
            None => (text, Vec::new()),
        };
        let (tokens, tree) = if self.is_solution {
            Tokens::with_tree(&text)?
        } else {
            Tokens::with_tree_of_items(&text)?
        };
        if tree.attrs.iter().any(disables) {
            return Ok(None);
        }
        let mut gatherer = Gatherer {
            reader: self,
            text: &text,
            tokens: &tokens,
            lineage,
            folder,
            path_base: folder_of(path),
            edits: Vec::new(),
            disabling: Vec::new(),
            files: [vec![path.clone()], data_files].concat(),
            failure: None,
        };
        gatherer.visit_file(&tree);
        let Gatherer {
            edits,
            files,
            failure,
            ..
        } = gatherer;
        if let Some(error) = failure {
            return Err(error);
        }
        let mut text = text.edited(edits);
        text.push(if text.ends_with('\n') { "" } else { "\n" });
        Ok(Some(Gathered { text, files }))
    }
}

impl Gatherer<'_> {
    /// Visits a node by `walk`, and deletes it if one of its own attributes turns it off.
    fn unless_disabled(&mut self, node: &impl Spanned, walk: impl FnOnce(&mut Self)) {
        let earlier = self.disabling.len();
        walk(self);
        let found = self.disabling.split_off(earlier);
        if found.is_empty() {
            return;
        }
        let tokens = self.tokens;
        let span = span_of(node);
        let indices = tokens.indices_in(&span);
        let mut heading = tokens.siblings(indices.start);
        let Some(after_attributes) = heading.find(|&index| !matches!(tokens.at(index), "#" | "["))
        else {
            return;
        };
        let body_start = tokens[after_attributes].span.start;
        // An attribute further inside belongs to some part of the node.
        if found[0] >= body_start {
            return;
        }

        let end = match tokens.get(indices.end) {
            Some(next) if next.text == "," => next.span.end,
            _ => span.end,
        };
        let mut deletion = self.text.deletion(span.start..end);
        for mark in self.text.marks_in(span.start..body_start) {
            if matches!(mark, Mark::Feature(_)) {
                deletion.text.mark(mark.clone());
            }
        }
        self.edits.push(deletion);
    }

    /// Reads a file that this one asks for at `offset`. A failure is kept for the end.
    fn read(&mut self, path: &Path, folder: PathBuf, offset: usize) -> Option<Text> {
        let is_same = |earlier: &PathBuf| earlier.canonicalize().ok() == path.canonicalize().ok();
        let lineage = [self.lineage, &[path.into()]].concat();
        let result = if self.lineage.iter().any(is_same) {
            let message = format!(
                "{} includes itself. Remove this `mod` or `include!`, or give it another file",
                path.display()
            );
            Err(self.text.error(offset, message))
        } else {
            Text::read(path).and_then(|text| self.reader.file(&lineage, text, folder))
        };
        let gathered = match result {
            Ok(gathered) => gathered?,
            Err(error) => {
                self.failure.get_or_insert(error);
                return None;
            }
        };
        self.files.extend(gathered.files);
        Some(gathered.text)
    }

    /// The file of the module `name`, if it has no `#[path]`.
    fn usual_file(&self, name: &str) -> Option<PathBuf> {
        let candidates = [format!("{name}.rs"), format!("{name}/mod.rs")];
        candidates
            .map(|file| self.folder.join(file))
            .into_iter()
            .find(|path| path.is_file())
    }

    /// Turns `mod name;` into `mod name { ... }`. `given_path` is from its `#[path]`.
    fn inline_file(&mut self, module: &ItemMod, given_path: Option<PathBuf>) {
        let name = name_of(&module.ident);
        let span = span_of(module);
        let usual_folder = self.folder.join(&name);
        let folder = given_path
            .as_deref()
            .map_or(usual_folder.clone(), folder_of);
        let path = given_path.or_else(|| self.usual_file(&name));
        let path = path.unwrap_or(usual_folder.with_extension("rs"));
        if !path.is_file() {
            let message = format!(
                "module `{name}` has no file {}. Create it, or remove this `mod`",
                path.display()
            );
            self.failure
                .get_or_insert(self.text.error(span.start, message));
            return;
        }
        let edit = match self.read(&path, folder, span.start) {
            Some(body) => Edit::replace(span.end - 1..span.end, body.between(" {\n", "}")),
            None => self.text.deletion(span),
        };
        self.edits.push(edit);
    }

    /// Deletes the modules, functions and impls that are turned off in a macro's definition.
    fn drop_disabled_items_in(&mut self, definition: &ItemMacro) {
        let tokens = self.tokens;
        for index in tokens.indices_in(&span_of(definition)) {
            let is_item = matches!(tokens.at(index), "mod" | "fn" | "impl")
                && !tokens[index].within.macro_call;
            if !is_item {
                continue;
            }
            let attributes = tokens.attributes(index);
            let is_off = |&start: &usize| tokens.ahead(start + 2) == ["cfg", "(", "any", "(", ")"];
            let end = tokens
                .siblings(index)
                .find(|&position| matches!(tokens.at(position), "{" | ";"));
            // A repetition may depend on the item's variables, and a pattern on all its tokens.
            let is_free = !tokens.is_in_pattern(index)
                && tokens
                    .groups_around(index)
                    .all(|position| tokens.before(position, 1) != "$");
            if let (Some(&first), Some(end)) = (attributes.last(), end)
                && attributes.iter().any(is_off)
                && matches!(tokens.before(first, 1), "{" | "(" | "}" | ";")
                && is_free
            {
                self.edits
                    .push(self.text.deletion(tokens.span(first, tokens[end].partner)));
            }
        }
    }

    /// Inlines each plain `mod name;` among a macro's arguments, as `cfg_if!` has them.
    fn inline_files_in(&mut self, call: &ItemMacro) {
        let tokens = self.tokens;
        let mut inline_module_end = 0;
        for index in tokens.indices_in(&span_of(call)) {
            match tokens.ahead(index) {
                ["mod", _, "{"] => {
                    inline_module_end = inline_module_end.max(tokens[index + 2].partner)
                }
                ["mod", name, ";"] if index > inline_module_end => {
                    let semicolon = tokens[index + 2].span.clone();
                    let may_have_path = ["path", "cfg_attr"]
                        .iter()
                        .any(|attribute| tokens.has_attribute(index, attribute));
                    if !may_have_path && let Some(path) = self.usual_file(name) {
                        let body = self.read(&path, self.folder.join(name), semicolon.start);
                        let body = body.unwrap_or_default().between(" {\n", "}");
                        self.edits.push(Edit::replace(semicolon, body));
                    }
                }
                _ => {}
            }
        }
    }
}

impl<'tree> Visit<'tree> for Gatherer<'_> {
    fn visit_attribute(&mut self, attribute: &Attribute) {
        let is_documentation = attribute.path().is_ident("doc") && !self.reader.is_solution;
        if is_documentation || attribute.path().is_ident("path") {
            self.edits.push(self.text.deletion(span_of(attribute)));
        } else if disables(attribute) {
            self.disabling.push(span_of(attribute).start);
        }
    }

    fn visit_item_mod(&mut self, module: &'tree ItemMod) {
        if module.attrs.iter().any(disables) {
            return self.edits.push(self.text.deletion(span_of(module)));
        }
        let given_path = path_attribute(&module.attrs).map(|path| self.path_base.join(path));
        if module.content.is_some() {
            let folder = given_path.unwrap_or(self.folder.join(name_of(&module.ident)));
            let outer_base = std::mem::replace(&mut self.path_base, folder.clone());
            let outer_folder = std::mem::replace(&mut self.folder, folder);
            visit::visit_item_mod(self, module);
            self.folder = outer_folder;
            self.path_base = outer_base;
        } else if !module.attrs.iter().any(may_give_path) {
            visit::visit_item_mod(self, module);
            self.inline_file(module, given_path);
        }
    }

    fn visit_item_macro(&mut self, call: &'tree ItemMacro) {
        visit::visit_item_macro(self, call);
        if call.ident.is_some() {
            return self.drop_disabled_items_in(call);
        } else if call.attrs.iter().any(disables) {
            return;
        }
        let argument = call.mac.parse_body::<syn::LitStr>().ok();
        let here = folder_of(self.lineage.last().expect("a lineage ends in its file"));
        match argument.map(|file| here.join(file.value())) {
            Some(path) if call.mac.path.is_ident("include") && path.is_file() => {
                if !has_attribute(&call.attrs, "cfg") {
                    let span = span_of(call);
                    let items = self.read(&path, folder_of(&path), span.start);
                    self.edits
                        .push(Edit::replace(span, items.unwrap_or_default()));
                }
            }
            _ => self.inline_files_in(call),
        }
    }

    fn visit_item(&mut self, item: &'tree syn::Item) {
        self.unless_disabled(item, |this| visit::visit_item(this, item));
    }

    fn visit_impl_item(&mut self, item: &'tree syn::ImplItem) {
        self.unless_disabled(item, |this| visit::visit_impl_item(this, item));
    }

    fn visit_trait_item(&mut self, item: &'tree syn::TraitItem) {
        self.unless_disabled(item, |this| visit::visit_trait_item(this, item));
    }

    fn visit_field(&mut self, field: &'tree syn::Field) {
        self.unless_disabled(field, |this| visit::visit_field(this, field));
    }

    fn visit_field_value(&mut self, field: &'tree syn::FieldValue) {
        self.unless_disabled(field, |this| visit::visit_field_value(this, field));
    }

    fn visit_arm(&mut self, arm: &'tree syn::Arm) {
        self.unless_disabled(arm, |this| visit::visit_arm(this, arm));
    }

    fn visit_stmt(&mut self, statement: &'tree syn::Stmt) {
        match statement {
            // A module in a function stays as it is, and is refused if the function is needed.
            syn::Stmt::Item(syn::Item::Mod(module)) if module.content.is_none() => {}
            _ => self.unless_disabled(statement, |this| visit::visit_stmt(this, statement)),
        }
    }
}

/// Puts `r#` before `async`, `await` and `try`. Edition 2015 allows these as names, and the parser
/// does not.
fn with_raw_keywords(text: &Text) -> Result<Text> {
    let tokens = Tokens::of(text)?;
    let mut edits = Vec::new();
    for token in tokens.iter() {
        if matches!(&text[token.span.clone()], "async" | "await" | "try") {
            edits.push(Edit::insert(token.span.start, "r#"));
        }
    }
    Ok(text.edited(edits))
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().expect("a file is in a folder").to_owned()
}
