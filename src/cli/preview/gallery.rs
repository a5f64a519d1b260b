//! What the page shows: the pictures, and where the guides go.

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::base::input::folded;
use crate::base::problem::Problem;
use crate::deck::row::Set;
use crate::draw::color::COLOR_BLINDNESS;
use crate::draw::lengths::A4;
use crate::draw::render::Renderer;
use crate::draw::units::{POKER, Rect, safe_zone};
use crate::games::smackshapes::dealer::Deck;
use crate::layout::{Drawn, Guide, Job, JobSettings};
use crate::print::pictures::png;
use crate::print::settings::DEFAULT_MARGIN;
use crate::print::{Printable, box_front};
use crate::project::Edition;

/// In the gallery, and enlarged. A card's are for poker size; other sizes get as many pixels.
const CARD_DPI: [f32; 2] = [110.0, 400.0];
const PAGE_DPI: [f32; 2] = [60.0, 160.0];

#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Card(usize),
    /// Of this card.
    Back(usize),
    BoxFront,
    Rules,
}

impl Shown {
    fn kind(self) -> &'static str {
        match self {
            Shown::Card(_) => "card",
            Shown::Back(_) => "back",
            Shown::BoxFront => "box",
            Shown::Rules => "rules",
        }
    }
}

pub struct Gallery<'a> {
    edition: &'a Edition<'a>,
    job: Job,
    renderer: Renderer,
}

impl<'a> Gallery<'a> {
    pub fn new(edition: &'a Edition<'a>, settings: JobSettings) -> Gallery<'a> {
        Gallery { edition, job: Job::new(settings), renderer: Renderer::default() }
    }

    /// Every card, each different back, and the rules page if there is one, with their names.
    fn shown(&self) -> Vec<(String, Shown)> {
        let cards = self.edition.cards();
        let mut seen = std::collections::HashSet::new();
        let backs: Vec<usize> =
            (0..cards.len()).filter(|&card| seen.insert(self.edition.back_identity(card))).collect();
        let back_name =
            |card: usize| if backs.len() == 1 { "back".into() } else { format!("back of {}", cards[card].id) };
        (cards.iter().enumerate().map(|(card, listing)| (listing.id.clone(), Shown::Card(card))))
            .chain(backs.iter().map(|&card| (back_name(card), Shown::Back(card))))
            .chain(self.edition.dealt.game_deck.as_ref().map(|_| ("rules".into(), Shown::Rules)))
            .collect()
    }

    fn draw(&self, shown: Shown, is_enlarged: bool) -> Result<(Drawn, Vec<u8>), Problem> {
        let (edition, job) = (self.edition, &self.job);
        let drawn = match shown {
            Shown::Card(card) => edition.front(card, job),
            Shown::Back(card) => edition.back(card, job),
            Shown::BoxFront => box_front(edition, job),
            Shown::Rules => edition.rules(A4, DEFAULT_MARGIN, job).unwrap_or_default().into(),
        };
        let size = drawn.scene.size;
        let dpi = match shown {
            Shown::Rules => PAGE_DPI[usize::from(is_enlarged)],
            _ => {
                CARD_DPI[usize::from(is_enlarged)]
                    * (POKER.width.0 * POKER.height.0 / (size.width.0 * size.height.0)).sqrt()
            }
        };
        png::of_scene(&self.renderer, &drawn.scene, dpi).map(|bytes| (drawn, bytes))
    }

    /// One picture, large. A card may be called `back` or `rules`, and `kind` then tells them apart.
    pub fn enlarged(&self, name: &str, kind: Option<&str>) -> Result<Option<Vec<u8>>, Problem> {
        let all = self.shown().into_iter().chain([("box".into(), Shown::BoxFront)]);
        let mut named =
            all.filter(|(own, shown)| folded(own) == folded(name) && kind.is_none_or(|kind| kind == shown.kind()));
        named.next().map(|(_, shown)| self.draw(shown, true).map(|(_, bytes)| bytes)).transpose()
    }

    fn picture(&self, name: &str, shown: Shown) -> Result<Value, Problem> {
        let (drawn, bytes) = self.draw(shown, false)?;
        let card = self
            .edition
            .dealt
            .game_deck
            .as_ref()
            .and_then(|deck| if let Shown::Card(card) = shown { deck.cards.get(card) } else { None });
        let element = |guide: &Guide| json!({"name": guide.name, "corners": guide.corners.map(|corner| [corner.x.0, corner.y.0])});
        Ok(json!({
            "name": name,
            "kind": shown.kind(),
            "slots": card.map_or(&[][..], |card| &card.slots),
            "action": card.and_then(|card| card.action.as_ref()).map(|action| action.text.to_string()),
            "description": if let Shown::Card(card) = shown { &self.edition.cards()[card].description } else { "" },
            "width": drawn.scene.size.width.0,
            "height": drawn.scene.size.height.0,
            "elements": drawn.guides.iter().map(element).collect::<Value>(),
            "source": format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes)),
        }))
    }

    /// Every picture is in the one answer, so that the page never shows half of two versions.
    pub fn answer(&self) -> Result<Value, Problem> {
        // The slow ones are drawn first, and shown last.
        let all: Vec<(String, Shown)> =
            [("box".into(), Shown::BoxFront)].into_iter().chain(self.shown().into_iter().rev()).collect();
        let mut pictures: Vec<Value> =
            all.par_iter().with_max_len(1).map(|(name, shown)| self.picture(name, *shown)).collect::<Result<_, _>>()?;
        pictures.reverse();
        let (dealt, box_front) = (&self.edition.dealt, pictures.pop());
        Ok(json!({
            "title": self.edition.fact("title").to_string(),
            // As text, because JavaScript's numbers cannot hold every seed.
            "seed": dealt.seed.to_string(),
            "seeded": self.edition.designed.project.is_seeded(),
            "expansion": dealt.game_deck.as_ref().map_or_else(|| dealt.rows.iter().any(|row| row.set == Set::Expansion), Deck::has_expansion),
            "ink": self.job.settings.ink_friendly,
            "pictures": pictures,
            "box": box_front,
            "guides": self.guides(),
            "visions": COLOR_BLINDNESS.iter().map(|vision| (vision.name, json!(vision.matrix))).collect::<Value>(),
        }))
    }

    /// In millimeters. Only the game has slots and an action box.
    fn guides(&self) -> Value {
        let (designed, card) = (self.edition.designed, self.job.settings.card);
        let (game, boxes) = (designed.project.game(), designed.game_guides(self.edition.facts()));
        let whole = boxes.iter().find_map(|guide| guide.slots).map_or(card.rect(), |area| area.slot_frame);
        let rect =
            |rect: Rect| json!({"x": rect.left.0, "y": rect.top.0, "width": rect.width().0, "height": rect.height().0});
        let slots = game
            .iter()
            .flat_map(|game| &game.slots)
            .map(|slot| json!({"x": slot.center(whole).x.0, "y": slot.center(whole).y.0, "low": slot.low}));
        json!({
            "trim": rect(card.rect()),
            "safe": rect(safe_zone(card)),
            "action": boxes.iter().find(|guide| guide.name == "action").map(|guide| rect(Rect::enclosing(guide.corners))),
            "slots": slots.collect::<Value>(),
            "radius": game.and_then(|game| game.shape_sizes.first()).map_or(0.0, |size| size.0 / 2.0 * POKER.scale_to_fit(card)),
        })
    }
}
