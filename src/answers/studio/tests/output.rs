use serde_json::{Value, json};

use super::{FRONT, Page, ProjectFiles, TABLE};
use crate::api::Files;

impl Page {
    /// The project that the page would hand out.
    fn zipped(&mut self, is_for_players: bool) -> Page {
        let zip = self.ask(json!({"ask": "zip", "isForPlayers": is_for_players})).unwrap().1.pop_first().unwrap().1;
        Page::of(Files::from_zip(&zip).unwrap().memory.files)
    }

    fn overview(&mut self, settings: Value) -> Value {
        self.settings = settings;
        self.ask(json!({"ask": "overview"})).unwrap().0
    }

    /// The name of each picture that will print, with its copies.
    fn printed(&mut self, settings: Value) -> Vec<String> {
        let pictures = self.overview(settings)["deck"]["pictures"].take();
        let printed = pictures.as_array().unwrap().iter().filter(|picture| picture["copies"] != 0);
        printed.map(|picture| format!("{} {}", picture["name"].as_str().unwrap(), picture["copies"])).collect()
    }

    fn pages(&mut self) -> Value {
        self.ask(json!({"ask": "sheetCount"})).unwrap().0["pages"].take()
    }
}

#[test]
fn the_gallery_lists_what_will_print() {
    let mut game = Page::of(ProjectFiles::new());
    assert_eq!(
        game.printed(json!({"lang": "de", "only": "Stern 3, circle-1:2", "copies": "2"})),
        ["circle-1 4", "star-3 2", "rules 1"]
    );
    assert_eq!(game.printed(json!({"pick": "star-3:1", "box": "true", "backs": "duplex"})), ["star-3 1", "back 1"]);
    let count = game.ask(json!({"ask": "sheetCount"})).unwrap().0;
    assert_eq!([&count["pieces"], &count["sheets"], &count["isTwoSided"]], [&json!(1), &json!(1), &json!(true)]);
    let mut own = Page::started("cards.csv", b"Name,Copies\nWolf,3\nOwl,0\n", "ink-saver");
    assert_eq!(own.printed(json!({"box": "true"})), ["wolf 3", "box 1"]);
}

#[test]
fn a_setting_may_have_a_decimal_comma_and_a_wrong_one_is_named() {
    let mut game = Page::of(ProjectFiles::new());
    let shown =
        game.overview(json!({"margin": "2,5mm", "gap": "1,5", "back-offset": "1,5; -2", "local-paper": "letter"}));
    let in_force =
        ["margin", "gap", "back-offset", "paper"].map(|name| shown["deck"]["settings"][name].as_str().unwrap());
    assert_eq!((in_force, &shown["errors"]), (["2.5mm", "1.5mm", "1.5mm,-2mm", "letter"], &json!([])));
    for name in ["margin", "seed", "only", "dpi", "max-size"] {
        let shown = game.overview(json!({name: "soon"}));
        assert_eq!(shown["errors"][0]["settings"], json!([name]));
        assert!(shown["deck"]["pictures"].is_array() && game.ask(json!({"ask": "pdf"})).is_err());
    }
}

#[test]
fn a_downloaded_project_prints_what_its_settings_did() {
    let mut page =
        Page::of(Page::of(ProjectFiles::new()).ask(json!({"ask": "gameFiles", "language": "en"})).unwrap().1);
    assert!(page.zipped(false).files == page.files);
    page.settings = json!({
        "seed": "18446744073709551615", "sets": "both", "backs": "duplex", "paper": "a3", "card": "mini", "bleed": "1,5", "gap": "2",
        "back-offset": "1; 0", "ink": "true", "rules": "false", "dpi": "150", "quality": "80", "max-size": "20MB", "sleeve": "50x70",
    });
    let wanted = page.pages();
    assert_eq!(page.zipped(false).pages(), wanted);
    page.settings =
        json!({"seed": "7", "even": "true", "sets": "both", "paper": "a3", "only": "star-3", "pick": "star-3:1"});
    let for_players = page.zipped(true).overview(json!({}))["deck"]["settings"].take();
    assert_eq!(
        ["seed", "even", "sets", "paper"].map(|name| for_players[name].as_str().unwrap()),
        ["7", "true", "both", "a4"]
    );
    assert_eq!(page.zipped(true).printed(json!({})).len(), 37);
}

#[test]
fn players_get_only_what_is_used() {
    let mut page = Page::example("moss-and-ember");
    for path in ["notes/prices.csv", "notes/plans.md", "art/old.xlsx"] {
        page.studio.attach(path.into(), Some(b"secret".into()));
    }
    page.studio.attach("notes/me.png".into(), Some(super::png([1, 2, 3])));
    page.ask(json!({"ask": "put"})).unwrap();
    let mut handed = page.zipped(true);
    assert!(handed.files.keys().all(|path| !path.ends_with(".xlsx") && !path.starts_with("notes/")));
    let stamps = |page: &mut Page| {
        Vec::from_iter(
            page.overview(json!({}))["deck"]["pictures"]
                .as_array()
                .unwrap()
                .iter()
                .map(|picture| picture["stamp"].clone()),
        )
    };
    assert_eq!(stamps(&mut handed), stamps(&mut page));

    let mut page = Page::started("cards.csv", b"Name,Notes,Text,Copies\nWolf,Too strong,Howl.,2\n", "classic");
    assert_eq!(page.zipped(true).text("cards.csv"), "Name,Text,Copies\nWolf,Howl.,2\n");
}

#[test]
fn a_file_of_the_wrong_kind_replaces_nothing() {
    let mut page = Page::started("cards.txt", TABLE.replace(',', "\t").as_bytes(), "ink-saver");
    let heic = [&[0, 0, 0, 24][..], b"ftypheic", &[0; 40]].concat();
    for (path, bytes) in [("art/wolf.png", heic), (FRONT, super::png([1, 2, 3])), ("templates", Vec::new())] {
        page.studio.attach(path.into(), Some(bytes));
        assert!(page.ask(json!({"ask": "upload"})).is_err() && page.engine_files() == page.files, "{path}");
    }
}

#[test]
fn every_export_and_the_changes_come_as_files() {
    let mut page = Page::started("cards.csv", TABLE.as_bytes(), "ink-saver");
    page.settings = json!({"dpi": "72"});
    let list = page.ask(json!({"ask": "pdf"})).unwrap().0["pieceList"].take();
    page.edit(json!({"type": "table", "table": 0, "change": {"type": "setCells", "cells": [[1, 2, "4"]]}}));
    page.studio.attach(String::new(), Some(list.as_str().unwrap().into()));
    let changes = page.ask(json!({"ask": "changes"})).unwrap().0;
    assert_eq!(changes["print"], json!([{"name": "Owl", "component": null, "copies": 1}]));
    let names = |page: &mut Page, question: Value| Vec::from_iter(page.ask(question).unwrap().1.into_keys());
    assert_eq!(names(&mut page, json!({"ask": "print", "cutFormat": "dxf"})), ["woods-cut-1.dxf", "woods.pdf"]);
    assert_eq!(
        names(&mut page, json!({"ask": "analyze", "request": {"fields": ["type"], "hand": [2, "cost > 1"]}})),
        ["woods-chart.png"]
    );
    page.settings = json!({});
    for kind in ["png", "tgc", "mpc", "dtc", "tts", "vtt", "kit"] {
        let request =
            json!({"kind": kind, "baseUrl": "https://example.com/", "hasRulesCards": false, "now": 1_800_000_000});
        assert_eq!(names(&mut page, json!({"ask": "export", "request": request})).len(), 1, "{kind}");
    }
}
