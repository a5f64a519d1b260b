//! The lines that a machine cuts on a sheet, as a DXF or an SVG file.

mod dxf;
mod svg;

use tiny_skia::Transform;

use crate::base::choice::Choice;
use crate::draw::cut::Cut;
use crate::draw::transform::{mapped, mapped_bounds};
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point, Rect, Size};

/// A curve is cut as this many straight steps.
const STEPS_PER_CURVE: usize = 32;
/// Points that are closer than this are one point.
const SAME_POINT: Mm = Mm(0.001);

/// The kind of file that a cutting machine takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CutFormat {
    /// For Silhouette Studio, whose free edition opens no SVG.
    Dxf,
    /// For a laser, with red hairlines.
    Svg,
}

impl Choice for CutFormat {
    const ALL: &[(CutFormat, &str, &str)] =
        &[(CutFormat::Dxf, "dxf", "For Silhouette Studio"), (CutFormat::Svg, "svg", "For a laser")];
}

/// A point of a closed cut.
#[derive(Clone, Copy, PartialEq)]
struct Vertex {
    at: Point,
    /// If this is set, the cut to the next point is a clockwise quarter circle of this radius.
    corner: Option<Mm>,
}

/// One closed cut, in the paper's millimeters.
#[derive(Clone, PartialEq)]
enum Contour {
    Circle { center: Point, radius: Mm },
    Loop(Vec<Vertex>),
}

/// All the cuts of one sheet.
#[derive(Clone, Default, PartialEq)]
pub struct SheetCuts(Vec<Contour>);

impl SheetCuts {
    /// Adds a piece's cuts. `to_paper` maps the piece's own millimeters to the paper's.
    pub fn add(&mut self, trim: &Trim, to_paper: Transform) {
        let bounds = mapped_bounds(to_paper, trim.size.rect());
        match trim.cut {
            Cut::Rectangle => self.0.push(rectangle(bounds, trim.corner)),
            Cut::Circle if trim.size.is_near(trim.size.sideways(), Rect::ROUNDING) => {
                self.0.push(Contour::Circle { center: bounds.center(), radius: bounds.width() / 2.0 });
            }
            _ => {
                let mut loops = trim.outline().flattened_in(STEPS_PER_CURVE);
                // Holes are cut first, while the sheet still holds the piece.
                let width = |points: &Vec<Point>| Rect::enclosing(points.iter().copied()).width().0;
                loops.sort_by(|a, b| width(a).total_cmp(&width(b)));
                let vertex = |point: Point| Vertex { at: mapped(to_paper, point), corner: None };
                self.0.extend(loops.into_iter().map(|points| closed_loop(points.into_iter().map(vertex).collect())));
            }
        }
    }

    pub fn append(&mut self, other: &SheetCuts) {
        self.0.extend_from_slice(&other.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn file(&self, format: CutFormat, paper: Size) -> String {
        match format {
            CutFormat::Dxf => dxf::write(&self.0, paper),
            CutFormat::Svg => svg::write(&self.0, paper),
        }
    }
}

/// Returns a loop without repeated points. Of two points that coincide, the later one is kept.
fn closed_loop(vertices: Vec<Vertex>) -> Contour {
    let pairs = vertices.iter().zip(vertices.iter().cycle().skip(1));
    Contour::Loop(pairs.filter(|(from, to)| (to.at - from.at).length() > SAME_POINT).map(|(from, _)| *from).collect())
}

/// Returns a rectangle with round corners. With a radius of 0, each corner's two points merge into one.
fn rectangle(rect: Rect, corner: Mm) -> Contour {
    let radius = corner.min(rect.width().min(rect.height()) / 2.0);
    let (across, down) = (Point::new(radius, Mm::ZERO), Point::new(Mm::ZERO, radius));
    // For each corner, these are the offsets to the start and to the end of its arc.
    let arms = [(down, across), (across * -1.0, down), (down * -1.0, across * -1.0), (across, down * -1.0)];
    let around_corner = |(at, (before, after)): (Point, (Point, Point))| {
        [Vertex { at: at + before, corner: Some(radius) }, Vertex { at: at + after, corner: None }]
    };
    closed_loop(rect.corners().into_iter().zip(arms).flat_map(around_corner).collect())
}

/// The cuts that some sheets of a PDF share.
pub struct SharedCuts {
    pub cuts: SheetCuts,
    /// The page numbers of those sheets, from 1.
    pub pages: Vec<usize>,
}
