//! Cards, backs, pages and pictures become Scenes. Everything here is in millimeters.

mod back;
mod chart;
mod face;
mod layout;
mod rules;
mod scatter;
pub mod showcase;
mod style;

pub use back::back;

pub use chart::chart;
pub use face::{action_fits, face};
pub use layout::CardLayout;
pub use rules::rules;
pub use style::Style;

#[cfg(test)]
mod tests;
