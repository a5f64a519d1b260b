//! Games of several components: how they are read, listed and chosen, and each mistake.

use crate::pdf::Pdf;
use crate::scratch::{Scratch, has};

pub const GAME: &str = r#"format = 3
title = "Gold Coast"
version = "0.4"

[component.crew]
cards = "crew.csv"

[component.coins]
kind = "token"
cards = "coins.csv"
size = "19mm"
cut = "circle"

[component.land]
kind = "tile"
size = "45mm"
cut = "hex"
[[component.land.deal]]
combine = { terrain = ["wood", "hill"] }
copies = 3

[component.board]
kind = "board"
size = "420x297mm"
back = false

[print]
compact = true
"#;

fn centered(background: &str, text: &str) -> String {
    format!(
        "background = '{background}'\n[t]\ntext = '{text}'\nbox = {{ from = 'inside' }}\nalign = 'center'\nvalign = 'middle'\n"
    )
}

pub fn game() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("templates/deck.toml", GAME);
    scratch.write("crew.csv", "Name,Component,Qty\nMiner,pick,2\nGold,pan,1\n");
    scratch.write("coins.csv", "Name,Qty\nGold,12\nIron,8\n");
    for (name, color, text) in [
        ("crew", "#ff0000", r#"{{ name }} {{ row["Component"] }} {{ component }} {{ position }} of {{ deck.count }}"#),
        ("coins", "#00ff00", "{{ name }}"),
        ("coins-back", "#ff00ff", "v{{ deck.version }}"),
        ("front", "#0000ff", "{{ id }}"),
    ] {
        scratch.write(&format!("templates/layouts/{name}.toml"), centered(color, text));
    }
    scratch
}

#[test]
fn every_piece_is_listed_with_its_component() {
    let scratch = game();
    has(&scratch.ok("check"), &["no errors, 0 warnings"]);
    let listed = |flags: &str| -> Vec<String> {
        let cards = scratch.json(&format!("cards {flags}"))["cards"].as_array().unwrap().clone();
        cards
            .iter()
            .map(|card| format!("{}/{}x{}", card["component"], card["id"], card["copies"]).replace('"', ""))
            .collect()
    };
    let all =
        ["crew/minerx2", "crew/goldx1", "coins/goldx12", "coins/ironx8", "land/woodx3", "land/hillx3", "board/boardx1"];
    assert_eq!(listed(""), all);
    assert_eq!(listed("--component Board,coins"), ["coins/goldx12", "coins/ironx8", "board/boardx1"]);
    let miner = &scratch.json("cards")["cards"][0];
    assert_eq!((miner["Component"].as_str(), miner["sheet"].as_str()), (Some("pick"), Some("crew")));
    scratch.write("other.csv", "Name\nTin\n");
    assert_eq!(listed("--component coins --cards other.csv"), ["coins/tinx1"]);
    scratch.says(
        1,
        "cards --cards other.csv",
        &["which component this table is for", "`crew`, `coins`", "--component"],
    );
}

#[test]
fn one_pdf_has_every_component_with_its_own_layouts_and_a_caption() {
    let pdf = Pdf::made_by(&game(), "generate --backs duplex");
    has(&pdf.summary, &["30 pieces", "10 pages"]);
    has(
        &pdf.text(1),
        &["Miner pick crew 1 of 2", "Iron", "hill", "Gold Coast · 0.4 · crew, coins, land", "sheet 1 of 5"],
    );
    assert_eq!((pdf.cards(1).len(), pdf.cards(2).len(), pdf.text(2).matches("v0.4").count()), (29, 29, 20));
    assert!((4..=10).step_by(2).all(|page| pdf.cards(page - 1).len() == 1 && pdf.cards(page).is_empty()));
}

#[test]
fn a_piece_is_chosen_by_its_id_or_with_its_component() {
    let scratch = game();
    for (only, pieces) in [("miner", "2 pieces"), ("coins/gold", "12 pieces"), ("CREW/Gold,iron", "9 pieces")] {
        has(&scratch.ok(&format!("generate --only {only}")), &[&format!(": {pieces},")]);
    }
    has(&scratch.ok("generate --component crew --only gold"), &[": 1 card,"]);
    scratch.says(
        1,
        "generate --only gold",
        &["several components", "crew.csv:3", "coins.csv:2", "crew/gold or coins/gold"],
    );
    scratch.says(1, "generate --component crew --only iron", &["in the component `coins`"]);
    scratch.says(1, "generate --only coins", &["that is a component", "--component"]);
    scratch.says(1, "cards --component coin", &["no component `coin`", "did you mean `coins`?"]);
    scratch.write("crew.csv", "id,Name,Component\ncoins/gold,Miner,pick\n");
    has(&scratch.ok("generate --only coins/gold"), &[": 1 piece,"]);
}

#[test]
fn each_mistake_has_its_line_and_a_hint() {
    for (from, to, words) in [
        ("cut = \"circle\"", "cut = \"hexagon\"", &["unknown cut `hexagon`", "did you mean `hex`?"][..]),
        ("cut = \"circle\"", "cut = \"M0 0 L9 0 L5 8\"", &["this path is open", "end it with Z"]),
        ("kind = \"token\"", "kind = \"tokens\"", &["did you mean `token`?"]),
        ("size = \"19mm\"", "size = \"7mm\"", &["8 to 1200 mm"]),
        ("size = \"19mm\"", "size = \"19\"", &["needs a unit"]),
        ("back = false", "back = true", &["names a layout, or is false"]),
        ("back = false", "front = \"bord\"", &["there is no layout `bord`"]),
        ("back = false", "paper = \"a3\"", &["unknown key `paper`"]),
        ("[component.board]", "[component.\"a/b\"]", &["cannot be called `a/b`"]),
        ("[component.board]", "[component.Crew]", &["only in its letter case"]),
        ("version = \"0.4\"", "cards = \"crew.csv\"", &["`cards` belongs to no component"]),
        ("version = \"0.4\"", "copies = \"Number\"", &["no table has a column `Number`"]),
        ("version = \"0.4\"", "keep = [\"uprite\"]", &["did you mean `upright`?"]),
    ] {
        let scratch = game();
        let place = scratch.edit("deck", from, to);
        scratch.says(1, "check", &[words, &[&place, "hint"]].concat());
    }
    let scratch = game();
    scratch.remove("templates/layouts/front.toml");
    scratch.says(
        1,
        "check",
        &["the component `land` has no layout", "deck.toml:14", "write templates/layouts/land.toml"],
    );
    scratch.write("templates/deck.toml", "format = 3\n[[component]]\nname = 'a'\n");
    scratch.says(1, "check", &["a component needs a name", "[component.coins]"]);
}

#[test]
fn keys_at_the_top_are_defaults_and_work_without_components_and_in_format_2() {
    let scratch = Scratch::deck("Name\nA\n", &centered("red", "{{ id }}"));
    let size_of = |name: &str| scratch.picture(&format!("out/{name}.png")).dimensions();
    scratch.write("templates/deck.toml", "format = 2\nkind = 'tile'\ncut = 'hex'\nsize = '2in'\ncards = 'cards.csv'\n");
    scratch.ok("export png --dpi 100 -o out");
    assert_eq!(size_of("a"), (231, 200));
    scratch.write(
        "templates/deck.toml",
        "format = 2\nsize = '1in'\ncopies = 5\n[component.a]\n[component.b]\nsize = '2in'\n",
    );
    scratch.ok("export png --dpi 100 -o out");
    assert_eq!([size_of("a/a"), size_of("b/b")], [(100, 100), (200, 200)]);
    has(&scratch.ok("generate"), &["10 cards", "1 page"]);
}

#[test]
fn a_header_can_be_named_or_given() {
    let scratch = Scratch::deck("Wolf,2\nName,Cost\n\nOwl,1\n", "[t]\ntext = 'x'\n");
    let names = |keys: &str, field: &str| {
        scratch.write("templates/deck.toml", format!("format = 3\ncards = 'cards.csv'\n{keys}\n"));
        let cards = scratch.json("cards")["cards"].as_array().unwrap().clone();
        cards.iter().map(|card| card[field].as_str().unwrap().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(names("header = 2", "name"), ["Owl"]);
    assert_eq!(names("columns = ['Beast', 'Price']", "beast"), ["Wolf", "Name", "Owl"]);
    assert_eq!(names("header = 2\ncolumns = ['Beast', 'Price']", "beast"), ["Owl"]);
    for row in [3, 9] {
        scratch.write("templates/deck.toml", format!("format = 3\ncards = 'cards.csv'\nheader = {row}\n"));
        scratch.says(1, "cards", &["has no cards", &format!("says that row {row} has the headers")]);
    }
}

#[test]
fn an_upgrade_writes_down_what_the_project_relies_on() {
    let upgraded = |keys: &str, front: &str| {
        let scratch = Scratch::deck("", front);
        scratch.write("cards.csv", b"Name,Qty\nCaf\xe9 cr\xe8me br\xfbl\xe9e,40\n");
        scratch.append("templates/deck.toml", keys);
        let print = || scratch.exits(0, "generate --compact -o a.pdf");
        print();
        let before = scratch.read("a.pdf");
        scratch.ok("init --upgrade .");
        assert_eq!(print().1, "");
        assert!(scratch.read("a.pdf") == before);
        scratch.text("templates/deck.toml")
    };
    let plain = upgraded("", &centered("white", "{{ name }}"));
    has(&plain, &["format = 3", "encoding = \"windows-1252\""]);
    assert!(!plain.contains("keep"));
    has(&upgraded("size = 'mini'\n", &centered("white", "{{ name }}")), &["keep = [\"upright\"]"]);
    has(&upgraded("", &centered("white", "{{ row | length }}")), &["keep = [\"no-sheet\"]"]);
}

#[test]
fn a_stored_project_gets_newer_words_in_its_own_language() {
    let scratch = Scratch::new();
    scratch.ok("init . --lang de");
    let words = scratch.text("templates/words.toml");
    let older: Vec<&str> =
        words.lines().filter(|line| !line.starts_with("join-") && !line.starts_with("backs =")).collect();
    scratch.write("templates/words.toml", older.join("\n"));
    let pdf = Pdf::made_by(&scratch, "generate --compact --no-rules --only star-2 --card 300x400mm --dpi 72");
    has(&pdf.text(1), &["diesen Streifen unter Bogen 2 kleben"]);
}

#[test]
fn slips_that_would_print_something_else_are_caught() {
    let scratch = Scratch::new();
    scratch.front(&centered("red", "{{ id }}"));
    let write = |components: &str| scratch.write("templates/deck.toml", format!("format = 3\n{components}\n"));
    write("[component.coins]\nkind = 'token'\n[[component.coin.deal]]\ncombine = { a = [1, 2] }");
    scratch.says(0, "check", &["starts another component, `coin`", "did you mean `coins`?"]);
    write("[component.Münzen]");
    scratch.says(1, "check", &["[component.\"Münzen\"]"]);
    // Neither name takes a built-in layout, and cards that are too small for a box get none.
    write("[component.box]\nsize = '19mm'\n[component.back]\nsize = 'a6'\ncut = 'circle'");
    has(&scratch.ok("check"), &["0 warnings"]);
    scratch.says(0, "export png --dpi 100 --card 2x4in -o out", &["smaller than 6 points", "on the card back/back"]);
    assert_eq!(scratch.picture("out/back/back_2.png").dimensions(), (200, 282));
    assert_eq!(scratch.picture("out/back/back_2.png").get_pixel(100, 30).0, [255, 0, 0]);
}

#[test]
fn rules_cards_keep_their_backs_in_a_game_without_backs() {
    let scratch = Scratch::project();
    scratch.edit("deck", "format = 3", "format = 3\nback = false");
    scratch.ok("export png --dpi 72 --only star-1 --rules-cards -o out");
    let names = scratch.names_in("out");
    assert!(names.contains(&"rules-card-1-back.png".into()) && !names.contains(&"back.png".into()), "{names:?}");
}
