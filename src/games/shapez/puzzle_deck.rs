//! The puzzle deck as something to print.

use std::sync::Arc;

use rayon::prelude::*;

use super::engine::puzzles::Puzzle;
use super::pictures::{PuzzleStyle, back, front, instructions};
use super::words::PuzzleWord;
use crate::base::problem::Problem;
use crate::deck::ids::find_card;
use crate::deck::words::Words;
use crate::draw::rich_text::RichText;
use crate::draw::scene::Scene;
use crate::draw::text::Fonts;
use crate::draw::units::{Mm, POKER, Size};
use crate::print::Printable;
use crate::print::tuck_box::Cover;
use crate::print::words::PrintWord;

pub struct PuzzleDeck<'a> {
    pub style: PuzzleStyle<'a>,
    pub puzzles: Vec<Puzzle>,
    pub seed: u64,
}

impl Printable for PuzzleDeck<'_> {
    fn fonts(&self) -> &Fonts {
        self.style.fonts
    }

    fn words(&self) -> &Words {
        self.style.words
    }

    fn title(&self) -> RichText {
        self.words().get(PuzzleWord::PuzzleTitle)
    }

    fn edition(&self) -> RichText {
        self.words().fill(PrintWord::Seed, &[("seed", RichText::of(self.seed))])
    }

    fn count(&self) -> usize {
        self.puzzles.len()
    }

    fn find(&self, id: &str) -> Result<usize, Problem> {
        let ids: Vec<String> = self.puzzles.iter().map(Puzzle::id).collect();
        find_card(&ids.iter().map(String::as_str).collect::<Vec<_>>(), id)
    }

    fn front(&self, card: usize, size: Size) -> Scene {
        front(self.style, &self.puzzles[card], size)
    }

    fn backs(&self, cards: &[usize], size: Size, _bleed: Mm) -> Vec<Arc<Scene>> {
        cards.par_iter().map(|&card| Arc::new(back(self.style, &self.puzzles[card], size))).collect()
    }

    fn rules(&self, paper: Size, margin: Mm) -> Scene {
        instructions(self.style, &self.edition(), paper, margin)
    }

    fn cover(&self) -> Cover {
        Cover {
            title: self.title(),
            tagline: self.words().get(PuzzleWord::PuzzleTagline),
            credit: self.words().get(PuzzleWord::PuzzleCredit),
            faces: (5..self.count()).step_by(12).map(|card| Arc::new(self.front(card, POKER))).collect(),
            ink_friendly: self.style.ink_friendly,
        }
    }
}
