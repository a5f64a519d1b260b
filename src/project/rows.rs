//! The rows that a project gives for one seed.

use super::source::{CardSource, ProjectSource};
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::deck::deal::deal_rows;
use crate::deck::facts::{DECK, LOOKUP, deck_fact};
use crate::deck::field::{Field, Record};
use crate::deck::ids::{assign_ids, find_in_set};
use crate::deck::list::Lists;
use crate::deck::row::{Row, Set};
use crate::games::{FoundSeed, GameDeal};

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
    /// These cards as a built-in game knows them.
    pub game: Option<Box<dyn GameDeal>>,
    /// `deck` and `lookup`, as layouts see them.
    pub facts: Record,
    pub warnings: Vec<Problem>,
}

impl ProjectSource {
    pub fn deal(&self, selection: &Selection) -> Result<DealtRows> {
        let report = Report::default();
        let mut dealt = self.deal_with_report(selection, &report);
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

    pub(super) fn deal_with_report(&self, selection: &Selection, report: &Report) -> DealtRows {
        let seed = selection.seed.unwrap_or(self.settings.seed);
        let (dealt_sets, table_sets) =
            (selection.sets.as_deref().unwrap_or(&[Set::Base]), selection.sets.as_deref().unwrap_or(&Set::ALL));
        let (rows, game) = match &self.source {
            CardSource::Game(game) => {
                let deal = game.deal(seed, selection.sets.as_deref(), report);
                let mut rows = deal.rows();
                self.lookups.apply(&mut rows, report);
                (rows, Some(deal))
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
        DealtRows { facts: self.facts(seed, rows.len()), seed, rows, game, warnings: Vec::new() }
    }

    /// The first seed from `first` on that deals the game fairly. For another deck, any seed will do.
    pub fn fair_seed(&self, first: u64) -> FoundSeed {
        self.game().map_or(FoundSeed { seed: first, warning: None }, |game| game.fair_seed(first))
    }

    pub fn lists(&self, dealt: &DealtRows) -> Lists {
        dealt.game.as_ref().map_or_else(|| Lists::of_rows(&self.title(), dealt.seed, &dealt.rows), |game| game.lists())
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
        deck.extend(self.game().map(|game| game.facts()).unwrap_or_default());
        let written =
            [("title", &self.settings.title), ("tagline", &self.settings.tagline), ("credit", &self.settings.credit)];
        deck.extend(written.into_iter().filter_map(|(name, text)| Some((name, Field::text(&text.as_ref()?.value)))));
        [(DECK.into(), Field::record(deck)), (LOOKUP.into(), self.lookups.as_field())].into()
    }

    /// A card's place among those dealt.
    pub fn find(&self, dealt: &DealtRows, wanted: &str) -> Result<usize, Problem> {
        let expansion = || {
            let selection = Selection { seed: Some(dealt.seed), sets: Some(vec![Set::Expansion]) };
            self.deal_with_report(&selection, &Report::default()).rows.into_iter().map(|row| row.id).collect()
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
