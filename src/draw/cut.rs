//! The shapes that pieces are cut to.

use super::lengths::WrittenSize;
use super::outline::Outline;
use super::polygon::Polygon;
use super::units::{Mm, Point, Rect, Size};
use crate::base::hints::{excerpt, typo_of};
use crate::base::input::folded;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;

/// The height of an equilateral triangle whose side is 1. This is also the width across the flats of a hex whose
/// diagonal is 1.
pub const TRIANGLE_HEIGHT: f32 = 0.866_025_4;
const EXAMPLE_PATH: &str = "\"M0 0 L10 0 L5 8 Z\"";
/// A path that covers less of its bounding box than this is a line, not a shape.
const MIN_COVERAGE: f32 = 0.01;
/// A path is stretched to this box to be validated, so that its own units do not matter.
const TRIAL_BOX: Rect = Rect::mm(0.0, 0.0, 100.0, 100.0);
/// In the trial box, a subpath counts as closed if its ends are no further apart than this.
const MAX_END_GAP: Mm = Mm(0.1);

#[derive(Clone, Default)]
pub enum Cut {
    #[default]
    Rectangle,
    Circle,
    /// A hexagon with a flat top.
    Hex,
    /// A hexagon with a point at the top.
    HexPointy,
    /// A triangle with a point at the top.
    Triangle,
    Path(Outline),
}

const NAMED: [(&str, Cut); 5] = [
    ("rectangle", Cut::Rectangle),
    ("circle", Cut::Circle),
    ("hex", Cut::Hex),
    ("hex-pointy", Cut::HexPointy),
    ("triangle", Cut::Triangle),
];
/// Other words for the named cuts. They are not accepted, but a hint suggests the right name.
const SYNONYMS: [(&str, &str); 6] = [
    ("square", "rectangle"),
    ("round", "circle"),
    ("disc", "circle"),
    ("ellipse", "circle"),
    ("oval", "circle"),
    ("hexagon", "hex"),
];

impl Cut {
    /// Reads a cut's name, or the `d` of an SVG path.
    pub fn parse(text: &str) -> Result<Cut, Problem> {
        if text.starts_with(['M', 'm']) && text.contains(|c: char| c.is_ascii_digit()) {
            return parse_path(text).map(Cut::Path);
        }
        let word = folded(text);
        if let Some((_, cut)) = NAMED.into_iter().find(|(name, _)| *name == word) {
            return Ok(cut);
        }
        let names = NAMED.map(|(name, _)| name);
        let synonym = SYNONYMS.into_iter().find(|(other, _)| *other == word).map(|(_, name)| name);
        let guess = synonym.or(typo_of(&word, &names)).map(|name| format!("did you mean `{name}`? Otherwise "));
        let hint = format!("{}use {}, or an SVG path like {EXAMPLE_PATH}", guess.unwrap_or_default(), names.join(", "));
        Err(Problem::new(message!("unknown-cut", "unknown cut `{cut}`", cut = excerpt(text)), hint))
    }

    pub fn name(&self) -> &'static str {
        let is_this = |(_, cut): &(&str, Cut)| std::mem::discriminant(cut) == std::mem::discriminant(self);
        NAMED.into_iter().find(is_this).map_or("path", |(name, _)| name)
    }

    /// Returns the size of the bounding box of a piece with this cut and this written size.
    pub fn bounds(&self, size: WrittenSize) -> Size {
        let length = match size {
            WrittenSize::Box(size) => return size,
            WrittenSize::Length(length) => length,
        };
        match self {
            Cut::Rectangle | Cut::Circle => Size::new(length, length),
            Cut::Hex => Size::new(length / TRIANGLE_HEIGHT, length),
            Cut::HexPointy => Size::new(length, length / TRIANGLE_HEIGHT),
            Cut::Triangle => Size::new(length, length * TRIANGLE_HEIGHT),
            Cut::Path(path) => path.bounds().size() * path.bounds().size().scale_to_fit(Size::new(length, length)),
        }
    }

    /// Returns the cut, stretched to fill `rect`. Only a rectangle has a `corner` radius.
    pub fn outline(&self, rect: Rect, corner: Mm) -> Outline {
        let through = |shares: &[(f32, f32)]| Outline::of_loops([shares.iter().map(|&(x, y)| rect.at(x, y)).collect()]);
        let hex = [(0.25, 0.0), (0.75, 0.0), (1.0, 0.5), (0.75, 1.0), (0.25, 1.0), (0.0, 0.5)];
        match self {
            Cut::Rectangle => Outline::rectangle(rect, corner),
            Cut::Circle => Outline::ellipse(rect),
            Cut::Hex => through(&hex),
            Cut::HexPointy => through(&hex.map(|(x, y)| (y, x))),
            Cut::Triangle => through(&[(0.5, 0.0), (1.0, 1.0), (0.0, 1.0)]),
            Cut::Path(path) => path.stretched(rect),
        }
    }
}

/// Reads an SVG path, and checks that it is short enough, is closed and encloses an area.
fn parse_path(text: &str) -> Result<Outline, Problem> {
    let unreadable = || {
        let hint = format!("write it like {EXAMPLE_PATH}; it is stretched to the piece's size");
        Problem::new(message!("unreadable-cut", "this cut cannot be read as an SVG path"), hint)
    };
    let path = Outline::from_svg(text).ok_or_else(unreadable)?;
    let subpaths = path.flattened_in(1);
    if subpaths.iter().map(Vec::len).sum::<usize>() > limits::CUT_POINTS {
        let message =
            message!("cut-too-long", "this cut is over the limit of {limit} points", limit = limits::CUT_POINTS);
        return Err(Problem::new(message, "simplify the path in your drawing program"));
    }
    let size = path.bounds().size();
    let trial = path.stretched(TRIAL_BOX);
    let is_open =
        |points: &Vec<Point>| matches!(points[..], [first, .., last] if (first - last).length() > MAX_END_GAP);
    if trial.flattened_in(1).iter().any(is_open) {
        let message = message!("open-cut", "this path is open, so no piece would come out of it");
        return Err(Problem::new(message, "end it with Z, which draws a line back to its start"));
    }
    let coverage = Polygon::of(&trial).area() / (TRIAL_BOX.width().0 * TRIAL_BOX.height().0);
    let aspect_ratio = size.width.min(size.height) / size.width.max(size.height);
    let is_shape = coverage > MIN_COVERAGE && aspect_ratio > MIN_COVERAGE;
    if !is_shape {
        let hint = format!("draw one outline that does not cross itself, like {EXAMPLE_PATH}");
        return Err(Problem::new(message!("empty-cut", "this path encloses next to nothing"), hint));
    }
    Ok(path)
}
