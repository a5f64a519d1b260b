//! Everything that the game is dealt from.

use super::actions::{ActionTemplate, Aspect};
use super::deck_file::{ColorEntry, DeckFile, Numbers, ShapeEntry};
use super::slots::Slot;
use super::symbol::Symbol;
use super::{actions, slots};
use crate::base::folder::Folder;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::base::toml_file::Table;
use crate::deck::words::Words;
use crate::draw::pencil::Hatch;
use crate::draw::text::{Icon, IconForm, RichText};
use crate::draw::units::Mm;

#[derive(Clone)]
pub struct Game {
    pub shapes: Vec<ShapeEntry>,
    pub colors: Vec<ColorEntry>,
    pub numbers: Numbers,
    pub slots: Vec<Slot>,
    /// The sizes that a card's shapes may have on a poker card, smallest first.
    pub shape_sizes: Vec<Mm>,
    pub actions: Vec<ActionTemplate>,
    pub words: Words,
}

impl Game {
    /// As much of the game as can be read, with `top` as its `deck.toml`.
    /// It is only whole if `report` gains no error.
    pub fn read(folder: &Folder, top: &Table, words: Words, report: &Report) -> Game {
        let DeckFile { shapes, colors, numbers } = DeckFile::read(top);
        let (slots, actions) = (slots::read(folder, report), actions::read(folder, report));
        if slots.is_whole {
            count_slots(&numbers, &slots.slots, &folder.display(slots::FILE), report);
        }
        Game { shapes, colors, numbers, slots: slots.slots, shape_sizes: slots.sizes, actions, words }
    }

    /// How many slots a card may pick from. The low ones come last.
    pub fn usable_slots(&self, has_action: bool) -> usize {
        usable(&self.slots, has_action)
    }

    /// The printed word for a color, shape or number, with its icon.
    pub fn wording(&self, aspect: Aspect, value: usize) -> RichText {
        match aspect {
            Aspect::Color => self.with_icon(&self.colors[value].word.value, aspect, value),
            Aspect::Shape => self.with_icon(&self.shapes[value].word.value, aspect, value),
            Aspect::Number => RichText::of(value),
        }
    }

    /// Any word for a color, shape or number, followed by its icon if it has one.
    pub fn with_icon(&self, word: &str, aspect: Aspect, value: usize) -> RichText {
        let text = RichText::of(word);
        match aspect {
            Aspect::Color => text.with_icon(Icon {
                path: Symbol::Swatch.path(),
                form: IconForm::Swatch(self.colors[value].tint.value, Hatch(value)),
            }),
            Aspect::Shape => {
                text.with_icon(Icon { path: self.shapes[value].art.value.clone(), form: IconForm::Cutout })
            }
            Aspect::Number => text,
        }
    }

    /// The name that lists and tables use for a color, shape or number.
    pub fn name(&self, aspect: Aspect, value: usize) -> String {
        match aspect {
            Aspect::Color => self.colors[value].name.clone(),
            Aspect::Shape => self.shapes[value].name.clone(),
            Aspect::Number => value.to_string(),
        }
    }

    /// Every color's index, every shape's index, or every number.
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

fn usable(slots: &[Slot], has_action: bool) -> usize {
    slots.iter().filter(|slot| !(has_action && slot.low)).count()
}

fn count_slots(numbers: &Numbers, slots: &[Slot], file: &str, report: &Report) {
    for (set, has_action, kind) in [(&numbers.base, false, ""), (&numbers.expansion, true, " that are not low")] {
        let usable = usable(slots, has_action);
        for number in set.iter().filter(|number| number.value > usable) {
            let message = format!("too few slots for the number {}: {file} has {usable}{kind}", number.value);
            report.add(Problem::new(message, "add slots, or use a smaller number").at(&number.place));
        }
    }
}
