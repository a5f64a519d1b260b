//! Typesets ruled tables. A table's header is repeated in each column of the page that the table runs through.

use std::sync::Arc;

use super::context::{Context, SMALLEST_TEXT, ShapedPassage, Typeface};
use super::document::{Image, ImageWidth, Passage, Table};
use super::figures::IN_TABLE;
use super::galley::{Bond, Galley, Measure, Slice};
use crate::base::hints::excerpt;
use crate::base::message::message;
use crate::base::problem::{Problem, Severity};
use crate::draw::color::Rgb;
use crate::draw::scene::Scene;
use crate::draw::text::Emphasis;
use crate::draw::units::{Mm, Rect};

/// A table's font size, as a share of the body's.
const TEXT_SIZE: f32 = 0.93;
// These are in font sizes of the table.
const LEADING: f32 = 1.28;
const SIDE_PADDING: f32 = 0.5;
const ROW_PADDING: f32 = 0.3;
/// A table's text shrinks by this factor at a time.
const SHRINK_STEP: f32 = 0.96;
/// A row that is no taller than this share of a column is never split.
const MAX_UNSPLIT_ROW: f32 = 0.3;
/// A table fills its measure, but is not stretched to more than this many times its own width.
const MAX_STRETCH: f32 = 2.6;
/// A header is repeated only if it is shorter than this share of a column. A taller one would leave no room for the
/// tallest picture under it.
const MAX_REPEATED_HEADER: f32 = 0.15;
/// In a cell that has text too, pictures take at most this share of the width.
const MAX_IMAGES_SHARE: f32 = 0.8;
const ROW_RULE: Mm = Mm(0.15);
const HEADER_RULE: Mm = Mm(0.35);

/// The width that a cell or a column needs for its widest word, and the width that it can use without wrapping.
#[derive(Clone, Copy, Default)]
struct Widths {
    min: Mm,
    max: Mm,
}

struct Cell<'a> {
    images: Vec<&'a Image>,
    shaped: Option<ShapedPassage<'a>>,
}

impl Cell<'_> {
    fn images_width(&self, size: Mm) -> Mm {
        let width = |image: &&Image| match image.width {
            Some(ImageWidth::Length(width)) => width,
            _ => size * IN_TABLE,
        };
        self.images.iter().map(|image| width(image) + size * SIDE_PADDING).sum::<Mm>()
    }

    fn widths(&self, size: Mm) -> Widths {
        let fixed = self.images_width(size) + size * SIDE_PADDING * 2.0 + Rect::ROUNDING;
        let paragraph = self.shaped.as_ref().map(|shaped| &shaped.paragraph);
        Widths {
            min: fixed + paragraph.map_or(Mm::ZERO, |paragraph| size * paragraph.widest_word().1),
            max: fixed + paragraph.map_or(Mm::ZERO, |paragraph| paragraph.width(size)),
        }
    }
}

/// Returns the widths that each column needs and can use at this font size.
fn column_needs(rows: &[Vec<Cell>], size: Mm) -> Vec<Widths> {
    let mut columns = vec![Widths::default(); rows[0].len()];
    for row in rows {
        for (column, cell_widths) in columns.iter_mut().zip(row.iter().map(|cell| cell.widths(size))) {
            *column = Widths {
                min: column.min.max(cell_widths.min),
                max: column.max.max(cell_widths.max).max(cell_widths.min),
            };
        }
    }
    columns
}

/// Divides `room` among the columns. Short columns get all that they can use, and the others share the rest.
fn column_widths(needs: &[Widths], room: Mm) -> Vec<Mm> {
    const HALVINGS: usize = 24;
    let max_total = needs.iter().map(|need| need.max).sum::<Mm>();
    if max_total <= room {
        let stretch = (room / max_total).min(MAX_STRETCH);
        return needs.iter().map(|need| need.max * stretch).collect();
    }
    // A binary search finds the largest cap on a column's width with which the table fits.
    let capped = |cap: Mm| needs.iter().map(move |need| need.max.min(cap).max(need.min));
    let (mut narrow, mut wide) = (Mm::ZERO, room);
    for _ in 0..HALVINGS {
        let middle = (narrow + wide) / 2.0;
        if capped(middle).sum::<Mm>() <= room { narrow = middle } else { wide = middle }
    }
    // Only a table that is too wide at any size is squeezed.
    let squeeze = (room / capped(narrow).sum::<Mm>()).min(1.0);
    capped(narrow).map(|width| width * squeeze).collect()
}

impl Context<'_> {
    /// Shapes the text of every cell at this font size.
    fn cells<'a>(&self, table: &'a Table, size: Mm, measure: Measure) -> Vec<Vec<Cell<'a>>> {
        let body = Typeface { leading: LEADING, ..self.running_text() };
        let cell = |row: usize, column: usize, passage: &'a Passage| {
            let (color, bold) = if row == 0 { (self.theme.accent, true) } else { (body.style.color, false) };
            let typeface = body.styled(size, color, Emphasis { bold, italic: false }).aligned(table.aligns[column]);
            let (images, text) = passage.split_images();
            let shaped =
                (!text.is_empty()).then(|| self.shape_passage(text, &passage.place, typeface, measure.is_mirrored));
            Cell { images, shaped }
        };
        let row = |(row, cells): (usize, &'a Vec<Passage>)| {
            cells.iter().enumerate().map(|(column, passage)| cell(row, column, passage)).collect()
        };
        table.rows.iter().enumerate().map(row).collect()
    }

    /// Typesets a table. Its text shrinks if the table would otherwise be too wide.
    pub fn table(&self, table: &Table, measure: Measure) -> Galley {
        let mut size = self.em * TEXT_SIZE;
        let mut rows = self.cells(table, size, measure);
        let min_width = |rows: &[Vec<Cell>], size: Mm| column_needs(rows, size).iter().map(|need| need.min).sum::<Mm>();
        if min_width(&rows, size) > measure.width() {
            while min_width(&rows, size) > measure.width() && size * SHRINK_STEP >= SMALLEST_TEXT {
                size = size * SHRINK_STEP;
            }
            rows = self.cells(table, size, measure);
        }
        if min_width(&rows, size) > measure.width() {
            self.note_wide_table(table, &rows, min_width(&rows, size), measure);
            for shaped in rows.iter_mut().flatten().flat_map(|cell| &mut cell.shaped) {
                shaped.is_in_squeezed_table = true;
            }
        }
        let widths = column_widths(&column_needs(&rows, size), measure.width());
        let measure = measure.split(widths.iter().copied().sum::<Mm>()).0;

        let mut galley = Galley::default();
        let padding = size * ROW_PADDING;
        let has_header = rows[0].iter().any(|cell| cell.shaped.is_some() || !cell.images.is_empty());
        let header = self.header(has_header.then(|| self.row(&rows[0], &widths, size, measure)), padding, measure);
        let is_repeated = header.height < self.column_height * MAX_REPEATED_HEADER;
        let repeated = is_repeated.then(|| Arc::new(header.clone()));
        let count = rows.len() - 1;
        galley.push(header);
        for (index, cells) in rows[1..].iter().enumerate() {
            let mut row = self.row(cells, &widths, size, measure);
            row.add_gap(padding);
            row.bond_next(Bond::Firm);
            row.push(rule(measure, ROW_RULE, self.theme.rule));
            for slice in &mut row.slices {
                slice.header = repeated.clone();
            }
            galley.add_gap(padding);
            // The first row stays with the header, and neither the first nor the last is left alone in a column.
            galley.bond_next(if index <= 1 || index + 1 == count { Bond::Firm } else { Bond::Weak });
            galley.append(row);
        }
        galley
    }

    fn row(&self, cells: &[Cell], widths: &[Mm], size: Mm, mut rest: Measure) -> Galley {
        let mut galleys = Vec::new();
        for (cell, &width) in cells.iter().zip(widths) {
            let (whole, after) = rest.split(width);
            let inside = whole.inset((size * SIDE_PADDING).min(width / 4.0));
            let images_width = cell
                .images_width(size)
                .min(inside.width() * if cell.shaped.is_some() { MAX_IMAGES_SHARE } else { 1.0 });
            if !cell.images.is_empty() {
                galleys.push(self.thumbnails(&cell.images, inside, size * IN_TABLE, images_width).0);
            }
            if let Some(shaped) = &cell.shaped {
                galleys.push(self.lines(shaped, inside.split(images_width).1));
            }
            rest = after;
        }
        let height = galleys.iter().map(Galley::height).fold(Mm::ZERO, Mm::max);
        if height > self.column_height * MAX_UNSPLIT_ROW {
            return Galley::side_by_side(galleys, 0.0);
        }
        // Each cell is one slice, so that a reader of the PDF gets its lines together.
        let has_images = cells.iter().any(|cell| !cell.images.is_empty());
        let whole_cells = galleys.into_iter().map(|galley| Galley::of(galley.into_slice())).collect();
        let row = Galley::side_by_side(whole_cells, if has_images { 0.5 } else { 0.0 }).into_slice();
        Galley::of(Slice { height: row.height.max(size * LEADING), ..row })
    }

    /// Returns the header on its tinted band, or just a rule for a table whose header is blank.
    fn header(&self, row: Option<Galley>, padding: Mm, measure: Measure) -> Slice {
        let mut galley = Galley::default();
        if let Some(row) = row {
            let mut band = Scene::default();
            band.fill(measure.rect(Mm::ZERO, row.height() + padding * 2.0).corners(), self.theme.tint);
            galley.push(Slice::new(band.items, padding));
            galley.append(row);
            galley.add_gap(padding);
        }
        galley.push(rule(measure, HEADER_RULE, self.theme.accent));
        galley.into_slice()
    }

    fn note_wide_table(&self, table: &Table, rows: &[Vec<Cell>], needed: Mm, measure: Measure) {
        let words = rows.iter().flatten().filter_map(|cell| Some(cell.shaped.as_ref()?.paragraph.widest_word()));
        let word = words.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default().0;
        let message = message!(
            "table-too-wide",
            "this table is too wide: in the smallest type it needs {needed} mm, and has {room} mm",
            needed = needed.0.ceil(),
            room = measure.width().0.floor()
        );
        let hint = format!("split it in two, shorten words such as `{}`, or use {}", excerpt(word), self.more_room);
        self.note(Problem::new(message, hint).with_severity(Severity::UnlessDraft), &table.place);
    }
}

/// Returns a line across the measure, as a slice that is only as tall as the line is thick.
pub fn rule(measure: Measure, width: Mm, color: Rgb) -> Slice {
    let (mut scene, strip) = (Scene::default(), measure.rect(Mm::ZERO, width));
    scene.rule([strip.at(0.0, 0.5), strip.at(1.0, 0.5)], width, color);
    Slice::new(scene.items, width)
}
