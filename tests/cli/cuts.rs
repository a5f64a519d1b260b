//! Pieces that are no rectangles, boards and boxes, as they lie on paper and in pictures.

use image::RgbImage;
use imageproc::region_labelling::{Connectivity, connected_components};

use crate::components::game;
use crate::pdf::Pdf;
use crate::scratch::{Scratch, has};

/// A pixel is a fifth of a millimeter.
const DPI: f32 = 127.0;
const PIXELS_PER_MM: f32 = 5.0;
const FLAG: &str = "M0 0 H10 L6 4 L10 8 H3 V14 H0 Z";
const RED: &str = "background = 'red'\n";

fn pieces(keys: &str, front: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("templates/deck.toml", format!("format = 3\nkind = 'token'\nback = 'front'\n{keys}\n"));
    scratch.front(front);
    scratch
}

fn is_red(pixel: &image::Rgb<u8>) -> bool {
    pixel[0] > 200 && pixel[1] < 128
}

/// In square millimeters.
fn red_area(picture: &RgbImage) -> f32 {
    picture.pixels().filter(|pixel| is_red(pixel)).count() as f32 / PIXELS_PER_MM.powi(2)
}

/// The width and height of all that is red, in millimeters.
fn red_size(picture: &RgbImage) -> [f32; 2] {
    let red: Vec<[u32; 2]> =
        picture.enumerate_pixels().filter(|(.., pixel)| is_red(pixel)).map(|(x, y, _)| [x, y]).collect();
    let along = |axis: usize| red.iter().map(move |at| at[axis]);
    [0, 1].map(|axis| (along(axis).max().unwrap() - along(axis).min().unwrap() + 1) as f32 / PIXELS_PER_MM)
}

#[test]
fn bleed_follows_the_cut_however_the_piece_is_filled() {
    let disc =
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle cx='1' cy='1' r='1' fill='red'/></svg>";
    let fronts = [
        RED,
        "[a]\nshape = 'ellipse'\nfill = 'red'\n",
        "[a]\nshape = 'cut'\nfill = 'red'\n",
        "[a]\nimage = 'art/disc.svg'\n",
    ];
    for front in fronts {
        let scratch = pieces("cut = 'circle'\nsize = '19mm'", front);
        scratch.write("art/disc.svg", disc);
        for look in ["", "--compact"] {
            let page = Pdf::made_by(&scratch, &format!("generate --bleed 2mm --marks none {look}")).render(1, DPI);
            let (area, [width, height]) = (red_area(&page), red_size(&page));
            assert!(
                (area / 415.5 - 1.0).abs() < 0.02 && (width - 23.0).abs() < 0.5 && (height - 23.0).abs() < 0.5,
                "{front}{area}"
            );
        }
    }
    // A hex of 1,385.6 square millimeters has 138.6 of edge, along which the bleed runs and around whose corners it turns.
    let page =
        Pdf::made_by(&pieces("cut = 'hex'\nsize = '40mm'", RED), "generate --bleed 2mm --marks none").render(1, DPI);
    assert!((red_area(&page) / (1385.6 + 277.1 + 12.6) - 1.0).abs() < 0.02);
}

#[test]
fn two_hundred_and_forty_small_discs_fit_a_sheet_and_none_hides_another() {
    let scratch = pieces("cut = 'circle'\nsize = '16mm'\ncopies = 240", RED);
    let pdf = Pdf::made_by(&scratch, "generate --marks none");
    assert_eq!((pdf.pages(), pdf.images().len()), (1, 1));
    assert!((red_area(&pdf.render(1, DPI)) / (240.0 * 201.06) - 1.0).abs() < 0.02);
    let page = Pdf::made_by(&scratch, "generate --gap 1mm").render(1, DPI);
    let mask =
        image::GrayImage::from_fn(page.width(), page.height(), |x, y| [u8::from(is_red(page.get_pixel(x, y)))].into());
    assert!(*connected_components(&mask, Connectivity::Eight, [0].into()).iter().max().unwrap() >= 200);
}

#[test]
fn the_back_of_a_piece_that_is_not_symmetric_lies_right_behind_its_front() {
    // The share of the red pixels of `front` that are red in `behind` too.
    let agreement = |front: &RgbImage, behind: &RgbImage| {
        let pairs = || front.pixels().zip(behind.pixels()).filter(|(front, _)| is_red(front));
        pairs().filter(|(_, behind)| is_red(behind)).count() as f32 / pairs().count() as f32
    };
    let (sideways, upside_down) = (image::imageops::flip_horizontal, image::imageops::flip_vertical);
    for keys in
        [format!("cut = '{FLAG}'\nsize = '70x98mm'\ncopies = 8"), "cut = 'triangle'\nsize = '50mm'\ncopies = 7".into()]
    {
        let scratch = pieces(&keys, RED);
        let print = |flags: &str| Pdf::made_by(&scratch, &format!("generate --compact --marks none {flags}"));
        let (long, short, fold) =
            (print("--backs duplex"), print("--backs duplex --flip short"), print("--backs fold").render(1, DPI));
        assert!(agreement(&long.render(1, DPI), &sideways(&long.render(2, DPI))) > 0.98, "{keys}");
        assert!(agreement(&short.render(1, DPI), &upside_down(&short.render(2, DPI))) > 0.98, "{keys}");
        assert!(agreement(&fold, &sideways(&fold)).max(agreement(&fold, &upside_down(&fold))) > 0.98, "{keys}");
    }
}

#[test]
fn one_side_alone_has_marks_of_its_own() {
    let scratch = game();
    let print = |flags: &str| Pdf::made_by(&scratch, &format!("generate {flags}"));
    let (both, fronts, backs) = (print("--backs duplex"), print("--backs duplex --side fronts"), print("--side backs"));
    assert_eq!([fronts.pages(), backs.pages(), print("--backs duplex --side backs").pages()], [5, 1, 5]);
    assert_eq!((fronts.cards(1), backs.cards(1)), (both.cards(1), both.cards(2)));
    assert_eq!(backs.preference("Duplex"), "Simplex");
    has(&backs.text(1), &["sheet 1 of 5"]);
    let strokes = |pdf: &Pdf| {
        let content = pdf.document.get_and_decode_page_content(pdf.document.get_pages()[&1]).unwrap();
        content.operations.iter().filter(|operation| operation.operator == "S").count()
    };
    assert!(strokes(&backs) > 50 && strokes(&backs) == strokes(&fronts));
    scratch.says(1, "generate --side backs --component board", &["none of these pieces has a back"]);
}

#[test]
fn a_board_is_split_at_true_size_with_glue_strips_and_directions() {
    let scratch = pieces("size = '420x297mm'", RED);
    let pdf = Pdf::made_by(&scratch, "generate --backs duplex --marks none");
    assert_eq!(pdf.pages(), 8);
    // The sheets lie sideways. Those on the left and at the top run on for 5 mm.
    for (sheet, size) in [[153.5, 215.0], [153.5, 210.0], [148.5, 215.0], [148.5, 210.0]].into_iter().enumerate() {
        for page in [2 * sheet + 1, 2 * sheet + 2] {
            let found = red_size(&pdf.render(page, DPI));
            assert!((0..2).all(|axis| (found[axis] - size[axis]).abs() < 0.5), "{found:?} on page {page}");
        }
    }
    has(&pdf.text(1), &["under sheet 2", "under sheet 3", "sheet 1 of 4", "The map shows"]);
    has(&pdf.text(7), &["lay this edge on sheet 3", "lay this edge on sheet 2"]);
    let folded = Pdf::made_by(&scratch, "generate --backs fold --compact");
    assert_eq!(folded.pages(), 8);
    has(&folded.text(5), &["backs", "under sheet 6"]);
}

#[test]
fn cards_are_turned_in_format_3_and_format_2_says_how_to_fit_more() {
    let scratch = Scratch::deck("Name,Qty\nA,18\n", RED);
    scratch.append("templates/deck.toml", "size = 'mini'\n");
    has(&scratch.ok("generate"), &["2 pages", "--landscape would fit 18 on a sheet, not 16"]);
    scratch.edit("deck", "format = 2", "format = 3");
    let summary = scratch.ok("generate");
    assert!(summary.contains("1 page") && !summary.contains("--landscape"), "{summary}");
}

#[test]
fn there_is_a_box_for_each_size_of_card_and_it_fits_sleeves_and_thick_decks() {
    let scratch = Scratch::new();
    let components = "[component.a]\ncopies = 30\n[component.b]\ncopies = 20\n[component.c]\nsize = 'mini'\n[component.d]\nkind = 'token'\n";
    scratch.write("templates/deck.toml", format!("format = 3\n{components}[print]\ncompact = true\n"));
    scratch.front("# blank");
    scratch.write("templates/layouts/box.toml", RED);
    let without = Pdf::made_by(&scratch, "generate").pages();
    // The front and both sides are red, and so are the lid and the floor, which lie over the back.
    let is_near = |pdf: &Pdf, page: usize, [width, height, depth]: [f32; 3]| {
        let mut found = red_size(&pdf.render(page, DPI));
        let mut wanted = [2.0 * (width + depth), height + 2.0 * depth];
        found.sort_by(f32::total_cmp);
        wanted.sort_by(f32::total_cmp);
        assert!((0..2).all(|axis| (found[axis] - wanted[axis]).abs() < 1.0), "{found:?} is not {wanted:?}");
    };
    let plain = Pdf::made_by(&scratch, "generate --box");
    assert_eq!(plain.pages(), without + 2);
    has(&plain.text(without as u32 + 1), &["50 cards"]);
    is_near(&plain, without + 1, [65.5, 90.9, 18.5]);
    let sleeved = Pdf::made_by(&scratch, "generate --sleeve 66x91mm --thickness 0.5mm");
    is_near(&sleeved, without + 1, [68.0, 93.0, 27.0]);
    is_near(&sleeved, without + 2, [46.45, 65.5, 8.0]);
    let thick = Pdf::made_by(&scratch, "generate --component a,b --thickness 2mm");
    has(&thick.text(7), &["under sheet 8", "box", "First join the sheets", "fold along the dashed lines"]);
    scratch.says(1, "generate --sleeve 40x60mm", &["no card fits a sleeve of 40 × 60 mm", "--sleeve"]);
    scratch.says(0, "generate --box --component d", &["none of these pieces is a card"]);
}

#[test]
fn text_that_leaves_a_round_safe_zone_is_named() {
    let scratch = pieces("cut = 'circle'\nsize = '60mm'", "[t]\ntext = 'Hi'\nbox = { from = 'safe' }\n");
    scratch.says(0, "check", &["the text of `t` leaves the safe zone", "from = \"inside\""]);
    scratch.edit("layouts/front", "safe", "inside");
    scratch.ok("check");
}

#[test]
fn pictures_are_in_a_folder_for_each_component_and_transparent_outside_the_cut() {
    let scratch = game();
    scratch.ok("export png --dpi 127 --bleed 2mm -o out");
    assert_eq!(scratch.names_in("out"), ["board", "coins", "crew", "deck.png", "hand.png", "land"]);
    assert_eq!(scratch.names_in("out/coins"), ["back.png", "gold.png", "iron.png", "order.csv"]);
    assert_eq!(scratch.names_in("out/board"), ["board.png"]);
    let coin = image::open(scratch.path("out/coins/gold.png")).unwrap().into_rgba8();
    let opaque = coin.pixels().filter(|pixel| pixel[3] > 127).count() as f32 / PIXELS_PER_MM.powi(2);
    assert!(coin.dimensions() == (115, 115) && (opaque / 415.5 - 1.0).abs() < 0.01);
    assert!(!image::open(scratch.path("out/crew/miner.png")).unwrap().color().has_alpha());
}

#[test]
fn a_picture_that_is_drawn_in_strips_is_sharp_and_has_no_seams() {
    let scratch = pieces("cut = 'circle'\nsize = '20in'", "background = 'art/a.svg'\n");
    scratch.edit("deck", "back = 'front'", "back = false");
    let halves = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><path d='M0 0H1V2H0Z' fill='red'/></svg>";
    scratch.write("art/a.svg", halves);
    scratch.ok("export png -o out");
    let board = image::open(scratch.path("out/token.png")).unwrap().into_rgba8();
    assert_eq!((board.dimensions(), board.get_pixel(0, 0)[3]), ((6000, 6000), 0));
    assert!(
        (2..5998).all(|y| board.get_pixel(2999, y).0 == [255, 0, 0, 255] && board.get_pixel(3000, y).0 == [255; 4])
    );
}

#[test]
fn a_shop_gets_a_folder_for_what_it_makes_and_the_rest_is_named() {
    let scratch = game();
    scratch.says(
        0,
        "export tgc -o tgc",
        &["`board` is left out: we know no such size at The Game Crafter", "457.2x457.2mm"],
    );
    assert_eq!(scratch.names_in("tgc"), ["coins", "crew", "land"]);
    for (name, pixels, corner) in [
        ("crew/miner", (825, 1125), [255, 0, 0]),
        ("coins/iron", (300, 300), [0, 255, 0]),
        ("land/hill", (675, 600), [0, 0, 255]),
    ] {
        let picture = scratch.picture(&format!("tgc/{name}.png"));
        assert_eq!((picture.dimensions(), picture.get_pixel(0, 0).0), (pixels, corner), "{name}");
    }
    scratch.edit("deck", "cut = \"hex\"", "cut = \"hex-pointy\"");
    scratch.ok("export tgc --component land -o pointy");
    assert_eq!(scratch.picture("pointy/land/hill.png").dimensions(), (675, 600));
    for shop in ["mpc", "dtc"] {
        scratch.says(
            0,
            &format!("export {shop} -o {shop}"),
            &["`coins` is left out", "`land` is left out", "`board` is left out"],
        );
        assert_eq!(scratch.names_in(shop), ["crew"]);
        scratch.says(1, &format!("export {shop} --component coins -o none"), &["we know no such size"]);
    }
    assert_eq!(Pdf::open(&scratch, "dtc/crew/gold-coast.pdf").pages(), 6);
}

#[test]
fn the_tabletop_has_decks_tiles_bags_and_boards_side_by_side() {
    let scratch = game();
    scratch.append(
        "templates/deck.toml",
        &format!("[component.small]\nsize = 'mini'\ncopies = 2\n[component.flags]\nkind = 'token'\ncut = '{FLAG}'\n"),
    );
    scratch.ok("export tts --base-url https://example.com/x -o tts");
    let saved: serde_json::Value = serde_json::from_slice(&scratch.read("tts/deck.json")).unwrap();
    let objects = saved["ObjectStates"].as_array().unwrap();
    let named = |name: &str| objects.iter().filter(|object| object["Name"] == name).collect::<Vec<_>>();
    assert_eq!(["Custom_Board", "DeckCustom", "Bag", "Custom_Tile"].map(|name| named(name).len()), [1, 2, 2, 6]);
    let (coins, flags) =
        (named("Bag")[0]["ContainedObjects"].as_array().unwrap(), &named("Bag")[1]["ContainedObjects"]);
    assert_eq!((coins.len(), coins[0]["CustomImage"]["CustomTile"]["Type"].as_u64()), (20, Some(2)));
    assert_eq!(
        (flags[0]["Name"].as_str(), named("Custom_Tile")[0]["CustomImage"]["CustomTile"]["Type"].as_u64()),
        (Some("Custom_Token"), Some(1))
    );
    assert_eq!([0, 1].map(|deck| named("DeckCustom")[deck]["DeckIDs"][0].as_u64()), [Some(100), Some(200)]);
    let spots: std::collections::BTreeSet<String> = objects
        .iter()
        .map(|object| format!("{} {}", object["Transform"]["posX"], object["Transform"]["posZ"]))
        .collect();
    assert_eq!(spots.len(), 7);
    let text = scratch.text("tts/deck.json");
    has(&text, &["https://example.com/x/"]);
    for address in text.split("https://example.com/x/").skip(1) {
        let (width, height) = scratch.picture(&format!("tts/{}", address.split('"').next().unwrap())).dimensions();
        assert!(width.max(height) <= 4096);
    }
}
