//! Opens any project, and joins its rows to its layouts.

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
pub use upgrade::{is_new_in_format_2, upgrade};

#[cfg(test)]
mod tests;
