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
use crate::print::legibility::too_small;
use crate::print::pictures::png;
use crate::print::printable::Printable;
use crate::print::printout::print;
use crate::print::rulebook_sheets::rulebook_pages;
use crate::print::settings::{PrintChoices, PrintSettings};
use crate::print::tuck_box::box_fronts;
use crate::rulebook::RULEBOOK;

const COVER_FILE: &str = "cover.png";
const CREDITS_FILE: &str = "credits.txt";
const COVER_CARDS: usize = 5;

/// Gives the number of cards, and the warnings.
pub fn kit_files(
    deck: &dyn Printable,
    choices: &PrintChoices,
    only: &[String],
    sink: FileSink,
    progress: Progress,
) -> Result<(usize, Vec<Problem>)> {
    let (stem, report, saves_ink) = (deck_stem(deck), Report::default(), deck.design().knows_ink_friendly());
    if !saves_ink {
        report.add(ink_friendly_unused("the kit has no such PDFs"));
    }
    // An offset, or one side alone, suits only the designer's own printer.
    let choices = PrintChoices { draft: Some(false), back_offset: None, sides: None, ..choices.clone() };
    let looks =
        [("", false), ("-ink-friendly", true)].into_iter().filter(|(_, is_ink_friendly)| saves_ink || !is_ink_friendly);
    let editions: Vec<(String, PrintSettings)> = looks
        .flat_map(|look| [("a4", A4), ("letter", LETTER)].map(|paper| (look, paper)))
        .map(|((look, is_ink_friendly), (name, paper))| {
            let choices = PrintChoices { paper: Some(paper), ink_friendly: Some(is_ink_friendly), ..choices.clone() };
            (format!("{stem}-{name}{look}.pdf"), PrintSettings { only: only.into(), ..choices.settings() })
        })
        .collect();
    let job = Job::new(JobSettings::default());
    let pages = rulebook_pages(deck, &editions[0].1.setup, &job).filter(|_| editions[0].1.has_rules);
    job.finish(&[])?;
    let rulebook = pages.map(|set| rulebook_pdf(deck, &set.pages)).transpose()?;
    let credits = deck.design().assets.pictures.packs().credits().into_iter();
    let credits: String = credits.filter_map(|credit| report.keep(credit)).map(|credit| credit + "\n").collect();
    // The zip is written as it grows, so only one PDF is in memory at a time.
    let (mut cards, mut failure) = (0, None);
    let written = sink.stream(&format!("{stem}.zip"), &mut |out| {
        let mut zip = ZipWriter::new_stream(out);
        for (name, settings) in &editions {
            let printed = print(deck, settings, &|warning| report.add(warning), &|_| ());
            let mut printout = printed.map_err(|error| {
                failure = Some(error);
                io::Error::other("a PDF of the kit cannot be made")
            })?;
            printout.summary.warnings.into_iter().for_each(|warning| report.add(warning));
            zip.start_file(name, SimpleFileOptions::DEFAULT.unix_permissions(0o644))?;
            printout.pdf.write_to(&mut zip)?;
            zip.flush()?;
            cards = printout.summary.pieces;
            progress(editions.len());
        }
        if let Some(pdf) = &rulebook {
            zip.start_file(format!("{stem}-{RULEBOOK}.pdf"), SimpleFileOptions::DEFAULT.unix_permissions(0o644))?;
            zip.write_all(pdf)?;
        }
        if !credits.is_empty() {
            zip.start_file(CREDITS_FILE, SimpleFileOptions::DEFAULT.unix_permissions(0o644))?;
            zip.write_all(credits.as_bytes())?;
        }
        Ok(zip.finish().map(drop)?)
    });
    failure.map_or(written.map_err(Into::into), Err)?;

    let run = PrintJob::new(deck, JobSettings::default(), choices.card);
    let pieces = if deck.is_rulebook_alone() {
        Vec::from_iter(0..deck.cards().len())
    } else {
        CopyCounts::chosen(deck, only)?.pieces()
    };
    let components = deck.by_component(&pieces);
    let held = components.iter().find(|cards| deck.component_of(cards[0]).is_cards()).unwrap_or(&components[0]);
    let faces: Vec<Arc<Scene>> =
        deck.showcase(held, COVER_CARDS).into_iter().map(|card| Arc::new(run.front(card).scene)).collect();
    let cover = cover(deck, &faces, run.trim(held[0]), box_fronts(&run).first().and_then(|front| front.background));
    too_small("the cover", [&cover]).into_iter().for_each(|warning| report.add(warning));
    sink.file(
        COVER_FILE,
        &Renderer::default().packed(&cover, Mm::ZERO, COVER_DPI, |picture| png::rgb(picture, COVER_DPI))?,
    )?;
    Ok((cards, report.finish()?))
}
