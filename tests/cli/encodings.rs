//! Tables that are not Unicode.

use encoding_rs::{Encoding, MACINTOSH, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::scratch::{Scratch, has};

fn deck(encoding: &'static Encoding, text: &str) -> Scratch {
    let scratch = Scratch::deck("", "");
    scratch.write("cards.csv", encoding.encode(&format!("name,words\na,{text}\n")).0);
    scratch
}

#[test]
fn a_legacy_table_gives_the_right_letters_and_says_when_it_guesses() {
    for (encoding, text, is_guess) in [
        (WINDOWS_1252, "Käse für 2 € – très “cher” ¿Qué?", false),
        (WINDOWS_1251, "Хлопни по карте с самым большим числом кругов", false),
        (WINDOWS_1250, "Klaśnij żółta", true),
        (WINDOWS_1251, "Жёлтый круг", true),
        (MACINTOSH, "Käse für das Café", true),
        (SHIFT_JIS, "カードを一枚引く", true),
    ] {
        let (out, err) = deck(encoding, text).exits(0, "cards");
        has(&out, &[text]);
        assert_eq!(err.contains(&format!("is a guess: {}", encoding.name())), is_guess, "{text}: {err}");
    }
}

#[test]
fn a_few_czech_words_get_a_warning_and_western_ones_do_not() {
    deck(WINDOWS_1250, "Kůň Přidej kartu Meč Útok").says(0, "cards", &["is a guess", "\"windows-1250\""]);
    for text in ["Però è più così", "Høj på træet", "Não põe à mão"] {
        assert_eq!(deck(WINDOWS_1252, text).exits(0, "cards").1, "");
    }
}

#[test]
fn symbols_after_words_are_no_evidence_against_windows_1252() {
    for text in ["Say “x²” or “y³”", "X† or O‡", "A±1 or B±2"] {
        has(&deck(WINDOWS_1252, text).exits(0, "cards").0, &[text]);
    }
}

#[test]
fn a_named_encoding_settles_it_but_never_spoils_unicode() {
    let scratch = deck(WINDOWS_1250, "Přeskoč");
    scratch.says(0, "check", &["cards.csv", "is a guess", "--encoding"]);
    has(&scratch.ok("cards --encoding cp1250"), &["Přeskoč"]);
    scratch.ok("init new --from cards.csv --encoding 1250");
    has(&scratch.ok("cards --project new"), &["Přeskoč"]);
    scratch.append("templates/deck.toml", "encoding = \"Windows-1250\"\n");
    has(&scratch.ok("cards"), &["Přeskoč"]);
    scratch.write("cards.csv", "name\nPřeskoč\n");
    has(&scratch.ok("cards"), &["Přeskoč"]);
    scratch.says(2, "cards --encoding czech", &["windows-1250"]);
}

#[test]
fn format_3_warns_of_every_guess_and_obeys_a_named_encoding() {
    let text = "Käse für 2 € – très “cher”";
    let scratch = deck(WINDOWS_1252, text);
    scratch.edit("deck", "format = 2", "format = 3");
    let (out, err) = scratch.exits(0, "cards");
    has(&(out + &err), &[text, "is a guess: windows-1252"]);
    let marked = format!("\u{feff}name\n{text}\n");
    scratch.write("cards.csv", &marked["\u{feff}".len()..]);
    has(&scratch.ok("cards"), &[text]);
    scratch.append("templates/deck.toml", "encoding = \"windows-1252\"\n");
    scratch.says(0, "cards", &["does not seem to be in windows-1252", "remove `encoding`"]);
    for bytes in [marked.encode_utf16().flat_map(u16::to_be_bytes).collect(), marked.into_bytes()] {
        scratch.write("cards.csv", bytes);
        has(&scratch.ok("cards"), &[text]);
    }
}

#[test]
fn a_new_project_has_the_encoding_that_its_users_language_suggests() {
    let mut files = smackshapes::Files::new();
    files.insert("cards.csv", b"name\nNi\xf1o\n").unwrap();
    for (language, name) in [("es-MX", "Niño"), ("pl", "Nińo"), ("pl_PL.UTF-8", "Nińo")] {
        let scratch = Scratch::new();
        let project = files.start_project_in("a", Some(language)).unwrap().files;
        for (path, bytes) in project.iter() {
            scratch.write(path, bytes);
        }
        assert_eq!(scratch.json("cards")["cards"][0]["name"], name);
    }
    assert!(files.start_project_in("a", Some("É.X-")).is_ok());
}

#[test]
fn an_upgrade_never_changes_a_tables_letters() {
    let scratch = deck(MACINTOSH, "Käse für das Café");
    scratch.write("more.csv", "name\nKäse\n");
    scratch.edit("deck", "\"cards.csv\"", "[\"cards.csv\", \"more.csv\"]");
    scratch.says(1, "init --upgrade .", &["would give other letters", "nothing was changed"]);
    scratch.write("more.csv", "\u{feff}name\nKäse\n");
    scratch.ok("init --upgrade .");
    assert_eq!(scratch.ok("cards").matches("Käse").count(), 2);
}
