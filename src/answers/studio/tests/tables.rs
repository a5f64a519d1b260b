use serde_json::{Value, json};

use super::{FRONT, Page, TABLE, png};
use crate::base::dice::Dice;

fn set_cell(row: usize, column: usize, text: &str) -> Value {
    json!({"type": "table", "table": 0, "change": {"type": "setCells", "cells": [[row, column, text]]}})
}

impl Page {
    fn cells(&mut self) -> Vec<Vec<String>> {
        let rows = self.ask(json!({"ask": "tables", "component": 0})).unwrap().0[0]["rows"].take();
        rows.as_array().unwrap().iter().map(|row| serde_json::from_value(row["cells"].clone()).unwrap()).collect()
    }

    fn pixels_of(&mut self, piece: usize) -> Vec<u8> {
        self.piece = piece;
        self.canvas().1.to_vec()
    }
}

#[test]
fn a_cell_changes_alone_however_its_file_was_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{}", TABLE.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [
        TABLE.into(),
        format!("\u{feff}{}", TABLE.replace('\n', "\r\n")).into_bytes(),
        TABLE.replace(',', ";").trim_end().into(),
        TABLE.replace("Owl", "\n\"Owl\"").into_bytes(),
        utf16,
    ];
    for (number, file) in (0..).zip(files) {
        let (mut page, mut dice) = (Page::started("cards.csv", &file, "ink-saver"), Dice::new(number, "cells", 0));
        let (saved, mut wanted) = (page.files["cards.csv"].clone(), page.cells());
        page.edit(set_cell(2, 3, "Roar."));
        page.edit(set_cell(2, 3, "Sleep."));
        assert_eq!(page.files["cards.csv"], saved);
        for _ in 0..8 {
            let (row, text) = (dice.below(3), *dice.pick(&["a, b; c", "say \"hi\"", "two\nlines", "żółw", "", "x\ty"]));
            page.edit(set_cell(row, 3, text));
            wanted[row][3] = text.into();
            assert_eq!(page.cells(), wanted);
        }
    }
}

#[test]
fn rows_and_columns_come_and_go_but_for_those_that_are_needed() {
    let mut page = Page::with_front("[title]\ntext = \"{{ name }} {{ cost }}\"\n");
    let change = |change: Value| json!({"type": "table", "table": 0, "change": change});
    page.edit(change(json!({"type": "addRow", "name": "New", "original": 0})));
    page.edit(change(json!({"type": "removeRows", "rows": [2, 3]})));
    page.edit(change(json!({"type": "removeColumn", "column": 1})));
    page.edit(change(json!({"type": "addColumn", "header": "Power"})));
    page.edit(change(json!({"type": "renameColumn", "column": 2, "header": "Rules"})));
    page.edit(change(json!({"type": "setCells", "cells": [[2, 0, "Fox"], [2, 3, "9"]]})));
    assert_eq!(page.text("cards.csv"), "Name,Cost,Rules,Power\nWolf,2,Howl.,\nWolf 2,2,Howl.,\nFox,,,9\n");
    assert_eq!(page.refuses(change(json!({"type": "removeColumn", "column": 1}))), "column-in-use");
    assert_eq!(page.refuses(change(json!({"type": "addColumn", "header": "cost"}))), "bad-column-name");
    assert_eq!(page.refuses(change(json!({"type": "removeRows", "rows": [0, 1, 2]}))), "last-row");
}

#[test]
fn a_workbook_is_never_rewritten_and_a_newer_one_renews_its_copies() {
    let mut page = Page::example("moss-and-ember");
    let (workbook, looks) = (page.files["cards.xlsx"].clone(), [0, 2, 4].map(|piece| page.pixels_of(piece)));
    assert_eq!(page.refuses(set_cell(0, 0, "Ash")), "needs-csv-copy");
    page.edit(json!({"type": "copyTables"}));
    assert!([0, 2, 4].map(|piece| page.pixels_of(piece)) == looks);
    let copied = page.cells();
    page.edit(set_cell(0, 0, "Ash"));
    assert!(page.files["cards.xlsx"] == workbook && page.cells()[0][0] == "Ash");
    page.studio.attach("cards (1).xlsx".into(), Some(workbook.to_vec()));
    page.edit(json!({"type": "updateTable", "path": "cards.xlsx"}));
    assert_eq!(page.cells(), copied);
}

#[test]
fn each_card_has_its_own_picture_and_crop_in_every_style() {
    for style in ["classic", "pencil", "ink-saver", "bold"] {
        let mut page = Page::started("cards.csv", TABLE.as_bytes(), style);
        let (wolf, old) = (page.pixels_of(0), page.files.clone());
        page.studio.attach("owl.png".into(), Some(b"no picture".into()));
        page.refuses(json!({"type": "setPictures", "path": null}));
        page.studio.attach("bear.png".into(), Some(png([0, 0, 255])));
        page.studio.attach("Owl.png".into(), Some(png([255, 0, 0])));
        let path = page.edit(json!({"type": "setPictures", "path": null}));
        let count = |pixels: Vec<u8>, color: [u8; 4]| pixels.chunks(4).filter(|pixel| *pixel == color).count();
        assert!(page.pixels_of(0) == wolf, "{style}");
        assert!(
            count(page.pixels_of(2), [0, 0, 255, 255]) > 500 && count(page.pixels_of(1), [255, 0, 0, 255]) > 500,
            "{style}"
        );
        page.edit(json!({"type": "crop", "path": path, "focus": [0.25, 0.5], "zoom": 2}));
        let crops = Vec::from_iter(page.cells().into_iter().map(|cells| cells[5..].join("|")));
        assert_eq!(crops, ["|", "0.25 0.5|2", "|"], "{style}");
        page.restore(&old);
        assert!(page.engine_files() == old);
    }
}

#[test]
fn a_column_colors_cards_and_decides_where_an_element_shows() {
    let mut page = Page::with_front("[band]\nfill = \"black\"\n\n[title]\ntext = \"{{ name }}\"\n");
    page.edit(json!({"type": "colorBy", "path": ["band"], "key": "fill", "field": "type"}));
    page.edit(json!({"type": "setLookup", "field": "type", "value": "Bird", "key": "color", "gives": "#00ff00"}));
    let [wolf, owl, bear] = [0, 1, 2].map(|piece| page.pixels_of(piece).split_off(64 * 88 * 4)[..3].to_vec());
    assert!(wolf == bear && owl == [0, 255, 0] && wolf != owl);
    page.edit(json!({"type": "setVisibility", "path": ["title"], "isHidden": false, "condition": "cost > 1"}));
    let is_shown = [0, 1, 2].map(|piece| {
        page.piece = piece;
        page.corners("title").is_some()
    });
    assert!(is_shown == [true, false, true] && page.text(FRONT).ends_with("when = \"cost > 1\"\n"));
}

#[test]
fn components_and_a_rulebook_leave_the_cards_as_they_were() {
    let mut page = Page::started("cards.csv", TABLE.as_bytes(), "classic");
    let wolf = page.pixels_of(0);
    let table = json!([["Nazwa", "Ikona", "Tekst", "Kopie"], ["One", "coin", "Words", "2"]]);
    let kinds = [
        ("token", "circle", "25mm"),
        ("tile", "hex", "50mm"),
        ("card", "rectangle", "mini"),
        ("board", "rectangle", "280x190mm"),
    ];
    for (kind, cut, size) in kinds {
        page.edit(json!({"type": "addComponent", "component": {"name": format!("My {kind}s"), "kind": kind, "cut": cut, "size": size, "table": table}}));
    }
    page.edit(json!({"type": "addRulebook", "text": "# Rules\n\n![](<piece:My tokens>)\n"}));
    let deck = page.text("templates/deck.toml");
    assert!(
        page.pixels_of(0) == wolf
            && deck.contains("\nheading-font")
            && !deck.contains("# [")
            && !deck.contains("# off"),
        "{deck}"
    );
    let count = page.ask(json!({"ask": "sheetCount"})).unwrap().0;
    assert_eq!((&count["pieces"], &count["warnings"]), (&json!(10), &json!([])));
    assert_eq!(page.ask(json!({"ask": "rulebook"})).unwrap().1.len(), 1);
    page.edit(json!({"type": "removeComponent", "component": 4}));
    assert_eq!(page.ask(json!({"ask": "game"})).unwrap().0["components"].as_array().unwrap().len(), 4);
}

#[test]
fn a_renamed_column_or_card_looks_as_it_did() {
    let table = "Name,Type,Cost,Text,Qty\nFire Drake,Beast,2,Roar.,2\nOwl,Bird,1,Hoot.,1\nBear,Beast,5,Sleep.,3\n";
    let mut page = Page::started("cards.csv", table.as_bytes(), "classic");
    page.edit(json!({"type": "setVisibility", "path": ["cost"], "isHidden": false, "condition": "type != 'type'"}));
    let looks = [0, 1, 2].map(|piece| page.pixels_of(piece));
    for (column, header) in [(1, "Card kind"), (2, "Preis"), (3, "Rules"), (4, "In the box")] {
        page.edit(json!({"type": "table", "table": 0, "change": {"type": "renameColumn", "column": column, "header": header}}));
    }
    assert!([0, 1, 2].map(|piece| page.pixels_of(piece)) == looks && page.text(FRONT).contains("card_kind != 'type'"));
    assert_eq!(page.ask(json!({"ask": "sheetCount"})).unwrap().0["pieces"], 6);
    page.edit(set_cell(0, 0, "Ice Drake"));
    assert!(page.text("templates/deck.toml").contains("\"Ice Drake\" = { icon = \"dragon\" }"));
}

#[test]
fn a_designers_own_column_says_which_card_gets_which_picture() {
    let mut page = Page::started("cards.csv", b"Name,Picture\nWolf,b.png\nOwl,a.png\n", "classic");
    let table = page.text("cards.csv");
    page.studio.attach("a.png".into(), Some(png([255, 0, 0])));
    page.studio.attach("b.png".into(), Some(png([0, 0, 255])));
    page.edit(json!({"type": "setPictures", "path": null}));
    assert!(page.text("cards.csv") == table && page.pixels_of(0).chunks(4).any(|pixel| pixel == [0, 0, 255, 255]));
}

#[test]
fn a_second_element_that_a_column_colors_has_colors_of_its_own() {
    let mut page = Page::started("cards.csv", TABLE.as_bytes(), "bold");
    let corner = page.pixels_of(0)[64 * 4 * 20 + 8..][..3].to_vec();
    let path = page.edit(json!({"type": "add", "parent": [], "kind": "shape", "words": "", "isOnDark": false}));
    page.edit(json!({"type": "colorBy", "path": path, "key": "fill", "field": "type"}));
    page.edit(
        json!({"type": "setLookup", "field": "type", "value": "Beast", "key": "shape1_fill", "gives": "#ff0000"}),
    );
    let pixels = page.pixels_of(0);
    assert!(pixels[64 * 4 * 20 + 8..][..3] == corner && pixels.chunks(4).any(|pixel| pixel == [255, 0, 0, 255]));
}

#[test]
fn rows_are_known_by_their_names_wherever_those_stand() {
    let mut page = Page::started("cards.csv", b"Cost,Titel\n2,Wolf\n2,Owl\n", "ink-saver");
    page.piece = 1;
    page.studio.attach("a.png".into(), Some(png([255, 0, 0])));
    page.edit(json!({"type": "setPictures", "path": null}));
    page.edit(json!({"type": "table", "table": 0, "change": {"type": "addRow", "name": "New", "original": 0}}));
    assert_eq!(page.text("cards.csv"), "Cost,Titel,Picture\n2,Wolf,\n2,Wolf 2,\n2,Owl,a.png\n");
    page.studio.attach("cards.csv".into(), Some(b"Cost,Titel\n3,Owl\n2,Wolf\n".into()));
    page.edit(json!({"type": "updateTable", "path": "cards.csv"}));
    assert_eq!(page.cells(), [["3", "Owl", "a.png"], ["2", "Wolf", ""]]);
}

#[test]
fn a_project_that_is_read_again_in_part_looks_like_one_that_is_read_whole() {
    let mut page = Page::started("cards.csv", TABLE.as_bytes(), "classic");
    let edits = [
        set_cell(0, 3, "Bite."),
        json!({"type": "move", "path": ["title"], "by": [0, 9]}),
        set_cell(0, 0, "Fire Drake"),
        json!({"type": "setDeckKey", "path": ["fonts"], "value": "art/fonts/BreeSerif-Regular.ttf"}),
        json!({"type": "setDeckKey", "path": ["size"], "value": "mini"}),
    ];
    for edit in edits {
        let before = page.canvas();
        let viewport = json!({"density": 1, "hasBleed": false});
        let trial = json!({"ask": "canvas", "target": page.target(), "viewport": viewport, "trial": edit});
        let pixels_on_trial = page.ask(trial).unwrap().1.pop_first().unwrap().1;
        assert!(page.canvas() == before, "{edit}");
        page.edit(edit.clone());
        let whole = Page::of(page.files.clone()).canvas();
        assert!(page.canvas() == whole && pixels_on_trial == whole.1 && whole.1 != before.1, "{edit}");
    }
}
