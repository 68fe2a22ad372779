//! The Cargo project: its problems, their settings and cases, and building them.

pub mod building;
pub mod cases;
mod compete;
pub mod contests;
pub mod files;
mod problem;
mod project;
pub mod quantities;
pub mod selection;
pub mod settings;
pub mod sites;
pub mod terms;
pub mod watching;

pub use problem::{Features, Problem};
pub use project::{Project, library_of};
