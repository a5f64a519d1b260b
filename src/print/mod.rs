//! Puts any deck on paper: its rules, its sheets of fronts and backs, and its box.

pub mod calibration;
pub mod column;
pub mod pdf;
pub mod pictures;
pub mod sheet;
mod sheets;
pub mod showcase;
pub mod tuck_box;
pub mod words;

use std::sync::Arc;

use rayon::prelude::*;

use crate::base::hints::counted;
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::deck::ids::choose;
use crate::deck::words::Words;
use crate::draw::rich_text::RichText;
use crate::draw::scene::{Page, Placed, Scene};
use crate::draw::text::Fonts;
use crate::draw::units::{Mm, POKER, Point, Size};
use column::body_size;
use sheet::{Backs, Flip, Marks, Setup, SheetPlan};
use tuck_box::{Cover, flat_box};

#[derive(Clone)]
pub struct Settings {
    pub setup: Setup,
    pub dpi: u32,
    pub ink_friendly: bool,
    pub compact: bool,
    pub copies: usize,
    pub only: Vec<String>,
    pub has_rules: bool,
    pub has_box: bool,
}

pub const A4: Size = Size::mm(210.0, 297.0);
pub const DEFAULT_MARGIN: Mm = Mm(4.0);
pub const DEFAULT_DPI: u32 = 300;

impl Default for Settings {
    fn default() -> Settings {
        let setup = Setup {
            paper: A4,
            card: POKER,
            margin: DEFAULT_MARGIN,
            gap: Mm::ZERO,
            bleed: Mm::ZERO,
            marks: Marks::Crop,
            backs: Backs::None,
            flip: Flip::Long,
            back_offset: Point::default(),
        };
        Settings {
            setup,
            dpi: DEFAULT_DPI,
            ink_friendly: false,
            compact: false,
            copies: 1,
            only: Vec::new(),
            has_rules: true,
            has_box: false,
        }
    }
}

/// A kind of deck. Cards are known by their place in it.
pub trait Printable: Sync {
    fn fonts(&self) -> &Fonts;
    fn words(&self) -> &Words;
    fn title(&self) -> RichText;
    /// Names the deal, such as "seed 7".
    fn edition(&self) -> RichText;
    fn count(&self) -> usize;
    fn find(&self, id: &str) -> Result<usize, Problem>;
    fn front(&self, card: usize, size: Size) -> Scene;
    /// Cards with the same back share one Scene.
    fn backs(&self, cards: &[usize], size: Size, bleed: Mm) -> Vec<Arc<Scene>>;
    fn rules(&self, paper: Size, margin: Mm) -> Scene;
    fn cover(&self) -> Cover;
}

pub struct Printout {
    pub pdf: Vec<u8>,
    pub cards: usize,
    pub pages: usize,
    /// Where the result differs from what was asked for.
    pub notes: Vec<Problem>,
}

pub fn print(deck: &dyn Printable, settings: &Settings, progress: Progress) -> Result<Printout> {
    let (pages, cards, notes) = lay_out(deck, settings)?;
    let options = pdf::Options {
        title: format!("{} ({})", deck.title(), deck.edition()),
        dpi: settings.dpi as f32,
        compact: settings.compact,
        duplex: (settings.setup.backs == Backs::Duplex).then_some(settings.setup.flip),
    };
    Ok(Printout { pdf: pdf::write(&pages, &options, progress)?, cards, pages: pages.len(), notes })
}

/// The pages, the number of cards on them, and the notes.
fn lay_out(deck: &dyn Printable, settings: &Settings) -> Result<(Vec<Page>, usize, Vec<Problem>)> {
    let setup = settings.setup;
    let plan = SheetPlan::new(setup)?;
    let chosen = choose(deck.count(), &settings.only, |id| deck.find(id))?;
    let cards = chosen.len() * settings.copies;
    if cards > limits::CARDS_PER_RUN {
        let message = format!("{cards} cards is over the limit of {} cards in one run", limits::CARDS_PER_RUN);
        return Err(Problem::new(message, "use fewer --copies, and print the file more than once").into());
    }
    let tuck_box = settings.has_box.then(|| box_page(deck, &setup, cards)).transpose()?;
    let (rules, fronts): (_, Vec<Arc<Scene>>) = rayon::join(
        || settings.has_rules.then(|| deck.rules(setup.paper, setup.margin)),
        || chosen.par_iter().map(|&card| Arc::new(deck.front(card, setup.card))).collect(),
    );
    let backs = if setup.backs == Backs::None { Vec::new() } else { deck.backs(&chosen, setup.card, setup.bleed) };

    let mut notes = sheets::notes(&plan);
    if rules.as_ref().is_some_and(|rules| body_size(rules) < Mm(2.2)) {
        notes.push(Problem::warning(
            "the rules page has shrunk so far that it is hard to read",
            "use larger --paper, a smaller --margin, shorter words or --no-rules",
        ));
    }
    // With duplex, a page of its own gets a blank back, so that fronts stay on odd pages.
    let is_duplex = setup.backs == Backs::Duplex;
    let alone =
        |scene: Scene| [Page::of(scene)].into_iter().chain(is_duplex.then(|| Page::of(Scene::new(setup.paper))));
    let sheets = sheets::sheets(deck, &plan, &fronts, &backs, cards);
    let pages: Vec<Page> =
        rules.into_iter().flat_map(alone).chain(sheets).chain(tuck_box.into_iter().flat_map(alone)).collect();
    Ok((pages, cards, notes))
}

fn box_page(deck: &dyn Printable, setup: &Setup, cards: usize) -> Result<Scene> {
    let flat = flat_box(deck.fonts(), deck.words(), &deck.cover(), setup.card, cards);
    // Half of the cut line lies outside the box.
    let room = setup.printable().inset(Mm(0.2)).size();
    let fitting =
        [(flat.size, 0.0), (flat.size.sideways(), -90.0)].into_iter().find(|(size, _)| size.scale_to_fit(room) >= 1.0);
    let (_, turn) = fitting.ok_or_else(|| {
        let message = format!(
            "the box for {} is {} when flat, and does not fit on {} paper",
            counted(cards, "card"),
            flat.size,
            setup.paper
        );
        Problem::new(message, "use --paper of at least that size plus its margins, or fewer cards")
    })?;
    let mut page = Scene::new(setup.paper);
    page.place(Placed::new(flat, setup.paper.rect().center()).turned(turn));
    Ok(page)
}

#[cfg(test)]
mod tests;
