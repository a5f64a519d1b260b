use super::*;
use crate::base::dice::Dice;
use crate::draw::units::{Mm, POKER, Point, Rect, Size};

fn setup(paper: Size) -> SheetSetup {
    let (zero, back_offset) = (Mm::ZERO, Point::default());
    SheetSetup {
        paper,
        card: POKER,
        margin: Mm(4.0),
        gap: zero,
        bleed: zero,
        marks: Marks::Crop,
        backs: Backs::None,
        flip: Flip::Long,
        back_offset,
    }
}

/// Random plans, each with a count of cards that may leave its sheet part-filled.
fn plans() -> impl Iterator<Item = (SheetPlan, usize)> {
    let mut dice = Dice::new(6, "test", 0);
    let random = move |_| {
        let mut spacing = |most: f32| Mm(dice.between(0.0, most) * dice.below(2) as f32);
        let (margin, gap, bleed) = (spacing(15.0), spacing(6.0), spacing(4.0));
        let setup = SheetSetup {
            card: Size::mm(dice.between(40.0, 100.0), dice.between(40.0, 130.0)),
            margin,
            gap,
            bleed,
            marks: *dice.pick(&[Marks::Crop, Marks::Crop, Marks::Cross, Marks::Outline]),
            backs: *dice.pick(&[Backs::None, Backs::Duplex, Backs::Fold]),
            flip: *dice.pick(&[Flip::Long, Flip::Short]),
            ..setup(Size::mm(dice.between(100.0, 420.0), dice.between(100.0, 420.0)))
        };
        SheetPlan::new(setup).ok().map(|plan| (plan, 1 + dice.below(plan.per_sheet())))
    };
    (0..2500).filter_map(random)
}

fn overlap(a: Rect, b: Rect) -> bool {
    let a = a.inset(Mm(0.005));
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

fn near(a: Mm, b: Mm) -> bool {
    (a - b).0.abs() < 0.03
}

fn extent([from, to]: [Point; 2]) -> Rect {
    Rect::new(from, Size::default()).union(Rect::new(to, Size::default()))
}

#[test]
fn nine_poker_cards_fit_a4_and_letter_with_crop_marks_and_a_label() {
    for (paper, corner) in [(Size::mm(210.0, 297.0), (9.75, 15.15)), (Size::mm(215.9, 279.4), (12.7, 6.35))] {
        let plan = SheetPlan::new(setup(paper)).unwrap();
        assert_eq!((plan.per_sheet(), plan.marks()), (9, Marks::Crop));
        assert!(near(plan.front(0).left, Mm(corner.0)) && near(plan.front(0).top, Mm(corner.1)));
        assert!(plan.label_strip().is_some());
    }
}

#[test]
fn cards_are_true_size_apart_and_inside_the_margin() {
    for (plan, count) in plans() {
        let setup = plan.setup;
        let mut pictures: Vec<Rect> = (0..count).map(|place| plan.front(place)).collect();
        assert!(
            pictures.iter().all(|card| near(card.width(), setup.card.width) && near(card.height(), setup.card.height))
        );
        if setup.backs == Backs::Fold {
            pictures.extend((0..count).map(|place| Rect::around(plan.back(place).0, setup.card)));
        }
        let others = plan.label_strip().into_iter().chain(plan.fold_line().map(extent));
        let inked: Vec<Rect> = pictures.iter().map(|card| card.inset(-setup.bleed)).chain(others).collect();
        for (i, rect) in inked.iter().enumerate() {
            assert!(setup.printable().contains(*rect), "{setup:?}");
            assert!(inked[..i].iter().all(|other| !overlap(*other, *rect)), "{setup:?}");
        }
    }
}

#[test]
fn no_further_row_or_column_would_fit() {
    for (plan, _) in plans().filter(|(plan, _)| plan.setup.backs != Backs::Fold) {
        let (room, cell, gap) = (plan.setup.printable(), plan.setup.cell(), plan.setup.gap);
        assert!(
            plan.grid.width() + gap + cell.width > room.width()
                && plan.grid.height() + gap + cell.height > room.height()
        );
    }
}

#[test]
fn every_cut_is_marked_and_crop_marks_touch_no_art() {
    for (plan, count) in plans() {
        let marks: Vec<Rect> = plan.mark_lines(count).into_iter().map(extent).collect();
        assert!(marks.iter().all(|mark| plan.setup.printable().contains(*mark)));
        for card in (0..count).map(|place| plan.front(place)) {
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
            let art = card.inset(-plan.setup.bleed - Mm(0.4));
            assert!(plan.marks() != Marks::Crop || marks.iter().all(|mark| !overlap(art, *mark)));
        }
    }
}

#[test]
fn a_folded_back_lands_on_its_front() {
    for (plan, count) in plans().filter(|(plan, _)| plan.setup.backs == Backs::Fold) {
        let ([from, to], (back, turn)) = (plan.fold_line().unwrap(), plan.back(count - 1));
        let (front, is_upright) = (plan.front(count - 1).center(), near(from.x, to.x));
        let folded = if is_upright {
            Point { x: from.x * 2.0 - back.x, ..back }
        } else {
            Point { y: from.y * 2.0 - back.y, ..back }
        };
        assert!(near(folded.x, front.x) && near(folded.y, front.y));
        assert_eq!(turn, if is_upright { 0.0 } else { 180.0 });
    }
}

#[test]
fn too_little_room_is_said() {
    let tight = SheetPlan::new(SheetSetup { margin: Mm(6.0), ..setup(Size::mm(215.9, 279.4)) }).unwrap();
    assert_eq!((tight.per_sheet(), tight.marks()), (9, Marks::Cross));
    let message = SheetPlan::new(setup(Size::mm(70.0, 100.0))).unwrap_err().message;
    assert!(message.contains("63.5 × 88.9 mm") && message.contains("70 × 100 mm"), "{message}");
}
