//! Finds the names that layouts use and that no card has.

use std::collections::BTreeSet;

use super::conditions::is_true;
use super::design::{BOX, Design, Face};
use super::expression::{DECK_NAMES, INDEX, INK_FRIENDLY, Input, ROW_NAMES, Scope};
use super::read::{Formula, ITEM};
use crate::base::hints::{nearest, slip_for};
use crate::base::message::message;
use crate::base::problem::{Place, Problem};
use crate::base::report::Report;
use crate::deck::field::{Record, field_name};
use crate::deck::row::Row;

impl Design {
    /// Notes each name in a component's layouts that none of its rows has, and each layout that is missing.
    pub fn check_names(&self, component: usize, rows: &[Row], facts: &Record, report: &Report) {
        let fields: BTreeSet<&str> = rows.iter().flat_map(|row| row.fields.keys().map(String::as_str)).collect();
        let (mut used, mut is_chooser_sound) = (BTreeSet::new(), true);
        for chooser in self.choosers[component].iter().flatten() {
            for problem in chooser.value.inputs().filter_map(|input| unknown_name(input, &chooser.place, Some(&fields)))
            {
                report.add(problem);
                is_chooser_sound = false;
            }
        }
        let sides = [Face::Front].into_iter().chain(self.components[component].has_back.then_some(Face::Back));
        for (position, row) in rows.iter().enumerate().filter(|_| is_chooser_sound) {
            let scope = Scope { row: Some((row, position)), facts, loop_names: Vec::new() };
            used.extend(sides.clone().filter_map(|side| report.keep(self.layout_name(component, side, &scope))));
        }
        let note = |is_of_rows: bool| {
            let name = self.components[component].name().filter(|_| is_of_rows);
            name.map(|name| format!("in the component {name}")).unwrap_or_default()
        };
        for (name, fields) in used.into_iter().map(|name| (name, Some(&fields))).chain([(BOX, None)]) {
            let Some(layout) = self.layout(name) else { continue };
            // Trying each `when` on each row takes a while, and most layouts have nothing to excuse.
            if layout.uses().into_iter().all(|(input, place)| unknown_name(input, place, fields).is_none()) {
                continue;
            }
            let is_off = |when: &Formula| never_holds(when, fields.map(|_| rows), facts);
            (layout.uses_unless(&is_off).into_iter())
                .filter_map(|(input, place)| unknown_name(input, place, fields))
                .for_each(|problem| report.add(Problem { note: note(fields.is_some()), ..problem }));
        }
    }
}

/// Whether a `when` is false for all these rows, however they are printed. The box has no rows.
fn never_holds(when: &Formula, rows: Option<&[Row]>, facts: &Record) -> bool {
    let is_false =
        |row| when.evaluate(&Scope { row, facts, loop_names: Vec::new() }).is_ok_and(|value| !is_true(&value));
    let may_vary = when.inputs().iter().any(|input| input.is_chance() || input.name() == INK_FRIENDLY);
    !may_vary
        && match rows {
            Some(rows) => rows.iter().enumerate().all(|(position, row)| is_false(Some((row, position)))),
            None => is_false(None),
        }
}

/// `fields` is `None` where there is no row.
fn unknown_name(input: &Input, place: &Place, fields: Option<&BTreeSet<&str>>) -> Option<Problem> {
    let name = input.name();
    let built_in = DECK_NAMES.iter().chain(fields.into_iter().flat_map(|_| &ROW_NAMES));
    let built_in = built_in.filter(|_| !matches!(input, Input::Field(_)));
    let known: Vec<&str> = fields.into_iter().flatten().chain(built_in).copied().collect();
    if known.contains(&name) || input.is_chance() {
        return None;
    }
    let hint = match nearest(&field_name(name), known.iter().copied()) {
        _ if [ITEM, INDEX].contains(&name) => {
            format!("`{name}` is there only in the children of an element with `each`")
        }
        Some((meant, _)) if slip_for(&field_name(name), &[meant]).is_some() => format!("did you mean `{meant}`?"),
        _ if fields.is_none() => "the box has no row; use `deck.title` and the like".into(),
        Some((meant, _)) => {
            format!("the nearest name is `{meant}`; put text in quotes, or use one of: {}", known.join(", "))
        }
        None => "put text in quotes".into(),
    };
    Some(Problem::new(message!("unknown-field", "no card has `{name}`", name), hint).at(&place.narrowed(name)))
}
