//! Finds a plan for a shape of any size, by working backward from it.
//!
//! `guesses` and `scaffolds` propose last steps for a shape, and running the machines confirms each. The inputs of
//! those steps are planned in turn. `graph` keeps the cheapest known way to each shape, and `search` says which shape
//! to try next.

mod graph;
mod guesses;
mod obstacle;
mod parts;
mod scaffolds;
mod search;

pub use obstacle::obstacle;
pub use search::plan;

#[cfg(test)]
mod tests;
