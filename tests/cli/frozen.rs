//! What users stored, and what a seed deals, must never change. Do not renew these files.

use serde_json::Value;

use crate::scratch::{Scratch, has};

/// Later releases may add keys.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn a_format_1_project_and_table_open_whole_and_deal_as_they_did() {
    let scratch = Scratch::copy_of("tests/frozen/format-1");
    let stored = |name: &str| serde_json::from_str::<Value>(&scratch.text(name)).unwrap();
    has(&scratch.ok("check --cards cards.csv"), &["no errors, 0 warnings"]);
    has(&scratch.ok("generate --expansion --compact --box --backs duplex"), &["36 cards"]);
    assert!(keeps(&scratch.json("cards --expansion"), &stored("cards.json")));
    assert!(keeps(&scratch.json("cards --cards cards.csv"), &stored("cards.json")));
    assert!(keeps(&scratch.json("analyze --expansion --players 4"), &stored("analysis.json")));
    assert_eq!(scratch.ok("shapez puzzles --list"), scratch.text("puzzles.txt"));
    scratch.edit("deck", "[[color]]", "[[shape]]\nname = \"fifth\"\n[[shape]]\nname = \"sixth\"\n[[color]]");
    assert!(keeps(&scratch.json("cards --expansion --seed 18446744073709551615"), &stored("six-shapes.json")));
}

#[test]
fn the_built_in_game_deals_as_it_did() {
    let stored = serde_json::from_str(include_str!("../frozen/format-1/cards.json")).unwrap();
    assert!(keeps(&Scratch::new().json("cards --expansion"), &stored));
}
