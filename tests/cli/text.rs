//! Fonts, scripts and emoji, as pixels and as PDF text. The fonts' letters are bars.

use image::RgbImage;

use crate::pdf::Pdf;
use crate::scratch::{Scratch, has, patches, sample};

/// Text 100 pixels high, in these sample fonts.
fn deck(fonts: &[&str], text: &str) -> Scratch {
    let front = "[words]\ntext = \"{{ words }}\"\nbox.from = \"safe\"\nfont-size = 24\nsmallest = 24";
    let scratch = Scratch::deck(&format!("name,words\na,{text}\n"), front);
    for name in fonts {
        scratch.write(&format!("art/fonts/{name}"), sample(name));
    }
    scratch.append("templates/deck.toml", &format!("fonts = [\"art/fonts/{}\"]\n", fonts[0]));
    scratch
}

fn both_ways(scratch: &Scratch) -> [RgbImage; 2] {
    scratch.exits(0, "generate --compact --paper 2.5x3.5in --margin 0 --marks none -o a.pdf");
    [scratch.face("a"), Pdf::open(scratch, "a.pdf").render(1, 300.0)]
}

/// The width and height of each dark mark on one line, from left to right, in hundredths of the font size.
fn bars(picture: &RgbImage) -> Vec<(usize, usize)> {
    let height = |x: u32| (0..picture.height()).filter(|&y| picture.get_pixel(x, y)[1] < 128).count();
    let heights: Vec<usize> = (0..picture.width()).map(height).collect();
    let marks = heights.split(|&height| height == 0).filter(|mark| !mark.is_empty());
    marks.map(|mark| (mark.len(), *mark.iter().max().unwrap())).collect()
}

#[track_caller]
fn shows(scratch: &Scratch, wanted: &[(usize, usize)]) {
    for found in both_ways(scratch).iter().map(bars) {
        let is_near = |(a, b): (&(usize, usize), &(usize, usize))| a.0.abs_diff(b.0) <= 2 && a.1.abs_diff(b.1) <= 2;
        assert!(found.len() == wanted.len() && found.iter().zip(wanted).all(is_near), "{found:?}");
    }
}

/// The texts that a PDF gives in place of its glyphs' own.
fn actual_texts(pdf: &Pdf) -> Vec<String> {
    let streams = pdf.document.objects.values().filter_map(|object| object.as_stream().ok()?.get_plain_content().ok());
    let operations = streams
        .filter_map(|stream| lopdf::content::Content::decode(&stream).ok())
        .flat_map(|content| content.operations);
    let text = |operands: &[lopdf::Object]| {
        lopdf::decode_text_string(operands.get(1)?.as_dict().ok()?.get(b"ActualText").ok()?).ok()
    };
    operations.filter_map(|operation| text(&operation.operands)).collect()
}

#[test]
fn bold_and_italic_take_the_familys_own_faces() {
    let scratch = deck(&["plain.otf", "plain-bold.ttf", "plain-italic.ttf"], "I **I** *I*");
    shows(&scratch, &[(20, 70), (38, 70), (10, 70)]);
    let pdf = Pdf::open(&scratch, "a.pdf");
    let is_bare_cff = |stream: &&lopdf::Stream| {
        stream.dict.get(b"Subtype").is_ok_and(|kind| kind.as_name().unwrap() == b"CIDFontType0C")
    };
    let program = pdf.document.objects.values().filter_map(|object| object.as_stream().ok()).find(is_bare_cff).unwrap();
    assert_eq!(program.get_plain_content().unwrap()[..2], [1, 0]);
}

/// A sample font that says that it is upright and condensed, and has this weight.
fn condensed(name: &str, weight: u16) -> Vec<u8> {
    let mut font = sample(name);
    let entry = font.windows(4).position(|tag| tag == b"OS/2").unwrap();
    let table = u32::from_be_bytes(*font[entry + 8..].first_chunk().unwrap()) as usize;
    for (place, value) in [(4, weight), (6, 3), (62, 0)] {
        font[table + place..][..2].copy_from_slice(&value.to_be_bytes());
    }
    font
}

#[test]
fn a_condensed_family_has_its_own_bold() {
    let scratch = deck(&["plain.otf", "plain-bold.ttf"], "I **I**");
    scratch.write("art/fonts/a-narrow-bold.ttf", condensed("plain-italic.ttf", 700));
    scratch.write("art/fonts/z-narrow-bold.ttf", condensed("plain-italic.ttf", 700));
    shows(&scratch, &[(20, 70), (38, 70)]);
    scratch.remove("art/fonts/a-narrow-bold.ttf");
    scratch.write("art/fonts/plain.otf", condensed("plain.otf", 400));
    shows(&scratch, &[(20, 70), (10, 70)]);
}

#[test]
fn only_check_names_an_unclosed_mark() {
    let deck =
        |text: &str| Scratch::deck(&format!("name,rules\na,{text}\n"), "[a]\ntext = '{{ rules }}'\nbox.from = 'safe'");
    for (text, words) in [
        ("Gain *two cards", "the `*` before `two cards`"),
        ("**Flying. Draw", "the `**` before `Flying. Draw`"),
        ("**Flying **", "the `**` before `Flying`"),
        ("*One* and (**2 more)", "the `**` before `2 more)`"),
    ] {
        deck(text).says(0, "check", &[words, "cards.csv"]);
        deck(text).ok("generate --compact");
    }
    let meant = "2*d6\nb,Attack* now\nc,* At night\nd,3 * 4 or *2\ne,*/*\nf,Fly*. *At night\ng,**a** *b*\nh,Spieler*in";
    has(&deck(meant).ok("check"), &[", 0 warnings"]);
}

#[test]
fn a_variable_font_is_regular_and_bold_whatever_its_default() {
    for font in ["variable.ttf", "variable.otf"] {
        shows(&deck(&[font], "I **I**"), &[(20, 70), (38, 70)]);
    }
}

#[test]
fn right_to_left_text_has_its_numbers_and_icons_in_place() {
    let scratch = deck(&["scripts.ttf"], "אב [dot] ג");
    scratch.save("art/icons/dot.png", &RgbImage::new(128, 128));
    shows(&scratch, &[(30, 60), (110, 110), (30, 40), (30, 20)]);
    scratch.write("cards.csv", "name,words\na,א 12 ב\n");
    has(&Pdf::made_by(&scratch, "generate --compact").text(1), &["ב 12 א"]);
}

#[test]
fn each_kind_of_color_font_draws_its_emoji_and_leaves_digits_alone() {
    for font in ["emoji-layers.ttf", "emoji-svg.ttf", "emoji-bitmap.ttf"] {
        let scratch = deck(&[font], "💡");
        shows(&scratch, &[(80, 70)]);
        scratch.write("cards.csv", "name,words\na,Pay 1 💡\n");
        assert_eq!(both_ways(&scratch).map(|picture| patches(&picture, "#ff0000", 1000)), [1, 1], "{font}");
        assert_eq!(actual_texts(&Pdf::open(&scratch, "a.pdf")), ["💡"]);
        scratch.write("cards.csv", "name,words\na,🔥\n");
        // An emoji that the font lacks is a pictogram, in the text's color.
        assert_eq!(both_ways(&scratch).map(|picture| patches(&picture, "#ff0000", 10)), [0, 0], "{font}");
        has(&Pdf::open(&scratch, "a.pdf").text(1), &["🔥"]);
    }
}

#[test]
fn a_missing_letter_names_a_free_font() {
    for (text, font) in
        [("की", "Noto Sans Devanagari"), ("ع", "Noto Sans Arabic"), ("ね", "Noto Sans JP"), ("♜", "Symbols 2")]
    {
        deck(&["plain.otf"], text).says(1, "check", &[font]);
    }
}

#[test]
fn lines_break_where_unicode_says() {
    for text in ["Donau\u{ad}dampf\u{ad}schiff\u{ad}fahrt", "mother-in-law-to-be-or-not", "จั่วการ์ดหนึ่งใบจากกองแล้วทิ้งการ์ด"]
    {
        deck(&["scripts.ttf"], text).ok("check");
    }
    let scratch = deck(&["plain.otf"], "Donau\u{ad}dampf\u{ad}schiff\u{ad}fahrt");
    has(&Pdf::made_by(&scratch, "generate --compact").text(1).replace(' ', ""), &["Donaudampf-schifffahrt"]);
    deck(&["plain.otf"], "no\u{a0}break\u{a0}anywhere\u{a0}here").says(
        1,
        "check",
        &["is too wide and has no place to break"],
    );
}

#[test]
fn a_letter_with_marks_does_not_change_how_other_words_are_copied() {
    let pdf = Pdf::made_by(&deck(&["plain.otf"], "x\u{323}\u{302} expansion"), "generate --compact");
    has(&pdf.text(1), &[" expansion"]);
    assert_eq!(actual_texts(&pdf), ["x\u{323}\u{302}"]);
}

#[test]
fn any_text_that_shrinks_too_far_gets_a_warning() {
    let scratch = Scratch::project();
    scratch.write("t.csv", format!("shape,number,action,effect\nstar,5,{},none\n", "Clap twice. ".repeat(6)));
    scratch.ok("generate --compact --cards t.csv");
    scratch.says(0, "generate --compact --cards t.csv --card mini", &["smaller than 7.9 points"]);
    scratch.edit("words", "glue = \"glue\"", &format!("glue = \"{}\"", "glue ".repeat(100)));
    scratch.edit("deck", "seed =", &format!("tagline = \"{}\"\nseed =", "Smack it. ".repeat(100)));
    scratch.says(0, "generate --compact --box --draft", &["points on the rules page", "points on the box"]);
}
