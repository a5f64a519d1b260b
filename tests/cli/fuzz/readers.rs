//! Cuts, icon packs and earlier PDFs.

use serde_json::{Value, json};
use smackshapes::{CutFormat, DealOptions, EarlierPrint, Files, OpenOptions, PrintOptions, Project};

use super::{DECK, assert_explained, assert_finite, assert_sound, fuzz, print};
use crate::mutation::Spoiler;
use crate::scratch::{checkout, sample};

/// Each command of an SVG path, with how many numbers it takes.
const PATH_COMMANDS: [(char, usize); 9] =
    [('L', 2), ('L', 2), ('l', 2), ('H', 1), ('v', 1), ('Q', 4), ('C', 6), ('T', 2), ('A', 7)];
/// The places of the two flags among the numbers of an arc.
const ARC_FLAGS: [usize; 2] = [3, 4];

fn project_of(deck_keys: &str, front: &str) -> Files {
    let mut files = Files::new();
    files.insert(DECK, format!("format = 3\ncards = 'a.csv'\n{deck_keys}")).unwrap();
    files.insert("a.csv", "name,copies\na,3\n").unwrap();
    files.insert("templates/layouts/front.toml", front).unwrap();
    files
}

/// One or more outlines on a small grid, so that they often cross, touch or have no area.
fn random_path(spoiler: &mut Spoiler) -> String {
    let mut path = String::new();
    for _ in 0..=spoiler.below(2) {
        path += &format!("M{} {}", spoiler.below(10), spoiler.below(10));
        for _ in 0..spoiler.below(7) {
            let (command, numbers) = spoiler.pick(PATH_COMMANDS);
            path.push(command);
            for place in 0..numbers {
                let most = if command == 'A' && ARC_FLAGS.contains(&place) { 2 } else { 10 };
                let is_extreme = spoiler.below(60) == 0;
                path +=
                    &if is_extreme { format!("{} ", spoiler.number()) } else { format!("{} ", spoiler.below(most)) };
            }
        }
        path += spoiler.pick(["Z", "Z", "Z", "Z", "Z", "z", "ZZ", ""]);
    }
    path
}

#[test]
fn cuts() {
    fuzz(|spoiler| {
        let named = spoiler.pick(["circle", "hex", "hex-pointy", "triangle", "rectangle"]);
        let cut = if spoiler.below(4) == 0 { named.into() } else { random_path(spoiler) };
        let size = spoiler.pick(["8mm", "19mm", "40mm", "8x200mm", "poker", "300x220mm"]);
        let front =
            "background = 'teal'\na = { shape = 'cut', stroke = 'red' }\nb = { fill = 'red', box.from = 'inside' }";
        let files = project_of(&format!("cut = '{cut}'\nsize = '{size}'"), front);
        let deck = Project::from_files(&files, &OpenOptions::new())?.deal(&DealOptions::new())?;
        let mut options = PrintOptions::new().compact(true).dpi(72).bleed(spoiler.pick([0.0, 1.0, 5.0]));
        options = options.set("backs", spoiler.pick(["none", "duplex"])).set("pack", spoiler.pick(["nest", "rows"]));
        if spoiler.below(2) == 0 {
            options = options.cut_files(spoiler.pick([CutFormat::Dxf, CutFormat::Svg]));
        }
        let pdf = deck.pdf(&options)?;
        assert_sound(&pdf);
        for file in &pdf.cut_files {
            assert_finite(&file.text);
        }
        Ok(())
    });
}

#[test]
fn icon_packs() {
    let pack = json!({
        "prefix": "mine", "width": 10, "height": 10, "left": 0,
        "info": {"name": "Mine", "author": {"name": "The team"}, "license": {"title": "MIT"}},
        "icons": {"den": {"body": "<path fill='currentColor' d='M0 0h5v10H0z'/>", "width": 5, "top": 1, "rotate": 1}},
        "aliases": {"cub": {"parent": "den", "hFlip": true, "height": 8}, "pup": {"parent": "cub", "rotate": 3}},
    });
    fuzz(|spoiler| {
        let mut spoiled = pack.clone();
        for _ in 0..=spoiler.below(3) {
            spoiler.json(&mut spoiled);
        }
        let mut bytes = spoiled.to_string().into_bytes();
        if spoiler.below(5) == 0 {
            bytes = spoiler.bytes(&bytes);
        }
        let mut files = project_of("", "a.image = 'icon:pup'\nb.text = '[den] [cub]'");
        files.insert("art/icons/icons.json", bytes)?;
        // A draft would mark a missing icon and go on, so only this can refuse the pack.
        Project::from_files(&files, &OpenOptions::new())?.deal(&DealOptions::new())?.check(&PrintOptions::new())?;
        print(&files, spoiler)
    });
}

/// A sound PDF, whose list of pieces has some values changed.
fn with_spoiled_list(pdf: &[u8], spoiler: &mut Spoiler) -> Vec<u8> {
    let mut document = lopdf::Document::load_mem(pdf).unwrap();
    let id = document.catalog().unwrap().get(b"SmackshapesPieces").unwrap().as_reference().unwrap();
    let stream = document.get_object_mut(id).unwrap().as_stream_mut().unwrap();
    let mut list: Value = serde_json::from_slice(&stream.get_plain_content().unwrap()).unwrap();
    spoiler.json(&mut list);
    stream.set_plain_content(list.to_string().into());
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

#[test]
fn earlier_pdfs() {
    let pdf = sample("../frozen/piece-list-1/table.pdf");
    let project = Project::open(checkout("tests/frozen/format-2-table"), &OpenOptions::new()).unwrap();
    let deck = project.deal(&DealOptions::new()).unwrap();
    fuzz(|spoiler| {
        // What says where a PDF's objects are lies at its end.
        let (head, tail) = pdf.split_at(spoiler.pick([0, pdf.len() - 1500, pdf.len() - 200]));
        let spoiled = if spoiler.below(2) == 0 {
            with_spoiled_list(&pdf, spoiler)
        } else {
            [head, &spoiler.bytes(tail)].concat()
        };
        let earlier = EarlierPrint::from_pdf("old.pdf", &spoiled)?;
        let options = PrintOptions::new().compact(true).dpi(72);
        let changes = deck.changes(&earlier, &options)?;
        assert_explained(&changes.warnings);
        // Whatever the list says, each piece is then in the box as often as it should be.
        for change in &changes.print {
            let card = deck.cards().iter().find(|card| card.id == change.id).unwrap();
            assert_eq!(change.copies + change.kept, card.copies, "{change:?}");
        }
        if !changes.print.is_empty() {
            assert_sound(&deck.pdf(&options.since(&earlier))?);
        }
        Ok(())
    });
}
