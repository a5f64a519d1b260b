//! Puts paragraphs and their icons into a Scene.

use std::sync::Arc;

use super::art::{Art, Pictures, Variant};
use super::color::Rgb;
use super::pencil::{Hatch, Paint, TintMode};
use super::scene::{Item, Picture, Placed, Scene, Text};
use super::text::{Align, Emoji, Emphasis, Fonts, Icon, IconForm, Paragraph, RichText, SetLine};
use super::units::{Mm, Point, Rect};
use crate::base::problem::Problem;

/// An icon's longer side, in font sizes.
const ICON_SIZE: f32 = 1.1;
/// The height of an icon's center above the baseline, in font sizes.
const ICON_RISE: f32 = 0.3;
/// The width of the rim around letters, in font sizes.
pub const RIM_WIDTH: f32 = 0.09;
/// A cutout has no margin of its own, so it is drawn this much smaller than other icons.
const CUTOUT_ICON_SCALE: f32 = 0.82;

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: Mm,
    pub color: Rgb,
    pub emphasis: Emphasis,
    pub align: Align,
    /// The share of the spare height that lies above the text.
    pub valign: f32,
    pub rim: Option<Rgb>,
}

impl TextStyle {
    pub const fn new(size: Mm) -> TextStyle {
        let emphasis = Emphasis { bold: false, italic: false };
        TextStyle { size, color: Rgb::GRAPHITE, emphasis, align: Align::Start, valign: 0.5, rim: None }
    }

    pub const fn bold(self) -> TextStyle {
        TextStyle { emphasis: Emphasis { bold: true, ..self.emphasis }, ..self }
    }

    pub const fn centered(self) -> TextStyle {
        TextStyle { align: Align::Center, ..self }
    }

    pub const fn right(self) -> TextStyle {
        TextStyle { align: Align::Right, ..self }
    }

    pub const fn colored(self, color: Rgb) -> TextStyle {
        TextStyle { color, ..self }
    }
}

/// How the icons in a text are colored.
#[derive(Clone, Copy)]
pub enum IconColor {
    /// Icons keep the colors that they were drawn in.
    Own,
    /// A black icon, and whatever is `currentColor` in an SVG, takes this color of the text.
    OfText(Rgb),
    /// Every icon takes this color. An icon with colors of its own keeps its lines and shading.
    Given(Rgb),
}

/// Where a paragraph has left room for an icon.
pub struct IconSpot {
    pub icon: Icon,
    pub center: Point,
    pub size: Mm,
}

impl IconSpot {
    pub fn art(&self, pictures: &Pictures) -> Result<Arc<Art>, Problem> {
        pictures.get(&self.icon.path, self.icon.form != IconForm::Plain)
    }

    /// Returns the icon's picture in a color. A game's cutouts and swatches keep their colors, which have a meaning.
    pub fn colored(&self, pictures: &Pictures, color: IconColor, ink_friendly: bool) -> Result<Picture, Problem> {
        let original = self.picture(self.art(pictures)?, ink_friendly);
        if self.icon.form != IconForm::Plain {
            return Ok(original);
        }
        let (rgb, is_given) = match color {
            IconColor::Own | IconColor::OfText(Rgb::BLACK) => return Ok(original),
            IconColor::OfText(rgb) => (rgb, false),
            IconColor::Given(rgb) => (rgb, true),
        };
        if original.art.is_black() {
            return Ok(Picture { paint: Paint::tinted(rgb, TintMode::Multiply), ..original });
        }
        if original.art.svg().is_some() {
            let variant = Variant { current_color: Some(rgb), ..Variant::default() };
            let art = pictures.variant(&self.icon.path, false, variant)?;
            if art.id != original.art.id {
                return Ok(Picture { art, ..original });
            }
        }
        Ok(if is_given { Picture { paint: Paint::tinted(rgb, TintMode::Recolor), ..original } } else { original })
    }

    /// Returns `art` at this spot, sized and painted as the icon's form asks.
    pub fn picture(&self, art: Arc<Art>, ink_friendly: bool) -> Picture {
        let (side, paint) = match self.icon.form {
            IconForm::Plain => (self.size, Paint::PLAIN),
            IconForm::Cutout => (self.size * CUTOUT_ICON_SCALE * art.optical_scale(), Paint::EMBLEM),
            IconForm::Swatch(color, pattern) if ink_friendly => {
                (self.size, Paint::hatched(color, TintMode::Multiply, pattern, Hatch::ON_ICON))
            }
            IconForm::Swatch(color, _) => (self.size, Paint::tinted(color, TintMode::Multiply)),
        };
        Picture { paint, ..Picture::new(art, self.center, side) }
    }
}

/// Where a paragraph ended up. The caller draws the icons.
pub struct DrawnParagraph {
    pub icons: Vec<IconSpot>,
    /// The text's bounds, from the top of the first line's capitals to the last baseline.
    pub extent: Rect,
}

/// Draws a paragraph in `room`, shrunk if need be.
pub fn draw_paragraph(items: &mut Vec<Item>, paragraph: &Paragraph, room: Rect, style: TextStyle) -> DrawnParagraph {
    let size = paragraph.fitted_size(style.size, room.size());
    let lines = paragraph.lines(size, room.width(), style.align);
    let top = room.top + (room.height() - size * paragraph.line_height * lines.len() as f32) * style.valign;
    // Capitals stand in the middle of their line.
    let baseline = (paragraph.line_height + paragraph.cap_height) / 2.0;
    let mut icons = Vec::new();
    let mut corners = Vec::new();
    for (i, line) in lines.into_iter().enumerate() {
        let origin = Point::new(
            room.left + (room.width() - size * line.width) * style.align.share(line.is_right_to_left),
            top + size * (paragraph.line_height * i as f32 + baseline),
        );
        corners.extend([origin, origin + Point::new(size * line.width, size * -paragraph.cap_height)]);
        icons.extend(draw_text_line(items, line, origin, size, style));
    }
    DrawnParagraph { icons, extent: Rect::enclosing(corners) }
}

/// Draws one line at the font size `size`. `origin` is the left end of its baseline.
pub fn draw_text_line(
    items: &mut Vec<Item>,
    line: SetLine,
    origin: Point,
    size: Mm,
    style: TextStyle,
) -> Vec<IconSpot> {
    let at = |x: f32, rise: f32| origin + Point::new(size * x, size * -rise);
    for run in line.runs {
        for glyph in &run.glyphs {
            let Some(emoji) = &glyph.emoji else { continue };
            let center = at(glyph.x + emoji.advance / 2.0, Emoji::RISE);
            let proportions = emoji.art.proportions();
            let side = size * Emoji::HEIGHT / proportions.height.0;
            items.push(Item::Picture(Picture::new(emoji.art.clone(), center, side)));
        }
        let rim = style.rim.map(|rim| (rim, RIM_WIDTH));
        let is_squeezed = size < style.size;
        items.push(Item::Text(Text { run, origin, size, color: style.color, rim, is_squeezed, is_invisible: false }));
    }
    line.icons
        .into_iter()
        .map(|(icon, x)| IconSpot { icon, center: at(x, ICON_RISE), size: size * ICON_SIZE })
        .collect()
}

/// Draws words that have no icons, shrunk to fit `room`.
pub fn label(scene: &mut Scene, fonts: &Fonts, text: &RichText, room: Rect, style: TextStyle) {
    draw_paragraph(&mut scene.items, &Paragraph::new(fonts, text, style.emphasis), room, style);
}

/// Draws a [`label`] that is turned about the middle of `room` by a multiple of 90 degrees.
pub fn turned_label(scene: &mut Scene, fonts: &Fonts, text: &RichText, room: Rect, turn: f32, style: TextStyle) {
    let mut turned = Scene::new(if turn % 180.0 == 0.0 { room.size() } else { room.size().sideways() });
    let inside = turned.size.rect();
    label(&mut turned, fonts, text, inside, style);
    scene.place(Placed::new(turned, room.center()).turned(turn));
}
