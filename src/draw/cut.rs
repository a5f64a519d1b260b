//! The shapes that pieces are cut to.

use super::lengths::WrittenSize;
use super::outline::Outline;
use super::polygon::Polygon;
use super::units::{Mm, Point, Rect, Size};
use crate::base::hints::{excerpt, slip_for};
use crate::base::input::folded;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;

/// The height of a triangle with equal sides, in sides. It is also a hex's width across its flats, in diagonals.
pub const TRIANGLE_HEIGHT: f32 = 0.866_025_4;
const EXAMPLE_PATH: &str = "\"M0 0 L10 0 L5 8 Z\"";
/// A path that covers less of its bounding box than this is a line, not a shape.
const LEAST_COVER: f32 = 0.01;
/// A path is judged in this box, where ends that are `CLOSED` apart meet.
const TRIAL_BOX: Rect = Rect::mm(0.0, 0.0, 100.0, 100.0);
const CLOSED: Mm = Mm(0.1);

#[derive(Clone, Default)]
pub enum Cut {
    #[default]
    Rectangle,
    Circle,
    /// With a flat top.
    Hex,
    HexPointy,
    /// With a point at the top.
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
/// Other words for the named cuts, which a hint can point from.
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
        let (word, names) = (folded(text), NAMED.map(|(name, _)| name));
        NAMED.into_iter().find(|(name, _)| *name == word).map(|(_, cut)| cut).ok_or_else(|| {
            let synonym = SYNONYMS.into_iter().find(|(other, _)| *other == word).map(|(_, name)| name);
            let guess = synonym.or(slip_for(&word, &names)).map(|name| format!("did you mean `{name}`? Otherwise "));
            let hint =
                format!("{}use {}, or an SVG path like {EXAMPLE_PATH}", guess.unwrap_or_default(), names.join(", "));
            Problem::new(message!("unknown-cut", "unknown cut `{cut}`", cut = excerpt(text)), hint)
        })
    }

    pub fn name(&self) -> &'static str {
        let is_this = |(_, cut): &(&str, Cut)| std::mem::discriminant(cut) == std::mem::discriminant(self);
        NAMED.into_iter().find(is_this).map_or("path", |(name, _)| name)
    }

    /// The bounding box of a piece of this size.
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

    /// The cut, stretched to fill `rect`. Only a rectangle has a `corner` radius.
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

fn parse_path(text: &str) -> Result<Outline, Problem> {
    let unreadable = || {
        let hint = format!("write it like {EXAMPLE_PATH}; it is stretched to the piece's size");
        Problem::new(message!("unreadable-cut", "this cut cannot be read as an SVG path"), hint)
    };
    let path = Outline::from_svg(text).ok_or_else(unreadable)?;
    let strokes = path.flattened_in(1);
    if strokes.iter().map(Vec::len).sum::<usize>() > limits::CUT_POINTS {
        let message =
            message!("cut-too-long", "this cut is over the limit of {limit} points", limit = limits::CUT_POINTS);
        return Err(Problem::new(message, "simplify the path in your drawing program"));
    }
    let size = path.bounds().size();
    let trial = path.stretched(TRIAL_BOX);
    let is_open = |points: &Vec<Point>| matches!(points[..], [first, .., last] if (first - last).length() > CLOSED);
    if trial.flattened_in(1).iter().any(is_open) {
        let message = message!("open-cut", "this path is open, so no piece would come out of it");
        return Err(Problem::new(message, "end it with Z, which draws a line back to its start"));
    }
    let cover = Polygon::of(&trial).area() / (TRIAL_BOX.width().0 * TRIAL_BOX.height().0);
    let is_shape = cover > LEAST_COVER && size.width.min(size.height) / size.width.max(size.height) > LEAST_COVER;
    if !is_shape {
        let hint = format!("draw one outline that does not cross itself, like {EXAMPLE_PATH}");
        return Err(Problem::new(message!("empty-cut", "this path encloses next to nothing"), hint));
    }
    Ok(path)
}
