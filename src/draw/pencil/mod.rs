//! The pencil: strokes, hatching, outlined sprites and their tints. It works in pixels.

mod brush;
mod hatch;
mod mask;
mod noise;
mod sketch;
mod tint;

pub use brush::{BrushPath, Lead, stroke};
pub use hatch::{Hatch, hatch};
pub use mask::Mask;
pub use sketch::{silhouette_pixels, sketch};
pub use tint::{Paint, TintMode, painted, whitened_if_black};
