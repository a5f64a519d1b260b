//! A TOML file that is changed by replacing spans of its text.
//!
//! `toml_edit` loses the order of dotted keys, which in a layout is the order of drawing. So `index` finds where
//! each key is written, `keys` sets and removes keys there, and `tables` moves whole tables.

mod index;
mod keys;
mod tables;

pub use index::TomlText;
pub use tables::Fragment;
