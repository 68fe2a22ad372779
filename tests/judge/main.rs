//! The `judge` binary, used as a contestant would.
#![allow(clippy::incompatible_msrv)]
// Much of the sandbox serves only the tests for Linux.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod actor;
mod bundling;
mod portable;
mod sandbox;

// These need a shell or `/proc` as they run.
#[cfg(target_os = "linux")]
mod contest;
#[cfg(target_os = "linux")]
mod online;
#[cfg(target_os = "linux")]
mod problems;
#[cfg(target_os = "linux")]
mod projects;
#[cfg(target_os = "linux")]
mod quick_rustc;
#[cfg(target_os = "linux")]
mod replaying;
#[cfg(target_os = "linux")]
mod running;
#[cfg(target_os = "linux")]
mod scoring;
#[cfg(target_os = "linux")]
mod stressing;
#[cfg(target_os = "linux")]
mod verifying;
