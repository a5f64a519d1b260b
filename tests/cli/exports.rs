//! Pictures for the web, print shops and Tabletop Simulator.

use image::imageops::crop_imm;
use serde_json::Value;

use crate::pdf::Pdf;
use crate::scratch::{Scratch, color_at, has, ink, patches};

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
    assert_eq!(scratch.names_in("out"), ["___a-1.png", "___a-1_2.png", "back.png", "notes.txt", "order.csv"]);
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
    let address = deck["CustomDeck"]["2"]["FaceURL"].as_str().unwrap();
    let name = address.strip_prefix("https://example.com/cards/").unwrap();
    assert!(name.starts_with("sheet2-") && scratch.path(&format!("tts/{name}")).exists(), "{address}");
    let sheets = [scratch.upload("tts", "sheet1"), scratch.upload("tts", "sheet2")];
    assert_eq!([&deck["ContainedObjects"], &list["cards"]].map(|cards| cards.as_array().unwrap().len()), [72, 72]);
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
    assert_eq!(scratch.upload("tts", "back").dimensions(), (750, 1050));
}

#[test]
fn every_kind_takes_the_decks_size_or_another() {
    let scratch = Scratch::deck("name\nA\n", "background = \"navy\"");
    scratch.append("templates/deck.toml", "size = \"tarot\"\n");
    for (line, size) in [
        ("tgc", (900, 1500)),
        ("mpc", (897, 1497)),
        ("png", (825, 1425)),
        ("tgc --card bridge", (750, 1125)),
        ("tgc --card 2.5x1.75in", (600, 825)),
        ("mpc --card 63x88mm", (816, 1110)),
        ("mpc --card 3.5x3.5in", (1122, 1122)),
        ("png --card 2x3in --dpi 100 --bleed 0.1in", (220, 320)),
    ] {
        scratch.ok(&format!("export {line} -o out"));
        let (face, back) = (scratch.picture("out/a.png"), scratch.picture("out/back.png"));
        assert_eq!((face.dimensions(), back.dimensions(), face.get_pixel(0, 0).0), (size, size, [0, 0, 128]), "{line}");
    }
    assert_eq!(color_at(&scratch.picture("out/deck.png"), 0.0, 0.0), [226; 3]);
    assert_eq!(scratch.text("out/order.csv").lines().last(), Some("a.png,back.png,1"));
    scratch.ok("export tts --card 400x200mm -o tts");
    for picture in ["back", "sheet1"].map(|name| scratch.upload("tts", name)) {
        assert!(picture.width() <= 4096 && picture.width().abs_diff(2 * picture.height()) <= 2);
    }
    scratch.says(
        1,
        "export tgc --card 59x86mm -o no",
        &["we know no such size at The Game Crafter: a card of 59 × 86 mm", "poker, 63x88mm, bridge"],
    );
    for flags in ["tgc --dpi 600", "mpc --bleed 1mm", "png --ink-limit 200", "kit --rules-cards", "kit --ink-friendly"]
    {
        scratch.says(2, &format!("export {flags} -o no"), &["is only for `export "]);
    }
    scratch.says(1, "export tgc --rules-cards -o no", &["no rules of its own"]);
    assert!(!scratch.path("no").exists());
}

#[test]
fn the_rules_go_on_cards_inside_the_safe_zone() {
    let scratch = Scratch::new();
    for (flags, cards) in [("", 2), ("--expansion", 3), ("--expansion --card mini --lang de", 5)] {
        scratch.ok(&format!("export tgc --only star-1 --rules-cards {flags} -o out"));
        let order = scratch.text("out/order.csv");
        has(&order, &["star-1.png,back.png,1", "rules-card-1.png,rules-card-1-back.png,1"]);
        assert_eq!(order.lines().count(), 2 + cards, "{flags}");
        for name in order.split([',', '\n']).filter(|name| name.starts_with("rules")) {
            let side = scratch.picture(&format!("out/{name}"));
            let safe = crop_imm(&side, 75, 75, side.width() - 150, side.height() - 150).to_image();
            assert!(ink(&side) == ink(&safe) && ink(&safe) > 1_000_000, "{name}");
        }
    }
    scratch.says(1, "export png --rules-cards --card 30x50mm -o no", &["rules do not fit"]);
}

#[test]
fn a_kit_is_a_zip_of_pdfs_and_a_cover() {
    let scratch = Scratch::new();
    scratch.ok("export kit --lang nl -o kit");
    assert_eq!(scratch.names_in("kit"), ["cover.png", "smackshapes.zip"]);
    let cover = scratch.picture("kit/cover.png");
    assert_eq!(cover.dimensions(), (630, 500));
    assert!(crop_imm(&cover, 0, 20, 630, 100).to_image().pixels().filter(|pixel| pixel[0] < 60).count() > 5000);
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(scratch.read("kit/smackshapes.zip"))).unwrap();
    assert_eq!(zip.len(), 4);
    for (name, flags) in [("a4", ""), ("letter", "--paper letter"), ("a4-ink-friendly", "--ink-friendly")] {
        let mut bytes = Vec::new();
        std::io::copy(&mut zip.by_name(&format!("smackshapes-{name}.pdf")).unwrap(), &mut bytes).unwrap();
        assert!(bytes == Pdf::made_by(&scratch, &format!("generate --lang nl {flags}")).bytes, "{name}");
    }
    scratch.ok("export kit --lang nl -o again");
    assert!(scratch.read("again/smackshapes.zip") == scratch.read("kit/smackshapes.zip"));

    let own = Scratch::deck("name\nA\n", "background = \"navy\"");
    own.append("templates/deck.toml", "title = \"../Moss & Ember\"\n");
    own.says(0, "export kit -o kit", &["so the kit has no such PDFs"]);
    assert_eq!(own.names_in("kit"), ["cover.png", "moss-ember.zip"]);
}

#[test]
fn a_wide_cards_two_tops_lie_on_one_edge() {
    let top = "[top]\nbox = { top = 0, height = 10 }\nfill = \"black\"";
    let scratch = Scratch::deck("name\nA\n", top);
    scratch.write("templates/layouts/back.toml", top);
    scratch.ok("export tgc --card 88.9x63.5mm -o .");
    // Seen from behind, the card's right edge is on the left.
    assert_eq!(
        [color_at(&scratch.picture("a.png"), 66.0, 40.0), color_at(&scratch.picture("back.png"), 4.0, 40.0)],
        [[0; 3]; 2]
    );
    scratch.says(2, "export dtc -o -", &["cannot go to standard output"]);
}
