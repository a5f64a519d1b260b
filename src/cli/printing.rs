//! Writes a PDF, and sums it up.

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

/// `36 cards`, or `85 pieces` if some of a deck's are no cards.
pub fn counted_pieces(deck: &dyn Printable, count: usize) -> String {
    counted(
        count,
        if (0..deck.cards().len()).all(|card| deck.component_of(card).is_cards()) { "card" } else { "piece" },
    )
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

/// The end of a command's last line: the seed, and a column that was taken for quantities.
pub fn source_of(Deal { designed, dealt, .. }: &Deal) -> String {
    let project = &designed.project;
    let seed =
        project.is_seeded().then(|| format!(", seed {}{}", dealt.seed, if dealt.is_even { ", even" } else { "" }));
    seed.into_iter()
        .chain(project.guessed_copies().map(|column| format!(", copies from the column `{column}`")))
        .collect()
}
