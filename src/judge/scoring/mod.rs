//! Scored runs, for heuristic contests: running them, keeping them and comparing them.
//!
//! - A [`ScoreRequest`] runs a solution on all its inputs. `judging` gives each a verdict and a score.
//! - The result is a [`Run`], with a [`ScoredInput`] for each input. A [`RunStore`] keeps a problem's
//!   runs on disk, with their sources, outputs and pictures.
//! - [`Bests`] has the best score of each input over some runs. It turns scores into *relative*
//!   ones, where 100 is the best and a failure is 0. It also gives a run's means.
//! - A [`RunComparison`] pairs two runs input by input.
//!
//! ```text
//! input   run 1   run 2   best   relative 1   relative 2   change
//! 0000    50      100     100    50           100          +50
//! 0001    80      WA      80     100          0            -100
//! ```
//!
//! An input is known by its contents, so one that was edited counts as another.

mod comparison;
mod generating;
mod interval;
mod relative;
mod request;
mod run;
mod store;

pub use comparison::{Change, RunComparison, Tally};
pub use relative::Bests;
pub use request::{ScoreRequest, objective_of};
pub use run::{Run, ScoredInput};
pub use store::RunStore;
