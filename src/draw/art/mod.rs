//! Drawings and photographs as people save them, made ready to scale and tint.

mod cutout;
mod decode;
mod library;
mod measures;
mod paper;
mod picture_file;
pub mod pixmaps;
pub mod resample;
mod svg;

pub use cutout::silhouette;
pub use decode::Jpeg;
pub use library::{PICTURE_EXTENSIONS, Pictures};
pub use picture_file::Art;
