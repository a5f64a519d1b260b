//! One deal of a project: its cards, their drawings and their PDF.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::drawing::{Drawing, Side};
use super::options::PrintOptions;
use super::problem::{Error, Problem};
use super::setup::Setup;
use crate::base::message::message;
use crate::base::problem as engine;
use crate::base::progress::Progress;
use crate::deck::component::ComponentKind;
use crate::deck::row::{Row, Set};
use crate::draw::scene::Page;
use crate::draw::units::Mm;
use crate::games::smackshapes::dealt::DealtGame;
use crate::layout::JobSettings;
use crate::print::cut_file::SharedCuts;
use crate::print::export::deck_stem;
use crate::print::settings::PrintSettings;
use crate::print::{Listing, PrintJob, Printable, Printout, box_fronts, print, rulebook_pages};
use crate::project::{Deal, Thoroughness};

/// A card of a deck, or any other piece of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Card {
    /// Its name, which no other piece of its component has.
    pub id: String,
    /// The name of its component, in a project with `[component]`.
    pub component: Option<String>,
    /// How often it is printed.
    pub copies: usize,
    /// Whether it is in the expansion.
    pub is_expansion: bool,
    /// Its main text, for those who cannot see it.
    pub description: String,
    fields: Vec<(String, String)>,
}

impl Card {
    fn new((row, listing): (&Row, &Listing)) -> Card {
        Card {
            id: row.id.clone(),
            component: row.component.clone(),
            copies: row.copies,
            is_expansion: row.set == Set::Expansion,
            description: listing.description.clone(),
            fields: row.fields.iter().map(|(name, field)| (name.clone(), field.to_string())).collect(),
        }
    }

    /// The fields that layouts can use, in the table's order: each field's name, and its value as it would be printed.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The printed value of the field with this name.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields().find(|(known, _)| *known == name).map(|(_, value)| value)
    }
}

/// All that a deck's layouts draw.
#[derive(Debug)]
#[non_exhaustive]
pub struct Drawings {
    /// Every front, each different back, the front of the first box, and the pages of a rulebook.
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
    /// One for each different sheet, if [`PrintOptions::cut_files`] asked for them.
    pub cut_files: Vec<CutFile>,
}

/// The lines that a machine cuts on some sheets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CutFile {
    /// The file.
    pub text: String,
    /// The PDF's pages that it is for, from 1.
    pub pages: Vec<usize>,
}

impl CutFile {
    pub(crate) fn all(cuts: &[SharedCuts], settings: &PrintSettings) -> Vec<CutFile> {
        let Some(format) = settings.cut_format else { return Vec::new() };
        let file = |shared: &SharedCuts| CutFile {
            text: shared.cuts.file(format, settings.setup.paper),
            pages: shared.pages.clone(),
        };
        cuts.iter().map(file).collect()
    }
}

/// Pieces of one size and cut, such as a deck, a set of tokens or a board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Component {
    /// `None` for the only component of a project without `[component]`.
    pub name: Option<String>,
    /// What its pieces are.
    pub kind: ComponentKind,
    /// The width and height of a piece's bounding box.
    pub size: [f32; 2],
    /// Its pieces' places in [`Deck::cards`].
    pub cards: Range<usize>,
}

/// The pieces of one deal: its cards, and any tokens, tiles and boards. They are known by their place in [`Deck::cards`].
pub struct Deck {
    pub(crate) setup: Arc<Setup>,
    pub(crate) deal: Deal,
    /// These copy every field as text, so they are made only when a caller asks for them.
    cards: OnceLock<Vec<Card>>,
    components: Vec<Component>,
}

impl Deck {
    pub(super) fn new(setup: Arc<Setup>, deal: Deal) -> Deck {
        let dealt = deal.components().iter().zip(&deal.dealt.components).filter(|(_, dealt)| !dealt.rows.is_empty());
        let components = dealt.map(|(own, dealt)| Component {
            name: own.name().map(String::from),
            kind: own.kind,
            size: [own.trim.size.width.0, own.trim.size.height.0],
            cards: dealt.rows.clone(),
        });
        Deck { components: components.collect(), cards: OnceLock::new(), setup, deal }
    }

    /// Its title.
    pub fn title(&self) -> String {
        self.deal.fact("title").to_string()
    }

    /// Its tagline, which may be empty.
    pub fn tagline(&self) -> String {
        self.deal.fact("tagline").to_string()
    }

    /// Its title as a file name that is safe on every system, without an extension.
    pub fn file_stem(&self) -> String {
        deck_stem(&self.deal)
    }

    /// The seed that dealt it.
    pub fn seed(&self) -> u64 {
        self.deal.dealt.seed
    }

    /// Whether it was dealt with [`DealOptions::even`](crate::DealOptions::even), or the project asks for that.
    pub fn is_even(&self) -> bool {
        self.deal.dealt.is_even
    }

    /// Its cards, of which there is at least one.
    pub fn cards(&self) -> &[Card] {
        self.cards.get_or_init(|| self.deal.dealt.rows.iter().zip(self.deal.cards()).map(Card::new).collect())
    }

    /// The components that have pieces in it, in the order written.
    pub fn components(&self) -> &[Component] {
        &self.components
    }

    pub(crate) fn smackshapes(&self) -> Option<&DealtGame> {
        self.deal.game().and_then(DealtGame::of)
    }

    pub(crate) fn job(&self, settings: &PrintSettings) -> PrintJob<'_> {
        PrintJob::new(&self.deal, JobSettings { bleed: Mm::ZERO, ..settings.job }, settings.card)
    }

    fn drawing(&self, side: Side, settings: &PrintSettings, run: &PrintJob) -> Option<Drawing> {
        let (drawn, trim) = match side {
            Side::Front(card) | Side::Back(card) if card >= self.deal.cards().len() => return None,
            Side::Front(card) => (run.front(card), Some(run.trim(card))),
            Side::Back(card) => (run.back(card)?, Some(run.trim(card).reversed())),
            Side::Box => (box_fronts(run).into_iter().next()?, None),
            Side::Rulebook(page) => return self.rulebook(settings, run).into_iter().nth(page),
            Side::Rules => {
                (self.deal.rules(settings.setup.paper, settings.setup.margin, run.trim(0), &run.job)?.into(), None)
            }
        };
        let slots = match (side, self.smackshapes()) {
            (Side::Front(card), Some(game)) => game.slots(card, &drawn),
            _ => Vec::new(),
        };
        Some(Drawing::new(self.setup.clone(), side, drawn, trim, slots))
    }

    fn rulebook(&self, settings: &PrintSettings, run: &PrintJob) -> Vec<Drawing> {
        let pages = rulebook_pages(&self.deal, &settings.setup, &run.job).into_iter().flat_map(|set| set.pages);
        let drawing = |(number, page): (usize, Page)| {
            Drawing::new(self.setup.clone(), Side::Rulebook(number), page.scene.into(), None, Vec::new())
        };
        pages.enumerate().map(drawing).collect()
    }

    /// Lays out one side, without bleed.
    pub fn draw(&self, side: Side, options: &PrintOptions) -> Result<Drawing, Error> {
        let settings = self.setup.settings(options)?;
        let run = self.job(&settings);
        let drawing = self.drawing(side, &settings, &run);
        run.job.finish(&[]).map_err(Error::of)?;
        drawing.ok_or_else(|| {
            let message = message!("missing-side", "this deck has no {side}", side = format!("{side:?}"));
            Error::new(
                message,
                "cards and pages count from 0, only cards have a box, only the game has a rules page, and a component may have no backs",
            )
        })
    }

    /// Lays out everything but the game's rules page, and so finds every problem of the layouts.
    pub fn draw_all(&self, options: &PrintOptions) -> Result<Drawings, Error> {
        let settings = self.setup.settings(options)?;
        let run = self.job(&settings);
        let listings = self.deal.cards();
        let cards = 0..listings.len();
        let mut seen = HashSet::new();
        let is_new_back = |&card: &usize| {
            self.deal.has_back(card) && seen.insert((listings[card].component, self.deal.back_identity(card)))
        };
        let backs = cards.clone().filter(is_new_back).map(Side::Back);
        let sides: Vec<Side> = cards.map(Side::Front).chain(backs).chain([Side::Box]).collect();
        let (mut all, rulebook): (Vec<Drawing>, _) = rayon::join(
            || sides.into_par_iter().filter_map(|side| self.drawing(side, &settings, &run)).collect(),
            || self.rulebook(&settings, &run),
        );
        all.extend(rulebook);
        let warnings = run.job.finish(&self.deal.warnings(&settings.job)).map_err(Error::of)?;
        Ok(Drawings { all, warnings: Problem::all(warnings) })
    }

    /// Checks these pieces as `smackshapes check` does: their layouts and the rulebook, never as a draft, and every picture's pixels.
    /// With [`PrintOptions::cmyk`], the warnings name the colors that will shift too.
    pub fn check(&self, options: &PrintOptions) -> Result<Vec<Problem>, Error> {
        let mut settings = self.setup.settings(options)?;
        let pdf_x = self.setup.pdf_x(options)?;
        let print_job = settings.job;
        settings.job.draft = false;
        let mut warnings = self.deal.check(&settings, Thoroughness::Pixels).map_err(Error::of)?;
        if let Some(game) = self.deal.game() {
            warnings.extend(game.flaws());
        }
        if let Some(pdf_x) = pdf_x {
            warnings.extend(self.deal.press_color_warnings(print_job, settings.card, &pdf_x.press));
        }
        Ok(Problem::all(warnings))
    }

    /// Makes the PDF that `smackshapes generate` writes.
    pub fn pdf(&self, options: &PrintOptions) -> Result<Pdf, Error> {
        self.pdf_with_progress(options, |_| ())
    }

    /// Like [`Deck::pdf`]. `progress` is told the share that is done, from 0 to 1, and may be called on any thread.
    pub fn pdf_with_progress(&self, options: &PrintOptions, progress: impl Fn(f32) + Sync) -> Result<Pdf, Error> {
        let done = AtomicUsize::new(0);
        let step = |all: usize| progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / all as f32);
        let early_warnings = RefCell::new(Vec::new());
        let (Printout { pdf, lowered, mut summary }, settings) =
            self.printout(options, &|warning| early_warnings.borrow_mut().push(warning), &step)?;
        let cut_files = CutFile::all(&summary.cuts, &settings);
        summary.warnings.extend(early_warnings.into_inner());
        summary.warnings.extend(settings.pdf_x.and_then(|pdf_x| pdf_x.press.profile.warning()));
        summary.warnings.extend(lowered.map(|lowered| {
            let message = message!("lowered-to-fit", "to fit its size, the file has {lowered}", lowered);
            engine::Problem::warning(message, "allow more for sharper pictures").about(&["max-size"])
        }));
        Ok(Pdf { bytes: pdf.into_bytes(), pages: summary.pages, warnings: Problem::all(summary.warnings), cut_files })
    }

    /// Returns the PDF before it is joined into one buffer, and the settings that it was made with.
    pub(crate) fn printout(
        &self,
        options: &PrintOptions,
        forewarn: &dyn Fn(engine::Problem),
        progress: Progress,
    ) -> Result<(Printout, PrintSettings), Error> {
        let settings = PrintSettings { pdf_x: self.setup.pdf_x(options)?, ..self.setup.settings(options)? };
        Ok((print(&self.deal, &settings, forewarn, progress).map_err(Error::of)?, settings))
    }
}

impl fmt::Debug for Deck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Deck").field("title", &self.title()).field("seed", &self.seed()).finish_non_exhaustive()
    }
}
