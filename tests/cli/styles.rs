//! First decks in each style, from tables that differ as real ones do.

use image::RgbImage;

use crate::pdf::Pdf;
use crate::scratch::{Scratch, checkout, difference, files_under, has, ink, sample};

const STYLES: [&str; 4] = ["classic", "pencil", "ink-saver", "bold"];
const MORE_PIECES: &str = "
[component.goods]
kind = 'token'
cut = 'circle'
size = '19mm'
deal = [{ combine = { name = ['wood', 'mystery'] } }]
[component.land]
kind = 'tile'
cut = 'hex'
size = '45mm'
deal = [{ combine = { name = ['mountain'] } }]
";

/// A project in the scratch folder itself, with what `init` said.
fn started(table: &str, style: &str) -> (Scratch, String) {
    let scratch = Scratch::new();
    scratch.write(table, sample(&format!("starters/{table}")));
    let notes = scratch.ok(&format!("init . --from {table} --style {style}"));
    (scratch, notes)
}

fn first_sheet(scratch: &Scratch) -> String {
    scratch.exits(0, "generate --dpi 72 -o a.pdf");
    Pdf::open(scratch, "a.pdf").text(1)
}

/// The tallest band without a sharp edge in the middle of a card, as a share of its height.
fn emptiest_band(card: &RgbImage) -> f32 {
    let middle = card.width() / 5..card.width() * 4 / 5;
    let has_edge = |y: u32| {
        middle.clone().any(|x| (0..3).any(|i| card.get_pixel(x, y)[i].abs_diff(card.get_pixel(x + 1, y)[i]) > 40))
    };
    let rows: Vec<bool> = (0..card.height()).map(has_edge).collect();
    rows.split(|&has_edge| has_edge).map(<[bool]>::len).max().unwrap() as f32 / card.height() as f32
}

#[test]
fn each_table_prints_in_each_style_without_a_warning_or_an_empty_band() {
    let tables = files_under(&checkout("tests/samples/starters"));
    assert!(tables.len() >= 12);
    for ((table, _), style) in tables.iter().flat_map(|table| STYLES.map(|style| (table, style))) {
        let (scratch, _) = started(table, style);
        // One quantity in this table is odd on purpose.
        if table == "deck-builder.csv" {
            scratch.write(table, scratch.text(table).replace("some", "1"));
        }
        has(&scratch.ok("check"), &["no errors, 0 warnings"]);
        scratch.ok("export png --dpi 72 -o png");
        let is_face = |path: &String| {
            path.ends_with(".png") && !["back", "deck.", "hand."].iter().any(|word| path.contains(word))
        };
        let faces = files_under(&scratch.path("png")).into_iter().map(|(path, _)| path).filter(is_face);
        let mut bands: Vec<f32> = faces.map(|path| emptiest_band(&scratch.picture(&format!("png/{path}")))).collect();
        bands.sort_by(f32::total_cmp);
        assert!(bands[bands.len() / 2] < 0.25, "{table} in {style}: {bands:?}");
    }
}

#[test]
fn each_style_differs_and_has_a_box_a_token_a_tile_and_a_rulebook() {
    let faces = STYLES.map(|style| {
        let (scratch, _) = started("units.csv", style);
        let face = scratch.face("row-2");
        let deck = scratch.text("templates/deck.toml").replace("\nsize =", "\n[component.cards]\nsize =");
        let (head, rest) = deck.split_once("# [rulebook]").unwrap();
        let (rulebook, print) = rest.split_once("\n\n").unwrap();
        scratch.write(
            "templates/deck.toml",
            format!("{head}[rulebook]{}\n{print}{MORE_PIECES}", rulebook.replace("\n# ", "\n")),
        );
        for flags in ["--backs duplex --box --bleed 2mm", "--ink-friendly"] {
            let pdf = Pdf::made_by(&scratch, &format!("generate --no-draft --dpi 72 {flags}"));
            has(&pdf.text(1), &["9 pieces"]);
        }
        face
    });
    for (place, face) in faces.iter().enumerate() {
        assert!(faces[..place].iter().all(|other| difference(face, other) > 15.0), "{}", STYLES[place]);
    }
    assert!(faces.iter().all(|face| ink(face) >= ink(&faces[2])) && ink(&faces[2]) * 4 < ink(&faces[0]));
}

#[test]
fn headers_are_known_in_other_languages() {
    let (_, notes) = started("german.csv", "classic");
    has(&notes, &["Title: `Titel`", "Type and color: `Art`", "Cost: `Kosten`", "Points: `Siegpunkte`", "14 cards"]);
    let (scratch, notes) = started("french.csv", "classic");
    has(&notes, &["Title: `Titre`", "Cost: `Coût`", "Copies: `Nombre`", "Back layout: `Verso`", "10 cards"]);
    has(&scratch.text("templates/deck.toml"), &["Pain = { icon = \"bread\" }", "Chouette = { icon = \"owl\" }"]);
}

#[test]
fn bookkeeping_stays_off_and_an_odd_quantity_is_named() {
    let (scratch, notes) = started("deck-builder.csv", "classic");
    has(&notes, &["as bookkeeping: `ID`, `Status`, `Art file`", "Odd in `Qty`: `some` in row 6", "16 cards"]);
    let printed = first_sheet(&scratch);
    has(&printed, &["Copper"]);
    assert!(["C01", "final", "psd"].iter().all(|word| !printed.contains(word)), "{printed}");
    scratch.says(0, "generate", &["`some` is not a number of copies"]);
}

#[test]
fn a_pictogram_is_chosen_in_the_project_and_can_be_changed() {
    let (scratch, _) = started("events.csv", "ink-saver");
    let before = scratch.face("good-harvest");
    scratch.edit("deck", "\"Good Harvest\" = { icon = \"wheat\" }", "\"Good Harvest\" = { icon = \"tractor\" }");
    assert!(scratch.face("good-harvest") != before);
}

#[test]
fn a_table_without_a_header_keeps_its_first_row() {
    let (scratch, notes) = started("no-header.csv", "bold");
    has(&notes, &["No header: 6 rows", "6 cards"]);
    let printed = first_sheet(&scratch);
    assert!(printed.contains("Wolf") && !printed.contains("Column"), "{printed}");
}

#[test]
fn each_sheet_of_pieces_is_a_component() {
    let (scratch, notes) = started("several-sheets.xlsx", "pencil");
    has(&notes, &["component `heroes`", "component `spells`", "not used: `Read me`", "38 cards"]);
    has(
        &scratch.text("templates/deck.toml"),
        &["[component.tokens]\nkind = \"token\"", "[component.map-tiles]\nkind = \"tile\""],
    );
}

#[test]
fn headers_are_printed_as_words_and_answers_go_on_the_back() {
    has(&first_sheet(&started("units.csv", "classic").0), &["Bonus 1 type: anti-air", "Move speed", "Flying"]);
    let pdf = Pdf::made_by(&started("trivia.csv", "bold").0, "generate --dpi 72");
    assert!(!pdf.text(1).contains("Danube") && pdf.text(2).contains("Danube"));
}

/// What `init` says of a table, and the text of its first sheet.
fn tried(table: &str) -> (String, String) {
    let scratch = Scratch::new();
    scratch.write("t.csv", table);
    scratch.save("ship.png", &RgbImage::new(900, 900));
    (scratch.ok("init deck --from t.csv"), Pdf::made_by(&scratch, "generate --project deck --dpi 72").text(1))
}

#[test]
fn choices_are_one_list_and_the_right_one_is_on_the_back() {
    let (notes, printed) = tried("Question,Option A,Option B,Option C,Correct\nWhich is a fish?,Whale,Pike,Seal,B\n");
    has(&notes, &["Text on the back: `Correct`"]);
    has(&printed, &["Which is a fish? A: Whale B: Pike C: Seal"]);
}

#[test]
fn a_cost_in_words_stays_whole_and_a_picture_on_the_web_stops_nothing() {
    let (notes, printed) =
        tried("Name,Mana Cost,Art\nSloop,\"$1,500,000\",ship\nRaft,2W 1S,https://example.org/raft.png\n");
    has(&notes, &["Cost: `Mana Cost`", "Not found: `https://example.org/raft.png`"]);
    has(&printed, &["$1,500,000", "Raft"]);
}
