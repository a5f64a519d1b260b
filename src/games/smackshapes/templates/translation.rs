//! Applies the game's own sections of a language file: its shapes, colors and actions.

use super::actions::{ActionTemplate, missing_text_problem};
use super::aspect::{ACTION_PLACEHOLDERS, Aspect};
use super::game::GameDefinition;
use super::noun::Noun;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::{Located, Place, Problem};
use crate::base::toml_file::{Table, Value};
use crate::base::toml_text::{toml_key, toml_string};
use crate::deck::phrase::{Phrase, read_inflected};
use crate::deck::words::INFLECTED;

pub const LANGUAGE_SECTIONS: [&str; 3] = ["shape", "color", "actions"];

fn entries<'a>(language: &Table<'a>, section: &str) -> Vec<(Located<String>, Value<'a>)> {
    language.get(section).and_then(|value| value.table_with_any_keys()).iter().flat_map(Table::entries).collect()
}

impl GameDefinition {
    /// Takes a language's words, and returns the place of each shape, color and action that it leaves out.
    pub fn translate(&mut self, language: &Table) -> Vec<Place> {
        let mut missing = Vec::new();
        let shapes = self.shapes.iter_mut().map(|shape| (Aspect::Shape, &shape.name, &mut shape.word));
        let colors = self.colors.iter_mut().map(|color| (Aspect::Color, &color.name, &mut color.word));
        let nouns = [Aspect::Color, Aspect::Shape].map(|aspect| entries(language, aspect.name()));
        for (aspect, name, noun) in shapes.chain(colors) {
            match nouns[aspect as usize].iter().find(|(key, _)| folded(&key.value) == folded(name)) {
                Some((_, value)) => {
                    if let Some(translated) = read_noun(value) {
                        *noun = translated;
                    }
                }
                None => missing.push(noun.plain.place.clone()),
            }
        }
        let texts = entries(language, "actions");
        for action in &mut self.actions {
            let is_original = |key: &str| {
                Phrase::parse_inflected(key.trim(), &ACTION_PLACEHOLDERS, &INFLECTED)
                    .is_ok_and(|phrase| phrase == action.text.value)
            };
            match texts.iter().find(|(key, _)| is_original(&key.value)) {
                Some((_, value)) => {
                    if let Some(translated) = read_text(action, value) {
                        action.text = translated;
                    }
                }
                None => missing.push(action.text.place.clone()),
            }
        }
        missing
    }

    /// Returns the edits that turn these templates into `translated`, each as a place and its new text.
    pub fn translation_edits(&self, translated: &GameDefinition) -> Vec<(Place, String)> {
        let words = self.words.all().filter_map(|(key, phrase)| Some((phrase, translated.words.written(key)?)));
        let actions = self.actions.iter().zip(&translated.actions).map(|(from, to)| (&from.text, &to.text));
        let mut edits: Vec<_> =
            words.chain(actions).map(|(from, to)| (from.place.clone(), to.place.text().into())).collect();
        for aspect in [Aspect::Shape, Aspect::Color] {
            let nouns = self
                .values(aspect)
                .into_iter()
                .filter_map(|i| self.noun((aspect, i)).zip(translated.noun((aspect, i))));
            // In English a name is its own word, so the word's lines go after it.
            for (name, noun) in nouns.filter(|(from, to)| from.plain.place != to.plain.place) {
                edits.push((name.plain.place.clone(), format!("{}{}", name.plain.place.text(), noun_as_toml(noun))));
            }
        }
        edits
    }
}

/// Returns the lines `word` and `forms` for a noun, each after a line break.
fn noun_as_toml(noun: &Noun) -> String {
    let forms: Vec<String> =
        noun.forms.iter().map(|(name, word)| format!("{} = {}", toml_key(name), toml_string(&word.value))).collect();
    let forms = if forms.is_empty() { String::new() } else { format!("\nforms = {{ {} }}", forms.join(", ")) };
    format!("\nword = {}{forms}", toml_string(&noun.plain.value))
}

fn read_noun(value: &Value) -> Option<Noun> {
    let table = value.table(&["word", "forms"])?;
    table.require("word", "word = \"Herz\"")?;
    Noun::read(&table, None)
}

/// Reads an action's translation. It must have the original's placeholders, or a seed would deal other cards.
fn read_text(action: &ActionTemplate, value: &Value) -> Option<Located<Phrase>> {
    let original = &action.text.value;
    let text = read_inflected(value, &ACTION_PLACEHOLDERS, &INFLECTED)?;
    if value.text()?.is_empty() {
        return value.keep(Err(missing_text_problem("say what the players should do")));
    }
    match ACTION_PLACEHOLDERS.into_iter().find(|name| original.uses(name) != text.value.uses(name)) {
        None => Some(text),
        Some(name) => {
            let message = message!(
                "placeholder-differs-from-original",
                "only one of this text and its original has %{name}%",
                name
            );
            value.keep(Err(Problem::new(
                message,
                "use the same placeholders in both, so that every language has the same cards",
            )))
        }
    }
}
