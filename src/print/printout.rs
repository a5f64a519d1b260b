//! A whole PDF: the rules, the sheets of fronts and backs, and the box.

use std::sync::Arc;

use rayon::prelude::*;

use super::column::body_size;
use super::legibility::too_small;
use super::pdf::{PdfFile, PdfOptions};
use super::printable::{Printable, backs, chosen, counted_copies};
use super::settings::PrintSettings;
use super::sheet::{Backs, SheetPlan};
use super::sheets;
use super::tuck_box::box_page;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::draw::scene::{Page, Scene};
use crate::draw::units::Mm;
use crate::layout::Job;

/// About 6 points.
const SMALLEST_RULES_TEXT: Mm = Mm(2.2);

pub struct Printout {
    pub pdf: PdfFile,
    pub cards: usize,
    pub pages: usize,
    /// What may be wrong, and where the result differs from what was asked for.
    pub warnings: Vec<Problem>,
}

pub fn print(deck: &dyn Printable, settings: &PrintSettings, progress: Progress) -> Result<Printout> {
    let (pages, cards, warnings) = lay_out(deck, settings)?;
    let options = PdfOptions {
        title: deck.file_title(),
        dpi: settings.job.dpi as f32,
        compact: settings.compact,
        duplex: (settings.setup.backs == Backs::Duplex).then_some(settings.setup.flip),
    };
    let pdf = match &settings.pdf_x {
        Some(pdf_x) => pdf_x.write(&pages, &options.title, options.dpi, Mm::ZERO, progress)?,
        None => PdfFile::new(&pages, &options, progress)?,
    };
    Ok(Printout { pdf, cards, pages: pages.len(), warnings })
}

/// The pages, the number of cards on them, and the warnings.
pub(super) fn lay_out(deck: &dyn Printable, settings: &PrintSettings) -> Result<(Vec<Page>, usize, Vec<Problem>)> {
    let (setup, job) = (settings.setup, Job::new(settings.job));
    let plan = SheetPlan::new(setup)?;
    let cards = chosen(deck, &settings.only)?;
    let count = counted_copies(deck, &cards, settings.copies)?;
    let tuck_box = settings.has_box.then(|| box_page(deck, &setup, count, &job)).transpose()?;
    let (rules, fronts): (_, Vec<Arc<Scene>>) = rayon::join(
        || settings.has_rules.then(|| deck.rules(setup.paper, setup.margin, &job)).flatten(),
        || cards.par_iter().map(|&card| Arc::new(deck.front(card, &job).scene)).collect(),
    );
    let backs = (setup.backs != Backs::None).then(|| backs(deck, &cards, &job));

    let mut warnings = [deck.warnings(&settings.job), sheets::notes(&plan)].concat();
    if rules.as_ref().is_some_and(|rules| body_size(rules) < SMALLEST_RULES_TEXT) {
        let hint = "use larger paper, a smaller margin or shorter words, or leave the page out";
        let warning = Problem::warning(
            message!("rules-page-shrunk", "the rules page has shrunk so far that it is hard to read"),
            hint,
        );
        warnings.push(warning.about(&["paper", "margin", "rules"]));
    } else {
        warnings.extend(too_small("the rules page", &rules));
    }
    warnings.extend(too_small("the box", &tuck_box));
    let distinct_backs = backs.iter().flat_map(|backs| &backs.distinct).map(|(_, back)| back);
    warnings.extend(too_small("a card", fronts.iter().chain(distinct_backs).map(|scene| &**scene)));
    let mut warnings = job.finish(&warnings)?;

    let sides = |i: usize| (fronts[i].clone(), backs.as_ref().map(|backs| backs.distinct[backs.of_card[i]].1.clone()));
    let once = (0..cards.len()).flat_map(|i| std::iter::repeat_n(sides(i), deck.cards()[cards[i]].copies));
    let sheets = sheets::sheets(deck, &plan, &once.cycle().take(count).collect::<Vec<_>>());
    warnings.extend(too_small("the sheets", sheets.iter().map(|sheet| &sheet.scene)));
    // With duplex, a page of its own gets a blank back, so that fronts stay on odd pages.
    let blank = (setup.backs == Backs::Duplex).then(|| Page::of(Scene::new(setup.paper)));
    let alone = |scene: Scene| [Page::of(scene)].into_iter().chain(blank.clone());
    let pages = rules.into_iter().flat_map(alone).chain(sheets).chain(tuck_box.into_iter().flat_map(alone)).collect();
    Ok((pages, count, warnings))
}
