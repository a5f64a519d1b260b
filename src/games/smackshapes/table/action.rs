//! Reads and writes an action's cells. The text is plain where that loses nothing: a named color or shape gets its
//! icon after its word. Otherwise the text has placeholders, as a template does.

use std::ops::Range;

use super::cells::{CardRowReader, parse_aspect_value, parse_whole};
use super::columns::GameColumn;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::phrase::Phrase;
use crate::deck::words::INFLECTED;
use crate::draw::text::RichText;
use crate::games::smackshapes::bounds;
use crate::games::smackshapes::dealer::Action;
use crate::games::smackshapes::templates::{
    ACTION_PLACEHOLDERS, Aspect, AspectValue, CardFormula, CardRule, Effect, GameDefinition, Noun, icon_path,
    missing_form, missing_text_problem, placeholder_mismatch,
};

/// Returns the text for the `action` cell: the printed text if that reads back as the same, or else the source.
pub fn cell_text(game: &GameDefinition, action: &Action) -> String {
    let finished = action.text.to_string();
    let reads_back = |text: &String| printed_text(game, text, action).is_ok_and(|read| read == action.text);
    [finished.clone(), finished.replace('%', "%%")].into_iter().find(reads_back).unwrap_or(action.source.clone())
}

/// Reads a row's action. Returns `Some(None)` for a card without an action, and `None` after reporting a fault.
pub fn read(reader: &CardRowReader) -> Option<Option<Action>> {
    let game = reader.game;
    let effect = reader.optional(GameColumn::Effect, Effect::parse);
    let named = Aspect::ALL.map(|aspect| {
        let value = reader.optional(GameColumn::of_aspect(aspect), |text| parse_aspect_value(game, aspect, text));
        value.map(|value| value.map(|value| (aspect, value)))
    });
    let amount = reader.optional(GameColumn::Amount, |text| parse_whole(text, bounds::AMOUNTS));
    let formula = reader.optional(GameColumn::ActionCards, CardFormula::parse_condition);
    let icon = reader.optional(GameColumn::ActionIcon, icon_path);
    // Every cell is read before any `?`, so that each fault is reported.
    let named: Vec<AspectValue> = named.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten().collect();
    let (effect, amount, formula, icon) = (effect?, amount?, formula?, icon?);
    let is_bare = effect.is_none() && named.is_empty() && amount.is_none() && formula.is_none() && icon.is_none();
    if reader.value(GameColumn::Action).is_blank() && is_bare {
        return Some(None);
    }
    let effect = reader.cell(GameColumn::Effect, |_| {
        let hint = "write one, such as `ignore`; `none` leaves the winner as it is";
        let effect =
            effect.ok_or_else(|| Problem::new(message!("missing-effect", "this action has no effect"), hint))?;
        let hint = "fill in one of the columns `action color`, `action shape` and `action number`";
        effect.check_naming(formula.is_some(), named.len(), hint).map(|()| effect)
    })?;
    let amount = reader.cell(GameColumn::Amount, |_| match (effect, amount) {
        (Effect::Add, None) => {
            let message = message!("missing-amount", "the effect `add` needs an amount");
            Err(Problem::new(message, "write a whole number, such as 3"))
        }
        (_, None | Some(0)) => Ok(0),
        (_, Some(amount)) => effect.check_takes_amount("clear this cell").map(|()| amount as i32),
    })?;
    let rule = reader.cell(GameColumn::ActionCards, |_| {
        formula.map(|formula| read_rule(reader, &formula, effect, &named)).transpose()
    })?;
    let action = Action { rule, icon, origin: reader.origin(GameColumn::Action), ..Action::new(effect, named, amount) };
    let (text, source) =
        reader.cell(GameColumn::Action, |text| Ok((printed_text(game, text, &action)?, text.into())))?;
    Some(Some(Action { text, source, ..action }))
}

fn read_rule(
    reader: &CardRowReader,
    formula: &CardFormula,
    effect: Effect,
    named: &[AspectValue],
) -> Result<CardRule, Problem> {
    effect.check_takes_formula("clear this cell")?;
    let rule = CardRule::new(reader.game, formula, named);
    let aspects: Vec<Aspect> = named.iter().map(|named| named.0).collect();
    match placeholder_mismatch(formula, &aspects).or_else(|| rule.validate(&reader.game.possible_cards())) {
        Some(error) if error.is_error() => return Err(error),
        Some(warning) => reader.report.add(reader.origin(GameColumn::ActionCards).blame(warning)),
        None => {}
    }
    Ok(rule)
}

/// Returns what a cell's text prints, for an action with these values.
fn printed_text(game: &GameDefinition, text: &str, Action { named, amount, .. }: &Action) -> Result<RichText, Problem> {
    if text.is_empty() {
        return Err(missing_text_problem("say what the players should do, or clear the action's other cells"));
    }
    let parse = |text: &str| {
        Phrase::parse_inflected(text, &ACTION_PLACEHOLDERS, &INFLECTED).map_err(|mut faults| faults.remove(0).problem)
    };
    let phrase = parse(text)?;
    if let Some(problem) = missing_form(game, &phrase) {
        return Err(problem);
    }
    // A word that is written out keeps the designer's own spelling, such as a capital.
    let mut text = text.to_string();
    let mut values = vec![("amount", RichText::of(amount))];
    for aspect in Aspect::ALL {
        let column = GameColumn::of_aspect(aspect).name();
        match (phrase.uses(aspect.name()), named.iter().find(|named| named.0 == aspect)) {
            (true, None) => {
                let message = message!("placeholder-without-value", "%{name}% has no value", name = aspect.name());
                return Err(Problem::new(message, format!("fill in the column `{column}`")));
            }
            (false, Some(&named)) => {
                if let Some(span) = find_mention(game, &text, named)? {
                    values.push((aspect.name(), game.with_icon(&text[span.clone()], named)));
                    text.replace_range(span, &format!("%{}%", aspect.name()));
                }
            }
            _ => {}
        }
    }
    Ok(game.fill_phrase(&parse(&text)?, named, &values))
}

/// Finds the named value's word in the text, where its icon belongs. A text that names another value instead is
/// refused, because the card and the referee would disagree.
fn find_mention(
    game: &GameDefinition,
    text: &str,
    (aspect, value): AspectValue,
) -> Result<Option<Range<usize>>, Problem> {
    let word = |value: usize| game.wording(aspect, value).to_string();
    // A form such as a plural has the word in it, and simply gets no icon.
    let is_plural = |value: usize| aspect != Aspect::Number && find_word(text, &format!("{}s", word(value))).is_some();
    let is_inflected = aspect != Aspect::Number && folded(text).contains(&folded(&word(value)));
    let find = |value: usize| {
        let forms = game.noun((aspect, value)).into_iter().flat_map(Noun::all).map(|form| form.value.clone());
        forms.chain([word(value)]).filter_map(|form| find_word(text, &form)).max_by_key(Range::len)
    };
    let other = game.values(aspect).into_iter().find(|&other| find(other).is_some() || is_plural(other));
    match (find(value), other) {
        (None, Some(other)) if !is_inflected => {
            let message = message!(
                "text-differs-from-column",
                "the text says `{word}`, but `{column}` is `{value}`",
                word = word(other),
                column = GameColumn::of_aspect(aspect).name(),
                value = game.name(aspect, value)
            );
            Err(Problem::new(message, format!("make them agree, or write %{}% in the text", aspect.name())))
        }
        (span, _) => Ok(span),
    }
}

/// Finds the first `word` in `text` that stands alone, in any letter case.
fn find_word(text: &str, word: &str) -> Option<Range<usize>> {
    let joins = |c: char| c.is_alphanumeric() || c == '%';
    let spans = text.char_indices().map(|(start, _)| start..start + word.len());
    spans
        .filter(|span| text.get(span.clone()).is_some_and(|found| found.to_lowercase() == word.to_lowercase()))
        .find(|span| !text[..span.start].ends_with(joins) && !text[span.end..].starts_with(joins))
}
