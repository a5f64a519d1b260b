//! Random seeds, and decks that are even but no game.

use std::collections::HashSet;

use smackshapes::{OpenOptions, Project};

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

/// The seed that a command with `--seed random` names.
pub fn random_seed(scratch: &Scratch, line: &str) -> u64 {
    let said = scratch.exits(0, &format!("{line} --seed random")).1;
    said.lines().next().unwrap().strip_prefix("random seed: ").unwrap().parse().unwrap()
}

#[test]
fn the_search_finds_a_fair_seed_from_wherever_it_starts() {
    let (scratch, game) = (Scratch::new(), Project::built_in(&OpenOptions::new()).unwrap());
    for first in [1, 40_000, 987_654] {
        let found = game.fair_seed(first);
        assert!(found.warnings.is_empty(), "{first}");
        assert_fair(&scratch, &found.seed.to_string());
    }
}

/// This holds for every first seed: a search that starts at its own result finds that again, if it found a fair one.
#[test]
fn a_random_seed_comes_from_that_search_with_or_without_the_expansion() {
    let (scratch, game) = (Scratch::new(), Project::built_in(&OpenOptions::new()).unwrap());
    for line in ["cards --expansion", "cards"] {
        let seed = random_seed(&scratch, line);
        assert_eq!(game.fair_seed(seed).seed, seed, "{line}");
    }
}

/// Stars are always trumps here, so no seed at all is fair.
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
