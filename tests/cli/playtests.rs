//! Printing some of a game: `--since`, `--where` and `--only`.

use smackshapes::{ChangeReason, DealOptions, EarlierPrint, OpenOptions, PrintOptions, Project};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, checkout, has, sample};

const TABLE: &str = "Name,Cost,Qty,Note\nWolf,2,3,a\nBear,4,2,b\nOwl,1,1,c\n";
const FRONT: &str = "[name]\ntext = \"{{ name }} costs {{ cost }}\"\nbox = { left = 5, top = 5, width = 50, height = 20 }\n\
                     [version]\ntext = \"v{{ deck.version }}\"\nbox = { left = 5, top = 70, width = 50, height = 10 }\n";
const NOTHING: &str = "Nothing to print";

fn printed_game() -> Scratch {
    let scratch = Scratch::deck(TABLE, FRONT);
    scratch.write("templates/deck.toml", "format = 3\ntitle = \"Woods\"\nversion = \"1\"\ncards = \"cards.csv\"\ncopies = \"Qty\"\n[print]\ncompact = true\n");
    scratch.ok("generate -o old.pdf");
    scratch
}

fn since(scratch: &Scratch, flags: &str) -> Pdf {
    Pdf::made_by(scratch, &format!("generate --since old.pdf {flags}"))
}

#[track_caller]
fn assert_unchanged(scratch: &Scratch, flags: &str) {
    has(&scratch.ok(&format!("generate --since old.pdf -o none.pdf {flags}")), &[NOTHING]);
    assert!(!scratch.path("none.pdf").exists());
}

#[test]
fn a_cost_a_quantity_and_a_name_print_just_what_is_needed() {
    let scratch = printed_game();
    scratch.write("cards.csv", "Name,Cost,Qty,Note\nWolf,2,5,a\nBear,3,2,b\nEagle,1,1,c\n");
    let pdf = since(&scratch, "");
    let text = pdf.text(1);
    assert_eq!((pdf.pages(), pdf.cards(1).len()), (1, 5));
    assert_eq!(["Wolf costs 2", "Bear costs 3", "Eagle costs 1"].map(|card| text.matches(card).count()), [2, 2, 1]);
    has(&text, &["Take these out of the box:", "2 × Bear, the old one", "1 × Owl"]);
    let (print, take_out) = pdf.summary.split_once("Take out 3 pieces:").unwrap();
    has(print, &["Print 5 pieces:", "2 × Wolf", "more copies", "1 × Eagle", "new"]);
    has(take_out, &["2 × Bear", "changed", "1 × Owl", "no longer in the game"]);
    assert!(!take_out.contains("Wolf"));

    scratch.write("old.pdf", pdf.bytes);
    assert_unchanged(&scratch, "");
    scratch.write("cards.csv", "Name,Cost,Qty,Note\nWolf,2,4,a\nBear,3,2,b\nEagle,1,1,c\n");
    has(&scratch.ok("generate --since old.pdf"), &["Take out 1 piece:", "1 × Wolf", "fewer copies; keep 4", NOTHING]);
}

#[test]
fn paper_the_version_and_the_order_of_rows_are_no_change() {
    let scratch = printed_game();
    scratch.edit("deck", "version = \"1\"", "version = \"2\"");
    scratch.write("cards.csv", "Name,Cost,Qty,Note\r\nOwl,1,1,x\r\nBear,4,2,y\r\nWolf,2,3,z\r\n");
    for flags in ["", "--paper letter --dpi 100 --no-compact", "--bleed 2mm --marks silhouette"] {
        assert_unchanged(&scratch, flags);
    }
    scratch.says(0, "generate --since old.pdf --backs duplex", &["the earlier PDF has no backs"]);
    assert_eq!(since(&scratch, "--card bridge").cards(1).len(), 6);
    assert_eq!(since(&scratch, "--copies 2").cards(1).len(), 6);

    scratch.append(
        "templates/layouts/front.toml",
        "[place]\ntext = \"{{ position }}\"\nbox = { left = 5, top = 40, width = 50, height = 10 }\n",
    );
    scratch.ok("generate -o old.pdf");
    scratch.write("cards.csv", TABLE);
    assert_eq!(since(&scratch, "").cards(1).len(), 4);
}

#[test]
fn cards_without_names_are_known_by_their_look() {
    let scratch = Scratch::deck(
        "Titre\nLoup\nOurs\n",
        "[title]\ntext = \"{{ titre }}\"\nbox = { left = 5, top = 5, width = 50, height = 20 }\n",
    );
    scratch.ok("generate --compact -o old.pdf");
    scratch.write("cards.csv", "Titre\nAigle\nHibou\nLoup\n");
    let pdf = since(&scratch, "--compact");
    assert_eq!(pdf.cards(1).len(), 2);
    has(pdf.summary.split_once("Take out 1 piece:").unwrap().1, &["1 × Ours"]);
}

#[test]
fn namesakes_are_told_apart() {
    let scratch = printed_game();
    scratch.write("cards.csv", "Name,Cost,Qty\nWolf,2,3\nWolf,4,2\n");
    scratch.ok("generate -o old.pdf");
    scratch.write("cards.csv", "Name,Cost,Qty\nWolf,4,2\n");
    has(&scratch.ok("generate --since old.pdf"), &["3 × Wolf (cost: 2)  wolf  no longer in the game"]);
}

#[test]
fn changed_art_counts_and_a_changed_back_once_backs_are_printed() {
    let scratch = printed_game();
    let art = |color: &str| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='9' fill='{color}'/></svg>")
    };
    scratch.write("art/wolf.svg", art("red"));
    scratch.append(
        "templates/layouts/front.toml",
        "[art]\nwhen = \"name == 'Wolf'\"\nimage = \"art/wolf.svg\"\nbox = { left = 5, top = 30, width = 30, height = 30 }\n",
    );
    scratch.ok("generate --backs duplex -o old.pdf");
    scratch.write("art/wolf.svg", art("blue"));
    scratch.write("templates/layouts/back.toml", "background = \"navy\"\n");
    assert_eq!(since(&scratch, "--backs duplex").cards(2).len(), 6);
    let fronts = since(&scratch, "");
    assert_eq!(fronts.cards(1).len(), 3);
    // The other cards in the box still have their old backs.
    scratch.write("old.pdf", fronts.bytes);
    has(&scratch.exits(0, "generate --since old.pdf --backs duplex").0, &["Print 3 pieces", "2 × Bear", "1 × Owl"]);
}

#[test]
fn a_part_of_a_game_lists_only_itself_and_takes_nothing_else_out() {
    let scratch = printed_game();
    scratch.write("cards.csv", TABLE.replace("Bear,4", "Bear,5"));
    assert_unchanged(&scratch, "--only wolf");
    let part = since(&scratch, "--where cost>1");
    assert!(!part.summary.contains("Owl"));
    scratch.write("old.pdf", part.bytes);
    assert_unchanged(&scratch, "");
    scratch.ok("generate --only wolf:2,owl -o old.pdf");
    has(&since(&scratch, "").summary, &["Print 3 pieces", "1 × Wolf", "2 × Bear"]);
}

#[test]
fn a_long_list_to_take_out_gets_pages_of_its_own() {
    let scratch = printed_game();
    let rows =
        |name: &str, count: usize| (0..count).map(|number| format!("{name} {number},1,1,\n")).collect::<String>();
    scratch.write("cards.csv", format!("Name,Cost,Qty,Note\n{}", rows("Elk", 200)));
    scratch.ok("generate -o old.pdf");
    scratch.write("cards.csv", format!("Name,Cost,Qty,Note\n{}", rows("Fox", 9)));
    let pdf = since(&scratch, "");
    let text: String = (2..=pdf.pages() as u32).map(|page| pdf.text(page) + " ").collect();
    assert!((0..200).all(|number| text.contains(&format!("1 × Elk {number} "))), "{text}");
}

#[test]
fn the_usual_name_never_replaces_the_earlier_pdf() {
    let scratch = printed_game();
    scratch.ok("generate");
    for (cost, earlier, next) in [
        (5, "woods", "woods-changes"),
        (6, "woods-changes", "woods-changes-2"),
        (7, "woods-changes-2", "woods-changes-3"),
    ] {
        scratch.write("cards.csv", TABLE.replace("Bear,4", &format!("Bear,{cost}")));
        let path = format!("output/{earlier}.pdf");
        let before = scratch.read(&path);
        has(&scratch.ok(&format!("generate --since {path}")), &[&format!("{next}.pdf: 2 cards")]);
        assert!(scratch.read(&path) == before, "{path}");
    }
}

#[test]
fn a_pdf_without_a_list_or_a_damaged_one_is_refused() {
    let scratch = printed_game();
    let old = scratch.read("old.pdf");
    scratch.ok("calibrate -o other.pdf");
    scratch.write("half.pdf", &old[..old.len() / 2]);
    let with_list = |name: &str, list: &str| {
        let mut document = lopdf::Document::load_mem(&old).unwrap();
        let stream = document.add_object(lopdf::Stream::new(lopdf::Dictionary::new(), list.into()));
        document.catalog_mut().unwrap().set("SmackshapesPieces", stream);
        document.save(scratch.path(name)).unwrap();
    };
    with_list("newer.pdf", r#"{"format": 2}"#);
    with_list("odd.pdf", r#"{"format": 1, "title": "", "version": "", "pieces": [{"id": "a", "copies": -1}]}"#);
    for (file, words) in [
        ("other.pdf", "has no list of pieces"),
        ("half.pdf", "is damaged"),
        ("odd.pdf", "is damaged"),
        ("newer.pdf", "newer release"),
        ("cards.csv", "is not a PDF"),
        ("missing.pdf", "cannot read"),
    ] {
        scratch.says(1, &format!("generate --since {file} -o new.pdf"), &[file, words, "hint"]);
    }
    let mut seed = 1usize;
    for _ in 0..300 {
        let mut damaged = old.clone();
        for _ in 0..4 {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            damaged[(seed >> 33) % old.len()] = (seed >> 20) as u8;
        }
        assert!(EarlierPrint::from_pdf("old.pdf", &damaged).map_or(true, |earlier| earlier.version() == "1"));
    }
    scratch.write("templates/layouts/front.toml", "[name]\ntext = \"{{ name + 1 }}\"\n");
    scratch.says(1, "generate --since old.pdf -o new.pdf", &["front.toml"]);
}

/// A new release must not make a designer print an unchanged game again.
#[test]
fn a_frozen_pdf_still_lists_todays_pieces() {
    let game = Project::built_in(&OpenOptions::new()).unwrap().deal(&DealOptions::new().filter("number == 8")).unwrap();
    let earlier = EarlierPrint::from_pdf("old.pdf", &sample("../frozen/piece-list-1/game.pdf")).unwrap();
    assert_eq!(game.changes(&earlier, &PrintOptions::new().set("backs", "duplex")).unwrap().print, []);

    let earlier = EarlierPrint::from_pdf("old.pdf", &sample("../frozen/piece-list-1/table.pdf")).unwrap();
    let project = Project::open(checkout("tests/frozen/format-2-table"), &OpenOptions::new()).unwrap();
    let (deck, options) = (project.deal(&DealOptions::new()).unwrap(), PrintOptions::new().set("backs", "duplex"));
    let changes = deck.changes(&earlier, &options).unwrap();
    assert_eq!((changes.print, changes.take_out), (Vec::new(), Vec::new()));
    assert_eq!(deck.pdf(&options.clone().since(&earlier)).unwrap_err().problems()[0].code(), "nothing-changed");
    let more = deck.changes(&earlier, &options.copies(2)).unwrap().print;
    assert!(!more.is_empty() && more.iter().all(|change| change.reason == ChangeReason::Quantity));
}

#[test]
fn only_takes_a_number_of_copies_and_an_exact_id_wins() {
    let scratch = printed_game();
    let count = |only: &str| Pdf::made_by(&scratch, &format!("generate --only {only}")).cards(1).len();
    assert_eq!(["wolf", "wolf:1", "owl:4", "wolf:1,bear", "owl:2,owl:1"].map(count), [3, 1, 4, 3, 3]);
    scratch.says(1, "generate --only wolf:0", &["`wolf:0` does not say how many", "wolf:2"]);
    scratch.says(1, "generate --only wolff:2", &["no card `wolff`", "did you mean `wolf`"]);
    scratch.ok("export png --only bear:7 --dpi 72 -o faces");
    has(&scratch.text("faces/order.csv"), &["bear.png,back.png,7"]);
    scratch.write("cards.csv", "Id,Name,Cost,Qty\na,A,1,1\na:2,B,1,5\n");
    assert_eq!(["a:2", "a:3", "a:2:4"].map(count), [5, 3, 4]);
}

#[test]
fn where_keeps_rows_as_they_are_in_the_whole_game() {
    let scratch = printed_game();
    scratch.front("[name]\ntext = \"{{ name }} {{ position }} of {{ deck.count }}\"\nbox = { left = 5, top = 5, width = 50, height = 20 }\n");
    let pdf = Pdf::made_by(&scratch, "generate --where cost<2");
    assert_eq!(pdf.cards(1).len(), 1);
    has(&pdf.text(1), &["Owl 3 of 3"]);
    assert_eq!(scratch.json("cards --where cost>1")["cards"].as_array().unwrap().len(), 2);
    scratch.says(1, "cards --where cots>1", &["no piece has a field `cots`", "did you mean `cost`"]);
    scratch.says(1, "cards --where cost>9", &["is true of no piece", "--where"]);
    scratch.says(1, "cards --where cost=2", &["two signs"]);

    let isles = Scratch::copy_of("examples/lantern-isles");
    let cards = isles.json("cards --where cost+1>5");
    assert_eq!(
        cards["cards"].as_array().unwrap().iter().map(|card| &card["id"]).collect::<Vec<_>>(),
        ["walrus-captain"]
    );
    let game = Scratch::new();
    assert_eq!(game.json("cards --expansion --where shape=='star'")["cards"].as_array().unwrap().len(), 9);
    assert_eq!(Pdf::made_by(&game, "generate --compact --where id=='star-1'").pages(), 2);
}
