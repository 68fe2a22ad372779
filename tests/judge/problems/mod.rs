//! Starting projects and problems.

mod importing;
mod leetcode;
mod scaffolding;
mod upgrading;
