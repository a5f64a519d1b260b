//! Lays out a deck's pieces for one output, each at the size that its component is printed at.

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
    /// The trim of each component of the project, at the size that it is printed at.
    pub trims: Vec<Trim>,
    pub copies: CopyCounts,
    pub job: Job,
}

pub type NamedBack = (String, Arc<Scene>);

/// Pieces of one component, laid out.
pub struct DrawnPieces {
    pub component: usize,
    pub trim: Trim,
    /// The pieces' indexes in the deck, in order. `copies`, `faces` and `back_of` are parallel to this list.
    pub cards: Vec<usize>,
    pub copies: Vec<usize>,
    pub faces: Vec<Arc<Scene>>,
    /// Each distinct back, with its name. The list is empty if backs are not drawn.
    pub backs: Vec<NamedBack>,
    /// For each piece, the index of its back in `backs`.
    pub back_of: Vec<Option<usize>>,
}

impl DrawnPieces {
    /// Returns the back of the piece at this index in `cards`.
    pub fn back(&self, index: usize) -> Option<&Arc<Scene>> {
        self.back_of[index].map(|back| &self.backs[back].1)
    }

    pub fn scenes(&self) -> impl Iterator<Item = &Scene> {
        self.faces.iter().chain(self.backs.iter().map(|(_, back)| back)).map(|scene| &**scene)
    }
}

impl<'a> PrintJob<'a> {
    /// Starts a job. `card` overrides the size of the cards, or of all pieces if the deck has no cards.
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

    /// Lays out a piece's back. Returns `None` if the piece has no back.
    pub fn back(&self, card: usize) -> Option<Drawn> {
        self.deck.has_back(card).then(|| self.deck.back(card, self.trim(card), &self.job))
    }

    /// Lays out some cards, which are in the deck's order, component by component.
    pub fn draw(&self, cards: &[usize], with_backs: bool) -> Vec<DrawnPieces> {
        self.deck.by_component(cards).into_par_iter().map(|cards| self.draw_component(cards, with_backs)).collect()
    }

    /// Lays out each distinct back of some cards. Returns those backs, and for each card the index of its back.
    pub fn draw_backs(&self, cards: &[usize]) -> (Vec<NamedBack>, Vec<Option<usize>>) {
        let mut indexes = HashMap::new();
        // Each distinct back is drawn from the first card that has it.
        let mut first_cards = Vec::new();
        let mut back_of = Vec::new();
        for &card in cards {
            if !self.deck.has_back(card) {
                back_of.push(None);
                continue;
            }
            let index = *indexes.entry(self.deck.back_identity(card)).or_insert_with_key(|(name, _)| {
                first_cards.push((name.clone(), card));
                first_cards.len() - 1
            });
            back_of.push(Some(index));
        }
        let draw_back = |(name, card): (String, usize)| Some((name, Arc::new(self.back(card)?.scene)));
        (first_cards.into_par_iter().filter_map(draw_back).collect(), back_of)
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
