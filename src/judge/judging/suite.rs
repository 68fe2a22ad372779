//! One program's cases, each with its rules.

use super::{Rules, Trial};
use crate::build::Builder;
use crate::cases;
use crate::cases::{Case, CaseSet};
use crate::process::{Program, Runner, parallel};
use crate::project::Problem;
use crate::settings::terms::Terms;
use anyhow::{Context, Result};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

/// What the command line asks for, in place of a problem's own samples and settings.
#[derive(Default)]
pub struct Request {
    /// A folder of cases to use in place of the samples.
    pub folder: Option<PathBuf>,
    /// The cases to run. If this is empty, every case is run.
    pub case_names: Vec<String>,
    pub terms: Terms,
}

/// The cases of one problem, each with its rules.
pub struct Suite {
    set: CaseSet,
    /// The rules of each group in `set`.
    rules: Vec<Rules>,
}

impl Suite {
    /// Reads the cases, which may be none, and builds their rules. Warns about files that were left out.
    pub fn new(request: &Request, builder: &mut Builder, problem: Option<Problem>) -> Result<Self> {
        let set = match (&request.folder, problem) {
            (Some(folder), _) => {
                let own_terms = problem.map(|problem| problem.terms()).transpose()?;
                cases::read(folder)?.over(&own_terms.unwrap_or_default())
            }
            (None, Some(problem)) => problem.samples()?,
            (None, None) => CaseSet::default(),
        };
        Self::of_cases(set, request, builder, problem)
    }

    /// Like [`Suite::new`], for cases that are read already.
    pub fn of_cases(
        mut set: CaseSet,
        request: &Request,
        builder: &mut Builder,
        problem: Option<Problem>,
    ) -> Result<Self> {
        builder.note_read(problem, set.files());
        for warning in &set.warnings {
            builder.runner.warn(warning);
        }
        let mut wanted_names = Vec::new();
        for word in &request.case_names {
            wanted_names.push(set.name_meant_by(word)?.to_string());
        }
        if !wanted_names.is_empty() {
            set.strays.clear();
            for group in &mut set.groups {
                group.cases.retain(|case| wanted_names.contains(&case.name));
            }
        }
        let mut rules = Vec::new();
        for group in &set.groups {
            let terms = request.terms.clone().over(group.terms.clone());
            rules.push(Rules::new(&terms, builder, problem)?);
        }
        Ok(Self { set, rules })
    }

    pub fn size(&self) -> usize {
        self.set.cases().count()
    }

    /// Returns a message for each file that looks like a case but was not read. Any of these fails
    /// the suite.
    pub fn unread_files(&self) -> Vec<String> {
        self.set.strays.iter().map(ToString::to_string).collect()
    }

    /// Returns a message for each case that needs an answer and has none. Any of these fails the suite.
    pub fn missing_answers(&self) -> impl Iterator<Item = &str> {
        let needing = self.cases().filter(|(_, rules)| rules.needs_answer());
        needing.filter_map(|(case, _)| case.answer.as_ref().err().map(String::as_str))
    }

    /// Judges the cases in parallel. Calls `take` in the cases' order, with each trial or its error.
    pub fn run(
        &self,
        runner: &Runner,
        solution: &Program,
        jobs: NonZeroUsize,
        mut take: impl FnMut(&Case, Result<Trial>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let cases: Vec<_> = self.cases().collect();
        let work = |runner: &Runner, &(case, rules): &(_, &Rules)| {
            (case, rules.apply(runner, solution, case))
        };
        parallel::for_each_in_order(runner, cases.iter(), jobs, work, |(case, trial)| {
            take(case, trial.with_context(|| format!("case {}", case.name)))
        })
    }

    /// Returns the rules of one of this suite's own cases.
    pub(super) fn rules_of(&self, case: &Case) -> &Rules {
        let found = self.cases().find(|(own, _)| std::ptr::eq(*own, case));
        found.expect("the case is one of this suite's").1
    }

    pub(super) fn cases(&self) -> impl Iterator<Item = (&Case, &Rules)> {
        let groups = self.set.groups.iter().zip(&self.rules);
        groups.flat_map(|(group, rules)| group.cases.iter().map(move |case| (case, rules)))
    }
}
