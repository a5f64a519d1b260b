//! Picks the cards that show the game off.

use crate::games::smackshapes::dealer::GameDeck;
use crate::games::smackshapes::templates::Aspect;

/// Other things being equal, a card with about this many shapes is preferred.
const PREFERRED_NUMBER: usize = 5;

/// Picks up to `count` of the cards `among`, as unlike one another as possible. A card with an action goes last,
/// where a fan shows all of it.
pub fn pick_showcase(deck: &GameDeck, among: &[usize], count: usize) -> Vec<usize> {
    let mut picked: Vec<usize> = Vec::new();
    for turn in 0..count.min(among.len()) {
        // The lowest key wins. Only the first pick, which ends up last, should have an action.
        let dullness = |&index: &usize| {
            let card = &deck.cards[index];
            let repeats = |aspect: Aspect| {
                picked.iter().filter(|&&other| deck.cards[other].value(aspect) == card.value(aspect)).count()
            };
            let names_a_color = card
                .action
                .as_ref()
                .and_then(|action| action.target())
                .is_some_and(|(aspect, _)| aspect == Aspect::Color);
            (
                Aspect::ALL.map(repeats).iter().sum::<usize>(),
                card.action.is_some() != (turn == 0),
                !names_a_color,
                card.number.abs_diff(PREFERRED_NUMBER),
            )
        };
        let next = among.iter().copied().filter(|index| !picked.contains(index)).min_by_key(dullness);
        picked.extend(next);
    }
    picked.reverse();
    picked
}
