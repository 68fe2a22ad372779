//! The largest inputs that a problem's description and its kit give.

use super::{Generated, KitProgram};
use crate::description::{Description, InputShape};
use crate::process::{Limits, Runner};
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::time::Duration;

/// The default seed of `judge gen`, so that `gen` can print the same inputs.
const SEED: u64 = 1;
const KIT_TIME: Duration = Duration::from_secs(60);

pub struct Large {
    pub shape: String,
    pub generated: Generated,
}

/// Generates an input for each `wanted` shape. If none is named, uses every large shape, and drops
/// inputs that are equal.
pub fn inputs(
    runner: &Runner,
    description: Option<&Description>,
    kit: Option<&KitProgram>,
    wanted: &[String],
) -> Result<Vec<Large>> {
    let _activity = runner.activity("making the largest inputs");
    let (mut inputs, mut digests, mut known) = (Vec::new(), HashSet::new(), Vec::new());
    let mut add = |shape: String, write: &dyn Fn(&Generated) -> Result<()>| {
        runner.cancel.check()?;
        known.push(shape.clone());
        if wanted.is_empty() || wanted.contains(&shape) {
            let generated = Generated::new(SEED)?;
            write(&generated)?;
            let is_new = digests.insert(generated.digest()?) || !wanted.is_empty();
            inputs.extend(is_new.then_some(Large { shape, generated }));
        }
        anyhow::Ok(())
    };
    if let Some(description) = description {
        for shape in InputShape::LARGE {
            let write = |case: &Generated| {
                Ok(std::fs::write(
                    case.input(),
                    description.generate(shape, SEED)?,
                )?)
            };
            add(shape.name.into(), &write)?;
        }
    }
    if let Some(kit) = kit {
        let prefix = if description.is_some() { "kit-" } else { "" };
        for shape in kit.large_shapes(runner)? {
            add(format!("{prefix}{shape}"), &|case| {
                let kit = kit.clone().with_shape(runner, Some(&shape))?;
                kit.generate(runner, SEED, Limits::generous(KIT_TIME))?
                    .copy_to(&case.input())
            })?;
        }
    }
    ensure!(
        !known.is_empty(),
        "the largest input is unknown; describe it with --input or `input` in problem.toml, \
             or add a large shape to kit.rs"
    );
    for name in wanted {
        ensure!(
            known.contains(name),
            "there is no large shape {name:?}; the large shapes are: {}",
            known.join(", ")
        );
    }
    Ok(inputs)
}
