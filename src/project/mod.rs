//! Opens any project, and joins its rows to its layouts.

mod dealt;
mod designed;
mod edition;
mod language;
mod open;
pub mod starter;
mod upgrade;

pub use dealt::{DealtRows, Selection};
pub use designed::DesignedProject;
pub use edition::{Deal, Thoroughness};
pub use open::{ProjectFiles, ProjectSource};
pub use upgrade::{is_new_in_format_2, upgrade};

#[cfg(test)]
mod tests;
