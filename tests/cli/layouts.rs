//! The layout language.

use serde_json::Value;

use crate::pdf::Pdf;
use crate::running::{Running, http};
use crate::scratch::{Scratch, color_at, difference, has, patches};

const TABLE: &str = "name,cost,rules\nAnt,1,Small.\nBee,,Stings.\nCat,X,Purrs.\n";
const RED: [u8; 3] = [255, 0, 0];
const WHITE: [u8; 3] = [255; 3];
const SAFE_BOX: &str = "box = { left = 5, right = 5, top = 5, height = 10 }";

/// The fenced samples of a part of the manual, each with the file that its first line names.
fn samples(part: &str) -> Vec<(&str, &str)> {
    let blocks = part.split("```").skip(1).step_by(2);
    blocks.map(|block| block.split_once("\n# ").unwrap().1.split_once('\n').unwrap()).collect()
}

#[test]
fn every_sample_in_the_manual_runs_and_changes_a_card() {
    let game = include_str!("../../docs/art.md").split("\n## ").find(|step| step.starts_with("5. ")).unwrap();
    let own = include_str!("../../docs/layouts.md");
    let scratch = Scratch::project();
    let [(file, corner)] = samples(game)[..] else { panic!("this step has one sample") };
    assert_eq!(corner.lines().count(), 4);
    scratch.append(file, corner);
    let pdf = Pdf::made_by(&scratch, "generate --compact --no-rules --only star-2,circle-8,square-6");
    assert!(["8", "6", "2"].iter().all(|number| pdf.text(1).split(' ').any(|word| word == *number)), "{}", pdf.text(1));

    let (scratch, mut before) = (Scratch::new(), Vec::new());
    for (file, text) in samples(own) {
        scratch.append(file, text);
        if file.contains("layouts") {
            let pdf = Pdf::made_by(&scratch, "generate --compact --backs duplex");
            assert!(pdf.bytes != before, "{text}");
            before = pdf.bytes;
        }
    }
    let pdf = Pdf::open(&scratch, "made.pdf");
    has(&pdf.text(1), &["Wolf 2 BEAST Pack. It has +1", "Frost SPELL Tap any card."]);
    assert_eq!(pdf.text(2), "beast spell");
    assert_eq!(patches(&scratch.face("wolf"), "#ffffff", 1500), 5);
}

#[test]
fn pixels_and_compact_pdfs_show_the_same() {
    let scratch = Scratch::copy_of("tests/frozen/format-2");
    for id in ["cinder-fox", "owl-3"] {
        // At this size, the paper has whole pixels and the card lies on them.
        let line = format!("generate --only {id} --paper 2.5x3.5in --margin 0 --marks none");
        let [pixels, compact] = ["", "--compact"].map(|flag| {
            scratch.exits(0, &format!("{line} {flag} -o a.pdf"));
            Pdf::open(&scratch, "a.pdf").render(1, 300.0)
        });
        let small = |picture| image::imageops::thumbnail(picture, 125, 175);
        let worst = small(&pixels).iter().zip(small(&compact).iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(
            difference(&pixels, &compact) < 2.0 && worst < 48,
            "{id}: {} and {worst}",
            difference(&pixels, &compact)
        );
    }
}

#[test]
fn a_mistake_is_reported_once_with_its_line_and_a_hint() {
    let scratch = Scratch::deck(TABLE, "");
    for (line, words) in [
        ("text = \"{{ nmae }}\"", &["`nmae`", "did you mean `name`"][..]),
        ("colour = \"red\"", &["`colour`", "`color`"]),
        ("fill = \"rde\"", &["`rde` is not a color", "did you mean `red`"]),
        ("text = \"{{ name \"", &["`{{` is not closed"]),
        ("text = \"{{ name | shout }}\"", &["unknown filter `shout`"]),
        ("text = \"{% for a in name %}\"", &["{% %} cannot be used"]),
        ("when = \"cost >\"", &["`cost >` is not an expression"]),
        ("when = \"{{ name }} == 'Ant'\"", &["when = \"type == 'spell'\""]),
        ("text = \"{{ Rules Text }}\"", &["`rules_text`"]),
        ("box = { left = \"far\" }", &["`far`"]),
        ("like = \"nothing\"", &["`nothing`"]),
        ("image = \"art/gone\"", &["missing art", "on the card ant, and 2 more"]),
        ("image = \"../secret.png\"", &["not a path inside the project"]),
        ("when = \"cost > 0\"", &["row 4, column B (cost)", "on the card cat"]),
        ("fill = \"{{ rules }}\"", &["column C (rules)", "is not a color"]),
    ] {
        scratch.front(&format!("# A card\n[part]\n{line}\n"));
        let errors = scratch.exits(1, "check").1;
        has(&errors, &[words, &["templates/layouts/front.toml:3:", "hint: "]].concat());
        assert!(errors.matches("front.toml:3:").count() == 1 || line.contains("rules"), "{errors}");
    }
}

#[test]
fn loops_and_nesting_are_refused_past_their_limits() {
    let scratch = Scratch::deck(TABLE, "");
    let looped = |name: &str| format!("[{name}]\neach = \"range(1000)\"\n");
    for (layout, words) in [
        ("[a]\neach = \"range(1001)\"\nb.fill = \"red\"".into(), "over the limit of 1000\n"),
        (["a", "a.b", "a.b.c", "a.b.c.d"].map(looped).concat() + "e.fill = \"red\"", "limit of 5000 elements"),
        ("[a.a.a.a.a.a.a.a.a]\nfill = \"red\"".into(), "the limit is 8 elements"),
        (
            "[a]\neach = \"range(101)\"\narrange = \"scatter\"\nb.fill = \"red\"".into(),
            "limit of 100 for slots or a scatter",
        ),
        ("[a]\ntext = \"{{ name * 99999999 }}\"".into(), "limit for its work\n --> templates/layouts/front.toml:2:"),
        ("[a]\nlike = \"b\"\n[b]\nlike = \"a\"".into(), "leads back to this element"),
        ("extends = \"front\"".into(), "in a circle, or past the limit of 8\n --> templates/layouts/front.toml:1:"),
    ] {
        scratch.front(&layout);
        scratch.says(1, "generate", &[words, "front.toml:", "hint: "]);
    }
}

#[test]
fn a_blank_cell_leaves_its_element_out_and_is_not_ordered() {
    let scratch = Scratch::deck("name,cost\nAnt,1\nBee,\n", "");
    for keys in [
        "text = \"Cost: {{ cost }}\"",
        "when = \"cost > 0 or cost < 0 or cost <= 0\"",
        "each = \"range(cost)\"\ndot.fill = \"red\"",
    ] {
        let fill = if keys.contains("fill") { "" } else { "fill = \"red\"" };
        scratch.front(&format!("[part]\n{SAFE_BOX}\n{fill}\n{keys}"));
        assert_eq!(["ant", "bee"].map(|id| color_at(&scratch.face(id), 55.0, 12.0)), [RED, WHITE], "{keys}");
    }
}

#[test]
fn a_draft_marks_what_otherwise_is_an_error() {
    let table = format!("name,rules,art\nAnt,{},\nBee,Buzz,gone\nCat,猫,\nDog,Fine,\n", "word ".repeat(200));
    let scratch = Scratch::deck(
        &table,
        &format!("[rules]\ntext = \"{{{{ rules }}}}\"\n{SAFE_BOX}\n[art]\nimage = \"art/{{{{ art }}}}\""),
    );
    let words = [
        "row 2, column B (rules): this text does not fit `rules` at 6 points",
        "row 3, column C (art): missing art",
        "U+732B",
    ];
    scratch.says(1, "generate", &words);
    scratch.says(0, "export png --draft -o out", &words);
    let is_marked = |id: &str| patches(&scratch.picture(&format!("out/{id}.png")), "#e6007e", 10) > 10;
    assert_eq!(["ant", "bee", "cat", "dog"].map(is_marked), [true, true, true, false]);
    scratch.append("templates/deck.toml", "[print]\ndraft = true\n");
    scratch.exits(0, "generate");
    scratch.says(1, "generate --no-draft", &words);
    scratch.says(1, "export tgc -o shop", &words);
}

#[test]
fn check_warns_of_the_safe_zone_and_of_small_pictures() {
    let scratch = Scratch::deck(TABLE, "[art]\nimage = \"art/small\"\n[name]\ntext = \"{{ name }}\"");
    scratch.save("art/small.png", &image::RgbImage::new(100, 140));
    scratch.says(
        0,
        "check",
        &["the text of `name` leaves the safe zone", "small.png is too small for 300 dpi", "750 × 1050"],
    );
}

#[test]
fn likely_slips_get_a_warning() {
    let scratch =
        Scratch::deck(TABLE, &format!("[name]\ntext = \"{{name}}\"\n{SAFE_BOX}\n[background]\nfill = \"red\""));
    scratch.append("templates/deck.toml", "[[deal]]\nspread = { name = \"1..10\" }\n");
    scratch.says(0, "check", &["`{name}` is printed as it is", "`background` is drawn over", "`1..10` is one value"]);
    scratch.front(&format!("[rules]\ntext = \"{{{{ rules }}}}\"\n{SAFE_BOX}"));
    scratch.says(0, "check", &["every field that the layout `front` reads is blank", "on the card 1-10"]);
}

#[test]
fn an_empty_layout_gets_a_warning_unless_a_comment_says_that_it_is_meant() {
    Scratch::deck("name\nAnt\n", " \r\n").says(0, "generate", &["front.toml is empty, so it draws nothing", "# blank"]);
    has(&Scratch::deck("name\nAnt\n", "# blank\n").ok("check"), &["no errors, 0 warnings"]);
}

#[test]
fn what_touches_the_edge_runs_into_the_bleed() {
    let front = "[band]\nfill = \"red\"\nbox = { top = 0, height = 10 }\n[inner]\nfill = \"red\"\nbox = { left = 1, top = 20, width = 5, height = 5 }\n\
        [art]\nimage = \"art/wide\"\nfit = \"cover\"\nbox = { bottom = 0, height = 25.4 }";
    let scratch = Scratch::deck(TABLE, front);
    scratch
        .save("art/wide.png", &image::RgbImage::from_fn(750, 300, |x, _| [0, 0, if x < 20 { 255 } else { 0 }].into()));
    scratch.ok("export tgc -o out");
    let card = scratch.picture("out/ant.png");
    let colors = [(0.1, 0.1), (69.7, 5.0), (1.0, 25.0), (2.5, 95.0), (0.5, 95.0)].map(|(x, y)| color_at(&card, x, y));
    assert_eq!(colors, [RED, RED, WHITE, [0, 0, 255], [0; 3]]);
}

#[test]
fn on_another_card_lengths_scale_and_boxes_keep_to_their_edges() {
    let scratch = Scratch::deck(
        TABLE,
        "size = \"50x100mm\"\n[dot]\nfill = \"red\"\nbox = { right = 5, bottom = 5, width = 10, height = 10 }",
    );
    scratch.append("templates/deck.toml", "size = \"100x300mm\"\n");
    let card = scratch.face("ant");
    let colors = [(70.5, 270.5), (89.5, 289.5), (69.5, 280.0), (80.0, 290.5)].map(|(x, y)| color_at(&card, x, y));
    assert_eq!(colors, [RED, RED, WHITE, WHITE]);
}

#[test]
fn a_column_follows_real_heights_and_gives_spare_room_to_what_grows() {
    let front = "[all]\narrange = \"column\"\nbox = { left = 5, right = 5, top = 10, bottom = 10 }\n\
        words = { text = \"{{ rules }}\", font-size = \"5mm\", line-height = 1 }\nbar = { fill = \"red\", grow = true, box = { height = 1 } }";
    let scratch = Scratch::deck("name,rules\nAnt,a\nBee,\"a\nb\nc\"\n", front);
    for (id, top) in [("ant", 15.0), ("bee", 25.0)] {
        assert_eq!([top - 0.3, top + 0.3, 78.5].map(|y| color_at(&scratch.face(id), 50.0, y)), [WHITE, RED, RED]);
    }
}

#[test]
fn a_row_in_a_column_is_as_high_as_its_text_is_at_the_width_that_it_gets() {
    let column = "[all]\narrange = \"column\"\nbox = { left = 5, right = 5, top = 10, bottom = 10 }\n\
        [all.line]\narrange = \"row\"\n";
    let words = "words = { text = \"{{ rules }}\", font-size = \"4mm\", smallest = \"4mm\", line-height = 1 }\n\
        [all.bar]\nfill = \"red\"\ngrow = true\n";
    let scratch = Scratch::deck("name,rules\nAnt,Discard another creature\n", "");
    scratch.save("art/icon.png", &image::RgbImage::from_pixel(750, 300, [0, 0, 255].into()));
    // Alone, the text takes one line. Beside either of these, it takes two.
    let sides =
        ["", "side = { fill = \"blue\", box = { width = 20, height = 2 } }\n", "side.image = \"art/icon.png\"\n"];
    for (side, top) in sides.into_iter().zip([14.0, 18.0, 18.0]) {
        scratch.front(&format!("{column}{side}{words}"));
        assert_eq!([top - 0.3, top + 0.3].map(|y| color_at(&scratch.face("ant"), 58.0, y)), [WHITE, RED], "{side}");
    }
}

#[test]
fn a_shared_back_is_the_same_whichever_cards_are_printed() {
    let scratch = Scratch::deck("name,kind\nAnt,bug\nBee,bug\n", "[title]\ntext = \"{{ name }}\"\nbox.from = \"safe\"");
    let back = "[dots]\nwhen = \"kind\"\neach = \"range(3)\"\narrange = \"scatter\"\nsizes = [9]\ndot.fill = \"red\"";
    scratch.write("templates/layouts/back.toml", back);
    let [all, one] = ["all", "one --only bee"].map(|rest| scratch.exits(0, &format!("export png -o {rest}")));
    assert_eq!(patches(&scratch.picture("all/back.png"), "#ff0000", 100), 3, "{all:?}");
    assert!(scratch.picture("all/back.png") == scratch.picture("one/back.png"), "{one:?}");
}

#[test]
fn a_cell_that_says_no_is_true_with_a_warning_whose_hints_both_work() {
    let star = |when: &str| {
        format!("[star]\nwhen = \"{when}\"\nfill = \"red\"\n[title]\ntext = \"{{{{ name }}}}\"\n{SAFE_BOX}")
    };
    let scratch = Scratch::deck("name,rare\nAnt,Yes\nBee,No\nCat,\n", &star("rare"));
    let (strictly, any) = ("rare | lower == 'yes'", "rare is not none");
    scratch.says(0, "check", &["`No` is text", "on the card bee", strictly, any]);
    for (when, colors) in [(strictly, [RED, WHITE, WHITE]), (any, [RED, RED, WHITE])] {
        scratch.front(&star(when));
        has(&scratch.ok("check"), &["no errors, 0 warnings"]);
        assert_eq!(["ant", "bee", "cat"].map(|id| color_at(&scratch.face(id), 30.0, 50.0)), colors);
    }
}

#[test]
fn markup_is_only_what_the_manual_names_and_a_cell_is_never_run() {
    let cell = "* Gain **2** Wood%n> 1. *Woods* [nothing] {{ 1 + 1 }} 5% 2*d6 + 3*x **open";
    let scratch =
        Scratch::deck(&format!("name,rules\nAnt,{cell}\n"), "[rules]\ntext = \"{{ rules }}\"\nbox.from = \"safe\"");
    scratch.append("templates/deck.toml", "[replace]\n\"%n\" = \"\\n\"\nWood = \"[wood]\"\n");
    scratch.save("art/icons/wood.png", &image::RgbImage::from_pixel(64, 64, RED.into()));
    let text = Pdf::made_by(&scratch, "generate --compact").text(1);
    has(&text, &["* Gain 2 > 1. Woods [nothing] {{ 1 + 1 }} 5% 2*d6 + 3*x **open"]);
    assert_eq!(patches(&scratch.face("ant"), "#ff0000", 100), 1);
}

#[test]
fn the_preview_shows_any_deck_with_each_elements_box_and_name() {
    let scratch =
        Scratch::deck(TABLE, &format!("[title]\ntext = \"{{{{ name }}}}\"\n{SAFE_BOX}\n[art]\nimage = \"art/gone\""));
    let preview = Running::start(scratch.command("preview --port 0"));
    let answer: Value =
        serde_json::from_slice(&http(preview.port("http://127.0.0.1:"), "localhost", "GET /deck", "").1).unwrap();
    assert_eq!(answer["errors"], "");
    has(&answer["deck"].to_string(), &["\"ant\"", "\"title\"", "\"art\""]);
}
