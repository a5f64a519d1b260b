//! Opens any project, in three stages.
//!
//! A `ProjectSource` is the files as they were read. A `DesignedProject` has its layouts and art too.
//! A `Deal` is one deal of that, ready to print.

pub mod counts;
mod deal;
mod designed;
mod find;
mod language;
mod piece_names;
mod row_source;
mod rows;
mod source;
pub mod starter;
#[cfg(feature = "cli")]
mod upgrade;
mod whole_game;

pub use deal::{Deal, Thoroughness};
#[cfg(feature = "page")]
pub use designed::ChangeScope;
pub use designed::DesignedProject;
#[cfg(feature = "cli")]
pub use rows::DealtRows;
pub use rows::Selection;
pub use source::ProjectFiles;
#[cfg(feature = "cli")]
pub use source::ProjectSource;
#[cfg(feature = "cli")]
pub use upgrade::{Upgrade, is_new_in_format_2, upgrade};

#[cfg(test)]
mod tests;
