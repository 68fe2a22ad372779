//! One module a subcommand: its arguments, and `run`.

pub mod bundle;
pub mod cli;
pub mod generate;
pub mod init;
pub mod list;
pub mod new;
pub mod replay;
pub mod rule_flags;
pub mod stress;
pub mod test;
