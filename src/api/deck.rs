//! One deal of a project: its cards, their drawings and their PDF.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::drawing::{Drawing, Rect, Side, Slot};
use super::options::PrintOptions;
use super::problem::{Error, Problem};
use super::setup::Setup;
use crate::base::message::message;
use crate::deck::row::{Row, Set};
use crate::draw::units::Mm;
use crate::games::smackshapes::check::Trial;
use crate::games::smackshapes::dealt::DealtGame;
use crate::games::smackshapes::play::{Referee, reasons};
use crate::layout::{Job, JobSettings};
use crate::print::export::deck_stem;
use crate::print::settings::PrintSettings;
use crate::print::{Listing, Printable, box_front, print};
use crate::project::Deal;

/// A card of a deck.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Card {
    /// Its name, which no other card of the deck has.
    pub id: String,
    /// How often it is printed.
    pub copies: usize,
    /// Whether it is in the expansion.
    pub is_expansion: bool,
    /// Its main text, for those who cannot see it.
    pub description: String,
    fields: Vec<(String, String)>,
}

impl Card {
    /// What layouts know of it, in the table's order: each field's name, and its value as it would be printed.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// One of those values.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields().find(|(known, _)| *known == name).map(|(_, value)| value)
    }
}

/// All that a deck's layouts draw.
#[derive(Debug)]
#[non_exhaustive]
pub struct Drawings {
    /// Every front, each different back, and the front of the box.
    pub all: Vec<Drawing>,
    /// What may be wrong with the project and its cards.
    pub warnings: Vec<Problem>,
}

/// A file that is ready to print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pdf {
    /// The file.
    pub bytes: Vec<u8>,
    /// How many pages it has.
    pub pages: usize,
    /// What may be wrong, and where it differs from what was asked for.
    pub warnings: Vec<Problem>,
}

/// The referee's decision on a round of the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The winning card's place in the deck.
    pub winner: usize,
    /// Why it wins, step by step, in the project's own words.
    pub reasons: Vec<String>,
}

/// The cards of one deal. They are known by their place in [`Deck::cards`].
pub struct Deck {
    setup: Arc<Setup>,
    edition: Deal,
    cards: Vec<Card>,
}

impl Deck {
    pub(super) fn new(setup: Arc<Setup>, edition: Deal) -> Deck {
        let card = |(row, listing): (&Row, &Listing)| Card {
            id: row.id.clone(),
            copies: row.copies,
            is_expansion: row.set == Set::Expansion,
            description: listing.description.clone(),
            fields: row.fields.iter().map(|(name, field)| (name.clone(), field.to_string())).collect(),
        };
        Deck { cards: edition.dealt.rows.iter().zip(edition.cards()).map(card).collect(), setup, edition }
    }

    /// Its title.
    pub fn title(&self) -> String {
        self.edition.fact("title").to_string()
    }

    /// Its tagline, which may be empty.
    pub fn tagline(&self) -> String {
        self.edition.fact("tagline").to_string()
    }

    /// Its title as a file name that is safe on every system, without an extension.
    pub fn file_stem(&self) -> String {
        deck_stem(&self.edition)
    }

    /// The seed that dealt it.
    pub fn seed(&self) -> u64 {
        self.edition.dealt.seed
    }

    /// Its cards, of which there is at least one.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    fn smackshapes(&self) -> Option<&DealtGame> {
        self.edition.game().and_then(DealtGame::of)
    }

    fn job(settings: &PrintSettings) -> Job {
        Job::new(JobSettings { bleed: Mm::ZERO, ..settings.job })
    }

    fn drawing(&self, side: Side, settings: &PrintSettings, job: &Job) -> Option<Drawing> {
        let (edition, exists) = (&self.edition, |card: usize| card < self.cards.len());
        let drawn = match side {
            Side::Front(card) => exists(card).then(|| edition.front(card, job))?,
            Side::Back(card) => exists(card).then(|| edition.back(card, job))?,
            Side::Box => box_front(edition, job),
            Side::Rules => edition.rules(settings.setup.paper, settings.setup.margin, job)?.into(),
        };
        let slots = match (side, self.smackshapes()) {
            (Side::Front(card), Some(game)) => game.slots(card, &drawn).into_iter().map(Slot::of).collect(),
            _ => Vec::new(),
        };
        Some(Drawing::new(self.setup.clone(), side, drawn, slots))
    }

    /// Lays out one side, without bleed.
    pub fn draw(&self, side: Side, options: &PrintOptions) -> Result<Drawing, Error> {
        let settings = self.setup.settings(options)?;
        let job = Deck::job(&settings);
        let drawing = self.drawing(side, &settings, &job);
        job.finish(&[]).map_err(Error::of)?;
        drawing.ok_or_else(|| {
            let message = message!("missing-side", "this deck has no {side}", side = format!("{side:?}"));
            Error::new(message, "cards count from 0, and only the game has rules")
        })
    }

    /// Lays out everything but the rules, and so finds every problem of the layouts.
    pub fn draw_all(&self, options: &PrintOptions) -> Result<Drawings, Error> {
        let (settings, mut seen) = (self.setup.settings(options)?, HashSet::new());
        let (job, cards) = (Deck::job(&settings), 0..self.cards.len());
        let backs = cards.clone().filter(|&card| seen.insert(self.edition.back_identity(card))).map(Side::Back);
        let sides: Vec<Side> = cards.map(Side::Front).chain(backs).chain([Side::Box]).collect();
        let all = sides.into_par_iter().filter_map(|side| self.drawing(side, &settings, &job)).collect();
        let warnings = job.finish(&self.edition.warnings(&settings.job)).map_err(Error::of)?;
        Ok(Drawings { all, warnings: Problem::all(warnings) })
    }

    // Where the game's cards have their action. For the page alone; not part of the API.
    #[doc(hidden)]
    pub fn action_box(&self, options: &PrintOptions) -> Option<Rect> {
        let card = self.setup.settings(options).ok()?.job.card;
        let (design, lookups) = (self.edition.design(), &self.setup.designed.project.lookups);
        Trial { game: &self.smackshapes()?.game, design, lookups, facts: self.edition.facts() }
            .action_box(card)
            .map(Rect::of)
    }

    /// The same file that `smackshapes generate` writes.
    pub fn pdf(&self, options: &PrintOptions) -> Result<Pdf, Error> {
        self.pdf_with_progress(options, |_| ())
    }

    /// The same. `progress` is told the share that is done, from 0 to 1, and from any thread.
    pub fn pdf_with_progress(&self, options: &PrintOptions, progress: impl Fn(f32) + Sync) -> Result<Pdf, Error> {
        let done = AtomicUsize::new(0);
        let step = |all: usize| progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / all as f32);
        let printout = print(&self.edition, &self.setup.settings(options)?, &step).map_err(Error::of)?;
        Ok(Pdf { bytes: printout.pdf.into_bytes(), pages: printout.pages, warnings: Problem::all(printout.warnings) })
    }

    /// Decides a round of the game: 2 to 6 different cards, the start player's first.
    ///
    /// ```
    /// use smackshapes::{DealOptions, OpenOptions, Project};
    ///
    /// let deck = Project::built_in(&OpenOptions::new())?.deal(&DealOptions::new())?;
    /// let verdict = deck.judge(&[0, 1])?;
    /// assert_eq!(deck.cards()[verdict.winner].id, "circle-2");
    /// # Ok::<(), smackshapes::Error>(())
    /// ```
    pub fn judge(&self, round: &[usize]) -> Result<Verdict, Error> {
        let Some(dealt @ DealtGame { game, deck }) = self.smackshapes() else {
            let message = message!("no-referee", "this deck has no referee");
            return Err(Error::new(message, "only the game Smackshapes has one"));
        };
        dealt.check_round(round).map_err(Error::of)?;
        let referee = Referee::new(deck);
        let reasons = reasons(game, deck, &referee, round).iter().map(ToString::to_string).collect();
        Ok(Verdict { winner: round[referee.judge(round)], reasons })
    }
}

impl fmt::Debug for Deck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Deck").field("title", &self.title()).field("seed", &self.seed()).finish_non_exhaustive()
    }
}
