//! Typesets pictures in a row over their captions, or beside their text.

use std::sync::Arc;

use super::context::{Context, Typeface, is_piece};
use super::document::{Image, ImageWidth, Part};
use super::galley::{Bond, Galley, Measure, Slice};
use crate::base::message::message;
use crate::base::problem::{Place, Problem};
use crate::draw::color::Rgb;
use crate::draw::scene::Scene;
use crate::draw::text::{Align, Emphasis};
use crate::draw::units::{Mm, Rect, Size};

// These are in font sizes of the body.
const BETWEEN_PICTURES: f32 = 0.9;
const ABOVE_CAPTION: f32 = 0.4;
const CAPTION_SIZE: f32 = 0.86;
/// A row wraps before a picture has less room than this.
const MIN_CELL_WIDTH: f32 = 4.2;
/// A caption may be this wide under a narrower picture.
const CAPTION_WIDTH: f32 = 11.0;
/// A card is shown this tall at most, so that it illustrates and does not fill the column.
const MAX_PIECE_HEIGHT: f32 = 15.0;
/// A piece whose longer side is at least this many times `MAX_PIECE_HEIGHT` is a board, which may fill the column.
const BOARD_RATIO: f32 = 3.0;
/// The side of the square for a picture that stands beside its text.
const BESIDE_TEXT: f32 = 4.2;
/// The side of the square for a picture in a table, in font sizes of the table.
pub const IN_TABLE: f32 = 2.9;

/// A picture takes at most this share of a column's height, which leaves room for a caption and a heading.
const MAX_HEIGHT_SHARE: f32 = 0.78;
/// A picture beside its text takes at most this share of the width.
const MAX_BESIDE_SHARE: f32 = 0.6;
/// A picture that has to shrink below this scale to fit the column's height gets a warning.
const MIN_SCALE: f32 = 0.5;
/// Text is centered on its picture unless it is at least this many times as tall.
const CENTERED_TEXT_RATIO: f32 = 1.5;
const CAPTION_LEADING: f32 = 1.25;

/// A picture with the size that it is printed at.
struct Figure<'a> {
    image: &'a Image,
    scene: Arc<Scene>,
    size: Size,
}

impl Figure<'_> {
    /// Returns a slice of this height, with the picture at its bottom and in the middle of `measure`.
    fn slice(self, measure: Measure, height: Mm) -> Slice {
        let mut scene = Scene::default();
        scene.fit(
            self.scene,
            centered(measure, self.size.width).rect(height - self.size.height, self.size.height),
            f32::MAX,
        );
        Slice::new(scene.items, height)
    }
}

fn centered(measure: Measure, width: Mm) -> Measure {
    measure.inset((measure.width() - width) / 2.0)
}

impl Context<'_> {
    /// Sizes a picture: to its own `width` if it has one, or else to fit `default_room` if that is given, and never
    /// wider than `max_width`. Warns if the column makes it much smaller than that.
    fn figure<'a>(&self, image: &'a Image, measure: Measure, default_room: Option<Size>, max_width: Mm) -> Figure<'a> {
        let scene = self.picture(image);
        let own_size = scene.size;
        let max_piece_height = self.em * MAX_PIECE_HEIGHT;
        let is_small_piece = is_piece(image) && own_size.width.max(own_size.height) < max_piece_height * BOARD_RATIO;
        let wanted = match (image.width, default_room) {
            (Some(ImageWidth::Length(width)), _) => width,
            (Some(ImageWidth::Share(share)), _) => measure.width() * share,
            (None, Some(room)) => own_size.width * own_size.scale_to_fit(room),
            (None, None) if is_small_piece => own_size.width * (max_piece_height / own_size.height).min(1.0),
            (None, None) => own_size.width,
        };
        let width_for_height = own_size.width * (self.column_height * MAX_HEIGHT_SHARE / own_size.height);
        let width = wanted.min(max_width).min(width_for_height);
        let is_cut_down = image.width.is_some() && wanted > measure.width().min(width_for_height) + Rect::ROUNDING;
        if is_cut_down || width < wanted.min(max_width) * MIN_SCALE {
            let size = own_size * (width / own_size.width);
            let size = Size::mm(size.width.0.round(), size.height.0.round());
            let message = message!(
                "picture-larger-than-column",
                "this picture is too large for its column, so it is printed at {size}",
                size
            );
            let hint = format!("give it a smaller width, crop it, or use {}", self.more_room);
            self.note(Problem::warning(message, hint), &image.caption.place);
        }
        Figure { image, scene, size: own_size * (width / own_size.width) }
    }

    /// Puts pictures side by side over their captions, in as few rows as give each enough room.
    pub fn picture_rows(&self, images: &[&Image], measure: Measure) -> Galley {
        let gap = self.em * BETWEEN_PICTURES;
        let max_per_row = (((measure.width() + gap) / (self.em * MIN_CELL_WIDTH + gap)) as usize).max(1);
        let mut galley = Galley::default();
        let row_count = images.len().div_ceil(max_per_row);
        for row in images.chunks(images.len().div_ceil(row_count)) {
            galley.bond_next(Bond::Weak);
            galley.append(self.picture_row(row, measure));
            galley.add_gap(gap);
        }
        galley
    }

    fn picture_row(&self, images: &[&Image], measure: Measure) -> Galley {
        let gap = self.em * BETWEEN_PICTURES;
        let room = measure.width() - gap * (images.len() - 1) as f32;
        let mut figures: Vec<Figure> = images.iter().map(|image| self.figure(image, measure, None, room)).collect();
        let cell_width = |figure: &Figure| match (figure.image.caption.parts.is_empty(), images.len()) {
            (true, _) => figure.size.width,
            (false, 1) => room,
            (false, _) => figure.size.width.max(self.em * CAPTION_WIDTH),
        };
        let widths: Vec<Mm> = figures.iter().map(cell_width).collect();
        let total: Mm = widths.iter().copied().sum();
        let scale = (room / total).min(1.0);
        for (figure, width) in figures.iter_mut().zip(&widths) {
            figure.size = figure.size * (*width * scale / figure.size.width).min(1.0);
        }

        let height = figures.iter().map(|figure| figure.size.height).fold(Mm::ZERO, Mm::max);
        let mut rest = measure.inset((room - total * scale) / 2.0);
        let mut cells = Vec::new();
        for (figure, width) in figures.into_iter().zip(widths) {
            let (cell, after) = rest.split(width * scale);
            rest = after.split(gap).1;
            let caption = self.caption(figure.image, cell);
            let mut galley = Galley::of(figure.slice(cell, height));
            galley.add_gap(self.em * ABOVE_CAPTION);
            galley.append(caption);
            cells.push(galley);
        }
        Galley::side_by_side(cells, 0.0).bonded(Bond::Firm)
    }

    fn caption(&self, image: &Image, measure: Measure) -> Galley {
        if image.caption.parts.is_empty() {
            return Galley::default();
        }
        let italic = Emphasis { bold: false, italic: true };
        let typeface = self.running_text().styled(self.em * CAPTION_SIZE, Rgb::GRAY, italic).aligned(Align::Center);
        self.typeset(
            &image.caption.parts,
            &image.caption.place,
            Typeface { leading: CAPTION_LEADING, ..typeface },
            measure,
        )
    }

    /// Puts pictures side by side from the start of `measure`, each in a square of this `side` unless it has a width.
    /// Returns them with the width that they take.
    pub fn thumbnails(&self, images: &[&Image], measure: Measure, side: Mm, max_width: Mm) -> (Galley, Mm) {
        let gap = self.em * BETWEEN_PICTURES / 2.0;
        let mut rest = measure;
        let mut cells = Vec::new();
        let max_width_each = (max_width + gap) / images.len() as f32 - gap;
        let max_width_each = max_width_each.max(max_width / (2 * images.len()) as f32);
        for image in images {
            let figure = self.figure(image, measure, Some(Size::new(side, side)), max_width_each);
            let width = if image.width.is_some() { figure.size.width } else { side.min(max_width_each) };
            let height = figure.size.height;
            let (cell, after) = rest.split(width);
            rest = after.split(gap.min(max_width_each)).1;
            cells.push(Galley::of(figure.slice(cell, height)));
        }
        (Galley::side_by_side(cells, 0.5), measure.width() - rest.width())
    }

    /// Typesets a paragraph that starts with pictures, with its text beside them.
    pub fn pictures_beside_text(
        &self,
        images: &[&Image],
        text: &[Part],
        place: &Place,
        typeface: Typeface,
        measure: Measure,
    ) -> Galley {
        let (pictures, width) =
            self.thumbnails(images, measure, self.em * BESIDE_TEXT, measure.width() * MAX_BESIDE_SHARE);
        let words = self.typeset(text, place, typeface, measure.split(width + self.em * ABOVE_CAPTION).1);
        let valign = if words.height() < pictures.height() * CENTERED_TEXT_RATIO { 0.5 } else { 0.0 };
        Galley::side_by_side(vec![pictures, words], valign)
    }
}
