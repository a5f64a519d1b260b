//! Grids, and patterns that repeat like wrapping paper.

use super::stage::{Spot, Stage};
use crate::base::dice::Dice;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::text::Align;
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::layout::geometry::axes;

/// A pattern's tile, if its child has no size of its own.
const DEFAULT_TILE: Mm = Mm(10.0);
/// A tile that leans or is drawn large reaches this far from its center, in tile sizes.
const TILE_REACH: f32 = 0.8;

pub fn grid<'a>(stage: &Stage<'a>) -> Vec<Spot<'a>> {
    let (room, gap, values, count) = (stage.room, stage.gap(), &stage.node.values, stage.node.entries.len());
    let cell_with = |columns: usize| {
        let share = |whole: Mm, gap: Mm, count: usize| ((whole + gap) / count as f32 - gap).max(Mm::ZERO);
        Size::new(share(room.width(), gap.width, columns), share(room.height(), gap.height, count.div_ceil(columns)))
    };
    let largest_square = |columns: &usize| cell_with(*columns).width.min(cell_with(*columns).height).0.to_bits();
    let columns = values.columns.or((1..=count).rev().max_by_key(largest_square)).unwrap_or(1);
    let cell = cell_with(columns);
    let mut spots = Vec::new();
    for (row, entries) in stage.node.entries.chunks(columns).enumerate() {
        let indent = (columns - entries.len()) as f32 * values.align.unwrap_or(Align::Left).share(false);
        for (column, entry) in entries.iter().enumerate() {
            let corner = Point::new(
                (cell.width + gap.width) * (indent + column as f32),
                (cell.height + gap.height) * row as f32,
            );
            spots.extend(stage.in_cell(entry, Rect::new(room.at(0.0, 0.0) + corner, cell), 0.0));
        }
    }
    spots
}

/// Staggered rows that repeat with the room's own size. So a back that slips into its
/// neighbor's place on the sheet still looks whole.
pub fn pattern<'a>(stage: &Stage<'a>) -> Vec<Spot<'a>> {
    let (room, scale, gap, entries) = (stage.room, stage.surface.scale, stage.gap(), &stage.node.entries);
    let Some(first) = entries.iter().find_map(|entry| entry.nodes.first()) else { return Vec::new() };
    let [width, height] = axes(&first.values, room.size(), scale).map(|axis| axis.extent);
    let tile =
        Size::new(width.or(height).unwrap_or(DEFAULT_TILE * scale), height.or(width).unwrap_or(DEFAULT_TILE * scale));
    let fitting = |whole: Mm, pitch: Mm| (whole / pitch).round().max(1.0);
    let (columns, rows) =
        (fitting(room.width(), tile.width + gap.width), 2.0 * fitting(room.height(), (tile.height + gap.height) * 2.0));
    let pitch = Size::new(room.width() / columns, room.height() / rows);
    let visible = stage.shown.inset(-tile.width.max(tile.height) * TILE_REACH);
    let tiles = (visible.width() / pitch.width) * (visible.height() / pitch.height);
    if !(0.0..=limits::DRAWN_ELEMENTS as f32).contains(&tiles) {
        let message = message!(
            "too-many-tiles",
            "this pattern is over the limit of {limit} tiles",
            limit = limits::DRAWN_ELEMENTS
        );
        stage
            .surface
            .note(Problem::new(message, "make its child or its gap larger").at(stage.node.element.place_of("arrange")));
        return Vec::new();
    }
    let span = |from: Mm, to: Mm, pitch: Mm| (from / pitch).floor() as i64 - 1..=(to / pitch).ceil() as i64;
    let (columns, rows, lean) = (columns as i64, rows as i64, stage.node.values.lean.unwrap_or(0.0));
    // Each time through a short list starts further along, so that equal tiles do not line up.
    let shift = if entries.len() > 2 { entries.len() / 2 } else { 0 };
    let mut spots = Vec::new();
    for row in span(visible.top - room.top, visible.bottom - room.top, pitch.height) {
        for column in span(visible.left - room.left, visible.right - room.left, pitch.width) {
            let (i, j) = (column.rem_euclid(columns), row.rem_euclid(rows));
            let center = room.at(0.0, 0.0)
                + Point::new(pitch.width * (column as f32 + 0.5 * (j % 2) as f32), pitch.height * row as f32);
            if visible.contains(Rect::new(center, Size::default())) {
                let number = (j * columns + i) as usize;
                let entry = &entries[(number + number / entries.len() * shift) % entries.len()];
                spots.extend(stage.in_cell(
                    entry,
                    Rect::around(center, tile),
                    Dice::new(i as u64, "pattern", j as u64).between(-lean, lean),
                ));
            }
        }
    }
    spots
}
