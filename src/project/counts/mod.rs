//! Counts any game's pieces by their fields, and works out the odds of drawing some of them.

mod chart;
mod odds;
mod report;
mod summary;
mod tally;

pub use chart::{CHART_DPI, chart};
#[cfg(feature = "cli")]
pub use odds::HAND_SIZES;
pub use summary::Counts;
pub use tally::CountQuery;
