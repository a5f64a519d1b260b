//! The public Rust API, beside the command.

use std::io::{Cursor, Write};
use std::sync::Mutex;

use smackshapes::{Backs, DealOptions, Files, Flip, Marks, OpenOptions, Paper, PrintOptions, Project, Sets, Side};
use zip::write::SimpleFileOptions;

use crate::pdf::Pdf;
use crate::scratch::{Scratch, checkout, has};

pub fn zip_of(path: &str, bytes: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(path, SimpleFileOptions::DEFAULT.compression_level(Some(1))).unwrap();
    zip.write_all(bytes).unwrap();
    zip.finish().unwrap().into_inner()
}

const BOMB_BYTES: u32 = 257_000_000;

/// It unpacks to more than a project may hold.
pub fn bomb() -> Vec<u8> {
    zip_of("art/zeros.png", &vec![0; BOMB_BYTES as usize])
}

/// The same, but it says that it has one byte.
fn lying(mut zip: Vec<u8>) -> Vec<u8> {
    while let Some(at) = zip.windows(4).position(|bytes| bytes == BOMB_BYTES.to_le_bytes()) {
        zip[at..at + 4].copy_from_slice(&1u32.to_le_bytes());
    }
    zip
}

#[test]
fn every_option_gives_the_commands_own_pdf() {
    let deck = Project::built_in(&OpenOptions::new().language("nl"))
        .unwrap()
        .deal(&DealOptions::new().seed(3).sets(Sets::Expansion))
        .unwrap();
    let sheet = PrintOptions::new().paper(Paper::Custom(250.0, 330.0)).landscape(true).margin(6.0).gap(1.5).bleed(1.0);
    let backs = sheet.marks(Marks::Cross).backs(Backs::Duplex).flip(Flip::Short).back_offset(-1.0, 0.5);
    let options =
        backs.card(59.0, 86.0).dpi(100).ink_friendly(true).compact(true).copies(2).rules(false).tuck_box(true);
    let shares = Mutex::new(Vec::new());
    let pdf = deck
        .pdf_with_progress(&options.only(["star-5", "circle-9"]), |share| shares.lock().unwrap().push(share))
        .unwrap();
    let line = "generate --lang nl --seed 3 --only-expansion --paper 250x330mm --landscape --margin 6mm --gap 1.5mm --bleed 1mm \
        --marks cross --backs duplex --flip short --back-offset -1mm,0.5mm --card 59x86mm --dpi 100 --ink-friendly --compact \
        --copies 2 --no-rules --box --only star-5,circle-9";
    assert!(pdf.bytes == Pdf::made_by(&Scratch::new(), line).bytes && pdf.pages == 4 && pdf.warnings.is_empty());
    assert_eq!(shares.into_inner().unwrap().into_iter().fold(0.0, f32::max), 1.0);
}

#[test]
fn nonsense_is_an_error_and_no_panic() {
    let deck = Project::built_in(&OpenOptions::new()).unwrap().deal(&DealOptions::new()).unwrap();
    let plain = PrintOptions::new();
    for (options, words) in [
        (plain.clone().margin(f32::NAN), "finite"),
        (plain.clone().card(1.0, -5.0), "card"),
        (plain.clone().copies(0), "1 to 10000"),
        (plain.clone().set("papr", "a4"), "did you mean `paper`?"),
        (plain.clone().only(["star-99"]), "star-99"),
    ] {
        has(&deck.pdf(&options).unwrap_err().to_string(), &[words]);
    }
    assert!(deck.draw(Side::Back(24), &plain).is_err());
    assert!([0.0, f32::NAN, 1e9].iter().all(|&dpi| deck.draw(Side::Box, &plain).unwrap().png(dpi).is_err()));
    assert!([&[][..], &[0], &[0, 0], &[0, 24], &[0, 1, 2, 3, 4, 5, 6]].iter().all(|round| deck.judge(round).is_err()));
    has(&Project::open("nowhere", &OpenOptions::new()).unwrap_err().to_string(), &["deck.toml is missing"]);
}

#[test]
fn a_drawing_has_another_fingerprint_only_if_it_looks_different() {
    let drawings = |files: &Files| {
        let deck = Project::from_files(files, &OpenOptions::new())
            .unwrap()
            .deal(&DealOptions::new().sets(Sets::Both))
            .unwrap();
        let all = deck.draw_all(&PrintOptions::new()).unwrap().all;
        all.iter().map(|drawing| (drawing.fingerprint(), drawing.png(150.0).unwrap())).collect::<Vec<_>>()
    };
    let game = Files::game(None).unwrap();
    let before = drawings(&game);
    for (path, from, to, changed) in [
        ("templates/deck.toml", "# The deck", "# Our deck", 0),
        ("templates/deck.toml", "#1dba80", "#1dba60", 12),
        ("templates/actions.toml", "other hand!", "other band!", 1),
        ("templates/deck.toml", "fonts = [\"art/fonts/PatrickHand-Regular.ttf\", ", "fonts = [", 14),
    ] {
        let mut files = game.clone();
        files.insert(path, String::from_utf8_lossy(game.get(path).unwrap()).replace(from, to)).unwrap();
        let after = drawings(&files);
        assert!(before.iter().zip(&after).all(|(old, new)| (old.0 == new.0) == (old.1 == new.1)), "{to}");
        assert_eq!(before.iter().zip(&after).filter(|(old, new)| old.0 != new.0).count(), changed, "{to}");
    }
}

#[test]
fn a_project_is_found_in_a_zip_as_people_pack_them() {
    let (game, mut packed) = (Files::game(Some("pl")).unwrap(), Files::new());
    assert!(Files::from_zip(&game.to_zip()).unwrap() == game);
    for (path, bytes) in game.iter() {
        packed.insert(&format!("Mój las/v2/{path}"), bytes).unwrap();
    }
    for stray in ["__MACOSX/templates/deck.toml", "Mój las/v2/.DS_Store", "Mój las/notes.txt"] {
        packed.insert(stray, "").unwrap();
    }
    let mut upload = Files::new();
    upload.insert("LAS.ZIP", packed.to_zip()).unwrap();
    assert!(upload.start_project("las").unwrap().files == game);
    assert!(Files::from_zip(&zip_of("templates\\deck.toml", b"x")).unwrap().get("templates/deck.toml").is_some());
    for (zip, words) in [
        (bomb(), "over the limit of 256 MB"),
        (lying(bomb()), "cannot be read"),
        (zip_of("../up", b""), "not a path"),
        (zip_of("/etc/x", b""), "not a path"),
        (game.to_zip()[..999].into(), "cannot be read"),
    ] {
        has(&Files::from_zip(&zip).unwrap_err().to_string(), &[words]);
    }
}

#[test]
fn the_page_simulates_the_visions_that_check_does() {
    let [page, source] =
        ["web/src/index.html", "src/draw/color.rs"].map(|path| std::fs::read_to_string(checkout(path)).unwrap());
    let filters: Vec<&str> = page.split("values=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(filters.len(), 3);
    for numbers in filters.iter().map(|values| values.split(' ').collect::<Vec<_>>()) {
        let rows: Vec<String> = numbers.chunks(5).take(3).map(|row| format!("[{}]", row[..3].join(", "))).collect();
        has(&source, &[&rows.join(", ")]);
    }
}

#[test]
fn resolved_options_mean_what_they_were_resolved_from() {
    let project = Project::built_in(&OpenOptions::new()).unwrap();
    let cards_like_paper = PrintOptions::new().paper(Paper::A3).card(210.0, 297.0).set("draft", true);
    let resolved = project.resolve(&project.resolve(&cards_like_paper).unwrap()).unwrap();
    assert_eq!(["paper", "card", "draft"].map(|key| resolved.get(key).unwrap()), ["a3", "210x297mm", "true"]);
    let paper_like_cards = project.resolve(&PrintOptions::new().paper(Paper::Custom(63.5, 88.9))).unwrap();
    assert_eq!(project.resolve(&paper_like_cards).unwrap().get("paper"), Some("63.5x88.9mm"));
}

#[test]
fn a_misspelled_key_gives_its_code_and_argument() {
    let mut files = Files::game(None).unwrap();
    let deck = [b"langauge = \"en\"\n", files.get("templates/deck.toml").unwrap()].concat();
    files.insert("templates/deck.toml", deck).unwrap();
    let error = Project::from_files(&files, &OpenOptions::new()).unwrap_err();
    let problem = &error.problems()[0];
    assert_eq!(problem.code(), "unknown-key");
    assert_eq!(problem.arguments().collect::<Vec<_>>(), [("key", "langauge")]);
}

#[test]
fn a_whole_game_gives_what_the_commands_give() {
    use smackshapes::{Cmyk, ComponentKind, ExportKind, ExportOptions, ListFormat, Pack, PrintedSides};

    let scratch = crate::components::game();
    let project = Project::open(scratch.path(""), &OpenOptions::new()).unwrap();
    assert_eq!(project.component_names(), ["crew", "coins", "land", "board"]);
    let deck = project.deal(&DealOptions::new().components(["coins", "crew"])).unwrap();
    let coins = &deck.components()[1];
    assert_eq!(
        (coins.name.as_deref(), coins.kind, coins.size, coins.cards.clone()),
        (Some("coins"), ComponentKind::Token, [19.0; 2], 2..4)
    );
    assert_eq!(deck.cards()[2].component.as_deref(), Some("coins"));
    assert_eq!(deck.list(ListFormat::Csv), scratch.ok("cards --component crew,coins --format csv"));
    assert!(deck.check(&PrintOptions::new()).unwrap().is_empty());
    let cuts = [0, 2].map(|card| deck.draw(Side::Front(card), &PrintOptions::new()).unwrap().cut().is_some());
    assert_eq!(cuts, [false, true]);

    let options = PrintOptions::new()
        .pack(Pack::Rows)
        .side(PrintedSides::Fronts)
        .tuck_box(true)
        .thickness(0.5)
        .sleeve(66.0, 91.0);
    scratch.ok("generate --component crew,coins --pack rows --side fronts --thickness 0.5mm --sleeve 66x91mm -o a.pdf");
    assert!(deck.pdf(&project.resolve(&options).unwrap()).unwrap().bytes == scratch.read("a.pdf"));

    let press = PrintOptions::new().cmyk(Cmyk::new(std::time::UNIX_EPOCH).ink_limit(300)).only(["miner"]);
    let status = scratch
        .command("export dtc --only miner --ink-limit 300 -o dtc")
        .env("SOURCE_DATE_EPOCH", "0")
        .output()
        .unwrap()
        .status;
    let write = |path: &str, bytes: &[u8]| {
        if bytes == scratch.read(&format!("dtc/{path}")) { Ok(()) } else { Err(std::io::Error::other("other bytes")) }
    };
    let shop = ExportOptions::new(ExportKind::DriveThruCards);
    assert!(status.success() && deck.export(&shop.clone().print(press), write).unwrap().pieces == 1);
    assert_eq!(deck.export(&shop, write).unwrap_err().problems()[0].code(), "shop-needs-press");
}

#[test]
fn the_game_is_analyzed_as_the_command_does() {
    let deck = Project::built_in(&OpenOptions::new()).unwrap().deal(&DealOptions::new()).unwrap();
    let (scratch, analysis) = (Scratch::new(), deck.analyze(&smackshapes::AnalyzeOptions::new().players(3)).unwrap());
    assert_eq!(analysis.json, scratch.ok("analyze --players 3 --format json --chart a.png"));
    assert!(analysis.chart().unwrap() == scratch.read("a.png"));
    assert!(deck.analyze(&smackshapes::AnalyzeOptions::new().players(9)).is_err());
}
