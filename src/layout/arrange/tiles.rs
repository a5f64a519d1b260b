//! Arranges children in a grid, or in a pattern that repeats like wrapping paper.

use super::container::{ChildBox, Container};
use crate::base::dice::Dice;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::text::Align;
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::layout::geometry::axes;

/// The size of a pattern's tile, if its child has no size of its own.
const DEFAULT_TILE: Mm = Mm(10.0);
/// A tile that leans or is drawn large reaches this far from its center, in tile sizes.
const TILE_REACH: f32 = 0.8;

/// Puts the entries in equal cells, row by row. Without `columns`, uses the count whose cells hold the largest square.
pub fn grid<'a>(container: &Container<'a>) -> Vec<ChildBox<'a>> {
    let room = container.room;
    let gap = container.gap();
    let values = &container.node.values;
    let count = container.node.entries.len();
    let cell_with = |columns: usize| {
        let share = |whole: Mm, gap: Mm, count: usize| ((whole + gap) / count as f32 - gap).max(Mm::ZERO);
        Size::new(share(room.width(), gap.width, columns), share(room.height(), gap.height, count.div_ceil(columns)))
    };
    // Floats that are not negative sort as their bits do.
    let largest_square = |columns: &usize| cell_with(*columns).width.min(cell_with(*columns).height).0.to_bits();
    let columns = values.columns.or((1..=count).rev().max_by_key(largest_square)).unwrap_or(1);
    let cell = cell_with(columns);
    let mut child_boxes = Vec::new();
    for (row, entries) in container.node.entries.chunks(columns).enumerate() {
        let indent = (columns - entries.len()) as f32 * values.align.unwrap_or(Align::Left).share(false);
        for (column, entry) in entries.iter().enumerate() {
            let corner = Point::new(
                (cell.width + gap.width) * (indent + column as f32),
                (cell.height + gap.height) * row as f32,
            );
            child_boxes.extend(container.in_cell(entry, Rect::new(room.at(0.0, 0.0) + corner, cell), 0.0));
        }
    }
    child_boxes
}

/// Repeats the entries in staggered rows. The pattern's period is the room's own size, so a back that slips into its
/// neighbor's place on the sheet still looks whole.
pub fn pattern<'a>(container: &Container<'a>) -> Vec<ChildBox<'a>> {
    let room = container.room;
    let scale = container.surface.scale;
    let gap = container.gap();
    let entries = &container.node.entries;
    let Some(first) = entries.iter().find_map(|entry| entry.nodes.first()) else { return Vec::new() };
    let [width, height] = axes(&first.values, room.size(), scale).map(|axis| axis.extent);
    let tile =
        Size::new(width.or(height).unwrap_or(DEFAULT_TILE * scale), height.or(width).unwrap_or(DEFAULT_TILE * scale));
    let fitting_count = |whole: Mm, pitch: Mm| (whole / pitch).round().max(1.0);
    let columns = fitting_count(room.width(), tile.width + gap.width);
    // The number of rows is even, because every second row is staggered.
    let rows = 2.0 * fitting_count(room.height(), (tile.height + gap.height) * 2.0);
    let pitch = Size::new(room.width() / columns, room.height() / rows);
    let visible = container.shown.inset(-tile.width.max(tile.height) * TILE_REACH);
    let tile_count = (visible.width() / pitch.width) * (visible.height() / pitch.height);
    if !(0.0..=limits::DRAWN_ELEMENTS as f32).contains(&tile_count) {
        let message = message!(
            "too-many-tiles",
            "this pattern is over the limit of {limit} tiles",
            limit = limits::DRAWN_ELEMENTS
        );
        container.surface.note(
            Problem::new(message, "make its child or its gap larger").at(container.node.element.place_of("arrange")),
        );
        return Vec::new();
    }
    let span = |from: Mm, to: Mm, pitch: Mm| (from / pitch).floor() as i64 - 1..=(to / pitch).ceil() as i64;
    let (columns, rows) = (columns as i64, rows as i64);
    let lean = container.node.values.lean.unwrap_or(0.0);
    // Each time through a short list starts further along, so that equal tiles do not line up.
    let shift = if entries.len() > 2 { entries.len() / 2 } else { 0 };
    let mut child_boxes = Vec::new();
    for row in span(visible.top - room.top, visible.bottom - room.top, pitch.height) {
        for column in span(visible.left - room.left, visible.right - room.left, pitch.width) {
            let (period_column, period_row) = (column.rem_euclid(columns), row.rem_euclid(rows));
            let center = room.at(0.0, 0.0)
                + Point::new(pitch.width * (column as f32 + 0.5 * (period_row % 2) as f32), pitch.height * row as f32);
            if visible.contains(Rect::new(center, Size::default())) {
                let number = (period_row * columns + period_column) as usize;
                let entry = &entries[(number + number / entries.len() * shift) % entries.len()];
                let turn = Dice::new(period_column as u64, "pattern", period_row as u64).between(-lean, lean);
                child_boxes.extend(container.in_cell(entry, Rect::around(center, tile), turn));
            }
        }
    }
    child_boxes
}
