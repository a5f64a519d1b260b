//! Fills sheets with fronts, backs, marks and small print.

use std::sync::Arc;

use super::printable::Printable;
use super::sheet::{Backs, Marks, SheetPlan};
use super::words::PrintWord;
use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::draw::color::Rgb;
use crate::draw::lettering::{TextStyle, turned_label};
use crate::draw::scene::{Page, Placed, Scene};
use crate::draw::text::RichText;
use crate::draw::units::{Mm, Point, Rect, Size};

const MARK_WIDTH: Mm = Mm(0.15);
/// Marks that lie on a card are faint, since some of them stays after cutting.
const FAINT_MARK: Rgb = Rgb([130; 3]);
const FOLD_WIDTH: Mm = Mm(0.225);
/// The fold line stops this far from the middle of its label.
const FOLD_BREAK: Mm = Mm(8.0);
const FOLD_LABEL: Size = Size::mm(15.0, 3.6);
const SMALL_PRINT: TextStyle = TextStyle::new(Mm(2.8)).centered().colored(Rgb::GRAY);

/// A card's front, and its back if backs are printed.
pub type Sides = (Arc<Scene>, Option<Arc<Scene>>);

pub fn sheets(deck: &dyn Printable, plan: &SheetPlan, cards: &[Sides]) -> Vec<Page> {
    let setup = plan.setup;
    let page =
        |cards: Vec<Placed>, scene: Scene| Page { cards, bleed: setup.bleed, printable: setup.printable(), scene };
    let sheets = cards.len().div_ceil(plan.per_sheet());
    let mut pages = Vec::new();
    for (sheet, cards) in cards.chunks(plan.per_sheet()).enumerate() {
        let fronts =
            cards.iter().enumerate().map(|(place, (front, _))| Placed::new(front.clone(), plan.front(place).center()));
        let back = |(place, (_, back)): (usize, &Sides)| {
            Some(Placed::new(back.clone()?, plan.back(place).0).turned(plan.back(place).1))
        };
        let backs = cards.iter().enumerate().filter_map(back);
        let scene = overlay(deck, plan, cards.len(), [sheet + 1, sheets]);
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
    let color = if plan.marks() == Marks::Crop { Rgb::BLACK } else { FAINT_MARK };
    plan.mark_lines(cards).into_iter().for_each(|line| scene.rule(line, MARK_WIDTH, color));
    let words = deck.words();
    if let Some([from, to]) = plan.fold_line() {
        let step = (to - from) * (FOLD_BREAK / (to - from).length());
        let middle = plan.front(0).center();
        let (at, room) = if from.x == to.x {
            (Point { y: middle.y, ..from }, FOLD_LABEL.sideways())
        } else {
            (Point { x: middle.x, ..from }, FOLD_LABEL)
        };
        scene.dashed([from, at - step], FOLD_WIDTH, Rgb::BLACK);
        scene.dashed([at + step, to], FOLD_WIDTH, Rgb::BLACK);
        small_print(&mut scene, deck, &words.get(PrintWord::Fold), Rect::around(at, room));
    }
    if let Some(strip) = plan.label_strip() {
        let number = words.fill(PrintWord::Sheet, &[("sheet", RichText::of(sheet)), ("sheets", RichText::of(sheets))]);
        small_print(
            &mut scene,
            deck,
            &RichText::joined([deck.fact("title"), deck.source_label(), number, words.get(PrintWord::TrueSize)], " · "),
            strip,
        );
    }
    scene
}

/// Text along a strip, whichever way that runs.
fn small_print(scene: &mut Scene, deck: &dyn Printable, wording: &RichText, strip: Rect) {
    let turn = if strip.height() > strip.width() { -90.0 } else { 0.0 };
    turned_label(scene, deck.fonts(), wording, strip, turn, SMALL_PRINT);
}

/// Where the sheets differ from what was asked for.
pub fn notes(plan: &SheetPlan) -> Vec<Problem> {
    let (setup, mut notes) = (plan.setup, Vec::new());
    let no_room = |message: Message| {
        Problem::warning(message, "a smaller margin or larger paper makes room").about(&["margin", "paper"])
    };
    if plan.marks() != setup.marks {
        let message =
            message!("no-room-for-crop-marks", "crop marks have no room on this sheet, so cross marks are used");
        notes.push(no_room(message));
    }
    if plan.label_strip().is_none() {
        let message = message!(
            "no-room-for-label",
            "the sheets have no room to show the seed or the table's name; it is in the PDF's title"
        );
        notes.push(no_room(message));
    }
    let is_cut_off = |place: usize| !setup.printable().contains(Rect::around(plan.back(place).0, setup.card));
    if setup.backs != Backs::Duplex && setup.back_offset != Point::default() {
        let message = message!("back-offset-unused", "the back offset has no effect here");
        notes.push(Problem::warning(message, "it moves duplex backs").about(&["back-offset", "backs"]));
    } else if setup.backs == Backs::Duplex && (0..plan.per_sheet()).any(is_cut_off) {
        let message =
            message!("backs-cut-off", "the back offset moves the outer backs into the margin, where they are cut off");
        notes.push(Problem::warning(message, "use a smaller margin if your printer allows it").about(&["margin"]));
    }
    notes
}
