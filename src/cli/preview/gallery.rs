//! What the page shows: the pictures, and where the guides go.

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::draw::color::COLOR_BLINDNESS;
use crate::draw::render::Renderer;
use crate::draw::scene::Scene;
use crate::draw::units::{Mm, POKER, Rect, SAFE_INSET};
use crate::games::smackshapes::pages::{CardLayout, back};
use crate::games::smackshapes::templates::Slot;
use crate::print::pictures::png;
use crate::print::{A4, DEFAULT_MARGIN, Printable};
use crate::project::game::GameDeck;

const CARD_DPI: f32 = 110.0;
const RULES_DPI: f32 = 60.0;

/// A card's id always ends in a number, so these names are free.
const RULES: &str = "rules";
const BACK: &str = "back";

fn scene(game: &GameDeck, name: &str) -> Option<Scene> {
    match name {
        RULES => Some(game.rules(A4, DEFAULT_MARGIN)),
        BACK => Some(back(game.style, POKER, Mm::ZERO)),
        id => game.find(id).ok().map(|card| game.front(card, POKER)),
    }
}

/// One picture, large.
pub fn enlarged(game: &GameDeck, name: &str) -> Option<Vec<u8>> {
    let dpi = if name == RULES { 160.0 } else { 400.0 };
    Some(png::compact(&Renderer::default().picture(&scene(game, name)?, Mm::ZERO, dpi), dpi))
}

/// Every picture is in the one answer, so that the page never shows half of two versions.
pub fn gallery(game: &GameDeck) -> Value {
    let renderer = Renderer::default();
    let picture = |name: &str| {
        let dpi = if name == RULES { RULES_DPI } else { CARD_DPI };
        let bytes = scene(game, name)
            .map(|scene| png::compact(&renderer.picture(&scene, Mm::ZERO, dpi), dpi))
            .unwrap_or_default();
        let card = game.deck.cards.iter().find(|card| card.id == name);
        json!({
            "name": name,
            "kind": card.map_or(name, |_| "card"),
            "slots": card.map_or(&[][..], |card| &card.slots),
            "action": card.and_then(|card| card.action.as_ref()).map(|action| action.text.to_string()),
            "source": format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes)),
        })
    };
    let names: Vec<&str> = [RULES, BACK].into_iter().chain(game.deck.ids()).collect();
    let mut pictures: Vec<Value> = names.into_par_iter().with_max_len(1).map(picture).collect();
    // The slow ones were drawn first, and are shown last.
    pictures[..2].reverse();
    pictures.rotate_left(2);
    json!({
        "title": game.title().to_string(),
        // As text, because JavaScript's numbers cannot hold every seed.
        "seed": game.deck.seed.to_string(),
        "expansion": game.deck.has_expansion(),
        "pictures": pictures,
        "guides": guides(game),
        "visions": COLOR_BLINDNESS.iter().map(|vision| (vision.name, json!(vision.matrix))).collect::<Value>(),
    })
}

/// In millimeters.
fn guides(game: &GameDeck) -> Value {
    let project = &game.style.kit.game;
    let rect =
        |rect: Rect| json!({"x": rect.left.0, "y": rect.top.0, "width": rect.width().0, "height": rect.height().0});
    let slot = |slot: &Slot| json!({"x": slot.center(POKER).x.0, "y": slot.center(POKER).y.0, "low": slot.low});
    json!({
        "trim": rect(POKER.rect()),
        "safe": rect(POKER.rect().inset(SAFE_INSET)),
        "action": rect(CardLayout::new(POKER).action_box),
        "slots": project.slots.iter().map(slot).collect::<Value>(),
        "radius": project.shape_sizes.first().map_or(0.0, |size| size.0 / 2.0),
    })
}
