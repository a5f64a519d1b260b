//! Drawings as people really save them, and `sketch`.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage, imageops};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, checkout, difference};

/// An outlined flag shape, which looks different in every orientation.
const FLAG: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 60">
  <path d="M10 10H80V30H40V50H10Z" fill="#fff" stroke="#000" stroke-width="4"/></svg>"##;

fn flag(paper: Rgba<u8>) -> DynamicImage {
    let inside = |x: u32, y: u32, grow: i32| {
        [[100, 100, 800, 300], [100, 100, 400, 500]].iter().any(|[left, top, right, bottom]| {
            (left - grow..right + grow).contains(&(x as i32)) && (top - grow..bottom + grow).contains(&(y as i32))
        })
    };
    let white = if paper[3] == 0 { Rgba([255; 4]) } else { paper };
    RgbaImage::from_fn(900, 600, |x, y| {
        if inside(x, y, -20) {
            white
        } else if inside(x, y, 20) {
            Rgba([0, 0, 0, 255])
        } else {
            paper
        }
    })
    .into()
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A JPEG whose pixels lie on their side, with the EXIF note that says so.
fn phone_photo(image: &DynamicImage) -> Vec<u8> {
    let jpeg = encoded(imageops::rotate270(&image.to_rgb8()), ImageFormat::Jpeg);
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    [&jpeg[..2], exif, &jpeg[2..]].concat()
}

#[test]
fn every_kind_of_file_gives_the_same_card_and_the_same_deal() {
    let scratch = Scratch::project();
    let dealt = scratch.json("cards --expansion");
    scratch.remove("art/shapes/star.png");
    let cmyk = std::fs::read(checkout("tests/drawings/flag-cmyk.jpg")).unwrap();
    let card = |name: &str, bytes: &[u8]| {
        scratch.write(&format!("art/shapes/{name}"), bytes);
        let warnings = scratch.exits(0, "export mpc --only star-2 -o out").1;
        assert!(
            if bytes == cmyk { warnings.contains("has no color profile") } else { warnings.is_empty() },
            "{warnings}"
        );
        assert_eq!(scratch.json("cards --expansion"), dealt);
        scratch.remove(&format!("art/shapes/{name}"));
        scratch.picture("out/star-2.png")
    };
    let (clear, white, dim) = (flag(Rgba([0; 4])), flag(Rgba([255; 4])), flag(Rgba([205, 196, 178, 255])));
    let expected = card("star.png", &encoded(clear.clone(), ImageFormat::Png));
    let kinds = [
        ("star.png", encoded(clear.to_rgba16(), ImageFormat::Png)),
        ("star.png", encoded(clear.to_luma_alpha8(), ImageFormat::Png)),
        ("star.png", encoded(white.to_luma16(), ImageFormat::Png)),
        ("star.png", encoded(clear.resize(2700, 1800, imageops::FilterType::Nearest), ImageFormat::Png)),
        ("star.png", std::fs::read(checkout("tests/drawings/flag-palette.png")).unwrap()),
        ("star.jpg", cmyk.clone()),
        ("star.JPG", phone_photo(&dim)),
        ("star.svg", FLAG.into()),
        ("star.svg", FLAG.replace("<path", r##"<rect width="90" height="60" fill="#fff"/><path"##).into()),
    ];
    for (i, (name, bytes)) in kinds.iter().enumerate() {
        let off = difference(&card(name, bytes), &expected);
        assert!(off < 0.6, "kind {i} is {off} off");
    }
}

#[test]
fn poor_art_gets_a_warning_and_broken_art_an_error() {
    let scratch = Scratch::project();
    let png = encoded(flag(Rgba([0; 4])), ImageFormat::Png);
    let mut huge = Vec::new();
    png::Encoder::new(&mut huge, 9000, 9000).write_header().unwrap().write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    for (code, bytes, words) in [
        (0, encoded(flag(Rgba([0; 4])).thumbnail(90, 60), ImageFormat::Png), "too small for 300 dpi"),
        (0, FLAG.replace("#fff", "#000").into(), "would not look red or blue or green or yellow"),
        (0, FLAG.replace("#fff", "#00f").into(), "would not look red or"),
        (1, png[..png.len() / 2].to_vec(), "damaged"),
        (1, huge, "limit of 64 megapixels"),
        (1, encoded(RgbaImage::new(1, 1), ImageFormat::Png), "blank"),
        (1, b"II*\0 a TIFF".to_vec(), "Tiff"),
        (1, b"<svg".to_vec(), "SVG cannot be read"),
    ] {
        scratch.write("art/shapes/star.png", bytes);
        scratch.says(code, "check", &["art/shapes/star.png", words]);
    }
}

#[test]
fn no_picture_is_too_small_or_too_thin_to_answer() {
    let scratch = Scratch::project();
    for (width, height) in [(1, 1), (1, 2), (2, 1), (3, 3), (1, 3000), (3000, 2)] {
        for color in [[0, 0, 0, 255], [255; 4], [0, 0, 0, 60]] {
            scratch.write(
                "art/shapes/star.png",
                encoded(RgbaImage::from_pixel(width, height, color.into()), ImageFormat::Png),
            );
            for line in ["sketch art/shapes/star.png --size 64 -o a.png", "generate --no-rules --only star-8 --dpi 72"]
            {
                let output = scratch.feed(line, b"");
                let is_answer = output.status.success()
                    || String::from_utf8_lossy(&output.stderr).starts_with("error: art/shapes/star.png");
                assert!(is_answer, "{line} with {width} × {height} of {color:?}");
            }
        }
    }
}

#[test]
fn an_svg_cannot_read_other_files() {
    let scratch = Scratch::new();
    scratch
        .write("secret.svg", FLAG.replace("#fff", "#000").replace("<path", r#"<rect width="90" height="60"/><path"#));
    let secret = scratch.path("secret.svg");
    scratch.write("plain.svg", FLAG);
    scratch.write(
        "nosy.svg",
        FLAG.replace(
            "<path",
            &format!(
                r#"<image href="{}" width="90" height="60"/><image href="secret.svg" width="90" height="60"/><path"#,
                secret.display()
            ),
        ),
    );
    scratch.ok("sketch plain.svg -o plain.png --size 128");
    scratch.says(
        0,
        "sketch nosy.svg -o nosy.png --size 128",
        &["the linked picture `secret.svg` in this SVG is not drawn"],
    );
    assert_eq!(scratch.read("nosy.png"), scratch.read("plain.png"));
}

#[test]
fn a_sprite_in_a_pdf_has_a_clear_border_that_survives_a_screen() {
    let pdf = Pdf::made_by(&Scratch::new(), "generate --compact --no-rules --only square-2");
    let streams = pdf.document.objects.values().filter_map(|object| object.as_stream().ok());
    let masks: Vec<_> =
        streams.filter_map(|stream| stream.dict.get_deref(b"SMask", &pdf.document).ok()?.as_stream().ok()).collect();
    assert!(!masks.is_empty());
    for mask in masks {
        let (width, alpha) =
            (mask.dict.get(b"Width").unwrap().as_i64().unwrap() as usize, mask.get_plain_content().unwrap());
        assert!(
            alpha[..7 * width].iter().chain(alpha.chunks(width).flat_map(|row| &row[..7])).all(|&alpha| alpha == 0)
        );
    }
}

#[test]
fn sketch_outlines_a_silhouette_and_its_holes() {
    let scratch = Scratch::new();
    scratch.write("ring.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><circle cx="5" cy="5" r="3" fill="none" stroke="teal" stroke-width="3"/></svg>"#);
    let on_paper = image::GrayImage::from_fn(500, 500, |x, y| {
        [255 * u8::from(!(75.0..225.0).contains(&(x as f32 - 250.0).hypot(y as f32 - 250.0)))].into()
    });
    scratch.write("ring.png", encoded(on_paper, ImageFormat::Png));
    for drawing in ["ring.svg", "ring.png"] {
        scratch.ok(&format!("sketch {drawing} -o sprite.png"));
        let sprite = image::open(scratch.path("sprite.png")).unwrap().into_luma_alpha8();
        let has_pencil = |around: u32| (around - 15..around + 15).any(|x| sprite.get_pixel(x, 320).0 == [0, 255]);
        assert_eq!([sprite.get_pixel(2, 2)[1], sprite.get_pixel(320, 320)[1]], [0, 0]);
        assert!(sprite.get_pixel(130, 320).0 == [255, 255] && has_pencil(55) && has_pencil(235));
    }
    scratch.says(2, "sketch ring.png -o ./ring.png", &["would replace the drawing"]);
}

#[test]
fn the_built_in_sprites_are_sketches_of_their_sources() {
    let scratch = Scratch::project();
    for (folder, flags) in [("shapes", ""), ("icons", "--size 256 --outline 6")] {
        for name in scratch.names_in(&format!("art/{folder}")) {
            scratch.ok(&format!("sketch art/sources/{folder}/{} -o new.png {flags}", name.replace(".png", ".svg")));
            assert!(
                difference(&scratch.picture("new.png"), &scratch.picture(&format!("art/{folder}/{name}"))) < 0.5,
                "{name}"
            );
            // Those pictures leave out the transparency, which is the silhouette.
            let [new, stored] = ["new.png".into(), format!("art/{folder}/{name}")]
                .map(|path| image::open(scratch.path(&path)).unwrap().into_luma_alpha8());
            let off: usize = new.pixels().zip(stored.pixels()).map(|(a, b)| usize::from(a[1].abs_diff(b[1]))).sum();
            assert!(off * 2 < new.pixels().len(), "{name}");
        }
    }
}
