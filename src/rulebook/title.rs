//! The title block at the head of the first page.

use super::document::{Block, Part, Passage};
use super::galley::{Galley, Measure, Slice, moved};
use super::tables::rule;
use super::wording::{Context, Typeface};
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
const LEAST_BAND: f32 = 8.6;
const CORNER: f32 = 0.9;
const BEFORE_HAND: f32 = 0.8;
const BELOW: f32 = 2.0;
/// The fanned pieces reach this far over the band's top and bottom.
const OVERHANG: f32 = 0.7;
/// A narrower page has no room for them.
const NARROWEST_WITH_HAND: f32 = 30.0;
/// A card has no band, and a smaller title.
const NARROWEST_WITH_BAND: f32 = 22.0;
const PLAIN_TITLE_SIZE: f32 = 2.2;
const PLAIN_BELOW: f32 = 0.8;

/// The share of the band's width that the fanned pieces may take.
const HAND_SHARE: f32 = 0.34;
/// A long title shrinks to this share of its size to stay on one line.
const LEAST_TITLE_SCALE: f32 = 0.55;
/// How far the tagline is from the band's color toward white.
const TAGLINE_LIGHTNESS: f32 = 0.85;
/// The accent comes from the pieces, which would melt into a band of that very color.
const BAND_DARKNESS: f32 = 0.3;
const OUTLINE_WIDTH: Mm = Mm(0.5);

/// The first heading is the title if no other has its level, or if it names the game. Returns it with the other blocks.
pub fn split_title<'a>(blocks: &'a [Block], game_title: &str) -> (Option<&'a Passage>, &'a [Block]) {
    let [Block::Heading { level: 1, passage }, rest @ ..] = blocks else { return (None, blocks) };
    let is_alone = !rest.iter().any(|block| matches!(block, Block::Heading { level: 1, .. }));
    let words = |text: &str| format!(" {} ", words_joined(text, " "));
    let names_game = [game_title, "deck.title"].iter().any(|name| words(passage.place.text()).contains(&words(name)));
    if is_alone || names_game { (Some(passage), rest) } else { (None, blocks) }
}

impl Context<'_> {
    /// The block, with the space below it. `place` is blamed for the game's own words.
    pub fn title_block(&self, title: Option<&Passage>, place: &Place, measure: Measure) -> Slice {
        let fact = |name: &str| [Part::Literal(deck_fact(self.game.facts(), name).to_string(), Emphasis::default())];
        let (own_title, tagline) = (fact("title"), fact("tagline"));
        let (title, place) = title.map_or((&own_title[..], place), |title| (&title.parts, &title.place));
        let words = |size: f32, colors: [Rgb; 2], measure: Measure| {
            let (mut galley, text) = self.title_lines(title, place, size, colors[0], measure);
            if !deck_fact(self.game.facts(), "tagline").to_string().is_empty() {
                let (size, italic) =
                    (self.em * TAGLINE_SIZE.min(size / PLAIN_TITLE_SIZE), Emphasis { bold: false, italic: true });
                galley.append(self.set(&tagline, place, self.body().styled(size, colors[1], italic), measure));
            }
            (galley, Some((0, text)))
        };
        let accent = self.theme.accent;
        if measure.width() < self.em * NARROWEST_WITH_BAND {
            let (mut galley, heading) = words(PLAIN_TITLE_SIZE, [accent, Rgb::GRAY], measure);
            galley.space(self.em * PLAIN_BELOW / 2.0);
            galley.push(rule(measure, OUTLINE_WIDTH, accent));
            let block = galley.into_slice();
            return Slice { height: block.height + self.em * PLAIN_BELOW, heading, ..block };
        }

        let inside = measure.inset(self.em * PADDING);
        let hand = (measure.width() >= self.em * NARROWEST_WITH_HAND).then(|| self.game.hand());
        let hand_width = hand.as_ref().map_or(Mm::ZERO, |_| measure.width() * HAND_SHARE);
        let hand_room = inside.split(inside.width() - hand_width).1;
        let text_room = inside.split(inside.width() - hand_width - self.em * BEFORE_HAND).0;
        let is_filled = !self.job.settings.ink_friendly;
        let colors =
            if is_filled { [Rgb::WHITE, accent.toward(Rgb::WHITE, TAGLINE_LIGHTNESS)] } else { [accent, Rgb::GRAY] };
        let (galley, heading) = words(TITLE_SIZE, colors, text_room);
        let text = galley.into_slice();
        let overhang = self.em * OVERHANG;
        let band = measure.rect(overhang, (text.height + self.em * PADDING).max(self.em * LEAST_BAND));
        let (mut scene, outline) = (Scene::default(), Outline::rectangle(band, self.em * CORNER));
        match is_filled {
            true => scene.items.push(Item::Fill { outline, color: accent.toward(Rgb::BLACK, BAND_DARKNESS) }),
            false => scene.trace(outline, OUTLINE_WIDTH, accent),
        }
        scene.items.push(moved(text.items, Point::new(Mm::ZERO, band.center().y - text.height / 2.0)));
        if let Some(hand) = hand {
            let room = hand_room.rect(Mm::ZERO, band.height() + overhang * 2.0);
            let size: Size = hand.size * hand.size.scale_to_fit(room.size()).min(1.0);
            let end = if measure.is_mirrored { room.left + size.width / 2.0 } else { room.right - size.width / 2.0 };
            scene.fit(hand, Rect::around(Point::new(end, room.center().y), size), 1.0);
        }
        Slice { heading, ..Slice::new(scene.items, band.bottom + self.em * BELOW) }
    }

    /// The title on one line if it can be, with its words.
    fn title_lines(&self, parts: &[Part], place: &Place, size: f32, color: Rgb, measure: Measure) -> (Galley, String) {
        let wording = |size: f32| {
            let typeface = self.display(size);
            self.wording(
                parts,
                place,
                Typeface { style: typeface.style.colored(color), ..typeface },
                measure.is_mirrored,
            )
        };
        let unwrapped = wording(size).paragraph.width(self.em * size) + self.em;
        let wording = wording(size * (measure.width() / unwrapped).clamp(LEAST_TITLE_SCALE, 1.0));
        (self.lines(&wording, measure), wording.plain.trim().into())
    }
}
