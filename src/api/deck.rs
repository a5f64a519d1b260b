//! One deal of a project: its cards, their drawings and their PDF.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::drawing::{Drawing, Side, Slot, measures};
use super::options::PrintOptions;
use super::problem::{Error, Problem};
use super::setup::Setup;
use crate::deck::row::{Row, Set};
use crate::draw::units::{Mm, POKER, Rect};
use crate::games::smackshapes::bounds::PLAYERS;
use crate::games::smackshapes::play::{Referee, reasons};
use crate::layout::{Drawn, Job, JobSettings};
use crate::print::export::deck_stem;
use crate::print::settings::Settings;
use crate::print::{Listing, Printable, box_front, print};
use crate::project::Edition;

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
    /// What layouts know of it, each as it would be printed.
    pub fields: BTreeMap<String, String>,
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
    edition: Edition,
    cards: Vec<Card>,
}

impl Deck {
    pub(super) fn new(setup: Arc<Setup>, edition: Edition) -> Deck {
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

    fn job(settings: &Settings) -> Job {
        Job::new(JobSettings { bleed: Mm::ZERO, ..settings.job })
    }

    fn drawing(&self, side: Side, settings: &Settings, job: &Job) -> Option<Drawing> {
        let (edition, exists) = (&self.edition, |card: usize| card < self.cards.len());
        let drawn = match side {
            Side::Front(card) => exists(card).then(|| edition.front(card, job))?,
            Side::Back(card) => exists(card).then(|| edition.back(card, job))?,
            Side::Box => box_front(edition, job),
            Side::Rules => edition.rules(settings.setup.paper, settings.setup.margin, job)?.into(),
        };
        let slots = if let Side::Front(card) = side { self.slots(card, &drawn) } else { None };
        Some(Drawing::new(self.setup.clone(), side, drawn, slots.unwrap_or_default()))
    }

    fn slots(&self, card: usize, drawn: &Drawn) -> Option<Vec<Slot>> {
        let (game, deck) = self.edition.game()?;
        let size = drawn.scene.size;
        let frame = drawn.guides.iter().find_map(|guide| guide.slots).map_or(size.rect(), |area| area.slot_frame);
        let radius = game.shape_sizes.first()?.0 / 2.0 * POKER.scale_to_fit(size);
        let slots = game.slots.iter().enumerate().map(|(i, slot)| Slot {
            center: [slot.center(frame).x.0, slot.center(frame).y.0],
            radius,
            is_low: slot.low,
            is_used: deck.cards[card].slots.contains(&i),
        });
        Some(slots.collect())
    }

    /// Lays out one side, without bleed.
    pub fn draw(&self, side: Side, options: &PrintOptions) -> Result<Drawing, Error> {
        let settings = self.setup.settings(options)?;
        let job = Deck::job(&settings);
        let drawing = self.drawing(side, &settings, &job);
        job.finish(&[]).map_err(Error::of)?;
        drawing.ok_or_else(|| {
            Error::new(format!("this deck has no {side:?}"), "cards count from 0, and only the game has rules")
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

    /// The left, top, width and height of the box that the game's cards have for an action.
    pub fn action_box(&self, options: &PrintOptions) -> Option<[f32; 4]> {
        let guides = self.setup.designed.game_guides(self.edition.facts(), self.setup.settings(options).ok()?.job.card);
        Some(measures(Rect::enclosing(guides.iter().find(|guide| guide.name == "action")?.corners)))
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
        let Some((game, deck)) = self.edition.game() else {
            return Err(Error::new("this deck has no referee", "only the game Smackshapes has one"));
        };
        let different: HashSet<&usize> = round.iter().filter(|&&card| card < deck.cards.len()).collect();
        if different.len() != round.len() || !PLAYERS.contains(&round.len()) {
            let hint = format!("give {} to {} different cards of this deck", PLAYERS.start(), PLAYERS.end());
            return Err(Error::new("these cards are no round", hint));
        }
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
