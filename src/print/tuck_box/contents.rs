//! Which cards go into which box, and how each box goes on paper.

use std::sync::Arc;

use super::net::Net;
use super::panels::{BoxedCards, CUT_WIDTH};
use crate::base::hints::counted;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::draw::scene::{Placed, Scene};
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Size};
use crate::layout::Drawn;
use crate::print::copies::CopyCounts;
use crate::print::job::PrintJob;
use crate::print::settings::PrintSettings;
use crate::print::sheet::{SheetSetup, Split};

/// The Game Crafter's cards are this thick.
const CARD_THICKNESS: Mm = Mm(0.33);
/// A sleeve adds two layers of film, and some air.
const SLEEVED_THICKNESS: Mm = Mm(0.6);
/// A sleeve must be at least as large as its card, apart from rounding errors.
const MIN_SLEEVE_RATIO: f32 = 0.999;
/// Cards whose sizes are this close share a box.
const SIZE_TOLERANCE: Mm = Mm(0.01);

/// A box to cut out.
pub struct FlatBox {
    pub scene: Arc<Scene>,
    /// The box's parts, if it does not fit one sheet.
    pub split: Option<Split>,
}

/// Returns the rotation, in degrees, with which a flat box fits one sheet, or `None` if it does not fit.
fn fitting_turn(size: Size, setup: &SheetSetup) -> Option<f32> {
    // Half of the cut line lies outside the box.
    let room = setup.printable().inset(CUT_WIDTH / 2.0).size();
    [(size, 0.0), (size.sideways(), -90.0)]
        .into_iter()
        .find(|(size, _)| size.scale_to_fit(room) >= 1.0)
        .map(|(_, turn)| turn)
}

impl FlatBox {
    /// Returns a page with the box centered on it, or `None` if the box is split.
    pub fn on_one_page(&self, setup: &SheetSetup) -> Option<Scene> {
        if self.split.is_some() {
            return None;
        }
        let turn = fitting_turn(self.scene.size, setup)?;
        let mut page = Scene::new(setup.paper);
        page.place(Placed::new(self.scene.clone(), setup.paper.rect().center()).turned(turn));
        Some(page)
    }
}

/// Groups the pieces that go into a box by their size, and leaves out all others.
fn group_by_size(run: &PrintJob, pieces: &[usize]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for cards in run.deck.by_component(pieces) {
        let trim = run.trim(cards[0]);
        if !run.deck.component_of(cards[0]).is_boxed(trim) {
            continue;
        }
        match groups.iter_mut().find(|others| run.trim(others[0]).size.is_near(trim.size, SIZE_TOLERANCE)) {
            Some(others) => others.extend(cards),
            None => groups.push(cards.into()),
        }
    }
    groups
}

/// Returns the cards that a box may show: all the deck's cards of its size, even those that are not printed.
fn boxed_cards<'a>(run: &'a PrintJob, trim: &'a Trim) -> BoxedCards<'a> {
    let mut shown = CopyCounts::of_deck(run.deck).pieces();
    shown.retain(|&card| {
        run.deck.component_of(card).is_cards() && run.trim(card).size.is_near(trim.size, SIZE_TOLERANCE)
    });
    BoxedCards { run, trim, shown }
}

/// Lays out the front of each box that a deck has.
pub fn box_fronts(run: &PrintJob) -> Vec<Drawn> {
    let all: Vec<usize> = (0..run.deck.cards().len()).collect();
    let trims = group_by_size(run, &all).into_iter().map(|cards| run.trim(cards[0]));
    trims.map(|trim| boxed_cards(run, trim).front(Net::panel(trim.size))).collect()
}

/// Returns the sleeve's size, turned to match the card, or `None` if the card does not fit into it.
fn oriented_sleeve(card: Size, sleeve: Size) -> Option<Size> {
    let has_same_orientation = (card.width > card.height) == (sleeve.width > sleeve.height);
    let sleeve = if has_same_orientation { sleeve } else { sleeve.sideways() };
    (card.scale_to_fit(sleeve) > MIN_SLEEVE_RATIO).then_some(sleeve)
}

/// Returns the largest of the card sizes that fit the sleeve. Only cards of that size are sleeved.
fn largest_sleeved(card_sizes: &[Size], sleeve: Size) -> Result<Size, Problem> {
    let area = |size: &Size| size.width.0 * size.height.0;
    let fitting = card_sizes.iter().copied().filter(|card| oriented_sleeve(*card, sleeve).is_some());
    fitting.max_by(|a, b| area(a).total_cmp(&area(b))).ok_or_else(|| {
        let message = message!("sleeve-too-small", "no card fits a sleeve of {sleeve}", sleeve);
        let cards: Vec<String> = card_sizes.iter().map(|size| size.to_string()).collect();
        Problem::new(message, format!("give the sleeve's outer size; the cards are {}", cards.join(" and ")))
            .about(&["sleeve"])
    })
}

/// Returns a box for each size of card among the `pieces` that are printed.
pub fn flat_boxes(run: &PrintJob, pieces: &[usize], settings: &PrintSettings) -> Result<Vec<FlatBox>> {
    let groups = group_by_size(run, pieces);
    if groups.is_empty() {
        let message = message!("box-without-cards", "there is no box, because none of these pieces is a card");
        run.job.note(
            Problem::warning(message, "a box holds the components whose `kind` is card, from 25 mm up").about(&["box"]),
            None,
        );
    }
    let card_sizes: Vec<Size> = groups.iter().map(|cards| run.trim(cards[0]).size).collect();
    let sleeved_size = match settings.sleeve {
        Some(sleeve) if !groups.is_empty() => Some(largest_sleeved(&card_sizes, sleeve)?),
        _ => None,
    };
    let flat_box = |cards: &Vec<usize>| {
        let trim = run.trim(cards[0]);
        let count = run.copies.total(cards) * settings.copies;
        let sleeve = match settings.sleeve {
            Some(sleeve) if sleeved_size == Some(trim.size) => oriented_sleeve(trim.size, sleeve),
            _ => None,
        };
        let thickness = settings.thickness.unwrap_or(if sleeve.is_some() { SLEEVED_THICKNESS } else { CARD_THICKNESS });
        let net = Net::new(sleeve.unwrap_or(trim.size), thickness * count as f32);
        let size = BoxedCards::flat_size(&net);
        let setup = &settings.setup;
        let mut split = None;
        if fitting_turn(size, setup).is_none() {
            settings.check_pixels(net.size())?;
            // The cut line's width serves as bleed, since half of that line lies outside the box.
            let parts = Split::new(&Trim::rectangle(net.size()), CUT_WIDTH, setup);
            split = Some(parts.ok_or_else(|| too_large(count, size, setup))?);
        }
        Ok(FlatBox { scene: Arc::new(boxed_cards(run, trim).flat(&net, count, split.is_some())), split })
    };
    groups.iter().map(flat_box).collect()
}

fn too_large(count: usize, size: Size, setup: &SheetSetup) -> Problem {
    let message = message!(
        "box-too-large-for-paper",
        "the box for {cards} is {size} when flat, which takes too many sheets of {paper} paper",
        cards = counted(count, "card"),
        size,
        paper = setup.paper,
    );
    Problem::new(message, "use larger paper, or fewer cards").about(&["paper"])
}
