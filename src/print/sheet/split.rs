//! Splits a piece that is larger than the paper into parts of one sheet each.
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
/// The header is the strip with the map and the caption. It is as thick as the sheets allow, within these limits.
const MIN_HEADER: Mm = Mm(9.0);
const MAX_HEADER: Mm = Mm(20.0);
/// A piece that needs more parts across or down is refused, since the paper is far too small.
const MAX_PARTS_PER_AXIS: usize = 12;

/// The parts of a piece. Positions are on the paper as it is held with the piece upright.
pub struct Split {
    pub parts: Vec<SplitPart>,
    pub header: Rect,
    /// The area for a part and the labels beside it.
    pub room: Rect,
    /// The rotation of the piece on the paper, in degrees.
    pub turn: f32,
    /// Maps the positions here to the paper as it is printed.
    pub to_paper: Transform,
}

pub struct SplitPart {
    column: usize,
    row: usize,
    /// The area that is visible once all parts are joined, in the piece's own millimeters.
    pub own: Rect,
    /// The visible area with its glue strips.
    pub printed: Rect,
    /// The offset from the piece's millimeters to the paper's.
    pub shift: Point,
}

/// The parts that a part is joined to, as indexes into `Split::parts`.
pub struct Neighbors {
    pub left: Option<usize>,
    pub above: Option<usize>,
    pub right: Option<usize>,
    pub below: Option<usize>,
}

/// Returns the extra room that the part at `index` of `count` needs: for a label before it, and a glue strip after it.
fn extras(index: usize, count: usize) -> (Mm, Mm) {
    (if index > 0 { JOIN_LABEL } else { Mm::ZERO }, if index + 1 < count { GLUE_STRIP } else { Mm::ZERO })
}

/// Divides a range into the fewest parts that each fit `room`, and returns their edges. Returns `None` if that takes
/// too many parts.
fn part_edges(start: Mm, end: Mm, room: Mm) -> Option<Vec<Mm>> {
    let length = end - start;
    let with_extras = |count: usize| (length + (GLUE_STRIP + JOIN_LABEL) * (count - 1) as f32) / count as f32;
    let count = (1..=MAX_PARTS_PER_AXIS).find(|&count| with_extras(count) <= room + Rect::ROUNDING)?;
    let extra = |index: usize| extras(index, count).0 + extras(index, count).1;
    // Equal parts have their joins where a designer expects them. Where they do not fit, the outer ones take more.
    let is_even = (0..count).all(|index| length / count as f32 + extra(index) <= room);
    let mut edges = vec![start];
    for index in 0..count - 1 {
        let part_length = if is_even { length / count as f32 } else { with_extras(count) - extra(index) };
        edges.push(edges[index] + part_length);
    }
    edges.push(end);
    Some(edges)
}

impl Split {
    /// Returns the split that takes the fewest sheets, or `None` if the paper is too small for any.
    pub fn new(trim: &Trim, bleed: Mm, setup: &SheetSetup) -> Option<Split> {
        let ways = [0.0, SIDEWAYS].into_iter().flat_map(|turn| [(turn, true), (turn, false)]);
        let splits =
            ways.filter_map(|(turn, is_header_on_top)| Split::oriented(trim, bleed, setup, turn, is_header_on_top));
        splits.min_by_key(|split| split.parts.len())
    }

    /// Returns the split for one rotation of the piece, with the header at the top or at the left.
    fn oriented(trim: &Trim, bleed: Mm, setup: &SheetSetup, turn: f32, is_header_on_top: bool) -> Option<Split> {
        let paper = if turn == 0.0 { setup.paper } else { setup.paper.sideways() };
        let whole = paper.rect().inset(setup.margin);
        let header_and_room = |header: Mm| match is_header_on_top {
            true => (Rect { bottom: whole.top + header, ..whole }, Rect { top: whole.top + header, ..whole }),
            false => (Rect { right: whole.left + header, ..whole }, Rect { left: whole.left + header, ..whole }),
        };
        let art = trim.size.rect().inset(-bleed);
        let (_, max_room) = header_and_room(MIN_HEADER);
        let across = part_edges(art.left, art.right, max_room.width())?;
        let down = part_edges(art.top, art.bottom, max_room.height())?;
        let (columns, rows) = (across.len() - 1, down.len() - 1);

        // Each part is paired with the area that it needs, including its labels.
        let mut parts: Vec<(SplitPart, Rect)> = Vec::new();
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let own = Rect { left: across[column], top: down[row], right: across[column + 1], bottom: down[row + 1] };
            let ((left, right), (top, bottom)) = (extras(column, columns), extras(row, rows));
            let printed = Rect { right: own.right + right, bottom: own.bottom + bottom, ..own };
            if trim.polygon().overlaps_rect(own) {
                let needed = Rect { left: own.left - left, top: own.top - top, ..printed };
                parts.push((SplitPart { column, row, own, printed, shift: Point::default() }, needed));
            }
        }
        let largest = parts.iter().map(|(_, needed)| needed.size().rect()).reduce(Rect::union)?.size();
        let spare =
            if is_header_on_top { max_room.height() - largest.height } else { max_room.width() - largest.width };
        let thickness = (MIN_HEADER + spare - JOIN_LABEL * 2.0).max(MIN_HEADER).min(MAX_HEADER);
        let (header, room) = header_and_room(thickness);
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

    /// Returns the bounding box of all the parts, once they are joined.
    pub fn joined(&self) -> Rect {
        self.parts.iter().map(|part| part.own).reduce(Rect::union).unwrap_or_default()
    }
}
