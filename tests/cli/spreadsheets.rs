//! Tables that LibreOffice saved, with the features that a designer might use.
//!
//! `designer.*` has a hidden sheet, a title, merged cells, formats, dates from 1904, a hidden row and column,
//! emphasis, pictures, a comment, a link, a filter, filled-down cells, and totals with a note under them.

use serde_json::{Value, json};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, has, sample};

const KINDS: [&str; 3] = ["xlsx", "xls", "ods"];

fn designer(kind: &str, format: u32, text: &str) -> Scratch {
    let scratch = Scratch::deck("", &format!("[words]\ntext = \"{text}\"\nbox.from = \"safe\"\n"));
    scratch.write("templates/deck.toml", format!("format = {format}\ncards = \"cards.{kind}\"\n"));
    scratch.write(&format!("cards.{kind}"), sample(&format!("designer.{kind}")));
    scratch
}

/// One column of a CSV text, without the apostrophes that guard it against spreadsheets.
fn column(text: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let at = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    reader.records().map(|record| record.unwrap()[at].trim().trim_start_matches('\'').into()).collect()
}

#[test]
fn numbers_print_as_libreoffice_shows_them() {
    let scratch = Scratch::deck("", "");
    let shown = column(&String::from_utf8(sample("formats.csv")).unwrap(), "v");
    for kind in ["xlsx", "xls"] {
        scratch.write("a", sample(&format!("formats.{kind}")));
        assert_eq!(column(&scratch.ok("cards --cards a --format csv"), "v"), shown, "{kind}");
    }
}

#[test]
fn each_kind_of_workbook_gives_the_cards_in_sight() {
    for kind in KINDS {
        let (out, err) = designer(kind, 3, "a").exits(0, "cards --format csv");
        has(&err, &["#Beasts", "hidden rows are left out: `5`"]);
        for (field, values) in [
            ("name", ["Wolf", "Bear", "Owl"]),
            ("type", ["Beast", "Beast", "Bird"]),
            ("copies", ["1", "2", "4"]),
            ("bonus", ["+3", "", "+1"]),
            ("level", ["Level 2", "Level 3", "Level 5"]),
            ("number", ["007/60", "008/60", "010/60"]),
            ("date", ["04.03.2024", "05.03.2024", "07.03.2024"]),
            ("time", ["1:30"; 3]),
            ("foil", ["TRUE", "FALSE", "FALSE"]),
            ("text", ["Pack. Roll *2* or more.", "Line one\nLine two", "Link text"]),
            ("double", ["2", "4", "8"]),
        ] {
            assert_eq!(column(&out, field), values, "{kind}");
        }
    }
}

#[test]
fn another_table_gives_the_sheet_that_init_would_choose() {
    let scratch = Scratch::deck("", "");
    scratch.write("a.xlsx", sample("summary.xlsx"));
    assert_eq!(scratch.json("cards --cards a.xlsx")["cards"][0]["name"], json!("Wolf"));
}

#[test]
fn a_cells_emphasis_prints_as_markup_would_and_its_stars_stay() {
    let typed = Scratch::deck("name\nWolf\nOwl\n", "");
    let face = |text: &str, id: &str| {
        typed.front(&format!("[words]\ntext = \"{text}\"\nbox.from = \"safe\"\n"));
        typed.face(id)
    };
    let (owl, starless) = (face("**Text: *Link text***", "owl"), face("**Pack.** Roll 2 or *more*.", "wolf"));
    for kind in KINDS {
        assert!(designer(kind, 3, "**Text: {{ text }}**").face("owl") == owl, "{kind}");
        let scratch = designer(kind, 3, "{{ text }} {{ text | upper }}");
        scratch.append("templates/deck.toml", "keep = [\"hidden-rows\"]\n");
        let printed = Pdf::made_by(&scratch, "generate --compact --only wolf").text(1);
        assert_eq!(printed.matches("*2*").count(), 2, "{kind}: {printed}");
        let scratch = designer(kind, 3, "{{ text }}");
        scratch.append("templates/deck.toml", "[replace]\n\"*\" = \"\"\n");
        assert!(scratch.face("wolf") == starless, "{kind}");
    }
}

#[test]
fn an_older_project_prints_as_before_and_its_upgrade_keeps_only_what_it_uses() {
    for (text, kept) in [("{{ name }}", "[\"hidden-rows\"]"), ("{{ text }}", "[\"hidden-rows\", \"plain-cells\"]")] {
        let scratch = designer("xlsx", 2, text);
        scratch.says(0, "check", &["hidden rows are printed: `5`", "J3", "bold or italic is not printed"]);
        let before = scratch.face("wolf");
        scratch.ok("init --upgrade .");
        has(&scratch.text("templates/deck.toml"), &[&format!("keep = {kept}")]);
        let cards: Value = scratch.json("cards");
        assert_eq!((&cards["cards"][2]["name"], &cards["cards"][2]["type"]), (&json!("Fox"), &json!("Beast")));
        assert!(scratch.face("wolf") == before);
    }
}

#[test]
fn init_takes_out_floating_pictures_and_lays_out_no_hidden_column() {
    for kind in ["xlsx", "ods"] {
        let scratch = designer(kind, 3, "a");
        has(&scratch.ok(&format!("init new --from cards.{kind}")), &["Picture: `Art`", "hidden: `Secret`", "7 cards"]);
        assert!(!scratch.text("new/templates/layouts/front.toml").contains("secret"));
        let names = column(&scratch.exits(0, "cards --project new --format csv").0, "art");
        let color = |name: &str| scratch.picture(&format!("new/art/pictures/{name}")).get_pixel(0, 0).0;
        assert_eq!((color(&names[0]), color(&names[1]), names[2].as_str()), ([255, 0, 0], [0, 0, 255], ""));
    }
}
