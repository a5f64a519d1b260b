//! The Smackshapes deck as something to print.

use std::sync::Arc;

use super::Printable;
use crate::deck::Deck;
use crate::design::tuck_box::Cover;
use crate::design::{Style, back, face, rules, showcase};
use crate::problem::Problem;
use crate::project::{Word, Wording, Words};
use crate::request::{DeckRequest, Studio, find_dealt};
use crate::scene::Scene;
use crate::text::Fonts;
use crate::units::{Mm, POKER, Size};

pub struct Game<'a> {
    pub style: Style<'a>,
    pub deck: Deck,
    edition: Wording,
}

impl<'a> Game<'a> {
    pub fn new(request: &DeckRequest, studio: &'a Studio, ink_friendly: bool) -> crate::problem::Result<Game<'a>> {
        let deck = request.deck(studio)?;
        Ok(Game { style: Style { kit: &studio.kit, ink_friendly }, edition: request.edition(&studio.kit, &deck), deck })
    }
}

impl Printable for Game<'_> {
    fn fonts(&self) -> &Fonts {
        &self.style.kit.fonts
    }

    fn words(&self) -> &Words {
        &self.style.kit.project.words
    }

    fn title(&self) -> Wording {
        self.words().get(Word::Title)
    }

    fn edition(&self) -> Wording {
        self.edition.clone()
    }

    fn count(&self) -> usize {
        self.deck.cards.len()
    }

    fn find(&self, id: &str) -> Result<usize, Problem> {
        find_dealt(&self.style.kit.project, &self.deck, id)
    }

    fn front(&self, card: usize, size: Size) -> Scene {
        face(self.style, &self.deck.cards[card], size)
    }

    fn backs(&self, cards: &[usize], size: Size, bleed: Mm) -> Vec<Arc<Scene>> {
        let back = Arc::new(back(self.style, size, bleed));
        vec![back; cards.len()]
    }

    fn rules(&self, paper: Size, margin: Mm) -> Scene {
        rules(self.style, &self.deck, &self.edition, paper, margin)
    }

    fn cover(&self) -> Cover {
        let all: Vec<usize> = (0..self.count()).collect();
        Cover {
            title: self.title(),
            tagline: Wording::joined([self.words().get(Word::Tagline), self.words().get(Word::Players)], "\n"),
            credit: self.words().get(Word::Credit),
            faces: showcase::varied(&self.deck, &all, 3)
                .into_iter()
                .map(|card| Arc::new(self.front(card, POKER)))
                .collect(),
            ink_friendly: self.style.ink_friendly,
        }
    }
}
