//! Checks that the game's files agree: words have the forms that texts ask for, and actions name cards that exist.

use std::collections::HashSet;

use super::actions::ActionTemplate;
use super::aspect::{Aspect, AspectValue};
use super::card_rule::{CardRule, placeholder_mismatch};
use super::formula::{CardFormula, Traits};
use super::game::GameDefinition;
use super::noun::{PICTURE_FORM, WORD_FORM};
use crate::base::hints::suggest_or;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::deck::phrase::Phrase;

pub fn check_consistency(game: &GameDefinition, report: &Report) {
    check_forms(game, report);
    check_card_rules(game, report);
}

fn check_forms(game: &GameDefinition, report: &Report) {
    // Many texts may ask for the same form, and one line mends them all, so it is reported once.
    let mut reported = HashSet::new();
    for phrase in game.actions.iter().map(|action| &action.text).chain(game.words.all().map(|(_, phrase)| phrase)) {
        let Some(problem) = missing_form(game, &phrase.value) else { continue };
        if reported.insert(problem.identity()) {
            report.add(problem.at(&phrase.place));
        }
    }
}

fn check_card_rules(game: &GameDefinition, report: &Report) {
    if game.actions.iter().all(|action| action.cards.is_none()) {
        return;
    }
    let cards = game.possible_cards();
    for action in &game.actions {
        let Some(formula) = &action.cards else { continue };
        let problem = placeholder_mismatch(&formula.value, &action.aspects())
            .or_else(|| try_on_cards(game, action, &formula.value, &cards));
        if let Some(problem) = problem {
            report.add(problem.at(&formula.place));
        }
    }
}

/// Tries an action's formula with the first and the last value of each placeholder, which stand for all.
/// One of the two may rightly name no card, so a warning counts only if both give one.
fn try_on_cards(
    game: &GameDefinition,
    action: &ActionTemplate,
    formula: &CardFormula,
    cards: &[Traits],
) -> Option<Problem> {
    let problem_with = |pick: fn(&[usize]) -> Option<&usize>| {
        let value = |aspect: Aspect| Some((aspect, *pick(&game.values(aspect))?));
        let named: Vec<AspectValue> = action.aspects().into_iter().filter_map(value).collect();
        CardRule::new(game, formula, &named).validate(cards)
    };
    match [problem_with(<[_]>::first), problem_with(<[_]>::last)] {
        [Some(error), _] | [_, Some(error)] if error.is_error() => Some(error),
        [Some(_), Some(warning)] if !cards.is_empty() => Some(warning),
        _ => None,
    }
}

/// Returns a problem for the first form that a phrase asks for and that some shape or color lacks.
pub fn missing_form(game: &GameDefinition, phrase: &Phrase) -> Option<Problem> {
    phrase.inflections().find_map(|(name, form)| {
        let form = form.filter(|form| ![PICTURE_FORM, WORD_FORM].contains(form))?;
        let aspect = Aspect::ALL.into_iter().find(|aspect| aspect.name() == name)?;
        let mut nouns = game.values(aspect).into_iter().filter_map(|value| Some((value, game.noun((aspect, value))?)));
        let (value, noun) = nouns.find(|(_, noun)| noun.form(form).is_none())?;
        let known: Vec<&str> =
            noun.forms.iter().map(|(name, _)| name.as_str()).chain([PICTURE_FORM, WORD_FORM]).collect();
        let hint = suggest_or(form, &known, format!("beside its word, add: forms = {{ {form} = \"...\" }}"));
        let message = message!(
            "missing-form",
            "the {kind} `{name}` has no form `{form}`",
            kind = name,
            name = game.name(aspect, value),
            form
        );
        Some(Problem::new(message, hint))
    })
}
