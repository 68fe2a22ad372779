//! The steps that need rustc: keeping each edition's meaning, pruning by its advice, and the checks.

use super::checks::editions::{Behaviour, with_matches};
use super::checks::streams::StreamUses;
use super::checks::versions::{Novelty, newer_items, with_own_methods_renamed};
use super::checks::{Listing, syntax, systems};
use super::flatten::respelled;
use super::prune::{self, CompilerReply, ParsedSource, Pruned, Reached, Roots};
use super::toolchain::{self, Compiled, Compiler};
use super::{BundleJob, migrate, shrink};
use crate::build::dependencies::Dependency;
use crate::sites::{Form, RustVersion};
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use anyhow::{Result, bail};
use cargo_metadata::Edition;
use std::collections::{BTreeSet, HashSet};

/// A bundle that is still to be shrunk.
#[derive(Default)]
pub struct CheckedText {
    pub text: Text,
    pub compiled: Option<Compiled>,
    /// Why it would fail on the judge.
    pub faults: Vec<String>,
    /// A rewriting of the unpruned text that may remove those faults.
    mended: Option<Text>,
}

impl CheckedText {
    pub fn unchecked(text: Text) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

pub struct Refiner<'a> {
    job: &'a BundleJob<'a>,
    roots: &'a Roots,
    /// What makes the bundle a program.
    driver: &'a str,
    /// The index of judgekit's library among the crates.
    library: Option<usize>,
    compiler: Compiler<'a>,
    test_rustc: Option<Compiler<'a>>,
}

impl<'a> Refiner<'a> {
    pub fn new(
        job: &'a BundleJob,
        roots: &'a Roots,
        driver: &'a str,
        library: Option<usize>,
        supplied: &[Dependency],
    ) -> Result<Self> {
        let compiler = Compiler::new(job, toolchain::projects_rustc(), supplied)?;
        let test_rustc = match &job.test_rustc {
            Some(rustc) if *rustc == compiler.rustc => Some(compiler.clone()),
            Some(rustc) => Some(Compiler::new(job, rustc.clone(), supplied)?),
            None => None,
        };
        Ok(Self {
            job,
            roots,
            driver,
            library,
            compiler,
            test_rustc,
        })
    }

    pub fn refine(&self, pruned: Pruned) -> Result<CheckedText> {
        let text = migrate::migrate(self.job, pruned.text, self.driver, &self.compiler)?;
        let find_unused = |source: &str| {
            self.compiler
                .unused_macros(&self.program(source), self.job.edition)
        };
        let shorter = prune::without_unused_rules(&ParsedSource::new(text.clone())?, find_unused)?;
        let mut draft = self.attempt(&shorter.unwrap_or(text), &pruned.obstacles)?;
        // One rewriting is for editions, and one for methods.
        for _ in 0..2 {
            let Some(text) = draft.mended.take() else {
                break;
            };
            let next = self.attempt(&text, &pruned.obstacles)?;
            if next
                .compiled
                .as_ref()
                .is_some_and(|compiled| compiled.ended.succeeded())
            {
                draft = next;
            }
        }
        Ok(draft)
    }

    /// Only the faults of mixed printing or reading, for a program that is not to be submitted yet.
    pub fn mixed_streams(&self, pruned: Pruned) -> Result<Vec<String>> {
        let text = migrate::migrate(self.job, pruned.text, self.driver, &self.compiler)?;
        match self
            .compiler
            .instantiate(&self.program(&text), self.job.edition)?
        {
            CompilerReply::Code(code) => self.stream_faults(&Listing::new(&code, &text), &text),
            CompilerReply::Errors(_) => Ok(Vec::new()),
        }
    }

    fn program(&self, text: &str) -> String {
        [text, self.driver].concat()
    }

    /// Prunes, compiles and checks `text`. `obstacles` are the errors for its stand-ins.
    fn attempt(&self, text: &Text, obstacles: &[String]) -> Result<CheckedText> {
        let judges_rustc = self.older_rustc()?;
        let (compiler, driver, edition) = (&self.compiler, self.driver, self.job.edition);
        let newer_in = |text: &Text| match judges_rustc {
            Some(rustc) => newer_items(compiler, text, driver, edition, rustc),
            None => Ok(Vec::new()),
        };
        // Clippy seldom finds anything, so it reads the longer text while rustc prunes that.
        let (pruning, early_novelties) = std::thread::scope(|scope| {
            let linting = scope.spawn(|| newer_in(text));
            (
                self.prune_and_compile(text),
                linting.join().expect("clippy does not panic"),
            )
        });
        let (reached, compiled) = pruning?;
        let obstacle = match &reached {
            Some(reached) => prune::obstacle_in(&reached.text),
            None => obstacles.first().map(String::as_str),
        };
        if let Some(message) = obstacle {
            bail!("{message}");
        }
        let Some(reached) = reached else {
            return Ok(CheckedText {
                text: text.clone(),
                compiled,
                ..CheckedText::default()
            });
        };
        let mut draft = CheckedText {
            text: reached.text.clone(),
            compiled,
            ..CheckedText::default()
        };
        if self.test_rustc.is_none() {
            return Ok(draft);
        }

        let listing = Listing::new(&reached.code, &reached.probe);
        let tokens = Tokens::of(&draft.text)?;
        draft.faults = self.stream_faults(&listing, &reached.probe)?;
        draft
            .faults
            .extend(systems::faults(&draft.text, &tokens, self.job.site));
        self.check_editions(&listing, &reached.probe, text, &mut draft)?;
        if let Some(rustc) = judges_rustc.filter(|&rustc| !self.was_compiled_by(rustc, &draft)) {
            let mut novelties = if early_novelties?.is_empty() {
                Vec::new()
            } else {
                newer_in(&draft.text)?
            };
            draft.mended = draft.mended.or(with_own_methods_renamed(text, &novelties)?);
            novelties.extend(syntax::novelties(&tokens));
            novelties.retain(|novelty| novelty.since > rustc);
            novelties.sort_by_key(|novelty| novelty.offset);
            for Novelty {
                offset,
                what,
                since,
            } in novelties
            {
                let (place, site) = (draft.text.place(offset), &self.job.site.name);
                draft.faults.push(format!(
                    "{place}: {what} needs Rust {since}, and {site} has {rustc}"
                ));
            }
        }
        draft.faults.dedup();
        Ok(draft)
    }

    /// Pruning rarely breaks the build, so the bundle is compiled while that is being checked.
    fn prune_and_compile(&self, text: &Text) -> Result<(Option<Reached>, Option<Compiled>)> {
        let (site, edition, driver) = (self.job.site, self.job.edition, self.driver);
        let (compiler, test_rustc) = (&self.compiler, &self.test_rustc);
        let compile = |text: &Text| -> Result<Option<Compiled>> {
            let source = shrink::to_fit(text, site)?.0.to_string() + driver;
            test_rustc
                .as_ref()
                .map(|test_rustc| test_rustc.compile(&source, edition))
                .transpose()
        };
        let mut ahead: Option<(String, Option<Compiled>)> = None;
        let ask = |probe: &str, result: Option<&Text>| {
            std::thread::scope(|scope| {
                let compiling = result
                    .map(|text| scope.spawn(|| anyhow::Ok((text.to_string(), compile(text)?))));
                let reply = compiler.instantiate(&[probe, driver].concat(), edition);
                let joined =
                    compiling.map(|thread| thread.join().expect("compiling does not panic"));
                ahead = joined.transpose()?;
                reply
            })
        };
        let reached = prune::without_idle_code(&ParsedSource::new(text.clone())?, self.roots, ask)?;
        let text = reached.as_ref().map_or(text, |reached| &reached.text);
        let compiled = match ahead {
            Some((source, compiled)) if source == **text => compiled,
            _ => compile(text)?,
        };
        Ok((reached, compiled))
    }

    /// The judge's version, if the project's compiler is newer and there is a proof.
    fn older_rustc(&self) -> Result<Option<RustVersion>> {
        let Some(theirs) = self.job.site.rustc.filter(|_| self.test_rustc.is_some()) else {
            return Ok(None);
        };
        Ok(self
            .compiler
            .version()?
            .is_none_or(|ours| theirs < ours)
            .then_some(theirs))
    }

    /// Whether a compiler that is no newer than `rustc` has taken the draft, which settles it.
    fn was_compiled_by(&self, rustc: RustVersion, draft: &CheckedText) -> bool {
        let other = self
            .test_rustc
            .as_ref()
            .filter(|test_rustc| test_rustc.rustc != self.compiler.rustc);
        let version = other.and_then(|test_rustc| test_rustc.version().ok()?);
        let has_compiled = draft
            .compiled
            .as_ref()
            .is_some_and(|made| made.ended.succeeded());
        has_compiled && version.is_some_and(|version| version <= rustc)
    }

    fn stream_faults(&self, listing: &Listing, source: &Text) -> Result<Vec<String>> {
        // LeetCode does not read standard output.
        let Some(library) = self.library.filter(|_| self.job.site.form == Form::Program) else {
            return Ok(Vec::new());
        };
        let has_output_file = self.job.problem.settings()?.output_file.is_some();
        Ok(StreamUses {
            listing,
            source,
            library,
            has_output_file,
        }
        .faults())
    }

    /// Compares the `listing` of the `probe` with what each other edition makes of that. `text` is
    /// what the probe was cut from.
    fn check_editions(
        &self,
        listing: &Listing,
        probe: &Text,
        text: &Text,
        draft: &mut CheckedText,
    ) -> Result<()> {
        let edition = self.job.edition;
        // `migrate` has brought older code up to 2021.
        let meant_at = |offset: usize| {
            let written = probe
                .crate_at(offset)
                .map_or(self.job.problem.target.edition, |start| start.edition);
            written.max(Edition::E2021.min(edition))
        };
        let behaviour = Behaviour::of(listing);
        let drops = behaviour.telling_drops();
        let conversions = probe.match_indices(".into_iter").map(|(offset, _)| offset);
        let conversions = conversions.filter(|&offset| meant_at(offset) > edition);
        let suspects: BTreeSet<Edition> = drops
            .iter()
            .copied()
            .chain(conversions)
            .map(meant_at)
            .collect();

        for other in suspects.into_iter().filter(|&other| other != edition) {
            let twin = respelled(probe, edition, other)?;
            let differences = match self.compiler.instantiate(&self.program(&twin), other)? {
                CompilerReply::Code(code) => {
                    behaviour.differences(&Behaviour::of(&Listing::new(&code, probe)))
                }
                // Other crates of the bundle need its edition, so every suspect counts.
                CompilerReply::Errors(_) => drops.iter().map(|&offset| vec![offset]).collect(),
            };
            let mut places = HashSet::new();
            for mut offsets in differences {
                offsets.retain(|&offset| meant_at(offset) == other);
                places.extend(offsets.iter().map(|&offset| probe.place(offset)));
                draft.faults.extend(offsets.first().map(|&offset| {
                    format!(
                        "{}: this does something else in edition {edition} than in {other}, where it \
                         was tested. Give each temporary value, such as that of `borrow()`, a `let` \
                         of its own; or set `edition = \"{edition}\"` in Cargo.toml, and test again",
                        probe.place(offset)
                    )
                }));
            }
            if other < edition && !places.is_empty() {
                draft.mended = Some(with_matches(text, &Tokens::of(text)?, &places));
            }
        }
        Ok(())
    }
}
