//! What any game is made of: its pieces counted by their fields, and the odds of drawing some.

mod chart;
mod odds;
mod report;
mod summary;
mod tally;

pub use chart::{CHART_DPI, chart};
#[cfg(feature = "cli")]
pub use odds::HAND_SIZES;
pub use summary::Counts;
pub use tally::CountRequest;
