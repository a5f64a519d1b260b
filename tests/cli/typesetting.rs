//! Justifying, hyphenating, spacing, tags and the colors of icons.

use image::RgbImage;

use crate::pdf::Pdf;
use crate::scratch::{Scratch, has, ink, patches};
use crate::swatch::{ON_ITS_OWN_PAGE, WHITE, looks_as_expected, svg, swatch};

const BOX: &str = "box = { left = 4, right = 4, top = 4, bottom = 4 }";
const PIXELS_PER_MM: f32 = 300.0 / 25.4;

fn with_text(scratch: &Scratch, text: &str, keys: &str) -> RgbImage {
    scratch.front(&format!("[e]\n{BOX}\ntext = \"{text}\"\n{keys}"));
    scratch.face("a")
}

fn printed(scratch: &Scratch, flags: &str) -> String {
    scratch.exits(0, &format!("generate --compact {ON_ITS_OWN_PAGE} {flags} -o a.pdf"));
    Pdf::open(scratch, "a.pdf").text(1)
}

/// Where the ink of a line of 10 points starts and ends, in millimeters.
fn line_ends(face: &RgbImage, line: u32) -> [f32; 2] {
    let top = ((4.5 + line as f32 * 4.09) * PIXELS_PER_MM) as u32;
    let inked: Vec<u32> =
        (0..face.width()).filter(|&x| (top..top + 30).any(|y| face.get_pixel(x, y).0 != WHITE)).collect();
    [inked[0], inked[inked.len() - 1]].map(|x| x as f32 / PIXELS_PER_MM)
}

fn add_icons(scratch: &Scratch) {
    scratch.write("art/icons/black.svg", svg("8 8", "<rect width='8' height='8'/>"));
    scratch.write("art/icons/green.svg", svg("8 8", "<rect width='8' height='8' fill='lime'/>"));
    let mixed = "<rect width='8' height='3' fill='currentColor'/><rect y='5' width='8' height='3' fill='lime'/>";
    scratch.write("art/icons/mixed.svg", svg("8 8", mixed));
}

#[test]
fn typesetting_looks_alike_in_every_output() {
    let scratch = swatch(
        "[column]\nbox = { left = 3, top = 3, width = 22, bottom = 3 }\nfont-size = 8\nalign = 'justify'\nhyphenate = true\n\
         text = 'Each <b>adventurer</b> may immediately use <i>one</i> legendary card.<br>Then draw.'\n\
         [title]\nbox = { left = 28, top = 4, right = 3, height = 7 }\ntext = 'fine'\nfont-size = 14\nletter-spacing = '25%'\n\
         color = 'white'\noutline = 'navy'\noutline-width = 0.8\nalign = 'center'\n\
         [icons]\nbox = { left = 28, top = 13, right = 3, height = 6 }\ntext = '2 [black] [mixed] [green]'\ncolor = 'crimson'\n\
         [given]\nlike = 'icons'\nbox = { left = 28, top = 20, right = 3, height = 6 }\nicon-color = 'teal'\n",
    );
    add_icons(&scratch);
    looks_as_expected("text", &scratch);
}

#[test]
fn justified_lines_fill_their_box_but_for_a_paragraphs_last() {
    let face = with_text(&swatch(""), "Draw one card and then discard another one.\\nEnd it.", "align = 'justify'");
    assert!(line_ends(&face, 0)[1] > 46.3);
    assert!([1, 2].iter().all(|&line| line_ends(&face, line)[1] < 40.0));
}

#[test]
fn words_are_hyphenated_by_the_projects_language() {
    let scratch =
        swatch("[e]\nbox = { width = 17, height = 22 }\ntext = '{{ rules }}'\nhyphenate = true\nsmallest = 10");
    scratch.write("cards.csv", "name,rules\na,Schatzkammer\n");
    has(&printed(&scratch, "--lang de"), &["Schatz-"]);
    scratch.append("templates/deck.toml", "language = 'de-AT'\n");
    has(&printed(&scratch, "--lang fr"), &["Schatz-"]);
    scratch.write("cards.csv", "name,rules\na,Scha\u{ad}tzkammer\n");
    has(&printed(&scratch, ""), &["tzkammer"]);
    scratch.write("cards.csv", "name,rules\na,Tesoro\n");
    scratch.edit("deck", "de-AT", "it");
    scratch.says(0, "check", &["`it` are not hyphenated", "front.toml:4"]);
    let place = scratch.edit("deck", "'it'", "'German'");
    scratch.says(1, "check", &[&place, "\"de\" for German"]);

    scratch.ok("init spiel --lang de");
    has(&scratch.text("spiel/templates/deck.toml"), &["\nlanguage = \"de\"\n"]);
}

#[test]
fn letter_spacing_goes_between_letters_only() {
    let scratch = swatch("");
    let [[left, right], [spaced_left, spaced_right]] = ["0", "2"].map(|spacing| {
        line_ends(&with_text(&scratch, "HH HH", &format!("align = 'center'\nletter-spacing = {spacing}")), 0)
    });
    assert!((left - spaced_left - 4.0).abs() < 0.2 && (spaced_right - right - 4.0).abs() < 0.2);
}

#[test]
fn a_rim_is_as_wide_as_it_is_told() {
    let scratch = swatch("");
    let [bare, wide] = ["0", "1.5"].map(|width| {
        line_ends(&with_text(&scratch, "H", &format!("align = 'center'\noutline = 'red'\noutline-width = {width}")), 0)
    });
    assert!((bare[0] - wide[0] - 1.5).abs() < 0.2, "{bare:?} {wide:?}");
}

#[test]
fn tags_are_markup_unless_a_text_declines() {
    let scratch = swatch("");
    let tagged = with_text(&scratch, "</b><B>a <i>b</i></b><br/>*c* <i>1 < 2", "");
    assert!(tagged == with_text(&scratch, "**a *b***\\n*c* *1 < 2*", ""));
    scratch.append("templates/deck.toml", "[replace]\nWood = 'Oak'\n");
    for (keys, expected) in [("", "Oak x"), ("markup = false", "*Oak* <b>x"), ("replace = false", "Wood x")] {
        with_text(&scratch, "*Wood* <b>x", keys);
        assert_eq!(printed(&scratch, ""), expected);
    }
}

#[test]
fn icons_take_the_color_of_their_text() {
    let scratch = swatch("");
    add_icons(&scratch);
    for (keys, expected) in
        [("", [2, 0, 2, 0]), ("icon-color = 'own'", [0, 0, 2, 2]), ("icon-color = 'blue'", [0, 3, 1, 0])]
    {
        let face = with_text(&scratch, "[black] [mixed] [green]", &format!("color = 'red'\n{keys}"));
        assert_eq!(
            ["#ff0000", "#0000ff", "#00ff00", "#000000"].map(|color| patches(&face, color, 200)),
            expected,
            "{keys}"
        );
    }
}

#[test]
fn an_upgrade_keeps_tags_and_icon_colors_only_where_they_show() {
    for (text, keys, kept) in [
        ("<b>x", "", Some("tags")),
        ("[black]", "color = 'red'", Some("own-icon-colors")),
        ("[black] [mixed] 1 < 2", "", None),
        ("[green]", "color = 'red'", None),
    ] {
        let scratch = swatch("");
        add_icons(&scratch);
        scratch.edit("deck", "format = 3", "format = 2\nkeep = []");
        let before = with_text(&scratch, text, keys);
        scratch.exits(0, "init --upgrade .");
        let deck_file = scratch.text("templates/deck.toml");
        assert_eq!(["tags", "own-icon-colors"].into_iter().find(|name| deck_file.contains(name)), kept, "{text}");
        assert!(ink(&before) > 0 && scratch.face("a") == before, "{text}");
    }
}
