//! CMYK and PDF/X. The ignored tests need Little CMS and Ghostscript.

use std::io::Write;
use std::process::{Command, Stdio};

use lopdf::{Dictionary, Object};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, checkout, has};

const PROFILE: &str = "src/draw/press/FOGRA39L_coated.icc";

/// One card for each color, filled with it.
fn swatches(colors: &[&str]) -> Scratch {
    let scratch = Scratch::deck(&format!("hex\n{}\n", colors.join("\n")), "background = \"{{ hex }}\"");
    scratch.append("templates/deck.toml", "size = \"25x25mm\"\n");
    scratch
}

fn for_shop(scratch: &Scratch, flags: &str) -> Pdf {
    scratch.ok(&format!("export dtc -o dtc {flags}"));
    let [name] = &scratch.names_in("dtc")[..] else { panic!("one file is written") };
    Pdf::open(scratch, &format!("dtc/{name}"))
}

fn page(pdf: &Pdf, number: u32) -> &Dictionary {
    pdf.document.get_dictionary(pdf.document.get_pages()[&number]).unwrap()
}

fn page_box(pdf: &Pdf, number: u32, name: &str) -> Vec<f32> {
    let edges = page(pdf, number).get(name.as_bytes()).unwrap().as_array().unwrap();
    edges.iter().map(|edge| (edge.as_float().unwrap() * 100.0).round() / 100.0).collect()
}

/// The pixels of all of a page's pictures.
fn inks(pdf: &Pdf, number: u32) -> Vec<[u8; 4]> {
    let pictures = page(pdf, number).get(b"Resources").unwrap().as_dict().unwrap().get(b"XObject").unwrap();
    let pixels = |(_, id): (_, &Object)| {
        pdf.document.dereference(id).unwrap().1.as_stream().unwrap().decompressed_content().unwrap()
    };
    pictures.as_dict().unwrap().iter().flat_map(pixels).collect::<Vec<u8>>().as_chunks().0.to_vec()
}

fn percent(inks: &[u8; 4]) -> f32 {
    inks.iter().map(|&ink| f32::from(ink)).sum::<f32>() / 2.55
}

/// Each rule of PDF/X-1a:2003 that we rely on.
fn assert_pdf_x(pdf: &Pdf) {
    let document = &pdf.document;
    let text =
        |entries: &Dictionary, key: &str| lopdf::decode_text_string(entries.get(key.as_bytes()).unwrap()).unwrap();
    assert!(pdf.bytes.starts_with(b"%PDF-1.4\n") && pdf.bytes.windows(6).any(|bytes| bytes == b"\nxref\n"));
    assert!(document.trailer.has(b"ID") && !document.trailer.has(b"Encrypt"));
    let info = document.get_dict_in_dict(&document.trailer, b"Info").unwrap();
    assert_eq!(text(info, "GTS_PDFXVersion"), "PDF/X-1a:2003");
    assert_eq!(info.get(b"Trapped").unwrap().as_name().unwrap(), b"False");
    assert!(!text(info, "Title").is_empty() && text(info, "CreationDate").starts_with("D:") && info.has(b"ModDate"));

    let catalog = document.catalog().unwrap();
    assert_eq!(catalog.iter().map(|(key, _)| &key[..]).collect::<Vec<_>>(), [&b"Type"[..], b"Pages", b"OutputIntents"]);
    let [intent] = &catalog.get(b"OutputIntents").unwrap().as_array().unwrap()[..] else { panic!("one intent") };
    let intent = intent.as_dict().unwrap();
    assert_eq!(intent.get(b"S").unwrap().as_name().unwrap(), b"GTS_PDFX");
    assert!(!text(intent, "OutputConditionIdentifier").is_empty() && !text(intent, "Info").is_empty());
    let profile = intent.get_deref(b"DestOutputProfile", document).unwrap().as_stream().unwrap();
    assert_eq!(profile.dict.get(b"N").unwrap().as_i64().unwrap(), 4);
    assert_eq!(&profile.decompressed_content().unwrap()[12..20], b"prtrCMYK");

    for stream in document.objects.values().filter_map(|object| object.as_stream().ok()) {
        let name = |key: &[u8]| stream.dict.get(key).and_then(Object::as_name).ok();
        assert_eq!(name(b"Filter"), Some(&b"FlateDecode"[..]));
        assert!(name(b"Subtype").is_none_or(|kind| kind == b"Image" && name(b"ColorSpace") == Some(b"DeviceCMYK")));
        assert!(!stream.dict.has(b"SMask") && !stream.dict.has(b"Group"));
    }
    for (number, id) in document.get_pages() {
        let [media, bleed, trim] = ["MediaBox", "BleedBox", "TrimBox"].map(|name| page_box(pdf, number, name));
        let holds = |outer: &[f32], inner: &[f32]| (0..2).all(|i| outer[i] <= inner[i] && inner[i + 2] <= outer[i + 2]);
        assert!(holds(&media, &bleed) && holds(&bleed, &trim));
        assert!(["ArtBox", "Annots", "Group", "AA"].iter().all(|key| !page(pdf, number).has(key.as_bytes())));
        // So no font, no RGB and no transparency is used.
        let allowed = ["q", "Q", "cm", "re", "W", "n", "Do", "K", "w", "j", "M", "d", "m", "l", "S"];
        let content = document.get_and_decode_page_content(id).unwrap();
        assert!(content.operations.iter().all(|step| allowed.contains(&step.operator.as_str())));
    }
}

#[test]
fn a_shops_file_has_a_back_and_then_a_front_for_every_copy() {
    let scratch = Scratch::deck("name,copies,hex\nA,2,#f00\nB,1,#00f\nC,0,#fff\n", "background = \"{{ hex }}\"");
    scratch.write("templates/layouts/back.toml", "background = \"{{ 'black' if name == 'A' else 'white' }}\"");
    let pdf = for_shop(&scratch, "");
    assert_pdf_x(&pdf);
    assert_eq!(page_box(&pdf, 1, "BleedBox"), [0.0, 0.0, 198.0, 270.0]);
    assert_eq!(page_box(&pdf, 6, "TrimBox"), [9.0, 9.0, 189.0, 261.0]);
    assert_eq!(pdf.images(), [(825, 1125); 4]);
    let flat = |number: u32| {
        let pixels = inks(&pdf, number);
        assert!(pixels.iter().all(|pixel| *pixel == pixels[0]), "page {number} has several colors");
        pixels[0]
    };
    let sides: Vec<[u8; 4]> = (1..=pdf.pages() as u32).map(flat).collect();
    let [black, red, white, blue] = [[0, 0, 0, 255], sides[1], [0; 4], sides[5]];
    assert_eq!(sides, [black, red, black, red, white, blue]);
    assert!(red[0] < 5 && red[1] > 200 && blue[0] > 200 && blue[2] < 5);
    assert_eq!(page_box(&for_shop(&scratch, "--card 3x2in"), 1, "TrimBox"), [9.0, 9.0, 153.0, 225.0]);
}

#[test]
fn the_games_lines_and_words_are_black_ink_alone() {
    let pdf = for_shop(&Scratch::new(), "--expansion --only star-7 --rules-cards");
    assert_pdf_x(&pdf);
    assert_eq!(pdf.pages(), 8);
    let face = inks(&pdf, 2);
    // The ranking, and the action.
    for rows in [0..190, 890..1125] {
        let part = &face[rows.start * 825..rows.end * 825];
        assert!(
            part.iter().all(|inks| inks[..3] == [0; 3]) && part.iter().filter(|inks| inks[3] == 255).count() > 2000
        );
    }
    assert!(face.iter().all(|inks| percent(inks) <= 240.0) && face[0] == [0; 4]);
}

#[test]
fn sheets_take_the_same_form_and_any_limit() {
    let scratch = Scratch::copy_of("examples/las");
    let pdf = Pdf::made_by(&scratch, "generate --only fox-2 --backs duplex --box --dpi 100 --ink-limit 180%");
    assert_pdf_x(&pdf);
    has(&pdf.summary, &["6 pages", "CMYK for FOGRA39L Coated"]);
    let most = (1..=6).flat_map(|number| inks(&pdf, number)).map(|inks| percent(&inks)).fold(0.0, f32::max);
    assert!((179.0..=180.0).contains(&most), "{most}");
    // A viewer shows the same pages, marks and small print as in RGB, if in other colors.
    let scratch = Scratch::new();
    let line = "generate --only star-2 --backs fold --bleed 2mm --box --dpi 150";
    let [rgb, cmyk] = ["", "--cmyk"].map(|flag| Pdf::made_by(&scratch, &format!("{line} {flag}")));
    for number in 1..=3 {
        let [a, b] = [&rgb, &cmyk].map(|pdf| image::imageops::thumbnail(&pdf.render(number, 100.0), 210, 297));
        let misplaced = a.pixels().zip(b.pixels()).filter(|(a, b)| a[1].abs_diff(b[1]) > 60).count();
        assert!(misplaced < 20, "{misplaced} on page {number}");
    }
    scratch.says(2, "generate --cmyk --compact", &["cannot be used with"]);
    scratch.says(2, "generate --ink-limit 99", &["100 to 400"]);
}

#[test]
fn a_fixed_date_gives_the_same_bytes() {
    let scratch = swatches(&["#123456"]);
    let dated = |date: &str| scratch.command("export dtc -o dtc").env("SOURCE_DATE_EPOCH", date).output().unwrap();
    let export = || {
        assert!(dated("1709210096").status.success());
        scratch.read("dtc/cards.pdf")
    };
    let first = export();
    assert!(export() == first);
    has(&String::from_utf8_lossy(&first), &["/CreationDate(D:20240229123456+00'00')"]);
    for date in ["yesterday", "-1", "99999999999999"] {
        has(&String::from_utf8_lossy(&dated(date).stderr), &["SOURCE_DATE_EPOCH", "no date"]);
    }
}

#[test]
fn a_shops_own_profile_is_embedded_or_refused() {
    let (scratch, profile) = (swatches(&["#c86432"]), std::fs::read(checkout(PROFILE)).unwrap());
    let at = profile.windows(7).position(|bytes| bytes == b"FOGRA39").unwrap();
    let own = [&profile[..at], b"MyPress", &profile[at + 7..]].concat();
    scratch.write("own.icc", &own);
    let pdf = for_shop(&scratch, "--profile own.icc");
    assert_pdf_x(&pdf);
    has(&String::from_utf8_lossy(&pdf.bytes), &["(MyPressL Coated)", "/OutputConditionIdentifier(Custom)"]);
    assert!(pdf.document.objects.values().any(|object| {
        object.as_stream().is_ok_and(|stream| stream.decompressed_content().is_ok_and(|bytes| bytes == own))
    }));
    let screen = moxcms::ColorProfile::new_srgb().encode().unwrap();
    for (code, bytes, words) in [
        (0, [&own[..8], &[4], &own[9..]].concat(), "ICC version 4"),
        (1, screen, "not the profile of a CMYK press"),
        (1, own[..own.len() / 2].to_vec(), "or is damaged"),
        (1, b"<html>".to_vec(), "not an ICC profile"),
    ] {
        scratch.write("own.icc", bytes);
        scratch.says(code, "export dtc -o dtc --profile own.icc", &["own.icc", words]);
    }
}

#[test]
fn check_names_the_colors_that_will_shift() {
    let said = swatches(&["#00ff00", "#a08060", "#000000"]).exits(0, "check --cmyk").1;
    assert!(said.contains("#00ff00 will print as about") && said.matches("warning").count() == 1, "{said}");
    let scratch = Scratch::project();
    let said = scratch.exits(0, "check --cmyk").1;
    assert!(said.contains("blue (#1a6fd8) will print as") && !said.contains("cannot tell"), "{said}");
    // Two blues that only a screen can tell apart.
    scratch.edit("deck", "#1a6fd8", "#0000ff");
    scratch.edit("deck", "#1dba80", "#3c46aa");
    scratch.ok("check");
    scratch.says(0, "check --cmyk", &["cannot tell green from blue in CMYK"]);
}

fn run(command: &mut Command, input: &str) -> Vec<u8> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{command:?}");
    output.stdout
}

#[test]
#[ignore = "needs Little CMS"]
fn inks_are_those_of_little_cms() {
    let levels = || [0u8, 51, 102, 153, 204, 255].into_iter();
    let colors: Vec<[u8; 3]> =
        levels().flat_map(|r| levels().flat_map(move |g| levels().map(move |b| [r, g, b]))).collect();
    let hexes: Vec<String> = colors.iter().map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}")).collect();
    let pdf = for_shop(&swatches(&hexes.iter().map(String::as_str).collect::<Vec<_>>()), "--ink-limit 400");
    let input: String = colors.iter().map(|[r, g, b]| format!("{r} {g} {b}\n")).collect();
    let answer = run(Command::new("transicc").args(["-n", "-t0", "-i*sRGB", "-o"]).arg(checkout(PROFILE)), &input);
    let answer = String::from_utf8(answer).unwrap();
    assert_eq!(answer.lines().count(), colors.len());
    let mut differences = Vec::new();
    for (card, (line, [r, g, b])) in (1..).zip(answer.lines().zip(colors)) {
        if r != g || g != b {
            let pairs = line.split_whitespace().zip(inks(&pdf, 2 * card)[0]);
            differences
                .extend(pairs.map(|(theirs, ours)| (theirs.parse::<f32>().unwrap() - f32::from(ours) / 2.55).abs()));
        }
    }
    let (mean, most) =
        (differences.iter().sum::<f32>() / differences.len() as f32, differences.iter().copied().fold(0.0, f32::max));
    println!("Little CMS differs by {mean:.2} points of an ink on average, and by {most:.2} at most");
    assert!(mean < 0.5 && most < 4.0);
}

#[test]
#[ignore = "needs Ghostscript"]
fn ghostscript_finds_the_same_separations() {
    let plates = |scratch: &Scratch, file: &str, page: u32| -> Vec<[u8; 4]> {
        let flags =
            format!("-q -dPDFSTOPONERROR -sDEVICE=pamcmyk32 -r150 -dFirstPage={page} -dLastPage={page} -o - {file}");
        let picture = run(Command::new("gs").args(flags.split(' ')).current_dir(scratch.path("")), "");
        let start = picture.windows(7).position(|bytes| bytes == b"ENDHDR\n").unwrap() + 7;
        picture[start..].as_chunks().0.to_vec()
    };
    let scratch = swatches(&["#3c0000", "#1e1e1e", "#ffffff"]);
    let pdf = for_shop(&scratch, "");
    for number in [2, 4, 6] {
        let plates = plates(&scratch, "dtc/cards.pdf", number);
        assert_eq!(plates[plates.len() / 2], inks(&pdf, number)[0]);
    }
    let scratch = Scratch::new();
    scratch.ok("generate --only circle-1 --cmyk -o a.pdf");
    let (rules, sheet) = (plates(&scratch, "a.pdf", 1), plates(&scratch, "a.pdf", 2));
    assert!(rules.iter().chain(&sheet).all(|inks| percent(inks) <= 240.0));
    // The marks and the small print lie above the card, and its yellow circle has no cyan to speak of.
    let top = &sheet[..sheet.len() / 20];
    assert!(top.iter().all(|inks| inks[..3] == [0; 3]) && top.iter().any(|inks| inks[3] == 255));
    assert!(sheet.iter().filter(|inks| inks[2] > 220 && inks[0] < 20).count() > 8000);
}
