//! The balance as a bar chart: one row of bars for each player count.

use super::style::Style;
use crate::draw::color::Rgb;
use crate::draw::paragraph::{TextStyle, label};
use crate::draw::rich_text::RichText;
use crate::draw::scene::{Item, Scene};
use crate::draw::strokes::Stroke;
use crate::draw::units::{Mm, Rect, Size};
use crate::games::smackshapes::dealer::Deck;
use crate::games::smackshapes::play::balance::Balance;
use crate::games::smackshapes::templates::Aspect;
use crate::games::smackshapes::words::GameWord;

const PITCH: f32 = 10.0;
const ROW: f32 = 40.0;
const TALLEST: f32 = 23.0;
const LEFT: f32 = 32.0;
const NEUTRAL: Rgb = Rgb([214, 220, 228]);

pub fn chart(style: Style, deck: &Deck, balances: &[Balance]) -> Scene {
    let (game, fonts) = (&style.kit.game, &style.kit.fonts);
    let groups = |balance: &Balance| {
        [Aspect::Shape, Aspect::Color, Aspect::Number].map(|aspect| (aspect, balance.wins_by(game, deck, aspect)))
    };
    let bars = balances.first().map_or(0, |balance| groups(balance).iter().map(|(_, wins)| wins.len() + 1).sum());
    let mut scene = Scene::new(Size::mm((LEFT + PITCH * bars as f32).max(150.0), 28.0 + ROW * balances.len() as f32));
    let width = scene.size.width.0 - 16.0;
    let title = game
        .words
        .fill(GameWord::ChartTitle, &[("seed", RichText::of(deck.seed)), ("cards", RichText::of(deck.cards.len()))]);
    label(&mut scene, fonts, &title, Rect::mm(8.0, 5.0, width, 11.0), TextStyle::new(Mm(8.0)).bold());
    label(
        &mut scene,
        fonts,
        &game.words.get(GameWord::ChartFair),
        Rect::mm(8.0, 15.5, width, 6.0),
        TextStyle::new(Mm(4.4)).colored(Rgb::GRAY),
    );

    // One scale for all rows, so that they can be compared.
    let shares = balances.iter().flat_map(|balance| {
        groups(balance).into_iter().flat_map(|(_, wins)| wins).map(|(_, won)| balance.percent(won))
    });
    let per_point = TALLEST / shares.fold(1.0, f64::max) as f32;
    for (row, balance) in balances.iter().enumerate() {
        let ground = 29.0 + TALLEST + ROW * row as f32;
        let players = game.words.fill(GameWord::ChartPlayers, &[("players", RichText::of(balance.players))]);
        label(&mut scene, fonts, &players, Rect::mm(8.0, ground - 16.0, LEFT - 11.0, 12.0), TextStyle::new(Mm(5.2)));
        let mut left = LEFT;
        for (aspect, wins) in groups(balance) {
            let fair = 100.0 / wins.len() as f32 * per_point;
            let span = Rect::mm(left, ground - fair, PITCH * wins.len() as f32, fair);
            for (value, won) in wins {
                let height = balance.percent(won) as f32 * per_point;
                bar(&mut scene, style, (aspect, value), Rect::mm(left + 1.5, ground - height, PITCH - 3.0, height));
                let above = Rect::mm(left, ground - height.max(fair) - 5.2, PITCH, 4.8);
                label(
                    &mut scene,
                    fonts,
                    &RichText::of(format!("{:.1}%", balance.percent(won))),
                    above,
                    TextStyle::new(Mm(3.4)).centered(),
                );
                left += PITCH;
            }
            scene.dashed([span.at(0.0, 0.0), span.at(1.0, 0.0)], Mm(0.3), Rgb::GRAPHITE);
            Stroke::firm(Mm(0.45)).line(&mut scene, [span.at(0.0, 1.0), span.at(1.0, 1.0)], 10);
            left += PITCH;
        }
    }
    scene
}

fn bar(scene: &mut Scene, style: Style, (aspect, value): (Aspect, usize), rect: Rect) {
    scene.fill(rect.corners(), if aspect == Aspect::Color { style.kit.game.colors[value].tint.value } else { NEUTRAL });
    Stroke::firm(Mm(0.3)).boxed(scene, rect, 11);
    let below = Rect::around(rect.at(0.5, 1.0).shifted(0.0, 4.6), Size::mm(PITCH, 7.0));
    match aspect {
        Aspect::Shape => scene.items.push(Item::Sprite(style.shape(value, None, below.center(), Mm(5.5)))),
        Aspect::Color => scene.items.push(Item::Sprite(style.swatch(value, below.center(), Mm(5.5)))),
        Aspect::Number => {
            label(scene, &style.kit.fonts, &RichText::of(value), below, TextStyle::new(Mm(5.5)).centered())
        }
    }
}
