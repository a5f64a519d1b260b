//! Implements `BuiltInGame` for Smackshapes.

use std::any::Any;
use std::sync::Arc;

use super::bounds::MAX_GAME_CARDS;
use super::check::{Trial, check_art, check_game};
use super::dealer::{GameCard, GameDeck, deal, deal_without_slots};
use super::dealt::DealtGame;
use super::play::even::make_even;
use super::play::fair::{even_seed, fair_seed};
use super::rows::{game_facts, game_lookups};
use super::table::GameTable;
use super::templates::{GAME_KEYS, GameDefinition, LANGUAGE_SECTIONS, check_consistency};
use super::words::GameWord;
use crate::base::message::message;
use crate::base::problem::{Place, Problem};
use crate::base::report::Report;
use crate::base::toml_file::Table;
use crate::deck::field::{Field, Record};
use crate::deck::lookup::Lookups;
use crate::deck::row::Set;
use crate::deck::table::NamedTable;
use crate::deck::words::Words;
use crate::draw::art::Pictures;
use crate::games::built_in::{BuiltInGame, FoundSeed, GameDeal, GameEntry};
use crate::layout::{Design, check_words};

pub const ENTRY: GameEntry = GameEntry {
    name: "smackshapes",
    title: "Smackshapes",
    keys: &GAME_KEYS,
    language_sections: &LANGUAGE_SECTIONS,
    words: GameWord::KEYS,
    title_word: GameWord::KEYS[GameWord::Title as usize],
    max_cards: MAX_GAME_CARDS,
    read: |folder, top, words, report| {
        let is_even = top.get("even").and_then(|even| even.flag()).unwrap_or(false);
        Box::new(Smackshapes { game: Arc::new(GameDefinition::read(folder, top, words, report)), table: None, is_even })
    },
};

struct Smackshapes {
    game: Arc<GameDefinition>,
    /// The card table that replaces the dealer, if the project has one.
    table: Option<GameTable>,
    /// Whether the project asks for even rankings.
    is_even: bool,
}

/// Returns a built-in game's definition, or `None` if the game is not Smackshapes.
pub fn templates_of(game: &dyn BuiltInGame) -> Option<&GameDefinition> {
    (game as &dyn Any).downcast_ref::<Smackshapes>().map(|found| &*found.game)
}

/// Returns the cards of a card table, or none if there is no table.
fn cards_of(table: Option<&dyn GameDeal>) -> &[GameCard] {
    table.and_then(DealtGame::of).map_or(&[], |dealt| &dealt.deck.cards)
}

impl BuiltInGame for Smackshapes {
    fn entry(&self) -> &'static GameEntry {
        &ENTRY
    }

    fn custom_word_places(&self) -> Vec<&Place> {
        let shapes = self.game.shapes.iter().map(|shape| (&shape.name, &shape.word.plain));
        let colors = self.game.colors.iter().map(|color| (&color.name, &color.word.plain));
        shapes.chain(colors).filter(|(name, word)| **name != word.value).map(|(_, word)| &word.place).collect()
    }

    fn translate(&mut self, language: &Table, words: &Words) -> Vec<Place> {
        let game = Arc::make_mut(&mut self.game);
        game.words = words.clone();
        game.translate(language)
    }

    fn translation_edits(&self, translated: &dyn BuiltInGame) -> Vec<(Place, String)> {
        self.game.translation_edits(templates_of(translated).expect("a translation is of the same game"))
    }

    fn finish_reading(&mut self, tables: &[NamedTable], report: &Report) {
        check_consistency(&self.game, report);
        if let Some((_, place)) = tables.get(1) {
            let message = message!("game-with-several-tables", "the game takes its cards from one table");
            report.add(Problem::new(message, "remove the others").at(place));
        }
        if let Some((file, place)) = tables.first() {
            self.table = report.keep(GameTable::read(file).map_err(|problem| problem.at(place)));
        }
    }

    fn lookups(&self) -> Lookups {
        game_lookups(&self.game)
    }

    fn facts(&self) -> Vec<(&'static str, Field)> {
        game_facts(&self.game)
    }

    fn has_table(&self) -> bool {
        self.table.is_some()
    }

    fn has_expansion(&self) -> bool {
        self.has_table() || !self.game.numbers.expansion.is_empty()
    }

    fn is_even(&self) -> bool {
        self.is_even
    }

    fn deal(&self, seed: u64, sets: Option<&[Set]>, is_even: bool, report: &Report) -> Box<dyn GameDeal> {
        let mut deck = match (&self.table, sets.unwrap_or(&[Set::Base])) {
            (Some(table), _) => GameDeck { seed, cards: table.cards(&self.game, seed, report) },
            (None, sets) if is_even && sets.contains(&Set::Expansion) => {
                let mut whole = deal(&self.game, seed, &Set::ALL);
                if let Some(warning) = make_even(&self.game, &mut whole) {
                    report.add(warning);
                }
                whole
            }
            (None, sets) => deal(&self.game, seed, sets),
        };
        deck.cards.retain(|card| sets.is_none_or(|sets| sets.contains(&card.set)));
        Box::new(DealtGame { game: self.game.clone(), deck })
    }

    fn fair_seed(&self, first: u64, is_even: bool) -> FoundSeed {
        let deal = |seed| match &self.table {
            Some(table) => GameDeck { seed, cards: table.cards(&self.game, seed, &Report::default()) },
            None => deal_without_slots(&self.game, seed, &Set::ALL),
        };
        if is_even { even_seed(&self.game, first, deal) } else { fair_seed(&self.game, first, deal) }
    }

    fn check_art(&self, table: Option<&dyn GameDeal>, pictures: &Pictures, report: &Report) {
        check_art(&self.game, cards_of(table), pictures, report);
    }

    fn check_design(
        &self,
        table: Option<&dyn GameDeal>,
        design: &Design,
        lookups: &Lookups,
        facts: &Record,
        report: &Report,
    ) {
        let trial = Trial { game: &self.game, design, lookups, facts };
        check_words(&design.assets.fonts, &self.game.words, GameWord::KEYS, report);
        if let Some(row) = trial.row(None) {
            design.check_names(0, &[row], facts, report);
        }
        check_game(&trial, cards_of(table), report);
    }
}
