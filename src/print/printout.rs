//! Makes a whole PDF: the rules, the sheets of every component, and the boxes.

use super::changes::{Comparison, PieceList, compare, list_pieces, take_out_note};
use super::column::body_size;
use super::copies::{CopyCounts, check_count};
use super::cut_file::SharedCuts;
use super::file_size::{Lowered, duplicate_photos_warning, pdf_within_size};
use super::job::{DrawnPieces, PrintJob};
use super::legibility::small_text_warning;
use super::pdf::{PdfFile, PdfOptions, PhotoStorage, Quality};
use super::printable::{Coverage, Printable};
use super::printed_sheet::PrintedSheet;
use super::registration::check_margin;
use super::rulebook_sheets::rulebook_sheets;
use super::settings::PrintSettings;
use super::sheet::{Backs, Batch, Planned, PrintedSides, SheetSetup, plan};
use super::sheet_work::{FilledSheets, fill_sheets, sheet_work, split_box, stack};
use super::sheets::{Stack, no_room_warnings};
use super::tuck_box::flat_boxes;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::deck::settings::OldDefault;
use crate::draw::scene::{Page, Scene};
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point};

/// The rules page gets a warning if its body text is smaller than this, which is about 6 points.
const MIN_RULES_TEXT: Mm = Mm(2.2);
/// The margin around a take-out note that has a page to itself.
const NOTE_MARGIN: Mm = Mm(10.0);

pub struct Printout {
    pub pdf: PdfFile,
    /// The lowered quality and dpi, if the file did not fit its size limit otherwise.
    pub lowered: Option<Lowered>,
    pub summary: Summary,
}

pub struct Summary {
    /// The number of pieces, counting every copy.
    pub pieces: usize,
    pub pages: usize,
    /// The number of pages at the start that form a booklet, if there is one.
    pub booklet_pages: Option<usize>,
    /// What the box holds once these pages are cut.
    pub list: PieceList,
    /// Each distinct set of cuts, if a machine cuts the sheets.
    pub cuts: Vec<SharedCuts>,
    /// What may be wrong, and where the result differs from what was asked for.
    pub warnings: Vec<Problem>,
    /// The cards per sheet on portrait and on landscape paper, if landscape paper holds more.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub sideways_gain: Option<[usize; 2]>,
}

/// Lays out a deck and makes its PDF. `warn_early` receives a warning that the user should see before the slow drawing
/// starts.
pub fn print(
    deck: &dyn Printable,
    settings: &PrintSettings,
    warn_early: &dyn Fn(Problem),
    progress: Progress,
) -> Result<Printout> {
    let (pages, mut summary) = lay_out(deck, settings)?;
    let default_quality = if deck.keeps_old_default(OldDefault::Lossless) {
        Quality::Lossless
    } else {
        Quality::Jpeg(Quality::DEFAULT_LEVEL)
    };
    let is_just_a_booklet = summary.booklet_pages == Some(pages.len()) && settings.setup.sides == PrintedSides::Both;
    let options = PdfOptions {
        title: deck.file_title(),
        dpi: settings.job.dpi as f32,
        compact: settings.compact,
        duplex: (settings.setup.is_two_sided() || is_just_a_booklet).then_some(settings.setup.flip),
        photos: PhotoStorage {
            quality: settings.quality.unwrap_or(default_quality),
            is_explicit: settings.quality.is_some(),
        },
        piece_list: Some(summary.list.to_json()),
    };
    if let Some(pdf_x) = &settings.pdf_x {
        if settings.max_size.is_some() || matches!(settings.quality, Some(Quality::Jpeg(_))) {
            let message =
                message!("press-is-lossless", "a file for a press is never made smaller, so that its inks stay exact");
            summary.warnings.push(
                Problem::warning(message, "a lower dpi does make it smaller").about(&["quality", "max-size", "dpi"]),
            );
        }
        let pdf = pdf_x.write(&pages, &options.title, options.dpi, Mm::ZERO, progress)?;
        return Ok(Printout { pdf, lowered: None, summary });
    }
    if let Some(warning) = duplicate_photos_warning(&pages, &options) {
        warn_early(warning);
    }
    let (pdf, lowered) = match settings.max_size {
        Some(limit) => pdf_within_size(&pages, &options, limit, progress)?,
        None => (PdfFile::new(&pages, &options, progress)?, None),
    };
    Ok(Printout { pdf, lowered, summary })
}

/// Compares the chosen pieces with those of an earlier PDF.
pub fn changes_since(deck: &dyn Printable, settings: &PrintSettings, earlier: &PieceList) -> Result<Comparison> {
    let copies = CopyCounts::chosen(deck, &settings.only)?;
    let run = PrintJob { copies, ..PrintJob::new(deck, settings.job, settings.card) };
    let coverage = if settings.only.is_empty() { deck.coverage() } else { Coverage::SomePieces };
    let comparison = compare(earlier, &list_pieces(&run, &[], settings), coverage);
    // A piece that cannot be drawn may look unchanged, so its error is reported instead of "nothing has changed".
    if comparison.to_print.is_empty() {
        run.draw(&run.copies.pieces(), settings.setup.prints_backs());
        run.job.finish(&[])?;
    }
    Ok(comparison)
}

/// Lowers the counts of the chosen pieces to the copies that the comparison says must be printed.
fn needed_copies(mut chosen: CopyCounts, comparison: &Comparison) -> Result<CopyCounts, Problem> {
    if comparison.to_print.is_empty() {
        let message = message!("nothing-changed", "no piece is new or has changed, so there is nothing to print");
        return Err(Problem::new(message, "print the whole game, or compare with an older PDF").about(&["since"]));
    }
    for (card, &copies) in chosen.pieces().into_iter().zip(&comparison.needed) {
        chosen.0[card] = copies;
    }
    Ok(chosen)
}

/// Lays out all the pages. With `since`, they hold only the new and changed pieces, and a note of what to take out.
pub fn lay_out(deck: &dyn Printable, settings: &PrintSettings) -> Result<(Vec<Page>, Summary)> {
    let copies = CopyCounts::chosen(deck, &settings.only)?;
    let Some(earlier) = &settings.since else { return lay_out_copies(deck, settings, copies, None) };
    let comparison = changes_since(deck, settings, earlier)?;
    let pieces_alone = PrintSettings { copies: 1, has_rules: false, has_box: false, ..settings.clone() };
    lay_out_copies(deck, &pieces_alone, needed_copies(copies, &comparison)?, Some(comparison))
}

fn lay_out_copies(
    deck: &dyn Printable,
    settings: &PrintSettings,
    copies: CopyCounts,
    comparison: Option<Comparison>,
) -> Result<(Vec<Page>, Summary)> {
    let may_turn = !deck.keeps_old_default(OldDefault::Upright) || settings.setup.marks.is_for_machine();
    let setup = &SheetSetup { may_turn, ..settings.setup };
    check_margin(setup)?;
    let cards = copies.pieces();
    let pieces = check_count(copies.total(&cards).saturating_mul(settings.copies))?;
    let run = PrintJob { copies, ..PrintJob::new(deck, settings.job, settings.card) };
    let batches = batches(&run, &cards, settings)?;
    let planned = plan(&batches, setup)?;
    let boxes = if settings.has_box && !cards.is_empty() { flat_boxes(&run, &cards, settings)? } else { Vec::new() };
    let lay_out_rules = || {
        if !settings.has_rules && !deck.is_rulebook_alone() {
            return (None, None);
        }
        (deck.rules(setup.paper, setup.margin, run.trim(0), &run.job), rulebook_sheets(deck, setup, &run.job))
    };
    let lay_out_pieces = || {
        let drawn = run.draw(&cards, setup.prints_backs());
        // A comparison has its own list of pieces, and a PDF/X file carries none.
        let needs_list = comparison.is_none() && settings.pdf_x.is_none();
        let list = if needs_list { list_pieces(&run, &drawn, settings) } else { PieceList::default() };
        (drawn, list)
    };
    let ((rules, rulebook), (drawn, list)) = rayon::join(lay_out_rules, lay_out_pieces);

    let mut warnings = deck.warnings(&settings.job);
    warnings.extend(small_rules_warning(rules.as_ref()));
    warnings.extend(small_text_warning("the box", boxes.iter().map(|flat| &*flat.scene)));
    warnings.extend(small_text_warning("a card", drawn.iter().flat_map(DrawnPieces::scenes)));
    for planned in &planned {
        if let Planned::Sheet(sheet) = planned {
            warnings.extend(no_room_warnings(sheet, setup));
        }
    }
    let stacks: Vec<Stack> = drawn.iter().map(|drawn| stack(deck, drawn, settings.copies)).collect();
    let box_trims: Vec<Trim> = boxes.iter().map(|flat| Trim::rectangle(flat.scene.size)).collect();
    let mut work = sheet_work(deck, &planned, &batches, &stacks, setup);
    work.extend(boxes.iter().zip(&box_trims).filter_map(|(flat, trim)| split_box(deck, flat, trim)));
    let FilledSheets { mut sheets, mut cuts, cuts_of_sheet } = fill_sheets(deck, &work, &stacks, settings)?;
    warnings.extend(machine_warnings(&planned, &stacks, settings));
    let (list, note_pages) = match comparison {
        Some(comparison) => {
            let pages = place_take_out_note(deck, &comparison, planned.last().zip(sheets.last_mut()), setup);
            warnings.extend(comparison.warnings);
            (comparison.after, pages)
        }
        None => (list, Vec::new()),
    };
    warnings.extend(back_offset_warning(&sheets, setup));
    let mut warnings = run.job.finish(&warnings)?;
    warnings.extend(small_text_warning("the sheets", sheets.iter().map(|sheet| &sheet.overlay)));

    let whole_boxes = boxes.iter().filter_map(|flat| flat.on_one_page(setup));
    let booklet_pages = rulebook.as_ref().filter(|sheets| sheets.is_booklet).map(|sheets| sheets.pages.len());
    let mut pages = rulebook.map(|sheets| sheets.pages).unwrap_or_default();
    let has_rulebook = !pages.is_empty();
    if let Some(rules) = rules {
        pages.extend(single_sided(rules, setup));
    }
    for (sheet, cuts_index) in sheets.into_iter().zip(cuts_of_sheet) {
        if let Some(cuts_index) = cuts_index {
            cuts[cuts_index].pages.push(pages.len() + 1);
        }
        pages.extend(sheet.into_pages(setup));
    }
    pages.extend(whole_boxes.chain(note_pages).flat_map(|page| single_sided(page, setup)));
    check_has_content(deck, &pages, has_rulebook, setup)?;
    let summary = Summary {
        pieces,
        pages: pages.len(),
        booklet_pages,
        list,
        cuts,
        warnings,
        sideways_gain: sideways_gain(&batches, setup),
    };
    Ok((pages, summary))
}

/// Refuses to print only backs where there are none.
fn check_has_content(
    deck: &dyn Printable,
    pages: &[Page],
    has_rulebook: bool,
    setup: &SheetSetup,
) -> Result<(), Problem> {
    if pages.is_empty() && deck.is_rulebook_alone() {
        let message = message!("one-sided-rulebook", "the rulebook is printed on one side, so it has no backs");
        return Err(Problem::new(message, "set backs to duplex").about(&["backs"]));
    }
    if setup.sides == PrintedSides::Backs && !has_rulebook && pages.iter().all(|page| page.cards.is_empty()) {
        let message = message!("no-backs", "none of these pieces has a back");
        return Err(
            Problem::new(message, "print their fronts, or remove `back = false` from deck.toml").about(&["side"])
        );
    }
    Ok(())
}

/// Puts the take-out note below the pieces on the last sheet. If it does not fit there, returns separate pages for it.
fn place_take_out_note(
    deck: &dyn Printable,
    comparison: &Comparison,
    last: Option<(&Planned, &mut PrintedSheet)>,
    setup: &SheetSetup,
) -> Vec<Scene> {
    if let Some((Planned::Sheet(plan), sheet)) = last {
        let room = plan.room_below();
        if let [note] = &take_out_note(deck, &comparison.to_take_out, room.size())[..]
            && note.size.height <= room.height()
        {
            sheet.overlay.put(note.clone(), room.at(0.0, 0.0));
            return Vec::new();
        }
    }
    let room = setup.printable().inset(NOTE_MARGIN);
    let page = |part: Scene| {
        let mut page = Scene::new(setup.paper);
        page.put(part, room.at(0.0, 0.0));
        page
    };
    take_out_note(deck, &comparison.to_take_out, room.size()).into_iter().map(page).collect()
}

/// Returns warnings about what a cutting machine will leave out, or cut twice.
fn machine_warnings(planned: &[Planned], stacks: &[Stack], settings: &PrintSettings) -> Vec<Problem> {
    let setup = &settings.setup;
    let mut warnings = Vec::new();
    for planned in planned {
        if settings.is_cut_by_machine()
            && let Planned::Split { batch, .. } = planned
        {
            let name = &stacks[*batch].name;
            let piece = if name.spans().is_empty() { "this piece".into() } else { format!("`{name}`") };
            let message = message!("cut-by-hand", "{piece} fits no sheet for a machine, so it is cut by hand", piece);
            warnings.push(Problem::warning(message, "larger paper may hold it").about(&["paper"]));
        }
    }
    if settings.cut_format.is_some() && setup.gap + setup.bleed == Mm::ZERO {
        let message = message!("cuts-doubled", "pieces that touch have their shared edges cut twice");
        warnings.push(Problem::warning(message, "leave some space between them").about(&["gap"]));
    }
    warnings
}

/// Returns one batch for each component among `cards`. Fails if a piece has too many pixels.
fn batches(run: &PrintJob, cards: &[usize], settings: &PrintSettings) -> Result<Vec<Batch>> {
    let batch = |cards: &[usize]| {
        let component = run.deck.component_of(cards[0]);
        let trim = run.trim(cards[0]).clone();
        settings.check_pixels(trim.size)?;
        Ok(Batch {
            trim,
            count: run.copies.total(cards) * settings.copies,
            has_backs: component.has_back,
            is_cards: component.is_cards(),
            is_named: component.name.is_some(),
        })
    };
    run.deck.by_component(cards).into_iter().map(batch).collect()
}

/// Returns the pages for a Scene that has no back. With duplex backs, a blank page follows it, so that fronts stay on
/// odd pages.
fn single_sided(scene: Scene, setup: &SheetSetup) -> Vec<Page> {
    let mut pages = Vec::new();
    if setup.sides != PrintedSides::Backs {
        pages.push(Page::of(scene));
    }
    if setup.backs == Backs::Duplex && setup.sides != PrintedSides::Fronts {
        pages.push(Page::of(Scene::new(setup.paper)));
    }
    pages
}

fn small_rules_warning(rules: Option<&Scene>) -> Option<Problem> {
    if body_size(rules?) >= MIN_RULES_TEXT {
        return small_text_warning("the rules page", rules);
    }
    let message = message!("rules-page-shrunk", "the rules page has shrunk so far that it is hard to read");
    let hint = "use larger paper, a smaller margin or shorter words, or leave the page out";
    Some(Problem::warning(message, hint).about(&["paper", "margin", "rules"]))
}

fn back_offset_warning(sheets: &[PrintedSheet], setup: &SheetSetup) -> Option<Problem> {
    if setup.back_offset == Point::default() || setup.sides == PrintedSides::Fronts {
        None
    } else if !setup.has_backs_behind() {
        let message = message!("back-offset-unused", "the back offset has no effect here");
        Some(Problem::warning(message, "it moves duplex backs").about(&["back-offset", "backs"]))
    } else {
        let message =
            message!("backs-cut-off", "the back offset moves the outer backs into the margin, where they are cut off");
        let warning = Problem::warning(message, "use a smaller margin if your printer allows it").about(&["margin"]);
        sheets.iter().any(|sheet| sheet.has_back_in_margin(setup)).then_some(warning)
    }
}

/// Returns the cards per sheet on portrait and on landscape paper, for the first batch that gains from landscape.
/// That can happen only if the project keeps its cards upright, and the batch needs more than one sheet.
fn sideways_gain(batches: &[Batch], setup: &SheetSetup) -> Option<[usize; 2]> {
    let is_upright = !setup.may_turn && setup.paper.height > setup.paper.width;
    if !is_upright {
        return None;
    }
    let sideways = SheetSetup { paper: setup.paper.sideways(), ..*setup };
    batches.iter().find_map(|batch| {
        let (_, portrait) = batch.best_frame(setup);
        let (_, landscape) = batch.best_frame(&sideways);
        let gains = portrait > 0 && portrait < landscape.min(batch.count);
        (batch.trim.is_rectangle() && gains).then_some([portrait, landscape])
    })
}

/// Whether any of a deck's cards would lie on their side, if they were allowed to.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn would_turn(deck: &dyn Printable, settings: &PrintSettings) -> bool {
    let upright = settings.setup;
    let run = PrintJob::new(deck, settings.job, settings.card);
    let turning = SheetSetup { may_turn: true, ..upright };
    // A deck whose pieces have too many pixels cannot be printed, so none of its cards would turn.
    let batches = batches(&run, &Vec::from_iter(0..deck.cards().len()), settings).unwrap_or_default();
    batches.iter().any(|batch| batch.best_frame(&turning).1 > batch.best_frame(&upright).1)
}
