//! A whole PDF: the rules, the sheets of every component, and the boxes.

use super::changes::{Comparison, PieceList, compare, list_pieces, take_out_note};
use super::column::body_size;
use super::copies::{CopyCounts, check_count};
use super::cut_file::SharedCuts;
use super::file_size::{Lowered, fitted, shared_photographs};
use super::job::{DrawnPieces, PrintJob};
use super::legibility::too_small;
use super::pdf::{PdfFile, PdfOptions, PhotoStorage, Quality};
use super::printable::{Coverage, Printable};
use super::printed_sheet::PrintedSheet;
use super::registration::check_margin;
use super::rulebook_sheets::rulebook_sheets;
use super::settings::PrintSettings;
use super::sheet::{Backs, Batch, Planned, PrintedSides, SheetSetup, plan};
use super::sheet_work::{FilledSheets, fill_sheets, sheet_work, split_box, stack};
use super::sheets::{Stack, shortcomings};
use super::tuck_box::flat_boxes;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::deck::settings::OldDefault;
use crate::draw::scene::{Page, Scene};
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point};

/// About 6 points.
const SMALLEST_RULES_TEXT: Mm = Mm(2.2);
/// Around a note that has a page to itself.
const NOTE_MARGIN: Mm = Mm(10.0);

pub struct Printout {
    pub pdf: PdfFile,
    /// What was lowered to make it fit its largest size.
    pub lowered: Option<Lowered>,
    pub summary: Summary,
}

pub struct Summary {
    /// With every copy.
    pub pieces: usize,
    pub pages: usize,
    /// So many pages at the start are a booklet's sheets.
    pub booklet_pages: Option<usize>,
    /// What the box holds once these pages are cut.
    pub list: PieceList,
    /// The cuts of each different sheet, if a machine cuts them.
    pub cuts: Vec<SharedCuts>,
    /// What may be wrong, and where the result differs from what was asked for.
    pub warnings: Vec<Problem>,
    /// How many cards a sheet holds, and how many more it would hold sideways, if that would help.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub sideways_gain: Option<[usize; 2]>,
}

/// `forewarn` gets a warning that is worth more before the slow part than after it.
pub fn print(
    deck: &dyn Printable,
    settings: &PrintSettings,
    forewarn: &dyn Fn(Problem),
    progress: Progress,
) -> Result<Printout> {
    let (pages, mut summary) = lay_out(deck, settings)?;
    let usual = if deck.keeps(OldDefault::Lossless) { Quality::Lossless } else { Quality::Jpeg(Quality::USUAL) };
    let is_just_a_booklet = summary.booklet_pages == Some(pages.len()) && settings.setup.sides == PrintedSides::Both;
    let options = PdfOptions {
        title: deck.file_title(),
        dpi: settings.job.dpi as f32,
        compact: settings.compact,
        duplex: (settings.setup.is_two_sided() || is_just_a_booklet).then_some(settings.setup.flip),
        photos: PhotoStorage { quality: settings.quality.unwrap_or(usual), is_asked_for: settings.quality.is_some() },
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
    if let Some(warning) = shared_photographs(&pages, &options) {
        forewarn(warning);
    }
    let (pdf, lowered) = match settings.max_size {
        Some(limit) => fitted(&pages, &options, limit, progress)?,
        None => (PdfFile::new(&pages, &options, progress)?, None),
    };
    Ok(Printout { pdf, lowered, summary })
}

/// How the chosen pieces differ from those of an earlier PDF.
pub fn changes_since(deck: &dyn Printable, settings: &PrintSettings, earlier: &PieceList) -> Result<Comparison> {
    let copies = CopyCounts::chosen(deck, &settings.only)?;
    let run = PrintJob { copies, ..PrintJob::new(deck, settings.job, settings.card) };
    let coverage = if settings.only.is_empty() { deck.coverage() } else { Coverage::SomePieces };
    let comparison = compare(earlier, &list_pieces(&run, &[], settings), coverage);
    // A piece that cannot be drawn may look unchanged, and its error must not pass for that.
    if comparison.to_print.is_empty() {
        run.draw(&run.copies.pieces(), settings.setup.prints_backs());
        run.job.finish(&[])?;
    }
    Ok(comparison)
}

/// The copies that a comparison calls for, of the pieces that were compared.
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
    let may_turn = !deck.keeps(OldDefault::Upright) || settings.setup.marks.is_for_machine();
    let setup = &SheetSetup { may_turn, ..settings.setup };
    check_margin(setup)?;
    let cards = copies.pieces();
    let pieces = check_count(copies.total(&cards).saturating_mul(settings.copies))?;
    let run = PrintJob { copies, ..PrintJob::new(deck, settings.job, settings.card) };
    let batches = batches(&run, &cards, settings)?;
    let planned = plan(&batches, setup)?;
    let boxes = if settings.has_box && !cards.is_empty() { flat_boxes(&run, &cards, settings)? } else { Vec::new() };
    let rules =
        || (deck.rules(setup.paper, setup.margin, run.trim(0), &run.job), rulebook_sheets(deck, setup, &run.job));
    let ((rules, rulebook), drawn) = rayon::join(
        || if settings.has_rules || deck.is_rulebook_alone() { rules() } else { (None, None) },
        || run.draw(&cards, setup.prints_backs()),
    );

    let mut warnings = deck.warnings(&settings.job);
    warnings.extend(rules_too_small(rules.as_ref()));
    warnings.extend(too_small("the box", boxes.iter().map(|flat| &*flat.scene)));
    warnings.extend(too_small("a card", drawn.iter().flat_map(DrawnPieces::scenes)));
    for planned in &planned {
        if let Planned::Sheet(sheet) = planned {
            warnings.extend(shortcomings(sheet, setup));
        }
    }
    let stacks: Vec<Stack> = drawn.iter().map(|drawn| stack(deck, drawn, settings.copies)).collect();
    let box_trims: Vec<Trim> = boxes.iter().map(|flat| Trim::rectangle(flat.scene.size)).collect();
    let mut work = sheet_work(deck, &planned, &batches, &stacks, setup);
    work.extend(boxes.iter().zip(&box_trims).filter_map(|(flat, trim)| split_box(deck, flat, trim)));
    let FilledSheets { mut sheets, mut cuts, cuts_of_sheet } = fill_sheets(deck, &work, &stacks, settings)?;
    warnings.extend(machine_faults(&planned, &stacks, settings));
    let (list, note_pages) = match comparison {
        Some(comparison) => {
            let pages = place_note(deck, &comparison, planned.last().zip(sheets.last_mut()), setup);
            warnings.extend(comparison.warnings);
            (comparison.after, pages)
        }
        None if settings.pdf_x.is_some() => Default::default(),
        None => (list_pieces(&run, &drawn, settings), Vec::new()),
    };
    warnings.extend(back_offset_fault(&sheets, setup));
    let mut warnings = run.job.finish(&warnings)?;
    warnings.extend(too_small("the sheets", sheets.iter().map(|sheet| &sheet.overlay)));

    let whole_boxes = boxes.iter().filter_map(|flat| flat.on_one_page(setup));
    let booklet_pages = rulebook.as_ref().filter(|sheets| sheets.is_booklet).map(|sheets| sheets.pages.len());
    let mut pages = rulebook.map(|sheets| sheets.pages).unwrap_or_default();
    let has_rulebook = !pages.is_empty();
    pages.extend(rules.into_iter().flat_map(|rules| single_sided(rules, setup)));
    for (sheet, shared) in sheets.into_iter().zip(cuts_of_sheet) {
        if let Some(shared) = shared {
            cuts[shared].pages.push(pages.len() + 1);
        }
        pages.extend(sheet.into_pages(setup));
    }
    pages.extend(whole_boxes.chain(note_pages).flat_map(|page| single_sided(page, setup)));
    if pages.is_empty() && deck.is_rulebook_alone() {
        let message = message!("one-sided-rulebook", "the rulebook is printed on one side, so it has no backs");
        return Err(Problem::new(message, "set backs to duplex").about(&["backs"]).into());
    }
    if setup.sides == PrintedSides::Backs && !has_rulebook && pages.iter().all(|page| page.cards.is_empty()) {
        let message = message!("no-backs", "none of these pieces has a back");
        return Err(Problem::new(message, "print their fronts, or remove `back = false` from deck.toml")
            .about(&["side"])
            .into());
    }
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

/// Puts the note of what to take out below the last pieces. Where it has no room there, returns its own pages.
fn place_note(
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

/// What a cutting machine will leave out, or cut twice.
fn machine_faults(planned: &[Planned], stacks: &[Stack], settings: &PrintSettings) -> Vec<Problem> {
    let (setup, mut warnings) = (&settings.setup, Vec::new());
    for planned in planned.iter().filter(|_| settings.is_cut_by_machine()) {
        if let Planned::Split { batch, .. } = planned {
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

fn batches(run: &PrintJob, cards: &[usize], settings: &PrintSettings) -> Result<Vec<Batch>> {
    let batch = |cards: &[usize]| {
        let (component, trim) = (run.deck.component_of(cards[0]), run.trim(cards[0]).clone());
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

/// With duplex backs, a page of its own gets a blank back, so that fronts stay on odd pages.
fn single_sided(scene: Scene, setup: &SheetSetup) -> Vec<Page> {
    let blank = (setup.backs == Backs::Duplex && setup.sides != PrintedSides::Fronts).then(|| Scene::new(setup.paper));
    let front = (setup.sides != PrintedSides::Backs).then_some(scene);
    front.into_iter().chain(blank).map(Page::of).collect()
}

fn rules_too_small(rules: Option<&Scene>) -> Option<Problem> {
    if body_size(rules?) >= SMALLEST_RULES_TEXT {
        return too_small("the rules page", rules);
    }
    let message = message!("rules-page-shrunk", "the rules page has shrunk so far that it is hard to read");
    let hint = "use larger paper, a smaller margin or shorter words, or leave the page out";
    Some(Problem::warning(message, hint).about(&["paper", "margin", "rules"]))
}

fn back_offset_fault(sheets: &[PrintedSheet], setup: &SheetSetup) -> Option<Problem> {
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

/// For a project that keeps its cards upright, and has more of some than one sheet holds.
fn sideways_gain(batches: &[Batch], setup: &SheetSetup) -> Option<[usize; 2]> {
    let sideways = SheetSetup { paper: setup.paper.sideways(), ..*setup };
    let gain = |batch: &Batch| {
        let [now, then] = [setup, &sideways].map(|setup| batch.best_frame(setup).1);
        (batch.trim.is_rectangle() && (1..then.min(batch.count)).contains(&now)).then_some([now, then])
    };
    let is_upright = !setup.may_turn && setup.paper.height > setup.paper.width;
    batches.iter().filter(|_| is_upright).find_map(gain)
}

/// Whether any of a deck's cards would lie on their side, if they were allowed to.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn would_turn(deck: &dyn Printable, settings: &PrintSettings) -> bool {
    let (upright, run) = (settings.setup, PrintJob::new(deck, settings.job, settings.card));
    let turning = SheetSetup { may_turn: true, ..upright };
    let batches = batches(&run, &Vec::from_iter(0..deck.cards().len()), settings).unwrap_or_default();
    batches.iter().any(|batch| batch.best_frame(&turning).1 > batch.best_frame(&upright).1)
}
