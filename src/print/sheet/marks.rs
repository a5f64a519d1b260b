//! The marks that show where to cut.

use super::frame::MARK_ROOM;
use super::plan::Band;
use super::setup::{Marks, SheetSetup};
use crate::draw::cut::Cut;
use crate::draw::outline::Outline;
use crate::draw::polygon::{clipped, crossing};
use crate::draw::transform::{centered_at, mapped};
use crate::draw::units::{Mm, Point, Rect};

/// The space between a crop mark and the art.
const CLEARANCE: Mm = Mm(1.0);
/// The space between a crop mark and the art where room is short.
const MIN_CLEARANCE: Mm = Mm(0.5);
const MAX_LENGTH: Mm = Mm(6.0);
const CROSS_ARM: Mm = Mm(2.0);
/// Marks whose ends are within about this of each other are one mark.
const SAME_PLACE: Mm = Mm(0.02);

#[derive(Default)]
pub struct BandMarks {
    /// The marks that lie beside the pieces.
    pub crop_marks: Vec<[Point; 2]>,
    /// The straight marks that lie on the pieces' edges.
    pub edge_marks: Vec<[Point; 2]>,
    /// The outlines of pieces that are not drawn edge by edge, such as discs.
    pub outlines: Vec<Outline>,
}

impl Band {
    /// Returns the kind of marks to draw: outlines if the cut is not a rectangle, and crosses if crop marks have no
    /// room.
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
                        if has_straight_edges { self.ruler_marks(&marks.edge_marks) } else { self.crop_marks(setup) };
                }
            }
        }
        BandMarks { crop_marks: deduplicated(marks.crop_marks), edge_marks: deduplicated(marks.edge_marks), ..marks }
    }

    /// Returns the bounding box of the band's pieces, with their bleed.
    fn art_bounds(&self) -> Rect {
        self.cells().map(|(cell, _)| cell).reduce(Rect::union).unwrap_or_default()
    }

    /// Returns a mark at both ends of every cut along a piece's bounding box, just outside the pieces.
    fn crop_marks(&self, setup: &SheetSetup) -> Vec<[Point; 2]> {
        let art = self.art_bounds();
        let outward = |edge: Mm, limit: Mm| {
            let (sign, room) = if limit > edge { (1.0, limit - edge) } else { (-1.0, edge - limit) };
            let clearance = if room >= CLEARANCE + MAX_LENGTH / 2.0 { CLEARANCE } else { MIN_CLEARANCE };
            [edge + clearance * sign, edge + room.min(clearance + MAX_LENGTH) * sign]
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

    /// Returns a mark at both ends of the line through each edge, just outside the pieces, to lay a ruler against.
    fn ruler_marks(&self, edges: &[[Point; 2]]) -> Vec<[Point; 2]> {
        let inner = self.art_bounds().inset(-MIN_CLEARANCE);
        let outer = self.art_bounds().inset(-MIN_CLEARANCE - MAX_LENGTH / 2.0);
        let ends = |&edge: &[Point; 2]| {
            let [from, to] = edge;
            let [near_start, near_end] = crossing(edge, inner)?;
            let [far_start, far_end] = crossing(edge, outer)?;
            let marks = [[far_start, near_start], [near_end, far_end]];
            Some(marks.map(|shares| shares.map(|share| from.toward(to, share))))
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
    let [top_left, top_right, bottom_right, bottom_left] = card.corners();
    [[top_left, top_right], [bottom_left, bottom_right], [top_left, bottom_left], [top_right, bottom_right]]
}

/// Removes duplicate marks. Pieces that touch share a cut, and a mark that is drawn twice prints darker.
fn deduplicated(mut lines: Vec<[Point; 2]>) -> Vec<[Point; 2]> {
    let key = |line: &[Point; 2]| line.map(|end| [end.x, end.y].map(|length| (length / SAME_PLACE).round() as i32));
    lines.sort_by_key(key);
    let mut seen = std::collections::HashSet::new();
    lines.retain(|line| {
        let [from, to] = key(line);
        seen.insert([from.min(to), from.max(to)])
    });
    lines
}
