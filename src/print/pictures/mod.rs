//! Scenes become picture files.

#[cfg(feature = "cli")]
pub mod gif;
#[cfg(feature = "page")]
pub mod icon_list;
#[cfg(feature = "cli")]
pub mod icon_sheet;
pub mod png;
