//! Typesets the title block at the head of the first page.

use super::context::{Context, Typeface};
use super::document::{Block, Part, Passage};
use super::galley::{Galley, Measure, Slice, moved};
use super::tables::rule;
use crate::base::problem::Place;
use crate::deck::facts::deck_fact;
use crate::deck::field::words_joined;
use crate::draw::color::Rgb;
use crate::draw::outline::Outline;
use crate::draw::scene::{Item, Scene};
use crate::draw::text::Emphasis;
use crate::draw::units::{Mm, Point, Rect, Size};

// These are in font sizes of the body.
const TITLE_SIZE: f32 = 3.9;
const TAGLINE_SIZE: f32 = 1.2;
const PADDING: f32 = 1.7;
const MIN_BAND_HEIGHT: f32 = 8.6;
const CORNER: f32 = 0.9;
const BEFORE_HAND: f32 = 0.8;
const BELOW: f32 = 2.0;
/// The fanned pieces reach this far over the band's top and bottom.
const OVERHANG: f32 = 0.7;
/// A narrower title block has no room for the fanned pieces.
const MIN_WIDTH_FOR_HAND: f32 = 30.0;
/// A narrower title block, as on a card, has no band and a smaller title.
const MIN_WIDTH_FOR_BAND: f32 = 22.0;
const PLAIN_TITLE_SIZE: f32 = 2.2;
const PLAIN_BELOW: f32 = 0.8;

/// The share of the band's width that the fanned pieces may take.
const HAND_SHARE: f32 = 0.34;
/// A long title shrinks to this share of its size to stay on one line.
const MIN_TITLE_SCALE: f32 = 0.55;
/// How far the tagline is from the band's color toward white.
const TAGLINE_LIGHTNESS: f32 = 0.85;
/// How far the band is darkened. The accent comes from the pieces, which would blend into a band of that very color.
const BAND_DARKNESS: f32 = 0.3;
const OUTLINE_WIDTH: Mm = Mm(0.5);

/// Returns the title, if there is one, and the other blocks. A first block that is a heading of level 1 is the title if
/// no other heading has that level, or if it names the game.
pub fn split_title<'a>(blocks: &'a [Block], game_title: &str) -> (Option<&'a Passage>, &'a [Block]) {
    let [Block::Heading { level: 1, passage }, rest @ ..] = blocks else { return (None, blocks) };
    let is_alone = !rest.iter().any(|block| matches!(block, Block::Heading { level: 1, .. }));
    let words = |text: &str| format!(" {} ", words_joined(text, " "));
    let names_game = [game_title, "deck.title"].iter().any(|name| words(passage.place.text()).contains(&words(name)));
    if is_alone || names_game { (Some(passage), rest) } else { (None, blocks) }
}

impl Context<'_> {
    /// Returns the title block, with the space below it. Without a `title`, it shows the game's own, and `place` is
    /// blamed for any problem.
    pub fn title_block(&self, title: Option<&Passage>, place: &Place, measure: Measure) -> Slice {
        let fact = |name: &str| [Part::Literal(deck_fact(self.game.facts(), name).to_string(), Emphasis::default())];
        let own_title = fact("title");
        let tagline = fact("tagline");
        let (title, place) = title.map_or((&own_title[..], place), |title| (&title.parts, &title.place));
        // Typesets the title over the tagline, and gives the rank and the text of the title's bookmark too.
        let words = |size: f32, [title_color, tagline_color]: [Rgb; 2], measure: Measure| {
            let (mut galley, text) = self.title_lines(title, place, size, title_color, measure);
            if !deck_fact(self.game.facts(), "tagline").to_string().is_empty() {
                let size = self.em * TAGLINE_SIZE.min(size / PLAIN_TITLE_SIZE);
                let italic = Emphasis { bold: false, italic: true };
                galley.append(self.typeset(&tagline, place, self.body().styled(size, tagline_color, italic), measure));
            }
            (galley, Some((0, text)))
        };
        let accent = self.theme.accent;
        if measure.width() < self.em * MIN_WIDTH_FOR_BAND {
            let (mut galley, heading) = words(PLAIN_TITLE_SIZE, [accent, Rgb::GRAY], measure);
            galley.add_gap(self.em * PLAIN_BELOW / 2.0);
            galley.push(rule(measure, OUTLINE_WIDTH, accent));
            let block = galley.into_slice();
            return Slice { height: block.height + self.em * PLAIN_BELOW, heading, ..block };
        }

        let inside = measure.inset(self.em * PADDING);
        let hand = (measure.width() >= self.em * MIN_WIDTH_FOR_HAND).then(|| self.game.fanned_pieces());
        let hand_width = if hand.is_some() { measure.width() * HAND_SHARE } else { Mm::ZERO };
        let hand_room = inside.split(inside.width() - hand_width).1;
        let text_room = inside.split(inside.width() - hand_width - self.em * BEFORE_HAND).0;
        let is_filled = !self.job.settings.ink_friendly;
        let colors =
            if is_filled { [Rgb::WHITE, accent.toward(Rgb::WHITE, TAGLINE_LIGHTNESS)] } else { [accent, Rgb::GRAY] };
        let (galley, heading) = words(TITLE_SIZE, colors, text_room);
        let text = galley.into_slice();
        let overhang = self.em * OVERHANG;
        let band = measure.rect(overhang, (text.height + self.em * PADDING).max(self.em * MIN_BAND_HEIGHT));
        let mut scene = Scene::default();
        let outline = Outline::rectangle(band, self.em * CORNER);
        if is_filled {
            scene.items.push(Item::Fill { outline, color: accent.toward(Rgb::BLACK, BAND_DARKNESS) });
        } else {
            scene.trace(outline, OUTLINE_WIDTH, accent);
        }
        scene.items.push(moved(text.items, Point::new(Mm::ZERO, band.center().y - text.height / 2.0)));
        if let Some(hand) = hand {
            let room = hand_room.rect(Mm::ZERO, band.height() + overhang * 2.0);
            let size: Size = hand.size * hand.size.scale_to_fit(room.size()).min(1.0);
            let center_x =
                if measure.is_mirrored { room.left + size.width / 2.0 } else { room.right - size.width / 2.0 };
            scene.fit(hand, Rect::around(Point::new(center_x, room.center().y), size), 1.0);
        }
        Slice { heading, ..Slice::new(scene.items, band.bottom + self.em * BELOW) }
    }

    /// Typesets the title, shrunk to one line if it can be. Returns the lines and the title's plain text.
    fn title_lines(&self, parts: &[Part], place: &Place, size: f32, color: Rgb, measure: Measure) -> (Galley, String) {
        let shape_at = |size: f32| {
            let typeface = self.display(size);
            self.shape_passage(
                parts,
                place,
                Typeface { style: typeface.style.colored(color), ..typeface },
                measure.is_mirrored,
            )
        };
        let unwrapped = shape_at(size).paragraph.width(self.em * size) + self.em;
        let shaped = shape_at(size * (measure.width() / unwrapped).clamp(MIN_TITLE_SCALE, 1.0));
        (self.lines(&shaped, measure), shaped.plain.trim().into())
    }
}
