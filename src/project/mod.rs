//! Opens any project, and joins its rows to its layouts. Only here do the games meet the engine.

mod dealt;
mod designed;
mod edition;
mod language;
mod open;
pub mod starter;
mod upgrade;

pub use dealt::{Dealt, Selection};
pub use designed::DesignedProject;
pub use edition::{Edition, Thoroughness};
pub use open::{Project, ProjectFiles};
pub use upgrade::upgrade;

#[cfg(test)]
mod tests;
