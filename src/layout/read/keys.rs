//! The table of an element's keys.

use super::coloring::{Coloring, coloring};
use super::effects::{self, Flip};
use super::key::{Formula, Key};
use super::parse;
use super::parse::{Arrangement, BoxOrigin, Fit, Length, Shape, Translucent};
use crate::base::problem::{Located, Problem};
use crate::base::report::Report;
use crate::deck::field::Field;
use crate::draw::color::Rgb;
use crate::draw::lettering::IconColor;
use crate::draw::pencil::{Hatch, TintMode};
use crate::draw::shadow::Shadow;
use crate::draw::text::Align;
use crate::draw::units::{Mm, Rect};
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

            /// Returns the values for one card. A bad value is passed to `note`, and counts as absent.
            pub fn evaluate(&self, scope: &Scope, note: &dyn Fn(Problem)) -> Values {
                Values { $($field: self.$field.evaluate(scope, $name).map_err(note).ok().flatten(),)* }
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
    flip: Flip = "flip" by effects::flip,
    shadow: Option<Shadow> = "shadow" by effects::shadow,
    shape: Shape = "shape" by parse::shape,
    view: Rect = "view" by effects::view,
    clip: bool = "clip" by parse::flag,
    fill: Coloring = "fill" by coloring,
    stroke: Translucent = "stroke" by parse::color,
    stroke_width: Mm = "stroke-width" by parse::stroke_width,
    dash: [Mm; 2] = "dash" by effects::dash,
    radius: Length = "radius" by parse::extent,
    pencil: bool = "pencil" by parse::flag,
    hatch: Hatch = "hatch" by parse::hatch,
    padding: [Length; 2] = "padding" by parse::spacing,
    font: String = "font" by parse::name,
    font_size: Mm = "font-size" by parse::font_size,
    smallest: Mm = "smallest" by parse::font_size,
    color: Coloring = "color" by coloring,
    bold: bool = "bold" by parse::flag,
    italic: bool = "italic" by parse::flag,
    align: Align = "align" by parse::align,
    valign: f32 = "valign" by parse::valign,
    line_height: f32 = "line-height" by parse::line_height,
    outline: Translucent = "outline" by parse::color,
    outline_width: Length = "outline-width" by effects::outline_width,
    letter_spacing: Length = "letter-spacing" by effects::letter_spacing,
    hyphenate: bool = "hyphenate" by parse::flag,
    icon_color: IconColor = "icon-color" by effects::icon_color,
    icon_fill: Translucent = "icon-fill" by parse::color,
    markup: bool = "markup" by parse::flag,
    replace: bool = "replace" by parse::flag,
    fit: Fit = "fit" by parse::fit,
    focus: [f32; 2] = "focus" by effects::focus,
    zoom: f32 = "zoom" by effects::zoom,
    frames: [usize; 2] = "frames" by effects::frames,
    frame: usize = "frame" by effects::frame,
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

impl Values {
    /// Returns the color that `icon-color` names, or `None` if that key is absent or is `own`.
    pub fn given_icon_color(&self) -> Option<Rgb> {
        if let Some(IconColor::Given(color)) = self.icon_color { Some(color) } else { None }
    }
}
