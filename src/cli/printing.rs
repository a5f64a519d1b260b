//! Writes a PDF, and prints a line that summarizes it.

use std::path::Path;

use super::{save, terminal};
use crate::base::choice::Choice;
use crate::base::hints::counted;
use crate::base::limits;
use crate::base::problem::Result;
use crate::print::file_size::MAILABLE_BYTES;
use crate::print::settings::PrintSettings;
use crate::print::sheet::{Flip, PrintedSides, SheetSetup};
use crate::print::{Printable, Printout};
use crate::project::Deal;

pub fn duplex_advice(flip: Flip) -> String {
    format!("print on both sides, flip on the {} edge", flip.name())
}

fn booklet_advice(pages: usize, setup: &SheetSetup) -> Option<String> {
    let flip = setup.flip.name();
    match setup.sides {
        _ if setup.is_two_sided() => Some(format!("fold pages 1 to {pages} into the rulebook")),
        PrintedSides::Both => Some(format!(
            "for the rulebook, print pages 1 to {pages} on both sides, flip on the {flip} edge, and fold them"
        )),
        _ => None,
    }
}

/// Returns a text like `36 cards`, or `85 pieces` if some of the deck's pieces are not cards.
pub fn counted_pieces(deck: &dyn Printable, count: usize) -> String {
    let has_only_cards = (0..deck.cards().len()).all(|card| deck.component_of(card).is_cards());
    counted(count, if has_only_cards { "card" } else { "piece" })
}

/// Writes a deck's PDF, and ends with the line that sums it up. `source` says where its cards came from.
pub fn save_printout(
    path: &Path,
    deck: &dyn Printable,
    printout: Printout,
    settings: &PrintSettings,
    source: &str,
) -> Result<()> {
    let Printout { pdf, lowered, summary } = printout;
    terminal::show(&summary.warnings);
    let bytes = save::pdf(path, pdf)?;
    let size = terminal::file_size(bytes);
    let advice = match &settings.pdf_x {
        Some(pdf_x) => format!("; CMYK for {}", pdf_x.press.profile.name),
        None if let Some(lowered) = lowered => format!("; {lowered}, to fit"),
        None if bytes > MAILABLE_BYTES && settings.max_size.is_none() => {
            format!("; --max-size {}MB would make it small enough to mail", MAILABLE_BYTES / limits::MB)
        }
        None => String::new(),
    };
    let pieces = if deck.is_rulebook_alone() { "the rulebook".into() } else { counted_pieces(deck, summary.pieces) };
    let pages = counted(summary.pages, "page");
    let booklet = summary.booklet_pages.and_then(|pages| booklet_advice(pages, &settings.setup));
    let duplex = settings.setup.is_two_sided().then(|| duplex_advice(settings.setup.flip));
    let sideways =
        summary.sideways_gain.map(|[now, then]| format!("--landscape would fit {then} on a sheet, not {now}"));
    let notes: String = [duplex, booklet, sideways].into_iter().flatten().map(|note| format!("; {note}")).collect();
    terminal::written(path, format!("{pieces}, {pages}, {size}{source}{notes}{advice}"))
}

/// Returns the end of a command's summary: the seed, and the column that was guessed to hold the copies.
pub fn provenance(Deal { designed, dealt, .. }: &Deal) -> String {
    let project = &designed.project;
    let mut text = String::new();
    if project.is_seeded() {
        text += &format!(", seed {}{}", dealt.seed, if dealt.is_even { ", even" } else { "" });
    }
    if let Some(column) = project.guessed_copies() {
        text += &format!(", copies from the column `{column}`");
    }
    text
}
