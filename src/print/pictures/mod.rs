//! Scenes become picture files.

pub mod gif;
pub mod png;
