//! A deck while it is laid out for one output, with the size that each of its components is drawn at.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::copies::CopyCounts;
use super::printable::Printable;
use crate::deck::component::Component;
use crate::draw::lengths::WrittenSize;
use crate::draw::scene::Scene;
use crate::draw::trim::Trim;
use crate::layout::{Drawn, Job, JobSettings};

pub struct PrintJob<'a> {
    pub deck: &'a dyn Printable,
    /// One for each component of the project.
    pub trims: Vec<Trim>,
    pub copies: CopyCounts,
    pub job: Job,
}

pub type NamedBack = (String, Arc<Scene>);

/// Pieces of one component, laid out.
pub struct DrawnPieces {
    pub component: usize,
    pub trim: Trim,
    /// Their places in the deck, in order. `copies`, `faces` and `back_of` follow this list.
    pub cards: Vec<usize>,
    pub copies: Vec<usize>,
    pub faces: Vec<Arc<Scene>>,
    /// Each different back, with its name. There are none if backs are not drawn.
    pub backs: Vec<NamedBack>,
    pub back_of: Vec<Option<usize>>,
}

impl DrawnPieces {
    /// The back of the piece at this place in `cards`.
    pub fn back(&self, place: usize) -> Option<&Arc<Scene>> {
        self.back_of[place].map(|back| &self.backs[back].1)
    }

    pub fn scenes(&self) -> impl Iterator<Item = &Scene> {
        self.faces.iter().chain(self.backs.iter().map(|(_, back)| back)).map(|scene| &**scene)
    }
}

impl<'a> PrintJob<'a> {
    /// `card` is a size in place of the cards' own. If the deck has no cards, it is that of all its pieces.
    pub fn new(deck: &'a dyn Printable, settings: JobSettings, card: Option<WrittenSize>) -> PrintJob<'a> {
        let has_cards = card.is_some() && deck.cards().iter().any(|card| deck.components()[card.component].is_cards());
        let trim = |component: &Component| match card.filter(|_| component.is_cards() || !has_cards) {
            // A disc or a hex keeps its proportions in a card's box.
            Some(WrittenSize::Box(size)) if !component.trim.is_rectangle() => {
                component.trim.resized(component.trim.size * component.trim.size.scale_to_fit(size))
            }
            Some(size) => component.trim.resized(component.trim.cut.bounds(size)),
            None => component.trim.clone(),
        };
        let trims = deck.components().iter().map(trim).collect();
        PrintJob { deck, trims, copies: CopyCounts::of_deck(deck), job: Job::new(settings) }
    }

    pub fn trim(&self, card: usize) -> &Trim {
        &self.trims[self.deck.cards()[card].component]
    }

    pub fn front(&self, card: usize) -> Drawn {
        self.deck.front(card, self.trim(card), &self.job)
    }

    /// `None` if it has none.
    pub fn back(&self, card: usize) -> Option<Drawn> {
        self.deck.has_back(card).then(|| self.deck.back(card, self.trim(card), &self.job))
    }

    /// Lays out some cards, which are in the deck's order, component by component.
    pub fn draw(&self, cards: &[usize], with_backs: bool) -> Vec<DrawnPieces> {
        self.deck.by_component(cards).into_par_iter().map(|cards| self.draw_component(cards, with_backs)).collect()
    }

    /// Each different back of some cards with its name, and for each card the place of its own among them.
    pub fn draw_backs(&self, cards: &[usize]) -> (Vec<NamedBack>, Vec<Option<usize>>) {
        let (mut numbers, mut firsts) = (HashMap::new(), Vec::new());
        let mut number = |card: usize| {
            *numbers.entry(self.deck.back_identity(card)).or_insert_with_key(|(name, _)| {
                firsts.push((name.clone(), card));
                firsts.len() - 1
            })
        };
        let back_of = cards.iter().map(|&card| self.deck.has_back(card).then(|| number(card))).collect();
        let back = |(name, card): (String, usize)| Some((name, Arc::new(self.back(card)?.scene)));
        (firsts.into_par_iter().filter_map(back).collect(), back_of)
    }

    /// Lays out some cards of one component.
    pub fn draw_component(&self, cards: &[usize], with_backs: bool) -> DrawnPieces {
        let (backs, back_of) = if with_backs { self.draw_backs(cards) } else { (Vec::new(), vec![None; cards.len()]) };
        DrawnPieces {
            component: self.deck.cards()[cards[0]].component,
            trim: self.trim(cards[0]).clone(),
            cards: cards.into(),
            copies: cards.iter().map(|&card| self.copies.0[card]).collect(),
            faces: cards.par_iter().map(|&card| Arc::new(self.front(card).scene)).collect(),
            backs,
            back_of,
        }
    }
}
