//! Runs solutions on cases, and decides their verdicts.
//!
//! What to judge, and how:
//!
//! - A [`Request`] is what the command line asks for: a folder, some case names, and terms.
//! - [`Terms`](crate::settings::terms::Terms) are settings as they were declared, such as a time
//!   limit or a checker. The request's terms override the problem's own.
//! - [`Rules`] are terms that are ready to use: the limits are known, and the checker is built.
//!   They judge one case. For a scored problem they also give it a score; see `scored`.
//! - A [`Suite`] is the cases of one problem, each with its rules.
//! - An [`Examination`] builds several problems and runs their suites. Its caller gets an [`Event`]
//!   for each step.
//!
//! The results, from the smallest:
//!
//! - A [`Verdict`] is AC, WA, TLE and so on.
//! - An [`Outcome`] is a verdict with its reason, and the time and memory used.
//! - A [`FailedTest`] is a part of an outcome: the test that failed, if the input has many.
//! - A [`Trial`] is an outcome with everything that the program printed.
//! - A [`Report`] has a [`CaseResult`] for each case, and gives the exit [`Status`]. It also lists
//!   *faults*: failures of judging itself, such as a checker that crashed.
//!
//! ```text
//! judge test a              problem a has two samples, and its solution gets the second wrong
//!
//! Request + a's Terms  ->   Suite: two cases, each with its Rules
//! Examination          ->   Event::Began(2)
//!                           Event::Tried(first case,  Trial { Outcome { Verdict::Accepted } })
//!                           Event::Tried(second case, Trial { Outcome { Verdict::WrongAnswer } })
//! the caller           ->   Report with two CaseResults, whose status is Status::Failed
//! ```

mod attached;
mod calls;
mod choosing;
mod difference;
mod examination;
mod failed_test;
mod history;
mod interaction;
mod locating;
mod near_misses;
mod one_process;
mod report;
mod rules;
mod score_lines;
mod scored;
mod scorer;
mod stage;
mod suite;
mod tester;
mod validator;
mod verdict;

pub use attached::{AttachedRun, run_attached};
pub use choosing::choose;
pub use difference::Difference;
pub use examination::{Event, Examination};
pub use failed_test::{Excerpt, FailedTest};
pub use history::History;
pub use one_process::{JoinedRun, SoloRuns};
pub use report::{CaseResult, Report, Skip, Status};
pub use rules::Rules;
pub use stage::Stage;
pub use suite::{Request, Suite};
pub use tester::{await_tester, supervise};
pub use verdict::{BrokenCheck, Outcome, Trial, Verdict};
