//! What goes on a download page: a zip of PDFs, and a cover.

use std::io::{self, Write};
use std::sync::Arc;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::folder::FileSink;
use super::names::deck_stem;
use super::rulebook_files::rulebook_pdf;
use super::showcase::{COVER_DPI, cover};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::report::Report;
use crate::draw::lengths::{A4, LETTER};
use crate::draw::render::Renderer;
use crate::draw::scene::Scene;
use crate::draw::units::Mm;
use crate::layout::Job;
use crate::layout::JobSettings;
use crate::layout::ink_friendly_unused;
use crate::print::copies::CopyCounts;
use crate::print::job::PrintJob;
use crate::print::legibility::small_text_warning;
use crate::print::pictures::png;
use crate::print::printable::Printable;
use crate::print::printout::print;
use crate::print::rulebook_sheets::rulebook_pages;
use crate::print::settings::{PrintChoices, PrintSettings};
use crate::print::tuck_box::box_fronts;
use crate::rulebook::RULEBOOK;

const COVER_FILE: &str = "cover.png";
const CREDITS_FILE: &str = "credits.txt";
const FILE_PERMISSIONS: u32 = 0o644;
const COVER_CARDS: usize = 5;

/// Writes the zip and the cover. Returns the number of pieces, and the warnings.
pub fn kit_files(
    deck: &dyn Printable,
    choices: &PrintChoices,
    only: &[String],
    sink: FileSink,
    progress: Progress,
) -> Result<(usize, Vec<Problem>)> {
    let stem = deck_stem(deck);
    let report = Report::default();
    let saves_ink = deck.design().uses_ink_friendly();
    if !saves_ink {
        report.add(ink_friendly_unused("the kit has no such PDFs"));
    }
    // An offset, or one side alone, suits only the designer's own printer.
    let choices = PrintChoices { draft: Some(false), back_offset: None, sides: None, ..choices.clone() };
    let editions = editions(&stem, &choices, only, saves_ink);
    let (_, a4_settings) = &editions[0];
    let job = Job::new(JobSettings::default());
    let pages = rulebook_pages(deck, &a4_settings.setup, &job).filter(|_| a4_settings.has_rules);
    job.finish(&[])?;
    let rulebook = pages.map(|set| rulebook_pdf(deck, &set.pages)).transpose()?;
    let mut credits = String::new();
    for credit in deck.design().assets.pictures.packs().credits() {
        if let Some(credit) = report.keep(credit) {
            credits += &credit;
            credits.push('\n');
        }
    }
    // The zip is written as it grows, so only one PDF is in memory at a time.
    let mut cards = 0;
    let mut failure = None;
    let written = sink.stream(&format!("{stem}.zip"), &mut |out| {
        let mut zip = ZipWriter::new_stream(out);
        for (name, settings) in &editions {
            let printed = print(deck, settings, &|warning| report.add(warning), &|_| ());
            let mut printout = match printed {
                Ok(printout) => printout,
                Err(error) => {
                    // This closure can return only an I/O error, so the real error is kept for later.
                    failure = Some(error);
                    return Err(io::Error::other("a PDF of the kit cannot be made"));
                }
            };
            for warning in printout.summary.warnings {
                report.add(warning);
            }
            zip.start_file(name, SimpleFileOptions::DEFAULT.unix_permissions(FILE_PERMISSIONS))?;
            printout.pdf.write_to(&mut zip)?;
            zip.flush()?;
            cards = printout.summary.pieces;
            progress(editions.len());
        }
        if let Some(pdf) = &rulebook {
            zip.start_file(
                format!("{stem}-{RULEBOOK}.pdf"),
                SimpleFileOptions::DEFAULT.unix_permissions(FILE_PERMISSIONS),
            )?;
            zip.write_all(pdf)?;
        }
        if !credits.is_empty() {
            zip.start_file(CREDITS_FILE, SimpleFileOptions::DEFAULT.unix_permissions(FILE_PERMISSIONS))?;
            zip.write_all(credits.as_bytes())?;
        }
        zip.finish()?;
        Ok(())
    });
    if let Some(error) = failure {
        return Err(error);
    }
    written?;
    write_cover(deck, &choices, only, &report, sink)?;
    Ok((cards, report.finish()?))
}

/// Returns the file name and the settings of each PDF: A4 and US Letter, and both again to save ink if the deck can.
fn editions(stem: &str, choices: &PrintChoices, only: &[String], saves_ink: bool) -> Vec<(String, PrintSettings)> {
    let mut editions = Vec::new();
    for (suffix, is_ink_friendly) in [("", false), ("-ink-friendly", true)] {
        if is_ink_friendly && !saves_ink {
            continue;
        }
        for (paper_name, paper) in [("a4", A4), ("letter", LETTER)] {
            let choices = PrintChoices { paper: Some(paper), ink_friendly: Some(is_ink_friendly), ..choices.clone() };
            let settings = PrintSettings { only: only.into(), ..choices.settings() };
            editions.push((format!("{stem}-{paper_name}{suffix}.pdf"), settings));
        }
    }
    editions
}

/// Writes the cover, which shows the first component of cards, or else the first component.
fn write_cover(
    deck: &dyn Printable,
    choices: &PrintChoices,
    only: &[String],
    report: &Report,
    sink: FileSink,
) -> Result<()> {
    let run = PrintJob::new(deck, JobSettings::default(), choices.card);
    let pieces = if deck.is_rulebook_alone() {
        Vec::from_iter(0..deck.cards().len())
    } else {
        CopyCounts::chosen(deck, only)?.pieces()
    };
    let components = deck.by_component(&pieces);
    let shown = components.iter().find(|cards| deck.component_of(cards[0]).is_cards()).unwrap_or(&components[0]);
    let faces: Vec<Arc<Scene>> =
        deck.showcase(shown, COVER_CARDS).into_iter().map(|card| Arc::new(run.front(card).scene)).collect();
    let cover = cover(deck, &faces, run.trim(shown[0]), box_fronts(&run).first().and_then(|front| front.background));
    if let Some(warning) = small_text_warning("the cover", [&cover]) {
        report.add(warning);
    }
    let bytes = Renderer::default().packed(&cover, Mm::ZERO, COVER_DPI, |picture| png::rgb(picture, COVER_DPI))?;
    sink.file(COVER_FILE, &bytes)?;
    Ok(())
}
