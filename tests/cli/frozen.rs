//! What users stored, and what a seed deals, must never change. Do not renew these files.

use serde_json::Value;

use crate::pdf::Pdf;
use crate::pictures::matches_reference;
use crate::scratch::{Scratch, has};

/// Later releases may add keys.
pub fn keeps(now: &Value, then: &Value) -> bool {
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
fn a_format_2_project_opens_whole_and_deals_as_it_did() {
    let scratch = Scratch::copy_of("tests/frozen/format-2");
    has(&scratch.ok("check"), &["no errors, 0 warnings"]);
    assert!(keeps(&scratch.json("cards --expansion"), &serde_json::from_str(&scratch.text("cards.json")).unwrap()));
    scratch.ok("export mpc --only cinder-fox,owl-3 -o out");
    for id in ["cinder-fox", "owl-3"] {
        matches_reference(&format!("format-2-{id}"), &scratch.picture(&format!("out/{id}.png")));
    }
}

#[test]
fn an_upgrade_keeps_every_line_and_prints_the_same_cards() {
    let utf_16 = |text: &str| "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    for saved in [|text: &str| Vec::from(text), windows, utf_16] {
        let scratch = Scratch::copy_of("tests/frozen/format-1");
        scratch.edit("deck", "format = 1", "# żółw\nformat = 1 # mine");
        scratch.edit("actions", "text = \"", "text = \"*Now*\\n\\n\\n\\n\\n\\n[add] ");
        let before = scratch.text("templates/deck.toml");
        scratch.write("templates/deck.toml", saved(&before));
        let print = || Pdf::made_by(&scratch, "generate --expansion --compact --backs duplex --box").bytes;
        let old = print();
        has(&scratch.ok("init --upgrade ."), &["format 2, with 3 layouts added"]);
        assert!(print() == old);
        let (head, tail) = before.split_once("format = 1 # mine").unwrap();
        let after = scratch.read("templates/deck.toml");
        assert!(after.starts_with(&saved(&format!("{head}format = 2 # mine\n"))));
        assert!(after.ends_with(&saved(tail)[saved("").len()..]));
        has(&scratch.ok("init --upgrade ."), &["has format 2 already"]);
    }
}

#[test]
fn the_built_in_game_deals_as_it_did() {
    let stored = serde_json::from_str(include_str!("../frozen/format-1/cards.json")).unwrap();
    assert!(keeps(&Scratch::new().json("cards --expansion"), &stored));
}
