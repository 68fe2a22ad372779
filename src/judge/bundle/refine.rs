//! The steps that need rustc: keeping each edition's meaning, pruning by its advice, and the
//! checks.

use super::checks::editions::Behaviour;
use super::checks::if_let::with_matches;
use super::checks::streams::StreamUses;
use super::checks::versions::{Novelty, newer_items, with_own_methods_renamed};
use super::checks::{Listing, syntax, systems};
use super::flatten::respelled;
use super::prune::{self, CompilerReply, ParsedSource, Pruned, Reached, Roots};
use super::toolchain::{self, Compiled, Compiler};
use super::{BundleJob, migrate, shrink};
use crate::build::dependencies::Dependency;
use crate::sites::{Form, RustVersion, Site};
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
    /// The reasons why the bundle would fail on the judge.
    pub faults: Vec<String>,
    /// A rewriting of the unpruned text that may remove those faults.
    rewrite: Option<Text>,
}

impl CheckedText {
    fn has_compiled(&self) -> bool {
        self.compiled
            .as_ref()
            .is_some_and(|compiled| compiled.ended.succeeded())
    }

    pub fn unchecked(text: Text) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

/// All that is needed to compile a bundle for its test. Unlike the job, threads can share this.
struct TestBuild<'a> {
    rustc: Option<&'a Compiler<'a>>,
    site: &'a Site,
    edition: Edition,
    driver: &'a str,
}

impl TestBuild<'_> {
    /// Shrinks and compiles `text` as it would be submitted. Returns `None` if there is no test.
    fn compile(&self, text: &Text) -> Result<Option<Compiled>> {
        let (shrunk, _) = shrink::to_fit(text, self.site)?;
        let Some(rustc) = self.rustc else {
            return Ok(None);
        };
        let source = shrunk.to_string() + self.driver;
        rustc.compile(&source, self.edition).map(Some)
    }
}

/// Improves and checks a pruned text with the help of rustc.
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

    /// Migrates, prunes and checks a text. If a check offers a rewrite that compiles, uses that.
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
            let Some(text) = draft.rewrite.take() else {
                break;
            };
            let next = self.attempt(&text, &pruned.obstacles)?;
            if next.has_compiled() {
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
        // The job cannot be shared with a thread, so the thread borrows only these.
        let Self {
            compiler, driver, ..
        } = self;
        let edition = self.job.edition;
        // Clippy seldom finds anything, so it reads the longer text while rustc prunes that.
        let (pruning, early_lints) = std::thread::scope(|scope| {
            let linting = scope.spawn(|| match judges_rustc {
                Some(rustc) => newer_items(compiler, text, driver, edition, rustc),
                None => Ok(Vec::new()),
            });
            let pruning = self.prune_and_compile(text);
            (pruning, linting.join().expect("clippy does not panic"))
        });
        let (reached, compiled) = pruning?;

        let Some(reached) = reached else {
            if let Some(message) = obstacles.first() {
                bail!("{message}");
            }
            return Ok(CheckedText {
                compiled,
                ..CheckedText::unchecked(text.clone())
            });
        };
        if let Some(message) = prune::obstacle_in(&reached.text) {
            bail!("{message}");
        }
        let mut draft = CheckedText {
            compiled,
            ..CheckedText::unchecked(reached.text.clone())
        };
        if self.test_rustc.is_none() {
            return Ok(draft);
        }

        let listing = Listing::new(&reached.code, &reached.probe);
        let tokens = Tokens::of(&draft.text)?;
        draft.faults = self.stream_faults(&listing, &reached.probe)?;
        let system_faults = systems::faults(&draft.text, &tokens, self.job.site);
        draft.faults.extend(system_faults);
        self.check_editions(&listing, &reached.probe, text, &mut draft)?;
        if let Some(rustc) = judges_rustc
            && !self.was_compiled_by(rustc, &draft)
        {
            let may_have_newer_items = !early_lints?.is_empty();
            self.check_version(rustc, may_have_newer_items, &tokens, text, &mut draft)?;
        }
        draft.faults.dedup();
        Ok(draft)
    }

    /// Adds a fault for each item or syntax in the draft that the judge's `rustc` lacks. `tokens`
    /// are the draft's, and `unpruned` is the text that the draft was cut from.
    fn check_version(
        &self,
        rustc: RustVersion,
        may_have_newer_items: bool,
        tokens: &Tokens,
        unpruned: &Text,
        draft: &mut CheckedText,
    ) -> Result<()> {
        let mut novelties = Vec::new();
        if may_have_newer_items {
            let edition = self.job.edition;
            novelties = newer_items(&self.compiler, &draft.text, self.driver, edition, rustc)?;
        }
        let renamed = with_own_methods_renamed(unpruned, &novelties)?;
        if draft.rewrite.is_none() {
            draft.rewrite = renamed;
        }
        novelties.extend(syntax::novelties(tokens));
        novelties.retain(|novelty| novelty.since > rustc);
        novelties.sort_by_key(|novelty| novelty.offset);

        let site = &self.job.site.name;
        for novelty in novelties {
            let place = draft.text.place(novelty.offset);
            let Novelty { what, since, .. } = novelty;
            draft.faults.push(format!(
                "{place}: {what} needs Rust {since}, and {site} has {rustc}. \
                 Write this code without it"
            ));
        }
        Ok(())
    }

    /// Removes the idle code, and compiles the result for the test. Pruning rarely breaks the
    /// build, so the bundle is compiled while that is being checked.
    fn prune_and_compile(&self, text: &Text) -> Result<(Option<Reached>, Option<Compiled>)> {
        let test_build = TestBuild {
            rustc: self.test_rustc.as_ref(),
            site: self.job.site,
            edition: self.job.edition,
            driver: self.driver,
        };
        let mut compiled_early: Option<(String, Option<Compiled>)> = None;
        let ask = |probe: &str, candidate: Option<&Text>| {
            std::thread::scope(|scope| {
                let compiling =
                    candidate.map(|text| (text, scope.spawn(|| test_build.compile(text))));
                let reply = self
                    .compiler
                    .instantiate(&self.program(probe), self.job.edition);
                compiled_early = None;
                if let Some((text, thread)) = compiling {
                    let compiled = thread.join().expect("compiling does not panic")?;
                    compiled_early = Some((text.to_string(), compiled));
                }
                reply
            })
        };
        let reached = prune::without_idle_code(&ParsedSource::new(text.clone())?, self.roots, ask)?;
        let text = reached.as_ref().map_or(text, |reached| &reached.text);
        let compiled = match compiled_early {
            Some((source, compiled)) if source == **text => compiled,
            _ => test_build.compile(text)?,
        };
        Ok((reached, compiled))
    }

    /// The judge's version, if the project's compiler is newer and the bundle is to be tested.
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

    /// Whether a compiler that is no newer than `rustc` has compiled the draft.
    fn was_compiled_by(&self, rustc: RustVersion, draft: &CheckedText) -> bool {
        let other = self
            .test_rustc
            .as_ref()
            .filter(|test_rustc| test_rustc.rustc != self.compiler.rustc);
        let version = other.and_then(|test_rustc| test_rustc.version().ok()?);
        draft.has_compiled() && version.is_some_and(|version| version <= rustc)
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
                         was tested. Store each temporary value in a variable first, such as \
                         `let map = memo.borrow();`. Or set `edition = \"{edition}\"` in \
                         Cargo.toml, and test again",
                        probe.place(offset)
                    )
                }));
            }
            if other < edition && !places.is_empty() {
                draft.rewrite = Some(with_matches(text, &Tokens::of(text)?, &places));
            }
        }
        Ok(())
    }
}
