//! Draws the engine's shapes as pictures, animations, charts and puzzle cards.
//!
//! A constant named `..._HAND` seeds the wobble of a pencil line.

mod animation;
mod card;
mod chart;
mod instructions;
mod machines;
mod parts;
mod solution;
mod style;
mod view;

pub use animation::animation;
pub use card::puzzle_front;
pub use chart::plan_chart;
pub use instructions::instructions;
pub use solution::puzzle_back;
pub use style::PuzzleStyle;
pub use view::picture;
