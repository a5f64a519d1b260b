//! Turns a row and a layout into a Scene.
//!
//! `read` parses a layout file into elements. To draw one `side` of a piece, `evaluate` computes each element's values,
//! `placer` and `arrange` find its box, and `shapes`, `picture` and `text` draw it in that box.

mod arrange;
mod assets;
mod bleed;
mod conditions;
mod design;
mod emphasized_cells;
mod evaluate;
mod expression;
mod geometry;
mod gradients;
mod job;
mod letters;
mod markup;
mod names;
mod picture;
mod piece_condition;
mod placer;
mod prose;
mod read;
mod replace;
mod shapes;
mod side;
mod surface;
mod text;
mod text_settings;

pub use assets::Assets;
pub use conditions::matching_row_indexes;
pub use design::{Design, Face, LAYOUTS_FOLDER, ink_friendly_unused};
pub use expression::{Expression, Scope, Template};
pub use job::{Job, JobSettings, Overflow};
pub use letters::{check_letters, check_words, missing_letters};
pub use piece_condition::{PieceCondition, unknown_field};
pub use read::{layout_key, named_color, tint_mode};
pub use shapes::draft_mark;
pub use side::Piece;
pub use surface::{Drawn, Guide};

#[cfg(test)]
mod tests;
#[cfg(feature = "editor")]
pub use {
    assets::FONTS_FOLDER,
    design::BOX,
    read::{Element, Layout},
    surface::BoxGeometry,
};
