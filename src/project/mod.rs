//! `templates/` and `art/`, read and validated.

mod actions;
mod artwork;
mod deck_file;
mod folder;
mod phrase;
mod reader;
mod slots;
mod words;

pub use actions::{ACTION_PLACEHOLDERS, ActionTemplate, Aspect, Effect};
pub use artwork::{Artwork, Kit, Symbol, read_fonts};
pub use deck_file::{Color, Numbers, Shape, id_stem};
pub use folder::{BuiltIn, Folder};
pub use phrase::{Icon, Phrase, Span, Wording};
pub use slots::Slot;
pub use words::{Word, Words};

use crate::problem::{Place, Problem, Report, Result};
use crate::units::Mm;

/// A value with the place where the designer wrote it.
#[derive(Clone, Debug)]
pub struct Written<T> {
    pub value: T,
    pub place: Place,
}

/// Everything in `templates/`.
#[derive(Clone, Debug)]
pub struct Project {
    pub folder: Folder,
    pub seed: u64,
    pub shapes: Vec<Shape>,
    pub colors: Vec<Color>,
    pub numbers: Numbers,
    pub fonts: Vec<Written<String>>,
    pub slots: Vec<Slot>,
    /// The sizes that a card's shapes may have on a poker card, smallest first.
    pub shape_sizes: Vec<Mm>,
    pub actions: Vec<ActionTemplate>,
    pub words: Words,
}

impl Project {
    /// A project that is fit to deal from.
    pub fn load(folder: Folder) -> Result<Project> {
        let report = Report::default();
        let project = Project::read(folder, &report);
        report.finish().map(|_| project)
    }

    /// As much of the project as can be read. It is only whole if `report` gains no error.
    pub fn read(folder: Folder, report: &Report) -> Project {
        let deck = deck_file::read(&folder, report);
        let slots = slots::read(&folder, report);
        let actions = actions::read(&folder, report);
        let words = words::read(&folder, report);
        if slots.is_whole {
            count_slots(&deck.numbers, &slots.slots, &folder.display(slots::FILE), report);
        }
        Project {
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
    pub fn wording(&self, aspect: Aspect, value: usize) -> Wording {
        match aspect {
            Aspect::Color => aspect.with_icon(&self.colors[value].word.value, value),
            Aspect::Shape => aspect.with_icon(&self.shapes[value].word.value, value),
            Aspect::Number => Wording::of(value),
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

    /// The checkout's own project.
    #[cfg(test)]
    pub fn sample() -> Project {
        Project::load(Folder::Disk(env!("CARGO_MANIFEST_DIR").into())).unwrap()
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

/// Reads a phrase, noting each fault at its own stretch of the text.
fn read_phrase(value: &reader::Value, known: &[&'static str], report: &Report) -> Option<Written<Phrase>> {
    match Phrase::parse(&value.text()?, known) {
        Ok(phrase) => Some(Written { value: phrase, place: value.place.clone() }),
        Err(faults) => {
            faults.into_iter().for_each(|fault| report.add(fault.problem.at(&value.place.narrowed(&fault.culprit))));
            None
        }
    }
}
