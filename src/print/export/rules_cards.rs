//! A deck with its rules added as cards, since a boxed deck has no sheet of paper.

use std::ops::Range;

use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::deck::field::Record;
use crate::deck::words::Words;
use crate::draw::scene::Scene;
use crate::draw::text::RichText;
use crate::draw::trim::Trim;
use crate::draw::units::Mm;
use crate::layout::{Design, Drawn, Job, JobSettings};
use crate::print::job::PrintJob;
use crate::print::printable::{Listing, Printable};
use crate::rulebook::TextBlock;

/// A narrower card has room for too few words on a line.
const MIN_CARD_SIDE: Mm = Mm(40.0);

/// A deck with rules cards added. Each has rules on both sides, except that an odd last side gets the back of the
/// `model` card.
pub struct WithRules<'a> {
    deck: &'a dyn Printable,
    /// The card whose component and size the added cards take.
    model: usize,
    sides: Vec<Scene>,
    listings: Vec<Listing>,
}

impl<'a> WithRules<'a> {
    /// Adds the rules to the component of the largest of `cards`, preferring cards and then rectangles.
    pub fn new(run: &PrintJob<'a>, cards: &[usize]) -> Result<WithRules<'a>, Problem> {
        let refusal = |message: Message, hint: &str| Problem::new(message, hint).about(&["rules-cards"]);
        let deck = run.deck;
        let suitability = |card: &&usize| {
            let trim = run.trim(**card);
            let is_card = deck.component_of(**card).is_cards();
            (is_card, trim.is_rectangle(), (trim.size.width.0 * trim.size.height.0) as u32)
        };
        // `max_by_key` returns the last of equals, so reversing makes the first one win.
        let model = *cards.iter().rev().max_by_key(suitability).unwrap_or(&0);
        let trim = run.trim(model);
        let card = trim.size;
        if !trim.is_rectangle() && deck.rulebook().is_some() {
            let message = message!("no-rectangle-for-rules", "a rulebook can only go on cards that are rectangles");
            return Err(refusal(message, "add such a component, or leave the rules out"));
        }
        if card.width.min(card.height) < MIN_CARD_SIDE {
            let message = message!("card-too-small-for-rules", "rules do not fit on a card of {card}", card);
            return Err(refusal(message, "use a larger card, or leave them out"));
        }
        let sides = deck.rules_cards(trim, &run.job).ok_or_else(|| {
            let message = message!("no-rules", "this deck has no rules of its own");
            refusal(message, "write them in Markdown, and name that file under [rulebook] in deck.toml")
        })?;
        let added = (1..=sides.len().div_ceil(2)).map(|number| Listing {
            id: format!("rules-card-{number}"),
            component: deck.cards()[model].component,
            copies: 1,
            description: String::new(),
        });
        Ok(WithRules { deck, model, sides, listings: deck.cards().iter().cloned().chain(added).collect() })
    }

    /// Returns the indexes of the added cards.
    pub fn added(&self) -> Range<usize> {
        self.deck.cards().len()..self.listings.len()
    }

    /// Returns a card's front (side 0) or back (side 1), if that side has rules on it.
    fn side(&self, card: usize, side: usize) -> Option<&Scene> {
        self.sides.get(2 * card.checked_sub(self.added().start)? + side)
    }

    /// Returns the card of the original deck whose back this card has, unless it has rules there.
    fn back_source(&self, card: usize) -> usize {
        if self.added().contains(&card) { self.model } else { card }
    }
}

impl Printable for WithRules<'_> {
    fn design(&self) -> &Design {
        self.deck.design()
    }

    fn facts(&self) -> &Record {
        self.deck.facts()
    }

    fn words(&self) -> &Words {
        self.deck.words()
    }

    fn source_label(&self) -> RichText {
        self.deck.source_label()
    }

    fn cards(&self) -> &[Listing] {
        &self.listings
    }

    fn front(&self, card: usize, trim: &Trim, job: &Job) -> Drawn {
        match self.side(card, 0) {
            Some(side) => side.clone().into(),
            None => self.deck.front(card, trim, job),
        }
    }

    fn back(&self, card: usize, trim: &Trim, job: &Job) -> Drawn {
        match self.side(card, 1) {
            Some(side) => side.clone().into(),
            None => self.deck.back(self.back_source(card), trim, job),
        }
    }

    fn has_back(&self, card: usize) -> bool {
        self.side(card, 1).is_some() || self.deck.has_back(self.back_source(card))
    }

    fn tooltip(&self, card: usize) -> (String, String) {
        if self.added().contains(&card) {
            (self.listings[card].id.clone(), String::new())
        } else {
            self.deck.tooltip(card)
        }
    }

    fn back_identity(&self, card: usize) -> (String, u64) {
        match self.side(card, 1) {
            Some(_) => (format!("{}-back", self.listings[card].id), 0),
            None => self.deck.back_identity(self.back_source(card)),
        }
    }

    fn rules_text(&self) -> Vec<TextBlock> {
        self.deck.rules_text()
    }

    fn warnings(&self, settings: &JobSettings) -> Vec<Problem> {
        self.deck.warnings(settings)
    }

    fn showcase(&self, among: &[usize], count: usize) -> Vec<usize> {
        let playing: Vec<usize> = among.iter().copied().filter(|card| !self.added().contains(card)).collect();
        self.deck.showcase(&playing, count)
    }
}
