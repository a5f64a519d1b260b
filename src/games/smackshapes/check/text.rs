//! Every printed word must have its letters in a font, and every action must fit its box.

use crate::base::problem::{Located, Place, Problem};
use crate::base::report::Report;
use crate::draw::text::Fonts;
use crate::games::smackshapes::dealer::{Action, Card, Named};
use crate::games::smackshapes::pages::action_fits;
use crate::games::smackshapes::templates::{ActionTemplate, Aspect, Effect, Game};

pub fn words(game: &Game, fonts: &Fonts, report: &Report) {
    let names = game.shapes.iter().map(|shape| &shape.word).chain(game.colors.iter().map(|color| &color.word));
    names.for_each(|word| letters(fonts, &word.value, &word.place, report));
    for phrase in game.words.all().map(|(_, phrase)| phrase).chain(game.actions.iter().map(|template| &template.text)) {
        letters(fonts, &phrase.value.fill(&[]).to_string(), &phrase.place, report);
    }
}

/// Every template, dealt or not, with its longest values.
pub fn actions(game: &Game, fonts: &Fonts, report: &Report) {
    for template in &game.actions {
        let actions: Vec<Action> = widest_fillings(game, fonts, template).collect();
        if let Some(action) = actions.iter().find(|action| !action_fits(fonts, &action.text)).or(actions.first()) {
            action_text(fonts, action, &template.text.place, report);
        }
    }
}

/// The same for the actions of a card table.
pub fn table_text(cards: &[Located<Card>], fonts: &Fonts, report: &Report) {
    for (action, place) in cards.iter().filter_map(|card| Some((card.value.action.as_ref()?, &card.place))) {
        letters(fonts, &action.text.to_string(), place, report);
        action_text(fonts, action, place, report);
    }
}

fn letters(fonts: &Fonts, text: &str, place: &Place, report: &Report) {
    let missing = fonts.missing(text);
    let Some(first) = missing.first() else { return };
    let names: Vec<String> =
        missing.iter().take(8).map(|&c| format!("U+{:04X} ({})", u32::from(c), c.escape_debug())).collect();
    let message =
        format!("no font has {}{}", names.join(", "), if missing.len() > names.len() { " and more" } else { "" });
    let hint = "put a font that has it in art/fonts, and add it to `fonts` in templates/deck.toml";
    report.add(Problem::new(message, hint).at(&place.narrowed(&first.to_string())));
}

fn action_text(fonts: &Fonts, action: &Action, place: &Place, report: &Report) {
    if !action_fits(fonts, &action.text) {
        let hint = "shorten it to about 100 letters, with no very long word";
        report.add(Problem::new("this text does not fit the action box at the smallest readable size", hint).at(place));
    }
    let text = action.text.to_string();
    let figures: Vec<usize> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect();
    let says_other = figures.iter().any(|&figure| !action.named.contains(&(Aspect::Number, figure)));
    if action.effect == Effect::Add && says_other && !figures.contains(&(action.amount.unsigned_abs() as usize)) {
        let message = format!("this action adds {}, but its text gives another figure", action.amount);
        report.add(Problem::warning(message, "make them agree, or write %amount% in the text").at(place));
    }
}

/// The template with each value of each placeholder, the others being at their widest.
fn widest_fillings<'a>(
    game: &'a Game,
    fonts: &Fonts,
    template: &'a ActionTemplate,
) -> impl Iterator<Item = Action> + 'a {
    let width = |named: Named| {
        fonts.shape(&game.wording(named.0, named.1).to_string()).iter().map(|run| run.width).sum::<f32>()
    };
    let values = |aspect: Aspect| game.values(aspect).into_iter().map(move |value| (aspect, value));
    let widest: Vec<Named> = template
        .aspects()
        .into_iter()
        .filter_map(|aspect| values(aspect).max_by(|&a, &b| width(a).total_cmp(&width(b))))
        .collect();
    let mut fillings = vec![widest.clone()];
    for (i, &(aspect, _)) in widest.iter().enumerate() {
        fillings.extend(values(aspect).map(|named| [&widest[..i], &[named], &widest[i + 1..]].concat()));
    }
    fillings.into_iter().map(|named| Action::new(game, &template.text.value, template.effect, named, template.amount))
}
