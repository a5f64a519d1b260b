//! The example decks.

use crate::pdf::Pdf;
use crate::scratch::{Scratch, difference, has, patches};

fn example(name: &str) -> Scratch {
    let scratch = Scratch::copy_of(&format!("examples/{name}"));
    has(&scratch.ok("check"), &["no errors, 0 warnings"]);
    scratch.ok("export png --ink-friendly -o light");
    scratch.ok("export png -o out");
    scratch
}

#[test]
fn the_prototype_has_quantities_icons_and_two_backs() {
    let scratch = example("moss-and-ember");
    let pdf = Pdf::made_by(&scratch, "generate");
    has(&pdf.summary, &["18 cards", "4 pages"]);
    assert_eq!(pdf.text(1).matches("Cinder Fox").count(), 3);
    has(&pdf.text(4), &["Creatures", "Spells"]);
    // Five hearts, and one more in its text.
    assert_eq!(patches(&scratch.picture("out/old-pond-toad.png"), "#c62d45", 200), 6);
}

#[test]
fn playing_cards_have_their_pips_and_turned_corners() {
    let scratch = example("playing-cards");
    assert_eq!(scratch.json("cards")["cards"].as_array().unwrap().len(), 54);
    for (suit, color) in [("hearts", "#c1272d"), ("spades", "#16161d")] {
        for rank in 2..=10 {
            assert_eq!(patches(&scratch.picture(&format!("out/{suit}-{rank}.png")), color, 5000), rank);
        }
    }
    for id in ["clubs-10", "diamonds-k", "red"] {
        let card = scratch.picture(&format!("out/{id}.png"));
        let corner = |card: &image::RgbImage| image::imageops::crop_imm(card, 0, 0, 140, 200).to_image();
        let blank = image::RgbImage::from_pixel(140, 200, [255; 3].into());
        assert!(
            difference(&corner(&card), &corner(&image::imageops::rotate180(&card))) * 5.0
                < difference(&corner(&card), &blank),
            "{id}"
        );
    }
}

#[test]
fn the_first_smackshapes_shows_the_colors_that_were_dealt() {
    let scratch = example("first-smackshapes");
    let cards = scratch.json("cards")["cards"].as_array().unwrap().clone();
    assert_eq!((cards.len(), cards.iter().filter(|card| card["rule"].is_string()).count()), (36, 8));
    for card in cards.iter().step_by(5) {
        let picture = scratch.picture(&format!("out/{}.png", card["id"].as_str().unwrap()));
        for (name, hex) in [("red", "#e5341b"), ("blue", "#1a6fd8")] {
            assert_eq!(
                patches(&picture, hex, 1000),
                card["colors"].as_array().unwrap().iter().filter(|color| *color == name).count()
            );
        }
    }
}

#[test]
fn the_box_game_is_one_pdf_and_its_tiles_and_tokens_share_a_sheet() {
    let scratch = Scratch::copy_of("examples/lantern-isles");
    has(&scratch.ok("check"), &["no errors, 0 warnings"]);
    for paper in ["a4", "letter"] {
        let pdf = Pdf::made_by(&scratch, &format!("generate --paper {paper} --dpi 72 --no-rules"));
        has(&pdf.summary, &["85 pieces"]);
        let shared = (1..=pdf.pages() as u32).find(|&page| pdf.text(page).contains("islands, tokens")).unwrap();
        assert!(pdf.pages() <= 7 && pdf.cards(shared).len() >= 48, "{paper}");
        let rules = Pdf::made_by(&scratch, &format!("generate --paper {paper} --dpi 72 --component rulebook"));
        assert_eq!(rules.pages(), 2, "{paper}");
        has(&rules.text(1), &["18 crew cards", "36 tokens"]);
    }
}
