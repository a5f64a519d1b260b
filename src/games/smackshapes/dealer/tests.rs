//! Tests of the dealer, and of writing a deal as a table and reading it back.

use std::collections::HashSet;

use super::*;
use crate::base::dice::Dice;
use crate::base::files::Memory;
use crate::base::folder::Folder;
use crate::base::problem;
use crate::base::report::Report;
use crate::deck::phrase::Phrase;
use crate::deck::row::Set;
use crate::deck::table::TableFile;
use crate::games::smackshapes::sample::sample_game;
use crate::games::smackshapes::table::{GameTable, write_table};
use crate::games::smackshapes::templates::{Aspect, GameDefinition};

const BOTH: [Set; 2] = [Set::Base, Set::Expansion];

/// Whether the counts of the values in `all` differ by at most 1.
fn is_even(values: impl Iterator<Item = usize> + Clone, all: &[usize]) -> bool {
    let counts = || all.iter().map(|wanted| values.clone().filter(|value| value == wanted).count());
    counts().max().unwrap() - counts().min().unwrap() <= 1
}

fn even_colors(game: &GameDefinition, deck: &GameDeck, test: impl Fn(&GameCard) -> bool + Copy) -> bool {
    is_even(deck.cards.iter().filter(move |card| test(card)).map(|card| card.color), &game.values(Aspect::Color))
}

#[test]
fn colors_rankings_and_slots_follow_the_rules() {
    let game = sample_game();
    for seed in 0..150 {
        let deck = deal(&game, seed, &BOTH);
        assert_eq!(deck.ids().into_iter().collect::<HashSet<_>>().len(), 36);
        assert!(even_colors(&game, &deck, |_| true));
        assert!(BOTH.iter().all(|&set| even_colors(&game, &deck, |card| card.set == set)));
        for value in 0..10 {
            assert!(even_colors(&game, &deck, |card| card.number == value));
            assert!(even_colors(&game, &deck, |card| card.shape == value));
            assert!(even_colors(&game, &deck, |card| card.shape == value && card.set == Set::Base));
        }
        assert_eq!(deck.cards[..24].iter().map(|card| &card.ranking).collect::<HashSet<_>>().len(), 24);
        for card in &deck.cards {
            assert_eq!(card.slots.iter().collect::<HashSet<_>>().len(), card.number);
            assert_eq!(card.action.is_some(), card.set == Set::Expansion);
            assert!(card.action.is_none() || card.slots.iter().all(|&slot| !game.slots[slot].low));
        }
        assert_eq!(deal(&game, seed, &[Set::Base]).cards, deck.cards[..24]);
        assert_eq!(deal(&game, seed, &[Set::Expansion]).cards, deck.cards[24..]);
    }
}

#[test]
fn actions_do_not_repeat_and_spread_their_values() {
    let game = sample_game();
    for seed in 0..300 {
        let actions: Vec<Action> =
            deal(&game, seed, &[Set::Expansion]).cards.into_iter().flat_map(|card| card.action).collect();
        assert_eq!(actions.iter().map(|action| action.text.to_string()).collect::<HashSet<_>>().len(), 12);
        for aspect in Aspect::ALL {
            let named = actions.iter().flat_map(|action| &action.named).filter(|named| named.0 == aspect);
            assert!(is_even(named.map(|named| named.1), &game.values(aspect)), "seed {seed}");
        }
    }
}

#[test]
fn weights_decide_and_a_used_up_pile_starts_again() {
    let mut game = sample_game();
    for template in &mut game.actions[1..] {
        template.weight = 0;
    }
    let deck = deal(&game, 5, &[Set::Expansion]);
    assert!(is_even(deck.cards.iter().map(|card| card.action.as_ref().unwrap().target().unwrap().1), &[0, 1, 2, 3]));

    // With two cards, the two templates' fillings never run out.
    game.shapes.truncate(2);
    game.numbers.expansion.truncate(1);
    (game.actions[0].weight, game.actions[2].weight) = (3, 1);
    let cards = (0..500).flat_map(|seed| deal(&game, seed, &[Set::Expansion]).cards);
    let by_color = cards.filter(|card| card.action.as_ref().unwrap().named[0].0 == Aspect::Color).count();
    assert!((700..800).contains(&by_color), "{by_color} of 1000");
}

#[test]
fn any_count_of_shapes_and_colors_is_dealt_evenly() {
    let sample = sample_game();
    for (shapes, colors) in (2..=8).flat_map(|shapes| (1..=12).map(move |colors| (shapes, colors))) {
        let mut game = sample.clone();
        game.shapes.resize(shapes, sample.shapes[0].clone());
        game.colors.resize(colors, sample.colors[0].clone());
        game.numbers.base.truncate(1 + (shapes + colors) % 6);
        let deck = deal(&game, colors as u64, &BOTH);
        assert!(even_colors(&game, &deck, |_| true), "{shapes} shapes, {colors} colors");
        assert!(BOTH.iter().all(|&set| even_colors(&game, &deck, |card| card.set == set)));
        assert!(deck.cards.iter().all(|card| (0..shapes).all(|shape| card.ranking.contains(&shape))));
    }
}

#[test]
fn editing_slots_or_wording_changes_nothing_else() {
    let mut game = sample_game();
    let essence = |game: &GameDefinition| -> Vec<_> {
        let essence =
            |card: GameCard| (card.color, card.ranking, card.action.map(|action| (action.effect, action.named)));
        deal(game, 9, &BOTH).cards.into_iter().map(essence).collect()
    };
    let before = essence(&game);
    game.slots.remove(0);
    game.colors[0].word.plain.value = "czerwony".into();
    game.actions[0].text.value = Phrase::parse("Pomiń %color%!", &["color"]).unwrap();
    assert_eq!(essence(&game), before);
}

fn read(game: &GameDefinition, seed: u64, text: &str) -> Option<Vec<GameCard>> {
    let report = Report::default();
    let files = Memory { files: [("t.csv".into(), text.as_bytes().to_vec().into())].into(), ..Memory::default() };
    let file = TableFile::new(Folder::new(std::sync::Arc::new(files)), "t.csv");
    let cards = report.keep(GameTable::read(&file)).map(|table| table.cards(game, seed, &report));
    let finished = report
        .finish()
        .inspect_err(|error| assert!(problem::render(error.problems(), false, str::to_string).contains("t.csv")));
    finished.ok().and(cards)
}

#[test]
fn a_table_reads_back_as_the_same_cards() {
    let mut game = sample_game();
    for seed in 0..60 {
        let deck = deal(&game, seed, &BOTH);
        assert_eq!(read(&game, 1000, &write_table(&game, &deck)).unwrap(), deck.cards);
        // From here on, with names and texts that a spreadsheet or our own syntax could trip over.
        game.shapes[0].name = "=a > b, \"c\"".into();
        game.colors[0].name = "'-łoś".into();
        game.actions[0].text.value = Phrase::parse("@red, blue or 5%%off: %color%s %color%", &["color"]).unwrap();
    }
}

#[test]
fn a_damaged_table_gives_sound_cards_or_a_message() {
    let game = sample_game();
    let clean: Vec<char> = write_table(&game, &deal(&game, 1, &[Set::Expansion])).chars().collect();
    let mut dice = Dice::new(4, "test", 0);
    let mut accepted = 0;
    for _ in 0..1500 {
        let mut text = clean.clone();
        for _ in 0..=dice.below(3) {
            let at = dice.below(text.len() - 9);
            text.splice(
                at..at + dice.below(9),
                dice.pick(&["", "\"", ",", "\n", "%", "9", "0", "|", " \"", "é", "İ", "'", "-", ";", "\0"]).chars(),
            );
        }
        let Some(cards) = read(&game, 1, &text.iter().collect::<String>()) else { continue };
        accepted += 1;
        for card in cards {
            assert_eq!((card.slots.len(), card.ranking.len()), (card.number, 4));
            assert!(card.slots.iter().all(|&slot| slot < game.usable_slots(card.action.is_some())));
        }
    }
    assert!((50..1400).contains(&accepted), "{accepted}");
}
