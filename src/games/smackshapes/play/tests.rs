//! Tests of the referee, the balance and the examples, against a plain reading of the rules.

use super::balance::{Balance, BalanceDetail, Guess};
use super::examples::{Lesson, examples};
use super::*;
use crate::base::dice::Dice;
use crate::deck::row::Set;
use crate::games::smackshapes::dealer::{Action, GameCard, GameDeck, deal};
use crate::games::smackshapes::sample::sample_game;
use crate::games::smackshapes::templates::{Aspect, Effect};

const BOTH: [Set; 2] = [Set::Base, Set::Expansion];

/// Judges a round by the rulebook, word for word and with no shortcuts. Returns the winner's index in the deck.
fn by_the_book(deck: &GameDeck, round: &[usize]) -> usize {
    let cards: Vec<&GameCard> = round.iter().map(|&card| &deck.cards[card]).collect();
    let with = |effect: Effect| {
        cards.iter().filter_map(|card| card.action.as_ref()).filter(move |action| action.effect == effect)
    };
    let names = |action: &Action, card: usize| deck.cards[card].value(action.named[0].0) == action.named[0].1;
    let mut left: Vec<usize> =
        round.iter().copied().filter(|&card| !with(Effect::Ignore).any(|action| names(action, card))).collect();
    if left.is_empty() {
        left = round.to_vec();
    }
    let is_trump = |card: &usize| with(Effect::Trump).any(|action| names(action, *card));
    if left.iter().any(is_trump) {
        left.retain(is_trump);
    }
    let inverted = deck.has_expansion() && cards.iter().all(|card| card.color == cards[0].color);
    let direction = |effect: Effect| if (with(effect).count() + usize::from(inverted)) % 2 == 1 { -1 } else { 1 };
    let strength = |&index: &usize| {
        let card = &deck.cards[index];
        let place = cards[0].ranking.iter().position(|&shape| shape == card.shape).unwrap() as i32;
        let count = card.number as i32
            + with(Effect::Add).filter(|action| names(action, index)).map(|action| action.amount).sum::<i32>();
        (
            -place * direction(Effect::ReverseShapes),
            count * direction(Effect::ReverseNumbers),
            card.number as i32 * direction(Effect::ReverseNumbers),
        )
    };
    let best = left.iter().map(strength).max().unwrap();
    left.retain(|card| strength(card) == best);
    assert_eq!(left.len(), 1, "exactly one card wins");
    left[0]
}

/// The seed in the built-in `deck.toml`. The frozen tests keep it from changing.
const DEFAULT_SEED: u64 = 1949;

#[test]
fn one_card_wins_by_the_book_whatever_the_seating() {
    let game = sample_game();
    let mut dice = Dice::new(5, "test", 0);
    for seed in 0..90 {
        let deck = deal(&game, seed, [&BOTH[..], &[Set::Base], &[Set::Expansion]][seed as usize % 3]);
        let referee = Referee::new(&deck);
        for players in (2..=6).cycle().take(600) {
            let round = dice.draw(players, deck.cards.len());
            let winner = round[referee.judge(&round)];
            assert_eq!(winner, by_the_book(&deck, &round));
            let reseated: Vec<usize> =
                [round[0]].into_iter().chain(dice.order(players - 1).iter().map(|seat| round[seat + 1])).collect();
            assert_eq!(reseated[referee.judge(&reseated)], winner);
        }
    }
}

#[test]
fn the_inversion_flips_both_orders_and_needs_the_expansion() {
    let game = sample_game();
    for seed in 0..20 {
        let decks = [deal(&game, seed, &[Set::Base]), deal(&game, seed, &BOTH)];
        let cards = &decks[0].cards;
        let one_color: Vec<usize> = (0..24).filter(|&card| cards[card].color == 0).collect();
        let place = |card: usize| cards[one_color[0]].ranking.iter().position(|&shape| shape == cards[card].shape);
        for players in 2..=6 {
            let mut best_first = one_color[..players].to_vec();
            best_first.sort_by_key(|&card| (place(card), 9 - cards[card].number));
            let winners = decks.each_ref().map(|deck| one_color[Referee::new(deck).judge(&one_color[..players])]);
            assert_eq!(winners, [best_first[0], best_first[players - 1]]);
        }
    }
}

#[test]
fn the_base_deck_is_exactly_fair_for_any_seed() {
    let game = sample_game();
    for seed in (0..12).chain([DEFAULT_SEED, u64::MAX]) {
        let deck = deal(&game, seed, &[Set::Base]);
        for (players, rounds) in [(2, 552), (3, 6072), (4, 42_504), (5, 212_520), (6, 807_576)] {
            let balance = Balance::count(&deck, players, BalanceDetail::WinsOnly);
            assert_eq!(balance.rounds, rounds);
            for aspect in [Aspect::Shape, Aspect::Color] {
                assert!(balance.wins_by(&game, &deck, aspect).iter().all(|&(_, won)| won * 4 == rounds));
            }
            let numbers = || balance.wins_by(&game, &deck, Aspect::Number).into_iter().map(|(_, won)| won);
            assert!(players != 4 || balance.percent(numbers().max().unwrap() - numbers().min().unwrap()) < 5.0);
        }
    }
}

#[test]
fn the_default_deck_is_balanced_and_varied() {
    let game = sample_game();
    let deck = deal(&game, DEFAULT_SEED, &BOTH);
    assert!(Balance::count(&deck, 4, BalanceDetail::WinsOnly).most_lopsided(&game, &deck).2.abs() <= 3.5);
    let with = |effect: Effect| {
        deck.cards.iter().flat_map(|card| &card.action).filter(|action| action.effect == effect).count()
    };
    assert!(Effect::ALL.into_iter().all(|effect| with(effect) > 0) && with(Effect::None) <= 2);
}

#[test]
fn every_figure_matches_a_plain_count() {
    let deck = deal(&sample_game(), 3, &BOTH);
    let mut wins = vec![0; 36];
    let mut decisive = vec![0; 36];
    let mut inverted = 0;
    let mut guessed = [0.0; 3];
    let muted = |card: usize| {
        let mut deck = deck.clone();
        deck.cards[card].action = None;
        deck
    };
    let muted: Vec<GameDeck> = (0..36).map(muted).collect();
    let rounds = (0..36)
        .flat_map(|a| (0..36).flat_map(move |b| (0..b).map(move |c| [a, b, c])))
        .filter(|[a, b, c]| a != b && a != c);
    for round in rounds {
        let winner = by_the_book(&deck, &round);
        wins[winner] += 1;
        for card in round {
            decisive[card] += u64::from(by_the_book(&muted[card], &round) != winner);
        }
        inverted += u64::from(round.iter().all(|&card| deck.cards[card].color == deck.cards[round[0]].color));
        let alike =
            |card: usize| round.iter().filter(|&&other| deck.cards[other].shape == deck.cards[card].shape).count();
        let keys: [&dyn Fn(usize) -> usize; 3] =
            [&|card| deck.cards[card].number, &|card| usize::from(card == round[0]), &alike];
        for (sum, key) in guessed.iter_mut().zip(keys) {
            let tied = round.iter().filter(|&&card| key(card) == key(winner)).count();
            *sum += f64::from(round.iter().all(|&card| key(card) <= key(winner))) / tied as f64;
        }
    }
    let balance = Balance::count(&deck, 3, BalanceDetail::Everything);
    assert_eq!((&balance.wins, &balance.decisive, balance.inverted), (&wins, &decisive, inverted));
    for (guess, right) in Guess::ALL.into_iter().zip(guessed) {
        assert!((balance.percent_right(guess) - 100.0 * right / 21_420.0).abs() < 1e-6);
    }
}

#[test]
fn each_worked_round_teaches_its_lesson() {
    let game = sample_game();
    for seed in 0..12 {
        let deck = deal(&game, seed, &BOTH);
        let referee = Referee::new(&deck);
        let found = examples(&deck, &referee);
        assert_eq!(found.len(), 4);
        for (lesson, round) in found {
            let winner = &deck.cards[by_the_book(&deck, &round)];
            let cards = || round.iter().map(|&card| &deck.cards[card]);
            let mut without_actions = deck.clone();
            for card in &mut without_actions.cards {
                card.action = None;
            }
            assert!(match lesson {
                Lesson::Shape => cards().filter(|card| card.shape == winner.shape).count() == 1,
                Lesson::Number => cards().any(|card| card.shape == winner.shape && card.number < winner.number),
                Lesson::Inversion => cards().all(|card| card.color == winner.color),
                Lesson::Action => deck.cards[by_the_book(&without_actions, &round)].id != winner.id,
            });
            let last = reasons(&game, &deck, &referee, &round).pop().unwrap().to_string();
            assert!(last.ends_with(&format!("{} wins.", winner.id.replace('-', " "))), "{last}");
        }
    }
}
