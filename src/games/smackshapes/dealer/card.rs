//! The game's cards, their actions and a dealt deck.

use crate::deck::ids::id_stem;
use crate::deck::row::{Origin, Set};
use crate::draw::text::RichText;
use crate::games::smackshapes::templates::{
    ActionTemplate, Aspect, AspectValue, CardRule, Effect, GameDefinition, Symbol, Traits,
};

/// One card. Its shape, color, ranking and slots are indexes into the project's lists.
#[derive(Clone, Debug, PartialEq)]
pub struct GameCard {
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

impl GameCard {
    pub fn traits(&self) -> Traits {
        Traits { shape: self.shape, color: self.color, number: self.number, set: self.set }
    }

    /// Returns the card's number, or the index of its color or shape.
    pub fn value(&self, aspect: Aspect) -> usize {
        match aspect {
            Aspect::Color => self.color,
            Aspect::Shape => self.shape,
            Aspect::Number => self.number,
        }
    }
}

pub fn card_id(game: &GameDefinition, shape: usize, number: usize) -> String {
    format!("{}-{number}", id_stem(&game.shapes[shape].name))
}

/// Returns the item that seeds a card's own dice. Every deal depends on this formula.
pub fn card_key(shape: usize, number: usize) -> u64 {
    (shape * 1000 + number) as u64
}

#[derive(Clone, Debug)]
pub struct Action {
    pub text: RichText,
    pub effect: Effect,
    /// The colors, shapes and numbers that the text mentions. An effect that names cards without a rule has exactly
    /// one.
    pub named: Vec<AspectValue>,
    /// The expression that says which cards the effect applies to, if there is one.
    pub rule: Option<CardRule>,
    pub amount: i32,
    /// The path of an icon that replaces the effect's.
    pub icon: Option<String>,
    /// The text as it is written, with placeholders.
    pub source: String,
    /// Where the text is written.
    pub origin: Origin,
}

/// Equality ignores how and where an action is written.
impl PartialEq for Action {
    fn eq(&self, other: &Action) -> bool {
        (&self.text, self.effect, &self.named, &self.rule, self.amount, &self.icon)
            == (&other.text, other.effect, &other.named, &other.rule, other.amount, &other.icon)
    }
}

impl Action {
    /// Returns an action with no text yet.
    pub fn new(effect: Effect, named: Vec<AspectValue>, amount: i32) -> Action {
        let (text, source, origin) = Default::default();
        Action { text, effect, named, rule: None, amount, icon: None, source, origin }
    }

    /// Fills in a template with these values.
    pub fn from_template(game: &GameDefinition, template: &ActionTemplate, named: Vec<AspectValue>) -> Action {
        Action {
            text: game.fill_phrase(&template.text.value, &named, &[("amount", RichText::of(template.amount))]),
            rule: template.cards.as_ref().map(|formula| CardRule::new(game, &formula.value, &named)),
            icon: template.icon.as_ref().map(|icon| icon.value.clone()),
            source: template.text.value.to_string(),
            origin: Origin::line(&template.text.place),
            ..Action::new(template.effect, named, template.amount)
        }
    }

    /// Returns the symbol that the action shows, unless it has an icon of its own.
    pub fn symbol(&self) -> Symbol {
        if self.effect == Effect::Add && self.amount < 0 { Symbol::Subtract } else { Symbol::Effect(self.effect) }
    }

    pub fn icon_path(&self) -> String {
        self.icon.clone().unwrap_or_else(|| self.symbol().path())
    }

    /// Returns the one color, shape or number that the effect applies to. Returns `None` if the action has a rule, or
    /// names no cards.
    pub fn target(&self) -> Option<AspectValue> {
        self.named.first().copied().filter(|_| self.effect.names_cards() && self.rule.is_none())
    }

    /// Whether the effect applies to a card. It does not if the rule fails on that card.
    pub fn applies_to(&self, card: &GameCard) -> bool {
        match &self.rule {
            Some(rule) => rule.matches(card.traits()).unwrap_or(false),
            None => self.target().is_some_and(|(aspect, value)| card.value(aspect) == value),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameDeck {
    pub seed: u64,
    pub cards: Vec<GameCard>,
}

impl GameDeck {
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
