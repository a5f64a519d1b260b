//! Reads layout files into elements whose fixed values are already checked.

pub mod coloring;
pub mod effects;
mod element;
mod inherit;
mod key;
mod keys;
pub mod parse;
mod raw;

pub use element::{Element, ITEM, Layout};
pub use inherit::layout_key;
pub use key::Formula;
pub use keys::Values;
pub use parse::named_color;
pub use raw::RawLayout;

pub use parse::tint_mode;
#[cfg(test)]
pub use raw::all_keys;
