//! Removes dead code from a flattened bundle.
//!
//! rustc knows what is dead, but its list is not enough to cut by: imports and impls still name the
//! dead items, and it does not see code under a `cfg` that is off. So pruning goes in rounds:
//!
//! 1. `needs` finds what the program may need, less what rustc has called dead so far.
//! 2. rustc checks the text without the rest. If it compiles, its lints add to the dead, and if it
//!    does not, what its errors need is put back.
//!
//! This ends when a round changes nothing, and the result is the last text that compiled. Step 1
//! alone is already safe, and needs no compiler; it only keeps more.

mod callers;
mod calls;
mod cuts;
mod effects;
mod headers;
mod mentions;
mod needs;
mod obstacles;
mod outline;
mod resolve;
mod revival;
mod survey;
mod verdicts;

pub use verdicts::LINTS;

use super::toolchain::origins;
use crate::syntax::on_deep_stack;
use crate::syntax::text::{Span, Text};
use crate::syntax::tokens::Tokens;
use anyhow::{Result, anyhow};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use headers::Header;
use mentions::Mentions;
use needs::{Knowledge, Needs};
use obstacles::Obstacle;
use outline::{Kind, Outline, ROOT};
use std::collections::HashSet;

/// Each round after the first few gains only a line or two.
const MOST_ROUNDS: usize = 12;

/// What must stay, whatever rustc says.
pub struct Roots<'a> {
    /// Names that are used from outside the text, such as `main`.
    pub names: Vec<&'a str>,
    /// A module at the root that stays whole.
    pub module: Option<&'a str>,
}

/// A flattened bundle, parsed.
pub struct Parsed {
    text: Text,
    tokens: Tokens,
    outline: Outline,
}

pub struct Pruner<'a> {
    parsed: &'a Parsed,
    mentions: Mentions<'a>,
    headers: Vec<Header>,
    knowledge: Knowledge<'a>,
    is_kept: Vec<bool>,
}

impl Parsed {
    pub fn new(text: Text) -> Result<Self> {
        let (tokens, outline) = on_deep_stack(|| {
            let (tokens, file) = Tokens::with_tree(&text)?;
            let outline = calls::outline(&text, &tokens, &file);
            Ok((tokens, outline))
        })?;
        Ok(Self { text, tokens, outline })
    }
}

impl<'a> Pruner<'a> {
    /// Prunes as far as is safe without a compiler.
    pub fn new(parsed: &'a Parsed, roots: &Roots<'a>) -> Self {
        let Parsed { tokens, outline, .. } = parsed;
        let is_root_module =
            |&id: &usize| outline[id].parent == ROOT && matches!(outline[id].kind, Kind::Module);
        let knowledge = Knowledge {
            demanded: roots.names.iter().copied().collect(),
            whole: roots.module.and_then(|name| outline.named(name).find(is_root_module)),
            ..Knowledge::default()
        };
        let mut pruner = Self {
            parsed,
            mentions: Mentions::find(outline, tokens),
            headers: outline.ids().map(|id| Header::of(outline, id)).collect(),
            knowledge,
            is_kept: Vec::new(),
        };
        pruner.is_kept = pruner.propose();
        pruner
    }

    fn propose(&self) -> Vec<bool> {
        let outline = &self.parsed.outline;
        cuts::kept(outline, &Needs::find(outline, &self.mentions, &self.headers, &self.knowledge))
    }

    /// Prunes further with the help of `check`, which gives rustc's diagnostics for a text.
    /// Returns whether the text compiles at all.
    pub fn ask(&mut self, mut check: impl FnMut(&str) -> Result<Vec<Diagnostic>>) -> Result<bool> {
        let outline = &self.parsed.outline;
        let (mut proposal, mut compiles) = (self.is_kept.clone(), false);
        for _ in 0..MOST_ROUNDS {
            let obstacles = self.obstacles(&proposal);
            let diagnostics = check(&self.probe(&proposal, &obstacles))?;
            let errors: Vec<_> =
                diagnostics.iter().filter(|it| it.level == DiagnosticLevel::Error).collect();
            let next = if errors.is_empty() {
                compiles = true;
                self.is_kept.clone_from(&proposal);
                self.knowledge.gone.extend(outline.ids().filter(|&id| !proposal[id]));
                self.knowledge.dead.extend(verdicts::unused(
                    outline,
                    &self.mentions,
                    &proposal,
                    &diagnostics,
                ));
                // The text compiled without these items.
                let omitted = obstacles.iter().map(|obstacle| obstacle.node);
                self.knowledge
                    .dead
                    .extend(omitted.filter(|&id| matches!(outline[id].kind, Kind::Opaque)));
                self.propose()
            } else {
                self.put_back(&errors, &proposal)
            };
            if next == proposal || next == self.is_kept {
                break;
            }
            proposal = next;
        }
        Ok(compiles)
    }

    /// Revives what the nodes with errors refer to. Failing that, it demands by name the words
    /// that the errors point at, and then all the words of those nodes.
    fn put_back(&mut self, errors: &[&Diagnostic], proposal: &[bool]) -> Vec<bool> {
        let Parsed { tokens, outline, .. } = self.parsed;
        let spans = errors.iter().flat_map(|error| &error.spans).filter(|span| span.is_primary);
        let mut pointed: Vec<_> =
            spans.flat_map(origins).flat_map(|it| tokens.indices_in(&it)).collect();
        pointed.retain(|&index| proposal[self.mentions.owners[index]]);
        let nodes: HashSet<_> = pointed.iter().map(|&index| self.mentions.owners[index]).collect();
        let around = nodes.iter().flat_map(|&id| outline.lineage(id));
        let all_words = around.flat_map(|id| &self.mentions.of[id]).map(|it| it.name).collect();
        let pointed_words = pointed.iter().map(|&index| tokens.at(index)).collect();

        self.knowledge.faulty.extend(nodes);
        for words in [Vec::new(), pointed_words, all_words] {
            self.knowledge.demanded.extend(words);
            let next = self.propose();
            if next != proposal {
                return next;
            }
        }
        proposal.to_vec()
    }

    fn obstacles(&self, is_kept: &[bool]) -> Vec<Obstacle> {
        let Parsed { text, tokens, outline } = self.parsed;
        obstacles::find(text, tokens, outline, &self.mentions.owners, is_kept)
    }

    /// The text for rustc. What is cut becomes spaces, so that every offset stays as it is.
    fn probe(&self, is_kept: &[bool], obstacles: &[Obstacle]) -> String {
        let Parsed { text, tokens, outline } = self.parsed;
        let mut bytes = text.as_bytes().to_vec();
        let mut blank = |span: Span, filler: &str| {
            let filler = if filler.len() <= span.len() { filler } else { "" };
            let room = &mut bytes[span];
            room.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            room[..filler.len()].copy_from_slice(filler.as_bytes());
        };
        cuts::dropped(outline, is_kept).for_each(|id| blank(outline[id].span.clone(), ""));
        // rustc calls nothing dead in a public module of the root. One that is imported may need to be public.
        let is_plain_module = |&id: &usize| {
            let is_import = |namesake| outline[namesake].is_import();
            matches!(outline[id].kind, Kind::Module)
                && !outline.named(&outline[id].name).any(is_import)
        };
        for id in outline.children(ROOT).filter(is_plain_module) {
            let name = tokens.indices_in(&(outline[id].name_at..text.len())).start;
            if tokens.before(name, 2) == "pub" {
                blank(tokens[name - 2].span.clone(), "");
            }
        }
        // An obstacle may hold another, so the outer one comes last.
        obstacles.iter().rev().for_each(|it| blank(it.span.clone(), it.filler));
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Every word of what is kept.
    pub fn words(&self) -> HashSet<&'a str> {
        let tokens = self.parsed.tokens.iter().zip(&self.mentions.owners);
        let kept = tokens.filter(|(token, owner)| token.is_word && self.is_kept[**owner]);
        kept.map(|(token, _)| &*token.text).collect()
    }

    /// The pruned text, or an error if it holds something that cannot be bundled.
    pub fn text(&self) -> Result<Text> {
        let Parsed { text, tokens, outline } = self.parsed;
        match self.obstacles(&self.is_kept).into_iter().next() {
            Some(obstacle) => Err(anyhow!(obstacle.message)),
            None => Ok(text.edited(cuts::deletions(text, tokens, outline, &self.is_kept))),
        }
    }
}
