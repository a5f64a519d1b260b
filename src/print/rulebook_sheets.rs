//! Puts a rulebook's pages on paper: one to a sheet, several to be cut apart, or folded as a booklet.

use super::printable::Printable;
use super::printed_sheet::{FAINT_MARK, MARK_WIDTH};
use super::sheet::{Backs, PrintedSides, SheetSetup};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::outline::Outline;
use crate::draw::scene::{Page, Placed, Scene};
use crate::draw::transform::{mapped, mapped_bounds};
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::layout::Job;
use crate::rulebook::{PageFormat, RulebookSettings, SetRulebook};

/// A page may lose this share of a side to fit the paper, as A5 does on half of US Letter. Its text is set for that size.
const SLACK: f32 = 0.1;
/// One folded sheet has so many pages.
const FOLDED_PAGES: usize = 4;

pub struct RulebookSheets {
    pub pages: Vec<Page>,
    /// They are a booklet's, and so must be printed on both sides.
    pub is_booklet: bool,
}

/// What is cut from a sheet as one: a page, or a booklet's two pages side by side.
struct Leaves {
    size: Size,
    /// It lies on its side.
    is_turned: bool,
    across: usize,
    down: usize,
}

impl Leaves {
    /// As many of about this size as fit the paper, or else one as large as fits.
    fn on(paper: Size, wanted: Size) -> Leaves {
        let grid = |is_turned: bool| {
            let room = if is_turned { paper.sideways() } else { paper };
            let count = |room: Mm, side: Mm| (room / (side * (1.0 - SLACK))) as usize;
            let (across, down) = (count(room.width, wanted.width), count(room.height, wanted.height));
            let side = |room: Mm, count: usize, wanted: Mm| (room / count as f32).min(wanted);
            let size = match across * down {
                0 => wanted * wanted.scale_to_fit(room),
                _ => Size::new(side(room.width, across, wanted.width), side(room.height, down, wanted.height)),
            };
            Leaves { size, is_turned, across, down }
        };
        let merit =
            |leaves: &Leaves| (leaves.across * leaves.down, (leaves.size.width.0 * leaves.size.height.0) as u32);
        let (upright, turned) = (grid(false), grid(true));
        let best = if merit(&turned) > merit(&upright) { turned } else { upright };
        if best.across * best.down == 0 { Leaves { across: 1, down: 1, ..best } } else { best }
    }

    fn place(&self, scene: Scene, number: usize, paper: Size) -> Placed {
        let offset = |place: usize, count: usize, side: Mm| side * (place as f32 - (count - 1) as f32 / 2.0);
        let from_middle = Point::new(
            offset(number % self.across, self.across, self.size.width),
            offset(number / self.across, self.down, self.size.height),
        );
        let turn = if self.is_turned { 90.0 } else { 0.0 };
        Placed::new(scene, paper.rect().center() + from_middle.turned(turn)).turned(turn)
    }
}

fn leaves(settings: &RulebookSettings, paper: Size) -> Leaves {
    let upright = if paper.width > paper.height { paper.sideways() } else { paper };
    let wanted = match (settings.size.as_ref().map(|size| size.value), settings.is_booklet) {
        (Some(page), true) => Size::new(page.width * 2.0, page.height),
        (Some(page), false) => page,
        (None, true) => upright.sideways(),
        (None, false) => upright,
    };
    Leaves::on(paper, wanted)
}

/// The pages that the rulebook has on this paper, in the order of reading. `None` if the deck has no rulebook.
pub fn rulebook_pages(deck: &dyn Printable, setup: &SheetSetup, job: &Job) -> Option<SetRulebook> {
    let settings = &deck.rulebook()?.settings;
    let leaf = leaves(settings, setup.paper).size;
    let size = if settings.is_booklet { Size::new(leaf.width / 2.0, leaf.height) } else { leaf };
    if let Some(wanted) = &settings.size
        && (size.width / wanted.value.width).min(size.height / wanted.value.height) < 1.0 - SLACK
    {
        let message = message!(
            "rulebook-larger-than-paper",
            "pages of {wanted} do not fit this paper, so the rulebook has pages of {size}",
            wanted = wanted.value,
            size
        );
        job.note(
            Problem::warning(message, "use larger paper, or remove `size`").about(&["paper"]).at(&wanted.place),
            None,
        );
    }
    deck.set_rulebook(PageFormat::Paper { size, margin: setup.margin }, job)
}

/// Adds a page, with its bookmarks, to a larger one.
fn put(onto: &mut Page, Page { scene, bookmarks, .. }: Page, place: impl FnOnce(Scene) -> Placed) {
    let placed = place(scene);
    for mut bookmark in bookmarks {
        bookmark.at = mapped(placed.transform(), bookmark.at);
        onto.bookmarks.push(bookmark);
    }
    onto.scene.place(placed);
}

/// The spreads of a booklet: the outside of the outer sheet, its inside, and so on inward.
fn spreads(SetRulebook { pages, is_mirrored }: SetRulebook) -> Vec<Page> {
    let (size, count) = (pages[0].scene.size, pages.len().next_multiple_of(FOLDED_PAGES));
    let mut pages: Vec<Option<Page>> = pages.into_iter().map(Some).collect();
    pages.resize_with(count, || None);
    let spread = |early: usize| {
        let late = count - 1 - early;
        let halves = if early.is_multiple_of(2) != is_mirrored { [late, early] } else { [early, late] };
        let mut spread = Page::of(Scene::new(Size::new(size.width * 2.0, size.height)));
        for (number, across) in halves.into_iter().zip([0.25, 0.75]) {
            let center = spread.scene.size.rect().at(across, 0.5);
            if let Some(page) = pages[number].take() {
                put(&mut spread, page, |scene| Placed::new(scene, center));
            }
        }
        spread
    };
    (0..count / 2).map(spread).collect()
}

pub fn rulebook_sheets(deck: &dyn Printable, setup: &SheetSetup, job: &Job) -> Option<RulebookSheets> {
    let (settings, set) = (&deck.rulebook()?.settings, rulebook_pages(deck, setup, job)?);
    let (leaves, is_booklet) = (leaves(settings, setup.paper), settings.is_booklet);
    let is_two_sided = is_booklet || setup.backs == Backs::Duplex;
    let mut sides = if is_booklet { spreads(set) } else { set.pages }.into_iter().peekable();
    let half_turn = if setup.is_turned_upside_down(None) { 180.0 } else { 0.0 };
    let mut pages = Vec::new();
    while sides.peek().is_some() {
        let [mut front, mut back] = [(); 2].map(|_| Page::of(Scene::new(setup.paper)));
        for number in 0..leaves.across * leaves.down {
            let Some(side) = sides.next() else { break };
            let spot = leaves.place(Scene::new(leaves.size), number, setup.paper);
            put(&mut front, side, |scene| leaves.place(scene, number, setup.paper));
            cut_line(&mut front.scene, mapped_bounds(spot.transform(), leaves.size.rect()), setup);
            if let Some(side) = sides.next_if(|_| is_two_sided) {
                let center = mapped(setup.turned_over(None), spot.center);
                put(&mut back, side, |scene| Placed::new(scene, center).turned(half_turn - spot.turn));
            }
        }
        pages.extend((setup.sides != PrintedSides::Backs).then_some(front));
        pages.extend((is_two_sided && setup.sides != PrintedSides::Fronts).then_some(back));
    }
    Some(RulebookSheets { pages, is_booklet })
}

/// Rules those edges of a leaf that the printer can reach.
fn cut_line(sheet: &mut Scene, leaf: Rect, setup: &SheetSetup) {
    let (room, corners) = (setup.printable(), leaf.corners());
    for (start, end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let edge = Rect::enclosing([*start, *end]);
        if room.contains(Rect::around(edge.center(), Size::default())) {
            let shown = edge.intersection(room);
            sheet.trace(Outline::through(&[shown.at(0.0, 0.0), shown.at(1.0, 1.0)]), MARK_WIDTH, FAINT_MARK);
        }
    }
}
