//! Pictures for the web, print shops and Tabletop Simulator.

use image::imageops::crop_imm;
use serde_json::Value;

use crate::scratch::{Scratch, ink, patches};

#[test]
fn each_kind_has_its_size_its_dpi_and_a_clear_safe_zone() {
    let scratch = Scratch::new();
    for (kind, size, safe) in [("png", (750, 1050), 37), ("tgc", (825, 1125), 75), ("mpc", (822, 1122), 72)] {
        scratch.ok(&format!("export {kind} --expansion --only star-9 -o {kind}"));
        let (face, back) =
            (scratch.picture(&format!("{kind}/star-9.png")), scratch.picture(&format!("{kind}/back.png")));
        assert_eq!((face.dimensions(), back.dimensions()), (size, size));
        assert_eq!(ink(&face), ink(&crop_imm(&face, safe, safe, size.0 - 2 * safe, size.1 - 2 * safe).to_image()));
        assert!(ink(&crop_imm(&back, 0, 0, 10, size.1).to_image()) > 100_000, "the back's art runs to the edge");
        let file = std::io::Cursor::new(scratch.read(&format!("{kind}/star-9.png")));
        assert_eq!(png::Decoder::new(file).read_info().unwrap().info().pixel_dims.unwrap().xppu, 11811);
    }
    assert_eq!(scratch.names_in("png"), ["back.png", "deck.png", "hand.png", "star-9.png"]);
}

#[test]
fn odd_names_stay_inside_the_folder_and_other_files_stay() {
    let scratch = Scratch::project();
    scratch.edit("deck", "name = \"circle\"", "name = \"../a\"\nart = \"art/shapes/circle.png\"");
    scratch.edit("deck", "name = \"star\"", "name = \"..:a\"\nart = 'art\\shapes\\star.png'");
    std::fs::create_dir(scratch.path("out")).unwrap();
    scratch.write("out/notes.txt", "mine");
    scratch.ok("export mpc --only ../a-1,..:a-1 -o out");
    assert_eq!(scratch.names_in("out"), ["___a-1.png", "___a-1_2.png", "back.png", "notes.txt"]);
    assert_eq!(scratch.names_in("."), ["art", "out", "templates"]);
}

#[test]
fn tabletop_simulator_deals_every_card_from_its_own_cell() {
    let scratch = Scratch::project();
    let shapes: String =
        "abcd".chars().map(|name| format!("[[shape]]\nname = \"{name}\"\nart = \"art/shapes/circle.png\"\n")).collect();
    scratch.edit("deck", "[[color]]", &format!("{shapes}[[color]]"));
    scratch.ok("export tts --expansion -o tts --base-url https://example.com/cards");
    let (list, saved) =
        (scratch.json("cards --expansion"), serde_json::from_str::<Value>(&scratch.text("tts/deck.json")).unwrap());
    let deck = &saved["ObjectStates"][0];
    assert_eq!((deck["DeckIDs"].as_array().unwrap().len(), &deck["DeckIDs"][70]), (72, &200.into()));
    assert_eq!(deck["CustomDeck"]["2"]["FaceURL"], "https://example.com/cards/sheet2.png");
    let sheets = [scratch.picture("tts/sheet1.png"), scratch.picture("tts/sheet2.png")];
    for (object, card) in
        deck["ContainedObjects"].as_array().unwrap().iter().zip(list["cards"].as_array().unwrap()).step_by(7)
    {
        let id = object["CardID"].as_u64().unwrap() as u32;
        let (sheet, grid) = (&sheets[id as usize / 100 - 1], &deck["CustomDeck"][(id / 100).to_string()]);
        let [columns, rows] = ["NumWidth", "NumHeight"].map(|key| grid[key].as_u64().unwrap() as u32);
        assert!(
            columns <= 10 && rows <= 7 && sheet.width().max(sheet.height()) <= 4096 && sheet.width() % columns == 0
        );
        let (width, height) = (sheet.width() / columns, sheet.height() / rows);
        let cell = crop_imm(sheet, id % 100 % columns * width, id % 100 / columns * height, width, height).to_image();
        let color = list["colors"].as_array().unwrap().iter().find(|color| color["name"] == card["color"]).unwrap();
        assert_eq!(
            (&object["Nickname"], &card["number"]),
            (&card["id"], &patches(&cell, color["hex"].as_str().unwrap(), (width * width / 200) as usize).into())
        );
    }
    assert_eq!((&deck["DeckIDs"][69], &deck["CustomDeck"]["1"]["BackIsHidden"]), (&169.into(), &true.into()));
    assert_eq!(scratch.picture("tts/back.png").dimensions(), (750, 1050));
}
