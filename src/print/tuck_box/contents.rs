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

/// The Game Crafter's cards are 0.33 mm thick. A sleeve adds two layers of film, and some air.
const CARD_THICKNESS: Mm = Mm(0.33);
const SLEEVED_THICKNESS: Mm = Mm(0.6);
/// Cards whose sizes are this close share a box.
const SAME_SIZE: Mm = Mm(0.01);

/// A box to cut out.
pub struct FlatBox {
    pub scene: Arc<Scene>,
    /// Its parts, if it fits no sheet.
    pub split: Option<Split>,
}

/// The turn with which a flat box fits one sheet.
fn fitting_turn(size: Size, setup: &SheetSetup) -> Option<f32> {
    // Half of the cut line lies outside the box.
    let room = setup.printable().inset(CUT_WIDTH / 2.0).size();
    [(size, 0.0), (size.sideways(), -90.0)]
        .into_iter()
        .find(|(size, _)| size.scale_to_fit(room) >= 1.0)
        .map(|(_, turn)| turn)
}

impl FlatBox {
    /// `None` if it is split.
    pub fn on_one_page(&self, setup: &SheetSetup) -> Option<Scene> {
        let (mut page, turn) =
            (Scene::new(setup.paper), fitting_turn(self.scene.size, setup).filter(|_| self.split.is_none())?);
        page.place(Placed::new(self.scene.clone(), setup.paper.rect().center()).turned(turn));
        Some(page)
    }
}

/// Those of the pieces that go into a box, by their size.
fn by_size(run: &PrintJob, pieces: &[usize]) -> Vec<Vec<usize>> {
    let mut sizes: Vec<Vec<usize>> = Vec::new();
    for cards in run
        .deck
        .by_component(pieces)
        .into_iter()
        .filter(|cards| run.deck.component_of(cards[0]).is_boxed(run.trim(cards[0])))
    {
        match sizes.iter_mut().find(|others| run.trim(others[0]).size.is_near(run.trim(cards[0]).size, SAME_SIZE)) {
            Some(others) => others.extend(cards),
            None => sizes.push(cards.into()),
        }
    }
    sizes
}

/// A box shows off all the deck's cards of its size, whichever of them are printed.
fn boxed<'a>(run: &'a PrintJob, trim: &'a Trim) -> BoxedCards<'a> {
    let mut shown = CopyCounts::of_deck(run.deck).pieces();
    shown.retain(|&card| run.deck.component_of(card).is_cards() && run.trim(card).size.is_near(trim.size, SAME_SIZE));
    BoxedCards { run, trim, shown }
}

/// The front of each box that a deck has.
pub fn box_fronts(run: &PrintJob) -> Vec<Drawn> {
    let all: Vec<usize> = (0..run.deck.cards().len()).collect();
    let trims = by_size(run, &all).into_iter().map(|cards| run.trim(cards[0]));
    trims.map(|trim| boxed(run, trim).front(Net::panel(trim.size))).collect()
}

/// The sleeve as a card of this size goes into it. `None` if it is too small.
fn sleeved(card: Size, sleeve: Size) -> Option<Size> {
    let is_alike = (card.width > card.height) == (sleeve.width > sleeve.height);
    Some(if is_alike { sleeve } else { sleeve.sideways() }).filter(|sleeve| card.scale_to_fit(*sleeve) > 0.999)
}

/// A box for each size of card among the `pieces` that are printed.
pub fn flat_boxes(run: &PrintJob, pieces: &[usize], settings: &PrintSettings) -> Result<Vec<FlatBox>> {
    let sizes = by_size(run, pieces);
    if sizes.is_empty() {
        let message = message!("box-without-cards", "there is no box, because none of these pieces is a card");
        run.job.note(
            Problem::warning(message, "a box holds the components whose `kind` is card, from 25 mm up").about(&["box"]),
            None,
        );
    }
    let card_sizes = || sizes.iter().map(|cards| run.trim(cards[0]).size);
    let sleeved_size = settings.sleeve.filter(|_| !sizes.is_empty()).map(|sleeve| {
        let fitting = card_sizes().filter(|card| sleeved(*card, sleeve).is_some());
        fitting.max_by(|a, b| (a.width.0 * a.height.0).total_cmp(&(b.width.0 * b.height.0))).ok_or_else(|| {
            let message = message!("sleeve-too-small", "no card fits a sleeve of {sleeve}", sleeve);
            let cards: Vec<String> = card_sizes().map(|size| size.to_string()).collect();
            Problem::new(message, format!("give the sleeve's outer size; the cards are {}", cards.join(" and ")))
                .about(&["sleeve"])
        })
    });
    let sleeved_size = sleeved_size.transpose()?;
    let flat_box = |cards: &Vec<usize>| {
        let (trim, count) = (run.trim(cards[0]), run.copies.total(cards) * settings.copies);
        let sleeve =
            settings.sleeve.filter(|_| sleeved_size == Some(trim.size)).and_then(|sleeve| sleeved(trim.size, sleeve));
        let thickness = settings.thickness.unwrap_or(if sleeve.is_some() { SLEEVED_THICKNESS } else { CARD_THICKNESS });
        let net = Net::new(sleeve.unwrap_or(trim.size), thickness * count as f32);
        let (size, setup) = (BoxedCards::flat_size(&net), &settings.setup);
        let mut split = None;
        if fitting_turn(size, setup).is_none() {
            settings.check_pixels(net.size())?;
            // The cut line would be half lost on the edge of a part.
            split = Some(
                Split::new(&Trim::rectangle(net.size()), CUT_WIDTH, setup)
                    .ok_or_else(|| too_large(count, size, setup))?,
            );
        }
        Ok(FlatBox { scene: Arc::new(boxed(run, trim).flat(&net, count, split.is_some())), split })
    };
    sizes.iter().map(flat_box).collect()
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
