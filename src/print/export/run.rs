//! Lays a deck out for an export, and has its files written.

use std::sync::Arc;

use super::folder::{ComponentFolder, FileSink};
use super::kind::ExportKind;
use super::kit::kit_files;
use super::names::file_stems;
use super::pictures::{plain_pictures, shop_pictures};
use super::rulebook_files::{rulebook_pdf, rulebook_pictures};
use super::rules_cards::WithRules;
use super::shop_pdf::{drive_thru_product, shop_pdf};
use super::shops::Product;
use super::tabletop::tabletop_files;
use super::virtual_tabletop::virtual_tabletop_file;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Error, Problem, Result, Severity};
use crate::base::progress::Progress;
use crate::draw::scene::Page;
use crate::layout::{Job, JobSettings};
use crate::print::copies::{CopyCounts, check_count};
use crate::print::job::PrintJob;
use crate::print::pdf::PdfX;
use crate::print::printable::Printable;
use crate::print::rulebook_sheets::rulebook_pages;
use crate::print::settings::{PrintChoices, check_pixels};

pub struct ExportSettings {
    pub kind: ExportKind,
    /// The choices that the user made for this export.
    pub asked: PrintChoices,
    /// The project's own choices.
    pub defaults: PrintChoices,
    pub only: Vec<String>,
    pub has_rules_cards: bool,
    /// The address at which Tabletop Simulator will find the pictures. It ends in a slash.
    pub base_url: String,
    /// The press and the date, for a shop that takes a PDF.
    pub pdf_x: Option<Arc<PdfX>>,
}

/// Writes an export's files to `sink`. Returns the number of pieces, and the warnings.
pub fn export(
    deck: &dyn Printable,
    settings: &ExportSettings,
    sink: FileSink,
    progress: Progress,
) -> Result<(usize, Vec<Problem>)> {
    let ExportSettings { kind, asked, defaults, only, .. } = settings;
    if *kind == ExportKind::Kit {
        return kit_files(deck, &asked.or(defaults), only, sink, progress);
    }
    // Only two of the project's defaults apply, since the others are about sheets.
    let look = PrintChoices { ink_friendly: defaults.ink_friendly, draft: defaults.draft, ..PrintChoices::default() };
    let asked = asked.or(&look).settings();
    let job = match kind {
        ExportKind::Pictures => asked.job,
        _ => JobSettings {
            ink_friendly: asked.job.ink_friendly,
            draft: asked.job.draft && kind.allows_draft(),
            ..JobSettings::default()
        },
    };
    let mut run = PrintJob { copies: CopyCounts::chosen(deck, only)?, ..PrintJob::new(deck, job, asked.card) };
    let mut cards = run.copies.pieces();
    let is_tabletop = matches!(kind, ExportKind::TabletopSimulator | ExportKind::VirtualTabletop);
    let is_for_shop = !is_tabletop && *kind != ExportKind::Pictures;
    if is_tabletop {
        check_count(run.copies.total(&cards)).map_err(|problem| problem.with_hint("use smaller quantities"))?;
    }
    if cards.is_empty() && (is_for_shop || settings.has_rules_cards) {
        let message =
            message!("rulebook-without-cards", "this export needs pieces, and only the rulebook is asked for");
        let hint = "ask for a deck of cards too; the rulebook can go on cards of its size";
        return Err(Problem::new(message, hint).about(&["component", "rules-cards"]).into());
    }
    let (products, mut left_out) = select_products(&mut run, &mut cards, *kind)?;
    let with_rules = if settings.has_rules_cards { Some(WithRules::new(&run, &cards)?) } else { None };
    // The rules go on cards, are left out with a warning, or become pages of their own.
    let mut rulebook = Vec::new();
    match (&with_rules, deck.rulebook()) {
        (Some(with_rules), _) => {
            cards.extend(with_rules.added());
            cards.sort_by_key(|&card| with_rules.cards()[card].component);
            run.deck = with_rules;
            run.copies.0.resize(with_rules.cards().len(), 1);
        }
        (None, Some(own_rulebook)) if is_for_shop => {
            let message =
                message!("rulebook-left-out", "the rulebook is left out, since this export holds only pieces");
            let warning = Problem::warning(message, "it can go on cards").about(&["rules-cards"]);
            left_out.push(warning.at(&own_rulebook.settings.text.place));
        }
        (None, Some(_)) if only.is_empty() => {
            let sheets = settings.asked.or(defaults).settings().setup;
            rulebook = rulebook_pages(deck, &sheets, &run.job).map(|set| set.pages).unwrap_or_default();
        }
        (None, None) if *kind == ExportKind::VirtualTabletop && only.is_empty() => {
            let sheets = settings.asked.or(defaults).settings().setup;
            rulebook.extend(deck.rules(sheets.paper, sheets.margin, run.trim(0), &run.job).map(Page::of));
        }
        _ => {}
    }
    let deck = run.deck;
    let job = run.job.settings;
    let limit = if *kind == ExportKind::DriveThruCards { limits::MEGAPIXELS } else { limits::STRIPED_MEGAPIXELS };
    for cards in deck.by_component(&cards) {
        check_pixels(run.trim(cards[0]).size, &job, limit)?;
    }

    let stems = file_stems(deck.components().iter().filter_map(|component| component.name()));
    let path = |component: usize| stems.get(component).map(|stem| format!("{stem}/")).unwrap_or_default();
    let drawn = run.draw(&cards, true).into_iter();
    let folders: Vec<ComponentFolder> =
        drawn.map(|drawn| ComponentFolder { deck, path: path(drawn.component), drawn }).collect();
    let warnings = run.job.finish(&[deck.warnings(&job), left_out].concat())?;
    match kind {
        ExportKind::Pictures => plain_pictures(&folders, rulebook_pictures(rulebook, job.dpi), &job, sink, progress)?,
        ExportKind::TabletopSimulator if settings.base_url.is_empty() => {
            let message = message!("tabletop-needs-address", "Tabletop Simulator needs the address of the pictures");
            return Err(Problem::new(message, "say where they will be").about(&["base-url"]).into());
        }
        ExportKind::TabletopSimulator => {
            let rulebook = if rulebook.is_empty() { None } else { Some(rulebook_pdf(deck, &rulebook)?) };
            tabletop_files(deck, &folders, rulebook, &settings.base_url, sink, progress)?
        }
        ExportKind::VirtualTabletop => virtual_tabletop_file(deck, &folders, rulebook, sink, progress)?,
        ExportKind::DriveThruCards => {
            let pdf_x = settings.pdf_x.as_ref().ok_or_else(|| {
                Problem::new(message!("shop-needs-press", "this shop takes only CMYK"), "say which press it has")
                    .about(&["cmyk"])
            })?;
            for (folder, product) in folders.iter().zip(&products) {
                shop_pdf(folder, product, pdf_x, job.dpi, sink, progress)?;
            }
        }
        _ => shop_pictures(&Vec::from_iter(folders.into_iter().zip(products)), &job, sink, progress)?,
    }
    let pieces = if *kind == ExportKind::VirtualTabletop { run.copies.total(&cards) } else { cards.len() };
    Ok((pieces, warnings))
}

/// For a shop, keeps only the `cards` that the shop makes, and sets `run` to the shop's sizes and bleed.
/// Returns the product for each component that is kept, and a warning for each that is left out. For any other export,
/// it changes nothing and returns empty lists.
fn select_products(
    run: &mut PrintJob,
    cards: &mut Vec<usize>,
    kind: ExportKind,
) -> Result<(Vec<Product>, Vec<Problem>)> {
    let deck = run.deck;
    let mut accepted = Vec::new();
    let mut products = Vec::new();
    let mut refusals = Vec::new();
    for cards in deck.by_component(cards) {
        let component = deck.component_of(cards[0]);
        let trim = &mut run.trims[deck.cards()[cards[0]].component];
        let product = match kind.shop() {
            Some(shop) => shop.product_for(component.kind, trim),
            None if kind == ExportKind::DriveThruCards => drive_thru_product(component.kind, trim),
            None => return Ok(Default::default()),
        };
        match (product, &component.name) {
            (Ok(product), _) => {
                *trim = trim.resized(product.size);
                products.push(product);
                accepted.extend(cards);
            }
            (Err(problem), Some(name)) => {
                refusals.push(problem.within(format!("`{}` is left out", name.value)).at(&name.place))
            }
            (Err(problem), None) => refusals.push(problem.about(&["card"])),
        }
    }
    let Some(bleed) = products.iter().map(|product| product.bleed).reduce(|a, b| a.max(b)) else {
        return Err(Error::Input(refusals));
    };
    run.job = Job::new(JobSettings { bleed, ..run.job.settings });
    *cards = accepted;
    Ok((products, refusals.into_iter().map(|refusal| refusal.with_severity(Severity::Warning)).collect()))
}
