//! Where cards, backs and marks go on paper. Geometry only.

mod marks;
mod plan;
mod setup;

pub use plan::SheetPlan;
pub use setup::{Backs, Flip, Marks, SheetSetup};

#[cfg(test)]
mod tests;
