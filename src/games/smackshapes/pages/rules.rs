//! The rules page, with worked rounds from the deck itself.

use std::sync::Arc;

use super::face::face;
use super::style::Style;
use crate::draw::color::{ACCENT, HIGHLIGHT, Rgb};
use crate::draw::paragraph::{TextStyle, label};
use crate::draw::rich_text::RichText;
use crate::draw::scene::{Item, Placed, Scene, Sprite};
use crate::draw::strokes::{Stroke, rounded};
use crate::draw::units::{Mm, POKER, Rect, Size};
use crate::games::smackshapes::dealer::Deck;
use crate::games::smackshapes::play::examples::{Lesson, examples};
use crate::games::smackshapes::play::{Referee, reasons};
use crate::games::smackshapes::templates::{Effect, Symbol};
use crate::games::smackshapes::words::GameWord;
use crate::print::column::{BODY, Column, one_page};

const WINNER: Rgb = Rgb([214, 48, 24]);

struct Example {
    title: GameWord,
    faces: Vec<Arc<Scene>>,
    winner: usize,
    reasons: RichText,
}

/// `edition` names the deal, such as "seed 7".
pub fn rules(style: Style, deck: &Deck, edition: &RichText, paper: Size, margin: Mm) -> Scene {
    let words = &style.kit.game.words;
    let (base, expansion): (Vec<_>, Vec<_>) = worked_rounds(style, deck)
        .partition(|example| matches!(example.title, GameWord::ByShapeTitle | GameWord::ByNumberTitle));
    one_page(paper, margin, |width| {
        let mut page = Column::new(&style.kit.fonts, width);
        let room = page.masthead(
            &words.get(GameWord::Title),
            &RichText::joined([words.get(GameWord::Tagline), words.get(GameWord::Players)], " "),
        );
        parade(&mut page.scene, style, room);
        basics(&mut page, style);
        examples_row(&mut page, style, &base);
        if deck.has_expansion() {
            actions(&mut page, style);
            examples_row(&mut page, style, &expansion);
        }
        page.small_print(&RichText::joined([words.get(GameWord::Credit), edition.clone()], " · "));
        page.scene
    })
}

fn worked_rounds<'a>(style: Style<'a>, deck: &'a Deck) -> impl Iterator<Item = Example> + 'a {
    let referee = Referee::new(deck);
    examples(deck, &referee).into_iter().map(move |(lesson, round)| Example {
        title: match lesson {
            Lesson::Shape => GameWord::ByShapeTitle,
            Lesson::Number => GameWord::ByNumberTitle,
            Lesson::Inversion => GameWord::ByInversionTitle,
            Lesson::Action => GameWord::ByActionTitle,
        },
        faces: round.iter().map(|&card| Arc::new(face(style, &deck.cards[card], POKER))).collect(),
        winner: referee.judge(&round),
        reasons: RichText::joined(reasons(&style.kit.game, deck, &referee, &round), " "),
    })
}

/// Every shape in a row, for decoration.
fn parade(scene: &mut Scene, style: Style, room: Rect) {
    let (shapes, colors) = (style.kit.game.shapes.len(), style.kit.game.colors.len());
    let size = (room.width() / shapes as f32 * 0.76).min(Mm(14.0));
    for shape in 0..shapes {
        let lean = [-1.0, 1.0][shape % 2];
        let center = room.at((shape as f32 + 0.5) / shapes as f32, 0.5 + 0.07 * lean);
        scene.items.push(Item::Sprite(Sprite {
            turn: 9.0 * lean,
            ..style.shape(shape, Some(shape % colors), center, size * style.optical_scale(shape))
        }));
    }
}

fn basics(page: &mut Column, style: Style) {
    let words = &style.kit.game.words;
    let [mut left, mut right] = page.halves();
    for (title, steps) in [(GameWord::SetupTitle, GameWord::Setup), (GameWord::RoundTitle, GameWord::Round)] {
        left.heading(&words.get(title));
        left.numbered(&words.lines(steps));
        left.take(Mm(1.5));
    }

    const PADDING: Mm = Mm(3.5);
    let mut winner = Column::new(&style.kit.fonts, right.width() - PADDING * 2.0);
    winner.heading(&words.get(GameWord::WinnerTitle));
    winner.numbered(&words.lines(GameWord::Winner));
    let room = right.take(winner.scene.size.height + PADDING * 1.5);
    if !style.ink_friendly {
        right.scene.fill(room.corners(), HIGHLIGHT);
    }
    Stroke::firm(Mm(0.5)).boxed(&mut right.scene, room, 7);
    right.scene.place(Placed::new(winner.scene, room.center()));
    right.take(Mm(3.5));
    right.heading(&words.get(GameWord::EndTitle));
    right.text(&words.get(GameWord::End), TextStyle::new(BODY));
    page.pair([left.scene, right.scene]);
}

/// The order of actions, beside the icons that the cards show.
fn actions(page: &mut Column, style: Style) {
    let words = &style.kit.game.words;
    let line = page.take(Mm(3.5));
    Stroke::light(Mm(0.4)).line(&mut page.scene, [line.at(0.0, 0.3), line.at(1.0, 0.3)], 8);
    page.heading(&words.get(GameWord::ActionsTitle));
    page.text(&words.get(GameWord::Actions), TextStyle::new(BODY));
    let steps: [(GameWord, &[Symbol]); 6] = [
        (GameWord::Ignore, &[Symbol::Effect(Effect::Ignore)]),
        (GameWord::Trump, &[Symbol::Effect(Effect::Trump)]),
        (GameWord::Inversion, &[Symbol::Swatch; 2]),
        (GameWord::Reverse, &[Symbol::Effect(Effect::ReverseShapes), Symbol::Effect(Effect::ReverseNumbers)]),
        (GameWord::Add, &[Symbol::Effect(Effect::Add), Symbol::Subtract]),
        (GameWord::Stunt, &[Symbol::Effect(Effect::None)]),
    ];
    let mut halves = page.halves();
    for (i, (word, symbols)) in steps.into_iter().enumerate() {
        let column = &mut halves[i / 3];
        let spot = column.item(&words.get(word), Size::mm(16.5, 5.4));
        if word != GameWord::Stunt {
            column.ringed_number(i + 1, Rect { right: spot.left + Mm(4.6), ..spot });
        }
        for (k, &symbol) in symbols.iter().enumerate() {
            let center = spot.at(0.0, 0.5).shifted(11.2 + 5.4 * (k as f32 - (symbols.len() - 1) as f32 / 2.0), 0.0);
            let sprite = if symbol == Symbol::Swatch {
                style.swatch(0, center, Mm(5.0))
            } else {
                style.symbol(symbol, center, Mm(5.0))
            };
            column.scene.items.push(Item::Sprite(sprite));
        }
    }
    page.pair(halves.map(|half| half.scene));
}

fn examples_row(page: &mut Column, style: Style, examples: &[Example]) {
    let mut halves = page.halves();
    for (column, example) in halves.iter_mut().zip(examples) {
        worked_round(column, style, example);
    }
    page.take(Mm(1.5));
    page.pair(halves.map(|half| half.scene));
}

fn worked_round(column: &mut Column, style: Style, example: &Example) {
    let (fonts, words) = (&style.kit.fonts, &style.kit.game.words);
    column.text(&words.get(example.title), TextStyle::new(Mm(4.6)).bold());
    let pitch = (column.width() / 3.0).min(Mm(28.0));
    let scale = (pitch - Mm(3.5)) / POKER.width;
    let row = column.take(POKER.height * scale + Mm(1.0));
    let captions = column.take(Mm(4.8));
    for (seat, face) in example.faces.iter().enumerate() {
        let card = Rect::new(row.at(0.0, 0.0).shifted(pitch.0 * seat as f32 + 0.6, 0.4), POKER * scale);
        column.scene.rule(rounded(card, Mm(1.4)), Mm(0.18), Rgb::GRAY);
        column.scene.place(Placed::new(face.clone(), card.center()).scaled(scale));
        let mut caption = Vec::new();
        if seat == 0 {
            caption.push(words.get(GameWord::StartPlayer));
        }
        if seat == example.winner {
            caption.push(words.get(GameWord::Wins));
            Stroke { pressure: 1.0, wobble: 0.15, ..Stroke::firm(Mm(0.75)) }.colored(WINNER).boxed(
                &mut column.scene,
                card.inset(Mm(-0.2)),
                9,
            );
        }
        let lettering =
            TextStyle::new(Mm(3.9)).centered().colored(if seat == example.winner { WINNER } else { ACCENT });
        label(
            &mut column.scene,
            fonts,
            &RichText::joined(caption, ", "),
            Rect { left: card.left, right: card.right, ..captions },
            lettering,
        );
    }
    let spots = column.text(&example.reasons, TextStyle::new(Mm(3.7)));
    style.icons(&mut column.scene, spots);
}
