//! The Scene, what goes into one, and how it becomes pixels.

pub mod art;
pub mod color;
pub mod paragraph;
pub mod pencil;
pub mod render;
pub mod rich_text;
pub mod scene;
pub mod strokes;
pub mod text;
pub mod units;
