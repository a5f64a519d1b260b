//! Decks from tables and deals, through every command.

use std::collections::HashMap;

use image::RgbImage;
use serde_json::{Value, json};

use crate::pdf::Pdf;
use crate::running::Running;
use crate::scratch::{Scratch, color_at, has};

const NAME: &str = "[name]\ntext = \"{{ name }}\"\nbox.from = \"safe\"\n";

fn column(scratch: &Scratch, line: &str, field: &str) -> Vec<Value> {
    scratch.json(line)["cards"].as_array().unwrap().iter().map(|card| card[field].clone()).collect()
}

#[test]
fn real_tables_give_their_cards() {
    let table = "My game,,,\n\n Name , Rules Text ,Qty,Code\n\n Ant ,\"a\nb\",3,007\nBee,+1,,3.0\n,,,\nBee,+1,,3.0\nAnt,other,0\nCat\nTotal,,5,";
    let scratch = Scratch::deck(table, NAME);
    let cards = scratch.json("cards");
    let first = json!({"id": "ant", "name": "Ant", "rules_text": "a\nb", "qty": 3, "code": 7, "copies": 3});
    assert_eq!(cards["cards"][0], first);
    assert_eq!(column(&scratch, "cards", "id"), ["ant", "bee", "ant-2", "cat"]);
    assert_eq!(column(&scratch, "cards", "copies"), [3, 2, 0, 1]);
    has(&scratch.ok("cards --format csv"), &["id,name,rules_text,qty,code,copies", ",007,", "'+1"]);
    has(&scratch.ok("cards"), &["rules_text", "007"]);
    has(&scratch.ok("generate"), &["6 cards", "`Qty`"]);
    scratch.write("other.txt", table.replace(',', "\t"));
    assert_eq!(scratch.json("cards --cards other.txt"), cards);
}

#[test]
fn faults_in_rows_name_their_cells() {
    let scratch = Scratch::deck("name,type,qty,a,A\nAnt,bug,two,1,2\nBee,bgu,1,1,2\n", NAME);
    scratch.append("templates/deck.toml", "[lookup.type]\nbug = { color = \"red\" }\n");
    scratch.says(1, "check", &["row 2, column C (qty): `two` is not a number of copies"]);
    scratch.write("cards.csv", scratch.text("cards.csv").replace("two", "2"));
    scratch.says(1, "check", &["row 3, column B (type)", "did you mean `bug`"]);
    scratch.write("cards.csv", scratch.text("cards.csv").replace("bgu", "BUG"));
    scratch.ok("generate");
    scratch.front(&NAME.replace("{{ name }}", "{{ a }}"));
    scratch.says(1, "generate", &["two columns are named `a`"]);
}

#[test]
fn each_row_chooses_its_front_and_its_back() {
    let scratch = Scratch::deck("name,kind,qty\nAnt,red,2\nBee,blue,1\n", NAME);
    scratch
        .append("templates/deck.toml", "front = \"{{ kind }}\"\nback = \"{{ 'blue' if kind == 'red' else 'red' }}\"\n");
    for color in ["red", "blue"] {
        scratch.write(&format!("templates/layouts/{color}.toml"), format!("background = \"{color}\""));
    }
    let (red, blue) = ([255, 0, 0], [0, 0, 255]);
    let pdf = Pdf::made_by(&scratch, "generate --backs duplex");
    let row = |page| [40.0, 105.0, 170.0].map(|x| color_at(&pdf.render(page, 300.0), x, 60.0));
    assert_eq!([row(1), row(2)], [[red, red, blue], [red, blue, blue]]);

    scratch.ok("export mpc -o mpc");
    assert_eq!(scratch.names_in("mpc"), ["ant.png", "back-blue.png", "back-red.png", "bee.png", "order.csv"]);
    has(&scratch.text("mpc/order.csv"), &["ant.png,back-blue.png,2", "bee.png,back-red.png,1"]);
    scratch.ok("export tts -o tts");
    let saved: Value = serde_json::from_str(&scratch.text("tts/deck.json")).unwrap();
    assert_eq!(saved["ObjectStates"][0]["DeckIDs"], json!([100, 100, 101]));
    assert_eq!(saved["ObjectStates"][0]["CustomDeck"]["1"]["UniqueBack"], true);
    assert_eq!(["sheet1", "backs1"].map(|name| color_at(&scratch.upload("tts", name), 9.0, 9.0)), [red, blue]);

    scratch.write("cards.csv", "name,kind\nAnt,bleu\n");
    scratch.says(1, "check", &["row 2, column B (kind)", "`blue`"]);
}

#[test]
fn every_command_takes_any_deck_or_says_that_it_needs_the_game() {
    let scratch = Scratch::copy_of("examples/moss-and-ember");
    let flags = "--paper letter --landscape --margin 5mm --flip short --back-offset 1mm,0mm --card bridge --gap 1mm --bleed 1mm \
        --marks cross --dpi 100 --ink-friendly --no-compact --copies 2 --only campfire --box";
    has(&scratch.exits(0, &format!("generate {flags}")).0, &["6 cards"]);
    for line in [
        "generate --backs fold",
        "calibrate",
        "check",
        "export png -o a",
        "export tgc -o b",
        "export mpc -o c",
        "export tts -o d",
        "analyze",
    ] {
        scratch.exits(0, line);
    }
    for line in ["judge campfire soft-rain", "analyze --players 3"] {
        scratch.says(1, line, &["needs the game Smackshapes"]);
    }
}

#[test]
fn watch_follows_the_table() {
    let scratch = Scratch::deck("name\nAnt\n", NAME);
    let watch = Running::start(scratch.command("generate --watch --compact -o deck.pdf"));
    watch.after("1 card");
    scratch.write("cards.csv", "name\nAnt\nBee\n");
    watch.after("2 cards");
    has(&Pdf::open(&scratch, "deck.pdf").text(1), &["Bee"]);
}

#[test]
fn a_compact_pdf_has_a_jpeg_as_it_is_and_a_shared_picture_once() {
    let scratch = Scratch::deck(
        "name,art\nAnt,a\nBee,b\nCat,a\n",
        "[logo]\nimage = \"art/logo\"\n[art]\nimage = \"art/{{ art }}\"",
    );
    for (name, blue) in [("a.jpg", 0), ("b.jpg", 200), ("logo.png", 90)] {
        scratch.save(&format!("art/{name}"), &RgbImage::from_fn(750, 300, |x, y| [x as u8, y as u8, blue].into()));
    }
    let pdf = Pdf::made_by(&scratch, "generate --compact");
    assert_eq!(pdf.images(), [(750, 300); 3]);
    for jpeg in ["art/a.jpg", "art/b.jpg"].map(|name| scratch.read(name)) {
        assert_eq!(pdf.bytes.windows(jpeg.len()).filter(|window| *window == jpeg).count(), 1);
    }
}

#[test]
fn a_deal_is_even_and_one_field_leaves_the_others_alone() {
    let manual = include_str!("../../docs/decks.md");
    let samples: String = manual.split("```toml").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let scratch = Scratch::deck("", &NAME.replace("{{ name }}", "{{ action }}"));
    scratch.write("templates/deck.toml", format!("format = 2\n{samples}count = 5\n"));
    has(&scratch.ok("generate"), &["30 cards", "both sides"]);
    let spread = |values: Vec<Value>| {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for value in values.iter().filter(|value| !value.is_null()) {
            *counts.entry(value.to_string()).or_default() += 1;
        }
        (counts.len(), counts.values().max().unwrap() - counts.values().min().unwrap())
    };
    for seed in 1..=5 {
        let field = |name| column(&scratch, &format!("cards --seed {seed}"), name);
        assert_eq!([spread(field("color")), spread(field("animal"))], [(3, 0), (2, 0)]);
        let (colors, gap) = spread(field("action_color"));
        assert!(colors == 3 && gap <= 1, "seed {seed}: {colors} colors with a gap of {gap}");
    }
    let fields = |line| ["id", "ranking", "color"].map(|name| column(&scratch, line, name));
    let before = fields("cards");
    assert!(fields("cards --seed 2")[1..].iter().zip(&before[1..]).all(|(a, b)| a != b));
    scratch.edit("deck", "\"green\"]", "\"green\", \"pink\"]");
    assert!(fields("cards")[..2] == before[..2] && fields("cards")[2] != before[2]);
    scratch.append("templates/deck.toml", "[[deal]]\nset = \"expansion\"\ncombine = { animal = \"elk\" }\n");
    assert_eq!(["cards", "cards --expansion"].map(|line| column(&scratch, line, "id").len()), [30, 31]);
    let place = scratch.edit("deck", "%color%", "%colr%");
    scratch.says(1, "cards", &[&place, "did you mean `%color%`?"]);
}

#[test]
fn a_last_row_is_totals_only_if_it_adds_up() {
    for (table, cards) in [("Add,1\nSum,2", 2), ("Add,1\nTimes,2\nSum,3", 2), ("Add,\nTimes,2\nTotal,3", 2)] {
        let scratch = Scratch::deck(&format!("name,cost\n{table}\n"), "");
        assert_eq!(scratch.json("cards")["cards"].as_array().unwrap().len(), cards, "{table}");
    }
}

#[test]
fn a_project_from_a_system_that_ignores_letter_case_is_found() {
    let scratch = Scratch::new();
    scratch.write("Templates/Deck.toml", "format = 2\ncards = 'cards.csv'");
    scratch.write("cards.csv", "name\nWolf\n");
    for line in ["cards", "cards --project ."] {
        has(&scratch.ok(line), &["Wolf"]);
    }
}

#[test]
fn a_deck_of_its_own_is_written_under_its_title_and_the_game_never_is() {
    let (own, game) = (Scratch::deck("name\nAnt\n", NAME), Scratch::project());
    own.append("templates/deck.toml", "title = \"../Moss & Ember\"\n");
    game.edit("deck", "game = ", "title = \"Mine\"\ngame = ");
    for (scratch, name) in [(own, "moss-ember.pdf"), (game, "smackshapes.pdf")] {
        scratch.ok("generate --compact");
        assert_eq!(scratch.names_in("output"), [name]);
    }
}
