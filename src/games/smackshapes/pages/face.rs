//! A card's face: the ranking, the shapes and the action.

use super::layout::CardLayout;
use super::scatter::scatter;
use super::style::Style;
use crate::draw::paragraph::{Paragraph, TextStyle};
use crate::draw::rich_text::RichText;
use crate::draw::scene::{Item, Scene};
use crate::draw::strokes::Stroke;
use crate::draw::text::Fonts;
use crate::draw::units::{Mm, POKER, Size};
use crate::games::smackshapes::dealer::{Action, Card};
use crate::games::smackshapes::templates::{Effect, Symbol};

const ACTION_TEXT: Mm = Mm(4.7);
/// About 8 points.
const SMALLEST_ACTION_TEXT: Mm = Mm(2.8);

pub fn face(style: Style, card: &Card, size: Size) -> Scene {
    let layout = CardLayout::new(size);
    let mut scene = Scene::new(size);
    let stroke =
        if style.ink_friendly { Stroke::light(Mm(0.34) * layout.scale) } else { Stroke::firm(Mm(0.48) * layout.scale) };
    let stroke = Stroke { wobble: 0.36, ..stroke };
    stroke.boxed(&mut scene, layout.frame(card.action.is_some()), 1);
    ranking(&mut scene, style, &card.ranking, &layout);
    scene.items.extend(scatter(style, card, &layout).into_iter().map(Item::Sprite));
    if let Some(dealt) = &card.action {
        stroke.boxed(&mut scene, layout.action_box, 2);
        action(&mut scene, style, dealt, &layout);
    }
    scene
}

fn ranking(scene: &mut Scene, style: Style, shapes: &[usize], layout: &CardLayout) {
    let strip = layout.ranking;
    Stroke::light(Mm(0.32) * layout.scale).line(scene, [strip.at(0.0, 1.0), strip.at(1.0, 1.0)], 3);
    let pitch = (strip.width() / (shapes.len() as f32 + 0.1)).min(Mm(12.6) * layout.scale);
    let size = (strip.height() * 0.65).min(pitch * 0.62);
    for (place, &shape) in shapes.iter().enumerate() {
        let center = strip.center().shifted(pitch.0 * (place as f32 - (shapes.len() - 1) as f32 / 2.0), 0.0);
        scene.items.push(Item::Sprite(style.shape(shape, None, center, size * style.optical_scale(shape))));
        if place > 0 {
            let (middle, arm) = (center.shifted(pitch.0 / -2.0, 0.0), (size.0 * 0.21).min((pitch - size).0 * 0.3));
            let mark =
                [middle.shifted(-0.8 * arm, -arm), middle.shifted(0.8 * arm, 0.0), middle.shifted(-0.8 * arm, arm)];
            Stroke { pressure: 0.95, wobble: 0.1, ..Stroke::firm(size * 0.08) }.line(scene, mark, 4);
        }
    }
}

fn action(scene: &mut Scene, style: Style, action: &Action, layout: &CardLayout) {
    let symbol = if action.effect == Effect::Add && action.amount < 0 {
        Symbol::Subtract
    } else {
        Symbol::Effect(action.effect)
    };
    let center = layout.action_icon().center().shifted(0.4 * layout.scale, 0.0);
    scene.items.push(Item::Sprite(style.symbol(symbol, center, Mm(7.8) * layout.scale)));
    let lettering = TextStyle::new(ACTION_TEXT * layout.scale).centered();
    let spots = Paragraph::new(&style.kit.fonts, &action.text).draw(scene, layout.action_text(), lettering);
    style.icons(scene, spots);
}

/// Whether an action's text is still readable once it has shrunk to fit a poker card.
pub fn action_fits(fonts: &Fonts, text: &RichText) -> bool {
    Paragraph::new(fonts, text).fitted_size(SMALLEST_ACTION_TEXT, CardLayout::new(POKER).action_text())
        == SMALLEST_ACTION_TEXT
}
