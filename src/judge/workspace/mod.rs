//! The Cargo project: its problems, their settings and cases, and building them.

pub mod building;
pub mod cases;
pub mod dependencies;
pub mod files;
pub mod library;
pub mod project;
pub mod settings;
pub mod sites;
pub mod watching;

pub use project::{Features, Problem, Project, Workspace, is_program, library_of};
