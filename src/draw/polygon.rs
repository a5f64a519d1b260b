//! A closed outline as straight edges, for measuring it and growing it.

use super::outline::Outline;
use super::units::{Mm, Point, Rect};

/// A curve becomes at least this many edges, and more on a large outline.
const MIN_CURVE_STEPS: usize = 12;
/// The largest angle between two edges of a rounded corner, in degrees.
const MAX_CORNER_STEP: f32 = 10.0;

/// Closed loops of straight edges. A loop runs clockwise around an area, and counterclockwise around a hole.
pub struct Polygon {
    loops: Vec<Vec<Point>>,
}

fn edges_of(points: &[Point]) -> impl Iterator<Item = [Point; 2]> + '_ {
    (0..points.len()).map(|i| [points[i], points[(i + 1) % points.len()]])
}

fn cross(a: Point, b: Point) -> f32 {
    a.x.0 * b.y.0 - a.y.0 * b.x.0
}

fn dot(a: Point, b: Point) -> f32 {
    a.x.0 * b.x.0 + a.y.0 * b.y.0
}

/// Returns a loop's area, which is positive if the loop runs clockwise.
fn signed_area(points: &[Point]) -> f32 {
    edges_of(points).map(|[from, to]| cross(from, to)).sum::<f32>() / 2.0
}

/// Whether a loop encloses `point`, which is so if a ray from the point crosses an odd number of edges.
fn encloses(points: &[Point], point: Point) -> bool {
    let crosses = |[from, to]: &[Point; 2]| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (to.x - from.x) * ((point.y - from.y) / (to.y - from.y))
    };
    edges_of(points).filter(crosses).count() % 2 == 1
}

fn distance_to_edge(point: Point, [from, to]: [Point; 2]) -> Mm {
    let share = dot(point - from, to - from) / dot(to - from, to - from).max(f32::MIN_POSITIVE);
    (from.toward(to, share.clamp(0.0, 1.0)) - point).length()
}

/// Returns where the infinite line through `from` and `to` enters and leaves `rect`, as shares of the way from `from`
/// to `to`. Returns `None` if the line misses `rect`.
pub fn crossing([from, to]: [Point; 2], rect: Rect) -> Option<[f32; 2]> {
    let (mut enters, mut leaves) = (f32::MIN, f32::MAX);
    for (start, end, low, high) in [(from.x, to.x, rect.left, rect.right), (from.y, to.y, rect.top, rect.bottom)] {
        if (end - start).0.abs() > Rect::ROUNDING.0 {
            let [a, b] = [low, high].map(|edge| (edge - start) / (end - start));
            enters = enters.max(a.min(b));
            leaves = leaves.min(a.max(b));
        } else if start < low - Rect::ROUNDING || start > high + Rect::ROUNDING {
            return None;
        }
    }
    (enters < leaves).then_some([enters, leaves])
}

/// Returns the part of a line segment that lies in `rect`.
pub fn clipped(line @ [from, to]: [Point; 2], rect: Rect) -> Option<[Point; 2]> {
    let [enters, leaves] = crossing(line, rect)?;
    (enters < 1.0 && leaves > 0.0).then(|| [from.toward(to, enters.max(0.0)), from.toward(to, leaves.min(1.0))])
}

impl Polygon {
    /// Flattens an outline. A loop inside another loop becomes a hole.
    pub fn of(outline: &Outline) -> Polygon {
        let size = outline.bounds().size();
        let steps = MIN_CURVE_STEPS.max(2 * size.width.max(size.height).0.sqrt() as usize);
        let is_same = |a: Point, b: Point| (a - b).length() < Rect::ROUNDING;
        let mut loops = outline.flattened_in(steps);
        for points in &mut loops {
            points.dedup_by(|a, b| is_same(*a, *b));
            let first = points[0];
            points.pop_if(|last| is_same(*last, first));
        }
        loops.retain(|points| points.len() > 2);
        for i in 0..loops.len() {
            let nesting_depth =
                (0..loops.len()).filter(|&other| other != i && encloses(&loops[other], loops[i][0])).count();
            let is_hole = nesting_depth % 2 == 1;
            let is_clockwise = signed_area(&loops[i]) > 0.0;
            if is_clockwise == is_hole {
                loops[i].reverse();
            }
        }
        Polygon { loops }
    }

    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> + '_ {
        self.loops.iter().flat_map(|points| edges_of(points))
    }

    /// Returns the area in square millimeters, without the holes.
    pub fn area(&self) -> f32 {
        self.loops.iter().map(|points| signed_area(points)).sum()
    }

    /// Returns a point's distance from the nearest edge, which is negative outside the polygon.
    pub fn depth(&self, point: Point) -> Mm {
        let distance = self.edges().map(|edge| distance_to_edge(point, edge)).fold(Mm(f32::MAX), Mm::min);
        let is_inside = self.loops.iter().filter(|points| encloses(points, point)).count() % 2 == 1;
        if is_inside { distance } else { -distance }
    }

    /// Whether all of `rect` lies at least `margin` inside.
    pub fn contains_rect(&self, rect: Rect, margin: Mm) -> bool {
        let is_clear = |point: Point| edges_of(&rect.corners()).all(|side| distance_to_edge(point, side) >= margin);
        rect.corners().into_iter().all(|corner| self.depth(corner) >= margin)
            && self.edges().all(|edge| clipped(edge, rect).is_none() && is_clear(edge[0]))
    }

    /// Whether any of `rect` lies inside.
    pub fn overlaps_rect(&self, rect: Rect) -> bool {
        self.depth(rect.center()) > Mm::ZERO || self.edges().any(|edge| clipped(edge, rect).is_some())
    }

    /// Returns the area that lies inside the polygon or within `by` of an edge. The outline may cross itself, so it
    /// suits only filling and clipping.
    pub fn grown(&self, by: Mm) -> Outline {
        let outward = |[from, to]: [Point; 2]| (to - from).turned(-90.0) * (by / (to - from).length());
        let grown_loop = |points: &Vec<Point>| {
            let edges: Vec<[Point; 2]> = edges_of(points).collect();
            let mut grown = Vec::new();
            for (&edge, &next) in edges.iter().zip(edges.iter().cycle().skip(1)) {
                let corner = edge[1];
                let (before, after) = (outward(edge), outward(next));
                let turn = cross(before, after).atan2(dot(before, after)).to_degrees();
                if turn > 0.0 {
                    let steps = (turn / MAX_CORNER_STEP).ceil();
                    grown.extend((0..=steps as usize).map(|step| corner + before.turned(turn * step as f32 / steps)));
                } else {
                    // Going through an inward corner keeps every loop that this makes clockwise, and so filled.
                    grown.extend([corner + before, corner, corner + after]);
                }
            }
            grown
        };
        match by > Mm::ZERO {
            true => Outline::of_loops(self.loops.iter().map(grown_loop)),
            false => Outline::of_loops(self.loops.iter().cloned()),
        }
    }

    /// Returns the part of `rect` that lies outside the polygon.
    pub fn surroundings(&self, rect: Rect) -> Outline {
        let holes = self.loops.iter().map(|points| points.iter().rev().copied().collect());
        Outline::of_loops([rect.corners().to_vec()].into_iter().chain(holes))
    }

    /// Finds the largest upright rectangle in `bounds` that lies `margin` inside the polygon. The search runs on a
    /// grid, so the result is approximate.
    pub fn largest_rectangle(&self, bounds: Rect, margin: Mm) -> Option<Rect> {
        const STEPS: usize = 60;
        let at = |column: usize, row: usize| bounds.at(column as f32 / STEPS as f32, row as f32 / STEPS as f32);
        // Each height counts the grid points of a column that are inside without a break, ending at the current row.
        let mut heights = [0; STEPS + 1];
        let mut largest_area = 0;
        let mut largest = None;
        for row in 0..=STEPS {
            for (column, height) in heights.iter_mut().enumerate() {
                *height = if self.depth(at(column, row)) >= margin { *height + 1 } else { 0 };
            }
            for left in 0..STEPS {
                let mut height = heights[left];
                for right in (left + 1..=STEPS).take_while(|&right| heights[left].min(heights[right]) > 0) {
                    height = height.min(heights[right]);
                    let area = (right - left) * (height - 1);
                    if area > largest_area {
                        largest_area = area;
                        largest = Some(Rect::enclosing([at(left, row + 1 - height), at(right, row)]));
                    }
                }
            }
        }
        largest
    }
}
