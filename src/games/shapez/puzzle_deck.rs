//! Makes the puzzle deck `Printable`.

use std::sync::Arc;

use super::engine::puzzles::Puzzle;
use super::pictures::{PuzzleStyle, instructions, puzzle_back, puzzle_front};
use super::words::PuzzleWord;
use crate::deck::facts::DECK;
use crate::deck::field::{Field, Record};
use crate::deck::words::Words;
use crate::draw::scene::Scene;
use crate::draw::text::RichText;
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Size};
use crate::layout::{Assets, Design, Drawn, Job};
use crate::print::words::PrintWord;
use crate::print::{Listing, Printable};

pub struct PuzzleDeck<'a> {
    design: Design,
    facts: Record,
    words: &'a Words,
    puzzles: Vec<Puzzle>,
    listings: Vec<Listing>,
    seed: u64,
}

impl<'a> PuzzleDeck<'a> {
    pub fn new(puzzles: Vec<Puzzle>, seed: u64, assets: Arc<Assets>, words: &'a Words) -> PuzzleDeck<'a> {
        let texts = [
            ("title", PuzzleWord::PuzzleTitle),
            ("tagline", PuzzleWord::PuzzleTagline),
            ("credit", PuzzleWord::PuzzleCredit),
        ];
        let deck = Field::record(texts.map(|(name, word)| (name, Field::Rich(words.get(word)))));
        let listing = |puzzle: &Puzzle| Listing {
            id: puzzle.id(),
            component: 0,
            copies: 1,
            description: puzzle.target.to_string(),
        };
        let listings = puzzles.iter().map(listing).collect();
        PuzzleDeck {
            design: Design::plain(assets),
            facts: [(DECK.into(), deck)].into(),
            words,
            puzzles,
            listings,
            seed,
        }
    }

    fn style(&self, job: &Job) -> PuzzleStyle<'_> {
        PuzzleStyle { fonts: self.fonts(), words: self.words, ink_friendly: job.settings.ink_friendly }
    }
}

impl Printable for PuzzleDeck<'_> {
    fn design(&self) -> &Design {
        &self.design
    }

    fn facts(&self) -> &Record {
        &self.facts
    }

    fn words(&self) -> &Words {
        self.words
    }

    fn source_label(&self) -> RichText {
        self.words.fill(PrintWord::Seed, &[("seed", RichText::of(self.seed))])
    }

    fn cards(&self) -> &[Listing] {
        &self.listings
    }

    fn front(&self, card: usize, trim: &Trim, job: &Job) -> Drawn {
        puzzle_front(self.style(job), &self.puzzles[card], trim.size).into()
    }

    fn back(&self, card: usize, trim: &Trim, job: &Job) -> Drawn {
        puzzle_back(self.style(job), &self.puzzles[card], trim.size).into()
    }

    fn back_identity(&self, card: usize) -> (String, u64) {
        ("solution".into(), card as u64)
    }

    fn rules(&self, paper: Size, margin: Mm, _: &Trim, job: &Job) -> Option<Scene> {
        Some(instructions(self.style(job), &self.source_label(), paper, margin))
    }
}
