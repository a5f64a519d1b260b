//! The Scene, what goes into one, and how it becomes pixels.

mod arcs;
pub mod art;
pub mod color;
pub mod cut;
pub mod cut_card;
pub mod gradient;
pub mod lengths;
pub mod lettering;
pub mod outline;
pub mod pencil;
pub mod polygon;
pub mod press;
pub mod render;
pub mod scene;
pub mod scene_hash;
pub mod shadow;
pub mod strokes;
pub mod text;
pub mod text_effects;
pub mod transform;
pub mod trim;
pub mod units;
