//! Turns a problem and the crates that it uses into one file.
//!
//! `load` reads each crate, `flatten` joins them, and `prune` removes what is dead. `refine` then has
//! rustc prune further, `migrate` keep the meaning of older editions, and `checks` find what would
//! fail on the judge. `shrink` removes what the judge has no room for, and `proof` runs the result.
//! `leetcode` says how a submission to LeetCode differs from a whole program.

mod assemble;
mod checks;
mod flatten;
mod inspect;
mod job;
mod leetcode;
mod load;
mod migrate;
mod prune;
mod refine;
mod request;
mod shrink;
mod testing;
mod toolchain;

pub use inspect::inspect;
pub use request::{BundleRequest, Bundled, Destination, Evidence, Testing};
pub use shrink::Loss;

use crate::sites::Form;
use crate::syntax::text::Text;
use anyhow::Result;
pub use assemble::Bundle;
use assemble::{Driver, assemble, reach};
pub use job::BundleJob;
use load::Loader;
use prune::Roots;

pub fn bundle(job: &BundleJob) -> Result<Bundle> {
    let _activity = job
        .runner
        .activity(format!("bundling {}", job.problem.label()));
    let main = Text::read(job.problem.main_file())?;
    match job.site.form {
        Form::Program => assemble(job, Loader::new(job, main)?, &Roots::Main, |_| {
            Ok(Driver::default())
        }),
        Form::LeetCode => leetcode::submission(job, main),
    }
}
