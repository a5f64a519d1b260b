//! The rows that a project gives for one seed.

use super::open::{CardSource, ProjectSource};
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::deck::deal::deal_rows;
use crate::deck::facts::{DECK, LOOKUP, deck_fact};
use crate::deck::field::{Field, Record};
use crate::deck::ids::{assign_ids, find_in_set};
use crate::deck::row::{Row, Set};
use crate::games::smackshapes::dealer::{GameDeck, deal, deal_without_slots};
use crate::games::smackshapes::dealt::DealtGame;
use crate::games::smackshapes::play::fair::{FairSeed, fair_seed};
use crate::games::smackshapes::rows::{card_row, game_facts};

const DEFAULT_TITLE: &str = "Cards";

#[derive(Clone, Default)]
pub struct Selection {
    /// `None` for the project's own.
    pub seed: Option<u64>,
    /// `None` for the base set and every row of a table.
    pub sets: Option<Vec<Set>>,
}

pub struct DealtRows {
    pub seed: u64,
    pub rows: Vec<Row>,
    /// The same cards as the game knows them.
    pub game_deck: Option<GameDeck>,
    /// `deck` and `lookup`, as layouts see them.
    pub facts: Record,
    pub warnings: Vec<Problem>,
}

impl ProjectSource {
    pub fn deal(&self, selection: &Selection) -> Result<DealtRows> {
        let report = Report::default();
        let mut dealt = self.deal_noting(selection, &report);
        dealt.warnings = [self.warnings.clone(), report.finish()?].concat();
        if dealt.rows.is_empty() {
            let problem = match selection.sets.as_deref() {
                Some([Set::Expansion]) => {
                    let message = message!("no-expansion-cards", "this deck has no expansion cards");
                    Problem::new(message, "ask for its other cards too, or add some").about(&["only-expansion"])
                }
                _ => {
                    let message = message!("only-expansion-cards", "this deck has only expansion cards");
                    Problem::new(message, "add the expansion").about(&["expansion"])
                }
            };
            return Err(problem.into());
        }
        Ok(dealt)
    }

    pub(super) fn deal_noting(&self, selection: &Selection, report: &Report) -> DealtRows {
        let seed = selection.seed.unwrap_or(self.settings.seed);
        let (dealt_sets, table_sets) =
            (selection.sets.as_deref().unwrap_or(&[Set::Base]), selection.sets.as_deref().unwrap_or(&Set::ALL));
        let (rows, game_deck) = match &self.source {
            CardSource::Game { game, table } => {
                let mut deck = match table {
                    Some(table) => GameDeck { seed, cards: table.cards(game, seed, report) },
                    None => deal(game, seed, dealt_sets),
                };
                deck.cards.retain(|card| table_sets.contains(&card.set));
                let mut rows: Vec<Row> = deck.cards.iter().map(|card| card_row(game, card)).collect();
                self.lookups.apply(&mut rows, report);
                (rows, Some(deck))
            }
            CardSource::Own { table, recipes } => {
                let mut rows = table.rows.clone();
                rows.append(&mut deal_rows(recipes, seed));
                assign_ids(&mut rows);
                self.lookups.apply(&mut rows, report);
                fill_in_fields(&mut rows);
                let mut sets = std::iter::repeat_n(table_sets, table.rows.len()).chain(std::iter::repeat(dealt_sets));
                rows.retain(|row| sets.next().is_some_and(|sets| sets.contains(&row.set)));
                (rows, None)
            }
        };
        DealtRows { facts: self.facts(seed, rows.len()), seed, rows, game_deck, warnings: Vec::new() }
    }

    /// The first seed from `first` on that deals the game fairly. For another deck, any seed will do.
    pub fn fair_seed(&self, first: u64) -> FairSeed {
        let CardSource::Game { game, table } = &self.source else { return FairSeed { seed: first, warning: None } };
        fair_seed(game, first, |seed| match table {
            Some(table) => GameDeck { seed, cards: table.cards(game, seed, &Report::default()) },
            None => deal_without_slots(game, seed, &Set::ALL),
        })
    }

    /// The game with its cards, unless this is a deck of its own.
    pub fn game_in<'a>(&'a self, dealt: &'a DealtRows) -> Option<DealtGame<'a>> {
        Some(DealtGame { game: self.game()?, deck: dealt.game_deck.as_ref()? })
    }

    pub fn title(&self) -> String {
        deck_fact(&self.facts(self.settings.seed, 0), "title").to_string()
    }

    pub(super) fn facts(&self, seed: u64, count: usize) -> Record {
        let mut deck = vec![
            ("title", Field::text(DEFAULT_TITLE)),
            ("tagline", Field::Blank),
            ("credit", Field::Blank),
            ("seed", Field::whole(seed)),
            ("count", Field::whole(count as u64)),
        ];
        deck.extend(self.game().map(game_facts).unwrap_or_default());
        let written =
            [("title", &self.settings.title), ("tagline", &self.settings.tagline), ("credit", &self.settings.credit)];
        deck.extend(written.into_iter().filter_map(|(name, text)| Some((name, Field::text(&text.as_ref()?.value)))));
        [(DECK.into(), Field::record(deck)), (LOOKUP.into(), self.lookups.as_field())].into()
    }

    /// A card's place among those dealt.
    pub fn find(&self, dealt: &DealtRows, wanted: &str) -> Result<usize, Problem> {
        let expansion = || {
            let selection = Selection { seed: Some(dealt.seed), sets: Some(vec![Set::Expansion]) };
            self.deal_noting(&selection, &Report::default()).rows.into_iter().map(|row| row.id).collect()
        };
        find_in_set(&dealt.rows.iter().map(|row| row.id.as_str()).collect::<Vec<_>>(), expansion, wanted)
    }
}

/// Gives each row every field that any row has, blank where it had none, and its own id.
fn fill_in_fields(rows: &mut [Row]) {
    let names: indexmap::IndexSet<String> = rows.iter().flat_map(|row| row.fields.keys().cloned()).collect();
    for row in rows {
        for name in &names {
            row.fields.entry(name.clone()).or_default();
        }
        let id = row.fields.entry("id".into()).or_default();
        if id.is_blank() {
            *id = Field::text(&row.id);
        }
    }
}
