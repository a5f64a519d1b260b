//! Imitates a pencil with strokes, hatching, outlined sprites and their tints. All lengths here are in pixels.

mod brush;
mod hatch;
mod mask;
mod noise;
#[cfg(feature = "cli")]
mod sketch;
mod tint;

pub use brush::{BrushPath, Lead, stroke};
pub use hatch::{Hatch, hatch};
pub use mask::Mask;
#[cfg(feature = "cli")]
pub use sketch::{silhouette_pixels, sketch};
pub use tint::{Paint, TintMode, apply_paint, whitened_if_black};
