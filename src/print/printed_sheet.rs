//! One sheet of paper with everything that is printed on it, and its conversion to PDF pages.

use std::sync::Arc;

use super::cut_file::SheetCuts;
use super::legibility::MIN_LEGIBLE_POINTS;
use super::printable::Printable;
use super::sheet::{Backs, Fold, PrintedSides, SheetSetup};
use super::words::PrintWord;
use crate::draw::color::Rgb;
use crate::draw::lettering::{TextStyle, turned_label};
use crate::draw::outline::Outline;
use crate::draw::scene::{Item, Line, Page, PageCard, Placed, Scene};
use crate::draw::text::{Paragraph, RichText};
use crate::draw::transform::{mapped, mapped_bounds};
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, POINTS_PER_MM, Rect};

pub const MARK_WIDTH: Mm = Mm(0.15);
/// Marks that lie on a piece are faint, since part of each mark remains after cutting.
pub const FAINT_MARK: Rgb = Rgb([130; 3]);
pub const SMALL_PRINT: TextStyle = TextStyle::new(Mm(2.8)).centered().colored(Rgb::GRAY);
/// A title or a table's name is cut to this length where a caption has little room.
const MAX_SHORT_CHARACTERS: usize = 20;

/// A piece's front, and its back if that is printed.
pub type PieceSides = (Arc<Scene>, Option<Arc<Scene>>);

pub struct PrintedSheet {
    fronts: Vec<PageCard>,
    backs: Vec<PageCard>,
    bleed: Mm,
    fold: Option<Fold>,
    /// The sheet's marks, as lines, and its small print, as nested Scenes.
    pub overlay: Scene,
    /// A cutting machine's marks. They are not mirrored when only the backs are printed.
    pub registration: Option<Scene>,
}

impl PrintedSheet {
    pub fn new(setup: &SheetSetup, bleed: Mm, fold: Option<Fold>) -> PrintedSheet {
        PrintedSheet {
            fronts: Vec::new(),
            backs: Vec::new(),
            bleed,
            fold,
            overlay: Scene::new(setup.paper),
            registration: None,
        }
    }

    /// Puts a front on the sheet, and its back behind it. `clips` are the two sides' outlines.
    pub fn add(&mut self, setup: &SheetSetup, front: Placed, back: Option<Arc<Scene>>, clips: [Option<Outline>; 2]) {
        let [front_clip, back_clip] = clips;
        if let Some(back) = back {
            let center = mapped(setup.turned_over(self.fold), front.center);
            let half_turn = if setup.is_turned_upside_down(self.fold) { 180.0 } else { 0.0 };
            self.backs
                .push(PageCard { placed: Placed::new(back, center).turned(half_turn - front.turn), clip: back_clip });
        }
        self.fronts.push(PageCard { placed: front, clip: front_clip });
    }

    /// Returns the cuts for the page that has the marks. `trims` gives each piece's trim, and whether its back is
    /// printed.
    /// A machine cannot cut a folded sheet by its marks, so fronts and backs are cut out one by one.
    pub fn cuts<'a>(&self, setup: &SheetSetup, trims: impl Iterator<Item = (&'a Trim, bool)>) -> SheetCuts {
        let mut front_cuts = SheetCuts::default();
        let mut back_cuts = SheetCuts::default();
        let mut backs = self.backs.iter();
        for ((trim, has_back), front) in trims.zip(&self.fronts) {
            front_cuts.add(trim, front.placed.transform());
            if has_back && let Some(back) = backs.next() {
                back_cuts.add(trim.reversed(), back.placed.transform());
            }
        }
        if setup.sides == PrintedSides::Backs {
            return back_cuts;
        }
        if self.fold.is_some() {
            front_cuts.append(&back_cuts);
        }
        front_cuts
    }

    /// Returns the sheet's pages: none, one or two, depending on the sides that are printed.
    pub fn into_pages(self, setup: &SheetSetup) -> Vec<Page> {
        let PrintedSheet { fronts, backs, bleed, fold, mut overlay, registration } = self;
        if setup.sides == PrintedSides::Backs {
            overlay = mirrored_to_back(overlay, setup, fold);
        }
        if let Some(marks) = registration {
            overlay.items.extend(marks.items);
        }
        let page =
            |cards: Vec<PageCard>, scene: Scene| Page { cards, bleed, printable: setup.printable(), ..Page::of(scene) };
        let blank = Scene::new(setup.paper);
        match (setup.sides, setup.backs) {
            (PrintedSides::Fronts, _) => vec![page(fronts, overlay)],
            // A blank page keeps the backs in step with the fronts when the same paper is fed again.
            (PrintedSides::Backs, Backs::Duplex) if backs.is_empty() => vec![Page::of(blank)],
            (PrintedSides::Backs, _) if backs.is_empty() => Vec::new(),
            (PrintedSides::Backs, _) => vec![page(backs, overlay)],
            // Cuts are made from the front, and marks on the back would only show the drift.
            (PrintedSides::Both, Backs::Duplex) => vec![page(fronts, overlay), page(backs, blank)],
            (PrintedSides::Both, _) => vec![page([fronts, backs].concat(), overlay)],
        }
    }

    /// Returns the bounds, with bleed, of the pieces that a cutting machine's marks must stay clear of.
    pub fn inked_areas(&self, setup: &SheetSetup) -> impl Iterator<Item = Rect> {
        let backs = if self.fold.is_some() || setup.sides == PrintedSides::Backs { &self.backs[..] } else { &[] };
        let bounds = |side: &Placed| mapped_bounds(side.transform(), side.scene.size.rect().inset(-self.bleed));
        self.fronts.iter().chain(backs).map(move |side| bounds(&side.placed))
    }

    /// Whether the printer would leave out part of a back.
    pub fn has_back_in_margin(&self, setup: &SheetSetup) -> bool {
        let bounds = |back: &Placed| mapped_bounds(back.transform(), back.scene.size.rect());
        self.backs.iter().any(|back| !setup.printable().contains(bounds(&back.placed)))
    }
}

/// Mirrors the marks to the other side of the paper. Text moves with them, but is not mirrored itself.
fn mirrored_to_back(mut overlay: Scene, setup: &SheetSetup, fold: Option<Fold>) -> Scene {
    let turned_over = setup.turned_over(fold);
    for item in &mut overlay.items {
        match item {
            Item::Line(Line { outline, .. }) => *outline = outline.transformed(turned_over),
            Item::Scene(placed) => placed.center = mapped(turned_over, placed.center),
            _ => {}
        }
    }
    overlay
}

/// A sheet's number, from 1, and how many there are.
#[derive(Clone, Copy)]
pub struct SheetNumber {
    pub sheet: usize,
    pub sheets: usize,
}

/// Returns the longest wording of a sheet's caption that is legible in `strip`. `contents` names what is on the sheet.
pub fn caption(
    deck: &dyn Printable,
    contents: RichText,
    SheetNumber { sheet, sheets }: SheetNumber,
    strip: Rect,
) -> RichText {
    let words = deck.words();
    let number = words.fill(PrintWord::Sheet, &[("sheet", RichText::of(sheet)), ("sheets", RichText::of(sheets))]);
    let title = deck.fact("title");
    let version = deck.fact("version");
    let source = deck.source_label();
    let true_size = words.get(PrintWord::TrueSize);
    let short_number = RichText::of(format!("{sheet}/{sheets}"));
    let [short_title, short_source] = [&title, &source].map(shortened);
    // The source's label is dropped last, since it starts with the seed, which is needed to reprint a lost card.
    let wordings: [&[&RichText]; 6] = [
        &[&title, &version, &contents, &source, &number, &true_size],
        &[&title, &version, &contents, &source, &number],
        &[&short_title, &version, &shortened(&contents), &short_source, &short_number],
        &[&version, &short_source, &short_number],
        &[&short_source],
        &[&short_number],
    ];
    let room = if strip.height() > strip.width() { strip.size().sideways() } else { strip.size() };
    let is_legible = |text: &RichText| {
        let size = Paragraph::new(deck.fonts(), text, SMALL_PRINT.emphasis).fitted_size(SMALL_PRINT.size, room);
        !text.spans().is_empty() && size.0 * POINTS_PER_MM >= MIN_LEGIBLE_POINTS
    };
    let mut texts = wordings.into_iter().map(|parts| RichText::listed(parts.iter().copied().cloned(), " · "));
    texts.find(is_legible).unwrap_or_default()
}

fn shortened(text: &RichText) -> RichText {
    let whole = text.to_string();
    match whole.char_indices().nth(MAX_SHORT_CHARACTERS) {
        Some((end, _)) => RichText::of(format!("{}...", whole[..end].trim_end())),
        None => text.clone(),
    }
}

/// Draws small text along a horizontal or vertical strip.
pub fn small_print(scene: &mut Scene, deck: &dyn Printable, wording: &RichText, strip: Rect) {
    let turn = if strip.height() > strip.width() { -90.0 } else { 0.0 };
    turned_label(scene, deck.fonts(), wording, strip, turn, SMALL_PRINT);
}
