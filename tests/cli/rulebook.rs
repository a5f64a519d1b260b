//! A rulebook in Markdown: how it is set, where it goes, and each mistake.

use image::RgbImage;
use image::imageops::crop_imm;
use serde_json::Value;

use crate::components::game;
use crate::mutation::Spoiler;
use crate::pdf::Pdf;
use crate::scratch::{Scratch, has, ink, patches, sample};

const ALONE: &str = "generate --component rulebook";
/// These are the colors of the game's crew cards, and of its coins' fronts and backs.
const CREW: &str = "#ff0000";
const COIN: &str = "#00ff00";
const COIN_BACK: &str = "#ff00ff";

fn with_rules(keys: &str, text: &str) -> Scratch {
    let scratch = game();
    scratch.append("templates/deck.toml", &format!("[rulebook]\ntext = 'rules.md'\n{keys}\n"));
    scratch.write("rules.md", text);
    scratch
}

fn all_text(pdf: &Pdf) -> String {
    (1..=pdf.pages() as u32).map(|page| pdf.text(page)).collect::<Vec<_>>().join(" ")
}

/// Words that count upward, so that one that is lost, doubled or moved shows.
struct Counter(usize);

impl Counter {
    fn words(&mut self, count: usize) -> String {
        self.0 += count;
        (self.0 - count..self.0).map(|number| format!("w{number}x")).collect::<Vec<_>>().join(" ")
    }

    fn found_in(text: &str) -> Vec<usize> {
        text.split(' ').filter_map(|word| word.strip_prefix('w')?.strip_suffix('x')?.parse().ok()).collect()
    }
}

/// So many pages of A5, each of which says its number.
fn pages_of_a5(count: usize, keys: &str) -> Scratch {
    let page = |number| format!("## Part{number}\n\n![](piece:coins/gold \"110mm\")\n\n");
    with_rules(&format!("size = 'a5'\n{keys}"), &(1..=count).map(page).collect::<String>())
}

fn parts_on(pdf: &Pdf, page: u32) -> Vec<usize> {
    pdf.text(page).split(' ').filter_map(|word| word.strip_prefix("Part")?.parse().ok()).collect()
}

#[test]
fn markdown_is_set_and_not_printed_as_typed() {
    let text = "# The Coast\n\nA **bold** and *slanted* start.\n\n## Contents\n\n\
        - {{ component.crew.pieces }} cards and {{ component.coins.pieces }} coins, {{ deck.pieces }} in all\n\
        - version {{ deck.version }}\n\n| Good | Price |\n|---|--:|\n| Iron | {{ 2 * 3 * 2 }} |\n\n\
        > A tip.\n\nSee [our site](https://example.org/rules), <kbd>this</kbd> and `{{ that }}`.\n";
    let pdf = Pdf::made_by(&with_rules("", text), ALONE);
    assert_eq!(pdf.pages(), 1);
    let printed = pdf.text(1);
    has(&printed, &["The Coast", "A bold and slanted start.", "3 cards and 20 coins, 30 in all", "version 0.4"]);
    has(&printed, &["Good Price Iron 12", "our site (example.org/rules)", "<kbd>this</kbd>", "{{ that }}"]);
    assert!(!printed.contains(['#', '|', '*']), "{printed}");
}

#[test]
fn no_word_is_lost_doubled_or_moved() {
    for seed in 0..6 {
        let (mut dice, mut counter, mut text) = (Spoiler::new(seed), Counter(0), String::new());
        for _ in 0..60 {
            let count = 1 + dice.below(70);
            text += &match dice.below(7) {
                0 => format!("## {}", counter.words(3)),
                1 => format!("1. {}\n   - {}\n2. {}", counter.words(count), counter.words(9), counter.words(2)),
                2 => format!("> {}", counter.words(count)),
                3 => (0..count / 3 + 1).fold("| a | b |\n|-|-|".into(), |table: String, _| {
                    format!("{table}\n| {} | {} |", counter.words(1), counter.words(5))
                }),
                4 => format!("![{}](piece:coins/gold)", counter.words(4)),
                _ => counter.words(count),
            };
            text += "\n\n";
        }
        let pdf = Pdf::made_by(&with_rules(&format!("columns = {}", 1 + seed % 3), &text), ALONE);
        assert!(pdf.pages() > 1);
        assert_eq!(Counter::found_in(&all_text(&pdf)), Vec::from_iter(0..counter.0), "seed {seed}");
    }
}

#[test]
fn no_heading_ends_a_page_and_no_line_is_stranded() {
    // Each line is broken by hand, and the filler moves the break through the heading and its paragraph.
    let mut splits = Vec::new();
    for filler in 28..38 {
        let text = format!("{}\n\n## Heading\n\nw0x\\\nw1x\\\nw2x\\\nw3x\\\nw4x\n", vec!["line"; filler].join("\\\n"));
        let first = Pdf::made_by(&with_rules("", &text), ALONE).text(1);
        let lines = Counter::found_in(&first).len();
        assert_eq!(first.contains("Heading"), lines > 0, "{filler}");
        splits.push(lines);
    }
    splits.dedup();
    assert_eq!(splits, [5, 3, 2, 0]);
}

#[test]
fn pieces_are_drawn_as_they_are_now() {
    let text = "![](piece:crew/miner) ![](piece:coins/iron) ![](piece:coins/iron/back)\n";
    let scratch = with_rules("color = 'navy'", text);
    let body = || crop_imm(&Pdf::made_by(&scratch, ALONE).render(1, 72.0), 0, 165, 595, 600).to_image();
    assert_eq!([CREW, COIN, COIN_BACK].map(|color| patches(&body(), color, 500)), [1, 1, 1]);
    scratch.edit("layouts/crew", CREW, COIN);
    assert_eq!([CREW, COIN].map(|color| patches(&body(), color, 500)), [0, 2]);
}

#[test]
fn a_picture_on_a_line_of_its_own_keeps_its_caption() {
    for text in ["![The map](piece:board)\nLay it out.\n", "- ![The map](piece:board)  \r\n  Lay it out.\r\n"] {
        has(&Pdf::made_by(&with_rules("", text), ALONE).text(1), &["The map Lay it out."]);
    }
}

#[test]
fn what_only_looks_like_markdown_is_printed() {
    let lines = ["[lumbr]: 1/turn", "[lumbr]: Timber", "Pay [stne](2)", r"Score 2 \*3\* VP", "Write `{{` and `}}`"];
    let scratch = with_rules("[replace]\nVP = 'points'", &lines.join("\n\n"));
    let printed = Pdf::made_by(&scratch, ALONE).text(1);
    has(&printed, &["[lumbr]: 1/turn [lumbr]: Timber Pay [stne](2) Score 2 *3* points Write {{ and }}"]);
}

#[test]
fn a_chapter_is_not_taken_for_the_title() {
    let scratch = with_rules("", "# Goal\n\nWin.\n\n# Setup\n\nDeal.\n");
    scratch.edit("deck", "Gold Coast", "Go");
    assert!(Pdf::made_by(&scratch, ALONE).text(1).starts_with("Go "));
}

#[test]
fn a_missing_font_is_reported_once() {
    let said = with_rules("", "אב\n\nגד\n\n| ה |\n|-|\n").exits(1, "check").1;
    assert_eq!(said.matches("no font has").count(), 1, "{said}");
}

#[test]
fn headings_are_bookmarks() {
    let text = format!("# Coast\n\n## Setup\n\n{}\n\n### Für zwei\n\nText.\n", Counter(0).words(600));
    let pdf = Pdf::made_by(&with_rules("", &text), "generate");
    let marks = pdf.document.get_toc().unwrap().toc;
    let marks: Vec<_> = marks.iter().map(|mark| (mark.title.as_str(), mark.level, mark.page)).collect();
    assert_eq!(marks, [("Coast", 1, 1), ("Setup", 1, 1), ("Für zwei", 2, 2)]);
}

#[test]
fn it_comes_first_and_can_be_left_out() {
    let scratch = with_rules("", "Dig for gold.\n");
    let (whole, without) = (Pdf::made_by(&scratch, "generate"), Pdf::made_by(&scratch, "generate --no-rules"));
    has(&whole.text(1), &["Gold Coast", "Dig for gold."]);
    assert_eq!(whole.pages(), without.pages() + 1);
    assert!(!all_text(&without).contains("Dig"));
    assert!(!all_text(&Pdf::made_by(&scratch, "generate --component crew")).contains("Dig"));
    // Its one page gets a blank back, so that the sheets still start on a front.
    assert_eq!(ink(&Pdf::made_by(&scratch, "generate --backs duplex").render(2, 20.0)), 0);
}

#[test]
fn a_translation_stands_in_for_it() {
    let scratch = with_rules("", "Dig for gold.\n");
    scratch.write("rules.de.md", "Grabt nach Gold.\n");
    let printed = Pdf::made_by(&scratch, &format!("{ALONE} --lang de")).text(1);
    assert!(printed.contains("Grabt nach Gold.") && !printed.contains("Dig"), "{printed}");
}

#[test]
fn a_booklet_is_in_the_order_for_stapling() {
    let pdf = Pdf::made_by(&pages_of_a5(7, "booklet = true"), ALONE);
    let sides: Vec<_> = (1..=pdf.pages() as u32).map(|page| parts_on(&pdf, page)).collect();
    assert_eq!(sides, [vec![1], vec![2, 7], vec![6, 3], vec![4, 5]]);
    with_rules("size = 'a4'\nbooklet = true", "Text.").says(0, ALONE, &["has pages of 148.48 × 210 mm"]);
}

#[test]
fn small_pages_share_a_sheet_and_back_one_another() {
    let scratch = pages_of_a5(4, "");
    for (flags, expected) in [("", [[1, 2], [3, 4]]), ("--backs duplex", [[1, 3], [2, 4]])] {
        let pdf = Pdf::made_by(&scratch, &format!("{ALONE} {flags}"));
        assert_eq!([1, 2].map(|page| parts_on(&pdf, page)), expected.map(Vec::from));
    }
}

#[test]
fn it_goes_into_each_export() {
    let scratch = with_rules("", &Counter(0).words(300));
    scratch.exits(0, "export png --dpi 72 -o png");
    assert_eq!(scratch.names_in("png/rulebook"), ["page-1.png"]);
    scratch.exits(0, "export kit -o kit");
    let mut kit = zip::ZipArchive::new(std::io::Cursor::new(scratch.read("kit/gold-coast.zip"))).unwrap();
    kit.extract(scratch.path("kit")).unwrap();
    has(&Pdf::open(&scratch, "kit/gold-coast-rulebook.pdf").text(1), &["w299x"]);
    scratch.exits(0, "export tts -o tts");
    let saved: Value = serde_json::from_str(&scratch.text("tts/deck.json")).unwrap();
    let objects = saved["ObjectStates"].as_array().unwrap();
    let book = objects.iter().find(|object| object["Name"] == "Custom_PDF").unwrap();
    let file = book["CustomPDF"]["PDFUrl"].as_str().unwrap().rsplit('/').next().unwrap();
    has(&Pdf::open(&scratch, &format!("tts/{file}")).text(1), &["w299x"]);
    for (export, folder) in [("png --dpi 72", "png"), ("tgc", "tgc")] {
        scratch.exits(0, &format!("export {export} --rules-cards -o {folder}"));
        has(
            &scratch.text(&format!("{folder}/crew/order.csv")),
            &["miner.png", "rules-card-1.png,rules-card-1-back.png,1"],
        );
    }
}

#[test]
fn each_mistake_names_its_line() {
    let wide = format!("{}|\n{}|", "| Unbreakable ".repeat(20), "|-".repeat(20));
    for (code, text, words) in [
        (1, "![](piece:crew/minor)", &["no card `crew/minor`", "did you mean `crew/miner`?"][..]),
        (1, "![](piece:board/board/back)", &["has no back"]),
        (1, "![](art/setup.png)", &["missing art: art/setup.png"]),
        (1, "![](https://example.org/a.png)", &["cannot come from the web"]),
        (1, "{{ component.crow.pieces }}", &["knows no `crow`", "did you mean `crew`?"]),
        (1, "![](piece:board \"3 km\")", &["not a picture's width"]),
        (1, &wide, &["this table is too wide"]),
        (0, "![](piece:board \"400mm\")", &["too large for its column"]),
        (0, "{{ deck.version", &["is not closed"]),
        (0, "![](art/my map.png)", &["not read as a picture"]),
        (0, "<!-- a note -->", &["HTML is printed"]),
    ] {
        let scratch = with_rules("", &format!("# Coast\n\n{text}\n"));
        for command in [ALONE, "check"] {
            scratch.says(code, command, &[words, &["rules.md:3"]].concat());
        }
    }
    with_rules("", "| a |\n|-|\n| 1 | 2 |\n").says(1, "check", &["rules.md:3", "more cells"]);
    with_rules("columns = 4\nsize = '60x90mm'", "Text.").says(1, "check", &["deck.toml:", "too little room"]);
    let scratch = with_rules("", "");
    scratch.remove("rules.md");
    scratch.says(1, "check", &["deck.toml:", "rules.md is missing"]);
}

#[test]
fn init_says_what_a_markdown_file_is_for() {
    let scratch = Scratch::new();
    scratch.write("RULES.md", "# Rules\n\n| a | b |\n");
    scratch.says(1, "init game --from RULES.md", &["RULES.md", "[rulebook]"]);
}

#[test]
fn text_can_be_justified_and_hyphenated() {
    let text = "Every lighthouse keeper considers extraordinary circumstances uncomfortable. ".repeat(12);
    let printed = |keys: &str| Pdf::made_by(&with_rules(&format!("columns = 4\n{keys}"), &text), ALONE);
    assert!(!printed("").text(1).contains('-'));
    assert!(printed("hyphenate = true").text(1).contains('-'));
    assert_ne!(printed("justify = true").render(1, 40.0), printed("").render(1, 40.0));
}

/// How much more ink the right half of a page has than its left, from -1 to 1.
fn lean(page: &RgbImage) -> f64 {
    let half = |left: u32| ink(&crop_imm(page, left, 0, page.width() / 2, page.height()).to_image()) as f64;
    let (left, right) = (half(0), half(page.width() / 2));
    (right - left) / (right + left)
}

#[test]
fn right_to_left_text_is_mirrored() {
    let lean_of = |word: &str| {
        let scratch = with_rules("font = 'scripts.ttf'", &format!("1. {word}\n").repeat(30));
        scratch.write("art/fonts/scripts.ttf", sample("scripts.ttf"));
        lean(&crop_imm(&Pdf::made_by(&scratch, ALONE).render(1, 72.0), 0, 200, 595, 500).to_image())
    };
    assert_eq!([lean_of("abc"), lean_of("אבג")], [-1.0, 1.0]);
}

#[test]
fn the_games_rules_page_is_mirrored_too() {
    // The box about the winner is the page's only yellow, and lies in the second column.
    let highlight_lean = |scratch: &Scratch| {
        let mut page = Pdf::made_by(scratch, "generate").render(1, 40.0);
        let is_highlight = |[red, green, blue]: [u8; 3]| red > 250 && green > 235 && (180..230).contains(&blue);
        for pixel in page.pixels_mut() {
            pixel.0 = if is_highlight(pixel.0) { [0; 3] } else { [255; 3] };
        }
        lean(&page)
    };
    let scratch = Scratch::project();
    assert!(highlight_lean(&scratch) > 0.8);
    scratch.write("art/fonts/scripts.ttf", sample("scripts.ttf"));
    scratch.edit("deck", "fonts = [", "fonts = [\"art/fonts/scripts.ttf\", ");
    for key in ["setup", "round"] {
        let start = format!("\n{key} = \"\"\"\n");
        scratch.edit("words", &start, &format!("{start}{}\n", "אבג ".repeat(60)));
    }
    assert!(highlight_lean(&scratch) < -0.8);
}
