//! `init --from`.

use image::RgbImage;

use crate::pdf::Pdf;
use crate::scratch::{Scratch, color_at, has, sample};

#[test]
fn a_table_prints_at_once_with_every_column_accounted_for() {
    let scratch = Scratch::new();
    let long = "Whenever a card is bought, look at it first. ".repeat(8);
    scratch.write("in/cards.txt", format!(
        "My game\n\n Title ,Type,num,Text,Art,VP,Rarity,Notes\nBaker,worker,3,* Gain 2 💰%n* Draw 1 -> 50%,baker,1,very common,hm\n\
         Miller,worker,,+1 Wood.,baker,0,rare\n\nHarbor,place,2,\"{long}\",baker,3,unique"
    ));
    scratch.save("in/img/baker.jpg", &RgbImage::new(900, 600));
    let notes = scratch.ok("init deck --from in/cards.txt");
    has(
        &notes,
        &[
            "Title: `Title`",
            "Type and color: `Type`",
            "Picture: `Art`",
            "Badges: `num`",
            "Points: `VP`",
            "Body: `Text`",
        ],
    );
    has(&notes, &["Labeled lines: `Rarity`", "Not printed, as notes: `Notes`", "`num` may be a quantity", "3 cards"]);
    let text = Pdf::made_by(&scratch, "generate --project deck").text(1);
    has(&text, &["Baker", "* Gain 2 💰 * Draw 1 -> 50%", "Rarity: very common", "Wood.", long.trim()]);
    scratch.says(1, "init deck --from in/cards.txt", &["is a project already"]);
}

#[test]
fn of_thirty_columns_with_odd_headers_each_is_printed_or_named() {
    let odd = ["Name", "1", "if", "range", "Größe (cm)", "a\"\"b", "{{ x }}", "box", "text", "deck", "Cost", "#"];
    let headers: Vec<String> =
        odd.map(String::from).into_iter().chain((odd.len()..30).map(|i| format!("Stat {i}"))).collect();
    let row = |row: usize| {
        (0..30).map(|i| if i % 2 == 0 { format!("v{row}x{i}") } else { format!("{row}{i}7") }).collect::<Vec<_>>()
    };
    let scratch = Scratch::new();
    scratch.write("t.csv", format!("\"{}\"\n{}\n{}\n", headers.join("\",\""), row(1).join(","), row(2).join(",")));
    let notes = scratch.ok("init deck --from t.csv");
    let unprinted: String =
        notes.lines().filter(|line| line.starts_with("Left off") || line.starts_with("Not printed")).collect();
    let text = Pdf::made_by(&scratch, "generate --project deck --no-draft").text(1).to_lowercase();
    for (header, cell) in headers.iter().zip(row(2)) {
        let is_printed = text.split(' ').any(|word| word == cell);
        assert_ne!(is_printed, unprinted.contains(&format!("`{}`", header.replace("\"\"", "\""))), "{header}: {notes}");
    }
}

#[test]
fn a_workbook_names_its_other_sheets() {
    let scratch = Scratch::new();
    scratch.write("c.ods", sample("cards.ods"));
    has(
        &scratch.ok("init a --from c.ods"),
        &["component `creatures`", "component `spells`", "not used: `Notes`", "18 cards"],
    );
    has(&scratch.ok("init b --from c.ods#spells"), &["Copies: `Qty`", "b: 8 cards"]);
    has(&Pdf::made_by(&scratch, "generate --project b").text(1), &["Fairy Ring"]);
}

#[test]
fn finished_pictures_become_cards_with_their_bleed_outside_the_cut() {
    let scratch = Scratch::new();
    for (name, green) in [("card 10", 10), ("card 2", 20), ("Back", 30)] {
        let is_bleed = |x: u32, y: u32| x.min(y) < 36 || x > 788 || y > 1088;
        scratch.save(
            &format!("in/{name}.png"),
            &RgbImage::from_fn(825, 1125, |x, y| [if is_bleed(x, y) { 255 } else { 0 }, green, 0].into()),
        );
    }
    scratch.write("in/notes.txt", "");
    has(
        &scratch.ok("init . --from in"),
        &["size poker", "already have a print shop's bleed of 3.18 mm", "Back: `Back.png`", "Left out: `notes.txt`"],
    );
    let ids: Vec<_> =
        scratch.json("cards")["cards"].as_array().unwrap().iter().map(|card| card["id"].clone()).collect();
    assert_eq!(ids, ["card-2", "card-10"]);
    assert_eq!(color_at(&scratch.face("card-2"), 0.1, 0.1), [0, 20, 0]);
    scratch.ok("export tgc -o tgc");
    assert!(scratch.picture("tgc/card-10.png") == scratch.picture("in/card 10.png"));
    assert!(scratch.picture("tgc/back.png") == scratch.picture("in/Back.png"));
    has(&scratch.ok("generate --backs duplex --box"), &["2 cards"]);
    scratch.write("in/card 2_back.png", scratch.read("in/card 10.png"));
    has(&scratch.ok("init paired --from in"), &["Backs of their own: 1 card", "2 cards"]);
    let backs = Pdf::made_by(&scratch, "generate --project paired --backs duplex").render(2, 300.0);
    assert_eq!([170.0, 105.0].map(|x| color_at(&backs, x, 60.0)), [[0, 10, 0], [0, 30, 0]]);
    scratch.write("none/notes.txt", "");
    scratch.says(1, "init other --from none", &["has no pictures"]);
}

#[test]
fn backs_whose_names_give_no_file_names_are_printed_as_text() {
    for [one, other] in [["#", "##"], ["A", "A+"]] {
        let scratch = Scratch::new();
        scratch.write("t.csv", format!("Name,Back\na,{one}\nb,{one}\nc,{other}\nd,{other}\n"));
        has(&scratch.ok("init deck --from t.csv"), &["Text on the back: `Back`"]);
        has(&Pdf::made_by(&scratch, "generate --project deck --compact --backs duplex").text(2), &[other]);
    }
}

#[test]
fn a_new_deck_names_its_icons_and_is_no_draft_on_a_press() {
    let scratch = Scratch::new();
    scratch.write("t.csv", "Name,Rules\nWolf,Gain two [fire] or [grit] and [see page 3].\n");
    has(&scratch.ok("init . --from t.csv"), &["Icons: for `grit` to be"]);
    has(&scratch.text("templates/layouts/front.toml"), &["else '#1f5fa8'"]);
    scratch.append("templates/layouts/front.toml", "[photo]\nimage = 'art/gone'\n");
    for (code, flags) in [(0, ""), (1, "--cmyk"), (0, "--cmyk --draft")] {
        scratch.says(code, &format!("generate {flags}"), &["missing art"]);
    }
    scratch.edit("deck", "format = 3", "format = 3\ncard = 'tarot'");
    scratch.says(1, "check", &["`card` is a print setting"]);
}

#[test]
fn a_key_that_is_added_at_the_end_of_the_file_is_sent_to_its_top() {
    let scratch = Scratch::new();
    scratch.write("cards.csv", "Name\nWolf\n");
    scratch.ok("init own --from cards.csv");
    scratch.ok("init game");
    for project in ["own", "game"] {
        scratch.append(&format!("{project}/templates/deck.toml"), "\ncredit = \"Me\"\n");
        scratch.says(1, &format!("check --project {project}"), &["unknown key `credit`", "to the top of the file"]);
    }
}
