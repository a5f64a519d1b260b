//! Works out what to print and what to take out, so that the box holds the current game.

use std::collections::{HashMap, HashSet};

use super::piece_list::{ListedPiece, PieceList};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::print::printable::Coverage;

/// Why pieces are printed, or taken out of the box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeReason {
    /// The earlier game had no such piece.
    New,
    /// The piece looks different than in the earlier game.
    Changed,
    /// The piece has more or fewer copies than in the earlier game.
    Quantity,
    /// The game no longer has the piece.
    Removed,
}

#[derive(Clone)]
pub struct ListedChange {
    pub piece: ListedPiece,
    /// The number of copies that are printed or taken out.
    pub copies: usize,
    pub reason: ChangeReason,
    /// The number of copies of this piece that stay in the box.
    pub kept: usize,
}

pub struct Comparison {
    /// For each piece of the new list, the copies to print.
    pub needed: Vec<usize>,
    pub to_print: Vec<ListedChange>,
    pub to_take_out: Vec<ListedChange>,
    /// What the box holds afterward.
    pub after: PieceList,
    pub warnings: Vec<Problem>,
}

fn full_id(piece: &ListedPiece) -> (Option<&str>, &str) {
    (piece.component.as_deref(), &piece.id)
}

/// Compares two lists. Pieces are matched by their look, since an id may change while the printed piece still serves.
/// `coverage` says how much of the game `new` lists. Pieces that it does not cover stay in the box.
pub fn compare(old: &PieceList, new: &PieceList, coverage: Coverage) -> Comparison {
    let look = |piece: &ListedPiece| (piece.front, piece.back.filter(|_| new.has_backs));
    let mut old_by_look: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, piece) in old.pieces.iter().enumerate() {
        old_by_look.entry(look(piece)).or_default().push(index);
    }
    let old_by_id: HashMap<_, usize> =
        old.pieces.iter().enumerate().map(|(index, old)| (full_id(old), index)).collect();
    let new_by_id: HashMap<_, _> = new.pieces.iter().map(|piece| (full_id(piece), piece)).collect();
    let new_components: HashSet<_> = new.pieces.iter().map(|piece| &piece.component).collect();
    let is_covered = |piece: &ListedPiece| match coverage {
        Coverage::WholeGame => true,
        Coverage::SomeComponents => new_components.contains(&piece.component),
        Coverage::SomePieces => new_by_id.contains_key(&full_id(piece)),
    };

    // Each old copy that matches a new one is subtracted from both lists. The unused rest is taken out.
    let mut unused: Vec<usize> = old.pieces.iter().map(|old| if is_covered(old) { old.copies } else { 0 }).collect();
    let mut needed: Vec<usize> = new.pieces.iter().map(|piece| piece.copies).collect();
    let mut after = PieceList { rulebook: new.rulebook.or(old.rulebook), ..new.clone() };
    after.pieces.extend(old.pieces.iter().filter(|piece| !is_covered(piece)).cloned());
    let mut reuse = |index: usize, old_index: usize| {
        let copies = needed[index].min(unused[old_index]);
        needed[index] -= copies;
        unused[old_index] -= copies;
        // A reused piece keeps its old back in the list, so that a later run with backs still sees a change.
        if copies > 0 {
            after.pieces[index].back = old.pieces[old_index].back;
        }
    };
    // Old copies go first to the piece with the same id, and then to any piece that looks the same.
    for (index, piece) in new.pieces.iter().enumerate() {
        if let Some(&same) = old_by_id.get(&full_id(piece))
            && look(&old.pieces[same]) == look(piece)
        {
            reuse(index, same);
        }
    }
    for (index, piece) in new.pieces.iter().enumerate() {
        for &alike in old_by_look.get(&look(piece)).into_iter().flatten() {
            reuse(index, alike);
        }
    }

    let new_looks: HashSet<_> = new.pieces.iter().map(look).collect();
    // Ids like `row-2` and `wolf-2` pass to another piece when a row is removed, so the name must agree too.
    let has_same_name =
        |namesake: Option<&ListedPiece>, piece: &ListedPiece| namesake.is_some_and(|it| it.name == piece.name);
    let reason = |has_look: bool, has_id: bool, otherwise: ChangeReason| match (has_look, has_id) {
        (true, _) => ChangeReason::Quantity,
        (false, true) => ChangeReason::Changed,
        (false, false) => otherwise,
    };
    let print_reason = |piece: &ListedPiece| {
        let namesake = old_by_id.get(&full_id(piece)).map(|&index| &old.pieces[index]);
        reason(old_by_look.contains_key(&look(piece)), has_same_name(namesake, piece), ChangeReason::New)
    };
    let take_out_reason = |piece: &ListedPiece| {
        let namesake = new_by_id.get(&full_id(piece)).copied();
        reason(new_looks.contains(&look(piece)), has_same_name(namesake, piece), ChangeReason::Removed)
    };
    let to_print = changes(new, &needed, print_reason);
    let to_take_out = changes(old, &unused, take_out_reason);
    let is_all_new = to_print.iter().filter(|change| change.reason == ChangeReason::New).count() == new.pieces.len();
    let warnings = [
        (is_all_new && old.title != new.title).then(|| other_game_warning(old)),
        changed_rulebook_warning(old, new),
        new_backs_warning(old, new),
    ];
    Comparison { needed, to_print, to_take_out, after, warnings: warnings.into_iter().flatten().collect() }
}

/// Returns a change for each piece of `list` whose entry in `counts` is not 0.
fn changes(list: &PieceList, counts: &[usize], reason: impl Fn(&ListedPiece) -> ChangeReason) -> Vec<ListedChange> {
    let counted = list.pieces.iter().zip(counts).filter(|(_, copies)| **copies > 0);
    counted
        .map(|(piece, &copies)| ListedChange {
            piece: piece.clone(),
            copies,
            reason: reason(piece),
            kept: piece.copies - copies,
        })
        .collect()
}

fn other_game_warning(old: &PieceList) -> Problem {
    let title = old.title.replace(char::is_control, " ");
    let message = message!("since-other-game", "the earlier PDF is of `{title}`, and has none of these pieces", title);
    Problem::warning(message, "check that it is the one that you printed last").about(&["since"])
}

fn new_backs_warning(old: &PieceList, new: &PieceList) -> Option<Problem> {
    let message =
        message!("earlier-without-backs", "the earlier PDF has no backs, so unchanged pieces still have none");
    let warning = Problem::warning(message, "to give every piece a back, print the whole game").about(&["since"]);
    (new.has_backs && !old.has_backs).then_some(warning)
}

fn changed_rulebook_warning(old: &PieceList, new: &PieceList) -> Option<Problem> {
    let message = message!("rulebook-changed", "the rulebook's text has changed too, and only pieces are printed");
    let warning =
        Problem::warning(message, "print the component `rulebook` by itself, without comparing").about(&["component"]);
    (new.rulebook.is_some() && old.rulebook != new.rulebook).then_some(warning)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::dice::Dice;

    fn random_list(dice: &mut Dice) -> PieceList {
        let ids = dice.draw(5, 8);
        let piece = |id: usize| ListedPiece {
            component: None,
            id: id.to_string(),
            name: String::new(),
            copies: 1 + dice.below(4),
            front: dice.below(4) as u64,
            back: Some(dice.below(2) as u64),
        };
        PieceList { pieces: ids.into_iter().map(piece).collect(), ..PieceList::default() }
    }

    #[test]
    fn the_box_ends_up_with_the_new_game_and_nothing_is_both_printed_and_taken_out() {
        for seed in 0..500 {
            let mut dice = Dice::new(seed, "lists", 0);
            let has_backs = seed % 2 == 0;
            let old = random_list(&mut dice);
            let new = PieceList { has_backs, ..random_list(&mut dice) };
            let Comparison { to_print, to_take_out, after, .. } = compare(&old, &new, Coverage::WholeGame);
            for look in (0..4).flat_map(|front| [(front, Some(0)), (front, Some(1))]) {
                let has_look = |piece: &ListedPiece| piece.front == look.0 && (!has_backs || piece.back == look.1);
                let [before, wanted] = [&old, &new].map(|list| {
                    list.pieces.iter().filter(|piece| has_look(piece)).map(|piece| piece.copies).sum::<usize>()
                });
                let [printed, taken] = [&to_print, &to_take_out]
                    .map(|changes| changes.iter().filter(|it| has_look(&it.piece)).map(|it| it.copies).sum::<usize>());
                assert_eq!((before + printed - taken, printed.min(taken)), (wanted, 0), "seed {seed}");
            }
            assert!(compare(&after, &new, Coverage::WholeGame).to_print.is_empty(), "seed {seed}");
        }
    }
}
