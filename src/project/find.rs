//! Finds a piece by its id, or says why there is none.

use super::rows::{DealtRows, Selection};
use super::source::ProjectSource;
use crate::base::hints::listed;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::deck::ids::{NAME_FIELDS, matching_rows, unknown_card};
use crate::deck::row::{Row, Set};

impl ProjectSource {
    /// Returns a piece's index among the dealt rows, by its id or by `NAME/ID`.
    pub fn find(&self, dealt: &DealtRows, wanted: &str) -> Result<usize, Problem> {
        match matching_rows(&dealt.rows, wanted)[..] {
            [] => Err(self.not_found(dealt, wanted)),
            [first, .., last] if dealt.rows[first].component == dealt.rows[last].component => Ok(first),
            [only] => Ok(only),
            ref several => Err(self.ambiguous_id(several.iter().map(|&row| &dealt.rows[row]).collect(), wanted)),
        }
    }

    fn not_found(&self, dealt: &DealtRows, wanted: &str) -> Problem {
        let ids: Vec<String> = dealt.rows.iter().flat_map(|row| [row.id.clone(), row.full_id()]).collect();
        let problem = unknown_card(ids.iter().map(String::as_str), wanted);
        // The id may belong to a piece that this deal leaves out.
        let all_rows = self.deal_with_report(&Selection::of_sets(Some(dealt.seed), &Set::ALL), &Report::default()).rows;
        let is_component_dealt = |row: &Row| dealt.rows.iter().any(|dealt| dealt.component == row.component);
        match matching_rows(&all_rows, wanted).first().map(|&row| &all_rows[row]) {
            Some(row) if row.set == Set::Expansion => {
                problem.with_hint("it is an expansion card, so add the expansion").about(&["expansion"])
            }
            Some(row @ Row { component: Some(name), .. }) if !is_component_dealt(row) => {
                problem.with_hint(format!("it is in the component `{name}`, so ask for that too")).about(&["component"])
            }
            _ if self.component_named(wanted).is_some() => {
                problem.with_hint("that is a component, and can be asked for as a whole").about(&["component"])
            }
            _ => problem,
        }
    }

    fn ambiguous_id(&self, rows: Vec<&Row>, wanted: &str) -> Problem {
        let components = listed(rows.iter().filter_map(|row| row.component.as_ref()));
        let message =
            message!("shared-id", "`{id}` is an id in several components: {components}", id = wanted, components);
        let choices: Vec<String> = rows.iter().map(|row| row.full_id()).collect();
        // The problem points at the cell that gives each id, or else at the name of the component.
        let place = |row: &Row| {
            let cell = ["id"].iter().chain(&NAME_FIELDS).find_map(|field| row.origins.get(*field)?.place.clone());
            let mut names = self.components.iter().filter_map(|component| component.name.as_ref());
            cell.or_else(|| Some(names.find(|name| Some(&name.value) == row.component.as_ref())?.place.clone()))
        };
        let problem = Problem::new(message, format!("say which one you mean: {}", choices.join(" or ")));
        Problem { places: rows.into_iter().filter_map(place).collect(), ..problem }.about(&["only"])
    }
}
