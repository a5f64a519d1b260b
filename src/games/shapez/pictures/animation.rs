//! Animates a step as a loop: the machine moves the parts, loose groups fall and grow to their new layer's size, and
//! the results ride off as the next inputs ride in.

use super::parts::Pen;
use super::view::{PLATE_REACH, SideGrid, bonds, column, draw_side_view, draw_top_view, layer_scale, plate};
use crate::draw::color::Rgb;
use crate::draw::scene::Scene;
use crate::draw::units::{Mm, Point, Size};
use crate::games::shapez::engine::step::{Machine, Shapes, Step, each_shape};
use crate::games::shapez::engine::story::{TrackedPart, story};
use crate::games::shapez::engine::{Part, Rules, Shape};

const WIDTH: f32 = 96.0;
const RADIUS: Mm = Mm(14.0);
const CELL: Size = Size::mm(8.0, 5.2);
const SIDE_VIEW_TOP: f32 = 41.0;
const ABOVE_PLATES: f32 = 3.0;
const BELOW_SIDE_VIEW: f32 = 8.0;
/// Where two shapes stand, as shares of the width.
const PAIR_PLACES: [f32; 2] = [0.26, 0.74];
const LIMIT_INSET: f32 = 4.0;
const LIMIT_WIDTH: Mm = Mm(0.2);
/// A stacked part is carried across only in this last share of its move, once it is lifted.
const CARRYING: f32 = 1.0 / 1.4;
/// A part that has faded further than this is not drawn.
const MIN_VISIBILITY: f32 = 0.02;
/// A part shows until it is almost a whole column past either end of the side view.
const SHOWN_COLUMNS: std::ops::Range<f32> = -0.99..3.99;

// Delays, in hundredths of a second, as GIF counts them.
const FRAME: u16 = 4;
const SHOW_INPUTS: u16 = 90;
const AFTER_PHASE: u16 = 30;
const SHOW_OUTPUTS: u16 = 130;

// The lengths of the phases, in frames.
const MOVING: usize = 16;
const VANISHING: usize = 8;
const FALLING: usize = 14;
const RIDING: usize = 14;

/// How far each phase has come, from 0 to 1.
#[derive(Clone, Copy, Default)]
struct PhaseProgress {
    moved: f32,
    broken: f32,
    fallen: f32,
    trimmed: f32,
}

/// One phase of the machine's work.
struct Phase {
    happens: bool,
    frames: usize,
    /// Selects the field that this phase advances.
    field: fn(&mut PhaseProgress) -> &mut f32,
}

struct AnimationStage {
    rules: Rules,
    step: Step,
    /// Each part, with the index of the output that it goes to.
    parts: Vec<(usize, TrackedPart)>,
    /// The number of layers that the side view has room for.
    rows: usize,
}

/// Returns each frame, with how long it shows in hundredths of a second.
pub fn animation(rules: Rules, step: Step) -> Vec<(Scene, u16)> {
    let parts: Vec<(usize, TrackedPart)> = story(rules, step)
        .into_iter()
        .flat_map(|trace| trace.parts.into_iter().map(move |tracked| (trace.output, tracked)))
        .collect();
    let rows = parts.iter().map(|(_, tracked)| tracked.layer + 1).max().unwrap_or(0).max(2);
    let stage = AnimationStage { rules, step, parts, rows };
    let any_part = |test: &dyn Fn(&TrackedPart) -> bool| stage.parts.iter().any(|(_, tracked)| test(tracked));
    let is_destroyed = |tracked: &TrackedPart| tracked.fate.is_err();
    let is_over_limit = |tracked: &TrackedPart| tracked.fate.is_ok_and(|layer| layer >= rules.layer_limit());
    let phases = [
        Phase { happens: step.machine != Machine::Settle, frames: MOVING, field: |progress| &mut progress.moved },
        Phase { happens: any_part(&is_destroyed), frames: VANISHING, field: |progress| &mut progress.broken },
        Phase { happens: any_part(&TrackedPart::falls), frames: FALLING, field: |progress| &mut progress.fallen },
        Phase { happens: any_part(&is_over_limit), frames: VANISHING, field: |progress| &mut progress.trimmed },
    ];

    let mut frames = vec![(stage.belt_frame(1.0), SHOW_INPUTS)];
    let mut progress = PhaseProgress::default();
    for phase in phases.into_iter().filter(|phase| phase.happens) {
        for frame in 1..=phase.frames {
            *(phase.field)(&mut progress) = frame as f32 / phase.frames as f32;
            frames.push((stage.machine_frame(progress), if frame == phase.frames { AFTER_PHASE } else { FRAME }));
        }
    }
    frames.push((stage.belt_frame(0.0), SHOW_OUTPUTS));
    frames.extend((1..RIDING).map(|frame| (stage.belt_frame(eased(frame as f32 / RIDING as f32)), FRAME)));
    frames
}

/// Applies smoothstep, so that a move starts and ends slowly.
fn eased(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Returns where the shape with this index stands, among one shape or two.
fn station_x(shapes: Shapes, index: usize) -> f32 {
    WIDTH * if shapes.1.is_none() { 0.5 } else { PAIR_PLACES[index] }
}

impl AnimationStage {
    fn blank(&self) -> Scene {
        Scene::new(Size::mm(WIDTH, SIDE_VIEW_TOP + CELL.height.0 * self.rows as f32 + BELOW_SIDE_VIEW))
    }

    fn center(&self, x: f32) -> Point {
        Point::mm(x, ABOVE_PLATES + RADIUS.0 * PLATE_REACH)
    }

    fn side_grid(&self, x: f32) -> SideGrid {
        SideGrid { ground: Point::mm(x, SIDE_VIEW_TOP + CELL.height.0 * self.rows as f32), cell: CELL }
    }

    /// Returns where an output stands. A cut's east half goes to the right.
    fn output_x(&self, index: usize) -> f32 {
        station_x(self.step.run(self.rules), if self.step.machine == Machine::Cut { 1 - index } else { index })
    }

    /// Draws the belt, which shows the outputs at a `share` of 0 and the next inputs at 1.
    fn belt_frame(&self, share: f32) -> Scene {
        let mut scene = self.blank();
        let pen = Pen::new(RADIUS, false);
        let inputs = self.step.inputs();
        let outputs = each_shape(self.step.run(self.rules))
            .enumerate()
            .map(|(i, shape)| (shape, self.output_x(i) + WIDTH * share));
        let next =
            each_shape(inputs).enumerate().map(|(i, shape)| (shape, station_x(inputs, i) - WIDTH * (1.0 - share)));
        for (shape, x) in outputs.chain(next) {
            draw_top_view(&mut scene, shape, self.center(x), RADIUS, pen);
            draw_side_view(&mut scene, shape, self.side_grid(x), pen, true);
        }
        scene
    }

    /// Draws the machine at work.
    fn machine_frame(&self, progress: PhaseProgress) -> Scene {
        let mut scene = self.blank();
        let pen = Pen::new(RADIUS, false);
        let inputs = self.step.inputs();
        // A stacked part is lifted first, and only then carried across, so that it passes over the others.
        let is_stack = self.step.machine == Machine::Stack;
        let lifted = eased(if is_stack { (progress.moved * 2.0).min(1.0) } else { progress.moved });
        let carried = eased(if is_stack { (1.0 - (1.0 - progress.moved) / CARRYING).max(0.0) } else { progress.moved });
        let count = each_shape(inputs).count().max(each_shape(self.step.run(self.rules)).count());
        for i in 0..count {
            let x = lerp(station_x(inputs, i), self.output_x(i), carried);
            plate(&mut scene, self.center(x), RADIUS, pen);
            self.side_grid(x).draw(&mut scene, pen, true);
        }

        let mut poses: Vec<PartPose> =
            self.parts.iter().map(|&(output, tracked)| self.pose(output, tracked, progress, lifted, carried)).collect();
        poses.retain(|pose| pose.visibility > MIN_VISIBILITY);
        poses.sort_by(|a, b| a.layer.total_cmp(&b.layer));
        for pose in poses.iter().filter(|pose| self.stays_bonded(pose, &poses)) {
            self.side_grid(pose.x).bond(&mut scene, pose.column, pose.layer);
        }
        for pose in &poses {
            self.draw_part(&mut scene, pen, pose);
        }
        if self.rows > self.rules.layer_limit() {
            let limit = self.side_grid(WIDTH / 2.0).cell_at(0.0, self.rules.layer_limit() as f32).bottom;
            scene.dashed(
                [Point::new(Mm(LIMIT_INSET), limit), Point::new(Mm(WIDTH - LIMIT_INSET), limit)],
                LIMIT_WIDTH,
                Rgb::GRAY,
            );
        }
        scene
    }

    /// Draws one part in both views.
    fn draw_part(&self, scene: &mut Scene, pen: Pen, pose: &PartPose) {
        let radius = RADIUS * layer_scale(pose.layer);
        pen.draw_top(scene, pose.part, self.center(pose.x), radius, pose.turn, pose.visibility);
        // A part that turns past one end of the row comes in at the other.
        let columns = [pose.column - 4.0, pose.column, pose.column + 4.0];
        for column in columns.into_iter().filter(|column| SHOWN_COLUMNS.contains(column)) {
            let share_inside = (1.0 + column.min(3.0 - column)).min(1.0);
            let cell = self.side_grid(pose.x).cell_at(lerp(column.clamp(0.0, 3.0), column, 0.5), pose.layer);
            pen.draw_side(scene, pose.part, cell, pose.visibility * share_inside);
        }
    }

    fn pose(
        &self,
        output: usize,
        tracked: TrackedPart,
        progress: PhaseProgress,
        lifted: f32,
        carried: f32,
    ) -> PartPose {
        let (input, layer, quadrant, before) =
            tracked.origin.unwrap_or((0, tracked.layer, tracked.quadrant, tracked.part));
        let quarter_turns = f32::from(self.step.machine.quarter_turns().unwrap_or(0)) * carried;
        let held = lerp(layer as f32, tracked.layer as f32, lifted);
        let visibility = match tracked.fate {
            Err(_) => 1.0 - progress.broken,
            Ok(layer) if layer >= self.rules.layer_limit() => 1.0 - progress.trimmed,
            Ok(_) if tracked.origin.is_none() => lifted,
            Ok(_) => 1.0,
        };
        // All parts fall at one speed, so that no group passes through another.
        let falls = self.parts.iter().filter_map(|(_, tracked)| Some(tracked.layer - tracked.fate.ok()?));
        let drop = falls.max().unwrap_or(0) as f32 * progress.fallen.powi(2);
        PartPose {
            part: if lifted < 0.5 { before } else { tracked.part },
            was_bonded: each_shape(self.step.inputs())
                .nth(input)
                .is_some_and(|shape: Shape| bonds(shape).any(|bond| bond == (layer, quadrant))),
            x: lerp(station_x(self.step.inputs(), input), self.output_x(output), carried),
            layer: tracked.fate.map_or(held, |landing| (held - drop).max(held.min(landing as f32))),
            column: column(quadrant) - quarter_turns,
            turn: 90.0 * (quadrant as u8 as f32 + quarter_turns),
            visibility,
        }
    }

    /// Whether a part still has the neighbor that it stuck to at the start.
    fn stays_bonded(&self, pose: &PartPose, poses: &[PartPose]) -> bool {
        let is_neighbor = |other: &PartPose| {
            (other.x, other.layer, other.column, other.visibility)
                == (pose.x, pose.layer, (pose.column + 1.0) % 4.0, 1.0)
        };
        pose.was_bonded
            && pose.visibility == 1.0
            && self.step.machine.quarter_turns().is_none()
            && poses.iter().any(is_neighbor)
    }
}

/// Where a part is in one frame.
struct PartPose {
    part: Part,
    /// Whether the part stuck to its right neighbor in the input.
    was_bonded: bool,
    /// The middle of the shape that the part is drawn on.
    x: f32,
    layer: f32,
    column: f32,
    /// In degrees, clockwise.
    turn: f32,
    visibility: f32,
}
