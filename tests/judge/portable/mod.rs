//! The tests that need nothing but `judge` and the actor, and so run on every system.

mod comparing;
mod interacting;
mod limits;
mod packages;
mod polygon;
mod reports;
mod stressing;
