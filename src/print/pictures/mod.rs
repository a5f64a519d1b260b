//! Scenes become picture files.

#[cfg(feature = "cli")]
pub mod gif;
#[cfg(feature = "cli")]
pub mod icon_sheet;
pub mod png;
