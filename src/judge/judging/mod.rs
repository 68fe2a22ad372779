//! Decides verdicts.
//!
//! [`Rules`] judge one case, a [`Suite`] is one program's cases with their rules, and an
//! [`Examination`] builds and judges several problems.

mod attached;
mod choosing;
mod difference;
mod examination;
mod history;
mod interaction;
mod near_misses;
mod one_process;
mod report;
mod rules;
mod stage;
mod suite;
mod validator;
mod verdict;

pub use attached::{AttachedRun, run_attached};
pub use choosing::choose;
pub use difference::Difference;
pub use examination::{Event, Examination};
pub use history::History;
pub use one_process::{JoinedRun, SoloRuns};
pub use report::{CaseResult, Report, Skip, Status};
pub use rules::Rules;
pub use stage::Stage;
pub use suite::{Request, Suite};
pub use verdict::{BrokenCheck, Outcome, Trial, Verdict};
