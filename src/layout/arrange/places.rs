//! Arranges children at given places (slots) or at random ones (a scatter), as large as they can be without touching.

use std::sync::LazyLock;

use super::container::{ChildBox, Container};
use crate::base::dice::Dice;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::Field;
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::layout::evaluate::{Entry, Node};
use crate::layout::read::parse::{Fit, Shape};

/// A turn of fewer degrees than this is only a lean, which may be straightened to make room.
const MAX_LEAN: i32 = 45;
/// Children stand straighter only if that lets them be this much larger.
const WORTH_STRAIGHTENING: f32 = 1.1;
/// Two outlines are tried for a gap in directions this many degrees apart.
const DIRECTION_STEP: usize = 5;
/// A child's cell is never smaller than this.
const MIN_CELL_SIZE: Mm = Mm(0.5);
/// How often each scattered child tries to move to a roomier place.
const SCATTER_STEPS: usize = 80;

/// Unit vectors, clockwise from the right, `DIRECTION_STEP` degrees apart.
static DIRECTIONS: LazyLock<Vec<Point>> = LazyLock::new(|| {
    (0..360).step_by(DIRECTION_STEP).map(|degrees| Point::mm(1.0, 0.0).turned(degrees as f32)).collect()
});

/// The center of one entry's cell, and its turn in degrees.
struct Anchor {
    center: Point,
    turn: i32,
}

/// Puts each entry at the place that its item of `each` gives.
pub fn slots<'a>(container: &Container<'a>) -> Vec<ChildBox<'a>> {
    let places = container.node.entries.iter().map(|entry| parse_slot(&entry.item, container.slot_frame));
    match places.collect::<Result<Vec<_>, _>>() {
        Ok(places) if check_entry_count(container) => in_equal_cells(container, &places),
        Ok(_) => Vec::new(),
        Err(problem) => {
            container.surface.note(problem.at(container.node.element.place_of("each")));
            Vec::new()
        }
    }
}

/// Parses `[x, y]`, `[x, y, turn]` or a record with those keys. `x` and `y` are fractions of `slot_frame`.
fn parse_slot(item: &Field, slot_frame: Rect) -> Result<Anchor, Problem> {
    let numbers: Vec<Option<f64>> = match item {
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
            Ok(Anchor { center: slot_frame.at(x as f32, y as f32), turn: turn.round() as i32 })
        }
        _ => {
            let message = message!("bad-place", "`{value}` is not a place", value = item);
            Err(Problem::new(message, "write [x, y] or [x, y, turn], with x and y from 0 to 1"))
        }
    }
}

/// Puts the entries at random places, and then moves them apart in ever smaller steps. The places come from the side's
/// seed, so a card looks the same in every print.
pub fn scatter<'a>(container: &Container<'a>) -> Vec<ChildBox<'a>> {
    if !check_entry_count(container) {
        return Vec::new();
    }
    let room = container.room;
    let lean = container.node.values.lean.unwrap_or(0.0);
    let mut dice = Dice::named(0, "scatter", &format!("{}:{}", container.surface.seed, container.node.element.name));
    let mut centers: Vec<Point> =
        container.node.entries.iter().map(|_| room.at(dice.between(0.0, 1.0), dice.between(0.0, 1.0))).collect();
    // Past the largest size, more room is no better, which keeps few children from always standing alike.
    let enough_clearance = allowed_sizes(container)
        .into_iter()
        .reduce(Mm::max)
        .map_or(Mm(f32::MAX), |size| size * std::f32::consts::SQRT_2);
    for step in 0..SCATTER_STEPS {
        let max_move = room.size() * (1.0 - step as f32 / SCATTER_STEPS as f32).powi(3);
        for index in 0..centers.len() {
            let clearance = |at: Point| {
                let to_wall = (at.x - room.left).min(room.right - at.x).min(at.y - room.top).min(room.bottom - at.y);
                let others = centers.iter().enumerate().filter(|(other, _)| *other != index);
                others.map(|(_, &other)| (other - at).length()).fold(to_wall * 2.0, Mm::min).min(enough_clearance)
            };
            let tried = centers[index]
                + Point::new(max_move.width * dice.between(-0.5, 0.5), max_move.height * dice.between(-0.5, 0.5));
            if clearance(tried) > clearance(centers[index]) {
                centers[index] = tried;
            }
        }
    }
    let place = |center: Point| Anchor { center, turn: (dice.between(-lean, lean) % 360.0) as i32 };
    in_equal_cells(container, &centers.into_iter().map(place).collect::<Vec<_>>())
}

/// Returns whether there are few enough entries, and notes a problem if not.
fn check_entry_count(container: &Container) -> bool {
    let count = container.node.entries.len();
    if count > limits::SCATTERED {
        let message = message!(
            "too-many-children",
            "{count} children are over the limit of {limit} for slots or a scatter",
            count,
            limit = limits::SCATTERED
        );
        container
            .surface
            .note(Problem::new(message, "use fewer, or a grid").at(container.node.element.place_of("arrange")));
    }
    count <= limits::SCATTERED
}

/// Returns the element's `sizes` in millimeters. The list is empty if any size will do.
fn allowed_sizes(container: &Container) -> Vec<Mm> {
    let shorter = container.room.width().min(container.room.height());
    container.node.values.sizes.iter().flatten().map(|size| size.resolve(shorter, container.surface.scale)).collect()
}

/// Gives every entry a square cell of one size: the largest of the element's `sizes` that all have room for.
fn in_equal_cells<'a>(container: &Container<'a>, places: &[Anchor]) -> Vec<ChildBox<'a>> {
    let sizes = allowed_sizes(container);
    let straightened = |divisor: i32| -> Vec<i32> {
        places.iter().map(|place| if place.turn.abs() < MAX_LEAN { place.turn / divisor } else { place.turn }).collect()
    };
    // Gives the divisor and the best size with the leans divided by it. If no allowed size fits, gives the room.
    let attempt = |divisor: i32| {
        let room = largest_size(container, places, &straightened(divisor));
        let size = if sizes.is_empty() {
            Some(room)
        } else {
            sizes.iter().copied().filter(|&size| size <= room).reduce(Mm::max)
        };
        size.map(|size| (divisor, size)).ok_or(room)
    };
    // Where it is tight, children keep a half or a quarter of their lean before they shrink much.
    let (divisor, size) = match (attempt(1), attempt(2)) {
        (Ok((_, full_size)), Ok((divisor, size))) if size > full_size * WORTH_STRAIGHTENING => (divisor, size),
        (Ok(fitting), _) | (_, Ok(fitting)) => fitting,
        _ => attempt(4).unwrap_or_else(|room| (4, room)),
    };
    let cell = Size::new(size.max(MIN_CELL_SIZE), size.max(MIN_CELL_SIZE));
    let entries = container.node.entries.iter().zip(places).zip(straightened(divisor));
    entries
        .flat_map(|((entry, place), turn)| container.in_cell(entry, Rect::around(place.center, cell), turn as f32))
        .collect()
}

/// Returns how far an entry extends from its center in a direction, for a cell of size 1.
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

/// Returns the largest cell size at which no child crosses the room's edge, or comes within the gap of another.
fn largest_size(container: &Container, places: &[Anchor], turns: &[i32]) -> Mm {
    let room = container.room;
    let gap = container.gap().width;
    let is_repeated = container.node.element.each.is_some();
    let directions = &*DIRECTIONS;
    let reaches = |(entry, turn): (&Entry, &i32)| {
        (0..360).step_by(DIRECTION_STEP).map(|degrees| reach(entry, is_repeated, degrees - turn)).collect()
    };
    let reaches: Vec<Vec<f32>> = container.node.entries.iter().zip(turns).map(reaches).collect();
    let quarter = directions.len() / 4;
    let mut largest = room.width().max(room.height());
    for (index, &Anchor { center, .. }) in places.iter().enumerate() {
        let walls = [room.right - center.x, room.bottom - center.y, center.x - room.left, center.y - room.top];
        for (side, distance) in walls.into_iter().enumerate() {
            largest = largest.min(distance / reaches[index][side * quarter]);
        }
        for (other, other_reaches) in places[..index].iter().zip(&reaches) {
            // Two convex outlines are apart if there is any direction in which they are.
            let apart = |(direction, unit): (usize, &Point)| {
                let distance = (other.center.x - center.x) * unit.x.0 + (other.center.y - center.y) * unit.y.0;
                (distance - gap)
                    / (reaches[index][direction] + other_reaches[(direction + 2 * quarter) % directions.len()])
            };
            largest = largest.min(directions.iter().enumerate().map(apart).fold(Mm::ZERO, Mm::max));
        }
    }
    largest
}
