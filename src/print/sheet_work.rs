//! Hands the pieces out to the sheets that were planned for them.

use std::sync::Arc;

use super::cut_file::{SharedCuts, SheetCuts};
use super::job::DrawnPieces;
use super::printable::Printable;
use super::printed_sheet::{PrintedSheet, SheetNumber};
use super::registration::registration_marks;
use super::settings::PrintSettings;
use super::sheet::machine::arm_length;
use super::sheet::{Backs, Batch, Planned, SheetPlan, SheetSetup, Split};
use super::sheets::{Stack, cuts_of, filled_sheet};
use super::split_sheets::{SplitPiece, split_sheets};
use super::tuck_box::FlatBox;
use super::words::PrintWord;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::text::RichText;
use crate::draw::trim::Trim;
use crate::draw::units::Mm;

#[derive(Default)]
pub struct FilledSheets {
    pub sheets: Vec<PrintedSheet>,
    /// The cuts of each different sheet, as yet without their pages.
    pub cuts: Vec<SharedCuts>,
    /// For each sheet, the place of its own among those. It is `None` unless a machine cuts it.
    pub cuts_of_sheet: Vec<Option<usize>>,
}

impl FilledSheets {
    fn add_for_machine(&mut self, deck: &dyn Printable, mut sheet: PrintedSheet, cuts: SheetCuts, setup: &SheetSetup) {
        let mut place = self.cuts.iter().position(|shared| shared.cuts == cuts);
        if place.is_none() && !cuts.is_empty() {
            place = Some(self.cuts.len());
            self.cuts.push(SharedCuts { cuts, pages: Vec::new() });
        }
        if let Some(place) = place.filter(|_| setup.marks.is_for_machine()) {
            sheet.registration = Some(registration_marks(deck, setup, arm_length(setup, sheet.ink(setup)), place + 1));
        }
        self.sheets.push(sheet);
        self.cuts_of_sheet.push(place);
    }
}

/// What takes one or more sheets.
pub enum SheetWork<'a> {
    Whole(&'a SheetPlan),
    Split(SplitPiece<'a>),
}

/// Each piece as often as it has copies, and all of that so many `times`.
pub fn stack(deck: &dyn Printable, drawn: &DrawnPieces, times: usize) -> Stack {
    let copies = |(place, &copies): (usize, &usize)| {
        std::iter::repeat_n((drawn.faces[place].clone(), drawn.back(place).cloned()), copies)
    };
    let once: Vec<_> = drawn.copies.iter().enumerate().flat_map(copies).collect();
    let name = deck.components()[drawn.component].name().unwrap_or_default();
    Stack { name: deck.printable_name(name), pieces: std::iter::repeat_n(once, times).flatten().collect() }
}

pub fn sheet_work<'a>(
    deck: &dyn Printable,
    planned: &'a [Planned],
    batches: &'a [Batch],
    stacks: &[Stack],
    setup: &SheetSetup,
) -> Vec<SheetWork<'a>> {
    let mut work = Vec::new();
    for planned in planned {
        let (split, trim, Stack { name, pieces }): (&Split, _, _) = match planned {
            Planned::Sheet(sheet) => {
                work.push(SheetWork::Whole(sheet));
                continue;
            }
            Planned::Split { batch, split } => (split, &batches[*batch].trim, &stacks[*batch]),
        };
        let piece = |trim, sides, name, help| {
            SheetWork::Split(SplitPiece { split, trim, bleed: setup.bleed, sides, name, help, has_outline: true })
        };
        let join = if split.parts.len() > 1 { deck.words().get(PrintWord::JoinHelp) } else { RichText::default() };
        for (front, back) in pieces.iter().cloned() {
            match back {
                // What takes several sheets cannot be folded, so its back is a piece of its own, to glue on.
                Some(back) if setup.backs == Backs::Fold => {
                    let back_name = RichText::listed([name.clone(), deck.words().get(PrintWord::Backs)], ", ");
                    work.extend([
                        piece(trim, (front, None), name.clone(), join.clone()),
                        piece(
                            trim.reversed(),
                            (back, None),
                            back_name,
                            RichText::listed([join.clone(), deck.words().get(PrintWord::GlueBack)], " "),
                        ),
                    ]);
                }
                back => work.push(piece(trim, (front, back), name.clone(), join.clone())),
            }
        }
    }
    work
}

pub fn split_box<'a>(deck: &dyn Printable, flat: &'a FlatBox, trim: &'a Trim) -> Option<SheetWork<'a>> {
    let (split, sides) = (flat.split.as_ref()?, (Arc::clone(&flat.scene), None));
    Some(SheetWork::Split(SplitPiece {
        split,
        trim,
        bleed: Mm::ZERO,
        sides,
        name: deck.words().get(PrintWord::BoxName),
        help: RichText::listed([PrintWord::BoxJoin, PrintWord::BoxHelp].map(|word| deck.words().get(word)), " "),
        has_outline: false,
    }))
}

pub fn fill_sheets(
    deck: &dyn Printable,
    work: &[SheetWork],
    stacks: &[Stack],
    settings: &PrintSettings,
) -> Result<FilledSheets, Problem> {
    let count = |work: &SheetWork| if let SheetWork::Split(piece) = work { piece.split.parts.len() } else { 1 };
    let (total, limit) = (work.iter().map(count).sum::<usize>(), limits::CARDS_PER_RUN);
    if total > limit {
        let message =
            message!("too-many-sheets", "{total} sheets is over the limit of {limit} in one run", total, limit);
        return Err(Problem::new(message, "use fewer copies, or larger paper").about(&["copies", "paper"]));
    }
    let (setup, mut filled) = (&settings.setup, FilledSheets::default());
    for work in work {
        let number = SheetNumber { sheet: filled.sheets.len() + 1, sheets: total };
        match work {
            SheetWork::Whole(plan) if settings.is_cut_by_machine() => {
                let sheet = filled_sheet(deck, plan, stacks, setup, number);
                let cuts = cuts_of(&sheet, plan, stacks, setup);
                filled.add_for_machine(deck, sheet, cuts, setup);
            }
            SheetWork::Whole(plan) => filled.sheets.push(filled_sheet(deck, plan, stacks, setup, number)),
            SheetWork::Split(piece) => filled.sheets.extend(split_sheets(deck, piece, setup, number)),
        }
        filled.cuts_of_sheet.resize(filled.sheets.len(), None);
    }
    Ok(filled)
}
