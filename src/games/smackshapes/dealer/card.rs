//! The game's cards, their actions and a dealt deck.

use crate::deck::ids::id_stem;
use crate::deck::row::{Origin, Set};
use crate::draw::text::RichText;
use crate::games::smackshapes::templates::{ActionTemplate, Aspect, CardRule, Effect, Game, Named, Symbol, Traits};

/// Shapes, colors and slots are indexes into the project's lists.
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

#[derive(Clone, Debug)]
pub struct Action {
    pub text: RichText,
    pub effect: Effect,
    /// Exactly one for an effect that names cards without a rule. Others may mention any.
    pub named: Vec<Named>,
    pub rule: Option<CardRule>,
    pub amount: i32,
    /// The path of its own icon.
    pub icon: Option<String>,
    /// Its text as it is written, with placeholders, and where.
    pub source: String,
    pub origin: Origin,
}

/// Two actions are the same however and wherever they are written.
impl PartialEq for Action {
    fn eq(&self, other: &Action) -> bool {
        (&self.text, self.effect, &self.named, &self.rule, self.amount, &self.icon)
            == (&other.text, other.effect, &other.named, &other.rule, other.amount, &other.icon)
    }
}

impl Action {
    /// One with no text yet.
    pub fn new(effect: Effect, named: Vec<Named>, amount: i32) -> Action {
        let (text, source, origin) = Default::default();
        Action { text, effect, named, rule: None, amount, icon: None, source, origin }
    }

    /// One way to fill in a template.
    pub fn of_template(game: &Game, template: &ActionTemplate, named: Vec<Named>) -> Action {
        Action {
            text: game.worded(&template.text.value, &named, &[("amount", RichText::of(template.amount))]),
            rule: template.cards.as_ref().map(|formula| CardRule::new(game, &formula.value, &named)),
            icon: template.icon.as_ref().map(|icon| icon.value.clone()),
            source: template.text.value.to_string(),
            origin: Origin::line(&template.text.place),
            ..Action::new(template.effect, named, template.amount)
        }
    }

    /// The icon that it has unless it has its own.
    pub fn symbol(&self) -> Symbol {
        if self.effect == Effect::Add && self.amount < 0 { Symbol::Subtract } else { Symbol::Effect(self.effect) }
    }

    pub fn icon_path(&self) -> String {
        self.icon.clone().unwrap_or_else(|| self.symbol().path())
    }

    /// The one color, shape or number that its effect applies to, if it is that simple.
    pub fn target(&self) -> Option<Named> {
        self.named.first().copied().filter(|_| self.effect.names_cards() && self.rule.is_none())
    }

    /// Whether its effect applies to a card.
    pub fn names(&self, card: &GameCard) -> bool {
        match &self.rule {
            Some(rule) => rule.names(card.traits()).unwrap_or(false),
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
