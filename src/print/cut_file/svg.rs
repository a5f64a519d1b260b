//! Writes cuts as an SVG file. A laser's program treats pure red hairlines without a fill as cuts.

use super::{Contour, Vertex};
use crate::draw::units::{Point, Size};

/// A thousandth of an inch, in millimeters.
const HAIRLINE: f32 = 0.025;

pub(super) fn write(contours: &[Contour], paper: Size) -> String {
    let (width, height) = (paper.width.0, paper.height.0);
    let style = format!("fill=\"none\" stroke=\"#ff0000\" stroke-width=\"{HAIRLINE}\"");
    let element = |contour: &Contour| match contour {
        Contour::Circle { center, radius } => {
            format!("  <circle cx=\"{:.3}\" cy=\"{:.3}\" r=\"{:.3}\" {style}/>\n", center.x.0, center.y.0, radius.0)
        }
        Contour::Loop(vertices) => format!("  <path d=\"{}\" {style}/>\n", path(vertices)),
    };
    let elements: String = contours.iter().map(element).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
         viewBox=\"0 0 {width} {height}\">\n{elements}</svg>\n"
    )
}

fn path(vertices: &[Vertex]) -> String {
    let point = |point: Point| format!("{:.3} {:.3}", point.x.0, point.y.0);
    let mut data = String::new();
    for (index, (from, to)) in vertices.iter().zip(vertices.iter().cycle().skip(1)).enumerate() {
        if index == 0 {
            data += &format!("M{}", point(from.at));
        }
        match from.corner {
            Some(radius) => data += &format!(" A{0:.3} {0:.3} 0 0 1 {1}", radius.0, point(to.at)),
            None if index + 1 < vertices.len() => data += &format!(" L{}", point(to.at)),
            None => {}
        }
    }
    data + " Z"
}
