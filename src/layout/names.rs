//! Finds the names that layouts use and that no card has.

use std::collections::BTreeSet;

use super::conditions::is_true;
use super::design::{BOX, Design, Face};
use super::expression::{DECK_NAMES, INDEX, INK_FRIENDLY, Input, ROW_NAMES, Scope};
use super::read::{Formula, ITEM};
use crate::base::hints::{nearest, typo_of};
use crate::base::message::message;
use crate::base::problem::{Place, Problem};
use crate::base::report::Report;
use crate::deck::field::{Record, field_name};
use crate::deck::row::Row;

impl Design {
    /// Reports each name in a component's layouts that none of its rows has, and each layout that is missing.
    pub fn check_names(&self, component: usize, rows: &[Row], facts: &Record, report: &Report) {
        let fields: BTreeSet<&str> = rows.iter().flat_map(|row| row.fields.keys().map(String::as_str)).collect();
        let mut are_selectors_valid = true;
        for selector in self.layout_selectors[component].iter().flatten() {
            for problem in
                selector.value.inputs().filter_map(|input| unknown_name(input, &selector.place, Some(&fields)))
            {
                report.add(problem);
                are_selectors_valid = false;
            }
        }
        if are_selectors_valid {
            let note = match self.components[component].name() {
                Some(name) => format!("in the component {name}"),
                None => String::new(),
            };
            for name in self.used_layouts(component, rows, facts, report) {
                for problem in self.unknown_names(name, Some(rows), Some(&fields), facts) {
                    report.add(Problem { note: note.clone(), ..problem });
                }
            }
        }
        for problem in self.unknown_names(BOX, None, None, facts) {
            report.add(problem);
        }
    }

    /// Returns the names of the layouts that a component's rows use, and reports those that are missing.
    fn used_layouts(&self, component: usize, rows: &[Row], facts: &Record, report: &Report) -> BTreeSet<&str> {
        let sides: &[Face] =
            if self.components[component].has_back { &[Face::Front, Face::Back] } else { &[Face::Front] };
        let mut used = BTreeSet::new();
        for (position, row) in rows.iter().enumerate() {
            let scope = Scope { row: Some((row, position)), facts, loop_names: Vec::new() };
            for &side in sides {
                if let Some(name) = report.keep(self.layout_name(component, side, &scope)) {
                    used.insert(name);
                }
            }
        }
        used
    }

    /// Returns a problem for each unknown name in a layout, except in elements whose `when` never holds. `rows` and
    /// `fields` are `None` for the box.
    fn unknown_names(
        &self,
        layout_name: &str,
        rows: Option<&[Row]>,
        fields: Option<&BTreeSet<&str>>,
        facts: &Record,
    ) -> Vec<Problem> {
        let Some(layout) = self.layout(layout_name) else { return Vec::new() };
        // Trying each `when` on each row takes a while, and most layouts have no unknown name at all.
        if layout.uses().into_iter().all(|(input, place)| unknown_name(input, place, fields).is_none()) {
            return Vec::new();
        }
        let uses = layout.uses_unless(&|when: &Formula| never_holds(when, rows, facts));
        uses.into_iter().filter_map(|(input, place)| unknown_name(input, place, fields)).collect()
    }
}

/// Returns whether a `when` is false for all these rows, however they are printed. `rows` is `None` for the box.
fn never_holds(when: &Formula, rows: Option<&[Row]>, facts: &Record) -> bool {
    let is_false =
        |row| when.evaluate(&Scope { row, facts, loop_names: Vec::new() }).is_ok_and(|value| !is_true(&value));
    let may_vary = when.inputs().iter().any(|input| input.is_random() || input.name() == INK_FRIENDLY);
    match rows {
        _ if may_vary => false,
        Some(rows) => rows.iter().enumerate().all(|(position, row)| is_false(Some((row, position)))),
        None => is_false(None),
    }
}

/// Returns a problem if an input is neither a field nor a built-in name. `fields` is `None` where there is no row.
fn unknown_name(input: &Input, place: &Place, fields: Option<&BTreeSet<&str>>) -> Option<Problem> {
    let name = input.name();
    let mut known: Vec<&str> = fields.into_iter().flatten().copied().collect();
    // `row["..."]` reads only fields.
    if !matches!(input, Input::Field(_)) {
        known.extend(DECK_NAMES);
        if fields.is_some() {
            known.extend(ROW_NAMES);
        }
    }
    if known.contains(&name) || input.is_random() {
        return None;
    }
    let hint = match nearest(&field_name(name), known.iter().copied()) {
        _ if [ITEM, INDEX].contains(&name) => {
            format!("`{name}` is there only in the children of an element with `each`")
        }
        Some((meant, _)) if typo_of(&field_name(name), &[meant]).is_some() => format!("did you mean `{meant}`?"),
        _ if fields.is_none() => "the box has no row; use `deck.title` and the like".into(),
        Some((meant, _)) => {
            format!("the nearest name is `{meant}`; put text in quotes, or use one of: {}", known.join(", "))
        }
        None => "put text in quotes".into(),
    };
    Some(Problem::new(message!("unknown-field", "no card has `{name}`", name), hint).at(&place.narrowed(name)))
}
