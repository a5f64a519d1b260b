//! Color profiles, damage, and drawings that would cost too much.

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
use image::{ImageEncoder, RgbImage};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, color_at, has, sample};

const WIDE_GREEN: [u8; 3] = [90, 159, 86];
const GREEN: [u8; 3] = [0, 160, 80];

fn deck(name: &str, bytes: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::deck("name\na\n", "[art]\nimage = \"art/a\"");
    scratch.write(&format!("art/{name}"), bytes);
    scratch
}

fn encode(mut encoder: impl ImageEncoder, color: [u8; 3], profile: &[u8]) {
    encoder.set_icc_profile(profile.into()).unwrap();
    RgbImage::from_pixel(750, 1050, color.into()).write_with_encoder(encoder).unwrap();
}

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{body}</svg>")
}

#[test]
fn a_profile_is_followed_in_pixels_and_in_a_compact_pdf() {
    let (adobe, mut png, mut jpeg) = (moxcms::ColorProfile::new_adobe_rgb().encode().unwrap(), Vec::new(), Vec::new());
    encode(PngEncoder::new(&mut png), WIDE_GREEN, &adobe);
    encode(JpegEncoder::new_with_quality(&mut jpeg, 100), WIDE_GREEN, &adobe);
    for (name, bytes) in [("a.png", png), ("a.jpg", jpeg), ("a.jpeg", sample("inks.jpg"))] {
        let scratch = deck(name, bytes);
        let page = Pdf::made_by(&scratch, "generate --compact").render(1, 300.0);
        for color in [color_at(&scratch.face("a"), 30.0, 30.0), color_at(&page, 40.0, 60.0)] {
            // Near 0, a small step in light is a large one in sRGB.
            assert!(color[0] < 24 && (1..3).all(|i| color[i].abs_diff(GREEN[i]) <= 3), "{name}: {color:?}");
        }
        let exported = png::Decoder::new(std::io::Cursor::new(scratch.read("faces/a.png"))).read_info().unwrap();
        assert!(exported.info().srgb.is_some());
    }
    let mut broken = Vec::new();
    encode(PngEncoder::new(&mut broken), GREEN, &adobe[..100]);
    deck("a.png", broken).says(0, "check", &["a.png", "color profile cannot be used"]);
}

#[test]
fn each_kind_is_read_whole_and_refused_when_cut_off() {
    for name in ["a.jpg", "a.png", "a.webp", "a.gif"] {
        let (scratch, path) = (deck(name, ""), format!("art/{name}"));
        scratch.save(&path, &RgbImage::from_fn(600, 840, |x, y| [(x * y % 7) as u8, 160, 80].into()));
        assert!(color_at(&scratch.face("a"), 30.0, 80.0)[1].abs_diff(160) < 4, "{name}");
        let whole = scratch.read(&path);
        scratch.write(&path, &whole[..whole.len() * 6 / 10]);
        for line in ["check", "generate", "generate --compact"] {
            scratch.says(1, line, &[name, "this picture is damaged"]);
        }
    }
}

#[test]
fn a_jpeg_that_lacks_only_its_end_mark_is_whole() {
    let scratch = deck("a.jpg", "");
    scratch.save("art/a.jpg", &RgbImage::from_fn(750, 1050, |x, y| [x as u8, y as u8, 80].into()));
    let (whole, card) = (scratch.read("art/a.jpg"), scratch.face("a"));
    scratch.write("art/a.jpg", &whole[..whole.len() - 2]);
    assert!(scratch.face("a") == card);
}

#[test]
fn a_costly_svg_is_refused_before_it_is_drawn() {
    let copies = |level: usize| format!("<g id='g{level}'>{}</g>", format!("<use href='#g{}'/>", level - 1).repeat(10));
    let nested = |levels: usize| {
        format!("<rect id='g0' width='99' height='99'/>{}", (1..=levels).map(copies).collect::<String>())
    };
    let whole = |attribute: &str| format!("<rect width='100' height='100' {attribute}/>");
    for body in [
        format!(
            "<pattern id='p' width='10000' height='10000' patternUnits='userSpaceOnUse'>{}</pattern>{}",
            whole(""),
            whole("fill='url(#p)'")
        ),
        nested(4),
        nested(5),
        nested(12),
        format!(
            "<style>path{{marker:url(#m)}}</style><marker id='m'>{}</marker><path d='M0 0{}'/>",
            "<circle r='1'/>".repeat(900),
            " L9 9 L1 1".repeat(900)
        ),
        format!("<filter id='f'><feTurbulence numOctaves='9999'/></filter>{}", whole("filter='url(#f)'")),
        format!("{}{}{}", "<g opacity='.9'><rect width='1' height='1'/>".repeat(150), whole(""), "</g>".repeat(150)),
        whole("stroke='red' stroke-dasharray='0.0001'"),
    ] {
        deck("a.svg", svg(&body)).says(1, "generate", &["a.svg", "would take too long to draw", "export it as a PNG"]);
    }
    let usual = "<pattern id='p' width='10' height='10' patternUnits='userSpaceOnUse'><circle r='4'/></pattern><filter id='f' x='-2' y='-2' width='5' height='5'><feGaussianBlur stdDeviation='2'/></filter>";
    deck("a.svg", svg(&format!("{usual}{}{}", nested(2), whole("fill='url(#p)' filter='url(#f)'"))))
        .ok("generate --dpi 72");
}

#[test]
fn old_flowed_text_in_an_svg_is_named() {
    let text = "<flowRoot><flowPara>Big <flowSpan>Sale</flowSpan></flowPara></flowRoot>";
    deck("a.svg", svg(&format!("<circle r='9'/>{text}"))).says(
        0,
        "check",
        &["the text `Big Sale`", "convert the text to paths"],
    );
    deck("a.svg", svg(text)).says(1, "check", &["the text `Big Sale`", "it has nothing else"]);
}

#[test]
fn a_small_drawing_on_a_large_scan_keeps_its_pixels() {
    let scratch = Scratch::project();
    let is_ink = |x: u32, y: u32| (330.0..350.0).contains(&(x as f32 - 900.0).hypot(y as f32 - 1200.0));
    scratch.save(
        "art/shapes/star.png",
        &RgbImage::from_fn(5000, 2000, |x, y| [if is_ink(x, y) { 0 } else { 240 }; 3].into()),
    );
    has(&scratch.ok("check"), &[", 0 warnings"]);
    scratch.says(
        0,
        "generate --only star-1 --no-rules --compact --dpi 1200 --card 140x200mm",
        &["it has 699 × 699 pixels"],
    );
}

#[test]
fn a_white_icon_on_black_gets_a_hint_to_sketch_it() {
    let scratch = Scratch::project();
    scratch.save(
        "art/shapes/star.png",
        &RgbImage::from_fn(512, 512, |x, y| [if x.abs_diff(256) + y.abs_diff(256) < 200 { 255 } else { 0 }; 3].into()),
    );
    scratch.says(0, "check", &["star.png", "smackshapes sketch"]);
    scratch.remove("art/shapes/star.png");
    scratch
        .write("art/shapes/star.svg", svg("<path d='M0 0h100v100H0z'/><circle cx='50' cy='50' r='30' fill='#fff'/>"));
    scratch.says(0, "check", &["star.svg", "smackshapes sketch"]);
}

#[test]
fn a_table_or_a_shadow_in_a_photo_is_named_and_a_close_crop_is_not() {
    let (scratch, warning) = (Scratch::project(), "runs off this picture's edge");
    let photo = |is_dark: fn(u32, u32) -> bool| {
        let is_line = |x: u32, y: u32| (280..300).contains(&x.abs_diff(600).max(y.abs_diff(450)));
        RgbImage::from_fn(1200, 900, |x, y| {
            [if is_line(x, y) {
                20
            } else if is_dark(x, y) {
                120
            } else {
                240
            }; 3]
                .into()
        })
    };
    let clean = photo(|_, _| false);
    let close = image::imageops::crop_imm(&clean, 301, 0, 599, 900).to_image();
    let (table, shadow) = (photo(|x, _| x < 50), photo(|x, y| (700..1000).contains(&x) && y > 600));
    for (picture, is_named) in [(clean, false), (close, false), (table, true), (shadow, true)] {
        scratch.save("art/shapes/star.png", &picture);
        assert_eq!(scratch.exits(0, "check").1.contains(warning), is_named);
    }
}
