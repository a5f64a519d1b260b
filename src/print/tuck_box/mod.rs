//! A tuck box that fits the cards.

mod net;
mod panels;

pub use panels::{box_front, box_page};
