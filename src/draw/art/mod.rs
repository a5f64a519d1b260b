//! Drawings and photographs as people save them, made ready to scale and tint.

mod cutout;
mod decode;
mod library;
mod measures;
mod paper;
mod photograph;
mod picture_file;
pub mod pixmaps;
mod premultiply;
mod profile;
pub mod resample;
mod svg;
mod svg_cost;

#[cfg(feature = "cli")]
pub use cutout::silhouette;
pub use decode::{Jpeg, jpeg_profile};
pub use library::{Pictures, has_picture_extension};
pub use picture_file::Art;
pub use svg::no_pictures;
