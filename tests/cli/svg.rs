//! SVGs as Figma, draw.io and Inkscape write them.

use std::io::{Cursor, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, RgbImage};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, color_at, has, sample};

const BLUE: [u8; 3] = [0x33, 0x99, 0xff];
const WHITE: [u8; 3] = [255; 3];

/// Its units are the card's millimeters.
fn svg(body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='63.5mm' height='88.9mm' viewBox='0 0 63.5 88.9'>{body}</svg>"
    )
}

fn deck(body: &str) -> Scratch {
    let scratch = Scratch::deck("name\na\n", "[art]\nimage = \"art/a\"");
    scratch.write("art/a.svg", svg(body));
    scratch
}

fn embedded(bytes: &[u8], attributes: &str) -> String {
    format!("<image {attributes} href='data:image/png;base64,{}'/>", BASE64_STANDARD.encode(bytes))
}

fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[track_caller]
fn is_near(found: [u8; 3], wanted: [u8; 3], slack: u8) {
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= slack), "{found:?} is not {wanted:?}");
}

#[test]
fn colors_are_those_of_a_browser() {
    let cases = [
        ("fill='#39f' style='fill:#39f;fill:color(display-p3 0.2 0.6 1);fill-opacity:1;'", BLUE),
        ("style='fill:color(display-p3 0.5 0.5 0.5)'", [128; 3]),
        ("fill='red' style='fill: light-dark(rgb(51, 153, 255), rgb(29, 41, 59));'", BLUE),
        ("fill='var(--fill-0, #39f)'", BLUE),
        ("fill='var(--none, var(--ink, red))'", BLUE),
        ("style='--ink: lime' class='inked'", [0, 255, 0]),
        ("class='inked' fill='red'", BLUE),
        ("class='inked' style='fill:lime'", [0, 255, 0]),
        ("fill='oklch(0.628 0.2577 29.23)'", [255, 0, 0]),
        ("fill='rgb(0 0 0 / 50%)'", [127; 3]),
        ("fill='color-mix(in srgb, red 20%, blue)'", [51, 0, 204]),
        ("fill='#39f' style='fill:device-cmyk(1 0 0 0)'", BLUE),
        ("style='fill:#3399ff icc-color(Press, 0.8, 0.4, 0, 0)'", BLUE),
        ("fill='url(#g)'", BLUE),
    ];
    let head = "<style>/* a */ :root { --ink: #39f } .inked { fill: var(--ink) }
        @media (prefers-color-scheme: dark) { .inked { fill: red } }</style>
        <linearGradient id='g'><stop stop-color='var(--ink)'/></linearGradient>";
    let stripe = |(i, (paint, _)): (usize, &(&str, _))| format!("<rect y='{}' width='60' height='5' {paint}/>", 5 * i);
    let scratch = deck(&(head.to_string() + &cases.iter().enumerate().map(stripe).collect::<String>()));
    has(&scratch.ok("check"), &[", 0 warnings"]);
    let face = scratch.face("a");
    for (i, (_, color)) in cases.into_iter().enumerate() {
        is_near(color_at(&face, 30.0, 5.0 * i as f32 + 2.5), color, 1);
    }
    for paint in ["fill='var(--lost)'", "style='--a:var(--a) var(--a);fill:var(--a)'", "fill='bleu'"] {
        deck(&format!("<circle r='9' {paint}/>")).says(0, "check", &["a.svg", "has no fallback"]);
    }
}

#[test]
fn text_is_set_in_the_projects_fonts() {
    let scratch = deck("<text y='30' font-size='20'>I</text><text y='60' font-size='20' font-weight='bold'>I</text>");
    scratch.says(0, "check", &["no bold of Andika"]);
    for name in ["plain.otf", "plain-bold.ttf"] {
        scratch.write(&format!("art/fonts/{name}"), sample(name));
    }
    scratch.append("templates/deck.toml", "fonts = ['art/fonts/plain.otf']\n");
    scratch.exits(0, "generate --compact --paper 2.5x3.5in --margin 0 --marks none -o a.pdf");
    let pdf = Pdf::open(&scratch, "a.pdf");
    for card in [scratch.face("a"), pdf.render(1, 300.0)] {
        let tenths = |y: f32| (0..600).filter(|&x| color_at(&card, x as f32 / 10.0, y)[0] < 128).count();
        assert!(tenths(25.0).abs_diff(40) <= 2 && tenths(55.0).abs_diff(76) <= 2);
    }
    deck("<text y='9' font-family='Lato'>a</text>").says(0, "check", &["no font `Lato`", "set in Andika"]);
    deck("<text y='9'>aね</text>").says(0, "check", &["no font has `ね`"]);
    deck("<text y='9' font-family='Lato, andika'>a</text>").ok("check");
}

#[test]
fn a_label_of_draw_io_is_drawn_without_its_notice() {
    let feature = "requiredFeatures='http://www.w3.org/TR/SVG11/feature#Extensibility'";
    let label = |plain: &str| {
        format!("<switch><foreignObject {feature}><p>Big wolf</p></foreignObject><text y='20'>{plain}</text></switch>")
    };
    let scratch =
        deck(&format!("{}<switch><g {feature}/><text y='60'>Text is not SVG</text></switch>", label("Big wolf")));
    scratch.ok("check");
    assert_eq!(scratch.face("a"), deck("<text y='20'>Big wolf</text>").face("a"));
    deck(&label("Big...")).says(0, "check", &["the text `Big wolf`"]);
}

#[test]
fn embedded_pictures_are_drawn_and_shrunk_evenly() {
    let stripes = RgbImage::from_fn(900, 900, |x, _| [if x % 2 == 0 { 0 } else { 255 }; 3].into());
    let blue = encoded(&RgbImage::from_pixel(8, 8, BLUE.into()), ImageFormat::Jpeg);
    let inner = svg(&embedded(&blue, "width='80' height='90'"));
    let scratch = deck(
        &[
            embedded(&encoded(&stripes, ImageFormat::Png), "width='10' height='10'"),
            embedded(&blue, "x='20'"),
            embedded(inner.as_bytes(), "y='20' width='20' height='28'"),
        ]
        .concat(),
    );
    scratch.ok("check");
    let face = scratch.face("a");
    for x in 10..90 {
        is_near(color_at(&face, x as f32 / 10.0, 5.0), [128; 3], 20);
    }
    for (x, y, color) in [(27.0, 7.0, BLUE), (29.0, 7.0, WHITE), (10.0, 34.0, BLUE)] {
        is_near(color_at(&face, x, y), color, 3);
    }
    let damaged = embedded(&blue[..blue.len() / 2], "width='9' height='9'");
    deck(&format!("<circle r='9'/>{damaged}")).says(0, "check", &["a picture inside this SVG", "damaged"]);
}

#[test]
fn text_and_pictures_count_toward_the_cost() {
    let dot = encoded(&RgbImage::new(1, 1), ImageFormat::Png);
    let whole = "width='64' height='90'";
    let copies = |count: usize| "<use href='#a'/>".repeat(count);
    let nested = (0..6).fold("<circle r='9'/>".to_string(), |inner, _| embedded(svg(&inner).as_bytes(), whole));
    for body in [
        format!("<text id='a'>{}</text>{}", "a".repeat(1000), copies(100)),
        format!("<text>{}</text>", "<tspan>a</tspan>".repeat(5000)),
        format!("<text id='a' y='80' font-size='120'>W</text>{}", copies(2000)),
        embedded(&dot, &format!("id='a' {whole}")) + &copies(500),
        embedded(svg(&"<g/>".repeat(9000)).as_bytes(), "id='a' width='1' height='1'") + &copies(9),
        nested,
    ] {
        deck(&body).says(1, "check", &["a.svg", "would take too long to draw"]);
    }
}

#[test]
fn an_absurdly_large_shape_is_refused_and_a_very_large_one_is_drawn() {
    for body in [
        "<path transform='rotate(360) scale(1e12 1)' d='M0 0h5v10H0z'/>",
        "<path stroke='red' stroke-width='1e12' d='M0 0L5 9'/>",
        "<path d='M-277897911 0H74L34 5L185325860 -165329881Z'/>",
        "<path d='M0 0A1e38 1e38 0 1 1 9 0'/>",
    ] {
        deck(body).says(1, "generate", &["a.svg", "many thousand times as large"]);
    }
    let backdrop = deck("<rect x='-1e6' y='-1e6' width='2e6' height='2e6' fill='#39f'/>");
    assert_eq!(color_at(&backdrop.face("a"), 30.0, 40.0), BLUE);
    let shape = Scratch::deck("name\na\n", "[blob]\nfill = 'red'\nshape = 'M0 0A1e38 1e38 0 1 1 9 0Z'");
    shape.says(1, "check", &["front.toml", "this SVG path cannot be read"]);
}

#[test]
fn a_compressed_svg_has_its_hairlines_and_names_its_meshes() {
    let line = "<path d='M0 10H60' style='stroke:#000;stroke-width:4px;vector-effect:non-scaling-stroke'/>";
    let (scratch, mut packed) = (deck(""), flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    packed.write_all(svg(&format!("<meshgradient id='m'/>{line}")).as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    scratch.remove("art/a.svg");
    scratch.write("art/a.svgz", &packed);
    scratch.says(0, "check", &["`meshgradient`"]);
    let face = scratch.face("a");
    assert_eq!([color_at(&face, 30.0, 10.3), color_at(&face, 30.0, 10.8)], [[0; 3], WHITE]);
    scratch.write("art/a.svgz", &packed[..packed.len() / 2]);
    scratch.says(1, "check", &["a.svgz", "damaged"]);
}
