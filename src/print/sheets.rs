//! Fills sheets with fronts, backs, marks and small print.

use std::sync::Arc;

use super::Printable;
use super::sheet::{Backs, Marks, SheetPlan};
use super::words::PrintWord;
use crate::base::problem::Problem;
use crate::draw::color::Rgb;
use crate::draw::paragraph::{TextStyle, label};
use crate::draw::rich_text::RichText;
use crate::draw::scene::{Page, Placed, Scene};
use crate::draw::units::{Mm, Point, Rect, Size};

const MARK_WIDTH: Mm = Mm(0.15);

/// The pages for `count` cards, going through `fronts` and `backs` as often as that takes.
pub fn sheets(
    deck: &dyn Printable,
    plan: &SheetPlan,
    fronts: &[Arc<Scene>],
    backs: &[Arc<Scene>],
    count: usize,
) -> Vec<Page> {
    let setup = plan.setup;
    let page =
        |cards: Vec<Placed>, scene: Scene| Page { cards, bleed: setup.bleed, printable: setup.printable(), scene };
    let sheets = count.div_ceil(plan.per_sheet());
    let mut pages = Vec::new();
    for sheet in 0..sheets {
        let first = sheet * plan.per_sheet();
        let places = 0..plan.per_sheet().min(count - first);
        let of = |scenes: &[Arc<Scene>], place: usize| scenes[(first + place) % scenes.len()].clone();
        let fronts = places.clone().map(|place| Placed::new(of(fronts, place), plan.front(place).center()));
        let backs =
            places.clone().map(|place| Placed::new(of(backs, place), plan.back(place).0).turned(plan.back(place).1));
        let scene = overlay(deck, plan, places.len(), [sheet + 1, sheets]);
        match setup.backs {
            Backs::None => pages.push(page(fronts.collect(), scene)),
            Backs::Fold => pages.push(page(fronts.chain(backs).collect(), scene)),
            // Cuts are made from the front, and marks on the back would only show the drift.
            Backs::Duplex => {
                pages.extend([page(fronts.collect(), scene), page(backs.collect(), Scene::new(setup.paper))])
            }
        }
    }
    pages
}

fn overlay(deck: &dyn Printable, plan: &SheetPlan, cards: usize, [sheet, sheets]: [usize; 2]) -> Scene {
    let mut scene = Scene::new(plan.setup.paper);
    // Marks that lie on a card are faint, since some of them stays after cutting.
    let color = if plan.marks() == Marks::Crop { Rgb::BLACK } else { Rgb([130; 3]) };
    plan.mark_lines(cards).into_iter().for_each(|line| scene.rule(line, MARK_WIDTH, color));
    let words = deck.words();
    if let Some([from, to]) = plan.fold_line() {
        let step = (to - from) * (Mm(8.0) / (to - from).length());
        let middle = plan.front(0).center();
        let (at, room) = if from.x == to.x {
            (Point { y: middle.y, ..from }, Size::mm(3.6, 15.0))
        } else {
            (Point { x: middle.x, ..from }, Size::mm(15.0, 3.6))
        };
        scene.dashed([from, at - step], MARK_WIDTH * 1.5, Rgb::BLACK);
        scene.dashed([at + step, to], MARK_WIDTH * 1.5, Rgb::BLACK);
        small_print(&mut scene, deck, &words.get(PrintWord::Fold), Rect::around(at, room));
    }
    if let Some(strip) = plan.label_strip() {
        let number = words.fill(PrintWord::Sheet, &[("sheet", RichText::of(sheet)), ("sheets", RichText::of(sheets))]);
        small_print(
            &mut scene,
            deck,
            &RichText::joined([deck.title(), deck.edition(), number, words.get(PrintWord::TrueSize)], " · "),
            strip,
        );
    }
    scene
}

/// Text along a strip, whichever way that runs.
fn small_print(scene: &mut Scene, deck: &dyn Printable, wording: &RichText, strip: Rect) {
    let is_upright = strip.height() > strip.width();
    let mut text = Scene::new(if is_upright { strip.size().sideways() } else { strip.size() });
    let room = text.size.rect();
    label(&mut text, deck.fonts(), wording, room, TextStyle::new(Mm(2.8)).centered().colored(Rgb::GRAY));
    scene.place(Placed::new(text, strip.center()).turned(if is_upright { -90.0 } else { 0.0 }));
}

pub fn notes(plan: &SheetPlan) -> Vec<Problem> {
    let setup = plan.setup;
    let mut notes = Vec::new();
    let mut note = |message: &str, hint: &str| notes.push(Problem::warning(message, hint));
    if plan.marks() != setup.marks {
        note(
            "crop marks have no room on this sheet, so cross marks are used",
            "a smaller --margin or larger --paper makes room",
        );
    }
    if plan.label_strip().is_none() {
        note(
            "the sheets have no room to show the seed; it is in the PDF's title",
            "a smaller --margin or larger --paper makes room",
        );
    }
    let is_cut_off = |place: usize| !setup.printable().contains(Rect::around(plan.back(place).0, setup.card));
    if setup.backs != Backs::Duplex && setup.back_offset != Point::default() {
        note("--back-offset has no effect here", "it moves the backs of --backs duplex");
    } else if setup.backs == Backs::Duplex && (0..plan.per_sheet()).any(is_cut_off) {
        note(
            "--back-offset moves the outer backs into the margin, where they are cut off",
            "use a smaller --margin if your printer allows it",
        );
    }
    notes
}
