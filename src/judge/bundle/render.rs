//! Writes the kept modules as one file, with the library as a module at its end.

use super::module::{Macro, Module, ModuleId, ReExport};
use super::paths::{Ending, Mention};
use super::reach::{Kept, is_kept};
use super::resolve::Resolver;
use super::source::Edit;
use super::tokens::text_at;
use super::tree::BIN_ROOT;
use std::collections::BTreeSet;

/// Holds the library where the bin's root already has its name.
const SHELTER: &str = "bundled";

pub struct Renderer<'a> {
    resolver: &'a Resolver<'a>,
    kept: &'a Kept,
    /// The path of the bin's root: `crate`, unless the whole text is to go inside a module.
    bin_path: &'a str,
    library_name: &'a str,
    sheltered: bool,
    /// Further edits, by module.
    extra: Vec<(ModuleId, Edit)>,
}

impl<'a> Renderer<'a> {
    pub fn new(
        resolver: &'a Resolver<'a>,
        kept: &'a Kept,
        bin_path: &'a str,
        extra: Vec<(ModuleId, Edit)>,
    ) -> Self {
        let tree = resolver.tree;
        let library_name = tree.library_names.first().map_or("", String::as_str);
        let root = &tree.modules[BIN_ROOT].contents;
        let sheltered = tree.child(BIN_ROOT, library_name).is_some()
            || root.definitions.contains_key(library_name)
            || root.mentions.iter().any(|mention| mention.binding() == Some(library_name));
        Self { resolver, kept, bin_path, library_name, sheltered, extra }
    }

    pub fn bin(&self) -> String {
        self.module(BIN_ROOT)
    }

    /// Empty if the bin uses none of it.
    pub fn library(&self) -> String {
        let Some(root) = self.resolver.tree.library_root.filter(|root| self.kept.contains(root))
        else {
            return String::new();
        };
        let exports = self.macro_exports(root);
        let mut library =
            format!("mod {} {{\n{}{exports}}}\n", self.library_name, self.module(root));
        if self.sheltered {
            library = format!("mod {SHELTER} {{\npub {library}}}\n");
        }
        // Only at the file's root does this reach every module.
        let needs_alloc = |id: ModuleId| self.resolver.tree.modules[id].has_extern_crate("alloc");
        if needs_alloc(root) && !needs_alloc(BIN_ROOT) {
            library += "extern crate alloc;\n";
        }
        format!("\n// What the solution uses of its library.\n#[allow(unused)]\n{library}")
    }

    /// Gives each exported macro its own name back, at the library's root.
    fn macro_exports(&self, root: ModuleId) -> String {
        let (tree, mut exports) = (self.resolver.tree, BTreeSet::new());
        for &id in self.kept.range(root..) {
            let outer: String = tree.lineage(id).map(|id| &*tree.modules[id].conditions).collect();
            for Macro { name, conditions, .. } in tree.modules[id].exported_macros() {
                exports.insert(format!(
                    "{outer}{conditions}pub use crate::{} as {name};\n",
                    self.macro_name(name)
                ));
            }
        }
        exports.into_iter().collect()
    }

    /// Whether a module of the bin can get warnings that it did not have. rustc overlooks unused
    /// code only in another crate's macros, and a `use library::{self}` is left with no user.
    fn may_warn(&self, id: ModuleId) -> bool {
        let modules = &self.resolver.tree.modules;
        let is_cause = |path: &Mention| {
            path.binding() == Some(self.library_name)
                || path.ending == Ending::Macro
                    && self
                        .resolver
                        .resolve(id, path)
                        .iter()
                        .any(|it| modules[it.module].in_library)
        };
        !modules[id].in_library && modules[id].contents.mentions.iter().any(is_cause)
    }

    /// `pub(crate)` must go on hiding an item from the solution, or its names could change meaning.
    fn narrowed_visibilities(&self, module: &'a Module) -> impl Iterator<Item = Edit> {
        let tokens = &module.tokens;
        (0..tokens.len()).filter_map(move |index| {
            let keyword = match [0, 1, 2, 3, 4].map(|ahead| text_at(tokens, index + ahead)) {
                ["pub", "(", "crate", ")", _] => &tokens[index + 2],
                ["pub", "(", "in", "crate", ")"] => &tokens[index + 3],
                _ => return None,
            };
            let span = tokens[index + 2].span.start..keyword.span.end;
            (!module.is_in_exported_macro(span.start))
                .then(|| Edit { span, text: format!("in {}", self.library_path()) })
        })
    }

    fn library_path(&self) -> String {
        let shelter = if self.sheltered { format!("::{SHELTER}") } else { String::new() };
        format!("{}{shelter}::{}", self.bin_path, self.library_name)
    }

    /// An exported macro lands at the file's root, so it gets a name that nothing there has.
    fn macro_name(&self, name: &str) -> String {
        format!("{}::{name}", self.library_path()).replacen("crate", "", 1).replace("::", "_")
    }

    /// The module's body, ending in a newline.
    fn module(&self, id: ModuleId) -> String {
        let module = &self.resolver.tree.modules[id];
        let mut edits: Vec<_> =
            module.stripped.iter().map(|span| module.source.deletion(span)).collect();
        edits.extend(
            self.extra.iter().filter(|(home, _)| *home == id).map(|(_, edit)| edit.clone()),
        );
        edits.extend(module.children.iter().map(|&child| self.child(module, child)));
        edits.extend(self.enabled_features(module));
        for mention in &module.contents.mentions {
            edits.extend(
                self.new_head(id, mention).map(|text| Edit { span: mention.head.clone(), text }),
            );
        }
        if module.in_library {
            edits.extend(self.narrowed_visibilities(module));
            edits.extend(
                module.contents.re_exports.iter().filter_map(|it| self.pruned_re_export(id, it)),
            );
            let exported = module.exported_macros();
            edits.extend(
                exported
                    .map(|it| Edit { span: it.name_span.clone(), text: self.macro_name(&it.name) }),
            );
        }
        let allowance = if self.may_warn(id) { "#![allow(unused)]\n" } else { "" };
        format!(
            "{allowance}{}\n",
            module.source.edited(&module.body, edits).trim_start_matches('\n').trim_end()
        )
    }

    fn child(&self, parent: &Module, id: ModuleId) -> Edit {
        let child = &self.resolver.tree.modules[id];
        if !self.kept.contains(&id) {
            parent.source.deletion(&child.declaration)
        } else if std::rc::Rc::ptr_eq(&parent.source, &child.source) {
            Edit { span: child.body.clone(), text: format!("\n{}", self.module(id)) }
        } else {
            let semicolon = child.declaration.end - 1..child.declaration.end;
            Edit { span: semicolon, text: format!(" {{\n{}}}", self.module(id)) }
        }
    }

    /// Bare rustc sets no feature, so each default one is replaced by a condition that always holds.
    fn enabled_features(&self, module: &'a Module) -> impl Iterator<Item = Edit> {
        module.tokens.windows(3).filter_map(|tokens| {
            let is_test = tokens[0].within.condition
                && [0, 1].map(|index| text_at(tokens, index)) == ["feature", "="];
            let holds =
                is_test && self.resolver.tree.features.0.contains(tokens[2].text.trim_matches('"'));
            holds.then(|| Edit {
                span: tokens[0].span.start..tokens[2].span.end,
                text: "all()".into(),
            })
        })
    }

    /// What the path's first segment becomes, if it must change.
    fn new_head(&self, from: ModuleId, path: &Mention) -> Option<String> {
        let modules = &self.resolver.tree.modules;
        if path.first() == "crate" && path.is_qualified() {
            // In an exported macro, `crate` without its `$` means the caller's crate.
            let in_bin = |name: &String| !self.resolver.look_up(BIN_ROOT, name).is_empty();
            let means_caller = modules[from].is_in_exported_macro(path.head.start)
                && !modules[from].source.text[..path.head.start].ends_with('$')
                && path.segments.get(1).is_some_and(in_bin);
            return Some(if modules[from].in_library && !means_caller {
                self.library_path()
            } else {
                self.bin_path.to_string()
            });
        }
        if self.resolver.names_library(from, path) {
            return Some(self.library_path());
        }
        let home = &modules[self.resolver.macro_in_textual_scope(from, path)?];
        home.exports_macro(path.first())
            .then(|| format!("{}::{}", self.library_path(), path.first()))
    }

    /// Rewrites a `pub use` of which some part leads into a pruned module.
    fn pruned_re_export(&self, id: ModuleId, re_export: &ReExport) -> Option<Edit> {
        let module = &self.resolver.tree.modules[id];
        let (staying, going): (Vec<_>, Vec<_>) =
            module.mentions_in(&re_export.tree).partition(|path| {
                let targets = self.resolver.resolve(id, path);
                targets.is_empty() || targets.iter().any(|target| is_kept(target, self.kept))
            });
        if going.is_empty() {
            return None;
        } else if staying.is_empty() {
            return Some(module.source.deletion(&re_export.item));
        }
        let text = |path: &&Mention| {
            let head = self
                .new_head(id, path)
                .unwrap_or_else(|| module.source.text[path.head.clone()].to_string());
            let rest: String = path.segments[1..]
                .iter()
                .map(|segment| format!("::{}", raw_if_keyword(segment)))
                .collect();
            let glob = if path.ending == Ending::Glob { "::*" } else { "" };
            let alias = path
                .alias
                .as_deref()
                .map_or(String::new(), |alias| format!(" as {}", raw_if_keyword(alias)));
            format!("{head}{rest}{glob}{alias}")
        };
        let paths: Vec<_> = staying.iter().map(text).collect();
        Some(Edit { span: re_export.tree.clone(), text: format!(" {{{}}}", paths.join(", ")) })
    }
}

fn raw_if_keyword(word: &str) -> String {
    let is_plain = matches!(word, "super" | "_")
        || word != "gen" && syn::parse_str::<syn::Ident>(word).is_ok();
    if is_plain { word.to_string() } else { format!("r#{word}") }
}
