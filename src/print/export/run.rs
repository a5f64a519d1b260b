//! Lays a deck out for an export, and has its files written.

use std::sync::Arc;

use rayon::prelude::*;

use super::drawn_deck::{DrawnDeck, FileSink};
use super::kind::ExportKind;
use super::kit::kit_files;
use super::pictures::picture_files;
use super::rules_cards::WithRules;
use super::shop_pdf::{DTC_BLEED, shop_pdf};
use super::tabletop::tabletop_files;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::layout::{Job, JobSettings};
use crate::print::pdf::PdfX;
use crate::print::printable::{Printable, backs, chosen};
use crate::print::settings::PrintChoices;

pub struct ExportSettings {
    pub kind: ExportKind,
    /// What was asked for, and the project's own defaults.
    pub asked: PrintChoices,
    pub defaults: PrintChoices,
    pub only: Vec<String>,
    pub has_rules_cards: bool,
    /// Where Tabletop Simulator will find the pictures. It ends in a slash.
    pub base_url: String,
    /// For a shop that takes a PDF.
    pub pdf_x: Option<Arc<PdfX>>,
}

pub struct Exported {
    pub cards: usize,
    pub warnings: Vec<Problem>,
}

pub fn export(deck: &dyn Printable, settings: &ExportSettings, sink: FileSink, progress: Progress) -> Result<Exported> {
    let ExportSettings { kind, asked, defaults, only, .. } = settings;
    if *kind == ExportKind::Kit {
        let (cards, warnings) = kit_files(deck, &asked.or(defaults), only, sink, progress)?;
        return Ok(Exported { cards, warnings });
    }
    // The other defaults are about sheets.
    let look = PrintChoices { ink_friendly: defaults.ink_friendly, draft: defaults.draft, ..PrintChoices::default() };
    let asked = asked.or(&look).settings(deck.design().size)?.job;
    let bleed = if *kind == ExportKind::Dtc { DTC_BLEED } else { asked.bleed };
    let (card, bleed) = kind.shop().map_or(Ok((asked.card, bleed)), |shop| shop.cut_for(asked.card))?;
    let job = Job::new(JobSettings { card, bleed, draft: asked.draft && kind.allows_draft(), ..asked });

    let mut cards = chosen(deck, only)?;
    let with_rules = settings.has_rules_cards.then(|| WithRules::new(deck, &job)).transpose()?;
    cards.extend(with_rules.iter().flat_map(WithRules::added));
    let deck = with_rules.as_ref().map_or(deck, |deck| deck);
    let faces = cards.par_iter().map(|&card| Arc::new(deck.front(card, &job).scene)).collect();
    let drawn = DrawnDeck { deck, cards: &cards, faces, backs: backs(deck, &cards, &job), settings: job.settings };
    let warnings = job.finish(&deck.warnings(&drawn.settings))?;
    match (kind, &settings.pdf_x) {
        (ExportKind::Tts, _) => tabletop_files(&drawn, &settings.base_url, sink, progress)?,
        (ExportKind::Dtc, Some(pdf_x)) => shop_pdf(&drawn, pdf_x, sink, progress)?,
        (ExportKind::Dtc, None) => return Err(Problem::bug("this export has no press").into()),
        _ => picture_files(&drawn, *kind, sink, progress)?,
    }
    Ok(Exported { cards: cards.len(), warnings })
}
