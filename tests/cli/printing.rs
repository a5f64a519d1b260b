//! Paper, backs, ink and the compact PDF.

use image::imageops::{FilterType, crop_imm, resize};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, difference, has, ink};

#[test]
fn cards_are_true_size_and_bleed_takes_room() {
    let scratch = Scratch::new();
    let pdf = Pdf::made_by(&scratch, "generate --card 59x86mm --dpi 72 --no-rules");
    assert!((pdf.cards(1)[0][0] - 167.24).abs() < 0.01 && (pdf.cards(1)[0][3] - 243.78).abs() < 0.01);
    let pdf = Pdf::made_by(
        &scratch,
        "generate --bleed 0.125in --marks cross --no-rules --only star-1,star-2,star-3,star-4,star-6,star-8,circle-1",
    );
    assert_eq!((pdf.cards(1).len(), pdf.images()[0]), (6, (825, 1125)));
    assert!((pdf.cards(1)[0][0] - 198.0).abs() < 0.01);
    scratch.says(0, "generate --compact --paper letter --margin 6mm", &["cross marks are used"]);
}

#[test]
fn no_ink_falls_in_the_margin() {
    let scratch = Scratch::new();
    for (millimeters, more) in [
        (12.0, "--box"),
        (9.5, "--marks cross --backs duplex --back-offset 3mm,-6mm"),
        (15.0, "--backs fold --landscape --bleed 2mm"),
    ] {
        let flags = format!("--margin {millimeters}mm {more}");
        scratch.exits(0, &format!("generate --only star-1,star-2,star-3,star-4 --dpi 100 {flags} -o a.pdf"));
        let pdf = Pdf::open(&scratch, "a.pdf");
        // A pixel is half a millimeter, and the one at the margin's edge may have ink.
        let margin = (millimeters * 2.0) as u32 - 1;
        for page in (1..=pdf.pages()).map(|page| pdf.render(page, 50.8)) {
            let inside =
                crop_imm(&page, margin, margin, page.width() - 2 * margin, page.height() - 2 * margin).to_image();
            assert_eq!(ink(&inside), ink(&page), "{flags}");
        }
    }
}

#[test]
fn duplex_names_its_edge_and_the_offset_moves_only_backs() {
    let scratch = Scratch::new();
    let line = "generate --backs duplex --flip short --dpi 72 --only star-1,star-2";
    let (plain, moved) =
        (Pdf::made_by(&scratch, line), Pdf::made_by(&scratch, &format!("{line} --back-offset -2mm,1mm")));
    has(&plain.summary, &["4 pages", "flip on the short edge"]);
    assert_eq!(
        (plain.preference("Duplex"), plain.cards(2).len(), plain.cards(3)),
        ("DuplexFlipShortEdge".into(), 0, moved.cards(3))
    );
    let shift = [4, 5].map(|i| ((moved.cards(4)[1][i] - plain.cards(4)[1][i]) * 25.4 / 72.0 * 100.0).round());
    // PDF's y runs upward.
    assert_eq!(shift, [-200.0, -100.0]);
}

#[test]
fn copies_store_each_picture_once() {
    let pdf = Pdf::made_by(&Scratch::new(), "generate --expansion --no-rules --dpi 72 --copies 28");
    has(&pdf.summary, &["1008 cards, 112 pages"]);
    assert_eq!(pdf.images().len(), 36);
}

#[test]
fn compact_is_small_and_looks_the_same() {
    let scratch = Scratch::new();
    for flags in ["--backs duplex --bleed 1mm", "--ink-friendly"] {
        let line = format!("generate --expansion {flags}");
        let (pictures, compact) = (Pdf::made_by(&scratch, &line), Pdf::made_by(&scratch, &format!("{line} --compact")));
        assert!(compact.bytes.len() <= 1_000_000, "{}", compact.summary);
        for page in [pictures.pages() - 1, pictures.pages()] {
            let [a, b] =
                [&pictures, &compact].map(|pdf| resize(&pdf.render(page, 300.0), 310, 438, FilterType::Triangle));
            let worst = a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
            assert!(difference(&a, &b) < 1.5 && worst < 50, "{flags}: mean {}, worst {worst}", difference(&a, &b));
        }
    }
}

#[test]
fn ink_friendly_saves_a_third_and_gives_each_color_its_own_pattern() {
    let scratch = Scratch::new();
    let total = |flags: &str| {
        let pdf = Pdf::made_by(&scratch, &format!("generate --expansion --dpi 150 {flags}"));
        (1..=5).map(|page| ink(&pdf.render(page, 60.0))).sum::<u64>()
    };
    assert!(total("--ink-friendly") * 3 <= total("") * 2);

    // One card in each color, as a black-and-white printer shows it, with the tone taken out.
    let pattern = |color: &str| {
        scratch.write("one.csv", format!("shape,number,color\nsquare,1,{color}\n"));
        scratch.ok("export tgc --cards one.csv --ink-friendly -o one");
        let gray = image::imageops::grayscale(&*crop_imm(&scratch.picture("one/square-1.png"), 340, 540, 140, 140));
        gray.iter().map(|&value| value < 215).collect::<Vec<bool>>()
    };
    let patterns = ["red", "blue", "green", "yellow"].map(pattern);
    for (i, pattern) in patterns.iter().enumerate() {
        assert!(pattern.iter().filter(|&&inked| inked).count() > 1500);
        assert!(patterns[..i].iter().all(|other| other.iter().zip(pattern).filter(|(a, b)| a != b).count() > 3500));
    }
}

#[test]
fn the_calibration_scales_read_the_drift() {
    let scratch = Scratch::new();
    // A sheet printed with an offset is a sheet that has drifted by it, and must read the opposite.
    let pdf = Pdf::made_by(&scratch, "calibrate --back-offset 2mm,-1.5mm");
    has(&pdf.summary, &["flip on the long edge"]);
    let (front, back) = (pdf.render(1, 254.0), pdf.render(2, 254.0));
    let is_dark = |page: &image::RgbImage, x: i32, y: i32| page.get_pixel(x as u32, y as u32)[0] < 128;
    let on_upright = |step: &i32| {
        (-12..12)
            .all(|along| [&front, &back].iter().all(|page| is_dark(page, 1050, 1485 - 15 + 520 + 38 * step + along)))
    };
    let on_level = |step: &i32| {
        (-25..25).all(|along| [&front, &back].iter().all(|page| is_dark(page, 1050 + 20 + 74 * step + along, 1485)))
    };
    assert_eq!((-10..=10).filter(on_upright).collect::<Vec<_>>(), [-4]);
    assert_eq!((-10..=10).filter(on_level).collect::<Vec<_>>(), [3]);
}

#[test]
fn the_box_grows_with_the_deck() {
    let scratch = Scratch::new();
    let width = |flags: &str| {
        let pdf = Pdf::made_by(&scratch, &format!("generate --box --compact --no-rules {flags}"));
        has(&pdf.text(pdf.pages() as u32), &["glue", "cards"]);
        let page = pdf.render(pdf.pages(), 50.8);
        let columns: Vec<u32> = (0..page.width()).filter(|&x| page.get_pixel(x, page.height() / 2)[0] < 200).collect();
        (columns[columns.len() - 1] - columns[0]) as f32 / 2.0
    };
    // Two panels, two sides of 36 × 0.33 + 2 mm, and the glue flap.
    assert!((width("--expansion") - (2.0 * 65.5 + 2.6 * 13.88)).abs() < 1.0);
    assert!(width("") < width("--expansion") - 8.0);
}
