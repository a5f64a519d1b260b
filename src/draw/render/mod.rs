//! A Scene becomes pixels.

mod blend;
mod palette;
mod renderer;
mod stamps;

pub use palette::{indexed, indexed_at_any_cost};
pub use renderer::{Renderer, pixels};
pub use stamps::{Stamps, pencil_key, stamp_pixels};
