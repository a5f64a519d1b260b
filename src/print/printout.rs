//! A whole PDF: the rules, the sheets of every component, and the boxes.

use std::sync::Arc;

use super::column::body_size;
use super::file_size::{Lowered, fitted, shared_photographs};
use super::job::{DrawnPieces, PrintJob};
use super::legibility::too_small;
use super::pdf::{PdfFile, PdfOptions, PhotoStorage, Quality};
use super::printable::{Printable, chosen, counted_copies};
use super::printed_sheet::{PrintedSheet, SheetNumber};
use super::rulebook_sheets::rulebook_sheets;
use super::settings::PrintSettings;
use super::sheet::{Backs, Batch, Planned, PrintedSides, SheetPlan, SheetSetup, Split, plan};
use super::sheets::{Stack, filled_sheet, shortcomings};
use super::split_sheets::{SplitPiece, split_sheets};
use super::tuck_box::{FlatBox, flat_boxes};
use super::words::PrintWord;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::deck::settings::OldDefault;
use crate::draw::scene::{Page, Scene};
use crate::draw::text::RichText;
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point};

/// About 6 points.
const SMALLEST_RULES_TEXT: Mm = Mm(2.2);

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

/// What takes one or more sheets.
enum SheetWork<'a> {
    Whole(&'a SheetPlan),
    Split(SplitPiece<'a>),
}

pub(super) fn lay_out(deck: &dyn Printable, settings: &PrintSettings) -> Result<(Vec<Page>, Summary)> {
    let setup = &SheetSetup { may_turn: !deck.keeps(OldDefault::Upright), ..settings.setup };
    let run = PrintJob::new(deck, settings.job, settings.card);
    let cards = chosen(deck, &settings.only)?;
    let pieces = counted_copies(deck, &cards, settings.copies)?;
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
    let sheets = fill_sheets(deck, &work, &stacks, setup)?;
    warnings.extend(back_offset_fault(&sheets, setup));
    let mut warnings = run.job.finish(&warnings)?;
    warnings.extend(too_small("the sheets", sheets.iter().map(|sheet| &sheet.overlay)));

    let whole_boxes = boxes.iter().filter_map(|flat| flat.on_one_page(setup));
    let booklet_pages = rulebook.as_ref().filter(|sheets| sheets.is_booklet).map(|sheets| sheets.pages.len());
    let mut pages = rulebook.map(|sheets| sheets.pages).unwrap_or_default();
    let has_rulebook = !pages.is_empty();
    pages.extend(rules.into_iter().flat_map(|rules| single_sided(rules, setup)));
    pages.extend(sheets.into_iter().flat_map(|sheet| sheet.into_pages(setup)));
    pages.extend(whole_boxes.flat_map(|page| single_sided(page, setup)));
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
    let summary =
        Summary { pieces, pages: pages.len(), booklet_pages, warnings, sideways_gain: sideways_gain(&batches, setup) };
    Ok((pages, summary))
}

fn batches(run: &PrintJob, cards: &[usize], settings: &PrintSettings) -> Result<Vec<Batch>> {
    let batch = |cards: &[usize]| {
        let (component, trim) = (run.deck.component_of(cards[0]), run.trim(cards[0]).clone());
        settings.check_pixels(trim.size)?;
        Ok(Batch {
            trim,
            count: counted_copies(run.deck, cards, settings.copies)?,
            has_backs: component.has_back,
            is_cards: component.is_cards(),
            is_named: component.name.is_some(),
        })
    };
    run.deck.by_component(cards).into_iter().map(batch).collect()
}

/// Each piece as often as it has copies, and all of that so many `times`.
fn stack(deck: &dyn Printable, drawn: &DrawnPieces, times: usize) -> Stack {
    let copies = |(place, &card): (usize, &usize)| {
        std::iter::repeat_n((drawn.faces[place].clone(), drawn.back(place).cloned()), deck.cards()[card].copies)
    };
    let once: Vec<_> = drawn.cards.iter().enumerate().flat_map(copies).collect();
    let name = deck.components()[drawn.component].name().unwrap_or_default();
    Stack { name: deck.printable_name(name), pieces: std::iter::repeat_n(once, times).flatten().collect() }
}

fn sheet_work<'a>(
    deck: &dyn Printable,
    planned: &'a [Planned],
    batches: &'a [Batch],
    stacks: &[Stack],
    setup: &SheetSetup,
) -> Vec<SheetWork<'a>> {
    let mut work = Vec::new();
    for planned in planned {
        let (split, trim, Stack { name, pieces }): (&Split, _, _) = match planned {
            Planned::Sheet(sheet) => {
                work.push(SheetWork::Whole(sheet));
                continue;
            }
            Planned::Split { batch, split } => (split, &batches[*batch].trim, &stacks[*batch]),
        };
        let piece = |trim, sides, name, help| {
            SheetWork::Split(SplitPiece { split, trim, bleed: setup.bleed, sides, name, help, has_outline: true })
        };
        let join = if split.parts.len() > 1 { deck.words().get(PrintWord::JoinHelp) } else { RichText::default() };
        for (front, back) in pieces.iter().cloned() {
            match back {
                // What takes several sheets cannot be folded, so its back is a piece of its own, to glue on.
                Some(back) if setup.backs == Backs::Fold => {
                    let back_name = RichText::listed([name.clone(), deck.words().get(PrintWord::Backs)], ", ");
                    work.extend([
                        piece(trim, (front, None), name.clone(), join.clone()),
                        piece(
                            trim.reversed(),
                            (back, None),
                            back_name,
                            RichText::listed([join.clone(), deck.words().get(PrintWord::GlueBack)], " "),
                        ),
                    ]);
                }
                back => work.push(piece(trim, (front, back), name.clone(), join.clone())),
            }
        }
    }
    work
}

fn split_box<'a>(deck: &dyn Printable, flat: &'a FlatBox, trim: &'a Trim) -> Option<SheetWork<'a>> {
    let (split, sides) = (flat.split.as_ref()?, (Arc::clone(&flat.scene), None));
    Some(SheetWork::Split(SplitPiece {
        split,
        trim,
        bleed: Mm::ZERO,
        sides,
        name: deck.words().get(PrintWord::BoxName),
        help: RichText::listed([PrintWord::BoxJoin, PrintWord::BoxHelp].map(|word| deck.words().get(word)), " "),
        has_outline: false,
    }))
}

fn fill_sheets(
    deck: &dyn Printable,
    work: &[SheetWork],
    stacks: &[Stack],
    setup: &SheetSetup,
) -> Result<Vec<PrintedSheet>, Problem> {
    let count = |work: &SheetWork| if let SheetWork::Split(piece) = work { piece.split.parts.len() } else { 1 };
    let (total, limit) = (work.iter().map(count).sum::<usize>(), limits::CARDS_PER_RUN);
    if total > limit {
        let message =
            message!("too-many-sheets", "{total} sheets is over the limit of {limit} in one run", total, limit);
        return Err(Problem::new(message, "use fewer copies, or larger paper").about(&["copies", "paper"]));
    }
    let mut sheets = Vec::new();
    for work in work {
        let number = SheetNumber { sheet: sheets.len() + 1, sheets: total };
        match work {
            SheetWork::Whole(plan) => sheets.push(filled_sheet(deck, plan, stacks, setup, number)),
            SheetWork::Split(piece) => sheets.extend(split_sheets(deck, piece, setup, number)),
        }
    }
    Ok(sheets)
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
