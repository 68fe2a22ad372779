//! Everything that `judge` prints: for a terminal, for programs and for CI services.
//!
//! The lower layers return results as data, and never print. A [`test_run::Presenter`] shows each
//! event of a test run, and gathers the results into a report. `terminal`, `json` and `junit` each
//! format that report. [`progress::Terminal`] shows the lower layers' activities and notices while
//! they work. `bundle`, `list`, `scores`, `stress` and `verification` format the results of those commands, and `preview`
//! cuts a long text to a few lines. `console` does the writing to stdout and stderr.

pub mod bundle;
pub mod console;
pub mod json;
pub mod junit;
pub mod list;
pub mod preview;
pub mod progress;
pub mod scores;
pub mod stress;
pub mod terminal;
pub mod test_run;
pub mod verification;
