//! Checks that the fonts have the letters of every name and action, and that every action fits its box.

use rayon::prelude::*;

use super::trial::Trial;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::draw::text::{Emphasis, Fonts, Paragraph};
use crate::draw::units::Mm;
use crate::games::smackshapes::dealer::{Action, GameCard};
use crate::games::smackshapes::templates::{ActionTemplate, Aspect, Effect, GameDefinition, Noun};
use crate::layout::{check_letters, missing_letters};

pub fn check_font_coverage(game: &GameDefinition, table: &[GameCard], fonts: &Fonts, report: &Report) {
    let names = game.shapes.iter().map(|shape| &shape.word).chain(game.colors.iter().map(|color| &color.word));
    for word in names.flat_map(Noun::all) {
        check_letters(fonts, &word.value, &word.place, report);
    }
    for text in game.actions.iter().map(|template| &template.text) {
        check_letters(fonts, &text.value.fill(&[]).to_string(), &text.place, report);
    }
    for action in table.iter().filter_map(|card| card.action.as_ref()) {
        if let Some((problem, _)) = missing_letters(fonts, &action.text.to_string()) {
            report.add(action.origin.blame(problem));
        }
    }
}

/// Checks every template with its widest values, whether or not it is dealt, and every action of a card table.
pub fn check_actions(trial: &Trial, table: &[GameCard], report: &Report) {
    let widest = Aspect::ALL.map(|aspect| widest_value(trial.game, &trial.design.assets.fonts, aspect));
    let fill = |template: &ActionTemplate| {
        let named = template.aspects().into_iter().filter_map(|aspect| Some((aspect, widest[aspect as usize]?)));
        Action::from_template(trial.game, template, named.collect())
    };
    let actions: Vec<Action> =
        trial.game.actions.iter().map(fill).chain(table.iter().filter_map(|card| card.action.clone())).collect();
    actions.into_par_iter().for_each(|action| {
        check_amount(&action, report);
        for problem in trial.text_faults(action) {
            report.add(problem);
        }
    });
}

fn widest_value(game: &GameDefinition, fonts: &Fonts, aspect: Aspect) -> Option<usize> {
    let width =
        |value: usize| Paragraph::new(fonts, &game.wording(aspect, value), Emphasis::default()).width(Mm(1.0)).0;
    game.values(aspect).into_iter().max_by(|&a, &b| width(a).total_cmp(&width(b)))
}

/// Warns if an `add` action's text has a figure that seems to be its amount, but is not.
fn check_amount(action: &Action, report: &Report) {
    let text = action.text.to_string();
    let figures: Vec<usize> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect();
    let says_other = figures.iter().any(|&figure| !action.named.contains(&(Aspect::Number, figure)));
    // With a rule, a figure may as well say which cards are meant.
    let is_in_rule =
        |figure: &usize| action.rule.as_ref().is_some_and(|rule| rule.formula.source.contains(&figure.to_string()));
    let says_other = says_other && !figures.iter().all(is_in_rule);
    let says_amount = figures.contains(&(action.amount.unsigned_abs() as usize));
    if action.effect == Effect::Add && says_other && !says_amount {
        let message = message!(
            "amount-differs-from-text",
            "this action adds {amount}, but its text gives another figure",
            amount = action.amount
        );
        report.add(action.origin.blame(Problem::warning(message, "make them agree, or write %amount% in the text")));
    }
}
