//! A piece that is larger than the paper, in parts of one sheet each.
//!
//! At a join, the sheet to the right or below is cut on the line, and the other runs on to be glued under it.

use tiny_skia::Transform;

use super::packing::SIDEWAYS;
use super::setup::SheetSetup;
use crate::draw::transform::turned_at;
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point, Rect};

/// How far a part runs on under its neighbor.
pub const GLUE_STRIP: Mm = Mm(5.0);
/// The room for the words beside a join.
pub const JOIN_LABEL: Mm = Mm(3.4);
/// The strip with the map and the caption is as thick as the sheets allow, between these.
const THINNEST_HEADER: Mm = Mm(9.0);
const THICKEST_HEADER: Mm = Mm(20.0);
/// Across or down. With more, the paper is far too small.
const MOST_PARTS: usize = 12;

/// The places here are on the paper as it is held to see the piece upright.
pub struct Split {
    pub parts: Vec<SplitPart>,
    pub header: Rect,
    /// What the parts and the words beside them may use.
    pub room: Rect,
    /// How the paper is turned, in degrees, and what that does to places on it.
    pub turn: f32,
    pub to_paper: Transform,
}

pub struct SplitPart {
    column: usize,
    row: usize,
    /// What shows of it once all are joined, in the piece's own millimeters.
    pub own: Rect,
    /// That, with its glue strips.
    pub printed: Rect,
    /// From the piece's millimeters to the paper's.
    pub shift: Point,
}

/// The parts that one is joined to, by their places in the list.
pub struct Neighbors {
    pub left: Option<usize>,
    pub above: Option<usize>,
    pub right: Option<usize>,
    pub below: Option<usize>,
}

/// What the part at `index` of `count` needs before and after its own stretch.
fn extras(index: usize, count: usize) -> (Mm, Mm) {
    (if index > 0 { JOIN_LABEL } else { Mm::ZERO }, if index + 1 < count { GLUE_STRIP } else { Mm::ZERO })
}

/// Divides a stretch into the fewest parts that each fit `room`. It returns their edges.
fn divided(start: Mm, end: Mm, room: Mm) -> Option<Vec<Mm>> {
    let length = end - start;
    let with_extras = |count: usize| (length + (GLUE_STRIP + JOIN_LABEL) * (count - 1) as f32) / count as f32;
    let count = (1..=MOST_PARTS).find(|&count| with_extras(count) <= room + Rect::ROUNDING)?;
    let extra = |index: usize| extras(index, count).0 + extras(index, count).1;
    // Equal parts have their joins where a designer expects them. Where they do not fit, the outer ones take more.
    let is_even = (0..count).all(|index| length / count as f32 + extra(index) <= room);
    let mut edges = vec![start];
    for index in 0..count - 1 {
        edges.push(edges[index] + if is_even { length / count as f32 } else { with_extras(count) - extra(index) });
    }
    edges.push(end);
    Some(edges)
}

impl Split {
    /// The split that takes the fewest sheets. `None` if the paper is too small for any.
    pub fn new(trim: &Trim, bleed: Mm, setup: &SheetSetup) -> Option<Split> {
        let ways = [0.0, SIDEWAYS].into_iter().flat_map(|turn| [(turn, true), (turn, false)]);
        let splits =
            ways.filter_map(|(turn, is_header_on_top)| Split::with(trim, bleed, setup, turn, is_header_on_top));
        splits.min_by_key(|split| split.parts.len())
    }

    fn with(trim: &Trim, bleed: Mm, setup: &SheetSetup, turn: f32, is_header_on_top: bool) -> Option<Split> {
        let paper = if turn == 0.0 { setup.paper } else { setup.paper.sideways() };
        let whole = paper.rect().inset(setup.margin);
        let parted = |header: Mm| match is_header_on_top {
            true => (Rect { bottom: whole.top + header, ..whole }, Rect { top: whole.top + header, ..whole }),
            false => (Rect { right: whole.left + header, ..whole }, Rect { left: whole.left + header, ..whole }),
        };
        let (art, (_, most_room)) = (trim.size.rect().inset(-bleed), parted(THINNEST_HEADER));
        let across = divided(art.left, art.right, most_room.width())?;
        let down = divided(art.top, art.bottom, most_room.height())?;
        let (columns, rows) = (across.len() - 1, down.len() - 1);

        // Each part with all that it needs on the paper.
        let mut parts: Vec<(SplitPart, Rect)> = Vec::new();
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let own = Rect { left: across[column], top: down[row], right: across[column + 1], bottom: down[row + 1] };
            let ((left, right), (top, bottom)) = (extras(column, columns), extras(row, rows));
            let printed = Rect { right: own.right + right, bottom: own.bottom + bottom, ..own };
            if trim.polygon().reaches(own) {
                let needed = Rect { left: own.left - left, top: own.top - top, ..printed };
                parts.push((SplitPart { column, row, own, printed, shift: Point::default() }, needed));
            }
        }
        let largest = parts.iter().map(|(_, needed)| needed.size().rect()).reduce(Rect::union)?.size();
        let spare =
            if is_header_on_top { most_room.height() - largest.height } else { most_room.width() - largest.width };
        let thickness = (THINNEST_HEADER + spare - JOIN_LABEL * 2.0).max(THINNEST_HEADER).min(THICKEST_HEADER);
        let (header, room) = parted(thickness);
        let centered = |(part, needed): (SplitPart, Rect)| SplitPart { shift: room.center() - needed.center(), ..part };
        let middle = paper.rect().center();
        let to_paper = turned_at(setup.paper.rect().center(), turn).pre_translate(-middle.x.0, -middle.y.0);
        Some(Split { parts: parts.into_iter().map(centered).collect(), header, room, turn, to_paper })
    }

    pub fn neighbors(&self, part: &SplitPart) -> Neighbors {
        let at = |column: Option<usize>, row: Option<usize>| {
            self.parts.iter().position(|other| (Some(other.column), Some(other.row)) == (column, row))
        };
        let (column, row) = (part.column, part.row);
        Neighbors {
            left: at(column.checked_sub(1), Some(row)),
            above: at(Some(column), row.checked_sub(1)),
            right: at(Some(column + 1), Some(row)),
            below: at(Some(column), Some(row + 1)),
        }
    }

    /// The bounding box of all the parts, once they are joined.
    pub fn joined(&self) -> Rect {
        self.parts.iter().map(|part| part.own).reduce(Rect::union).unwrap_or_default()
    }
}
