//! The rows that a project gives for one seed.

use std::ops::Range;

use super::row_source::RowSource;
use super::source::ProjectSource;
use crate::base::choice::Choice;
use crate::base::hints::{excerpt, listed, suggest};
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::deck::component::{Component, Copies};
use crate::deck::deal::deal_rows;
use crate::deck::facts::{DECK, LOOKUP, deck_fact};
use crate::deck::field::{Field, Record};
use crate::deck::ids::{NAME_FIELDS, assign_ids, matching_rows, unknown_card};
use crate::deck::list::Lists;
use crate::deck::row::{Row, Set};
use crate::games::{FoundSeed, GameDeal};
use crate::layout::Piece;
use crate::rulebook::RULEBOOK;

const DEFAULT_TITLE: &str = "Cards";
/// Far more than a run can print, and few enough that sums of them cannot overflow.
const MOST_COPIES: usize = 100_000;

#[derive(Clone, Default)]
pub struct Selection {
    /// `None` for the project's own.
    pub seed: Option<u64>,
    /// `None` for the base set and every row of a table.
    pub sets: Option<Vec<Set>>,
    /// By their names. None at all is every one.
    pub components: Vec<String>,
}

impl Selection {
    pub fn of_sets(seed: Option<u64>, sets: &[Set]) -> Selection {
        Selection { seed, sets: Some(sets.into()), components: Vec::new() }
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
    /// It is empty if the component was not asked for.
    pub rows: Range<usize>,
    /// `deck` and `lookup`, as its layouts see them.
    pub facts: Record,
}

pub struct DealtRows {
    pub seed: u64,
    pub rows: Vec<Row>,
    /// One for each component of the project.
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
        let DealtComponent { rows, facts } = &self.components[component];
        Piece { component, position: row - rows.start, row: &self.rows[row], facts }
    }
}

impl ProjectSource {
    pub fn deal(&self, selection: &Selection) -> Result<DealtRows> {
        let report = Report::default();
        for name in &selection.components {
            report.keep(self.check_component(name));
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
        Ok(dealt)
    }

    pub(super) fn deal_with_report(&self, selection: &Selection, report: &Report) -> DealtRows {
        let seed = selection.seed.unwrap_or(self.settings.seed);
        let game = self.game().map(|game| game.deal(seed, selection.sets.as_deref(), report));
        let (mut rows, mut components) = (Vec::new(), Vec::new());
        for (component, source) in self.components.iter().zip(&self.row_sources) {
            let is_asked_for = selection.components.iter().any(|name| is_called(component, name));
            let mut own = match &game {
                // A rulebook by itself still shows pieces.
                _ if !is_asked_for && !selection.components.is_empty() && !selection.is_rulebook_alone() => Vec::new(),
                Some(game) => {
                    let mut rows = game.rows();
                    self.lookups.apply(&mut rows, report);
                    rows
                }
                None => self.rows_of(component, source, seed, selection.sets.as_deref(), report),
            };
            components
                .push(DealtComponent { rows: rows.len()..rows.len() + own.len(), facts: self.facts(seed, own.len()) });
            rows.append(&mut own);
        }
        DealtRows { facts: self.facts(seed, rows.len()), seed, rows, components, game, warnings: Vec::new() }
    }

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
        let typed = rows.len();
        rows.append(&mut deal_rows(&source.recipes, seed));
        assign_ids(&mut rows);
        for row in &mut rows {
            if let Some(name) = component.name() {
                row.join_component(name);
            }
            if let Some(Copies::Each(times)) = component.copies {
                row.copies = row.copies.saturating_mul(times).min(MOST_COPIES);
            }
        }
        self.lookups.apply(&mut rows, report);
        fill_in_fields(&mut rows);
        // Unless sets are asked for, every row of a table is printed, and the base set of a deal.
        let usual = |place: usize| if place < typed { &Set::ALL[..] } else { &[Set::Base] };
        let is_printed = |(place, row): &(usize, Row)| sets.unwrap_or(usual(*place)).contains(&row.set);
        rows.into_iter().enumerate().filter(is_printed).map(|(_, row)| row).collect()
    }

    /// A component's place in the project.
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
            ("version", Field::Blank),
            ("seed", Field::whole(seed)),
            ("count", Field::whole(count as u64)),
        ];
        deck.extend(self.game().map(|game| game.facts()).unwrap_or_default());
        let written = [
            ("title", &self.settings.title),
            ("tagline", &self.settings.tagline),
            ("credit", &self.settings.credit),
            ("version", &self.settings.version),
        ];
        deck.extend(written.into_iter().filter_map(|(name, text)| Some((name, Field::text(&text.as_ref()?.value)))));
        [(DECK.into(), Field::record(deck)), (LOOKUP.into(), self.lookups.as_field())].into()
    }

    /// A piece's place among those dealt, by its id or by `NAME/ID`.
    pub fn find(&self, dealt: &DealtRows, wanted: &str) -> Result<usize, Problem> {
        match matching_rows(&dealt.rows, wanted)[..] {
            [] => Err(self.not_found(dealt, wanted)),
            [first, .., last] if dealt.rows[first].component == dealt.rows[last].component => Ok(first),
            [only] => Ok(only),
            ref several => Err(self.shared_id(several.iter().map(|&row| &dealt.rows[row]).collect(), wanted)),
        }
    }

    fn not_found(&self, dealt: &DealtRows, wanted: &str) -> Problem {
        let ids: Vec<String> = dealt.rows.iter().flat_map(|row| [row.id.clone(), row.full_id()]).collect();
        let problem = unknown_card(ids.iter().map(String::as_str), wanted);
        let others = self.deal_with_report(&Selection::of_sets(Some(dealt.seed), &Set::ALL), &Report::default()).rows;
        let is_dealt = |row: &Row| dealt.rows.iter().any(|dealt| dealt.component == row.component);
        match matching_rows(&others, wanted).first().map(|&row| &others[row]) {
            Some(row) if row.set == Set::Expansion => {
                problem.with_hint("it is an expansion card, so add the expansion").about(&["expansion"])
            }
            Some(row @ Row { component: Some(name), .. }) if !is_dealt(row) => {
                problem.with_hint(format!("it is in the component `{name}`, so ask for that too")).about(&["component"])
            }
            _ if self.component_named(wanted).is_some() => {
                problem.with_hint("that is a component, and can be asked for as a whole").about(&["component"])
            }
            _ => problem,
        }
    }

    fn shared_id(&self, rows: Vec<&Row>, wanted: &str) -> Problem {
        let components = listed(rows.iter().filter_map(|row| row.component.as_ref()));
        let message =
            message!("shared-id", "`{id}` is an id in several components: {components}", id = wanted, components);
        let choices: Vec<String> = rows.iter().map(|row| row.full_id()).collect();
        let place = |row: &Row| {
            let cell = ["id"].iter().chain(&NAME_FIELDS).find_map(|field| row.origins.get(*field)?.place.clone());
            let mut names = self.components.iter().filter_map(|component| component.name.as_ref());
            cell.or_else(|| Some(names.find(|name| Some(&name.value) == row.component.as_ref())?.place.clone()))
        };
        let problem = Problem::new(message, format!("say which one you mean: {}", choices.join(" or ")));
        Problem { places: rows.into_iter().filter_map(place).collect(), ..problem }.about(&["only"])
    }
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
