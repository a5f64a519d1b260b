//! The puzzle deck as something to print.

use std::sync::Arc;

use rayon::prelude::*;

use super::Printable;
use crate::design::shapez::{Look, back, front, instructions};
use crate::design::tuck_box::Cover;
use crate::problem::Problem;
use crate::project::{Word, Wording, Words};
use crate::request::find_card;
use crate::scene::Scene;
use crate::shapez::puzzles::Puzzle;
use crate::text::Fonts;
use crate::units::{Mm, POKER, Size};

pub struct PuzzleDeck<'a> {
    pub look: Look<'a>,
    pub puzzles: Vec<Puzzle>,
    pub seed: u64,
}

impl Printable for PuzzleDeck<'_> {
    fn fonts(&self) -> &Fonts {
        self.look.fonts
    }

    fn words(&self) -> &Words {
        self.look.words
    }

    fn title(&self) -> Wording {
        self.words().get(Word::PuzzleTitle)
    }

    fn edition(&self) -> Wording {
        self.words().fill(Word::Seed, &[("seed", Wording::of(self.seed))])
    }

    fn count(&self) -> usize {
        self.puzzles.len()
    }

    fn find(&self, id: &str) -> Result<usize, Problem> {
        let ids: Vec<String> = self.puzzles.iter().map(Puzzle::id).collect();
        find_card(&ids.iter().map(String::as_str).collect::<Vec<_>>(), id)
    }

    fn front(&self, card: usize, size: Size) -> Scene {
        front(self.look, &self.puzzles[card], size)
    }

    fn backs(&self, cards: &[usize], size: Size, _bleed: Mm) -> Vec<Arc<Scene>> {
        cards.par_iter().map(|&card| Arc::new(back(self.look, &self.puzzles[card], size))).collect()
    }

    fn rules(&self, paper: Size, margin: Mm) -> Scene {
        instructions(self.look, &self.edition(), paper, margin)
    }

    fn cover(&self) -> Cover {
        Cover {
            title: self.title(),
            tagline: self.words().get(Word::PuzzleTagline),
            credit: self.words().get(Word::PuzzleCredit),
            faces: (5..self.count()).step_by(12).map(|card| Arc::new(self.front(card, POKER))).collect(),
            ink_friendly: self.look.ink_friendly,
        }
    }
}
