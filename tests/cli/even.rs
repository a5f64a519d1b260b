//! `--even`, held to the referee's own count of every round.

use serde_json::Value;
use smackshapes::{OpenOptions, Project};

use crate::fairness::random_seed;
use crate::pdf::Pdf;
use crate::scratch::{Scratch, has};

/// How far the most lopsided shape or color is from even, at 3, 4 and 5 players.
fn points_off(scratch: &Scratch, flags: &str) -> [f64; 3] {
    ["3", "4", "5"].map(|players| {
        let counted = &scratch.json(&format!("analyze --expansion --players {players} {flags}"))["players"][players];
        let wins = ["shapes", "colors"].into_iter().flat_map(|aspect| counted[aspect].as_object().unwrap().values());
        let off = |wins: &Value| (100.0 * wins.as_f64().unwrap() / counted["rounds"].as_f64().unwrap() - 25.0).abs();
        wins.map(off).fold(0.0, f64::max)
    })
}

#[test]
fn the_default_deck_and_those_that_the_search_finds_meet_the_goal() {
    let (scratch, game) = (Scratch::new(), Project::built_in(&OpenOptions::new()).unwrap());
    for seed in [1949, game.even_seed(1).seed, game.even_seed(987_654).seed] {
        let [before, after] = ["", "--even"].map(|flag| points_off(&scratch, &format!("--seed {seed} {flag}")));
        assert!(
            after[1] <= 0.5 && after[0] <= before[0] + 0.25 && after[2] <= before[2] + 0.25,
            "{seed}: {before:?} {after:?}"
        );
    }
}

/// This holds for every first seed: a search that starts at its own result finds that again.
#[test]
fn a_random_seed_comes_from_that_search() {
    let seed = random_seed(&Scratch::new(), "cards --expansion --even");
    assert_eq!(Project::built_in(&OpenOptions::new()).unwrap().even_seed(seed).seed, seed);
}

#[test]
fn only_the_expansions_rankings_change_and_always_to_the_same() {
    let scratch = Scratch::project();
    let cards = |flags: &str| scratch.json(&format!("cards {flags}"))["cards"].as_array().unwrap().clone();
    let (plain, even) = (cards("--expansion"), cards("--expansion --even"));
    let mut changed = Vec::new();
    for (plain, even) in plain.iter().zip(&even).filter(|(plain, even)| plain != even) {
        let mut restored = even.clone();
        restored["ranking"] = plain["ranking"].clone();
        assert_eq!((&restored, plain["set"].as_str()), (plain, Some("expansion")));
        changed.push(format!("{} {}", even["id"], even["ranking"]).replace('"', ""));
    }
    // A seed keeps dealing the same deck, so these are frozen.
    assert_eq!(
        changed,
        [
            "circle-5 [circle,triangle,star,square]",
            "circle-7 [star,square,triangle,circle]",
            "square-5 [triangle,square,circle,star]",
            "square-7 [star,circle,triangle,square]",
            "square-9 [square,triangle,circle,star]",
            "triangle-7 [triangle,star,square,circle]",
            "triangle-9 [star,square,triangle,circle]",
            "star-5 [square,star,triangle,circle]",
            "star-7 [square,circle,star,triangle]",
            "star-9 [square,circle,star,triangle]"
        ]
    );
    assert_eq!(cards("--only-expansion --even"), even[24..]);
    scratch.edit("deck", "seed = 1949", "seed = 1949\neven = true");
    assert_eq!((cards("--expansion"), cards("--expansion --no-even")), (even, plain));
    let pdf = Pdf::made_by(&scratch, "generate --expansion --compact --only star-5 --no-rules");
    has(&pdf.text(1), &["seed 1949, even"]);
}

#[test]
fn a_table_or_another_deck_cannot_be_made_even() {
    let scratch = Scratch::new();
    scratch.write("cards.csv", scratch.ok("cards --expansion --format csv"));
    scratch.says(1, "cards --cards cards.csv --even", &["only the cards that Smackshapes deals", "--even"]);
    Scratch::deck("Name\nWolf\n", "").says(1, "cards --even", &["--even"]);
}

#[test]
fn a_project_can_ask_for_its_even_expansion_and_a_flag_overrules_that() {
    let (scratch, elsewhere) = (Scratch::project(), Scratch::new());
    scratch.edit("deck", "seed = 1949", "seed = 1949\nexpansion = true\neven = true");
    assert_eq!(scratch.ok("cards"), elsewhere.ok("cards --expansion --even"));
    assert_eq!(scratch.ok("cards --no-expansion"), elsewhere.ok("cards"));
}
