//! Opens any project, in three stages.
//!
//! A `ProjectSource` is the files as they were read. A `DesignedProject` has its layouts and art too.
//! A `Deal` is one deal of that, ready to print.

mod deal;
mod designed;
mod language;
mod row_source;
mod rows;
mod source;
pub mod starter;
mod upgrade;

pub use deal::{Deal, Thoroughness};
pub use designed::DesignedProject;
pub use rows::{DealtRows, Selection};
pub use source::{ProjectFiles, ProjectSource};
pub use upgrade::{Upgrade, is_new_in_format_2, upgrade};

#[cfg(test)]
mod tests;
