//! Drawings and photographs as people save them, made ready to scale and tint.

mod corners;
mod css;
mod cutout;
mod decode;
pub mod icons;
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
mod svg_fonts;
mod svg_gaps;
mod svg_parts;
mod svg_reader;
mod svg_size;
mod svg_style;
mod svgz;
mod variants;

pub use corners::RoundCorner;
#[cfg(feature = "cli")]
pub use cutout::silhouette;
pub use decode::{Jpeg, jpeg_profile};
pub use library::{Pictures, has_picture_extension, has_unsupported_extension};
pub use picture_file::Art;
pub use svg::no_pictures;
pub use svg_fonts::{BUILT_IN_FONT, SvgFace, SvgFonts};
pub use svg_size::StatedSize;
pub use variants::{Frame, Variant};
