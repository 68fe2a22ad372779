//! One module a subcommand: its arguments, and `run`.

pub mod bundle;
pub mod list;
pub mod test;
