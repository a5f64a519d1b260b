//! One run of drawing a deck: how its cards are drawn, and what is wrong with them.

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
    /// Missing pictures, missing letters and overflows are marked on the card, and are no errors.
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

struct CardFault {
    problem: Problem,
    /// Its place in the deck, and its id.
    card: Option<(usize, String)>,
}

/// An element whose contents do not fit it.
pub struct Overflow {
    pub problem: Problem,
    pub element: String,
    pub origin: Option<Origin>,
}

pub struct Job {
    pub settings: JobSettings,
    /// It also notes what may well be meant, which would be a bother on every print.
    pub is_check: bool,
    /// Layouts see a blank for `deck.version`.
    pub hides_version: bool,
    faults: Mutex<Vec<CardFault>>,
    overflows: Mutex<Vec<Overflow>>,
    /// How much has been laid out so far.
    elements: AtomicUsize,
    characters: AtomicUsize,
}

impl Job {
    pub fn new(settings: JobSettings) -> Job {
        Job {
            settings,
            is_check: false,
            hides_version: false,
            faults: Mutex::default(),
            overflows: Mutex::default(),
            elements: AtomicUsize::new(0),
            characters: AtomicUsize::new(0),
        }
    }

    /// Counts what one more side has.
    pub(super) fn count(&self, elements: usize, characters: usize) {
        self.elements.fetch_add(elements, Ordering::Relaxed);
        self.characters.fetch_add(characters, Ordering::Relaxed);
    }

    pub(super) fn is_full(&self) -> bool {
        self.elements.load(Ordering::Relaxed) > limits::ELEMENTS_PER_RUN
            || self.characters.load(Ordering::Relaxed) > limits::CHARACTERS_PER_RUN
    }

    pub fn note(&self, problem: Problem, card: Option<(&Row, usize)>) {
        lock(&self.faults).push(CardFault { problem, card: card.map(|(row, position)| (position, row.full_id())) });
    }

    pub(super) fn note_overflow(&self, overflow: Overflow) {
        lock(&self.overflows).push(overflow);
    }

    /// For a trial of what fits.
    pub fn overflows(self) -> Vec<Overflow> {
        std::mem::take(&mut lock(&self.overflows))
    }

    /// Each fault once, with the cards that have it.
    pub fn problems(self) -> Vec<Problem> {
        if self.is_full() {
            let (elements, characters) = (limits::ELEMENTS_PER_RUN, limits::CHARACTERS_PER_RUN);
            let message = message!(
                "run-too-large",
                "these cards together are over the limit of {elements} elements or {characters} characters",
                elements,
                characters
            );
            self.note(Problem::new(message, "print fewer at a time, or repeat less on each").about(&["only"]), None);
        }
        let mut faults = std::mem::take(&mut *lock(&self.faults));
        faults.sort_by_cached_key(|fault| (fault.card.clone(), fault.problem.reading_order()));
        let mut merged: IndexMap<_, (Problem, BTreeSet<(usize, String)>)> = IndexMap::new();
        for CardFault { problem, card } in faults {
            merged.entry(problem.identity()).or_insert((problem, BTreeSet::new())).1.extend(card);
        }
        let noted = |(problem, cards): (Problem, BTreeSet<(usize, String)>)| Problem {
            note: match cards.first() {
                None => String::new(),
                Some((_, id)) if cards.len() == 1 => format!("on the card {id}"),
                Some((_, id)) => format!("on the card {id}, and {} more", cards.len() - 1),
            },
            ..problem
        };
        merged.into_values().map(noted).collect()
    }

    /// The warnings, or every problem if one is an error. `known` were found before drawing.
    pub fn finish(self, known: &[Problem]) -> Result<Vec<Problem>> {
        let (report, is_draft) = (Report::default(), self.settings.draft);
        self.problems().into_iter().chain(known.iter().cloned()).for_each(|problem| report.add(problem));
        if is_draft {
            report.forgive();
        }
        report.finish()
    }
}
