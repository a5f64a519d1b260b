//! Lines and curves to fill, stroke or clip with, in millimeters.

use std::sync::Arc;

use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{LineJoin, Path, PathBuilder, PathSegment, Stroke, StrokeDash, Transform};

use super::arcs::has_huge_arc;
use super::units::{Mm, Point, Rect, Size};

/// How far along its tangents a cubic curve's handles lie to make a quarter circle.
const HANDLE: f32 = 0.552_284_8;
/// A pencil draws a curve as this many straight steps.
const STEPS_PER_CURVE: usize = 12;
/// The precision of a dashed or widened curve, as a pixel density.
const PIXELS_PER_MM: f32 = 24.0;

/// A path that is cheap to clone. An outline that was made from no points is empty.
#[derive(Clone, Default)]
pub struct Outline(Option<Arc<Path>>);

impl From<Path> for Outline {
    fn from(path: Path) -> Outline {
        Outline(Some(Arc::new(path)))
    }
}

impl Outline {
    fn finish(builder: PathBuilder) -> Outline {
        Outline(builder.finish().map(Arc::new))
    }

    /// Returns `None` for an empty outline.
    pub fn path(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    /// Connects the points with straight lines.
    pub fn through(points: &[Point]) -> Outline {
        let mut builder = PathBuilder::new();
        for (i, point) in points.iter().enumerate() {
            if i == 0 { builder.move_to(point.x.0, point.y.0) } else { builder.line_to(point.x.0, point.y.0) }
        }
        Outline::finish(builder)
    }

    /// Makes each list of points a closed loop of straight lines.
    pub fn of_loops(loops: impl IntoIterator<Item = Vec<Point>>) -> Outline {
        let mut builder = PathBuilder::new();
        for points in loops {
            if let Some(path) = Outline::through(&points).path() {
                builder.push_path(path);
                builder.close();
            }
        }
        Outline::finish(builder)
    }

    /// Combines the outlines into one. Where two overlap, they cancel out unless they run the same way around.
    pub fn joined(outlines: impl IntoIterator<Item = Outline>) -> Outline {
        let mut builder = PathBuilder::new();
        for path in outlines.into_iter().filter_map(|outline| outline.0) {
            builder.push_path(&path);
        }
        Outline::finish(builder)
    }

    /// Returns the area that this outline or any of the others covers.
    pub fn united(&self, others: impl IntoIterator<Item = Outline>) -> Outline {
        let is_clockwise = self.is_clockwise();
        // Outlines that run in opposite directions would cancel out where they overlap.
        let aligned = |other: Outline| {
            if other.is_clockwise() == is_clockwise {
                return other;
            }
            let reversed_loops = other.flattened().into_iter().map(|points| points.into_iter().rev().collect());
            Outline::of_loops(reversed_loops)
        };
        Outline::joined([self.clone()].into_iter().chain(others.into_iter().map(aligned)))
    }

    /// Whether most of the outline's area is enclosed clockwise.
    fn is_clockwise(&self) -> bool {
        let double_area = |points: &Vec<Point>| {
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            edges.map(|(from, to)| from.x.0 * to.y.0 - to.x.0 * from.y.0).sum::<f32>()
        };
        self.flattened().iter().map(double_area).sum::<f32>() > 0.0
    }

    /// Returns the area that the outline covers when it is both filled and stroked with a line of this width.
    pub fn thickened(&self, width: Mm) -> Outline {
        let stroke = Stroke { width: width.0, line_join: LineJoin::Round, ..Stroke::default() };
        match self.path().filter(|_| width > Mm::ZERO).and_then(|path| path.stroke(&stroke, PIXELS_PER_MM)) {
            Some(line) => self.united([line.into()]),
            None => self.clone(),
        }
    }

    /// Cuts the outline into dashes, given the length of a dash and of a gap.
    pub fn dashed(&self, [dash, gap]: [Mm; 2]) -> Outline {
        let (Some(path), Some(pattern)) = (self.path(), StrokeDash::new(vec![dash.0, gap.0], 0.0)) else {
            return Outline::default();
        };
        Outline(path.dash(&pattern, PIXELS_PER_MM).map(Arc::new))
    }

    pub fn rectangle(rect: Rect, radius: Mm) -> Outline {
        let radius = radius.min(rect.width().min(rect.height()) / 2.0).max(Mm::ZERO);
        Outline::with_corners(rect, Size::new(radius, radius))
    }

    pub fn ellipse(rect: Rect) -> Outline {
        Outline::with_corners(rect, rect.size() * 0.5)
    }

    /// Returns a rectangle whose corners are quarter ellipses with these radii.
    fn with_corners(rect: Rect, radii: Size) -> Outline {
        let mut builder = PathBuilder::new();
        let across = Point::new(radii.width, Mm::ZERO);
        let down = Point::new(Mm::ZERO, radii.height);
        // Each corner's curve starts and ends at these offsets from the corner.
        let curve_offsets =
            [(down, across), (across * -1.0, down), (down * -1.0, across * -1.0), (across, down * -1.0)];
        for (i, (corner, (before, after))) in rect.corners().into_iter().zip(curve_offsets).enumerate() {
            let (from, to) = (corner + before, corner + after);
            if i == 0 {
                builder.move_to(from.x.0, from.y.0)
            } else {
                builder.line_to(from.x.0, from.y.0)
            }
            if from != to {
                let [a, b] = [from, to].map(|end| end.toward(corner, HANDLE));
                builder.cubic_to(a.x.0, a.y.0, b.x.0, b.y.0, to.x.0, to.y.0);
            }
        }
        builder.close();
        Outline::finish(builder)
    }

    /// Reads the `d` of an SVG path. Returns `None` if the path is invalid or empty, or has an absurdly large arc.
    pub fn from_svg(data: &str) -> Option<Outline> {
        if has_huge_arc(data) {
            return None;
        }
        let mut builder = PathBuilder::new();
        for segment in SimplifyingPathParser::from(data) {
            match segment.ok()? {
                SimplePathSegment::MoveTo { x, y } => builder.move_to(x as f32, y as f32),
                SimplePathSegment::LineTo { x, y } => builder.line_to(x as f32, y as f32),
                SimplePathSegment::Quadratic { x1, y1, x, y } => {
                    builder.quad_to(x1 as f32, y1 as f32, x as f32, y as f32)
                }
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                    builder.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32)
                }
                SimplePathSegment::ClosePath => builder.close(),
            }
        }
        Some(Outline::finish(builder)).filter(|outline| outline.0.is_some())
    }

    /// Writes the outline as the `d` of an SVG path.
    pub fn to_svg(&self) -> String {
        let coordinates = |points: &[tiny_skia::Point]| {
            points.iter().map(|point| format!(" {:.2} {:.2}", point.x, point.y)).collect::<String>()
        };
        let command = |segment: PathSegment| match segment {
            PathSegment::MoveTo(to) => format!("M{}", coordinates(&[to])),
            PathSegment::LineTo(to) => format!("L{}", coordinates(&[to])),
            PathSegment::QuadTo(handle, to) => format!("Q{}", coordinates(&[handle, to])),
            PathSegment::CubicTo(first, second, to) => format!("C{}", coordinates(&[first, second, to])),
            PathSegment::Close => "Z".into(),
        };
        self.path().into_iter().flat_map(Path::segments).map(command).collect::<Vec<_>>().join(" ")
    }

    /// Returns the tight bounding box. An empty outline gets an empty rectangle at the origin.
    pub fn bounds(&self) -> Rect {
        let bounds = self.path().map(|path| path.compute_tight_bounds().unwrap_or(path.bounds()));
        bounds.map(|rect| Rect::mm(rect.x(), rect.y(), rect.width(), rect.height())).unwrap_or_default()
    }

    /// Stretches the outline to fill `rect`. A horizontal or vertical line goes through the middle of `rect`.
    pub fn stretched(&self, rect: Rect) -> Outline {
        self.stretched_from(self.bounds(), rect)
    }

    /// Stretches the outline so that `from`, in the outline's own coordinates, fills `rect`.
    pub fn stretched_from(&self, from: Rect, rect: Rect) -> Outline {
        let scale = |to: Mm, from: Mm| if from > Mm::ZERO { to / from } else { 1.0 };
        let transform = Transform::from_translate(rect.center().x.0, rect.center().y.0)
            .pre_scale(scale(rect.width(), from.width()), scale(rect.height(), from.height()))
            .pre_translate(-from.center().x.0, -from.center().y.0);
        self.transformed(transform)
    }

    pub fn transformed(&self, transform: Transform) -> Outline {
        Outline(self.path().and_then(|path| path.clone().transform(transform)).map(Arc::new))
    }

    /// Returns each subpath as a list of points.
    pub fn flattened(&self) -> Vec<Vec<Point>> {
        self.flattened_in(STEPS_PER_CURVE)
    }

    /// Returns each subpath as a list of points, with `steps` straight lines for each curve.
    pub fn flattened_in(&self, steps: usize) -> Vec<Vec<Point>> {
        let point = |point: tiny_skia::Point| Point::mm(point.x, point.y);
        let mut lines: Vec<Vec<Point>> = Vec::new();
        for segment in self.path().into_iter().flat_map(Path::segments) {
            match (segment, lines.last_mut()) {
                (PathSegment::MoveTo(to), _) => lines.push(vec![point(to)]),
                (PathSegment::LineTo(to), Some(line)) => line.push(point(to)),
                (PathSegment::QuadTo(a, to), Some(line)) => flatten_curve(line, &[a, to].map(point), steps),
                (PathSegment::CubicTo(a, b, to), Some(line)) => flatten_curve(line, &[a, b, to].map(point), steps),
                (PathSegment::Close, Some(line)) => line.push(line[0]),
                (_, None) => {}
            }
        }
        lines
    }
}

/// Extends `line` by a Bézier curve that starts at its last point, using de Casteljau's algorithm.
fn flatten_curve(line: &mut Vec<Point>, handles_and_end: &[Point], steps: usize) {
    let controls = [&line[line.len() - 1..], handles_and_end].concat();
    for step in 1..=steps {
        let mut points = controls.clone();
        while points.len() > 1 {
            points = points.windows(2).map(|pair| pair[0].toward(pair[1], step as f32 / steps as f32)).collect();
        }
        line.push(points[0]);
    }
}
