//! A whole shape, from above and from the side.

use super::parts::Pen;
use crate::draw::color::Rgb;
use crate::draw::scene::Scene;
use crate::draw::strokes::{Stroke, arc, closed};
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::games::shapez::engine::{Part, Quadrant, Shape};

const PLATE: Rgb = Rgb([238, 238, 238]);
/// The plate's radius, in radiuses of the bottom layer.
pub const PLATE_REACH: f32 = 1.23;

/// A layer's radius as a share of the bottom layer's. Layers may be fractions, in a fall.
pub fn layer_scale(layer: f32) -> f32 {
    0.72f32.powf(layer)
}

/// The side view looks north, with the ring cut open there: NW, SW, SE, NE.
pub fn column(quadrant: Quadrant) -> f32 {
    3.0 - quadrant as u8 as f32
}

/// The side view's grid.
#[derive(Clone, Copy)]
pub struct Shelf {
    /// The middle of the ground line.
    pub ground: Point,
    pub cell: Size,
}

impl Shelf {
    pub fn cell_at(self, column: f32, layer: f32) -> Rect {
        Rect::new(
            self.ground + Point::new(self.cell.width * (column - 2.0), -self.cell.height * (layer + 1.0)),
            self.cell,
        )
    }

    /// The ground, and under each column either a tick or a key that shows its quadrant.
    pub fn draw(self, scene: &mut Scene, pen: Pen, has_keys: bool) {
        let (left, right) = (self.cell_at(-0.12, 0.0), self.cell_at(3.12, 0.0));
        pen.stroke().line(scene, [left.at(0.0, 1.0), right.at(1.0, 1.0)], 22);
        for quadrant in Quadrant::ALL {
            let foot = self.cell_at(column(quadrant), 0.0).at(0.5, 1.0);
            let radius = self.cell.width * 0.24;
            if !has_keys {
                scene.fill(arc(foot.shifted(0.0, pen.width.0 * 2.4), pen.width * 0.8, 0.0, 360.0), Rgb::GRAY);
                continue;
            }
            let (center, from) = (foot.shifted(0.0, radius.0 * 1.7), -90.0 + 90.0 * quadrant as u8 as f32);
            scene.fill([vec![center], arc(center, radius, from, from + 90.0)].concat(), Rgb::GRAY);
            scene.rule(closed(arc(center, radius, 0.0, 351.0)), pen.width * 0.5, Rgb::GRAY);
        }
    }

    /// The glue between a part and the next one to its right; at the ends, a stub on each.
    pub fn bond(self, scene: &mut Scene, column: f32, layer: f32) {
        for edge in if column == 3.0 { vec![0.0, 4.0] } else { vec![column + 1.0] } {
            let joint = self.cell_at(edge, layer).at(0.0, 0.5);
            scene.fill(
                Rect::around(joint, Size::new(self.cell.width * 0.2, self.cell.height * 0.42)).corners(),
                Rgb::GRAPHITE,
            );
        }
    }
}

/// The gray disk under a shape, which shows its empty quadrants.
pub fn plate(scene: &mut Scene, center: Point, radius: Mm, pen: Pen) {
    let reach = radius * PLATE_REACH;
    if !pen.ink_friendly {
        scene.fill(arc(center, reach, 0.0, 360.0), PLATE);
    }
    let faint = Stroke::light(pen.width * 0.7).colored(Rgb::GRAY);
    faint.line(scene, arc(center, reach, -80.0, 285.0), 23);
    for turn in [0.0, 90.0] {
        let arm = Point::new(reach, Mm::ZERO).turned(turn);
        faint.line(scene, [center - arm, center + arm], 24);
    }
}

pub fn from_above(scene: &mut Scene, shape: Shape, center: Point, radius: Mm, pen: Pen) {
    plate(scene, center, radius, pen);
    for (layer, quadrant, part) in shape.parts() {
        pen.above(scene, part, center, radius * layer_scale(layer as f32), 90.0 * quadrant as u8 as f32, 1.0);
    }
}

/// The layers and columns of the parts that stick to the next one on their right.
pub fn bonds(shape: Shape) -> impl Iterator<Item = (usize, Quadrant)> {
    let sticks =
        move |layer: usize, quadrant: Quadrant| shape.part(layer, quadrant).is_some_and(|part| part != Part::Pin);
    let right_of = |quadrant: Quadrant| Quadrant::ALL[(quadrant as usize + 3) % 4];
    shape
        .parts()
        .map(|(layer, quadrant, _)| (layer, quadrant))
        .filter(move |&(layer, quadrant)| sticks(layer, quadrant) && sticks(layer, right_of(quadrant)))
}

pub fn from_the_side(scene: &mut Scene, shape: Shape, shelf: Shelf, pen: Pen, has_keys: bool) {
    shelf.draw(scene, pen, has_keys);
    bonds(shape).for_each(|(layer, quadrant)| shelf.bond(scene, column(quadrant), layer as f32));
    for (layer, quadrant, part) in shape.parts() {
        pen.beside(scene, part, shelf.cell_at(column(quadrant), layer as f32), 1.0);
    }
}

/// Both views side by side, for a bottom layer of `radius`.
pub fn both_views(shape: Shape, radius: Mm, ink_friendly: bool) -> Scene {
    let mut scene = Scene::new(Size::new(radius * 5.3, radius * 2.5));
    let pen = Pen::new(radius, ink_friendly);
    from_above(&mut scene, shape, Point::new(radius * 1.25, radius * 1.25), radius, pen);
    let cell = Size::new(radius * 0.58, radius * (1.9 / shape.layers() as f32).min(0.46));
    let ground = Point::new(radius * 4.0, (radius * 1.1 + cell.height * shape.layers() as f32 / 2.0).max(radius * 1.5));
    from_the_side(&mut scene, shape, Shelf { ground, cell }, pen, true);
    scene
}

/// The view from above over the one from the side, which has room for `layers`.
pub fn stacked_views(shape: Shape, radius: Mm, layers: usize, ink_friendly: bool) -> Scene {
    let cell = Size::new(radius * 0.56, radius * 0.36);
    let ground = Point::new(radius * 1.25, radius * 2.6 + cell.height * layers as f32);
    let mut scene = Scene::new(Size::new(radius * 2.5, ground.y + Mm(0.9)));
    let pen = Pen::new(radius, ink_friendly);
    from_above(&mut scene, shape, Point::new(radius * 1.25, radius * 1.25), radius, pen);
    from_the_side(&mut scene, shape, Shelf { ground, cell }, pen, false);
    scene
}

/// A shape by itself, with a margin.
pub fn picture(shape: Shape) -> Scene {
    let views = both_views(shape, Mm(14.0), false);
    let mut scene = Scene::new(views.size.rect().inset(Mm(-3.0)).size());
    scene.put(views, Point::mm(3.0, 3.0));
    scene
}
