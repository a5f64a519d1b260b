//! Draws a plan as a factory: belts that run to the right, and join at the machines that take two shapes.

use super::machines::icon;
use super::view::stacked_views;
use crate::draw::color::{ACCENT, HIGHLIGHT, Rgb};
use crate::draw::lettering::{TextStyle, label};
use crate::draw::scene::Scene;
use crate::draw::strokes::Stroke;
use crate::draw::text::{Fonts, RichText};
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::games::shapez::engine::solver::Task;
use crate::games::shapez::engine::step::{Operand, Step, each_shape};
use crate::games::shapez::engine::{Color, Shape};

const MARGIN: Mm = Mm(6.0);
const TITLE_HEIGHT: Mm = Mm(12.0);
const TITLE: TextStyle = TextStyle::new(Mm(6.0)).bold();
const MIN_WIDTH: Mm = Mm(120.0);

/// A station is a machine, and to its right the shape that it gives. The positions below are relative to a station's
/// top left corner.
const STATION_WIDTH: Mm = Mm(37.0);
const BELT_LEVEL: Mm = Mm(7.5);
const MACHINE: Rect = Rect::mm(5.5, 3.5, 8.0, 8.0);
const MACHINE_NAME: Rect = Rect::mm(0.0, 12.0, 19.0, 4.0);
const SHAPE_LEFT: Mm = Mm(20.0);
const SHAPE_RADIUS: Mm = Mm(6.0);
const ARROW_GAP: Mm = Mm(0.8);
/// A code has one line for each layer, the top one first, as the layers lie.
const CODE_LINE: Mm = Mm(2.9);
const BETWEEN_BELTS: Mm = Mm(4.0);
const NAME: TextStyle = TextStyle::new(Mm(3.0)).centered();
const CODE: TextStyle = TextStyle::new(Mm(2.4)).centered().colored(Rgb::GRAY);
const BELT: Stroke = Stroke { wobble: 0.1, ..Stroke::firm(Mm(0.35)) };
const ARROW_HEAD: Mm = Mm(1.5);
const GOAL_CLEARANCE: Mm = Mm(1.2);

/// A shape, and where it comes from.
struct Station {
    shape: Shape,
    origin: StationOrigin,
}

enum StationOrigin {
    Source,
    /// The other output of the step with this number, which has its station elsewhere.
    Leftover(usize),
    Made {
        number: usize,
        step: Step,
        inputs: Vec<Station>,
    },
}

impl Station {
    /// Builds the tree of stations that ends in the target.
    fn of_target(task: &Task, steps: &[Step]) -> Station {
        // The outputs that are still unused, each with the index of its step.
        let mut bench: Vec<(Shape, usize)> = Vec::new();
        // Each step's origin, until the first of its outputs to be used takes it.
        let mut unplaced: Vec<Option<StationOrigin>> = Vec::new();
        let take = |shape: Shape, bench: &mut Vec<(Shape, usize)>, unplaced: &mut Vec<Option<StationOrigin>>| {
            let origin = match bench.iter().rposition(|(made, _)| *made == shape) {
                Some(at) if !task.sources.contains(&shape) => {
                    let (_, step) = bench.remove(at);
                    unplaced[step].take().unwrap_or(StationOrigin::Leftover(step + 1))
                }
                _ => StationOrigin::Source,
            };
            Station { shape, origin }
        };
        for (i, &step) in steps.iter().enumerate() {
            let inputs = each_shape(step.inputs()).map(|shape| take(shape, &mut bench, &mut unplaced)).collect();
            unplaced.push(Some(StationOrigin::Made { number: i + 1, step, inputs }));
            bench.extend(each_shape(step.run(task.rules)).map(|shape| (shape, i)));
        }
        take(task.target, &mut bench, &mut unplaced)
    }

    fn inputs(&self) -> &[Station] {
        if let StationOrigin::Made { inputs, .. } = &self.origin { inputs } else { &[] }
    }

    /// Returns the number of stations in the longest row that ends here.
    fn length(&self) -> usize {
        1 + self.inputs().iter().map(Station::length).max().unwrap_or(0)
    }

    /// Returns the height of the tallest shape on this station's belt, which runs through first inputs.
    fn layers(&self) -> usize {
        self.shape.layers().max(self.inputs().first().map_or(1, Station::layers))
    }
}

struct Chart<'a> {
    fonts: &'a Fonts,
    scene: Scene,
    /// Where the next belt starts.
    next_belt_top: Mm,
}

impl Chart<'_> {
    /// Draws a station and all before it, and returns the box of its shape. A second input comes from above, as a
    /// dropped shape does. `layers` is the height of the tallest shape on this belt.
    fn station(&mut self, station: &Station, column: usize, layers: usize) -> Rect {
        let second = station.inputs().get(1).map(|input| self.station(input, column - 1, input.layers()));
        let first = station.inputs().first().map(|input| self.station(input, column - 1, layers));
        let views = stacked_views(station.shape, SHAPE_RADIUS, layers, false);
        let height = views.size.height + CODE_LINE * layers as f32;
        let corner = Point::new(STATION_WIDTH * column as f32, first.map_or(self.next_belt_top, |input| input.top));
        self.next_belt_top = self.next_belt_top.max(corner.y + height + BETWEEN_BELTS);

        let place = Rect::new(corner + Point::new(SHAPE_LEFT, Mm::ZERO), views.size);
        self.scene.put(views, place.at(0.0, 0.0));
        for (line, code) in station.shape.to_string().rsplit(':').enumerate() {
            let top = place.bottom + CODE_LINE * line as f32;
            label(
                &mut self.scene,
                self.fonts,
                &RichText::of(code),
                Rect { top, bottom: top + CODE_LINE, ..place },
                CODE,
            );
        }
        let machine = MACHINE.moved(corner);
        let level = corner.y + BELT_LEVEL;
        let (name, style) = match station.origin {
            StationOrigin::Source => return Rect { bottom: corner.y + height, ..place },
            StationOrigin::Leftover(number) => (format!("from step {number}"), NAME.colored(ACCENT)),
            StationOrigin::Made { number, step, .. } => {
                let color = if let Operand::Color(color) = step.with { color } else { Color::Cyan };
                self.scene.fit(icon(step.machine, color, false), machine, 1.0);
                (format!("{number}. {}", machine_label(step)), NAME)
            }
        };
        label(&mut self.scene, self.fonts, &RichText::of(name), MACHINE_NAME.moved(corner), style);
        let mut belt = |points: &[Point]| BELT.arrow(&mut self.scene, points, ARROW_HEAD);
        belt(&[Point::new(machine.right + ARROW_GAP, level), Point::new(place.left - ARROW_GAP, level)]);
        if let Some(input) = first {
            belt(&[Point::new(input.right + ARROW_GAP, level), Point::new(machine.left - ARROW_GAP, level)]);
        }
        if let Some(input) = second {
            let bend = Point::new(machine.center().x, input.top + BELT_LEVEL);
            belt(&[Point { x: input.right + ARROW_GAP, ..bend }, bend, Point { y: machine.top - ARROW_GAP, ..bend }]);
        }
        Rect { bottom: corner.y + height, ..place }
    }
}

/// Returns a machine's name with its color or quadrant, such as `paint r`.
fn machine_label(step: Step) -> String {
    match step.with {
        Operand::Color(color) => format!("{} {}", step.machine.name(), color.letter()),
        Operand::Quadrant(quadrant) => format!("{} {}", step.machine.name(), quadrant as u8),
        Operand::Nothing | Operand::Shape(_) => step.machine.name().into(),
    }
}

pub fn plan_chart(fonts: &Fonts, task: &Task, steps: &[Step]) -> Scene {
    let last = Station::of_target(task, steps);
    let mut chart = Chart { fonts, scene: Scene::default(), next_belt_top: Mm::ZERO };
    let goal = chart.station(&last, last.length() - 1, last.layers());
    chart.scene.size = Size::new(goal.right, chart.next_belt_top - BETWEEN_BELTS);
    let inside = Size::new(goal.right.max(MIN_WIDTH), chart.scene.size.height + TITLE_HEIGHT);
    let mut page = Scene::new(inside.rect().inset(-MARGIN).size());
    let corner = Point::new(MARGIN, MARGIN + TITLE_HEIGHT);
    let title = format!("{}, under {}", task.target, if task.rules.is_shapez2() { "Shapez 2" } else { "shapez 1" });
    label(
        &mut page,
        fonts,
        &RichText::of(title),
        Rect::new(Point::new(MARGIN, MARGIN / 2.0), Size { height: TITLE_HEIGHT, ..inside }),
        TITLE,
    );
    page.fill(goal.moved(corner).inset(-GOAL_CLEARANCE).corners(), HIGHLIGHT);
    page.put(chart.scene, corner);
    page
}
