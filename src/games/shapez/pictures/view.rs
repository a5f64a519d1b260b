//! Draws a whole shape, from above and from the side.

use super::parts::{ALMOST_AROUND, Pen};
use crate::draw::color::Rgb;
use crate::draw::scene::Scene;
use crate::draw::strokes::{Stroke, arc, closed};
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::games::shapez::engine::{Part, Quadrant, Shape};

const PLATE: Rgb = Rgb([238, 238, 238]);
/// The plate's radius, in radiuses of the bottom layer.
pub const PLATE_REACH: f32 = 1.23;
/// Each layer's radius, as a share of the one below.
const LAYER_SHRINK: f32 = 0.72;
/// The start and end of the plate's rim, in degrees. Like a hand-drawn circle, it goes a little more than once
/// around.
const PLATE_SWEEP: [f32; 2] = [-80.0, 285.0];
const GROUND_HAND: u32 = 22;
const RIM_HAND: u32 = 23;
const CROSS_HAND: u32 = 24;

// In pen widths.
const PLATE_LINE: f32 = 0.7;
const TICK_DEPTH: f32 = 2.4;
const TICK_RADIUS: f32 = 0.8;
const KEY_LINE: f32 = 0.5;

// In cells of the side view.
const GROUND_OVERHANG: f32 = 0.12;
const KEY_RADIUS: f32 = 0.24;
const BOND_WIDTH: f32 = 0.34;
const BOND_HEIGHT: f32 = 0.26;
/// In radiuses of a key, from the ground to its center.
const KEY_DEPTH: f32 = 1.7;

// In radiuses of the bottom layer.
/// The view from above, with its plate.
const TOP_VIEW: Size = Size::mm(2.5, 2.5);
const BOTH_VIEWS: Size = Size::mm(5.3, 2.5);
/// The size of the side view's cells, when that stands beside the top view.
const CELL_BESIDE: Size = Size::mm(0.58, 0.46);
/// The cells of a taller side view are flattened to keep it this tall.
const TALLEST_BESIDE: f32 = 1.9;
const MIDDLE_BESIDE: Point = Point::mm(4.0, 1.1);
const HIGHEST_GROUND: f32 = 1.5;
/// The size of the side view's cells, when that stands below the top view.
const CELL_BELOW: Size = Size::mm(0.58, 0.42);
/// Where the side view starts, when it stands below the top view.
const TOP_BELOW: f32 = 2.6;

const UNDER_GROUND: Mm = Mm(0.9);
const PICTURE_RADIUS: Mm = Mm(14.0);
const PICTURE_MARGIN: Mm = Mm(3.0);

/// Returns a layer's radius as a share of the bottom layer's. During a fall, `layer` may be a fraction.
pub fn layer_scale(layer: f32) -> f32 {
    LAYER_SHRINK.powf(layer)
}

/// Returns a quadrant's column in the side view. That view looks north, with the ring cut open there: NW, SW, SE, NE.
pub fn column(quadrant: Quadrant) -> f32 {
    3.0 - quadrant as u8 as f32
}

/// The side view's grid.
#[derive(Clone, Copy)]
pub struct SideGrid {
    /// The middle of the ground line.
    pub ground: Point,
    pub cell: Size,
}

impl SideGrid {
    pub fn cell_at(self, column: f32, layer: f32) -> Rect {
        Rect::new(
            self.ground + Point::new(self.cell.width * (column - 2.0), -self.cell.height * (layer + 1.0)),
            self.cell,
        )
    }

    /// Draws the ground, and under each column either a tick or a key that shows its quadrant.
    pub fn draw(self, scene: &mut Scene, pen: Pen, has_keys: bool) {
        let left = self.cell_at(-GROUND_OVERHANG, 0.0);
        let right = self.cell_at(3.0 + GROUND_OVERHANG, 0.0);
        pen.stroke().line(scene, [left.at(0.0, 1.0), right.at(1.0, 1.0)], GROUND_HAND);
        for quadrant in Quadrant::ALL {
            let foot = self.cell_at(column(quadrant), 0.0).at(0.5, 1.0);
            let radius = self.cell.width * KEY_RADIUS;
            if !has_keys {
                scene.fill(
                    arc(foot.shifted(0.0, pen.width.0 * TICK_DEPTH), pen.width * TICK_RADIUS, 0.0, 360.0),
                    Rgb::GRAY,
                );
                continue;
            }
            let center = foot.shifted(0.0, radius.0 * KEY_DEPTH);
            let from = -90.0 + 90.0 * quadrant as u8 as f32;
            scene.fill([vec![center], arc(center, radius, from, from + 90.0)].concat(), Rgb::GRAY);
            scene.rule(closed(arc(center, radius, 0.0, ALMOST_AROUND)), pen.width * KEY_LINE, Rgb::GRAY);
        }
    }

    /// Draws the glue between a part and its right neighbor. The last column's neighbor is the first, so that bond is
    /// a stub at each end.
    pub fn bond(self, scene: &mut Scene, column: f32, layer: f32) {
        for edge in if column == 3.0 { vec![0.0, 4.0] } else { vec![column + 1.0] } {
            let joint = self.cell_at(edge, layer).at(0.0, 0.5);
            scene.fill(
                Rect::around(joint, Size::new(self.cell.width * BOND_WIDTH, self.cell.height * BOND_HEIGHT)).corners(),
                Rgb::GRAPHITE,
            );
        }
    }
}

/// Draws the gray disk under a shape, which shows its empty quadrants.
pub fn plate(scene: &mut Scene, center: Point, radius: Mm, pen: Pen) {
    let reach = radius * PLATE_REACH;
    if !pen.ink_friendly {
        scene.fill(arc(center, reach, 0.0, 360.0), PLATE);
    }
    let faint = Stroke::light(pen.width * PLATE_LINE).colored(Rgb::GRAY);
    faint.line(scene, arc(center, reach, PLATE_SWEEP[0], PLATE_SWEEP[1]), RIM_HAND);
    for turn in [0.0, 90.0] {
        let arm = Point::new(reach, Mm::ZERO).turned(turn);
        faint.line(scene, [center - arm, center + arm], CROSS_HAND);
    }
}

pub fn draw_top_view(scene: &mut Scene, shape: Shape, center: Point, radius: Mm, pen: Pen) {
    plate(scene, center, radius, pen);
    for (layer, quadrant, part) in shape.parts() {
        pen.draw_top(scene, part, center, radius * layer_scale(layer as f32), 90.0 * quadrant as u8 as f32, 1.0);
    }
}

/// Returns the layer and quadrant of each part that sticks to its right neighbor in the side view.
pub fn bonds(shape: Shape) -> impl Iterator<Item = (usize, Quadrant)> {
    let sticks =
        move |layer: usize, quadrant: Quadrant| shape.part(layer, quadrant).is_some_and(|part| part != Part::Pin);
    let right_of = |quadrant: Quadrant| Quadrant::ALL[(quadrant as usize + 3) % 4];
    shape
        .parts()
        .map(|(layer, quadrant, _)| (layer, quadrant))
        .filter(move |&(layer, quadrant)| sticks(layer, quadrant) && sticks(layer, right_of(quadrant)))
}

pub fn draw_side_view(scene: &mut Scene, shape: Shape, side_grid: SideGrid, pen: Pen, has_keys: bool) {
    side_grid.draw(scene, pen, has_keys);
    for (layer, quadrant) in bonds(shape) {
        side_grid.bond(scene, column(quadrant), layer as f32);
    }
    for (layer, quadrant, part) in shape.parts() {
        pen.draw_side(scene, part, side_grid.cell_at(column(quadrant), layer as f32), 1.0);
    }
}

/// Draws both views side by side, for a bottom layer of `radius`.
pub fn both_views(shape: Shape, radius: Mm, ink_friendly: bool) -> Scene {
    let mut scene = Scene::new(BOTH_VIEWS * radius.0);
    let pen = Pen::new(radius, ink_friendly);
    draw_top_view(&mut scene, shape, (TOP_VIEW * radius.0).rect().center(), radius, pen);
    let cell =
        Size { height: CELL_BESIDE.height.min(Mm(TALLEST_BESIDE / shape.layers() as f32)), ..CELL_BESIDE } * radius.0;
    let middle = MIDDLE_BESIDE * radius.0;
    let ground =
        Point::new(middle.x, (middle.y + cell.height * shape.layers() as f32 / 2.0).max(radius * HIGHEST_GROUND));
    draw_side_view(&mut scene, shape, SideGrid { ground, cell }, pen, true);
    scene
}

/// Draws the top view over the side view, which has room for `layers`.
pub fn stacked_views(shape: Shape, radius: Mm, layers: usize, ink_friendly: bool) -> Scene {
    let cell = CELL_BELOW * radius.0;
    let width = TOP_VIEW.width * radius.0;
    let ground = Point::new(width / 2.0, radius * TOP_BELOW + cell.height * layers as f32);
    let mut scene = Scene::new(Size::new(width, ground.y + UNDER_GROUND));
    let pen = Pen::new(radius, ink_friendly);
    draw_top_view(&mut scene, shape, (TOP_VIEW * radius.0).rect().center(), radius, pen);
    draw_side_view(&mut scene, shape, SideGrid { ground, cell }, pen, false);
    scene
}

/// Draws both views of one shape, with a margin.
pub fn picture(shape: Shape) -> Scene {
    let views = both_views(shape, PICTURE_RADIUS, false);
    let mut scene = Scene::new(views.size.rect().inset(-PICTURE_MARGIN).size());
    scene.put(views, Point::new(PICTURE_MARGIN, PICTURE_MARGIN));
    scene
}
