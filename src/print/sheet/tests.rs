use super::plan::Band;
use super::*;
use crate::base::dice::Dice;
use crate::draw::cut::Cut;
use crate::draw::lengths::{A4, LETTER, MINI, WrittenSize};
use crate::draw::polygon::{Polygon, crossing};
use crate::draw::transform::{centered_at, mapped, mapped_bounds};
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, POKER, Point, Rect, Size};
use crate::print::settings::PrintChoices;

const FLAG: &str = "M0 0 H10 L6 4 L10 8 H3 V14 H0 Z";

fn setup(paper: Size) -> SheetSetup {
    SheetSetup { paper, ..PrintChoices::default().settings().setup }
}

fn cards(size: Size, count: usize) -> Batch {
    Batch { trim: Trim::rectangle(size), count, has_backs: true, is_cards: true, is_named: false }
}

fn pieces(cut: &str, length: f32, count: usize) -> Batch {
    let cut = Cut::parse(cut).unwrap();
    let trim = Trim::new(cut.bounds(WrittenSize::Length(Mm(length))), cut, Mm::ZERO);
    Batch { trim, count, has_backs: true, is_cards: false, is_named: true }
}

fn sheets(batches: &[Batch], setup: &SheetSetup) -> Vec<SheetPlan> {
    let whole = |planned| if let Planned::Sheet(sheet) = planned { Some(sheet) } else { None };
    plan(batches, setup).into_iter().flatten().filter_map(whole).collect()
}

fn per_sheet(batch: Batch, setup: &SheetSetup) -> usize {
    sheets(&[Batch { count: 2000, ..batch }], setup)[0].bands[0].pieces.len()
}

fn random_setup(dice: &mut Dice) -> SheetSetup {
    let mut spacing = |max: f32| Mm(dice.between(0.0, max) * dice.below(2) as f32);
    SheetSetup {
        margin: spacing(15.0),
        gap: spacing(6.0),
        bleed: spacing(4.0),
        marks: *dice.pick(&[Marks::Crop, Marks::Crop, Marks::Cross, Marks::Outline]),
        backs: *dice.pick(&[Backs::None, Backs::Duplex, Backs::Fold]),
        flip: *dice.pick(&[Flip::Long, Flip::Short]),
        pack: *dice.pick(&[Pack::Nest, Pack::Rows]),
        may_turn: dice.below(2) == 0,
        ..setup(Size::mm(dice.between(100.0, 420.0), dice.between(100.0, 420.0)))
    }
}

/// Returns random sheets of one deck, some of them partly filled.
fn card_sheets() -> impl Iterator<Item = (SheetPlan, SheetSetup)> {
    let mut dice = Dice::new(6, "test", 0);
    (0..1500).flat_map(move |_| {
        let setup = random_setup(&mut dice);
        let batch = cards(Size::mm(dice.between(40.0, 100.0), dice.between(40.0, 130.0)), 1 + dice.below(12));
        sheets(&[batch], &setup).into_iter().take(2).map(move |sheet| (sheet, setup))
    })
}

/// Returns random games, each with its sheets.
fn games() -> impl Iterator<Item = (Vec<Batch>, Vec<SheetPlan>, SheetSetup)> {
    let mut dice = Dice::new(7, "test", 0);
    (0..150).map(move |_| {
        let setup = SheetSetup { paper: *dice.pick(&[A4, LETTER, A4.sideways()]), ..random_setup(&mut dice) };
        let batch = |_| {
            let cut = dice.pick(&["rectangle", "circle", "hex", "hex-pointy", "triangle", FLAG]);
            let mut batch = pieces(cut, dice.between(12.0, 55.0), 1 + dice.below(20));
            let stretch = if dice.below(3) == 0 { dice.between(0.6, 1.2) } else { 1.0 };
            batch.trim = batch.trim.resized(Size { height: batch.trim.size.height * stretch, ..batch.trim.size });
            Batch { has_backs: dice.below(4) > 0, ..batch }
        };
        let batches: Vec<Batch> = (0..4).map(batch).collect();
        (batches.clone(), sheets(&batches, &setup), setup)
    })
}

fn overlap(a: Rect, b: Rect) -> bool {
    let a = a.inset(Mm(0.005));
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

fn near(a: Mm, b: Mm) -> bool {
    (a - b).0.abs() < 0.03
}

fn straight_marks(band: &Band, setup: &SheetSetup) -> Vec<Rect> {
    let marks = band.marks(setup);
    marks.crop_marks.into_iter().chain(marks.edge_marks).map(Rect::enclosing).collect()
}

/// Returns each piece's cell and its cut, on the paper.
fn cuts(band: &Band) -> Vec<(Rect, Polygon)> {
    let outline = |cell: Rect, turn| band.trim.outline().transformed(centered_at(band.trim.size, cell.center(), turn));
    band.cells().map(|(cell, turn)| (cell, Polygon::of(&outline(cell, turn)))).collect()
}

#[test]
fn nine_poker_cards_fit_a4_and_letter_with_crop_marks_and_a_caption() {
    for (paper, corner) in [(A4, (9.75, 15.15)), (LETTER, (12.7, 6.35))] {
        let setup = setup(paper);
        let named = Batch { is_named: true, ..cards(POKER, 9) };
        for batch in [cards(POKER, 9), named] {
            let [sheet] = &sheets(std::slice::from_ref(&batch), &setup)[..] else { panic!("not one sheet") };
            let (first, _) = sheet.bands[0].cells().next().unwrap();
            assert_eq!(sheet.bands[0].kind_of_marks(&setup), Marks::Crop);
            assert!(batch.is_named || near(first.left, Mm(corner.0)) && near(first.top, Mm(corner.1)));
            assert!(sheet.caption(&setup).is_some());
        }
    }
}

#[test]
fn cards_are_true_size_apart_and_inside_the_margin() {
    for (sheet, setup) in card_sheets() {
        let band = &sheet.bands[0];
        let mut inked: Vec<Rect> = band.cells().map(|(cell, _)| cell).collect();
        for (cell, turn) in band.cells() {
            let size = cell.inset(setup.bleed).size();
            assert!(band.trim.size.is_near(if turn == 0.0 { size } else { size.sideways() }, Mm(0.03)));
            if setup.backs == Backs::Fold {
                inked.push(Rect::around(mapped(setup.turned_over(sheet.frame.fold), cell.center()), cell.size()));
            }
        }
        inked.extend(sheet.caption(&setup).into_iter().chain(sheet.frame.fold_line(&setup).map(Rect::enclosing)));
        for (i, rect) in inked.iter().enumerate() {
            assert!(setup.printable().contains(*rect), "{setup:?}");
            assert!(inked[..i].iter().all(|other| !overlap(*other, *rect)), "{setup:?}");
        }
    }
}

#[test]
fn no_further_row_or_column_of_cards_would_fit() {
    for (sheet, setup) in card_sheets().filter(|(_, setup)| setup.backs != Backs::Fold) {
        let room = setup.printable();
        let size = sheet.bands[0].trim.size;
        let fitting = |room: Mm, card: Mm| ((room + setup.gap) / (card + setup.bleed * 2.0 + setup.gap)) as usize;
        let grid = |card: Size| fitting(room.width(), card.width) * fitting(room.height(), card.height);
        let may_turn = setup.may_turn || grid(size) == 0;
        let max = grid(size).max(if may_turn { grid(size.sideways()) } else { 0 });
        assert_eq!(per_sheet(cards(size, 0), &setup), max, "{size} on {setup:?}");
    }
}

#[test]
fn cards_are_turned_only_if_that_is_allowed_and_more_then_fit() {
    let turning = SheetSetup { may_turn: true, ..setup(A4) };
    assert_eq!([&setup(A4), &turning].map(|setup| per_sheet(cards(MINI, 0), setup)), [16, 18]);
    for batch in [cards(POKER, 40), cards(MINI, 16)] {
        assert!(sheets(&[batch], &turning)[0].bands[0].cells().all(|(_, turn)| turn == 0.0));
    }
}

#[test]
fn every_cut_is_marked_and_crop_marks_touch_no_art() {
    for (sheet, setup) in card_sheets() {
        let band = &sheet.bands[0];
        let marks = straight_marks(band, &setup);
        assert!(marks.iter().all(|mark| setup.printable().contains(*mark)));
        for card in band.cells().map(|(cell, _)| cell.inset(setup.bleed)) {
            for x in [card.left, card.right] {
                let on_cut =
                    || marks.iter().filter(|mark| near(mark.left, x) && near(mark.right, x) && mark.height() > Mm(1.0));
                assert!(
                    on_cut().any(|mark| mark.top <= card.top + Mm(0.03))
                        && on_cut().any(|mark| mark.bottom >= card.bottom - Mm(0.03))
                );
            }
            for y in [card.top, card.bottom] {
                let on_cut =
                    || marks.iter().filter(|mark| near(mark.top, y) && near(mark.bottom, y) && mark.width() > Mm(1.0));
                assert!(
                    on_cut().any(|mark| mark.left <= card.left + Mm(0.03))
                        && on_cut().any(|mark| mark.right >= card.right - Mm(0.03))
                );
            }
            let art = card.inset(-setup.bleed - Mm(0.4));
            assert!(band.kind_of_marks(&setup) != Marks::Crop || marks.iter().all(|mark| !overlap(art, *mark)));
        }
    }
}

#[test]
fn a_folded_back_lands_on_its_front() {
    for (sheet, setup) in card_sheets().filter(|(_, setup)| setup.backs == Backs::Fold) {
        let [from, to] = sheet.frame.fold_line(&setup).unwrap();
        let front = sheet.bands[0].cells().last().unwrap().0.center();
        let back = mapped(setup.turned_over(sheet.frame.fold), front);
        let is_upright = near(from.x, to.x);
        let folded = match is_upright {
            true => Point { x: from.x * 2.0 - back.x, ..back },
            false => Point { y: from.y * 2.0 - back.y, ..back },
        };
        assert!(near(folded.x, front.x) && near(folded.y, front.y));
        assert_eq!(setup.is_turned_upside_down(sheet.frame.fold), !is_upright);
    }
}

#[test]
fn too_little_room_is_reported() {
    let tight = SheetSetup { margin: Mm(6.0), ..setup(LETTER) };
    let band = &sheets(&[cards(POKER, 9)], &tight)[0].bands[0];
    assert_eq!((band.pieces.len(), band.kind_of_marks(&tight)), (9, Marks::Cross));
    let message = plan(&[cards(POKER, 1)], &setup(Size::mm(70.0, 100.0))).err().unwrap().message;
    assert!(message.contains("63.5 × 88.9 mm") && message.contains("70 × 100 mm"), "{message}");
}

#[test]
fn every_piece_of_a_game_is_placed_once_in_order_and_in_bands_that_straight_cuts_part() {
    for (batches, sheets, setup) in games() {
        let placed = sheets
            .iter()
            .flat_map(|sheet| &sheet.bands)
            .flat_map(|band| band.pieces.clone().map(|piece| (band.batch, piece)));
        assert!(
            placed.eq(batches.iter().enumerate().flat_map(|(i, batch)| (0..batch.count).map(move |piece| (i, piece))))
        );
        for sheet in &sheets {
            let caption = sheet.caption(&setup);
            assert!(sheet.bands.windows(2).all(|pair| pair[0].area.bottom <= pair[1].area.top), "{setup:?}");
            for band in &sheet.bands {
                assert_eq!(
                    sheet.frame.fold.is_some() || !batches[band.batch].has_backs,
                    setup.backs == Backs::Fold || !batches[band.batch].has_backs
                );
                for rect in band.cells().map(|(cell, _)| cell).chain(straight_marks(band, &setup)) {
                    assert!(band.area.contains(rect) && setup.printable().contains(rect), "{setup:?}");
                    assert!(caption.is_none_or(|caption| !overlap(caption, rect)), "{setup:?}");
                }
            }
        }
    }
}

#[test]
fn nested_pieces_keep_their_bleed_and_their_gap_between_them() {
    for (_, sheets, setup) in games() {
        let space = setup.gap + setup.bleed * 2.0;
        for cuts in sheets.iter().flat_map(|sheet| &sheet.bands).map(cuts) {
            for (i, (cell, cut)) in cuts.iter().enumerate() {
                for (_, other) in cuts[..i].iter().filter(|(other, _)| overlap(other.inset(-space), *cell)) {
                    let mut points = cut.edges().flat_map(|[from, to]| [from, from.toward(to, 0.5)]);
                    assert!(points.all(|point| -other.depth(point) > space - Mm(0.03)), "{setup:?}");
                }
            }
        }
    }
}

#[test]
fn small_discs_and_hexes_nest() {
    let rows = SheetSetup { pack: Pack::Rows, ..setup(A4) };
    assert_eq!([&setup(A4), &rows].map(|setup| per_sheet(pieces("circle", 16.0, 0), setup)), [245, 204]);
    assert!(per_sheet(pieces("hex", 30.0, 0), &setup(A4)) > per_sheet(pieces("hex", 30.0, 0), &rows) * 5 / 4);
    // Twelve hexes have 72 edges. In a honeycomb many are shared, and those are drawn once.
    for cut in ["hex", "hex-pointy"] {
        let band = &sheets(&[pieces(cut, 45.0, 12)], &setup(A4))[0].bands[0];
        assert!((45..=55).contains(&band.marks(&setup(A4)).edge_marks.len()), "{cut}");
    }
}

#[test]
fn in_rows_no_straight_cut_along_an_edge_runs_through_another_piece() {
    for (cut, gap) in [("hex", 0.0), ("hex", 2.0), ("hex-pointy", 1.0), ("triangle", 0.0), ("triangle", 3.0)] {
        let setup = SheetSetup { pack: Pack::Rows, gap: Mm(gap), ..setup(A4) };
        let cuts = cuts(&sheets(&[pieces(cut, 40.0, 16)], &setup)[0].bands[0]);
        for edge @ [from, to] in cuts.iter().flat_map(|(_, cut)| cut.edges()) {
            let [enters, leaves] = crossing(edge, setup.paper.rect()).unwrap();
            let points = (0..=150).map(|step| from.toward(to, enters + (leaves - enters) * step as f32 / 150.0));
            assert!(
                points.into_iter().all(|point| cuts.iter().all(|(_, cut)| cut.depth(point) < Mm(0.03))),
                "{cut} {gap}"
            );
        }
    }
}

#[test]
fn small_components_share_a_sheet_and_a_deck_is_parted_only_to_save_one() {
    let named = |count: usize| Batch { is_named: true, ..cards(POKER, count) };
    let bands =
        |batches: &[Batch]| sheets(batches, &setup(A4)).iter().map(|sheet| sheet.bands.len()).collect::<Vec<_>>();
    assert_eq!(bands(&[named(3), pieces("circle", 19.0, 20), pieces("hex", 45.0, 4)]), [3]);
    assert_eq!(bands(&[named(3), named(9)]), [1, 1]);
    assert_eq!(bands(&[named(3), named(12)]), [2, 1]);
}

#[test]
fn a_board_takes_the_fewest_sheets_and_its_parts_cover_it_with_glue_strips() {
    let boards = [(420.0, 297.0, 4), (380.0, 270.0, 2), (500.0, 500.0, 6), (1200.0, 1200.0, 35), (210.0, 297.0, 2)];
    for (width, height, count) in boards {
        let size = Size::mm(width, height);
        let setup = setup(A4);
        let split = Split::new(&Trim::rectangle(size), Mm::ZERO, &setup).unwrap();
        assert_eq!(split.parts.len(), count, "{size}");
        let area: f32 = split.parts.iter().map(|part| part.own.width().0 * part.own.height().0).sum();
        assert!((area / (width * height) - 1.0).abs() < 1e-4 && split.joined() == size.rect());
        for part in &split.parts {
            let printed = part.printed.moved(part.shift);
            let neighbors = split.neighbors(part);
            assert!(split.room.contains(printed) && !overlap(split.header, printed));
            assert!(setup.printable().contains(mapped_bounds(split.to_paper, printed)));
            let strips = [neighbors.right, neighbors.below].map(|neighbor| neighbor.map_or(Mm::ZERO, |_| Mm(5.0)));
            assert!(
                near(part.printed.right - part.own.right, strips[0])
                    && near(part.printed.bottom - part.own.bottom, strips[1])
            );
        }
    }
    // Paper that a piece does not reach is left out.
    let triangle = Split::new(&pieces("triangle", 1200.0, 1).trim, Mm::ZERO, &setup(A4)).unwrap();
    assert!(triangle.parts.len() < 7 * 4);
}
