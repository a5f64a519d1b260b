//! Random seeds, and decks that are even but no game.

use std::collections::HashSet;

use crate::scratch::{Scratch, has};

/// Judged from what `analyze` and `cards` print, and not by the search's own measure.
pub fn assert_fair(scratch: &Scratch, seed: &str) {
    let four = &scratch.json(&format!("analyze --expansion --players 4 --seed {seed}"))["players"]["4"];
    for wins in ["shapes", "colors"].iter().flat_map(|kind| four[kind].as_object().unwrap().values()) {
        let percent = 100.0 * wins.as_f64().unwrap() / four["rounds"].as_f64().unwrap();
        assert!((23.0..=27.0).contains(&percent), "seed {seed}: {percent}");
    }
    let deck = scratch.json(&format!("cards --only-expansion --seed {seed}"));
    let effects: HashSet<_> = deck["cards"].as_array().unwrap().iter().map(|card| &card["action"]["effect"]).collect();
    assert_eq!(effects.len(), 6, "seed {seed}");
}

#[test]
fn a_random_seed_is_fair_with_or_without_the_expansion() {
    let scratch = Scratch::new();
    for line in ["cards --expansion --seed random", "cards --seed random"] {
        let said = scratch.exits(0, line).1;
        assert_fair(&scratch, said.trim().strip_prefix("random seed: ").unwrap());
    }
}

#[test]
fn where_no_seed_is_fair_the_best_is_taken_with_a_warning() {
    let scratch = Scratch::project();
    scratch.edit("deck", "base = [1, 2, 3, 4, 6, 8]\nexpansion = [5, 7, 9]", "base = [1]\nexpansion = [5]");
    scratch.append("templates/deck.toml", "[[color]]\nname = \"gray\"\nhex = \"#555\"\n");
    scratch.write(
        "templates/actions.toml",
        "[[action]]\ntext = \"Stars!\"\neffect = \"trump\"\ncards = \"shape == 'star'\"",
    );
    let (cards, said) = scratch.exits(0, "cards --expansion --seed random");
    has(&said, &["random seed: ", "none of 1536 seeds deals a fair deck, so this is the best", "points off"]);
    has(&cards, &["star-5"]);
}

#[test]
fn an_even_deck_that_is_no_game_gets_a_warning() {
    let scratch = Scratch::project();
    let deck = scratch.text("templates/deck.toml");
    scratch.write("templates/deck.toml", &deck[..deck.find("[[color]]\nname = \"blue\"").unwrap()]);
    for line in ["check", "analyze --expansion --players 4", "analyze --expansion --players 4 --format json"] {
        scratch.says(0, line, &["warning: every round is inverted", "more colors"]);
    }
    scratch.write("templates/deck.toml", deck);
    scratch.write("templates/actions.toml", "[[action]]\ntext = \"Hop!\"\neffect = \"none\"");
    scratch.says(0, "check", &["no action ever changes which card wins"]);
}
