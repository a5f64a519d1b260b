//! Finds arcs in an SVG path that are too large to read. svgtypes cuts an arc into curves, more of them the larger it
//! is, and its time grows with the square of their number.

use svgtypes::{PathParser, PathSegment};

/// An arc of this size, in the path's own units, becomes about 1,500 curves.
const MAX_ARC_SIZE: f64 = 1e18;
/// svgtypes takes an arc with a radius this small for a straight line.
const STRAIGHT_RADIUS: f64 = 1e-5;

/// Whether the `d` of an SVG path has an arc that would take too long to read.
pub fn has_huge_arc(data: &str) -> bool {
    // Most paths have no arc, and need not be parsed twice.
    if !data.contains(['A', 'a']) {
        return false;
    }
    // No two points so far are farther apart than this, whether their coordinates are absolute or relative.
    let mut reach = 0.0;
    for segment in PathParser::from(data).map_while(Result::ok) {
        reach += sum_of_end_coordinates(segment);
        let PathSegment::EllipticalArc { rx, ry, large_arc, .. } = segment else { continue };
        let (short, long) = (rx.abs().min(ry.abs()), rx.abs().max(ry.abs()));
        // An ellipse that is too small to join the arc's ends is enlarged until it does.
        let may_grow_huge = reach * (long / short) > MAX_ARC_SIZE;
        if short > STRAIGHT_RADIUS && (may_grow_huge || large_arc && long > MAX_ARC_SIZE) {
            return true;
        }
    }
    false
}

fn sum_of_end_coordinates(segment: PathSegment) -> f64 {
    match segment {
        PathSegment::MoveTo { x, y, .. }
        | PathSegment::LineTo { x, y, .. }
        | PathSegment::CurveTo { x, y, .. }
        | PathSegment::SmoothCurveTo { x, y, .. }
        | PathSegment::Quadratic { x, y, .. }
        | PathSegment::SmoothQuadratic { x, y, .. }
        | PathSegment::EllipticalArc { x, y, .. } => x.abs() + y.abs(),
        PathSegment::HorizontalLineTo { x, .. } => x.abs(),
        PathSegment::VerticalLineTo { y, .. } => y.abs(),
        PathSegment::ClosePath { .. } => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_arc_that_is_really_huge_is_found() {
        for huge in ["A1e38 1e38 0 1 1 9 0", "A1 1 0 0 1 1e38 0", "H1e38A1 1 0 0 1 9 0", "a1e30 1 0 0 1 9 9"] {
            assert!(has_huge_arc(&format!("M0 0{huge}")), "{huge}");
        }
        for harmless in ["A5 5 0 1 1 9 0", "A1e38 1e38 0 0 1 9 0", "A1e38 0 0 1 1 9 0", "H1e38", "A5 5 0"] {
            assert!(!has_huge_arc(&format!("M0 0{harmless}")), "{harmless}");
        }
    }
}
