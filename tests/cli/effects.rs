//! Gradients, shadows, dashes, flips, clips and parts of pictures.

use std::collections::HashSet;

use image::RgbImage;

use crate::pdf::Pdf;
use crate::scratch::{Scratch, color_at, difference, has, patches};
use crate::swatch::{BLACK, BLUE, GREEN, RED, SIZE, WHITE, assert_near, looks_as_expected, on_paper, svg, swatch};

const SQUARE: &str = "box = { left = 10, top = 5, width = 20, height = 20 }";
const BLEED: f32 = 3.0;

/// An element in one of the swatch's three columns and two rows.
fn cell(number: usize, keys: &str) -> String {
    let (left, top) = (3 + number % 3 * 16, 3 + number / 3 * 13);
    format!("[e{number}]\nbox = {{ left = {left}, top = {top}, width = 13, height = 11 }}\n{keys}\n")
}

fn cells(keys: [&str; 6]) -> String {
    keys.iter().enumerate().map(|(number, keys)| cell(number, keys)).collect()
}

fn in_square(scratch: &Scratch, keys: &str) -> RgbImage {
    scratch.front(&format!("[e]\n{SQUARE}\n{keys}"));
    scratch.face("a")
}

fn with_bleed(scratch: &Scratch, front: &str) -> RgbImage {
    scratch.front(front);
    scratch.exits(0, &format!("export png --bleed {BLEED}mm -o bled"));
    scratch.picture("bled/a.png")
}

#[test]
fn gradients_look_alike_in_every_output() {
    let scratch = swatch(&cells([
        "fill = 'linear-gradient(to right, gold, crimson 60%, navy)'\nradius = 2",
        "fill = 'radial-gradient(circle at 30% 30%, white, teal)'\nshape = 'ellipse'",
        "fill = 'linear-gradient(red 0% 50%, blue 50%)'\nturn = 20",
        "image = 'art/quarters'\nfit = 'stretch'\nover.fill = 'linear-gradient(to left, white, #ff08, transparent)'",
        "fill = 'radial-gradient(closest-side, #00f8 100%, transparent 100%)'\nflip = 'vertical'\nopacity = 0.8",
        "text = 'Wax'\nfont-size = 17\nbold = true\ncolor = 'linear-gradient(orange, #80f8)'",
    ]));
    looks_as_expected("gradients", &scratch);
    assert_eq!(Pdf::open(&scratch, "a.pdf").text(1), "Wax");
    let inks = on_paper(&scratch, "--cmyk");
    let [gold, navy] = [3.5, 15.5].map(|x| color_at(&inks, x, 8.0));
    assert!(gold[0] > 200 && gold[2] < 100 && navy[0] < 100 && navy[2] > 80, "{gold:?} {navy:?}");
}

#[test]
fn gradients_follow_the_rules_of_css() {
    let scratch = swatch("");
    for (gradient, [x, y], expected) in [
        ("linear-gradient(red, blue)", [20.0, 10.0], [191, 0, 64]),
        ("LINEAR-GRADIENT(0.25turn, red, blue)", [15.0, 20.0], [191, 0, 64]),
        ("linear-gradient(to top left, red, blue)", [29.7, 5.3], [128, 0, 128]),
        ("linear-gradient(270deg, red 50%, lime, blue)", [15.0, 15.0], GREEN),
        ("linear-gradient(red 60%, blue 10%)", [20.0, 17.5], BLUE),
        ("linear-gradient(red, transparent)", [20.0, 15.0], [255, 128, 128]),
        ("linear-gradient(rgba(255, 0, 0, 1) 5mm, 0000ff 15mm)", [20.0, 15.0], [128, 0, 128]),
        ("radial-gradient(circle closest-side, red, blue 200%)", [25.0, 15.0], [191, 0, 64]),
        ("radial-gradient(10mm at top left, red, blue)", [13.0, 9.0], [128, 0, 128]),
        ("radial-gradient(100% 50% at left, red, blue)", [20.0, 15.0], [128, 0, 128]),
    ] {
        assert_near(color_at(&in_square(&scratch, &format!("fill = '{gradient}'")), x, y), expected);
    }
}

#[test]
fn gradients_and_wide_shadows_have_no_bands() {
    let scratch = swatch("background = 'linear-gradient(to right, #404040, #808080)'");
    let page = on_paper(&scratch, "");
    let gradient = scratch.face("a");
    let shadow = in_square(&scratch, "fill = 'white'\nshadow = '0 0 5 black'");
    for picture in [gradient, page, shadow] {
        assert!(picture.pixels().collect::<HashSet<_>>().len() > 60);
    }
}

#[test]
fn shadows_look_alike_in_every_output() {
    let scratch = swatch(&cells([
        "fill = 'gold'\nradius = 2\nshadow = '0.8 0.8 1.5 #000a'",
        "fill = 'white'\nshape = 'ellipse'\nshadow = '0 0 3 crimson'",
        "fill = 'teal'\nturn = 180\nshadow = [1, 1]",
        "image = 'art/ring'\nshadow = '1 0.5 0.5'",
        "text = 'Wax'\nfont-size = 17\ncolor = 'orange'\nshadow = '0.4 0.4 0.4 navy'",
        "each = 'range(2)'\narrange = 'row'\ngap = 2\nshadow = '0.6 0.6 0 gray'\ndot = { fill = 'red', shape = 'ellipse' }",
    ]));
    scratch.write(
        "art/ring.svg",
        svg("10 10", "<circle cx='5' cy='5' r='4' fill='none' stroke='green' stroke-width='2'/>"),
    );
    looks_as_expected("shadows", &scratch);
    assert_eq!(Pdf::open(&scratch, "a.pdf").text(1), "Wax");
}

#[test]
fn a_shadow_falls_one_way_and_blurs_as_in_css() {
    let scratch = swatch("");
    for change in ["", "turn = 90", "flip = 'horizontal'"] {
        let face = in_square(&scratch, &format!("fill = 'red'\nshadow = '8 0 4 blue'\n{change}"));
        assert_eq!([8.0, 20.0, 46.0].map(|x| color_at(&face, x, 15.0)), [WHITE, RED, WHITE], "{change}");
        // These lie well inside its edge, on it, and one standard deviation outside.
        for (x, light) in [(31.0, 0), (38.0, 128), (40.0, 215)] {
            assert_near(color_at(&face, x, 15.0), [light, light, 255]);
        }
    }
    let declined = in_square(&scratch, "shadow = '6 0'\nchild = { fill = 'red', shadow = 'none' }");
    assert_eq!(color_at(&declined, 33.0, 15.0), WHITE);
    let clipped = in_square(&scratch, "clip = true\nshape = 'ellipse'\nshadow = '6 0 0 blue'\nchild.fill = 'red'");
    assert_eq!([15.0, 6.0].map(|y| color_at(&clipped, 33.0, y)), [BLUE, WHITE]);
}

#[test]
fn cards_share_the_shadow_of_a_panel() {
    let scratch = swatch(&format!("[e]\n{SQUARE}\nfill = 'white'\ntext = '{{{{ name }}}}'\nshadow = '1 1 2'"));
    scratch.write("cards.csv", "name\na\nb\nc\n");
    // They are the colors and the soft mask of one picture.
    assert_eq!(Pdf::made_by(&scratch, "generate --compact").images().len(), 2);
}

#[test]
fn effects_run_into_the_bleed_without_a_seam() {
    let scratch = swatch("");
    let row = |picture: &RgbImage, y: f32| -> Vec<[u8; 3]> {
        (0..picture.width()).map(|x| picture.get_pixel(x, ((y + BLEED) / 25.4 * 300.0) as u32).0).collect()
    };
    let band = "[e]\nbox = { top = 0, height = 10 }";
    let path = "shape = 'M0 0 H9 V9 H0 Z'";
    for (front, y) in [
        ("background = 'linear-gradient(red, blue)'".into(), 15.0),
        (format!("{band}\nfill = 'red'\nshadow = '8 3 4 black'"), 12.0),
        (format!("{band}\nimage = 'art/quarters'\nfit = 'stretch'\nshadow = '8 3 4 black'"), 12.0),
        (format!("{band}\n{path}\nfill = 'linear-gradient(#f008, #00f8)'"), 5.0),
        (format!("{band}\n{path}\nclip = true\nchild.fill = 'red'"), 5.0),
        (format!("{band}\nclip = true\nturn = 180\nchild.fill = 'red'"), -2.0),
    ] {
        let row = row(&with_bleed(&scratch, &front), y);
        assert_ne!(row[0], WHITE, "{front}");
        for &color in &row {
            assert_near(color, row[row.len() / 2]);
        }
    }
}

#[test]
fn round_and_hex_pieces_keep_their_bleed() {
    for cut in ["circle", "hex"] {
        let scratch = swatch("");
        scratch.edit("deck", SIZE, &format!("size = '30mm'\ncut = '{cut}'"));
        scratch.write("art/red.svg", svg("9 9", "<rect width='9' height='9' fill='red'/>"));
        for keys in [
            "fill = 'radial-gradient(white, red 40%)'",
            "clip = true\nchild.fill = 'red'",
            "flip = 'vertical'\nfill = 'red'",
            "flip = 'horizontal'\nimage = 'art/red'\nfit = 'cover'\nzoom = 2\nshadow = '1 1 1'",
        ] {
            let picture = with_bleed(&scratch, &format!("[e]\nshape = 'cut'\n{keys}"));
            let [x, y] = [picture.width(), picture.height()].map(|side| side as f32 / 300.0 * 25.4 / 2.0);
            for radius in [14.0, 15.0, 16.5] {
                assert_near(color_at(&picture, x + radius * 0.707, y + radius * 0.707), RED);
            }
        }
    }
}

#[test]
fn dashes_flips_clips_and_views_look_alike_in_every_output() {
    let scratch = swatch(&cells([
        "stroke = 'navy'\nstroke-width = 0.6\ndash = [2, 1]\nradius = 3",
        "shape = 'ellipse'\npencil = true\nstroke-width = 0.6\ndash = 2",
        "text = 'R7'\nfont-size = 22\nflip = 'horizontal'",
        "image = 'art/quarters'\nflip = 'vertical'\nturn = 90",
        "shape = 'ellipse'\nclip = true\nstroke = 'black'\nturn = 30\nhalf = { fill = 'orange', box = { left = -3, width = 9 } }",
        "shape = 'M50 50 H100 V100 Z'\nview = [100, 100]\nfill = 'teal'\nframe.stroke = 'gray'",
    ]));
    looks_as_expected("shapes", &scratch);
    let line = in_square(&scratch, "shape = 'line'\nstroke = 'red'\nstroke-width = 1\ndash = '3, 1'");
    assert_eq!(patches(&line, "#ff0000", 300), 5);
    let corner = in_square(&scratch, "shape = 'M5 5 H10 V10 H5 Z'\nview = [10, 10]\nclip = true\nchild.fill = 'red'");
    assert_eq!([[15.0, 10.0], [25.0, 20.0]].map(|[x, y]| color_at(&corner, x, y)), [WHITE, RED]);
}

fn add_drawings(scratch: &Scratch) {
    let sheet = "<defs><linearGradient id='g'><stop stop-color='blue'/></linearGradient><path id='kept' d='M0 0 H4 V4 H0 Z' fill='lime'/></defs>\
        <rect width='100%' height='100%' fill='gold'/>\
        <g fill='red' transform='translate(10 0) scale(2)'><circle id='wood' cx='2' cy='2' r='2'/><rect width='2' height='2' fill='black'/></g>\
        <g id='far'><rect x='90' y='90' width='5' height='5' fill='url(#g)'/></g><g id='empty'/>";
    scratch.write("art/all.svg", svg("20 10", sheet));
    let symbols = svg("1 1", "<symbol id='dot' viewBox='0 0 8 8'><circle cx='4' cy='4' r='2' fill='blue'/></symbol>");
    scratch.write("art/symbols.svg", symbols.replace("<svg ", "<svg width='0' height='0' style='display: none' "));
}

#[test]
fn parts_of_pictures_look_alike_in_every_output() {
    let scratch = swatch(&cells([
        "image = 'art/quarters'\nfit = 'cover'\nzoom = 2\nfocus = [0.6, 0.4]",
        "image = 'art/quarters'\nframes = [1, 2]\nframe = 1",
        "image = 'art/all'\nframes = [2, 1]\nframe = 1",
        "image = 'art/all.svg#wood'\noutline = 'black'\noutline-width = 0.4",
        "image = 'art/symbols.svg#dot'\nstroke = 'gray'",
        "image = 'art/all#far'",
    ]));
    add_drawings(&scratch);
    looks_as_expected("pictures", &scratch);
}

#[test]
fn columns_choose_each_cards_part_of_a_picture() {
    let scratch = swatch("");
    scratch.write("cards.csv", "name,focus,zoom,frame\na,1 0,2,1\nb,\"[0, 100%]\",300%,2\n");
    let part = "fit = 'cover'\nfocus = '{{ focus }}'\nzoom = '{{ zoom }}'";
    for keys in [part, "frames = [2, 2]\nframe = '{{ frame }}'"] {
        let faces = [in_square(&scratch, &format!("image = 'art/quarters'\n{keys}")), scratch.face("b")];
        for (face, color) in faces.iter().zip([GREEN, BLUE]) {
            assert_eq!([[10.2, 5.2], [29.8, 24.8]].map(|[x, y]| color_at(face, x, y)), [color; 2], "{keys}");
        }
    }
}

#[test]
fn an_svg_element_is_drawn_alone() {
    let scratch = swatch("");
    add_drawings(&scratch);
    scratch.write("art/all#1.svg", svg("1 1", "<rect width='1' height='1'/>"));
    for (image, middle, corner) in [
        ("all.svg#wood", RED, WHITE),
        ("all.svg#far", BLUE, BLUE),
        ("all.svg#kept", GREEN, GREEN),
        ("symbols#dot", BLUE, WHITE),
        ("all#1", BLACK, BLACK),
    ] {
        let face = in_square(&scratch, &format!("image = 'art/{image}'"));
        assert_eq!([color_at(&face, 18.0, 13.0), color_at(&face, 11.0, 6.0)], [middle, corner], "{image}");
    }
    let [plain, cut_out] =
        ["", "cutout = true"].map(|key| in_square(&scratch, &format!("image = 'art/all#wood'\n{key}")));
    assert!(difference(&plain, &cut_out) < 2.0);
}

#[test]
fn bad_values_are_refused_with_their_place_and_a_hint() {
    let scratch = swatch("");
    add_drawings(&scratch);
    let many_stops = format!("fill = 'linear-gradient({}red)'", "red, ".repeat(9999));
    for (keys, words) in [
        ("fill = 'linear-gradient(red)'", "2 to 32 colors"),
        (&many_stops, "has 10000"),
        ("fill = 'linear-gradient(red, blue'", "not a gradient"),
        ("fill = 'conic-gradient(red, blue)'", "radial-gradient"),
        ("fill = 'linear-gradient(to up, red, blue)'", "`to right`"),
        ("fill = 'linear-gradient(1e99deg, red, blue)'", "not a direction"),
        ("fill = 'radial-gradient(circle at top top, red, blue)'", "shape and center"),
        ("color = 'linear-gradient(red, bleu)'", "did you mean `blue`"),
        ("shadow = '1'", "right, down, blur and color"),
        ("shadow = '1 1 1000'", "0 to 20 mm"),
        ("dash = [0, 1]", "0.1 to 100 mm"),
        ("flip = 'horizontl'", "`horizontal`"),
        ("view = [0, 0]\nshape = 'M0 0 L9 9'", "side of a view"),
        ("view = [1, 1]\nshape = 'M0 0 L1e9 9'", "far outside"),
        ("stroke = 'linear-gradient(red, blue)'", "take a gradient"),
        ("focus = [2, 0]\nfit = 'cover'", "from 0 to 1"),
        ("zoom = 0\nfit = 'cover'", "from 1 to 10"),
        ("frame = 4\nframes = [2, 2]\nimage = 'art/quarters'", "from 0 to 3"),
        ("image = 'art/all.svg#wod'", "did you mean `wood`"),
        ("image = 'art/all.svg#empty'", "draws nothing"),
        ("image = 'art/quarters.png#a'", "only an SVG"),
        ("letter-spacing = '-90%'", "from -20 to 500"),
        ("icon-color = 'mine'", "\"own\""),
    ] {
        scratch.front(&format!("[e]\n{keys}"));
        has(&scratch.exits(1, "check").1, &["front.toml:2", words, "hint: "]);
    }
    scratch.front("[e]\nzoom = 2");
    scratch.says(0, "check", &["`zoom` does nothing here", "fit = \"cover\""]);
}

#[test]
fn boxes_without_area_draw_nothing() {
    let scratch = swatch("");
    for fill in ["linear-gradient(to top right, red, blue)", "radial-gradient(0 at left, red 0, blue 0)"] {
        scratch.front(&format!("[e]\nbox = {{ width = 0, height = 0 }}\nfill = '{fill}'\nshadow = '0 0 20'\nclip = true\nchild.fill = 'red'"));
        let page = on_paper(&scratch, "--compact");
        assert!([scratch.face("a"), page].iter().all(|picture| picture.pixels().all(|pixel| pixel.0 == WHITE)));
    }
}
