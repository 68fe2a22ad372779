//! Takes problems from the Competitive Companion browser extension.

mod import;
mod server;

pub use server::listen;
