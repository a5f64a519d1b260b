//! The Smackshapes deck as something to print.

use std::sync::Arc;

use super::request::{DeckRequest, Studio, find_dealt};
use crate::base::problem::{Problem, Result};
use crate::deck::words::Words;
use crate::draw::rich_text::RichText;
use crate::draw::scene::Scene;
use crate::draw::text::Fonts;
use crate::draw::units::{Mm, POKER, Size};
use crate::games::smackshapes::dealer::Deck;
use crate::games::smackshapes::pages::showcase::varied;
use crate::games::smackshapes::pages::{Style, back, face, rules};
use crate::games::smackshapes::words::GameWord;
use crate::print::Printable;
use crate::print::tuck_box::Cover;

pub struct GameDeck<'a> {
    pub style: Style<'a>,
    pub deck: Deck,
    edition: RichText,
}

impl<'a> GameDeck<'a> {
    pub fn new(request: &DeckRequest, studio: &'a Studio, ink_friendly: bool) -> Result<GameDeck<'a>> {
        let deck = request.deck(studio)?;
        Ok(GameDeck {
            style: Style { kit: &studio.kit, ink_friendly },
            edition: request.edition(&studio.kit, &deck),
            deck,
        })
    }
}

impl Printable for GameDeck<'_> {
    fn fonts(&self) -> &Fonts {
        &self.style.kit.fonts
    }

    fn words(&self) -> &Words {
        &self.style.kit.game.words
    }

    fn title(&self) -> RichText {
        self.words().get(GameWord::Title)
    }

    fn edition(&self) -> RichText {
        self.edition.clone()
    }

    fn count(&self) -> usize {
        self.deck.cards.len()
    }

    fn find(&self, id: &str) -> Result<usize, Problem> {
        find_dealt(&self.style.kit.game, &self.deck, id)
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
            tagline: RichText::joined([self.words().get(GameWord::Tagline), self.words().get(GameWord::Players)], "\n"),
            credit: self.words().get(GameWord::Credit),
            faces: varied(&self.deck, &all, 3).into_iter().map(|card| Arc::new(self.front(card, POKER))).collect(),
            ink_friendly: self.style.ink_friendly,
        }
    }
}
