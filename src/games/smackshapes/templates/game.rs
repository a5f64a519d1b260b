//! Everything that the game is dealt from.

use super::actions::ActionTemplate;
use super::aspect::{Aspect, Named};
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
pub struct Game {
    pub shapes: Vec<ShapeEntry>,
    pub colors: Vec<ColorEntry>,
    pub numbers: Numbers,
    pub slots: Vec<ShapeSlot>,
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

    pub fn noun(&self, (aspect, value): Named) -> Option<&Noun> {
        match aspect {
            Aspect::Color => Some(&self.colors[value].word),
            Aspect::Shape => Some(&self.shapes[value].word),
            Aspect::Number => None,
        }
    }

    /// The printed word for a color, shape or number, with its icon.
    pub fn wording(&self, aspect: Aspect, value: usize) -> RichText {
        self.inflected((aspect, value), None)
    }

    /// The same in one of its forms.
    pub fn inflected(&self, named: Named, form: Option<&str>) -> RichText {
        let Some(noun) = self.noun(named) else { return RichText::of(named.1) };
        let plain = &noun.plain.value;
        match (form, self.icon(named)) {
            (Some(WORD_FORM), _) => RichText::of(plain),
            (Some(PICTURE_FORM), Some(icon)) => RichText::default().with_icon(Icon { word: plain.clone(), ..icon }),
            _ => self.with_icon(form.and_then(|form| noun.form(form)).unwrap_or(plain), named),
        }
    }

    /// Any word for a color, shape or number, followed by its icon if it has one.
    pub fn with_icon(&self, word: &str, named: Named) -> RichText {
        self.icon(named).into_iter().fold(RichText::of(word), RichText::with_icon)
    }

    fn icon(&self, (aspect, value): Named) -> Option<Icon> {
        let (path, form) = match aspect {
            Aspect::Color => (Symbol::Swatch.path(), IconForm::Swatch(self.colors[value].tint.value, Hatch(value))),
            Aspect::Shape => (self.usual_art(value, 0), IconForm::Cutout),
            Aspect::Number => return None,
        };
        Some(Icon { path, form, word: String::new() })
    }

    /// A phrase with these colors, shapes and numbers filled in, and with any other values.
    pub fn worded(&self, phrase: &Phrase, named: &[Named], others: &[(&str, RichText)]) -> RichText {
        phrase.fill_with(|name, form| {
            let other = others.iter().find(|(key, _)| *key == name).map(|(_, value)| value.clone());
            other.or_else(|| Some(self.inflected(*named.iter().find(|named| named.0.name() == name)?, form)))
        })
    }

    /// The path of a card's art.
    pub fn art(&self, card: Traits) -> Result<String, Problem> {
        let (shape, color) = (&self.shapes[card.shape], self.colors.get(card.color).map_or("", |color| &color.name));
        match &shape.art.value {
            art if art.is_fixed() => Ok(art.source.clone()),
            art => art_path(&art.evaluate(&card.record(&shape.name, color))?.to_string()),
        }
    }

    /// A shape's art where it is on no card: that of the lowest number.
    pub fn usual_art(&self, shape: usize, color: usize) -> String {
        let number = self.numbers.base.first().map_or(1, |number| number.value);
        self.art(Traits { shape, color, number, set: Set::Base }).unwrap_or_default()
    }

    /// Each card that a seed may deal.
    pub fn possible_cards(&self) -> Vec<Traits> {
        let mut cards = Vec::new();
        for (set, numbers) in [(Set::Base, &self.numbers.base), (Set::Expansion, &self.numbers.expansion)] {
            for (number, shape) in numbers.iter().flat_map(|n| (0..self.shapes.len()).map(|shape| (n.value, shape))) {
                cards.extend((0..self.colors.len()).map(|color| Traits { shape, color, number, set }));
            }
        }
        cards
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

fn usable(slots: &[ShapeSlot], has_action: bool) -> usize {
    slots.iter().filter(|slot| !(has_action && slot.low)).count()
}

fn count_slots(numbers: &Numbers, slots: &[ShapeSlot], file: &str, report: &Report) {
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
