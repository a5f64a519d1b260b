//! The rows that a project gives for one seed.

use std::ops::Range;

use super::row_source::RowSource;
use super::source::ProjectSource;
use crate::base::choice::Choice;
use crate::base::hints::{excerpt, suggest};
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::deck::component::{Component, Copies};
use crate::deck::deal::deal_rows;
use crate::deck::facts::{DECK, LOOKUP, deck_fact};
use crate::deck::field::{Field, Record};
use crate::deck::ids::assign_ids;
use crate::deck::list::Lists;
use crate::deck::row::{Row, Set};
use crate::games::{FoundSeed, GameDeal};
use crate::layout::{Piece, PieceCondition};
use crate::print::Coverage;
use crate::rulebook::RULEBOOK;

const DEFAULT_TITLE: &str = "Cards";
/// This is far more than a run can print, and small enough that sums of copies cannot overflow.
const MAX_COPIES: usize = 100_000;

/// Which pieces of a project are dealt, and from which seed.
#[derive(Clone, Default)]
pub struct Selection {
    /// `None` stands for the project's own seed.
    pub seed: Option<u64>,
    /// `None` stands for the base set and every row of a table.
    pub sets: Option<Vec<Set>>,
    /// The names of the components to deal. An empty list stands for all of them.
    pub components: Vec<String>,
    /// An expression that a row must meet.
    pub condition: Option<String>,
    /// Whether the game's deal is made even. `None` leaves that to the project.
    pub is_even: Option<bool>,
}

impl Selection {
    pub fn of_sets(seed: Option<u64>, sets: &[Set]) -> Selection {
        Selection { seed, sets: Some(sets.into()), ..Selection::default() }
    }

    /// Returns this selection without its limits on components and rows.
    pub fn of_whole_game(&self) -> Selection {
        Selection { components: Vec::new(), condition: None, ..self.clone() }
    }

    pub fn coverage(&self) -> Coverage {
        if self.condition.is_some() || self.sets.as_deref() == Some(&[Set::Expansion]) {
            Coverage::SomePieces
        } else if self.components.is_empty() {
            Coverage::WholeGame
        } else {
            Coverage::SomeComponents
        }
    }

    pub fn has_rulebook(&self) -> bool {
        self.components.is_empty() || self.components.iter().any(|name| folded(name) == RULEBOOK)
    }

    pub fn is_rulebook_alone(&self) -> bool {
        !self.components.is_empty() && self.components.iter().all(|name| folded(name) == RULEBOOK)
    }
}

/// One component's share of a deal.
pub struct DealtComponent {
    /// The component's range of the dealt rows. It is empty if the component was not asked for.
    pub rows: Range<usize>,
    /// `deck` and `lookup`, as its layouts see them.
    pub facts: Record,
}

/// The rows of one deal, component after component.
pub struct DealtRows {
    pub seed: u64,
    pub is_even: bool,
    pub rows: Vec<Row>,
    /// Each row's index in its component, before a condition left any rows out.
    positions: Vec<usize>,
    /// There is one entry for each component of the project.
    pub components: Vec<DealtComponent>,
    /// These cards as a built-in game knows them.
    pub game: Option<Box<dyn GameDeal>>,
    /// `deck` and `lookup`, as the box sees them.
    pub facts: Record,
    pub warnings: Vec<Problem>,
}

impl DealtRows {
    pub fn piece(&self, row: usize) -> Piece<'_> {
        let component = self.components.partition_point(|own| own.rows.end <= row);
        Piece {
            component,
            position: self.positions[row],
            row: &self.rows[row],
            facts: &self.components[component].facts,
        }
    }

    /// Returns the indices of the rows that meet a condition.
    pub fn rows_where(&self, condition: &PieceCondition) -> Result<Vec<usize>, Problem> {
        condition.check_fields(&self.rows)?;
        let mut kept = Vec::new();
        for row in 0..self.rows.len() {
            if condition.holds(self.piece(row))? {
                kept.push(row);
            }
        }
        Ok(kept)
    }

    /// Drops the rows that fail a condition. The others keep their `position` and `deck.count`, so they look as they do
    /// in the whole game.
    fn keep_where(&mut self, expression: &str) -> Result<(), Problem> {
        let kept = self.rows_where(&PieceCondition::parse(expression)?)?;
        if kept.is_empty() {
            return Err(no_piece_meets(expression));
        }
        let kept_before = |end: usize| kept.partition_point(|&row| row < end);
        for component in &mut self.components {
            component.rows = kept_before(component.rows.start)..kept_before(component.rows.end);
        }
        self.rows = kept.iter().map(|&row| self.rows[row].clone()).collect();
        self.positions = kept.iter().map(|&row| self.positions[row]).collect();
        if let Some(game) = &mut self.game {
            game.keep_only(&kept);
        }
        Ok(())
    }
}

impl ProjectSource {
    pub fn deal(&self, selection: &Selection) -> Result<DealtRows> {
        let report = Report::default();
        for name in &selection.components {
            report.keep(self.check_component(name));
        }
        if selection.is_even == Some(true) && self.game().is_none_or(|game| game.has_table()) {
            let message = message!("even-without-dealer", "only the cards that Smackshapes deals can be made even");
            report
                .add(Problem::new(message, "leave it out; a table's cards stay as they are written").about(&["even"]));
        }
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
        if let Some(condition) = &selection.condition {
            dealt.keep_where(condition).map_err(|problem| problem.about(&["where"]))?;
        }
        Ok(dealt)
    }

    /// Deals without validating the selection or applying its condition. Problems in the rows go to `report`.
    pub(super) fn deal_with_report(&self, selection: &Selection, report: &Report) -> DealtRows {
        let seed = selection.seed.unwrap_or(self.settings.seed);
        let is_even = self.is_even(selection.is_even);
        let sets = self.sets(selection);
        let game = self.game().map(|game| game.deal(seed, sets, is_even, report));
        // A rulebook by itself still shows pieces.
        let deals_all = selection.components.is_empty() || selection.is_rulebook_alone();
        let mut rows = Vec::new();
        let mut components = Vec::new();
        for (component, source) in self.components.iter().zip(&self.row_sources) {
            let is_asked_for = selection.components.iter().any(|name| is_called(component, name));
            let mut own = if !deals_all && !is_asked_for {
                Vec::new()
            } else if let Some(game) = &game {
                let mut game_rows = game.rows();
                self.lookups.apply(&mut game_rows, report);
                game_rows
            } else {
                self.rows_of(component, source, seed, sets, report)
            };
            components
                .push(DealtComponent { rows: rows.len()..rows.len() + own.len(), facts: self.facts(seed, own.len()) });
            rows.append(&mut own);
        }
        let positions = components.iter().flat_map(|component| 0..component.rows.len()).collect();
        DealtRows {
            facts: self.facts(seed, rows.len()),
            seed,
            is_even,
            rows,
            positions,
            components,
            game,
            warnings: Vec::new(),
        }
    }

    /// Returns the rows of one component: those of its tables, and then those of its deals.
    fn rows_of(
        &self,
        component: &Component,
        source: &RowSource,
        seed: u64,
        sets: Option<&[Set]>,
        report: &Report,
    ) -> Vec<Row> {
        let mut rows = source.table.rows.clone();
        if source.has_no_rows() {
            rows.push(Row {
                id: component.name().unwrap_or(component.kind.name()).into(),
                copies: 1,
                ..Row::default()
            });
        }
        let table_row_count = rows.len();
        rows.append(&mut deal_rows(&source.recipes, seed));
        assign_ids(&mut rows);
        for row in &mut rows {
            if let Some(name) = component.name() {
                row.join_component(name);
            }
            if let Some(Copies::Each(times)) = component.copies {
                row.copies = row.copies.saturating_mul(times).min(MAX_COPIES);
            }
        }
        self.lookups.apply(&mut rows, report);
        fill_in_fields(&mut rows);
        // Unless sets are asked for, every row of a table is printed, and the base set of a deal.
        let default_sets = |index: usize| if index < table_row_count { &Set::ALL[..] } else { &[Set::Base] };
        let is_printed = |(index, row): &(usize, Row)| sets.unwrap_or(default_sets(*index)).contains(&row.set);
        rows.into_iter().enumerate().filter(is_printed).map(|(_, row)| row).collect()
    }

    /// Returns a component's index in the project.
    pub fn component_named(&self, name: &str) -> Option<usize> {
        self.components.iter().position(|component| is_called(component, name))
    }

    fn check_component(&self, name: &str) -> Result<(), Problem> {
        if self.component_named(name).is_some() || folded(name) == RULEBOOK && self.rulebook.is_some() {
            return Ok(());
        }
        let message = message!("unknown-component", "this project has no component `{name}`", name = excerpt(name));
        let own = self.components.iter().filter_map(Component::name);
        let names: Vec<&str> = own.chain(self.rulebook.as_ref().map(|_| RULEBOOK)).collect();
        let hint = if folded(name) == RULEBOOK {
            "to give it one, write [rulebook] in deck.toml, and below it: text = \"rules.md\"".into()
        } else if names.is_empty() {
            "its deck.toml has no [component], so leave this out".into()
        } else {
            suggest(name, &names)
        };
        Err(Problem::new(message, hint).about(&["component"]))
    }

    /// Returns the first seed from `first` on that deals the game fairly. For another deck, that is `first`.
    pub fn fair_seed(&self, first: u64, is_even: Option<bool>) -> FoundSeed {
        match self.game() {
            Some(game) => game.fair_seed(first, self.is_even(is_even)),
            None => FoundSeed { seed: first, warning: None },
        }
    }

    /// Returns the sets that are asked for, or else both sets if the project adds its expansion by default.
    pub fn sets<'a>(&self, selection: &'a Selection) -> Option<&'a [Set]> {
        selection.sets.as_deref().or(self.settings.adds_expansion.then_some(&Set::ALL))
    }

    /// Returns whether a deal is made even: as asked, or else as the project says.
    pub fn is_even(&self, asked: Option<bool>) -> bool {
        self.game().is_some_and(|game| !game.has_table() && asked.unwrap_or(game.is_even()))
    }

    pub fn lists(&self, dealt: &DealtRows) -> Lists {
        dealt.game.as_ref().map_or_else(|| Lists::of_rows(&self.title(), dealt.seed, &dealt.rows), |game| game.lists())
    }

    pub fn title(&self) -> String {
        deck_fact(&self.facts(self.settings.seed, 0), "title").to_string()
    }

    /// Returns the values `deck` and `lookup` for expressions. A later entry of `deck` overrides an earlier one.
    pub(super) fn facts(&self, seed: u64, count: usize) -> Record {
        let mut deck = vec![
            ("title", Field::text(DEFAULT_TITLE)),
            ("tagline", Field::Blank),
            ("credit", Field::Blank),
            ("version", Field::Blank),
            ("seed", Field::whole(seed)),
            ("count", Field::whole(count as u64)),
        ];
        if let Some(game) = self.game() {
            deck.extend(game.facts());
        }
        let written = [
            ("title", &self.settings.title),
            ("tagline", &self.settings.tagline),
            ("credit", &self.settings.credit),
            ("version", &self.settings.version),
        ];
        deck.extend(written.into_iter().filter_map(|(name, text)| Some((name, Field::text(&text.as_ref()?.value)))));
        [(DECK.into(), Field::record(deck)), (LOOKUP.into(), self.lookups.as_field())].into()
    }
}

pub fn no_piece_meets(expression: &str) -> Problem {
    let message = message!("no-piece-meets", "`{condition}` is true of no piece", condition = expression.trim());
    Problem::new(message, "`smackshapes cards` lists each piece's fields; letter case counts")
}

fn is_called(component: &Component, name: &str) -> bool {
    component.name().is_some_and(|own| folded(own) == folded(name))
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
