//! `export vtt`, read back as VirtualTabletop.io's loader would.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use serde_json::{Map, Value};

use crate::scratch::{Scratch, has};

struct Table {
    widgets: Map<String, Value>,
    info: Value,
}

impl Table {
    /// Also checks all that the site relies on: ids, parents, card types and pictures.
    fn read(bytes: Vec<u8>) -> Table {
        let (mut zip, mut json, mut assets) =
            (zip::ZipArchive::new(Cursor::new(bytes)).unwrap(), String::new(), Vec::new());
        zip.by_name("0.json").unwrap().read_to_string(&mut json).unwrap();
        for index in 1..zip.len() {
            let entry = zip.by_index(index).unwrap();
            assets.push(format!("{}_{}", entry.crc32() as i32, entry.size()));
        }
        let mut named: Vec<&str> =
            json.split("\"/assets/").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
        named.sort_unstable();
        named.dedup();
        assert_eq!(named, assets);
        let mut widgets: Map<String, Value> = serde_json::from_str(&json).unwrap();
        let meta = widgets.remove("_meta").unwrap();
        assert_eq!(meta["version"], 11);
        for (id, widget) in &widgets {
            assert_eq!(widget["id"], *id);
            assert!(widget["parent"].as_str().is_none_or(|parent| widgets.contains_key(parent)), "{id}");
            if widget["type"] == "card" {
                let types = &widgets[widget["deck"].as_str().unwrap()]["cardTypes"];
                assert!(types[widget["cardType"].as_str().unwrap()].is_object(), "{id}");
            }
        }
        Table { widgets, info: meta["info"].clone() }
    }

    fn of_type(&self, kind: &str) -> Vec<&Value> {
        self.widgets.values().filter(|widget| widget["type"] == kind).collect()
    }

    /// The left, top, right and bottom of all that lies on the table itself.
    fn boxes(&self) -> Vec<[f64; 4]> {
        let loose = self.widgets.values().filter(|widget| widget["parent"].is_null() && widget["type"] != "deck");
        let bounds = |widget: &Value| {
            let sized = widget["deck"].as_str().map_or(widget, |deck| &self.widgets[deck]["cardDefaults"]);
            let [x, y, width, height] =
                [&widget["x"], &widget["y"], &sized["width"], &sized["height"]].map(|n| n.as_f64().unwrap());
            [x, y, x + width, y + height]
        };
        loose.map(bounds).collect()
    }

    fn assert_tidy(&self) {
        let boxes = self.boxes();
        for (place, a) in boxes.iter().enumerate() {
            assert!(a[0] >= 0.0 && a[1] >= 0.0 && a[2] <= 1600.0 && a[3] <= 1000.0, "{a:?}");
            assert!(
                boxes[..place].iter().all(|b| a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1]),
                "{a:?}"
            );
        }
    }
}

#[test]
fn a_box_game_lies_ready_to_play() {
    let scratch = Scratch::copy_of("examples/lantern-isles");
    has(&scratch.ok("export vtt -o isles.vtt"), &["85 pieces, 1 file"]);
    let table = Table::read(scratch.read("isles.vtt"));
    table.assert_tidy();
    let mut decks: HashMap<&str, Vec<&Value>> = HashMap::new();
    for card in table.of_type("card") {
        decks.entry(card["deck"].as_str().unwrap()).or_default().push(card);
    }
    assert_eq!(["set1", "set2", "set3", "set4", "rules-pages"].map(|deck| decks[deck].len()), [18, 18, 12, 36, 1]);
    assert!(decks["set1"].iter().all(|card| card["activeFace"] == 0));
    assert!(decks["set1"].chunk_by(|a, b| a["cardType"] == b["cardType"]).count() > 12, "the crew is shuffled");
    assert!(decks["set4"].iter().all(|token| token["activeFace"] == 1));
    assert_eq!(table.widgets.values().filter(|widget| widget["layer"] == -4 && widget["movable"] == false).count(), 1);
    assert_eq!(table.widgets["hand"]["childrenPerOwner"], true);
    assert_eq!(table.of_type("button").len(), 3);
    for button in table.of_type("button") {
        let steps = button["clickRoutine"].as_array().unwrap();
        assert_eq!(steps.iter().map(|step| &step["func"]).collect::<Vec<_>>(), ["RECALL", "FLIP", "SHUFFLE"]);
        assert!(table.of_type("deck").iter().any(|deck| deck["parent"] == steps[0]["holder"]));
    }
    assert_eq!(table.widgets["rules-pages"]["faceTemplates"].as_array().unwrap().len(), 2);
    has(table.info["ruleText"].as_str().unwrap(), &["<h1>Lantern Isles</h1>", "<li><p>", "Take <b>2</b> coin"]);
}

#[test]
fn the_game_has_its_rules_and_a_designers_text_stays_text() {
    let game = Scratch::new();
    game.ok("export vtt --lang de --where number==1 -o out");
    let table = Table::read(game.read("out/smackshapes.vtt"));
    table.assert_tidy();
    assert_eq!((table.of_type("card").len(), &table.of_type("button")[0]["text"]), (5, &"Mischen".into()));

    let own = Scratch::deck("Name\n_meta\n", "[name]\ntext = \"{{ name }}\"\nbox.from = \"safe\"\n");
    own.append("templates/deck.toml", "credit = \"<img src=x>\"\nback = false\n");
    own.ok("export vtt -o one.vtt");
    let table = Table::read(own.read("one.vtt"));
    assert_eq!((table.of_type("pile").len(), &table.info["attribution"]), (0, &"&lt;img src=x&gt;".into()));
}
