//! The table of an element's keys.

use super::key::{Formula, Key};
use super::parse;
use super::parse::{Arrangement, BoxOrigin, Fit, Length, Shape, Translucent};
use crate::base::problem::{Located, Problem};
use crate::base::report::Report;
use crate::deck::field::Field;
use crate::draw::pencil::{Hatch, TintMode};
use crate::draw::text::Align;
use crate::draw::units::Mm;
use crate::layout::expression::Scope;

/// Declares each key once: as it is read (`Keys`), and as it is for one card (`Values`).
macro_rules! keys {
    ($($field:ident: $kind:ty = $name:literal by $parser:expr,)*) => {
        pub struct Keys { $(pub $field: Key<$kind>,)* }

        #[derive(Default)]
        pub struct Values { $(pub $field: Option<$kind>,)* }

        impl Keys {
            pub const NAMES: &[&str] = &[$($name),*];

            pub fn read<'a>(written: impl Fn(&str) -> Option<&'a Located<Field>>, report: &Report) -> Keys {
                Keys { $($field: Key::read(written($name), $parser, report),)* }
            }

            pub fn formulas(&self) -> impl Iterator<Item = &Located<Formula>> {
                [$(self.$field.formula()),*].into_iter().flatten()
            }

            /// A value that is at fault is noted, and left out.
            pub fn evaluate(&self, scope: &Scope, note: &dyn Fn(Problem)) -> Values {
                Values { $($field: self.$field.evaluate(scope).map_err(note).ok().flatten(),)* }
            }
        }
    };
}

keys! {
    left: Length = "box.left" by parse::offset,
    right: Length = "box.right" by parse::offset,
    top: Length = "box.top" by parse::offset,
    bottom: Length = "box.bottom" by parse::offset,
    width: Length = "box.width" by parse::extent,
    height: Length = "box.height" by parse::extent,
    origin: BoxOrigin = "box.from" by parse::box_origin,
    turn: f32 = "turn" by parse::degrees,
    opacity: f32 = "opacity" by parse::opacity,
    shape: Shape = "shape" by parse::shape,
    fill: Translucent = "fill" by parse::color,
    stroke: Translucent = "stroke" by parse::color,
    stroke_width: Mm = "stroke-width" by parse::stroke_width,
    radius: Length = "radius" by parse::extent,
    pencil: bool = "pencil" by parse::flag,
    hatch: Hatch = "hatch" by parse::hatch,
    padding: [Length; 2] = "padding" by parse::spacing,
    font: String = "font" by parse::name,
    font_size: Mm = "font-size" by parse::font_size,
    smallest: Mm = "smallest" by parse::font_size,
    color: Translucent = "color" by parse::color,
    bold: bool = "bold" by parse::flag,
    italic: bool = "italic" by parse::flag,
    align: Align = "align" by parse::align,
    valign: f32 = "valign" by parse::valign,
    line_height: f32 = "line-height" by parse::line_height,
    outline: Translucent = "outline" by parse::color,
    fit: Fit = "fit" by parse::fit,
    tint: Translucent = "tint" by parse::color,
    tint_mode: TintMode = "tint-mode" by parse::tint_mode,
    cutout: bool = "cutout" by parse::flag,
    cards: usize = "cards" by parse::small_count,
    arrange: Arrangement = "arrange" by parse::arrangement,
    gap: [Length; 2] = "gap" by parse::spacing,
    columns: usize = "columns" by parse::small_count,
    sizes: Vec<Length> = "sizes" by parse::sizes,
    grow: bool = "grow" by parse::flag,
    lean: f32 = "lean" by parse::degrees,
}
