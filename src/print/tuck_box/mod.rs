//! A tuck box for each size of card.

mod contents;
mod net;
mod panels;

pub use contents::{FlatBox, box_fronts, flat_boxes};
