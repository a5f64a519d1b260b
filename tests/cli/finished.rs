//! Cards that were drawn elsewhere.

use image::{GrayImage, RgbImage, RgbaImage};

use crate::scratch::{Scratch, has};

const BORDER: [u8; 3] = [20, 60, 120];

#[test]
fn transparent_round_corners_get_the_borders_color() {
    let is_inside = |x: u32, y: u32| {
        let past = |at: u32, middle: f32| ((at as f32 + 0.5 - middle).abs() - (middle - 18.0)).max(0.0);
        past(x, 187.5).hypot(past(y, 262.5)) < 18.0
    };
    let [r, g, b] = BORDER;
    let scratch = Scratch::new();
    scratch.write("in/b.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 250 350'><rect width='250' height='350' rx='20' fill='#143c78'/></svg>");
    let card = RgbaImage::from_fn(375, 525, |x, y| if is_inside(x, y) { [r, g, b, 255] } else { [0; 4] }.into());
    card.save(scratch.path("in/a.png")).unwrap();
    scratch.exits(0, "init deck --from in");
    scratch.exits(0, "export png --project deck --bleed 3mm --dpi 150 -o out");
    for name in ["out/a.png", "out/b.png"] {
        let is_border = |pixel: &image::Rgb<u8>| pixel.0.iter().zip(BORDER).all(|(a, b)| a.abs_diff(b) <= 6);
        assert_eq!(scratch.picture(name).pixels().filter(|pixel| !is_border(pixel)).count(), 0, "{name}");
    }
}

#[track_caller]
fn has_size(scratch: &Scratch, size: &str, bleed: &str) {
    scratch.exits(0, "init deck --from in");
    has(&scratch.text("deck/templates/deck.toml"), &[&format!("size = \"{size}\"")]);
    has(&scratch.text("deck/cards.csv"), &[&format!(",{bleed},0,")]);
}

#[test]
fn a_shops_template_is_known_at_any_usual_dpi() {
    for (width, height) in [(238, 333), (816, 1110), (1632, 2220), (2176, 2960), (3264, 4440)] {
        let scratch = Scratch::new();
        scratch.write("in/a.png", "");
        GrayImage::new(width, height).save(scratch.path("in/a.png")).unwrap();
        scratch.exits(0, "init deck --from in");
        has(&scratch.text("deck/templates/deck.toml"), &["size = \"63x88mm\""]);
        has(&scratch.text("deck/cards.csv"), &[if width == 238 { "a.png,0" } else { "a.png,3" }]);
    }
}

#[test]
fn an_svg_has_the_size_that_it_states() {
    for (width, height, size, bleed) in [
        ("63mm", "88mm", "63x88mm", "0"),
        ("69mm", "94mm", "63x88mm", "3"),
        ("127mm", "178mm", "127x178mm", "0"),
        ("6.8cm", "4.4cm", "68x44mm", "0"),
        ("2.75in", "3.75in", "poker", "3.175"),
        ("825", "1125", "poker", "3.175"),
        ("1000pt", "1400pt", "poker", "0"),
    ] {
        let scratch = Scratch::new();
        let svg =
            format!("<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'><circle r='9'/></svg>");
        scratch.write("in/a.svg", svg);
        has_size(&scratch, size, bleed);
    }
}

#[test]
fn jfif_is_read_and_heic_and_tiff_are_named() {
    let scratch = Scratch::new();
    scratch.write("in/a.HEIC", "\0\0\0\x18ftypheic");
    scratch.write("in/b.tif", "II*\0");
    scratch.says(1, "init deck --from in", &["a.HEIC", "b.tif", "export them as PNG or JPEG"]);
    scratch.save("c.jpg", &RgbImage::new(750, 1050));
    scratch.write("in/c.jfif", scratch.read("c.jpg"));
    let (out, err) = scratch.exits(0, "init deck --from in");
    has(&(out + &err), &["1 picture", "a.HEIC", "export them as PNG or JPEG"]);
    has(&scratch.ok("generate --project deck"), &["1 card"]);
}
