//! One deal of Smackshapes, with what the game adds to any deck: lists, rules and warnings.

use std::any::Any;
use std::sync::Arc;

use super::bounds::PLAYERS;
use super::check::press_color_warnings;
use super::dealer::GameDeck;
use super::list::{cards_grid, cards_json};
use super::pages::{RulesPage, Sprites, pick_showcase, rules_cards, rules_text};
use super::play::card_name;
use super::play::flaws::flaws;
use super::rows::card_row;
use super::table::write_table;
use super::templates::GameDefinition;
use crate::base::hints::counted;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::list::Lists;
use crate::deck::row::Row;
use crate::draw::color::Rgb;
use crate::draw::press::Press;
use crate::draw::scene::Scene;
use crate::draw::text::RichText;
use crate::draw::units::{Mm, POKER, Point, Size};
use crate::games::built_in::GameDeal;
use crate::layout::{Drawn, Job};
use crate::print::Printable;
use crate::rulebook::TextBlock;

pub struct DealtGame {
    pub game: Arc<GameDefinition>,
    pub deck: GameDeck,
}

/// A slot on one card, as a guide shows it.
#[cfg_attr(not(feature = "page"), expect(dead_code))]
pub struct SlotGuide {
    pub center: Point,
    /// The radius of the smallest shape.
    pub radius: Mm,
    pub is_low: bool,
    pub is_used: bool,
}

impl GameDeal for DealtGame {
    fn rows(&self) -> Vec<Row> {
        self.deck.cards.iter().map(|card| card_row(&self.game, card)).collect()
    }

    fn keep_only(&mut self, cards: &[usize]) {
        self.deck.cards = cards.iter().map(|&card| self.deck.cards[card].clone()).collect();
    }

    fn lists(&self) -> Lists {
        let DealtGame { game, deck } = self;
        Lists { grid: cards_grid(game, deck), json: cards_json(game, deck), csv: write_table(game, deck) }
    }

    fn name(&self, card: usize) -> String {
        card_name(&self.game, &self.deck.cards[card]).to_string()
    }

    fn rules_text(&self) -> Vec<TextBlock> {
        rules_text(&self.game, &self.deck)
    }

    fn description(&self, card: usize) -> String {
        self.deck.cards[card].action.as_ref().map(|action| action.text.to_string()).unwrap_or_default()
    }

    fn showcase(&self, among: &[usize], count: usize) -> Vec<usize> {
        pick_showcase(&self.deck, among, count)
    }

    fn rules_page(
        &self,
        printed: &dyn Printable,
        face: &dyn Fn(usize) -> Scene,
        paper: Size,
        margin: Mm,
        job: &Job,
    ) -> Scene {
        self.rules(printed, job).draw(face, paper, margin)
    }

    fn rules_cards(&self, printed: &dyn Printable, face: &dyn Fn(usize) -> Scene, size: Size, job: &Job) -> Vec<Scene> {
        rules_cards(&self.rules(printed, job), face, size)
    }

    fn flaws(&self) -> Vec<Problem> {
        flaws(&self.game, &self.deck)
    }

    fn press_warnings(&self, press: &Press) -> Vec<Problem> {
        press_color_warnings(&self.game, press)
    }

    fn color_name(&self, color: Rgb) -> Option<String> {
        self.game.colors.iter().find(|known| known.tint.value == color).map(|known| known.name.clone())
    }
}

impl DealtGame {
    /// Downcasts a deal. Returns `None` for a deal of another game.
    pub fn of(deal: &dyn GameDeal) -> Option<&DealtGame> {
        (deal as &dyn Any).downcast_ref()
    }

    fn rules<'a>(&'a self, printed: &'a dyn Printable, job: &Job) -> RulesPage<'a> {
        RulesPage {
            sprites: Sprites {
                game: &self.game,
                assets: &printed.design().assets,
                ink_friendly: job.settings.ink_friendly,
            },
            deck: &self.deck,
            title: printed.fact("title"),
            tagline: printed.fact("tagline"),
            small_print: RichText::joined([printed.fact("credit"), printed.source_label()], " · "),
        }
    }

    /// Returns a guide for every slot, on a card's face as it was drawn.
    pub fn slots(&self, card: usize, face: &Drawn) -> Vec<SlotGuide> {
        let size = face.scene.size;
        let frame = face.guides.iter().find_map(|guide| guide.slots).map_or(size.rect(), |area| area.slot_frame);
        let radius =
            self.game.shape_sizes.first().map_or(Mm::ZERO, |smallest| *smallest / 2.0 * POKER.scale_to_fit(size));
        let guides = self.game.slots.iter().enumerate().map(|(i, slot)| SlotGuide {
            center: slot.center(frame),
            radius,
            is_low: slot.low,
            is_used: self.deck.cards[card].slots.contains(&i),
        });
        guides.collect()
    }

    /// Refuses cards that no players could have turned up together.
    pub fn check_round(&self, round: &[usize]) -> Result<(), Problem> {
        for (seat, &place) in round.iter().enumerate() {
            let unknown = || {
                let message = message!("unknown-card-place", "this deck has no card {place}", place);
                Problem::new(message, "cards count from 0")
            };
            let card = self.deck.cards.get(place).ok_or_else(unknown)?;
            if round[..seat].contains(&place) {
                let message = message!("repeated-card", "the card `{card}` is repeated", card = card.id);
                return Err(Problem::new(message, "the deck has each card once, so name it once"));
            }
        }
        if !PLAYERS.contains(&round.len()) {
            let (fewest, most) = PLAYERS.into_inner();
            let count = counted(round.len(), "card");
            let message = message!(
                "bad-round-size",
                "a round has {fewest} to {most} cards, and this one has {count}",
                fewest,
                most,
                count
            );
            return Err(Problem::new(message, "name one card for each player, the start player's first"));
        }
        Ok(())
    }
}
