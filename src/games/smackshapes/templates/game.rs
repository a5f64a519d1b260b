//! The game as a project defines it: everything that its cards are dealt from.

use super::actions::ActionTemplate;
use super::aspect::{Aspect, AspectValue};
use super::deck_file::{ColorEntry, DeckFile, Numbers, ShapeEntry};
use super::formula::Traits;
use super::noun::{Noun, PICTURE_FORM, WORD_FORM};
use super::slots::ShapeSlot;
use super::symbol::Symbol;
use super::{actions, slots};
use crate::base::folder::{Folder, art_path};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::base::toml_file::Table;
use crate::deck::phrase::Phrase;
use crate::deck::row::Set;
use crate::deck::words::Words;
use crate::draw::pencil::Hatch;
use crate::draw::text::{Icon, IconForm, RichText};
use crate::draw::units::Mm;

#[derive(Clone)]
pub struct GameDefinition {
    pub shapes: Vec<ShapeEntry>,
    pub colors: Vec<ColorEntry>,
    pub numbers: Numbers,
    pub slots: Vec<ShapeSlot>,
    /// The sizes that a card's shapes may have on a poker card, smallest first.
    pub shape_sizes: Vec<Mm>,
    pub actions: Vec<ActionTemplate>,
    pub words: Words,
}

impl GameDefinition {
    /// Reads as much of the game as it can, with `top` as its `deck.toml`. The result is only complete if `report`
    /// gains no error.
    pub fn read(folder: &Folder, top: &Table, words: Words, report: &Report) -> GameDefinition {
        let DeckFile { shapes, colors, numbers } = DeckFile::read(top);
        let slots = slots::read(folder, report);
        let actions = actions::read(folder, report);
        if slots.is_complete {
            check_slot_count(&numbers, &slots.slots, &folder.display(slots::FILE), report);
        }
        GameDefinition { shapes, colors, numbers, slots: slots.slots, shape_sizes: slots.sizes, actions, words }
    }

    /// Returns how many slots a card may pick from. They are the first ones, since the low slots come last.
    pub fn usable_slots(&self, has_action: bool) -> usize {
        usable(&self.slots, has_action)
    }

    /// Returns the word for a color or shape, or `None` for a number.
    pub fn noun(&self, (aspect, value): AspectValue) -> Option<&Noun> {
        match aspect {
            Aspect::Color => Some(&self.colors[value].word),
            Aspect::Shape => Some(&self.shapes[value].word),
            Aspect::Number => None,
        }
    }

    /// Returns the printed word for a color, shape or number, with its icon.
    pub fn wording(&self, aspect: Aspect, value: usize) -> RichText {
        self.inflected((aspect, value), None)
    }

    /// Returns the printed word for a color, shape or number in a form such as `plural`. An unknown form gives the
    /// plain word.
    pub fn inflected(&self, named: AspectValue, form: Option<&str>) -> RichText {
        let Some(noun) = self.noun(named) else { return RichText::of(named.1) };
        let plain = &noun.plain.value;
        match (form, self.icon(named)) {
            (Some(WORD_FORM), _) => RichText::of(plain),
            (Some(PICTURE_FORM), Some(icon)) => RichText::default().with_icon(Icon { word: plain.clone(), ..icon }),
            _ => self.with_icon(form.and_then(|form| noun.form(form)).unwrap_or(plain), named),
        }
    }

    /// Returns `word`, followed by the icon of the color or shape that it stands for. A number has no icon.
    pub fn with_icon(&self, word: &str, named: AspectValue) -> RichText {
        let text = RichText::of(word);
        match self.icon(named) {
            Some(icon) => text.with_icon(icon),
            None => text,
        }
    }

    fn icon(&self, (aspect, value): AspectValue) -> Option<Icon> {
        let (path, form) = match aspect {
            Aspect::Color => (Symbol::Swatch.path(), IconForm::Swatch(self.colors[value].tint.value, Hatch(value))),
            Aspect::Shape => (self.default_art(value, 0), IconForm::Cutout),
            Aspect::Number => return None,
        };
        Some(Icon { path, form, word: String::new() })
    }

    /// Fills in a phrase's placeholders from `others`, or else from the colors, shapes and numbers in `named`.
    pub fn fill_phrase(&self, phrase: &Phrase, named: &[AspectValue], others: &[(&str, RichText)]) -> RichText {
        phrase.fill_with(|name, form| {
            if let Some((_, text)) = others.iter().find(|(key, _)| *key == name) {
                return Some(text.clone());
            }
            let value = named.iter().find(|(aspect, _)| aspect.name() == name)?;
            Some(self.inflected(*value, form))
        })
    }

    /// Returns the path of a card's art.
    pub fn art(&self, card: Traits) -> Result<String, Problem> {
        let shape = &self.shapes[card.shape];
        let color = self.colors.get(card.color).map_or("", |color| &color.name);
        match &shape.art.value {
            art if art.is_fixed() => Ok(art.source.clone()),
            art => art_path(&art.evaluate(&card.record(&shape.name, color))?.to_string()),
        }
    }

    /// Returns the art for a shape that is on no card, which is the art of the lowest number. The path is empty if
    /// the shape's `art` fails, which `check_art` reports.
    pub fn default_art(&self, shape: usize, color: usize) -> String {
        let number = self.numbers.base.first().map_or(1, |number| number.value);
        self.art(Traits { shape, color, number, set: Set::Base }).unwrap_or_default()
    }

    /// Returns each card that a seed may deal.
    pub fn possible_cards(&self) -> Vec<Traits> {
        let mut cards = Vec::new();
        for (set, numbers) in [(Set::Base, &self.numbers.base), (Set::Expansion, &self.numbers.expansion)] {
            for number in numbers.iter().map(|number| number.value) {
                for shape in 0..self.shapes.len() {
                    cards.extend((0..self.colors.len()).map(|color| Traits { shape, color, number, set }));
                }
            }
        }
        cards
    }

    /// Returns the name that lists and tables use for a color, shape or number.
    pub fn name(&self, aspect: Aspect, value: usize) -> String {
        match aspect {
            Aspect::Color => self.colors[value].name.clone(),
            Aspect::Shape => self.shapes[value].name.clone(),
            Aspect::Number => value.to_string(),
        }
    }

    /// Returns every color's index, every shape's index, or every number.
    pub fn values(&self, aspect: Aspect) -> Vec<usize> {
        match aspect {
            Aspect::Color => (0..self.colors.len()).collect(),
            Aspect::Shape => (0..self.shapes.len()).collect(),
            Aspect::Number => {
                self.numbers.base.iter().chain(&self.numbers.expansion).map(|number| number.value).collect()
            }
        }
    }
}

fn usable(slots: &[ShapeSlot], has_action: bool) -> usize {
    slots.iter().filter(|slot| !(has_action && slot.low)).count()
}

/// Reports each number that is higher than the count of slots that its cards may use.
fn check_slot_count(numbers: &Numbers, slots: &[ShapeSlot], file: &str, report: &Report) {
    for (set, has_action, kind) in [(&numbers.base, false, ""), (&numbers.expansion, true, " that are not low")] {
        let usable = usable(slots, has_action);
        for number in set.iter().filter(|number| number.value > usable) {
            let message = message!(
                "too-few-slots",
                "too few slots for the number {number}: {file} has {usable}{kind}",
                number = number.value,
                file,
                usable,
                kind
            );
            report.add(Problem::new(message, "add slots, or use a smaller number").at(&number.place));
        }
    }
}
