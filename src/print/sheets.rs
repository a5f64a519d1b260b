//! Fills a sheet with whole pieces, their marks and its small print.

use super::cut_file::SheetCuts;
use super::printable::Printable;
use super::printed_sheet::{FAINT_MARK, MARK_WIDTH, PieceSides, PrintedSheet, SheetNumber, caption, small_print};
use super::sheet::{Marks, SheetPlan, SheetSetup};
use super::words::PrintWord;
use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::draw::color::Rgb;
use crate::draw::scene::{Placed, Scene};
use crate::draw::text::RichText;
use crate::draw::units::{Mm, Point, Rect, Size};

const FOLD_WIDTH: Mm = Mm(0.225);
/// The fold line stops this far from the middle of its label.
const FOLD_BREAK: Mm = Mm(8.0);
const FOLD_LABEL: Size = Size::mm(15.0, 3.6);

/// Every copy of one component's pieces, in the order that they are printed.
pub struct Stack {
    /// The component's name, which is empty if it has none.
    pub name: RichText,
    pub pieces: Vec<PieceSides>,
}

/// Places the pieces, their marks and the caption on a sheet. `stacks` has one entry for each batch.
pub fn filled_sheet(
    deck: &dyn Printable,
    plan: &SheetPlan,
    stacks: &[Stack],
    setup: &SheetSetup,
    number: SheetNumber,
) -> PrintedSheet {
    let mut sheet = PrintedSheet::new(setup, setup.bleed, plan.frame.fold);
    for band in &plan.bands {
        // Round corners are printed square, so that a straight cut leaves no white.
        let sides = [&band.trim, band.trim.reversed()];
        let clips = sides.map(|trim| trim.silhouette(setup.bleed).filter(|_| !trim.is_rectangle()));
        let pieces = &stacks[band.batch].pieces[band.pieces.clone()];
        for ((front, back), (cell, turn)) in pieces.iter().zip(band.cells()) {
            let front = Placed::new(front.clone(), cell.inset(setup.bleed).center()).turned(turn);
            sheet.add(setup, front, back.clone(), clips.clone());
        }
        let marks = band.marks(setup);
        for (lines, color) in [(marks.crop_marks, Rgb::BLACK), (marks.edge_marks, FAINT_MARK)] {
            for line in lines {
                sheet.overlay.rule(line, MARK_WIDTH, color);
            }
        }
        for outline in marks.outlines {
            sheet.overlay.trace(outline, MARK_WIDTH, FAINT_MARK);
        }
    }
    if let Some(line) = plan.frame.fold_line(setup)
        && !setup.marks.is_for_machine()
    {
        let first_center = plan.bands[0].cells().next().map(|(cell, _)| cell.center()).unwrap_or_default();
        draw_fold(&mut sheet.overlay, deck, line, first_center);
    }
    if let Some(strip) = plan.caption(setup) {
        let names = RichText::listed(plan.bands.iter().map(|band| stacks[band.batch].name.clone()), ", ");
        small_print(&mut sheet.overlay, deck, &caption(deck, names, number, strip), strip);
    }
    sheet
}

/// Returns the cuts of a sheet that was filled by this plan.
pub fn cuts_of(sheet: &PrintedSheet, plan: &SheetPlan, stacks: &[Stack], setup: &SheetSetup) -> SheetCuts {
    let pieces = plan.bands.iter().flat_map(|band| {
        stacks[band.batch].pieces[band.pieces.clone()].iter().map(|(_, back)| (&band.trim, back.is_some()))
    });
    sheet.cuts(setup, pieces)
}

/// Draws the fold line. Its label lies beside the center of the first piece, between that piece's crop marks.
fn draw_fold(scene: &mut Scene, deck: &dyn Printable, [from, to]: [Point; 2], first_center: Point) {
    let step = (to - from) * (FOLD_BREAK / (to - from).length());
    let earliest = from + step;
    let (at, room) = match from.x == to.x {
        true => (Point { y: first_center.y.max(earliest.y), ..from }, FOLD_LABEL.sideways()),
        false => (Point { x: first_center.x.max(earliest.x), ..from }, FOLD_LABEL),
    };
    scene.dashed([from, at - step], FOLD_WIDTH, Rgb::BLACK);
    scene.dashed([at + step, to], FOLD_WIDTH, Rgb::BLACK);
    small_print(scene, deck, &deck.words().get(PrintWord::Fold), Rect::around(at, room));
}

/// Returns warnings for crop marks or a caption that the sheet has no room for.
pub fn no_room_warnings(plan: &SheetPlan, setup: &SheetSetup) -> Vec<Problem> {
    let no_room = |message: Message| {
        Problem::warning(message, "a smaller margin or larger paper makes room").about(&["margin", "paper"])
    };
    let mut warnings = Vec::new();
    if setup.marks == Marks::Crop && plan.bands.iter().any(|band| band.kind_of_marks(setup) == Marks::Cross) {
        warnings.push(no_room(message!(
            "no-room-for-crop-marks",
            "crop marks have no room on this sheet, so cross marks are used"
        )));
    }
    if plan.caption(setup).is_none() {
        warnings.push(no_room(message!(
            "no-room-for-label",
            "the sheets have no room to show the seed or the table's name; it is in the PDF's title"
        )));
    }
    warnings
}
