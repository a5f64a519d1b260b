//! A small piece to try layout keys on.

use image::imageops::{crop_imm, thumbnail};
use image::{Rgb, RgbImage};

use crate::pdf::Pdf;
use crate::pictures::matches_reference;
use crate::scratch::{Scratch, difference};

/// At this size, the piece has whole pixels at any dpi that the tests use.
pub const SIZE: &str = "size = '2x1.2in'";
pub const ON_ITS_OWN_PAGE: &str = "--paper 2x1.2in --margin 0 --marks none";
const REFERENCE_DPI: u32 = 80;
pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const BLACK: [u8; 3] = [0; 3];
pub const WHITE: [u8; 3] = [255; 3];

/// A project of format 3 with one piece, `a`, which is 50.8 by 30.48 mm. `art/quarters.png` is red, green, blue and black.
pub fn swatch(front: &str) -> Scratch {
    let scratch = Scratch::deck("name\na\n", front);
    scratch.write("templates/deck.toml", format!("format = 3\ncards = 'cards.csv'\nback = false\n{SIZE}\n"));
    let quarter = |x: u32, y: u32| Rgb([RED, GREEN, BLUE, BLACK][(x / 400 + y / 400 * 2) as usize]);
    scratch.save("art/quarters.png", &RgbImage::from_fn(800, 800, quarter));
    scratch
}

pub fn svg(view: &str, content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {view}'>{content}</svg>")
}

/// The piece in a PDF of its own size, at 300 dpi. The file is `a.pdf`.
pub fn on_paper(scratch: &Scratch, flags: &str) -> RgbImage {
    scratch.exits(0, &format!("generate {flags} {ON_ITS_OWN_PAGE} -o a.pdf"));
    Pdf::open(scratch, "a.pdf").render(1, 300.0)
}

/// Holds a swatch to its reference, and its compact PDF to its pixels.
#[track_caller]
pub fn looks_as_expected(name: &str, scratch: &Scratch) {
    scratch.exits(0, &format!("export png --dpi {REFERENCE_DPI} -o small"));
    matches_reference(&format!("key-{name}"), &scratch.picture("small/a.png"));
    let pixels = scratch.face("a");
    let page = on_paper(scratch, "--compact");
    let compact = crop_imm(&page, 0, 0, pixels.width(), pixels.height()).to_image();
    // Among pixels, a picture snaps to whole ones, so its edge may lie one away from where the PDF has it.
    let [small_pixels, small_compact] = [&pixels, &compact].map(|picture| thumbnail(picture, 75, 45));
    let worst = small_pixels.iter().zip(small_compact.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    let mean = difference(&pixels, &compact);
    assert!(mean < 2.0 && worst < 48, "{name}: {mean} and {worst}");
}

#[track_caller]
pub fn assert_near(found: [u8; 3], expected: [u8; 3]) {
    assert!((0..3).all(|i| found[i].abs_diff(expected[i]) <= 6), "{found:?} is not {expected:?}");
}
