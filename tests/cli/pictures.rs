//! Full-size reference pictures, compared pixel by pixel. After a wanted change, look at the
//! new ones and renew them with `RENEW_REFERENCES=1 cargo test`.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, checkout};

/// Platforms round sines and powers differently in the last bit.
const ROUNDING: u8 = 2;
/// That can also tip a grain of pencil into its next tone, in a few pixels.
const STRAY_PIXELS: usize = 8;
/// Pages are seen from farther away than cards.
const PAGE_DPI: f32 = 150.0;

#[track_caller]
pub fn matches_reference(name: &str, picture: &RgbImage) {
    let path = checkout(&format!("tests/references/{name}.png"));
    if std::env::var_os("RENEW_REFERENCES").is_some() {
        let file = std::fs::File::create(&path).unwrap();
        let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter);
        picture.write_with_encoder(encoder).unwrap();
    }
    let reference = image::open(path).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), reference.dimensions(), "{name}");
    let differ = |(a, b): &(&Rgb<u8>, &Rgb<u8>)| (0..3).any(|i| a[i].abs_diff(b[i]) > ROUNDING);
    let changed = picture.pixels().zip(reference.pixels()).filter(differ).count();
    if changed > STRAY_PIXELS {
        let kept = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
        picture.save(&kept).unwrap();
        panic!("{changed} pixels of {name} differ from its reference; the new picture is {kept}");
    }
}

#[test]
fn faces_and_backs_match_their_references() {
    let scratch = Scratch::new();
    scratch.ok("export mpc --expansion --only star-1,triangle-8,circle-5 -o .");
    scratch.ok("export mpc --expansion --only square-7 --ink-friendly -o hatched");
    for name in ["star-1", "triangle-8", "circle-5", "back", "hatched/square-7", "hatched/back"] {
        matches_reference(&name.replace('/', "-"), &scratch.picture(&format!("{name}.png")));
    }
}

#[test]
fn other_card_sizes_match_their_references() {
    let scratch = Scratch::new();
    for (card, paper) in [("mini", "100x75mm"), ("tarot", "150x130mm")] {
        let flags = format!("--card {card} --paper {paper} --margin 0 --marks outline --backs fold --no-rules");
        scratch.exits(0, &format!("generate --expansion --only star-7 {flags} -o a.pdf"));
        matches_reference(card, &Pdf::open(&scratch, "a.pdf").render(1, 300.0));
    }
}

#[test]
fn pages_match_their_references() {
    let scratch = Scratch::new();
    let game = Pdf::made_by(&scratch, "generate --expansion --compact --box");
    matches_reference("rules", &game.render(1, PAGE_DPI));
    matches_reference("box", &game.render(6, PAGE_DPI));
    let calibration = Pdf::made_by(&scratch, "calibrate");
    matches_reference("calibrate-front", &calibration.render(1, PAGE_DPI));
    matches_reference("calibrate-back", &calibration.render(2, PAGE_DPI));
    scratch.ok("analyze --players 3 --chart chart.png");
    matches_reference("chart", &scratch.picture("chart.png"));
}

#[test]
fn puzzles_match_their_references() {
    let scratch = Scratch::new();
    scratch.ok("shapez draw RrCbP-Wg:crSy---- -o shape.png");
    matches_reference("shape", &scratch.picture("shape.png"));
    let line = "shapez puzzles --only puzzle-30 --backs fold --paper 150x110mm --no-rules";
    matches_reference("puzzle", &Pdf::made_by(&scratch, line).render(1, 300.0));
    matches_reference("puzzle-rules", &Pdf::made_by(&scratch, "shapez puzzles --only puzzle-1").render(1, PAGE_DPI));
}
