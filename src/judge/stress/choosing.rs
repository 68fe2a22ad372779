//! Chooses the generator and the brute force of a stress test.

use super::{CaseSource, Generator, Inputs, KitProgram};
use crate::build::Builder;
use crate::description::InputShape;
use crate::files;
use crate::judging::Rules;
use crate::process::Program;
use crate::project::Problem;
use crate::settings::terms::Recipe;
use anyhow::{Result, ensure};

/// What the command line says of where the cases come from.
pub struct SourceChoice<'a> {
    pub description: Option<&'a str>,
    pub shape: Option<&'a str>,
    pub generator: Option<&'a Program>,
    pub brute_force: Option<&'a Program>,
}

impl SourceChoice<'_> {
    /// Builds the programs that it names, or else those of the problem.
    pub fn build(
        &self,
        builder: &mut Builder,
        problem: Option<Problem>,
        rules: &Rules,
    ) -> Result<CaseSource> {
        let recipe = Recipe::default();
        let generator = match self.generator {
            Some(command) => {
                Generator::Program(builder.helper("the generator", command, &recipe, problem)?)
            }
            None => match Inputs::choose(builder, self.description, problem)? {
                Inputs::Kit(kit) => Generator::Kit(kit.with_shape(builder.runner, self.shape)?),
                Inputs::Described(description) => Generator::Description(
                    description,
                    self.shape.map(InputShape::named).transpose()?,
                ),
            },
        };
        let own_brute_force = match problem {
            Some(problem) if self.brute_force.is_none() => problem.brute_force()?,
            _ => None,
        };
        if let Some(command) = &own_brute_force {
            builder.runner.info(format!(
                "the brute force is {}",
                files::shown(command.text().as_ref())
            ));
        }
        let brute_force = match (
            self.brute_force.or(own_brute_force.as_ref()),
            &generator,
            problem,
        ) {
            (Some(command), ..) => {
                Some(builder.helper("the brute force", command, &recipe, problem)?)
            }
            (None, Generator::Description(..), Some(problem)) => {
                KitProgram::own(builder, problem)?.map(|kit| kit.brute_force())
            }
            _ => None,
        };
        let has_answers = brute_force.is_some() || matches!(generator, Generator::Kit(_));
        if !has_answers && rules.has_checker() {
            builder
                .runner
                .note("with no brute force, the checker gets an empty answer");
            return Ok(CaseSource::with_empty_answers(generator));
        }
        let advice = match problem {
            Some(problem) => format!(
                "start one with `judge new {} --brute`, or add --brute FILE",
                problem.label()
            ),
            None => "add --brute FILE, such as --brute slow.rs".into(),
        };
        ensure!(
            has_answers || rules.is_interactive(),
            "stress needs a brute force: {advice}"
        );
        Ok(CaseSource::new(generator, brute_force))
    }
}
