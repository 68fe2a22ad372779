//! Works through the user's browser, which is logged in to judges where we are not.
//!
//! A [`Server`] listens on loopback for two extensions. Competitive Companion posts problems to it.
//! cph-submit asks it for an [`extension::ExtensionJob`], which `relay` brings from `judge submit`.
//! To submit by hand, `pages` finds the submit form, and `desktop` opens it and fills the
//! clipboard.

mod desktop;
pub mod extension;
pub mod pages;
mod relay;
mod request;
mod server;

pub use desktop::{copy, hold_clipboard, open};
pub use request::Refusal;
pub use server::Server;

/// Both Competitive Companion and cph-submit call this port.
pub const USUAL_PORT: u16 = 27121;
