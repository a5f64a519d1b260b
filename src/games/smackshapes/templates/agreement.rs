//! What the game's files must agree on: the forms that texts ask for, and the cards that actions name.

use std::collections::HashSet;

use super::aspect::{Aspect, Named};
use super::card_rule::{CardRule, disagreement};
use super::game::Game;
use super::noun::{PICTURE_FORM, WORD_FORM};
use crate::base::hints::slip_or;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::deck::phrase::Phrase;

pub fn check_agreement(game: &Game, report: &Report) {
    // Many texts ask for one form, and one line gives it.
    let mut reported = HashSet::new();
    for phrase in game.actions.iter().map(|action| &action.text).chain(game.words.all().map(|(_, phrase)| phrase)) {
        let fault = missing_form(game, &phrase.value).filter(|problem| reported.insert(problem.identity()));
        fault.into_iter().for_each(|problem| report.add(problem.at(&phrase.place)));
    }
    let cards =
        if game.actions.iter().any(|action| action.cards.is_some()) { game.possible_cards() } else { Vec::new() };
    for (action, formula) in game.actions.iter().filter_map(|action| Some((action, action.cards.as_ref()?))) {
        // The first and the last value of each placeholder stand for all. One of them may rightly name no card.
        let fault_with = |pick: fn(&[usize]) -> Option<&usize>| {
            let value = |aspect: Aspect| Some((aspect, *pick(&game.values(aspect))?));
            let named: Vec<Named> = action.aspects().into_iter().filter_map(value).collect();
            CardRule::new(game, &formula.value, &named).fault(&cards)
        };
        let on_cards = || match [fault_with(<[_]>::first), fault_with(<[_]>::last)] {
            [Some(error), _] | [_, Some(error)] if error.is_error() => Some(error),
            [first, last] => first.and(last).filter(|_| !cards.is_empty()),
        };
        let fault = disagreement(&formula.value, &action.aspects()).or_else(on_cards);
        fault.into_iter().for_each(|problem| report.add(problem.at(&formula.place)));
    }
}

/// The first form that a phrase asks for, and that some shape or color lacks.
pub fn missing_form(game: &Game, phrase: &Phrase) -> Option<Problem> {
    phrase.inflections().find_map(|(name, form)| {
        let form = form.filter(|form| ![PICTURE_FORM, WORD_FORM].contains(form))?;
        let aspect = Aspect::ALL.into_iter().find(|aspect| aspect.name() == name)?;
        let mut nouns = game.values(aspect).into_iter().filter_map(|value| Some((value, game.noun((aspect, value))?)));
        let (value, noun) = nouns.find(|(_, noun)| noun.form(form).is_none())?;
        let known: Vec<&str> =
            noun.forms.iter().map(|(name, _)| name.as_str()).chain([PICTURE_FORM, WORD_FORM]).collect();
        let hint = slip_or(form, &known, format!("beside its word, add: forms = {{ {form} = \"...\" }}"));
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
