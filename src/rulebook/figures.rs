//! Pictures that stand in a row with their captions, or beside their text.

use std::sync::Arc;

use super::document::{Image, ImageWidth, Part};
use super::galley::{Bond, Galley, Measure, Slice};
use super::wording::{Context, Typeface, is_piece};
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
const NARROWEST_CELL: f32 = 4.2;
/// A caption may be this wide under a narrower picture.
const CAPTION_WIDTH: f32 = 11.0;
/// A card is shown this tall at most, so that it illustrates and does not fill the column.
const TALLEST_PIECE: f32 = 15.0;
/// A piece that is over so many times that tall is a board, which may fill the column.
const BOARD_RATIO: f32 = 3.0;
/// The room of a picture that stands beside its text, and of one in a table.
const BESIDE_TEXT: f32 = 4.2;
pub const IN_TABLE: f32 = 2.9;

/// A picture and its caption leave this share of a column's height to a heading.
const TALLEST_SHARE: f32 = 0.78;
/// A picture beside its text takes at most this share of the width.
const WIDEST_BESIDE: f32 = 0.6;
/// A picture that has to lose more than this to fit the column's height gets a warning.
const MOST_SHRINKING: f32 = 0.5;
/// Text is centered on its picture unless it is over so many times as tall.
const SHORT_TEXT: f32 = 1.5;
const CAPTION_LEADING: f32 = 1.25;

struct Figure<'a> {
    image: &'a Image,
    scene: Arc<Scene>,
    size: Size,
}

impl Figure<'_> {
    /// In the middle of `measure`, at the foot of a slice of this height.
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
    /// A picture as large as it is asked to be, or else as `usual` lets it be, and no wider than `widest`.
    fn figure<'a>(&self, image: &'a Image, measure: Measure, usual: Option<Size>, widest: Mm) -> Figure<'a> {
        let scene = self.picture(image);
        let (own, tallest_piece) = (scene.size, self.em * TALLEST_PIECE);
        let is_small_piece = is_piece(image) && own.width.max(own.height) < tallest_piece * BOARD_RATIO;
        let wanted = match (image.width, usual) {
            (Some(ImageWidth::Length(width)), _) => width,
            (Some(ImageWidth::Share(share)), _) => measure.width() * share,
            (None, Some(room)) => own.width * own.scale_to_fit(room),
            (None, None) if is_small_piece => own.width * (tallest_piece / own.height).min(1.0),
            (None, None) => own.width,
        };
        let width_for_height = own.width * (self.column_height * TALLEST_SHARE / own.height);
        let width = wanted.min(widest).min(width_for_height);
        let is_cut_down = image.width.is_some() && wanted > measure.width().min(width_for_height) + Rect::ROUNDING;
        if is_cut_down || width < wanted.min(widest) * MOST_SHRINKING {
            let size = own * (width / own.width);
            let size = Size::mm(size.width.0.round(), size.height.0.round());
            let message = message!(
                "picture-larger-than-column",
                "this picture is too large for its column, so it is printed at {size}",
                size
            );
            let hint = format!("give it a smaller width, crop it, or use {}", self.more_room);
            self.note(Problem::warning(message, hint), &image.caption.place);
        }
        Figure { image, scene, size: own * (width / own.width) }
    }

    /// Pictures side by side over their captions, in as few rows as give each enough room.
    pub fn picture_rows(&self, images: &[&Image], measure: Measure) -> Galley {
        let gap = self.em * BETWEEN_PICTURES;
        let most = (((measure.width() + gap) / (self.em * NARROWEST_CELL + gap)) as usize).max(1);
        let mut galley = Galley::default();
        for row in images.chunks(images.len().div_ceil(images.len().div_ceil(most))) {
            galley.hold(Bond::Weak);
            galley.append(self.picture_row(row, measure));
            galley.space(gap);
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
        let shrinking = (room / total).min(1.0);
        for (figure, width) in figures.iter_mut().zip(&widths) {
            figure.size = figure.size * (*width * shrinking / figure.size.width).min(1.0);
        }

        let height = figures.iter().map(|figure| figure.size.height).fold(Mm::ZERO, Mm::max);
        let mut rest = measure.inset((room - total * shrinking) / 2.0);
        let mut cells = Vec::new();
        for (figure, width) in figures.into_iter().zip(widths) {
            let (cell, after) = rest.split(width * shrinking);
            rest = after.split(gap).1;
            let caption = self.caption(figure.image, cell);
            let mut galley = Galley::of(figure.slice(cell, height));
            galley.space(self.em * ABOVE_CAPTION);
            galley.append(caption);
            cells.push(galley);
        }
        Galley::side_by_side(cells, 0.0).bound(Bond::Firm)
    }

    fn caption(&self, image: &Image, measure: Measure) -> Galley {
        if image.caption.parts.is_empty() {
            return Galley::default();
        }
        let italic = Emphasis { bold: false, italic: true };
        let typeface = self.running_text().styled(self.em * CAPTION_SIZE, Rgb::GRAY, italic).aligned(Align::Center);
        self.set(&image.caption.parts, &image.caption.place, Typeface { leading: CAPTION_LEADING, ..typeface }, measure)
    }

    /// Pictures next to one another from the start of `measure`, each in a square of this side unless it has a width.
    /// Returns them with the width that they take.
    pub fn thumbnails(&self, images: &[&Image], measure: Measure, side: Mm, widest: Mm) -> (Galley, Mm) {
        let (gap, mut rest, mut cells) = (self.em * BETWEEN_PICTURES / 2.0, measure, Vec::new());
        let widest_each = (widest + gap) / images.len() as f32 - gap;
        let widest_each = widest_each.max(widest / (2 * images.len()) as f32);
        for image in images {
            let figure = self.figure(image, measure, Some(Size::new(side, side)), widest_each);
            let width = if image.width.is_some() { figure.size.width } else { side.min(widest_each) };
            let ((cell, after), height) = (rest.split(width), figure.size.height);
            rest = after.split(gap.min(widest_each)).1;
            cells.push(Galley::of(figure.slice(cell, height)));
        }
        (Galley::side_by_side(cells, 0.5), measure.width() - rest.width())
    }

    /// A paragraph that starts with pictures has its text beside them.
    pub fn beside(
        &self,
        images: &[&Image],
        text: &[Part],
        place: &Place,
        typeface: Typeface,
        measure: Measure,
    ) -> Galley {
        let (pictures, width) =
            self.thumbnails(images, measure, self.em * BESIDE_TEXT, measure.width() * WIDEST_BESIDE);
        let words = self.set(text, place, typeface, measure.split(width + self.em * ABOVE_CAPTION).1);
        let valign = if words.height() < pictures.height() * SHORT_TEXT { 0.5 } else { 0.0 };
        Galley::side_by_side(vec![pictures, words], valign)
    }
}
