//! Runs a solution on all the inputs of a scored problem, and keeps the run.

use super::generating::ensure_inputs;
use super::run::{FORMAT_VERSION, Run, ScoredInput, identify};
use super::store::{RunDraft, RunStore};
use crate::build::{Build, Builder, Profile};
use crate::bundle::SavedBundle;
use crate::cases::{self, Case};
use crate::files;
use crate::judging::{Event, Request, Suite, Trial};
use crate::process::{Program, Runner};
use crate::project::{Features, Problem, Project};
use crate::settings::LACKS_OBJECTIVE;
use crate::settings::terms::Objective;
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::SystemTime;

pub struct ScoreRequest<'a> {
    pub project: &'a Project,
    pub problem: Problem<'a>,
    pub request: Request,
    /// How many inputs to run. With `None`, all are run.
    pub count: Option<NonZeroUsize>,
    pub jobs: NonZeroUsize,
    pub features: Features,
    pub note: String,
    pub is_kept: bool,
}

pub fn objective_of(problem: Problem) -> Result<Objective> {
    let file = files::shown(&problem.settings_file());
    problem
        .settings()?
        .objective
        .with_context(|| format!("{LACKS_OBJECTIVE}, in {file}"))
}

impl ScoreRequest<'_> {
    /// Calls `tell` with each event. Returns the run if every input has got a verdict.
    pub fn run(
        &self,
        runner: &Runner,
        mut tell: impl FnMut(Event) -> Result<()>,
    ) -> Result<Option<Run>> {
        let start = SystemTime::now();
        let mut builder = Builder::new(runner, Some(self.project), self.features.clone())
            .with_inspector(crate::bundle::inspect);
        let solution = match builder.solution(Some(self.problem), None, Profile::Release)? {
            Build::Ready(solution) => solution,
            Build::Failed(errors) => {
                tell(Event::Tried(None, &Trial::of_compile_error(errors)))?;
                return Ok(None);
            }
        };
        let store = RunStore::of(self.problem);
        let mut draft = self.is_kept.then(|| store.begin()).transpose()?;
        let bundle = match &draft {
            Some(draft) => self.keep_source(runner, &solution, draft, start)?,
            None => None,
        };
        let suite = self.suite(&mut builder)?;

        tell(Event::Began(suite.size()))?;
        let mut inputs = Vec::new();
        suite.run(runner, &solution, self.jobs, |case, trial| match trial {
            Ok(mut trial) => {
                inputs.push(record(case, &trial, inputs.len(), draft.as_mut())?);
                trial.outcome.picture = None;
                tell(Event::Tried(Some(case), &trial)).map(ControlFlow::Continue)
            }
            Err(error) => {
                runner.cancel.check()?;
                let unjudged_cases = suite.size() - inputs.len();
                tell(Event::Broke {
                    case,
                    error,
                    unjudged_cases,
                })
                .map(ControlFlow::Break)
            }
        })?;
        if inputs.len() < suite.size() {
            return Ok(None);
        }
        let mut run = Run {
            version: FORMAT_VERSION,
            number: None,
            time: humantime::format_rfc3339_seconds(start).to_string(),
            note: self.note.clone(),
            bundle_digest: bundle
                .as_ref()
                .map(|bundle| identify(bundle.text.as_bytes()).0),
            bundle: bundle.map(|bundle| bundle.facts),
            output_bytes: draft.as_ref().map_or(0, |draft| draft.output_bytes),
            inputs,
        };
        run.number = draft.map(|draft| store.keep(draft, &run)).transpose()?;
        Ok(Some(run))
    }

    fn suite(&self, builder: &mut Builder) -> Result<Suite> {
        let problem = self.problem;
        let wanted = self.count.map(NonZeroUsize::get);
        let mut inputs = match &self.request.folder {
            Some(folder) => cases::read_inputs(folder)?.over(&problem.terms()?),
            None => {
                if let (None, Some(tools)) = (problem.cases_folder()?, problem.tools_folder()) {
                    ensure_inputs(builder, problem, &tools, wanted)?;
                }
                problem.scored_inputs()?
            }
        };
        let present = inputs.cases().count();
        ensure!(
            present > 0,
            "there are no inputs. Put the contest's tools/ in the project, or name a folder with the setting `cases`"
        );
        if let Some(wanted) = wanted {
            ensure!(
                wanted <= present,
                "-n asks for {wanted} inputs, but there are only {present}; add some, or lower -n"
            );
            inputs.truncate(wanted);
        }
        let suite = Suite::of_cases(inputs, &self.request, builder, Some(problem))?;
        let unread_files = suite.unread_files();
        ensure!(unread_files.is_empty(), unread_files.join("\n"));
        Ok(suite)
    }

    /// Adds the source of `solution` to the `draft`: its bundle, or else its own files.
    fn keep_source(
        &self,
        runner: &Runner,
        solution: &Program,
        draft: &RunDraft,
        start: SystemTime,
    ) -> Result<Option<SavedBundle>> {
        let bundle =
            match SavedBundle::of(runner, self.project, self.problem, &self.features, solution) {
                Ok(bundle) => {
                    draft.add_bundle(&bundle.text)?;
                    if let Some(fault) = bundle.facts.faults.first() {
                        runner.warn(format!("this run cannot be submitted: {fault}"));
                    }
                    Some(bundle)
                }
                Err(error) => {
                    runner.cancel.check()?;
                    runner.warn(format!(
                        "this run keeps its sources, but cannot be submitted: {error:#}"
                    ));
                    let root = &self.project.workspace_of(self.problem.package).root;
                    for file in solution.sources() {
                        if let (Ok(path), Ok(text)) = (file.strip_prefix(root), std::fs::read(file))
                            && !path
                                .components()
                                .any(|part| part == std::path::Component::ParentDir)
                        {
                            draft.add_source(path, &text)?;
                        }
                    }
                    None
                }
            };
        let target_folder = &self
            .project
            .workspace_of(self.problem.package)
            .target_folder;
        let is_edited = |file: &Path| {
            let is_recent = |time: SystemTime| start < time && time <= SystemTime::now();
            !file.starts_with(target_folder)
                && file
                    .metadata()
                    .and_then(|metadata| metadata.modified())
                    .is_ok_and(is_recent)
        };
        if let Some(file) = solution.sources().iter().find(|file| is_edited(file)) {
            bail!(
                "{} was saved during the build, so the run's source is in doubt; run it again",
                files::shown(file)
            );
        }
        Ok(bundle)
    }
}

/// Records the `trial` of the input at this `position`, and adds its files to the `draft`.
fn record(
    case: &Case,
    trial: &Trial,
    position: usize,
    draft: Option<&mut RunDraft>,
) -> Result<ScoredInput> {
    let input = std::fs::read(&case.input)
        .with_context(|| format!("cannot read {}", case.input.display()))?;
    let (digest, parameters) = identify(&input);
    let outcome = &trial.outcome;
    let mut scored = ScoredInput {
        name: case.name.clone(),
        digest,
        parameters,
        verdict: outcome.verdict.to_string(),
        score: outcome.score,
        wall_ms: outcome
            .usage
            .map_or(0.0, |usage| usage.wall.as_micros() as f64 / 1000.0),
        output: None,
        picture: None,
    };
    let Some(draft) = draft else {
        return Ok(scored);
    };
    // A name such as `group/1` is no file name, so the position stands for it.
    let is_plain = case
        .name
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    let stem = if is_plain {
        case.name.clone()
    } else {
        format!("input.{position}")
    };
    scored.output = draft.add_output(
        format!("{stem}.txt"),
        trial.output.size(),
        trial.output.open()?,
    )?;
    if let Some(picture) = &outcome.picture {
        let name = format!(
            "{stem}.{}",
            picture.file.extension().unwrap_or_default().display()
        );
        let file = File::open(&picture.file)?;
        scored.picture = draft.add_output(name, file.metadata()?.len(), file)?;
    }
    Ok(scored)
}
