//! The shape-stacking rules of Shapez 2 and shapez 1, games by tobspr Games.
//!
//! A [`Shape`] has four quadrants and up to five layers. It is a small `Copy` value, and no
//! machine allocates. [`Rules`] reads shapes from their short codes and runs the machines.
//!
//! ```
//! use smackshapes::shapez::Rules;
//!
//! let rules = Rules::SHAPEZ2;
//! let overhang = rules.stack(rules.parse("Cu----Cw")?, rules.parse("RuRuRu--")?);
//! assert_eq!(overhang.to_string(), "Cu----Cw:RuRuRu--");
//!
//! // Cut loose, the square in the west has nothing under it, and falls.
//! let [east, west] = rules.cut(overhang);
//! assert_eq!(east.to_string(), "Cu------:RuRu----");
//! assert_eq!(west.to_string(), "----RuCw");
//! # Ok::<(), smackshapes::shapez::CodeError>(())
//! ```

mod cell;
mod code;
pub(crate) mod explain;
mod pile;
pub(crate) mod planner;
pub(crate) mod puzzles;
mod rules;
mod shape;
pub(crate) mod solver;
pub(crate) mod step;
pub(crate) mod story;

pub use code::CodeError;
pub use rules::Rules;
pub use shape::{Color, Form, Group, Part, Quadrant, Shape};

#[cfg(test)]
mod tests;
