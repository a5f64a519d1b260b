//! Draws the balance as a bar chart, with one row of bars for each player count. Lengths are millimeters.

use super::sprites::Sprites;
use crate::draw::color::Rgb;
use crate::draw::lettering::{TextStyle, label};
use crate::draw::scene::{Item, Scene};
use crate::draw::strokes::Stroke;
use crate::draw::text::RichText;
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::games::smackshapes::dealer::GameDeck;
use crate::games::smackshapes::play::balance::Balance;
use crate::games::smackshapes::templates::{Aspect, AspectValue};
use crate::games::smackshapes::words::GameWord;

const MIN_WIDTH: f32 = 150.0;
const MARGIN: f32 = 8.0;
const TITLE: TextStyle = TextStyle::new(Mm(8.0)).bold();
const LEGEND: TextStyle = TextStyle::new(Mm(4.4)).colored(Rgb::GRAY);
/// A band is a top and a height.
const TITLE_BAND: [f32; 2] = [5.0, 11.0];
const LEGEND_BAND: [f32; 2] = [15.5, 6.0];
const HEAD_HEIGHT: f32 = 28.0;

const ROW_HEIGHT: f32 = 40.0;
const TALLEST_BAR: f32 = 23.0;
/// The distance from a row's top to the ground that its bars stand on.
const GROUND_DEPTH: f32 = 24.0;
const PLAYERS: TextStyle = TextStyle::new(Mm(5.2));
/// The room for the player count, relative to the page's left edge and the row's ground.
const PLAYERS_ROOM: Rect = Rect::mm(MARGIN, -16.0, 21.0, 12.0);
const FIRST_BAR: f32 = 32.0;
const PITCH: f32 = 10.0;
const BAR_WIDTH: f32 = 7.0;
const NEUTRAL: Rgb = Rgb([214, 220, 228]);
const BAR_EDGE: Stroke = Stroke::firm(Mm(0.3));
const BAR_HAND: u32 = 11;
const GROUND: Stroke = Stroke::firm(Mm(0.45));
const GROUND_HAND: u32 = 10;
const FAIR_LINE_WIDTH: Mm = Mm(0.3);

const SHARE: TextStyle = TextStyle::new(Mm(3.4)).centered();
/// The room for a percentage, relative to the middle of a bar's top.
const SHARE_ROOM: Rect = Rect::mm(-PITCH / 2.0, -5.2, PITCH, 4.8);
/// The room for a bar's label, relative to the middle of its foot.
const NAME_ROOM: Rect = Rect::mm(-PITCH / 2.0, 1.1, PITCH, 7.0);
const NAME_SIZE: Mm = Mm(5.5);

pub fn balance_chart(sprites: Sprites, deck: &GameDeck, balances: &[Balance]) -> Scene {
    let game = sprites.game;
    let fonts = &sprites.assets.fonts;
    let groups = |balance: &Balance| {
        [Aspect::Shape, Aspect::Color, Aspect::Number].map(|aspect| (aspect, balance.wins_by(game, deck, aspect)))
    };
    let bars = balances.first().map_or(0, |balance| groups(balance).iter().map(|(_, wins)| wins.len() + 1).sum());
    let width = (FIRST_BAR + PITCH * bars as f32).max(MIN_WIDTH);
    let mut scene = Scene::new(Size::mm(width, HEAD_HEIGHT + ROW_HEIGHT * balances.len() as f32));
    let band = |[top, height]: [f32; 2]| Rect::mm(MARGIN, top, width - 2.0 * MARGIN, height);
    let title = game
        .words
        .fill(GameWord::ChartTitle, &[("seed", RichText::of(deck.seed)), ("cards", RichText::of(deck.cards.len()))]);
    label(&mut scene, fonts, &title, band(TITLE_BAND), TITLE);
    label(&mut scene, fonts, &game.words.get(GameWord::ChartFair), band(LEGEND_BAND), LEGEND);

    // All rows share one scale, so that they can be compared.
    let shares = balances.iter().flat_map(|balance| {
        groups(balance).into_iter().flat_map(|(_, wins)| wins).map(|(_, won)| balance.percent(won))
    });
    let per_point = TALLEST_BAR / shares.fold(1.0, f64::max) as f32;
    for (row, balance) in balances.iter().enumerate() {
        let ground = HEAD_HEIGHT + GROUND_DEPTH + ROW_HEIGHT * row as f32;
        let players = game.words.fill(GameWord::ChartPlayers, &[("players", RichText::of(balance.players))]);
        label(&mut scene, fonts, &players, PLAYERS_ROOM.moved(Point::mm(0.0, ground)), PLAYERS);
        let mut left = FIRST_BAR;
        for (aspect, wins) in groups(balance) {
            let fair = 100.0 / wins.len() as f32 * per_point;
            let span = Rect::mm(left, ground - fair, PITCH * wins.len() as f32, fair);
            for (value, won) in wins {
                let height = balance.percent(won) as f32 * per_point;
                bar(
                    &mut scene,
                    sprites,
                    (aspect, value),
                    Rect::mm(left + (PITCH - BAR_WIDTH) / 2.0, ground - height, BAR_WIDTH, height),
                );
                let above = SHARE_ROOM.moved(Point::mm(left + PITCH / 2.0, ground - height.max(fair)));
                label(&mut scene, fonts, &RichText::of(format!("{:.1}%", balance.percent(won))), above, SHARE);
                left += PITCH;
            }
            scene.dashed([span.at(0.0, 0.0), span.at(1.0, 0.0)], FAIR_LINE_WIDTH, Rgb::GRAPHITE);
            GROUND.line(&mut scene, [span.at(0.0, 1.0), span.at(1.0, 1.0)], GROUND_HAND);
            left += PITCH;
        }
    }
    scene
}

/// Draws one bar, with its shape, color or number below it.
fn bar(scene: &mut Scene, sprites: Sprites, (aspect, value): AspectValue, rect: Rect) {
    scene.fill(rect.corners(), if aspect == Aspect::Color { sprites.game.colors[value].tint.value } else { NEUTRAL });
    BAR_EDGE.boxed(scene, rect, BAR_HAND);
    let below = NAME_ROOM.moved(rect.at(0.5, 1.0));
    match aspect {
        Aspect::Shape => scene.items.extend(sprites.shape(value, None, below.center(), NAME_SIZE).map(Item::Picture)),
        Aspect::Color => scene.items.extend(sprites.swatch(value, below.center(), NAME_SIZE).map(Item::Picture)),
        Aspect::Number => {
            label(scene, &sprites.assets.fonts, &RichText::of(value), below, TextStyle::new(NAME_SIZE).centered())
        }
    }
}
