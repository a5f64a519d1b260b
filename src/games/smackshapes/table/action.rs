//! An action's cells. The text is plain where that loses nothing: a named color or shape
//! gets its icon after its word. Otherwise it has placeholders, as a template does.

use std::ops::Range;

use super::cells::{RowReader, named_value, whole};
use super::columns::GameColumn;
use crate::base::input::folded;
use crate::base::problem::Problem;
use crate::deck::phrase::Phrase;
use crate::draw::text::{IconForm, Span};
use crate::games::smackshapes::bounds;
use crate::games::smackshapes::dealer::{Action, Named};
use crate::games::smackshapes::templates::{ACTION_PLACEHOLDERS, Aspect, Effect, Game};

/// The text for the `action` cell.
pub fn written(game: &Game, action: &Action) -> String {
    let finished = action.text.to_string();
    let reads_back = |text: &String| {
        build(game, text, action.effect, &action.named, action.amount).is_ok_and(|read| read == *action)
    };
    [finished.clone(), finished.replace('%', "%%")]
        .into_iter()
        .find(reads_back)
        .unwrap_or_else(|| with_placeholders(game, action))
}

fn with_placeholders(game: &Game, action: &Action) -> String {
    let mut text = String::new();
    for span in action.text.spans() {
        let aspect = match span {
            Span::Text(plain, _) => {
                text += &plain.replace('%', "%%");
                continue;
            }
            Span::Icon(icon) if icon.form == IconForm::Cutout => Aspect::Shape,
            Span::Icon(_) => Aspect::Color,
        };
        let Some(&(_, value)) = action.named.iter().find(|named| named.0 == aspect) else { continue };
        let word = game.wording(aspect, value).to_string().replace('%', "%%");
        text = format!("{}%{}%", text.strip_suffix(&word).unwrap_or(&text), aspect.name());
    }
    text
}

/// `Some(None)` is a card without an action; `None` means that a fault was noted.
pub fn read(reader: &RowReader) -> Option<Option<Action>> {
    let game = reader.game;
    let effect = reader.optional(GameColumn::Effect, Effect::parse);
    let named = Aspect::ALL.map(|aspect| {
        let value = reader.optional(GameColumn::naming(aspect), |text| named_value(game, aspect, text));
        value.map(|value| value.map(|value| (aspect, value)))
    });
    let amount = reader.optional(GameColumn::Amount, |text| whole(text, bounds::AMOUNTS));
    let named: Vec<Named> = named.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten().collect();
    let (effect, amount) = (effect?, amount?);
    if reader.value(GameColumn::Action).is_blank() && effect.is_none() && named.is_empty() && amount.is_none() {
        return Some(None);
    }
    let effect = reader.cell(GameColumn::Effect, |_| match effect {
        None => Err(Problem::new(
            "this action has no effect",
            "write one, such as `ignore`; `none` leaves the winner as it is",
        )),
        Some(effect) if effect.names_cards() && named.len() != 1 => Err(Problem::new(
            format!("an action with the effect `{}` must name cards in exactly one way", effect.name()),
            "fill in one of the columns `action color`, `action shape` and `action number`",
        )),
        Some(effect) => Ok(effect),
    })?;
    let amount = reader.cell(GameColumn::Amount, |_| match (effect, amount) {
        (Effect::Add, None) => Err(Problem::new("the effect `add` needs an amount", "write a whole number, such as 3")),
        (Effect::Add, Some(amount)) => Ok(amount as i32),
        (_, None | Some(0)) => Ok(0),
        (_, Some(_)) => Err(Problem::new("only the effect `add` has an amount", "clear this cell")),
    })?;
    let action = reader.cell(GameColumn::Action, |text| build(game, text, effect, &named, amount))?;
    Some(Some(Action { origin: reader.origin(GameColumn::Action), ..action }))
}

fn build(game: &Game, text: &str, effect: Effect, named: &[Named], amount: i32) -> Result<Action, Problem> {
    if text.is_empty() {
        return Err(Problem::new(
            "this action has no text",
            "say what the players should do, or clear the action's other cells",
        ));
    }
    let parse = |text: &str| Phrase::parse(text, &ACTION_PLACEHOLDERS).map_err(|mut faults| faults.remove(0).problem);
    let phrase = parse(text)?;
    let (mut text, mut spellings) = (text.to_string(), Vec::new());
    for aspect in Aspect::ALL {
        let column = GameColumn::naming(aspect).name();
        match (phrase.uses(aspect.name()), named.iter().find(|named| named.0 == aspect)) {
            (true, None) => {
                return Err(Problem::new(
                    format!("%{}% has no value", aspect.name()),
                    format!("fill in the column `{column}`"),
                ));
            }
            (false, Some(&named)) => {
                if let Some(span) = mention(game, &text, named)? {
                    spellings.push((aspect, text[span.clone()].to_string()));
                    text.replace_range(span, &format!("%{}%", aspect.name()));
                }
            }
            _ => {}
        }
    }
    Ok(Action::spelled(game, &parse(&text)?, effect, named.to_vec(), amount, &spellings))
}

/// Where the named value's word stands, to be followed by its icon. Text that names
/// another value would make the card and the referee disagree.
fn mention(game: &Game, text: &str, (aspect, value): Named) -> Result<Option<Range<usize>>, Problem> {
    let word = |value: usize| game.wording(aspect, value).to_string();
    // A form such as a plural has the word in it, and simply gets no icon.
    let is_plural = |value: usize| aspect != Aspect::Number && find_word(text, &format!("{}s", word(value))).is_some();
    let is_inflected = aspect != Aspect::Number && folded(text).contains(&folded(&word(value)));
    let other =
        game.values(aspect).into_iter().find(|&other| find_word(text, &word(other)).is_some() || is_plural(other));
    match (find_word(text, &word(value)), other) {
        (None, Some(other)) if !is_inflected => Err(Problem::new(
            format!(
                "the text says `{}`, but `{}` is `{}`",
                word(other),
                GameColumn::naming(aspect).name(),
                game.name(aspect, value)
            ),
            format!("make them agree, or write %{}% in the text", aspect.name()),
        )),
        (span, _) => Ok(span),
    }
}

/// The first `word` in `text` that stands alone, in any letter case.
fn find_word(text: &str, word: &str) -> Option<Range<usize>> {
    let joins = |c: char| c.is_alphanumeric() || c == '%';
    let spans = text.char_indices().map(|(start, _)| start..start + word.len());
    spans
        .filter(|span| text.get(span.clone()).is_some_and(|found| found.to_lowercase() == word.to_lowercase()))
        .find(|span| !text[..span.start].ends_with(joins) && !text[span.end..].starts_with(joins))
}
