//! Adds *links*: imports that give one module the name of one dependency, or of one of its macros.
//!
//! Cargo lets every module name the crate's dependencies, and `#[macro_use] extern crate` does the
//! same for macros. A bundle has no dependencies, so a module that calls `maths::gcd` gets the link
//! `use crate::deps::maths;`.
//!
//! A link is added wherever its name appears. A dependency's name ranks below everything else in
//! scope, so pruning drops a link where the module has the name already.

use super::Part;
use super::macros::{is_std_macro, unique_name};
use super::part::Exported;
use crate::syntax::spelled;
use crate::syntax::text::{Edit, Mark, Text};
use std::collections::{BTreeMap, BTreeSet};

/// Finds the links for each crate of a bundle.
pub struct Linker<'a> {
    parts: &'a [Part],
    exported: &'a [Exported],
    /// The uses in the bodies of macros, which count in every module that calls one.
    in_macros: BTreeSet<Use<'a>>,
}

/// A word that may need a link.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use<'a> {
    Crate(&'a str),
    Macro(&'a str),
}

/// What the word at `index` may name.
fn use_at(part: &Part, index: usize) -> Option<Use<'_>> {
    let tokens = &part.tokens;
    let token = &tokens[index];
    if !token.is_word || matches!(tokens.before(index, 1), "::" | "$") {
        None
    } else if tokens.is_path_head(index) {
        Some(Use::Crate(&token.text))
    } else if tokens.is_invocation(index) {
        Some(Use::Macro(&token.text))
    } else {
        // A macro may make a path of any word that it is given.
        token.within.macro_call.then_some(Use::Crate(&token.text))
    }
}

impl<'a> Linker<'a> {
    pub fn new(parts: &'a [Part], exported: &'a [Exported]) -> Self {
        let mut in_macros = BTreeSet::new();
        for part in parts {
            for (index, token) in part.tokens.iter().enumerate() {
                if token.within.macro_rules {
                    in_macros.extend(use_at(part, index));
                }
            }
        }
        Self {
            parts,
            exported,
            in_macros,
        }
    }

    /// The links of one crate, each at the end of its module. `may_warn` says that nothing around
    /// them allows unused imports.
    pub fn links(&self, index: usize, may_warn: bool) -> Vec<Edit> {
        let part = &self.parts[index];
        let tokens = &part.tokens;
        let uses: BTreeSet<_> = (0..tokens.len())
            .filter_map(|position| use_at(part, position))
            .collect();
        let imports: BTreeMap<_, _> = uses
            .union(&self.in_macros)
            .filter_map(|&usage| Some((usage, self.import(part, usage)?)))
            .collect();
        let links = |used: BTreeSet<Use>, is_in_macro: bool| {
            let mut text = Text::default();
            for (name, import) in &imports {
                if used.contains(name) || (!is_in_macro && self.in_macros.contains(name)) {
                    text.mark(Mark::Link);
                    if may_warn {
                        text.push("#[allow(unused_imports)]\n");
                    }
                    text.push(import.as_str());
                }
            }
            text
        };

        let mut edits = Vec::new();
        // The uses in the current module, and those in each module around it.
        let mut used = BTreeSet::new();
        let mut outer = Vec::new();
        for (position, token) in tokens.iter().enumerate() {
            if tokens.module_keyword(position).is_some() {
                outer.push(std::mem::take(&mut used));
            } else if tokens.closes_module(position) {
                let inner = std::mem::replace(&mut used, outer.pop().unwrap_or_default());
                let is_in_macro = token.within.macro_call || token.within.macro_rules;
                edits.push(Edit::insert(token.span.start, links(inner, is_in_macro)));
            }
            used.extend(use_at(part, position));
        }
        edits.push(Edit::insert(part.text.len(), links(used, false)));
        edits
    }

    /// Whether `part` calls a macro of a library. Such a call can cause new warnings, as rustc
    /// overlooks unused code in an expansion only if the macro is another crate's.
    pub fn calls_inlined_macro(&self, part: &Part) -> bool {
        let calls = (0..part.tokens.len()).filter(|&index| part.tokens.is_macro_call(index));
        let names: BTreeSet<_> = calls.map(|index| part.tokens.at(index)).collect();
        names.into_iter().any(|name| self.is_exported(name))
    }

    /// Whether a crate exports a macro of this name, or imports one of its own under it.
    fn is_exported(&self, name: &str) -> bool {
        for (library, names) in self.libraries() {
            let tokens = &library.tokens;
            let is_alias =
                |index| tokens.ahead(index + 1) == ["as", name] && names.contains(tokens.at(index));
            if names.contains(name) || (0..tokens.len()).any(is_alias) {
                return true;
            }
        }
        false
    }

    /// Each crate but the solution, with the macros that it exports.
    fn libraries(&self) -> impl Iterator<Item = (&Part, &Exported)> {
        self.parts.iter().zip(self.exported).skip(1)
    }

    /// The import that gives `part` what it uses, if it is a crate or a macro from one.
    fn import(&self, part: &Part, used: Use) -> Option<String> {
        let (path, name) = match used {
            Use::Crate(name) => (part.externs.get(name)?.clone(), name),
            Use::Macro(name) => (self.macro_path(part, name)?, name),
        };
        let name = spelled(name);
        match path.strip_suffix(&format!("::{name}")) {
            // The judge's crate has this name already.
            Some("") => None,
            Some(_) => Some(format!("use {path};\n")),
            None => Some(format!("use {path} as {name};\n")),
        }
    }

    /// The macro that `#[macro_use] extern crate` gives `part` under this name.
    fn macro_path(&self, part: &Part, name: &str) -> Option<String> {
        let lets_in = |listed: &Vec<String>| {
            listed.is_empty() || listed.iter().any(|listed_name| listed_name == name)
        };
        let is_source = |other: &&Part| part.macro_sources.get(&other.path).is_some_and(lets_in);
        let sources: Vec<_> = self.parts.iter().filter(is_source).collect();
        let defines_own = |index: usize| part.tokens.ahead(index) == ["macro_rules", "!", name];
        if sources.is_empty() || (0..part.tokens.len()).any(defines_own) {
            return None;
        }
        let exporters: Vec<_> = self
            .libraries()
            .filter(|(_, names)| names.contains(name))
            .map(|(exporter, _)| exporter)
            .collect();
        if let Some(exporter) = exporters.iter().copied().rfind(is_source) {
            return Some(format!("crate::{}", unique_name(exporter, name)));
        }
        if let [exporter] = exporters[..]
            && !is_std_macro(name)
        {
            return Some(format!("crate::{}", unique_name(exporter, name)));
        }
        // A source also passes on the macros that it imports publicly, by name or by a glob.
        let may_be_in_glob = !is_std_macro(name) && self.is_exported(name);
        for source in sources {
            let mut imported = source.tokens.iter().filter(|token| token.within.import);
            if imported.any(|token| token.text == name || (may_be_in_glob && token.text == "*")) {
                return Some(format!("{}::{}", source.path, spelled(name)));
            }
        }
        None
    }
}
