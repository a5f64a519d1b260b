//! Where pieces, backs and marks go on paper. Geometry only.

mod frame;
pub mod machine;
mod marks;
mod packing;
mod plan;
mod setup;
mod split;

pub use plan::{Batch, Planned, SheetPlan, plan};
pub use setup::{Backs, Flip, Fold, Marks, Pack, PrintedSides, SheetSetup};
pub use split::{GLUE_STRIP, JOIN_LABEL, Split, SplitPart};

#[cfg(test)]
mod tests;
