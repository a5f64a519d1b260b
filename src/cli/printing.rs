//! Writes a PDF, and sums it up.

use std::path::Path;

use super::{progress, save, terminal};
use crate::base::choice::Choice;
use crate::base::hints::counted;
use crate::base::problem::Result;
use crate::print::settings::PrintSettings;
use crate::print::sheet::{Backs, Flip};
use crate::print::{Printable, print};
use crate::project::{DealtRows, ProjectSource};

/// A larger file does not go through most mail.
const LARGE_PDF_BYTES: u64 = 20_000_000;

pub fn duplex_advice(flip: Flip) -> String {
    format!("print on both sides, flip on the {} edge", flip.name())
}

/// Writes the PDF, and ends with the line that sums it up. `source` says where its cards came from.
pub fn print_to(path: &Path, deck: &dyn Printable, settings: &PrintSettings, source: &str) -> Result<()> {
    let printout = print(deck, settings, &progress::reporter("drawing cards"))?;
    terminal::show(&printout.warnings);
    let bytes = save::pdf(path, printout.pdf)?;
    let size = terminal::file_size(bytes);
    let advice = match &settings.pdf_x {
        Some(pdf_x) => format!("; CMYK for {}", pdf_x.press.profile.name),
        None if !settings.compact && bytes > LARGE_PDF_BYTES => "; --compact may make it far smaller".into(),
        None => String::new(),
    };
    let (cards, pages) = (counted(printout.cards, "card"), counted(printout.pages, "page"));
    let duplex = (settings.setup.backs == Backs::Duplex).then(|| format!("; {}", duplex_advice(settings.setup.flip)));
    terminal::written(path, format!("{cards}, {pages}, {size}{source}{}{advice}", duplex.unwrap_or_default()))
}

/// The end of a command's last line: the seed, and a column that was taken for quantities.
pub fn source_of(project: &ProjectSource, dealt: &DealtRows) -> String {
    let seed = project.is_seeded().then(|| format!(", seed {}", dealt.seed));
    seed.into_iter()
        .chain(project.guessed_copies().map(|column| format!(", copies from the column `{column}`")))
        .collect()
}
