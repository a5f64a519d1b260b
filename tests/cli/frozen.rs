//! What users stored, and what a seed deals, must never change. Do not renew these files.

use serde_json::Value;

use crate::pdf::Pdf;
use crate::pictures::matches_reference;
use crate::scratch::{Scratch, difference, files_under, has};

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

/// Holds the pictures that are stored in or below a folder to those that `export png` draws with these flags.
fn assert_prints_as_stored(scratch: &Scratch, folder: &str, flags: &str) {
    // Another way to scale or to smooth edges is no change. A letter or a shape that has moved is one.
    const PLAINLY_OTHER: u8 = 96;
    const STRAY_PIXELS: usize = 20;
    scratch.exits(0, &format!("export png --dpi 150 {flags} -o now"));
    let stored = files_under(&scratch.path(folder));
    assert!(!stored.is_empty());
    for (name, _) in stored {
        let [now, then] = ["now", folder].map(|folder| scratch.picture(&format!("{folder}/{name}")));
        let moved = now.iter().zip(then.iter()).filter(|(now, then)| now.abs_diff(**then) > PLAINLY_OTHER);
        assert!(difference(&now, &then) < 1.5 && moved.count() <= STRAY_PIXELS, "{folder}/{name}");
    }
}

/// Each sample has its rows in `cards.json`, and some of its cards in `printed/` or `printed-LANGUAGE/`.
#[test]
fn each_kind_of_format_2_project_opens_whole_and_prints_as_it_did() {
    for kind in ["", "-deal", "-game", "-pictures", "-table", "-theme"] {
        println!("format-2{kind}");
        let scratch = Scratch::copy_of(&format!("tests/frozen/format-2{kind}"));
        has(&scratch.ok("check"), &["no errors, 0 warnings"]);
        let rows = serde_json::from_str(&scratch.text("cards.json")).unwrap();
        assert!(keeps(&scratch.json("cards --expansion"), &rows));
        assert_prints_as_stored(&scratch, "printed", "--expansion");
        for folder in scratch.names_in(".") {
            if let Some(language) = folder.strip_prefix("printed-") {
                assert_prints_as_stored(&scratch, &folder, &format!("--expansion --lang {language}"));
            }
        }
    }
}

/// The samples have every key that is new in format 3, all that `init` writes for a workbook, and every old default.
/// Each also has a `printed.pdf`, whose pieces a designer must not be told to print again.
#[test]
fn each_kind_of_format_3_project_opens_whole_and_prints_as_it_did() {
    for (kind, warnings) in [("", 0), ("-table", 3), ("-kept", 0)] {
        println!("format-3{kind}");
        let scratch = Scratch::copy_of(&format!("tests/frozen/format-3{kind}"));
        has(&scratch.exits(0, "check").0, &[&format!("no errors, {warnings} warnings")]);
        let [now, then] = [scratch.exits(0, "cards --format json").0, scratch.text("cards.json")];
        assert!(keeps(&serde_json::from_str(&now).unwrap(), &serde_json::from_str(&then).unwrap()));
        assert_prints_as_stored(&scratch, "printed", "");
        let (changes, complaints) = scratch.exits(0, "generate --backs duplex --since printed.pdf");
        assert!(changes.starts_with("Nothing to print") && !complaints.contains("rulebook"), "{changes}{complaints}");
    }
}

#[test]
fn the_sample_of_every_key_matches_its_references() {
    let scratch = Scratch::copy_of("tests/frozen/format-2");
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
        has(&scratch.ok("init --upgrade ."), &["format 3, with 3 layouts added"]);
        assert!(print() == old);
        let (head, tail) = before.split_once("format = 1 # mine").unwrap();
        let after = scratch.read("templates/deck.toml");
        assert!(after.starts_with(&saved(&format!("{head}format = 3 # mine\n"))));
        assert!(after.ends_with(&saved(tail)[saved("").len()..]));
        has(&scratch.ok("init --upgrade ."), &["has format 3 already"]);
    }
}

#[test]
fn the_built_in_game_deals_as_it_did() {
    let stored = serde_json::from_str(include_str!("../frozen/format-1/cards.json")).unwrap();
    assert!(keeps(&Scratch::new().json("cards --expansion"), &stored));
}
