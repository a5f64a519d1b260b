//! Rasterizes a Scene.

mod flats;
mod lanes;
mod layer;
mod palette;
mod pigment;
mod renderer;
mod shading;
mod sprite;
mod stamps;

pub use palette::indexed;
#[cfg(feature = "cli")]
pub use palette::indexed_at_any_cost;
pub use renderer::{Renderer, pixels};
pub use stamps::{Stamps, pencil_key, stamp_pixels};
