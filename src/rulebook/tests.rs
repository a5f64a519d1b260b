use super::flow::flow;
use super::galley::{Bond, Galley, Slice};
use crate::base::dice::Dice;
use crate::draw::units::Mm;

const LINE: Mm = Mm(5.0);

fn line(bond: Bond) -> Slice {
    Slice { bond, ..Slice::new(Vec::new(), LINE) }
}

fn lines(count: usize) -> Vec<Slice> {
    vec![line(Bond::None); count]
}

#[test]
fn the_last_columns_are_even() {
    assert_eq!(flow(&lines(26), 2, LINE * 10.0, Mm::ZERO), [vec![0..10, 10..20], vec![20..23, 23..26]]);
}

#[test]
fn the_title_takes_room_from_the_first_page_only() {
    assert_eq!(flow(&lines(32), 2, LINE * 10.0, LINE * 4.0), [vec![0..6, 6..12], vec![12..22, 22..32]]);
}

#[test]
fn what_does_not_fit_under_the_title_starts_the_second_page() {
    let pages = flow(&[Slice::new(Vec::new(), LINE * 8.0)], 1, LINE * 10.0, LINE * 4.0);
    assert_eq!(pages.iter().map(Vec::len).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn galleys_side_by_side_are_cut_only_between_the_slices_of_both() {
    let galley = |heights: &[f32]| {
        let mut galley = Galley::default();
        heights.iter().for_each(|&height| galley.push(Slice::new(Vec::new(), Mm(height))));
        galley
    };
    let joined = Galley::side_by_side(vec![galley(&[12.0]), galley(&[5.0; 5])], 0.0);
    assert_eq!(joined.slices.iter().map(|slice| slice.height.0).collect::<Vec<_>>(), [15.0, 5.0, 5.0]);
}

#[test]
fn every_slice_is_placed_once_and_firm_bonds_hold() {
    for seed in 0..300 {
        let (mut dice, mut slices) = (Dice::new(seed, "flow", 0), Vec::new());
        // No run of firm bonds is as tall as a column, so none has to break.
        for _ in 0..1 + dice.below(80) {
            slices.push(Slice { gap: Mm(dice.between(0.0, 4.0)), ..line(*dice.pick(&[Bond::None, Bond::Weak])) });
            slices.extend(vec![line(Bond::Firm); dice.below(4)]);
        }
        let (columns, height) = (1 + dice.below(4), Mm(dice.between(60.0, 200.0)));
        let pages = flow(&slices, columns, height, Mm(dice.between(0.0, 30.0)));
        assert!(pages.iter().all(|page| page.len() <= columns), "seed {seed}");
        assert!(pages.iter().flatten().cloned().flatten().eq(0..slices.len()), "seed {seed}");
        for column in pages.iter().flatten().map(|column| &slices[column.clone()]) {
            let filled: f32 = column[1..].iter().map(|slice| slice.gap.0 + slice.height.0).sum();
            assert!(LINE.0 + filled <= height.0 + 0.01, "seed {seed}");
            assert_ne!(column[0].bond, Bond::Firm, "seed {seed}");
        }
    }
}
