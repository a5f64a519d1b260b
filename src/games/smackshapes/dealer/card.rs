//! The game's cards, their actions and a dealt deck.

use crate::deck::ids::id_stem;
use crate::deck::phrase::Phrase;
use crate::deck::row::{Origin, Set};
use crate::draw::text::RichText;
use crate::games::smackshapes::templates::{ActionTemplate, Aspect, Effect, Game, Symbol};

/// Shapes, colors and slots are indexes into the project's lists.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub id: String,
    pub set: Set,
    pub shape: usize,
    pub number: usize,
    pub color: usize,
    /// Every shape, the highest first.
    pub ranking: Vec<usize>,
    pub slots: Vec<usize>,
    pub action: Option<Action>,
}

impl Card {
    pub fn value(&self, aspect: Aspect) -> usize {
        match aspect {
            Aspect::Color => self.color,
            Aspect::Shape => self.shape,
            Aspect::Number => self.number,
        }
    }
}

pub fn card_id(game: &Game, shape: usize, number: usize) -> String {
    format!("{}-{number}", id_stem(&game.shapes[shape].name))
}

/// A color, shape or number that an action speaks of.
pub type Named = (Aspect, usize);

#[derive(Clone, Debug)]
pub struct Action {
    pub text: RichText,
    pub effect: Effect,
    /// Exactly one for an effect that names cards. Other effects may mention any.
    pub named: Vec<Named>,
    pub amount: i32,
    /// Where its text is written.
    pub origin: Origin,
}

/// Two actions are the same wherever they are written.
impl PartialEq for Action {
    fn eq(&self, other: &Action) -> bool {
        (&self.text, self.effect, &self.named, self.amount) == (&other.text, other.effect, &other.named, other.amount)
    }
}

impl Action {
    pub fn new(game: &Game, phrase: &Phrase, effect: Effect, named: Vec<Named>, amount: i32) -> Action {
        Action::spelled(game, phrase, effect, named, amount, &[])
    }

    /// The same, with the designer's own spelling of some words, such as a capital.
    pub fn spelled(
        game: &Game,
        phrase: &Phrase,
        effect: Effect,
        named: Vec<Named>,
        amount: i32,
        spellings: &[(Aspect, String)],
    ) -> Action {
        let wording = |(aspect, value): Named| match spellings.iter().find(|(spelled, _)| *spelled == aspect) {
            Some((_, spelling)) => game.with_icon(spelling, aspect, value),
            None => game.wording(aspect, value),
        };
        let mut values = vec![("amount", RichText::of(amount))];
        values.extend(named.iter().map(|&named| (named.0.name(), wording(named))));
        Action { text: phrase.fill(&values), effect, named, amount, origin: Origin::default() }
    }

    /// One way to fill in a template.
    pub fn of_template(game: &Game, template: &ActionTemplate, named: Vec<Named>) -> Action {
        let action = Action::new(game, &template.text.value, template.effect, named, template.amount);
        Action { origin: Origin::line(&template.text.place), ..action }
    }

    pub fn symbol(&self) -> Symbol {
        if self.effect == Effect::Add && self.amount < 0 { Symbol::Subtract } else { Symbol::Effect(self.effect) }
    }

    /// The cards that its effect applies to.
    pub fn target(&self) -> Option<Named> {
        self.named.first().copied().filter(|_| self.effect.names_cards())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Deck {
    pub seed: u64,
    pub cards: Vec<Card>,
}

impl Deck {
    pub fn ids(&self) -> Vec<&str> {
        self.cards.iter().map(|card| card.id.as_str()).collect()
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.cards.iter().filter_map(|card| card.action.as_ref())
    }

    /// Whether the expansion's rules apply, the inversion among them.
    pub fn has_expansion(&self) -> bool {
        self.cards.iter().any(|card| card.set == Set::Expansion || card.action.is_some())
    }
}
