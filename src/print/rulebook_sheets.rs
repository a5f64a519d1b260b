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

/// A page may lose this share of a side to fit the paper, as A5 does on half of US Letter. The text is then typeset for
/// the smaller size.
const MAX_SHRINK: f32 = 0.1;
const PAGES_PER_FOLDED_SHEET: usize = 4;

pub struct RulebookSheets {
    pub pages: Vec<Page>,
    /// Whether the pages form a booklet, and so must be printed on both sides.
    pub is_booklet: bool,
}

/// The grid of leaves on a sheet. A leaf is cut out in one piece: it is a page, or a booklet's two pages side by side.
struct LeafGrid {
    size: Size,
    /// Whether the leaves lie sideways on the paper.
    is_turned: bool,
    across: usize,
    down: usize,
}

impl LeafGrid {
    /// Returns the grid with the most leaves of about the `wanted` size. If none fits, it has one leaf that is scaled
    /// down to fit.
    fn fitting(paper: Size, wanted: Size) -> LeafGrid {
        let grid = |is_turned: bool| {
            let room = if is_turned { paper.sideways() } else { paper };
            let count = |room: Mm, side: Mm| (room / (side * (1.0 - MAX_SHRINK))) as usize;
            let (across, down) = (count(room.width, wanted.width), count(room.height, wanted.height));
            let side = |room: Mm, count: usize, wanted: Mm| (room / count as f32).min(wanted);
            let size = match across * down {
                0 => wanted * wanted.scale_to_fit(room),
                _ => Size::new(side(room.width, across, wanted.width), side(room.height, down, wanted.height)),
            };
            LeafGrid { size, is_turned, across, down }
        };
        let score =
            |leaves: &LeafGrid| (leaves.across * leaves.down, (leaves.size.width.0 * leaves.size.height.0) as u32);
        let (upright, turned) = (grid(false), grid(true));
        let best = if score(&turned) > score(&upright) { turned } else { upright };
        if best.across * best.down == 0 { LeafGrid { across: 1, down: 1, ..best } } else { best }
    }

    /// Places a Scene on the leaf with this number, counted row by row from 0.
    fn place(&self, scene: Scene, number: usize, paper: Size) -> Placed {
        let offset = |index: usize, count: usize, side: Mm| side * (index as f32 - (count - 1) as f32 / 2.0);
        let from_middle = Point::new(
            offset(number % self.across, self.across, self.size.width),
            offset(number / self.across, self.down, self.size.height),
        );
        let turn = if self.is_turned { 90.0 } else { 0.0 };
        Placed::new(scene, paper.rect().center() + from_middle.turned(turn)).turned(turn)
    }
}

fn leaf_grid(settings: &RulebookSettings, paper: Size) -> LeafGrid {
    let upright = if paper.width > paper.height { paper.sideways() } else { paper };
    let wanted = match (settings.size.as_ref().map(|size| size.value), settings.is_booklet) {
        (Some(page), true) => Size::new(page.width * 2.0, page.height),
        (Some(page), false) => page,
        (None, true) => upright.sideways(),
        (None, false) => upright,
    };
    LeafGrid::fitting(paper, wanted)
}

/// Typesets the rulebook's pages for this paper, in reading order. Returns `None` if the deck has no rulebook.
pub fn rulebook_pages(deck: &dyn Printable, setup: &SheetSetup, job: &Job) -> Option<SetRulebook> {
    let settings = &deck.rulebook()?.settings;
    let leaf = leaf_grid(settings, setup.paper).size;
    let size = if settings.is_booklet { Size::new(leaf.width / 2.0, leaf.height) } else { leaf };
    if let Some(wanted) = &settings.size
        && (size.width / wanted.value.width).min(size.height / wanted.value.height) < 1.0 - MAX_SHRINK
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
    deck.typeset_rulebook(PageFormat::Paper { size, margin: setup.margin }, job)
}

/// Adds a page, with its bookmarks, to a larger one.
fn add_page(onto: &mut Page, Page { scene, bookmarks, .. }: Page, place: impl FnOnce(Scene) -> Placed) {
    let placed = place(scene);
    for mut bookmark in bookmarks {
        bookmark.at = mapped(placed.transform(), bookmark.at);
        onto.bookmarks.push(bookmark);
    }
    onto.scene.place(placed);
}

/// Pairs a booklet's pages into spreads: the outside of the outer sheet, its inside, and so on inward.
fn spreads(SetRulebook { pages, is_mirrored }: SetRulebook) -> Vec<Page> {
    let size = pages[0].scene.size;
    let count = pages.len().next_multiple_of(PAGES_PER_FOLDED_SHEET);
    let mut pages: Vec<Option<Page>> = pages.into_iter().map(Some).collect();
    pages.resize_with(count, || None);
    let spread = |early: usize| {
        let late = count - 1 - early;
        let halves = if early.is_multiple_of(2) != is_mirrored { [late, early] } else { [early, late] };
        let mut spread = Page::of(Scene::new(Size::new(size.width * 2.0, size.height)));
        for (number, across) in halves.into_iter().zip([0.25, 0.75]) {
            let center = spread.scene.size.rect().at(across, 0.5);
            if let Some(page) = pages[number].take() {
                add_page(&mut spread, page, |scene| Placed::new(scene, center));
            }
        }
        spread
    };
    (0..count / 2).map(spread).collect()
}

/// Arranges the rulebook's pages on sheets. Returns `None` if the deck has no rulebook.
pub fn rulebook_sheets(deck: &dyn Printable, setup: &SheetSetup, job: &Job) -> Option<RulebookSheets> {
    let settings = &deck.rulebook()?.settings;
    let set = rulebook_pages(deck, setup, job)?;
    let leaves = leaf_grid(settings, setup.paper);
    let is_booklet = settings.is_booklet;
    let is_two_sided = is_booklet || setup.backs == Backs::Duplex;
    let sides = if is_booklet { spreads(set) } else { set.pages };
    let mut sides = sides.into_iter().peekable();
    let half_turn = if setup.is_turned_upside_down(None) { 180.0 } else { 0.0 };
    let mut pages = Vec::new();
    while sides.peek().is_some() {
        let [mut front, mut back] = [(); 2].map(|_| Page::of(Scene::new(setup.paper)));
        for number in 0..leaves.across * leaves.down {
            let Some(side) = sides.next() else { break };
            let spot = leaves.place(Scene::new(leaves.size), number, setup.paper);
            add_page(&mut front, side, |scene| leaves.place(scene, number, setup.paper));
            draw_cut_lines(&mut front.scene, mapped_bounds(spot.transform(), leaves.size.rect()), setup);
            if is_two_sided && let Some(side) = sides.next() {
                let center = mapped(setup.turned_over(None), spot.center);
                add_page(&mut back, side, |scene| Placed::new(scene, center).turned(half_turn - spot.turn));
            }
        }
        if setup.sides != PrintedSides::Backs {
            pages.push(front);
        }
        if is_two_sided && setup.sides != PrintedSides::Fronts {
            pages.push(back);
        }
    }
    Some(RulebookSheets { pages, is_booklet })
}

/// Draws the edges of a leaf that lie in the printable area.
fn draw_cut_lines(sheet: &mut Scene, leaf: Rect, setup: &SheetSetup) {
    let room = setup.printable();
    let corners = leaf.corners();
    for (start, end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let edge = Rect::enclosing([*start, *end]);
        if room.contains(Rect::around(edge.center(), Size::default())) {
            let shown = edge.intersection(room);
            sheet.trace(Outline::through(&[shown.at(0.0, 0.0), shown.at(1.0, 1.0)]), MARK_WIDTH, FAINT_MARK);
        }
    }
}
