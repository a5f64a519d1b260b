//! Holds the settings for one run of drawing a deck, and collects the problems that the run finds.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexMap;

use crate::base::limits;
use crate::base::lock::lock;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::deck::row::{Origin, Row};
use crate::draw::units::Mm;

#[derive(Clone, Copy)]
pub struct JobSettings {
    pub bleed: Mm,
    pub dpi: u32,
    pub ink_friendly: bool,
    /// Missing pictures, missing letters and overflows are marked on the card, and are not errors.
    pub draft: bool,
}

impl JobSettings {
    pub const DEFAULT_DPI: u32 = 300;
}

impl Default for JobSettings {
    fn default() -> JobSettings {
        JobSettings { bleed: Mm::ZERO, dpi: JobSettings::DEFAULT_DPI, ink_friendly: false, draft: false }
    }
}

struct CardProblem {
    problem: Problem,
    /// The position in the deck and the id of the card that has the problem.
    card: Option<(usize, String)>,
}

/// Records an element whose contents do not fit it.
pub struct Overflow {
    pub problem: Problem,
    pub element: String,
    /// The cell that the contents come from.
    pub origin: Option<Origin>,
}

/// One run of drawing. The threads that draw its cards share it.
pub struct Job {
    pub settings: JobSettings,
    /// The run also warns of things that may be intended, which would be a bother on every print.
    pub is_check: bool,
    /// Layouts see a blank for `deck.version`.
    pub hides_version: bool,
    card_problems: Mutex<Vec<CardProblem>>,
    overflows: Mutex<Vec<Overflow>>,
    /// How many elements have been laid out so far.
    elements: AtomicUsize,
    /// How many characters have been laid out so far.
    characters: AtomicUsize,
}

impl Job {
    pub fn new(settings: JobSettings) -> Job {
        Job {
            settings,
            is_check: false,
            hides_version: false,
            card_problems: Mutex::default(),
            overflows: Mutex::default(),
            elements: AtomicUsize::new(0),
            characters: AtomicUsize::new(0),
        }
    }

    /// Adds one side's elements and characters to the run's totals.
    pub(super) fn add_to_totals(&self, elements: usize, characters: usize) {
        self.elements.fetch_add(elements, Ordering::Relaxed);
        self.characters.fetch_add(characters, Ordering::Relaxed);
    }

    /// Returns whether the run is over its limit of elements or of characters.
    pub(super) fn is_over_limit(&self) -> bool {
        self.elements.load(Ordering::Relaxed) > limits::ELEMENTS_PER_RUN
            || self.characters.load(Ordering::Relaxed) > limits::CHARACTERS_PER_RUN
    }

    /// Records a problem. `card` is the row that has it, with its position in the deck.
    pub fn note(&self, problem: Problem, card: Option<(&Row, usize)>) {
        lock(&self.card_problems)
            .push(CardProblem { problem, card: card.map(|(row, position)| (position, row.full_id())) });
    }

    pub(super) fn note_overflow(&self, overflow: Overflow) {
        lock(&self.overflows).push(overflow);
    }

    /// Returns the overflows, for callers that draw only to learn what fits.
    pub fn overflows(self) -> Vec<Overflow> {
        std::mem::take(&mut lock(&self.overflows))
    }

    /// Returns each distinct problem once, with a note that names the cards that have it.
    pub fn problems(self) -> Vec<Problem> {
        if self.is_over_limit() {
            let elements = limits::ELEMENTS_PER_RUN;
            let characters = limits::CHARACTERS_PER_RUN;
            let message = message!(
                "run-too-large",
                "these cards together are over the limit of {elements} elements or {characters} characters",
                elements,
                characters
            );
            self.note(Problem::new(message, "print fewer at a time, or repeat less on each").about(&["only"]), None);
        }
        let mut card_problems = std::mem::take(&mut *lock(&self.card_problems));
        card_problems.sort_by_cached_key(|found| (found.card.clone(), found.problem.reading_order()));
        let mut merged: IndexMap<_, (Problem, BTreeSet<(usize, String)>)> = IndexMap::new();
        for CardProblem { problem, card } in card_problems {
            let (_, cards) = merged.entry(problem.identity()).or_insert((problem, BTreeSet::new()));
            cards.extend(card);
        }
        let with_note = |(problem, cards): (Problem, BTreeSet<(usize, String)>)| Problem {
            note: match cards.first() {
                None => String::new(),
                Some((_, id)) if cards.len() == 1 => format!("on the card {id}"),
                Some((_, id)) => format!("on the card {id}, and {} more", cards.len() - 1),
            },
            ..problem
        };
        merged.into_values().map(with_note).collect()
    }

    /// Returns the warnings, or fails with every problem if one is an error. `known` are the problems that were found
    /// before drawing.
    pub fn finish(self, known: &[Problem]) -> Result<Vec<Problem>> {
        let report = Report::default();
        let is_draft = self.settings.draft;
        for problem in self.problems().into_iter().chain(known.iter().cloned()) {
            report.add(problem);
        }
        if is_draft {
            report.downgrade_for_draft();
        }
        report.finish()
    }
}
