//! The person's browser, which is logged in where we are not: its extensions, which talk to our
//! `server` on loopback, the pages that we open in it, and the clipboard.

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
