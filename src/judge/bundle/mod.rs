//! Turns a problem and the crates that it uses into one file, a *bundle*.
//!
//! A [`BundleRequest`] holds what the user asked for. From it comes a [`BundleJob`], which says
//! what to bundle and for which judge. [`bundle`] turns the job into a [`Bundle`]. The request then
//! tests the bundle, and returns [`Bundled`]: the text with its [`Evidence`], or a refusal.
//!
//! ```text
//! main.rs     fn main() { maths::gcd(4, 6); }
//! maths       pub fn gcd(..) {..}  pub fn lcm(..) {..}
//!
//! load        reads each of the two crates into one text
//! flatten     fn main() {..}  use crate::deps::maths;  mod deps { pub mod maths { gcd, lcm } }
//! prune       removes `lcm`, which no name leads to
//! refine      has rustc prune further, and runs `migrate` and the `checks`
//! shrink      removes comments and indentation, if the judge has no room for them
//! testing     runs the compiled bundle on the samples
//! ```
//!
//! `assemble` drives the steps from `flatten` to `shrink`, and `toolchain` runs rustc for them.
//! `leetcode` says how a submission to LeetCode differs from a whole program. `inspect` uses the
//! same steps to check a solution's printing before it is run, and `size_forecast` to warn early of
//! a bundle that is too long.

mod assemble;
mod checks;
mod destination;
mod flatten;
mod inspect;
mod job;
mod leetcode;
mod load;
mod migrate;
mod prune;
mod refine;
mod request;
mod saved;
mod shrink;
pub mod size_forecast;
mod testing;
mod toolchain;

pub use assemble::Bundle;
pub use destination::Destination;
pub use inspect::inspect;
pub use job::BundleJob;
pub use request::{BundleRequest, Bundled, Evidence, Testing};
pub use saved::{BundleFacts, SavedBundle};
pub use shrink::Loss;
pub use toolchain::{installed_rustc, projects_version};

use crate::sites::Form;
use crate::syntax::text::Text;
use anyhow::Result;
use assemble::{Driver, assemble, reach};
use load::Loader;
use prune::Roots;

/// Makes the bundle for a job, without running it.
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
