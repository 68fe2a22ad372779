//! The Cargo project: its problems, their settings and cases, and building them.

pub mod cargo;
pub mod cases;
pub mod config;
pub mod files;
pub mod project;
pub mod sites;
