//! Scenes become picture files.

#[cfg(feature = "cli")]
pub mod gif;
pub mod png;
