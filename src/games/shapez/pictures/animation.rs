//! A step as a loop: the machine moves the parts, loose groups fall and grow to their new
//! layer's size, and the results ride off as the next inputs ride in.

use super::parts::Pen;
use super::view::{PLATE_REACH, SideGrid, bonds, column, from_above, from_the_side, layer_scale, plate};
use crate::draw::color::Rgb;
use crate::draw::scene::Scene;
use crate::draw::units::{Mm, Point, Size};
use crate::games::shapez::engine::step::{Machine, Shapes, Step, each};
use crate::games::shapez::engine::story::{Piece, story};
use crate::games::shapez::engine::{Part, Rules, Shape};

const WIDTH: f32 = 96.0;
const RADIUS: Mm = Mm(14.0);
const CELL: Size = Size::mm(8.0, 5.2);
const SHELF_TOP: f32 = 41.0;
const ABOVE_PLATES: f32 = 3.0;
const BELOW_SHELF: f32 = 8.0;
/// Where two shapes stand, as shares of the width.
const PAIR_PLACES: [f32; 2] = [0.26, 0.74];
const LIMIT_INSET: f32 = 4.0;
const LIMIT_WIDTH: Mm = Mm(0.2);
/// A stacked part is carried across only in this last share of its move, once it is lifted.
const CARRYING: f32 = 1.0 / 1.4;
/// A part that has faded further than this is not drawn.
const FAINTEST: f32 = 0.02;
/// A part shows until it is all but a whole column past the row's end.
const SHOWN_COLUMNS: std::ops::Range<f32> = -0.99..3.99;

// In hundredths of a second, as GIF counts.
const FRAME: u16 = 4;
const SHOW_INPUTS: u16 = 90;
const AFTER_PHASE: u16 = 30;
const SHOW_OUTPUTS: u16 = 130;

// In frames.
const MOVING: usize = 16;
const VANISHING: usize = 8;
const FALLING: usize = 14;
const RIDING: usize = 14;

/// How far each phase has come, from 0 to 1.
#[derive(Clone, Copy, Default)]
struct Moment {
    moved: f32,
    broken: f32,
    fallen: f32,
    trimmed: f32,
}

/// Whether it happens, how many frames it takes, and what it moves on.
type Phase = (bool, usize, fn(&mut Moment) -> &mut f32);

struct AnimationStage {
    rules: Rules,
    step: Step,
    /// Each piece, with the output that it goes to.
    pieces: Vec<(usize, Piece)>,
    rows: usize,
}

/// Each frame, with how long it shows.
pub fn animation(rules: Rules, step: Step) -> Vec<(Scene, u16)> {
    let pieces: Vec<(usize, Piece)> = story(rules, step)
        .into_iter()
        .flat_map(|heap| heap.pieces.into_iter().map(move |piece| (heap.output, piece)))
        .collect();
    let rows = pieces.iter().map(|(_, piece)| piece.layer + 1).max().unwrap_or(0).max(2);
    let stage = AnimationStage { rules, step, pieces, rows };
    let happens = |test: &dyn Fn(&Piece) -> bool| stage.pieces.iter().any(|(_, piece)| test(piece));
    let phases: [Phase; 4] = [
        (step.machine != Machine::Settle, MOVING, |moment| &mut moment.moved),
        (happens(&|piece| piece.fate.is_err()), VANISHING, |moment| &mut moment.broken),
        (happens(&Piece::falls), FALLING, |moment| &mut moment.fallen),
        (happens(&|piece| piece.fate.is_ok_and(|layer| layer >= rules.layer_limit())), VANISHING, |moment| {
            &mut moment.trimmed
        }),
    ];

    let mut frames = vec![(stage.belt(1.0), SHOW_INPUTS)];
    let mut moment = Moment::default();
    for (_, count, progress) in phases.into_iter().filter(|(happens, ..)| *happens) {
        for frame in 1..=count {
            *progress(&mut moment) = frame as f32 / count as f32;
            frames.push((stage.during(moment), if frame == count { AFTER_PHASE } else { FRAME }));
        }
    }
    frames.push((stage.belt(0.0), SHOW_OUTPUTS));
    frames.extend((1..RIDING).map(|frame| (stage.belt(eased(frame as f32 / RIDING as f32)), FRAME)));
    frames
}

fn eased(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

fn between(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Where one of one or two shapes stands.
fn station(shapes: Shapes, index: usize) -> f32 {
    WIDTH * if shapes.1.is_none() { 0.5 } else { PAIR_PLACES[index] }
}

impl AnimationStage {
    fn blank(&self) -> Scene {
        Scene::new(Size::mm(WIDTH, SHELF_TOP + CELL.height.0 * self.rows as f32 + BELOW_SHELF))
    }

    fn center(&self, x: f32) -> Point {
        Point::mm(x, ABOVE_PLATES + RADIUS.0 * PLATE_REACH)
    }

    fn shelf(&self, x: f32) -> SideGrid {
        SideGrid { ground: Point::mm(x, SHELF_TOP + CELL.height.0 * self.rows as f32), cell: CELL }
    }

    /// A cut's east half goes to the right.
    fn output_station(&self, index: usize) -> f32 {
        station(self.step.run(self.rules), if self.step.machine == Machine::Cut { 1 - index } else { index })
    }

    /// The outputs at 0, and the next inputs at 1.
    fn belt(&self, share: f32) -> Scene {
        let (mut scene, pen, inputs) = (self.blank(), Pen::new(RADIUS, false), self.step.inputs());
        let outputs = each(self.step.run(self.rules))
            .enumerate()
            .map(|(i, shape)| (shape, self.output_station(i) + WIDTH * share));
        let next = each(inputs).enumerate().map(|(i, shape)| (shape, station(inputs, i) - WIDTH * (1.0 - share)));
        for (shape, x) in outputs.chain(next) {
            from_above(&mut scene, shape, self.center(x), RADIUS, pen);
            from_the_side(&mut scene, shape, self.shelf(x), pen, true);
        }
        scene
    }

    fn during(&self, moment: Moment) -> Scene {
        let (mut scene, pen, inputs) = (self.blank(), Pen::new(RADIUS, false), self.step.inputs());
        // A part is lifted first, and only then carried across, so that it passes over the others.
        let (lifted, carried) =
            (eased((moment.moved * 2.0).min(1.0)), eased((1.0 - (1.0 - moment.moved) / CARRYING).max(0.0)));
        let is_stack = self.step.machine == Machine::Stack;
        let (lifted, carried) = if is_stack { (lifted, carried) } else { (eased(moment.moved), eased(moment.moved)) };
        let count = each(inputs).count().max(each(self.step.run(self.rules)).count());
        for i in 0..count {
            let x = between(station(inputs, i), self.output_station(i), carried);
            plate(&mut scene, self.center(x), RADIUS, pen);
            self.shelf(x).draw(&mut scene, pen, true);
        }

        let mut poses: Vec<Pose> =
            self.pieces.iter().map(|&(output, piece)| self.pose(output, piece, moment, lifted, carried)).collect();
        poses.retain(|pose| pose.presence > FAINTEST);
        poses.sort_by(|a, b| a.layer.total_cmp(&b.layer));
        poses
            .iter()
            .filter(|pose| self.stays_bonded(pose, &poses))
            .for_each(|pose| self.shelf(pose.x).bond(&mut scene, pose.column, pose.layer));
        for pose in &poses {
            pen.above(
                &mut scene,
                pose.part,
                self.center(pose.x),
                RADIUS * layer_scale(pose.layer),
                pose.turn,
                pose.presence,
            );
            for column in [pose.column - 4.0, pose.column, pose.column + 4.0]
                .into_iter()
                .filter(|column| SHOWN_COLUMNS.contains(column))
            {
                // A part that turns past one end of the row comes in at the other.
                let inside = (1.0 + column.min(3.0 - column)).min(1.0);
                pen.beside(
                    &mut scene,
                    pose.part,
                    self.shelf(pose.x).cell_at(between(column.clamp(0.0, 3.0), column, 0.5), pose.layer),
                    pose.presence * inside,
                );
            }
        }
        if self.rows > self.rules.layer_limit() {
            let limit = self.shelf(WIDTH / 2.0).cell_at(0.0, self.rules.layer_limit() as f32).bottom;
            scene.dashed(
                [Point::new(Mm(LIMIT_INSET), limit), Point::new(Mm(WIDTH - LIMIT_INSET), limit)],
                LIMIT_WIDTH,
                Rgb::GRAY,
            );
        }
        scene
    }

    fn pose(&self, output: usize, piece: Piece, moment: Moment, lifted: f32, carried: f32) -> Pose {
        let (input, layer, quadrant, before) = piece.origin.unwrap_or((0, piece.layer, piece.quadrant, piece.part));
        let quarters = f32::from(self.step.machine.quarters().unwrap_or(0)) * carried;
        let held = between(layer as f32, piece.layer as f32, lifted);
        let presence = match piece.fate {
            Err(_) => 1.0 - moment.broken,
            Ok(layer) if layer >= self.rules.layer_limit() => 1.0 - moment.trimmed,
            Ok(_) if piece.origin.is_none() => lifted,
            Ok(_) => 1.0,
        };
        // All that falls, falls alike, so that no group passes through another.
        let drop = self.pieces.iter().filter_map(|(_, piece)| Some(piece.layer - piece.fate.ok()?)).max().unwrap_or(0)
            as f32
            * moment.fallen.powi(2);
        Pose {
            part: if lifted < 0.5 { before } else { piece.part },
            was_bonded: each(self.step.inputs())
                .nth(input)
                .is_some_and(|shape: Shape| bonds(shape).any(|bond| bond == (layer, quadrant))),
            x: between(station(self.step.inputs(), input), self.output_station(output), carried),
            layer: piece.fate.map_or(held, |landing| (held - drop).max(held.min(landing as f32))),
            column: column(quadrant) - quarters,
            turn: 90.0 * (quadrant as u8 as f32 + quarters),
            presence,
        }
    }

    /// Whether a part still has the neighbor that it stuck to at the start.
    fn stays_bonded(&self, pose: &Pose, poses: &[Pose]) -> bool {
        let is_neighbor = |other: &Pose| {
            (other.x, other.layer, other.column, other.presence) == (pose.x, pose.layer, (pose.column + 1.0) % 4.0, 1.0)
        };
        pose.was_bonded
            && pose.presence == 1.0
            && self.step.machine.quarters().is_none()
            && poses.iter().any(is_neighbor)
    }
}

/// Where a part is in one frame.
struct Pose {
    part: Part,
    was_bonded: bool,
    x: f32,
    layer: f32,
    column: f32,
    turn: f32,
    presence: f32,
}
