//! PDFs that can be mailed, and warnings that can be read.

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use lopdf::Object;

use crate::pdf::Pdf;
use crate::scratch::{Scratch, difference, has};

/// The picture fills 2.5 × 1.75 inches, for which 300 dpi are 750 × 525 pixels.
const HALF_CARD: &str = "[a]\nimage = 'art/{{ art }}'\nbox = { top = 0, height = '50%' }\nfit = 'cover'\n[t]\ntext = '{{ name }}'\nbox = { top = 60 }\nalign = 'center'\n";

/// Soft waves under grain.
fn photograph(width: u32, seed: u32) -> RgbImage {
    RgbImage::from_fn(width, width * 7 / 10, |x, y| {
        let wave = |pace: f32| 110.0 + 90.0 * ((x + 2 * y) as f32 * pace / width as f32 + seed as f32).sin();
        let grain = ((x / 2).wrapping_mul(2_654_435_761) ^ (y / 2 + seed).wrapping_mul(2_246_822_519))
            .wrapping_mul(668_265_263)
            >> 27;
        [9.0, 14.0, 23.0].map(|pace| wave(pace) as u8 + grain as u8).into()
    })
}

fn jpeg(picture: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 95).encode_image(picture).unwrap();
    bytes
}

fn deck(format: u32, files: &[(&str, Vec<u8>)]) -> Scratch {
    let rows: String = files.iter().map(|(name, _)| format!("{name},{name}\n")).collect();
    let scratch = Scratch::deck(&format!("name,art\n{rows}"), HALF_CARD);
    scratch.edit("deck", "format = 2", &format!("format = {format}"));
    for (name, bytes) in files {
        scratch.write(&format!("art/{name}"), bytes);
    }
    scratch
}

fn png(picture: &RgbImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Each stored JPEG file.
fn jpegs(pdf: &Pdf) -> Vec<&[u8]> {
    let streams = pdf.document.objects.values().filter_map(|object| object.as_stream().ok());
    let is_jpeg = |stream: &&lopdf::Stream| {
        stream.dict.get(b"Filter").and_then(Object::as_name).is_ok_and(|name| name == b"DCTDecode")
    };
    streams.filter(is_jpeg).map(|stream| &stream.content[..]).collect()
}

#[test]
fn a_jpeg_with_over_twice_the_pixels_is_scaled_down_in_every_format() {
    let files = [("near.jpg", jpeg(&photograph(1500, 1))), ("large.jpg", jpeg(&photograph(3200, 2)))];
    for format in [2, 3] {
        let scratch = deck(format, &files);
        let pdf = Pdf::made_by(&scratch, "generate --compact");
        assert_eq!(pdf.images(), [(1500, 1050), (750, 525)]);
        assert!(jpegs(&pdf)[0] == files[0].1 && jpegs(&pdf)[1].len() < 250_000);
        let lossless = Pdf::made_by(&scratch, "generate --quality lossless");
        assert!(jpegs(&lossless).is_empty() && difference(&pdf.render(1, 100.0), &lossless.render(1, 100.0)) < 0.5);
        assert_eq!(Pdf::made_by(&scratch, "generate --compact --dpi 100").images(), [(250, 175); 2]);
    }
}

#[test]
fn photographs_are_jpegs_from_format_3_and_line_art_never_is() {
    let drawing = RgbImage::from_fn(750, 525, |x, y| {
        if (x + y) % 40 < 3 { [(x % 251) as u8, (y % 241) as u8, 0] } else { [255; 3] }.into()
    });
    let files = [("photo.png", png(&photograph(750, 1))), ("drawing.png", png(&drawing))];
    let (old, new) = (deck(2, &files), deck(3, &files));
    for look in ["", "--compact"] {
        let print = |scratch: &Scratch, flags: &str| Pdf::made_by(scratch, &format!("generate {look} {flags}"));
        let (kept, usual, low) = (print(&old, ""), print(&new, ""), print(&old, "--quality 30"));
        assert_eq!([&kept, &usual, &low].map(|pdf| jpegs(pdf).len()), [0, 1, 1]);
        assert!(jpegs(&low)[0].len() * 2 < jpegs(&usual)[0].len() && usual.bytes.len() < kept.bytes.len());
        // In the frame's header, each of the three channels is sampled once for each pixel.
        let frame = jpegs(&usual)[0].windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        assert_eq!([11, 14, 17].map(|at| jpegs(&usual)[0][frame + at]), [0x11; 3]);
    }
    has(&old.ok("init --upgrade ."), &["`lossless`"]);
    assert!(jpegs(&Pdf::made_by(&old, "generate")).is_empty());
    assert!(jpegs(&Pdf::made_by(&Scratch::new(), "generate --quality 10 --only star-2")).is_empty());
}

#[test]
fn a_largest_size_lowers_the_quality_and_then_the_dpi() {
    let names = ["a.jpg", "b.jpg", "c.jpg", "d.jpg"];
    let scratch = deck(3, &Vec::from_iter(names.into_iter().zip((1..).map(|seed| jpeg(&photograph(1000, seed))))));
    for look in ["", "--compact"] {
        let print = |kilobytes: usize| {
            let pdf = Pdf::made_by(&scratch, &format!("generate {look} --max-size {kilobytes}KB"));
            assert!(pdf.bytes.len() <= kilobytes * 1000, "{}", pdf.summary);
            pdf
        };
        let (roomy, snug, tight) = (print(9000), print(400), print(100));
        assert!(
            roomy.bytes == Pdf::made_by(&scratch, &format!("generate {look}")).bytes
                && !roomy.summary.contains("to fit")
        );
        has(&snug.summary, &["quality ", " and 300 dpi, to fit"]);
        assert!(snug.bytes.len() > 280_000 && tight.bytes.len() > 60_000 && !tight.summary.contains("300 dpi"));
        assert!(difference(&roomy.render(1, 50.0), &tight.render(1, 50.0)) < 1.5);
    }
    Scratch::new().says(1, "generate --max-size 20KB", &["does not fit 20 KB", "it takes about", "--compact"]);
    scratch.says(2, "generate --max-size 20", &["with its unit"]);
}

#[test]
fn cards_that_share_a_photograph_are_named_before_they_are_drawn() {
    let scratch = deck(2, &[("a.jpg", jpeg(&photograph(750, 1)))]);
    scratch.write(
        "cards.csv",
        format!("name,art\n{}", (0..16).map(|card| format!("n{card},a.jpg\n")).collect::<String>()),
    );
    // No file can be written there, so what is said comes before that.
    scratch.says(1, "generate -o cards.csv", &["16 cards share 1 picture", "--compact"]);
    scratch.ok("generate --compact");
}

#[test]
fn a_page_with_soft_masks_blends_in_rgb() {
    let space = |pdf: &Pdf, page: u32| {
        let group = pdf.document.get_dictionary(pdf.document.get_pages()[&page]).unwrap().get(b"Group").ok()?;
        Some(group.as_dict().unwrap().get(b"CS").unwrap().as_name().unwrap().to_vec())
    };
    let [plain, compact] =
        ["", "--compact"].map(|look| Pdf::made_by(&Scratch::new(), &format!("generate --only star-2 {look}")));
    let rgb = Some(b"DeviceRGB".to_vec());
    assert_eq!([space(&plain, 1), space(&plain, 2), space(&compact, 2)], [rgb.clone(), None, rgb]);
}

#[test]
fn each_cause_is_reported_once_and_the_warnings_fit_a_screen() {
    let rows: String = (0..600).map(|card| format!("n{card},Wolf 狼,gone-{card}.png\n")).collect();
    let scratch =
        Scratch::deck(&format!("name,text,art\n{rows}"), "[t]\ntext = '{{ text }}'\nbox = { from = 'safe' }\n");
    for (code, flags) in [(0, "--draft"), (1, "")] {
        let (_, said) = scratch.exits(code, &format!("generate --compact {flags}"));
        assert!(said.lines().count() < 20 && said.matches("no font has").count() == 1, "{said}");
        has(&said, &["599 more like this, such as row 3", "--all-warnings"]);
    }
    assert_eq!(scratch.exits(0, "generate --compact --draft --all-warnings").1.matches("no font has").count(), 600);
    scratch.append(
        "templates/layouts/front.toml",
        "[p]\nimage = 'art/{{ art }}'\n[u]\ntext = 'edge'\n[v]\ntext = '{{ name }}'\n[w]\ntext = 'x'\n",
    );
    let (_, said) = scratch.exits(0, "generate --compact --draft --ink-friendly --back-offset 1mm,0");
    assert!(said.lines().count() <= 40, "{said}");
    has(&said, &["no font has", "missing art: art/gone-0.png", "safe zone", "ink_friendly", "back offset"]);
}

#[test]
fn a_caption_is_shortened_and_not_complained_of() {
    let scratch = Scratch::deck("", "# blank");
    let name = "a table with a very long name that goes on and on, version 17 (final) (copy).csv";
    scratch.write(name, "name\nA\n");
    scratch.edit("deck", "cards.csv", name);
    for size in ["poker", "25x25mm", "30x40mm"] {
        let caption = Pdf::made_by(&scratch, &format!("generate --marks outline --card {size}")).text(1);
        assert!(caption.contains("a table with") && !caption.contains("copy"), "{size}: {caption}");
    }
    has(
        &Pdf::made_by(&Scratch::new(), "generate --compact --no-rules --marks outline --card 25x35mm --draft").text(1),
        &["1949"],
    );
}

#[test]
fn a_turned_pencil_outline_is_the_same_in_a_compact_pdf() {
    // Two ways of drawing never agree in every pixel, so the upright outline is the measure.
    let [upright, turned] = [0, 90].map(|turn| {
        let outline =
            format!("[a]\npencil = true\nstroke-width = 2\nturn = {turn}\nbox = {{ width = 50, height = 40 }}\n");
        let scratch = Scratch::deck("name\nA\n", &outline);
        let [drawn, compact] = ["", "--compact"]
            .map(|look| Pdf::made_by(&scratch, &format!("generate --paper a6 --marks none {look}")).render(1, 300.0));
        crate::scratch::difference(&drawn, &compact)
    });
    assert!(turned < 1.5 * upright, "{turned} against {upright}");
}

#[test]
fn an_export_leaves_nothing_stale_and_no_mix() {
    let scratch = Scratch::deck(
        "name,qty,rules\nOld Wolf,2,**Bite** [b] twice\n",
        "[t]\ntext = '{{ rules }}'\nbox = { from = 'safe' }\n",
    );
    let tabletop = || {
        let export =
            scratch.command("export tts -o tts --base-url").arg("https://example.com/my gâme").output().unwrap();
        assert!(export.status.success());
        let saved: serde_json::Value = serde_json::from_slice(&scratch.read("tts/deck.json")).unwrap();
        let card = &saved["ObjectStates"][0];
        card.pointer("/ContainedObjects/0").unwrap_or(card).clone()
    };
    let before = tabletop();
    assert_eq!([&before["Nickname"], &before["Description"]], ["Old Wolf", "Bite (b) twice"]);
    assert!(
        before["CustomDeck"]["1"]["FaceURL"]
            .as_str()
            .unwrap()
            .starts_with("https://example.com/my%20g%C3%A2me/sheet1-")
    );
    scratch.ok("export png --dpi 72 -o out");
    scratch.write("cards.csv", "name,qty,rules\nOld Wolf,1,Howl\n");
    scratch.ok("export png --dpi 72 -o out");
    has(&scratch.text("out/order.csv"), &["old-wolf.png,back.png,1"]);
    let after = tabletop();
    let address = |card: &serde_json::Value, key: &str| card["CustomDeck"]["1"][key].clone();
    assert!(
        address(&before, "FaceURL") != address(&after, "FaceURL")
            && address(&before, "BackURL") == address(&after, "BackURL")
    );
}

#[cfg(unix)]
#[test]
fn an_export_waits_for_another_in_the_same_folder() {
    let scratch = Scratch::deck("name\nA\n", "# blank");
    scratch.write("out/a.png", "old");
    let other = std::fs::File::open(scratch.path("out")).unwrap();
    other.lock().unwrap();
    let mut export = scratch.command("export png --dpi 72 -o out").stdout(std::process::Stdio::null()).spawn().unwrap();
    // Once its four files lie beside their places, it has only to move them in.
    while scratch.names_in("out").len() < 5 {
        assert!(export.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    assert_eq!(scratch.text("out/a.png"), "old");
    drop(other);
    assert!(export.wait().unwrap().success() && scratch.read("out/a.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_layout_may_have_exactly_its_limit_of_elements() {
    let layout = |count: usize| (0..count).map(|element| format!("[e{element}]\nfill = 'red'\n")).collect::<String>();
    Scratch::deck("name\nA\n", &layout(1000)).ok("check");
    Scratch::deck("name\nA\n", &layout(1001)).says(1, "check", &["limit of 1000 elements"]);
}
