//! Children at given or random places, as large as they can be without touching.

use std::sync::LazyLock;

use super::stage::{Spot, Stage};
use crate::base::dice::Dice;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::Field;
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::layout::evaluate::{Entry, Node};
use crate::layout::read::parse::{Fit, Shape};

/// A smaller turn is only a lean, and may be straightened to make room.
const MOST_LEAN: i32 = 45;
/// Children stand straighter only if that lets them be this much larger.
const WORTH_STRAIGHTENING: f32 = 1.1;
/// Two outlines are tried for a gap in directions this many degrees apart.
const DIRECTION_STEP: usize = 5;
const TINIEST: Mm = Mm(0.5);
/// How often each scattered child tries to move to a roomier place.
const MOVES: usize = 80;

static DIRECTIONS: LazyLock<Vec<Point>> = LazyLock::new(|| {
    (0..360).step_by(DIRECTION_STEP).map(|degrees| Point::mm(1.0, 0.0).turned(degrees as f32)).collect()
});

struct Placement {
    center: Point,
    turn: i32,
}

pub fn slots<'a>(stage: &Stage<'a>) -> Vec<Spot<'a>> {
    let place = |entry: &Entry| {
        let numbers: Vec<Option<f64>> = match &entry.item {
            Field::Record(record) => {
                ["x", "y", "turn"].into_iter().map_while(|key| record.get(key)).map(Field::as_number).collect()
            }
            other => other.items().iter().map(Field::as_number).collect(),
        };
        match numbers[..] {
            [Some(x), Some(y), ref turn @ ..]
                if turn.len() <= 1 && [x, y].iter().all(|share| (0.0..=1.0).contains(share)) =>
            {
                let turn = turn.first().copied().flatten().unwrap_or(0.0) % 360.0;
                Ok(Placement { center: stage.slot_frame.at(x as f32, y as f32), turn: turn.round() as i32 })
            }
            _ => {
                let message = message!("bad-place", "`{value}` is not a place", value = entry.item);
                Err(Problem::new(message, "write [x, y] or [x, y, turn], with x and y from 0 to 1"))
            }
        }
    };
    match stage.node.entries.iter().map(place).collect::<Result<Vec<_>, _>>() {
        Ok(places) if is_within_limit(stage) => sized(stage, &places),
        Ok(_) => Vec::new(),
        Err(problem) => {
            stage.surface.note(problem.at(stage.node.element.place_of("each")));
            Vec::new()
        }
    }
}

/// The places come from the side's seed, so a card looks the same in every print.
pub fn scatter<'a>(stage: &Stage<'a>) -> Vec<Spot<'a>> {
    if !is_within_limit(stage) {
        return Vec::new();
    }
    let (room, lean) = (stage.room, stage.node.values.lean.unwrap_or(0.0));
    let mut dice = Dice::named(0, "scatter", &format!("{}:{}", stage.surface.seed, stage.node.element.name));
    let mut centers: Vec<Point> =
        stage.node.entries.iter().map(|_| room.at(dice.between(0.0, 1.0), dice.between(0.0, 1.0))).collect();
    // Past the largest size, more room is no better, which keeps few children from always standing alike.
    let plenty =
        allowed_sizes(stage).into_iter().reduce(Mm::max).map_or(Mm(f32::MAX), |size| size * std::f32::consts::SQRT_2);
    for step in 0..MOVES {
        let reach = room.size() * (1.0 - step as f32 / MOVES as f32).powi(3);
        for i in 0..centers.len() {
            let clearance = |at: Point| {
                let to_wall = (at.x - room.left).min(room.right - at.x).min(at.y - room.top).min(room.bottom - at.y);
                let others = centers.iter().enumerate().filter(|(other, _)| *other != i);
                others.map(|(_, &other)| (other - at).length()).fold(to_wall * 2.0, Mm::min).min(plenty)
            };
            let tried =
                centers[i] + Point::new(reach.width * dice.between(-0.5, 0.5), reach.height * dice.between(-0.5, 0.5));
            if clearance(tried) > clearance(centers[i]) {
                centers[i] = tried;
            }
        }
    }
    let place = |center: Point| Placement { center, turn: (dice.between(-lean, lean) % 360.0) as i32 };
    sized(stage, &centers.into_iter().map(place).collect::<Vec<_>>())
}

fn is_within_limit(stage: &Stage) -> bool {
    let count = stage.node.entries.len();
    if count > limits::SCATTERED {
        let message = message!(
            "too-many-children",
            "{count} children are over the limit of {limit} for slots or a scatter",
            count,
            limit = limits::SCATTERED
        );
        stage.surface.note(Problem::new(message, "use fewer, or a grid").at(stage.node.element.place_of("arrange")));
    }
    count <= limits::SCATTERED
}

fn allowed_sizes(stage: &Stage) -> Vec<Mm> {
    let shorter = stage.room.width().min(stage.room.height());
    stage.node.values.sizes.iter().flatten().map(|size| size.resolve(shorter, stage.surface.scale)).collect()
}

/// All take the largest of the element's `sizes` that they have room for.
fn sized<'a>(stage: &Stage<'a>, places: &[Placement]) -> Vec<Spot<'a>> {
    let sizes = allowed_sizes(stage);
    let straightened = |divisor: i32| -> Vec<i32> {
        places
            .iter()
            .map(|place| if place.turn.abs() < MOST_LEAN { place.turn / divisor } else { place.turn })
            .collect()
    };
    let attempt = |divisor: i32| {
        let room = largest_size(stage, places, &straightened(divisor));
        let size = if sizes.is_empty() {
            Some(room)
        } else {
            sizes.iter().copied().filter(|&size| size <= room).reduce(Mm::max)
        };
        size.map(|size| (divisor, size)).ok_or(room)
    };
    // Where it is tight, children stand straighter before they shrink much.
    let (divisor, size) = match (attempt(1), attempt(2)) {
        (Ok(full), Ok(half)) if half.1 > full.1 * WORTH_STRAIGHTENING => half,
        (Ok(fitting), _) | (_, Ok(fitting)) => fitting,
        _ => attempt(4).unwrap_or_else(|room| (4, room)),
    };
    let cell = Size::new(size.max(TINIEST), size.max(TINIEST));
    let entries = stage.node.entries.iter().zip(places).zip(straightened(divisor));
    entries
        .flat_map(|((entry, place), turn)| stage.in_cell(entry, Rect::around(place.center, cell), turn as f32))
        .collect()
}

/// How far an entry extends from its center in a direction, for a cell of size 1.
fn reach(entry: &Entry, is_repeated: bool, degrees: i32) -> f32 {
    let of_box = |size: Size| {
        let (sin, cos) = (degrees as f32).to_radians().sin_cos();
        (size.width.0 * cos.abs() + size.height.0 * sin.abs()) / 2.0
    };
    let of_node = |node: &Node| match &node.image {
        _ if matches!(node.values.shape, Some(Shape::Ellipse)) => 0.5,
        Some(Ok(art)) if node.values.fill.is_none() && node.values.fit.unwrap_or_default() == Fit::Contain => {
            match art.measures() {
                Some(measures) => {
                    let own_turn = node.values.turn.unwrap_or(0.0) as i32;
                    measures.reach(degrees - own_turn) * if is_repeated { art.optical_scale() } else { 1.0 }
                }
                None => of_box(art.proportions()),
            }
        }
        _ => of_box(Size::mm(1.0, 1.0)),
    };
    entry.nodes.iter().map(of_node).fold(f32::EPSILON, f32::max)
}

/// The size at which the first child would meet the room's edge, or come within the gap of another.
fn largest_size(stage: &Stage, places: &[Placement], turns: &[i32]) -> Mm {
    let (room, gap, is_repeated) = (stage.room, stage.gap().width, stage.node.element.each.is_some());
    let directions = &*DIRECTIONS;
    let reaches = |(entry, turn): (&Entry, &i32)| {
        (0..360).step_by(DIRECTION_STEP).map(|degrees| reach(entry, is_repeated, degrees - turn)).collect()
    };
    let reaches: Vec<Vec<f32>> = stage.node.entries.iter().zip(turns).map(reaches).collect();
    let quarter = directions.len() / 4;
    let mut largest = room.width().max(room.height());
    for (i, &Placement { center, .. }) in places.iter().enumerate() {
        let walls = [room.right - center.x, room.bottom - center.y, center.x - room.left, center.y - room.top];
        for (side, distance) in walls.into_iter().enumerate() {
            largest = largest.min(distance / reaches[i][side * quarter]);
        }
        for (other, other_reaches) in places[..i].iter().zip(&reaches) {
            // Two convex outlines are apart if there is any direction in which they are.
            let apart = |(direction, unit): (usize, &Point)| {
                let distance = (other.center.x - center.x) * unit.x.0 + (other.center.y - center.y) * unit.y.0;
                (distance - gap) / (reaches[i][direction] + other_reaches[(direction + 2 * quarter) % directions.len()])
            };
            largest = largest.min(directions.iter().enumerate().map(apart).fold(Mm::ZERO, Mm::max));
        }
    }
    largest
}
