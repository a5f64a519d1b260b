//! `templates/` and `art/`, read and validated.

mod actions;
mod artwork;
mod deck_file;
mod slots;

pub use actions::{ACTION_PLACEHOLDERS, ActionTemplate, Aspect, Effect};
pub use artwork::{Artwork, Kit, Symbol, read_fonts};
pub use deck_file::{ColorEntry, Numbers, ShapeEntry, id_stem};
pub use slots::Slot;

use crate::base::folder::Folder;
use crate::base::problem::{Located, Problem};
use crate::base::report::Report;
use crate::deck::words::Words;
use crate::draw::rich_text::RichText;
use crate::draw::units::Mm;

/// Everything in `templates/`.
#[derive(Clone)]
pub struct Game {
    pub folder: Folder,
    pub seed: u64,
    pub shapes: Vec<ShapeEntry>,
    pub colors: Vec<ColorEntry>,
    pub numbers: Numbers,
    pub fonts: Vec<Located<String>>,
    pub slots: Vec<Slot>,
    /// The sizes that a card's shapes may have on a poker card, smallest first.
    pub shape_sizes: Vec<Mm>,
    pub actions: Vec<ActionTemplate>,
    pub words: Words,
}

impl Game {
    /// As much of the project as can be read. It is only whole if `report` gains no error.
    pub fn read(folder: Folder, words: Words, report: &Report) -> Game {
        let deck = deck_file::read(&folder, report);
        let slots = slots::read(&folder, report);
        let actions = actions::read(&folder, report);
        if slots.is_whole {
            count_slots(&deck.numbers, &slots.slots, &folder.display(slots::FILE), report);
        }
        Game {
            folder,
            seed: deck.seed,
            shapes: deck.shapes,
            colors: deck.colors,
            numbers: deck.numbers,
            fonts: deck.fonts,
            slots: slots.slots,
            shape_sizes: slots.sizes,
            actions,
            words,
        }
    }

    /// How many slots a card may pick from. The low ones come last.
    pub fn usable_slots(&self, has_action: bool) -> usize {
        usable(&self.slots, has_action)
    }

    /// The printed word for a color, shape or number, with its icon.
    pub fn wording(&self, aspect: Aspect, value: usize) -> RichText {
        match aspect {
            Aspect::Color => aspect.with_icon(&self.colors[value].word.value, value),
            Aspect::Shape => aspect.with_icon(&self.shapes[value].word.value, value),
            Aspect::Number => RichText::of(value),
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

    /// The checkout's own game.
    #[cfg(test)]
    pub fn sample() -> Game {
        crate::project::request::read_game(Folder::built_in(), &Report::default())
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
