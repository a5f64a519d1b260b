//! Cards, backs, pages and pictures become Scenes. Everything here is in millimeters.

mod back;
pub mod calibration;
mod chart;
mod column;
mod face;
mod layout;
mod paragraph;
mod rules;
mod scatter;
pub mod shapez;
pub mod showcase;
mod strokes;
mod style;
pub mod tuck_box;

pub use back::back;

pub use chart::chart;
pub use column::body_size;
pub use face::{action_fits, face};
pub use layout::{CardLayout, SAFE_INSET};
pub use paragraph::{Lettering, label};
pub use rules::rules;
pub use style::Style;

#[cfg(test)]
mod tests;
