//! Assigns the pieces to the sheets that were planned for them.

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
    /// Each distinct set of cuts. The `pages` are filled in later.
    pub cuts: Vec<SharedCuts>,
    /// For each sheet, the index of its cuts in `cuts`, or `None` if no machine cuts it.
    pub cuts_of_sheet: Vec<Option<usize>>,
}

impl FilledSheets {
    /// Adds a sheet with its cuts, and with registration marks if the machine reads any.
    fn add_for_machine(&mut self, deck: &dyn Printable, mut sheet: PrintedSheet, cuts: SheetCuts, setup: &SheetSetup) {
        let mut index = self.cuts.iter().position(|shared| shared.cuts == cuts);
        if index.is_none() && !cuts.is_empty() {
            index = Some(self.cuts.len());
            self.cuts.push(SharedCuts { cuts, pages: Vec::new() });
        }
        if let Some(index) = index
            && setup.marks.is_for_machine()
        {
            sheet.registration =
                Some(registration_marks(deck, setup, arm_length(setup, sheet.inked_areas(setup)), index + 1));
        }
        self.sheets.push(sheet);
        self.cuts_of_sheet.push(index);
    }
}

/// One sheet of whole pieces, or one piece that is split over several sheets.
pub enum SheetWork<'a> {
    Whole(&'a SheetPlan),
    Split(SplitPiece<'a>),
}

/// Lists every copy of each piece, and repeats that list `times` times.
pub fn stack(deck: &dyn Printable, drawn: &DrawnPieces, times: usize) -> Stack {
    let copies = |(index, &copies): (usize, &usize)| {
        std::iter::repeat_n((drawn.faces[index].clone(), drawn.back(index).cloned()), copies)
    };
    let once: Vec<_> = drawn.copies.iter().enumerate().flat_map(copies).collect();
    let name = deck.components()[drawn.component].name().unwrap_or_default();
    Stack { name: deck.printable_name(name), pieces: std::iter::repeat_n(once, times).flatten().collect() }
}

/// Lists the sheets to fill, in order. `stacks` has one entry for each of the `batches`.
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
        let join_help = if split.parts.len() > 1 { deck.words().get(PrintWord::JoinHelp) } else { RichText::default() };
        for (front, back) in pieces.iter().cloned() {
            match back {
                // A split piece cannot be folded, so its back is printed as a separate piece, to be glued on.
                Some(back) if setup.backs == Backs::Fold => {
                    let back_name = RichText::listed([name.clone(), deck.words().get(PrintWord::Backs)], ", ");
                    let back_help = RichText::listed([join_help.clone(), deck.words().get(PrintWord::GlueBack)], " ");
                    work.push(piece(trim, (front, None), name.clone(), join_help.clone()));
                    work.push(piece(trim.reversed(), (back, None), back_name, back_help));
                }
                back => work.push(piece(trim, (front, back), name.clone(), join_help.clone())),
            }
        }
    }
    work
}

/// Returns the work for a box that is split over several sheets, or `None` if the box fits one sheet.
pub fn split_box<'a>(deck: &dyn Printable, flat: &'a FlatBox, trim: &'a Trim) -> Option<SheetWork<'a>> {
    let split = flat.split.as_ref()?;
    let sides = (Arc::clone(&flat.scene), None);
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

/// Fills and numbers all the sheets. Fails if there are too many for one run.
pub fn fill_sheets(
    deck: &dyn Printable,
    work: &[SheetWork],
    stacks: &[Stack],
    settings: &PrintSettings,
) -> Result<FilledSheets, Problem> {
    let sheet_count = |work: &SheetWork| if let SheetWork::Split(piece) = work { piece.split.parts.len() } else { 1 };
    let total = work.iter().map(sheet_count).sum::<usize>();
    let limit = limits::CARDS_PER_RUN;
    if total > limit {
        let message =
            message!("too-many-sheets", "{total} sheets is over the limit of {limit} in one run", total, limit);
        return Err(Problem::new(message, "use fewer copies, or larger paper").about(&["copies", "paper"]));
    }
    let setup = &settings.setup;
    let mut filled = FilledSheets::default();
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
