//! Draws one part, seen from above or from the side.

use crate::draw::color::{Rgb, hatching_ink};
use crate::draw::pencil::Hatch;
use crate::draw::scene::{Item, Pencil, PencilMark, Scene};
use crate::draw::strokes::{Stroke, arc, closed};
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::games::shapez::engine::{Color, Form, Part};

const PIN: Rgb = Rgb([84, 84, 92]);
/// A pen's width, as a share of the radius of the shape that it draws.
const PEN_SHARE: f32 = 0.034;
const MIN_PEN_WIDTH: Mm = Mm(0.22);
const PEN: Stroke = Stroke { pressure: 0.95, wobble: 0.16, ..Stroke::firm(MIN_PEN_WIDTH) };
// In pen widths.
const HATCH_PERIOD: f32 = 4.2;
const FACET_WIDTH: f32 = 0.6;
const OUTLINE_HAND: u32 = 20;
const FACET_HAND: u32 = 21;
/// In degrees. An arc from 0 to this angle is a whole circle, once it is closed.
pub const ALMOST_AROUND: f32 = 351.0;

// Outlines from above, of a part in the top right quadrant, in radiuses from the shape's center.
const SQUARE: &[(f32, f32)] = &[(0.0, 0.0), (0.0, -0.88), (0.88, -0.88), (0.88, 0.0)];
const STAR: &[(f32, f32)] = &[(0.0, 0.0), (0.0, -0.52), (0.92, -0.92), (0.52, 0.0)];
const DIAMOND: &[(f32, f32)] = &[(0.0, 0.0), (0.0, -0.52), (0.88, -0.88), (0.88, 0.0)];
const REFINED_X: &[(f32, f32)] = &[(0.0, 0.0), (0.0, -0.95), (0.45, -0.95), (0.45, -0.45), (0.95, -0.45), (0.95, 0.0)];
const REFINED_Y: &[(f32, f32)] = &[(0.0, 0.0), (0.0, -0.55), (0.4, -0.98), (0.56, -0.56), (0.98, -0.4), (0.55, 0.0)];
const CRYSTAL: &[(f32, f32)] = &[(0.0, 0.0), (0.0, -1.0), (0.5, -0.92), (0.92, -0.5), (1.0, 0.0)];
const PART_MIDDLE: Point = Point::mm(0.4, -0.4);
/// A crystal's facets run from its rim to this share of its radius, so that they stay clear of the layer above.
const FACET_DEPTH: f32 = 0.8;
/// In pen widths: the paper that shows around a crystal, which sets it off from the one below.
const CRYSTAL_HALO: f32 = 3.2;
/// A pin stands near the rim, where the smaller layers above leave it in view.
const PIN_CENTER: Point = Point::mm(0.7, -0.7);
const PIN_RADIUS: Mm = Mm(0.2);

// Outlines from the side are in shares of a block, which takes this share of its cell's width.
const BLOCK_WIDTH: f32 = 0.86;
/// Each form reaches all four edges, where it rests and where it sticks.
const STAR_SIDE: &[(f32, f32)] = &[
    (0.5, 0.0),
    (0.65, 0.3),
    (1.0, 0.4),
    (0.76, 0.62),
    (0.84, 1.0),
    (0.5, 0.8),
    (0.16, 1.0),
    (0.24, 0.62),
    (0.0, 0.4),
    (0.35, 0.3),
];
const DIAMOND_SIDE: &[(f32, f32)] = &[(0.0, 0.5), (0.5, 0.0), (1.0, 0.5), (0.5, 1.0)];
const REFINED_X_SIDE: &[(f32, f32)] = &[(0.0, 0.0), (0.5, 0.28), (1.0, 0.0), (1.0, 1.0), (0.5, 0.72), (0.0, 1.0)];
const REFINED_Y_SIDE: &[(f32, f32)] =
    &[(0.0, 0.0), (0.5, 0.3), (1.0, 0.0), (1.0, 0.55), (0.62, 1.0), (0.38, 1.0), (0.0, 0.55)];
const CRYSTAL_SIDE: &[(f32, f32)] = &[(0.0, 0.5), (0.2, 0.0), (0.8, 0.0), (1.0, 0.5), (0.8, 1.0), (0.2, 1.0)];
const PIN_SIDE: &[(f32, f32)] =
    &[(0.2, 0.0), (0.8, 0.0), (0.8, 0.22), (0.58, 0.22), (0.58, 1.0), (0.42, 1.0), (0.42, 0.22), (0.2, 0.22)];

/// Returns a color's fill, and the hatching that replaces it in ink-friendly print.
fn tint(color: Color) -> (Rgb, Option<Hatch>) {
    // The first four are hatched as the main deck's are.
    let (rgb, pattern) = match color {
        Color::Red => ([238, 74, 48], Some(0)),
        Color::Blue => ([52, 128, 228], Some(1)),
        Color::Green => ([29, 186, 128], Some(2)),
        Color::Yellow => ([255, 212, 38], Some(3)),
        Color::Cyan => ([130, 224, 240], Some(4)),
        Color::Magenta => ([232, 100, 200], Some(6)),
        Color::Purple => ([160, 100, 220], Some(6)),
        Color::Uncolored => ([188, 190, 196], Some(7)),
        Color::Black => ([66, 64, 72], Some(5)),
        Color::White => ([255, 255, 255], None),
    };
    (Rgb(rgb), pattern.map(Hatch))
}

/// Draws parts with one line width.
#[derive(Clone, Copy)]
pub struct Pen {
    pub width: Mm,
    pub ink_friendly: bool,
}

impl Pen {
    /// Returns the pen for a shape of this radius.
    pub fn new(radius: Mm, ink_friendly: bool) -> Pen {
        Pen { width: (radius * PEN_SHARE).max(MIN_PEN_WIDTH), ink_friendly }
    }

    pub fn stroke(self) -> Stroke {
        Stroke { width: self.width, ..PEN }
    }

    fn fill_and_outline(self, scene: &mut Scene, outline: Vec<Point>, part: Part) {
        match part {
            Part::Pin => scene.fill(outline.clone(), PIN),
            Part::Solid(_, color) | Part::Crystal(color) if !self.ink_friendly => {
                scene.fill(outline.clone(), tint(color).0)
            }
            Part::Solid(_, color) | Part::Crystal(color) => {
                scene.fill(outline.clone(), Rgb::WHITE);
                // A crystal's facets are pattern enough.
                if let ((color, Some(pattern)), Part::Solid(..)) = (tint(color), part) {
                    let mark = PencilMark::Hatch { pattern, period: self.width * HATCH_PERIOD };
                    scene.items.push(Item::Pencil(Pencil {
                        points: outline.clone(),
                        color: hatching_ink(color),
                        mark,
                    }));
                }
            }
        }
        self.stroke().line(scene, closed(outline), OUTLINE_HAND);
    }

    fn facets(self, scene: &mut Scene, lines: impl Iterator<Item = [Point; 2]>) {
        let stroke = Stroke { width: self.width * FACET_WIDTH, ..self.stroke() };
        for line in lines {
            stroke.line(scene, line, FACET_HAND);
        }
    }

    /// Draws a part from above, in the top right quadrant of a shape at `center`, turned clockwise by `turn` degrees.
    /// At a `visibility` below 1, the part shrinks toward its own middle.
    pub fn draw_top(self, scene: &mut Scene, part: Part, center: Point, radius: Mm, turn: f32, visibility: f32) {
        let at = |point: Point| center + (PART_MIDDLE.toward(point, visibility) * radius.0).turned(turn);
        let polygon = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| Point::mm(x, y)).collect::<Vec<_>>();
        let outline = match part {
            Part::Solid(Form::Circle, _) => {
                [Point::default()].into_iter().chain(arc(Point::default(), Mm(1.0), -90.0, 0.0)).collect()
            }
            Part::Solid(Form::Square, _) => polygon(SQUARE),
            Part::Solid(Form::Star, _) => polygon(STAR),
            Part::Solid(Form::Diamond, _) => polygon(DIAMOND),
            Part::Solid(Form::RefinedX, _) => polygon(REFINED_X),
            Part::Solid(Form::RefinedY, _) => polygon(REFINED_Y),
            Part::Crystal(_) => polygon(CRYSTAL),
            Part::Pin => arc(PIN_CENTER, PIN_RADIUS, 0.0, ALMOST_AROUND),
        };
        // Only a crystal has a halo and facets, so the rim of any other part is empty.
        let rim = if matches!(part, Part::Crystal(_)) { &outline[1..] } else { &[] };
        let rim = rim.iter().copied();
        scene.rule(rim.clone().map(at).collect::<Vec<_>>(), self.width * CRYSTAL_HALO, Rgb::WHITE);
        self.fill_and_outline(scene, outline.iter().copied().map(at).collect(), part);
        self.facets(scene, rim.skip(1).take(2).map(|corner| [at(corner * FACET_DEPTH), at(corner)]));
    }

    /// Draws a part in its cell of the side view, scaled by `visibility`.
    pub fn draw_side(self, scene: &mut Scene, part: Part, cell: Rect, visibility: f32) {
        let block = Rect::around(cell.center(), Size::new(cell.width() * BLOCK_WIDTH, cell.height()) * visibility);
        let polygon = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| block.at(x, y)).collect::<Vec<_>>();
        let outline = match part {
            Part::Solid(Form::Circle, _) => arc(Point::mm(0.5, 0.5), Mm(0.5), 0.0, ALMOST_AROUND)
                .into_iter()
                .map(|point| block.at(point.x.0, point.y.0))
                .collect(),
            Part::Solid(Form::Square, _) => block.corners().to_vec(),
            Part::Solid(Form::Star, _) => polygon(STAR_SIDE),
            Part::Solid(Form::Diamond, _) => polygon(DIAMOND_SIDE),
            Part::Solid(Form::RefinedX, _) => polygon(REFINED_X_SIDE),
            Part::Solid(Form::RefinedY, _) => polygon(REFINED_Y_SIDE),
            Part::Crystal(_) => polygon(CRYSTAL_SIDE),
            Part::Pin => polygon(PIN_SIDE),
        };
        self.fill_and_outline(scene, outline.clone(), part);
        if let Part::Crystal(_) = part {
            self.facets(scene, [1, 2].into_iter().map(|corner| [outline[corner], outline[corner + 3]]));
        }
    }
}
