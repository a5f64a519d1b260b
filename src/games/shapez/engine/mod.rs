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
mod pile;
mod rules;
mod shape;

// These serve only the commands.
#[cfg(feature = "cli")]
pub(crate) mod explain;
#[cfg(feature = "cli")]
pub(crate) mod planner;
#[cfg(feature = "cli")]
pub(crate) mod puzzles;
#[cfg(feature = "cli")]
pub(crate) mod solver;
#[cfg(feature = "cli")]
pub(crate) mod step;
#[cfg(feature = "cli")]
pub(crate) mod story;

pub use code::CodeError;
pub use rules::Rules;
pub use shape::{Color, Form, Group, Part, Quadrant, Shape};

#[cfg(test)]
mod tests;
