//! Draws an example round from the deck itself, with its winner marked and the referee's reasons.

use std::sync::Arc;

use super::sprites::Sprites;
use crate::draw::color::{ACCENT, Rgb};
use crate::draw::cut_card::trimmed;
use crate::draw::lettering::{TextStyle, label};
use crate::draw::outline::Outline;
use crate::draw::scene::{Item, Line, Placed, Scene};
use crate::draw::strokes::Stroke;
use crate::draw::text::RichText;
use crate::draw::units::{Mm, POKER, Point, Rect};
use crate::games::smackshapes::dealer::GameDeck;
use crate::games::smackshapes::play::examples::{Lesson, examples};
use crate::games::smackshapes::play::{Referee, brief_reasons};
use crate::games::smackshapes::templates::GameDefinition;
use crate::games::smackshapes::words::GameWord;
use crate::print::column::TextColumn;

const WINNER: Rgb = Rgb([214, 48, 24]);
const WINNER_BOX: Stroke = Stroke { pressure: 1.0, wobble: 0.15, ..Stroke::firm(Mm(0.75)) }.colored(WINNER);
const WINNER_CLEARANCE: Mm = Mm(0.2);
const WINNER_HAND: u32 = 9;
const TITLE: TextStyle = TextStyle::new(Mm(4.6)).bold();
const CAPTION: TextStyle = TextStyle::new(Mm(3.9)).centered();
const CAPTION_HEIGHT: Mm = Mm(4.8);
const REASONS: TextStyle = TextStyle::new(Mm(3.7));

const SEATS: f32 = 3.0;
const WIDEST_SEAT: Mm = Mm(25.0);
const BETWEEN_CARDS: Mm = Mm(3.5);
/// The winner's box reaches past its card, and needs this much room.
const CARD_SHIFT: Point = Point::mm(0.6, 0.4);
const UNDER_CARDS: Mm = Mm(1.0);
const CARD_RADIUS: Mm = Mm(1.4);
const CARD_EDGE: Mm = Mm(0.18);

pub struct WorkedRound {
    lesson: Lesson,
    faces: Vec<Arc<Scene>>,
    winner: usize,
    reasons: RichText,
}

impl WorkedRound {
    /// Returns one round for each lesson that the deck can teach. `face` draws a card.
    pub fn all(game: &GameDefinition, deck: &GameDeck, face: &dyn Fn(usize) -> Scene) -> Vec<WorkedRound> {
        let referee = Referee::new(deck);
        let work = |(lesson, round): (Lesson, Vec<usize>)| WorkedRound {
            lesson,
            faces: round.iter().map(|&card| Arc::new(face(card))).collect(),
            winner: referee.judge(&round),
            reasons: brief_reasons(game, deck, &referee, &round),
        };
        examples(deck, &referee).into_iter().map(work).collect()
    }

    pub fn is_of_base_game(&self) -> bool {
        matches!(self.lesson, Lesson::Shape | Lesson::Number)
    }

    pub fn draw(&self, column: &mut TextColumn, sprites: Sprites) {
        let words = &sprites.game.words;
        let title = match self.lesson {
            Lesson::Shape => GameWord::ByShapeTitle,
            Lesson::Number => GameWord::ByNumberTitle,
            Lesson::Inversion => GameWord::ByInversionTitle,
            Lesson::Action => GameWord::ByActionTitle,
        };
        column.text(&words.get(title), TITLE);
        let pitch = (column.width() / SEATS).min(WIDEST_SEAT);
        let size = self.faces[0].size;
        // A tall card is no taller here than a poker card, so that the page stays as it is.
        let scale = size.scale_to_fit(POKER * ((pitch - BETWEEN_CARDS) / POKER.width));
        let row = column.take(size.height * scale + UNDER_CARDS);
        let captions = column.take(CAPTION_HEIGHT);
        for (seat, face) in self.faces.iter().enumerate() {
            let corner = row.at(0.0, 0.0).shifted(pitch.0 * seat as f32, 0.0) + CARD_SHIFT;
            let card = column.in_reading_direction(Rect::new(corner, size * scale));
            let wins = seat == self.winner;
            column.scene.place(Placed::new(trimmed(face.clone(), CARD_RADIUS / scale), card.center()).scaled(scale));
            let outline = Outline::rectangle(card, CARD_RADIUS);
            column.scene.items.push(Item::Line(Line {
                outline,
                width: CARD_EDGE,
                color: Rgb::GRAY,
                dash: None,
                has_sharp_corners: false,
            }));
            if wins {
                WINNER_BOX.boxed(&mut column.scene, card.inset(-WINNER_CLEARANCE), WINNER_HAND);
            }
            let caption = [(seat == 0, GameWord::StartPlayer), (wins, GameWord::Wins)];
            let caption = RichText::joined(
                caption.into_iter().filter(|(applies, _)| *applies).map(|(_, word)| words.get(word)),
                ", ",
            );
            let room = Rect { left: card.left, right: card.right, ..captions };
            label(
                &mut column.scene,
                &sprites.assets.fonts,
                &caption,
                room,
                CAPTION.colored(if wins { WINNER } else { ACCENT }),
            );
        }
        let spots = column.text(&self.reasons, REASONS);
        sprites.icons(&mut column.scene, spots);
    }
}
