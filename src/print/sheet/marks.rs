//! The marks that show where to cut.

use super::frame::MARK_ROOM;
use super::plan::Band;
use super::setup::{Marks, SheetSetup};
use crate::draw::cut::Cut;
use crate::draw::outline::Outline;
use crate::draw::polygon::{clipped, crossing};
use crate::draw::transform::{centered_at, mapped};
use crate::draw::units::{Mm, Point, Rect};

/// Between a crop mark and the art, where there is room and where there is not.
const CLEAR: Mm = Mm(1.0);
const LEAST_CLEAR: Mm = Mm(0.5);
const LONGEST: Mm = Mm(6.0);
const CROSS_ARM: Mm = Mm(2.0);
/// Marks whose ends are within about this of each other are one mark.
const SAME_PLACE: Mm = Mm(0.02);

#[derive(Default)]
pub struct BandMarks {
    /// These lie beside the pieces.
    pub crop_marks: Vec<[Point; 2]>,
    /// These lie on the pieces' edges.
    pub edge_marks: Vec<[Point; 2]>,
    pub outlines: Vec<Outline>,
}

impl Band {
    /// The kind of marks that is drawn: outlines if the cut is no rectangle, and crosses if crop marks have no room.
    pub fn kind_of_marks(&self, setup: &SheetSetup) -> Marks {
        match setup.marks {
            Marks::Crop | Marks::Cross if !self.trim.is_rectangle() => Marks::Outline,
            Marks::Crop if !self.area.contains(self.bounds().inset(-MARK_ROOM)) => Marks::Cross,
            marks => marks,
        }
    }

    pub fn marks(&self, setup: &SheetSetup) -> BandMarks {
        let cards = || self.cells().map(|(cell, _)| cell.inset(setup.bleed));
        let mut marks = BandMarks::default();
        match self.kind_of_marks(setup) {
            Marks::None | Marks::Silhouette | Marks::Silhouette4 => {}
            Marks::Crop => marks.crop_marks = self.crop_marks(setup),
            Marks::Cross => marks.edge_marks = cards().flat_map(Rect::corners).flat_map(|at| self.cross(at)).collect(),
            Marks::Outline if self.trim.silhouette(Mm::ZERO).is_none() => {
                marks.edge_marks = cards().flat_map(sides).collect()
            }
            Marks::Outline => {
                let has_straight_edges = matches!(self.trim.cut, Cut::Hex | Cut::HexPointy | Cut::Triangle);
                let places = || self.cells().map(|(cell, turn)| centered_at(self.trim.size, cell.center(), turn));
                if has_straight_edges {
                    let edges = |place| self.trim.polygon().edges().map(move |edge| edge.map(|end| mapped(place, end)));
                    marks.edge_marks = places().flat_map(edges).collect();
                } else {
                    let outline = self.trim.outline();
                    marks.outlines = places().map(|place| outline.transformed(place)).collect();
                }
                if setup.marks == Marks::Crop && setup.has_straight_cuts(&self.trim) {
                    marks.crop_marks =
                        if has_straight_edges { self.ends_of_lines(&marks.edge_marks) } else { self.crop_marks(setup) };
                }
            }
        }
        BandMarks { crop_marks: distinct(marks.crop_marks), edge_marks: distinct(marks.edge_marks), ..marks }
    }

    /// The pieces that are there, with their bleed.
    fn art(&self) -> Rect {
        self.cells().map(|(cell, _)| cell).reduce(Rect::union).unwrap_or_default()
    }

    /// Both ends of every cut along a bounding box, just outside the pieces.
    fn crop_marks(&self, setup: &SheetSetup) -> Vec<[Point; 2]> {
        let art = self.art();
        let outward = |edge: Mm, limit: Mm| {
            let (sign, room) = if limit > edge { (1.0, limit - edge) } else { (-1.0, edge - limit) };
            let clear = if room >= CLEAR + LONGEST / 2.0 { CLEAR } else { LEAST_CLEAR };
            [edge + clear * sign, edge + room.min(clear + LONGEST) * sign]
        };
        let mut lines = Vec::new();
        for card in self.cells().map(|(cell, _)| cell.inset(setup.bleed)) {
            for ends in [outward(art.top, self.area.top), outward(art.bottom, self.area.bottom)] {
                lines.extend([card.left, card.right].map(|x| ends.map(|y| Point::new(x, y))));
            }
            for ends in [outward(art.left, self.area.left), outward(art.right, self.area.right)] {
                lines.extend([card.top, card.bottom].map(|y| ends.map(|x| Point::new(x, y))));
            }
        }
        lines
    }

    /// Both ends of the line that each edge lies on, just outside the pieces, to lay a ruler against.
    fn ends_of_lines(&self, edges: &[[Point; 2]]) -> Vec<[Point; 2]> {
        let (inner, outer) = (self.art().inset(-LEAST_CLEAR), self.art().inset(-LEAST_CLEAR - LONGEST / 2.0));
        let ends = |&edge @ [from, to]: &[Point; 2]| {
            let ([near_start, near_end], [far_start, far_end]) = (crossing(edge, inner)?, crossing(edge, outer)?);
            Some(
                [[far_start, near_start], [near_end, far_end]].map(|shares| shares.map(|share| from.toward(to, share))),
            )
        };
        edges.iter().filter_map(ends).flatten().filter_map(|mark| clipped(mark, self.area)).collect()
    }

    fn cross(&self, Point { x, y }: Point) -> [[Point; 2]; 2] {
        let across = [(x - CROSS_ARM).max(self.area.left), (x + CROSS_ARM).min(self.area.right)];
        let down = [(y - CROSS_ARM).max(self.area.top), (y + CROSS_ARM).min(self.area.bottom)];
        [across.map(|x| Point::new(x, y)), down.map(|y| Point::new(x, y))]
    }
}

fn sides(card: Rect) -> [[Point; 2]; 4] {
    let [a, b, c, d] = card.corners();
    [[a, b], [d, c], [a, d], [b, c]]
}

/// Pieces that touch share a cut, and a mark that is drawn twice prints darker.
fn distinct(mut lines: Vec<[Point; 2]>) -> Vec<[Point; 2]> {
    let key = |line: &[Point; 2]| line.map(|end| [end.x, end.y].map(|length| (length / SAME_PLACE).round() as i32));
    lines.sort_by_key(key);
    let mut seen = std::collections::HashSet::new();
    lines.retain(|line| {
        let [from, to] = key(line);
        seen.insert([from.min(to), from.max(to)])
    });
    lines
}
