//! Takes problems from the Competitive Companion browser extension.

mod http;
mod import;
mod payload;
mod server;

pub use import::Imported;
pub use server::Listener;
