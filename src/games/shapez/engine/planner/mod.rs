//! Finds a plan for a shape of any size, by working backward from it.
//!
//! `guesses` and `scaffolds` propose last steps for a shape, and the machines themselves confirm each.
//! Their inputs are shapes to plan in turn. `graph` keeps the cheapest known way to each, and `search`
//! says which to try next.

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
