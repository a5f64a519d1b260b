//! The main job.

use image::imageops::crop_imm;

use crate::pdf::Pdf;
use crate::scratch::{Scratch, has, patches};

#[test]
fn the_main_job_writes_the_same_small_pdf_every_time() {
    let scratch = Scratch::new();
    let line = scratch.ok("generate --expansion");
    has(&line, &["output/smackshapes.pdf: 36 cards, 5 pages, ", " MB, seed 1949\n"]);
    let pdf = Pdf::made_by(&scratch, "generate --expansion");
    assert!(pdf.bytes == scratch.read("output/smackshapes.pdf") && pdf.bytes.len() <= 5_000_000);
    assert_eq!(pdf.preference("PrintScaling"), "None");
    assert_eq!(pdf.images().iter().filter(|&&size| size == (750, 1050)).count(), 36);
    for page in 2..=5 {
        has(&pdf.text(page), &["seed 1949"]);
        let sizes: Vec<_> = pdf
            .cards(page)
            .iter()
            .map(|matrix| [matrix[0], matrix[3]].map(|points| (points * 100.0).round()))
            .collect();
        assert_eq!(sizes, [[18000.0, 25200.0]; 9]);
    }
}

#[test]
fn each_printed_card_shows_its_shapes_in_its_color() {
    let scratch = Scratch::new();
    let (list, pdf) = (scratch.json("cards --expansion"), Pdf::made_by(&scratch, "generate --expansion --no-rules"));
    assert_eq!(list["cards"].as_array().unwrap().len(), 36);
    for (sheet, cards) in list["cards"].as_array().unwrap().chunks(9).enumerate() {
        let page = pdf.render(sheet + 1, 100.0);
        for (place, card) in cards.iter().enumerate() {
            let face =
                crop_imm(&page, 38 + 250 * (place as u32 % 3), 60 + 350 * (place as u32 / 3), 250, 350).to_image();
            for color in list["colors"].as_array().unwrap() {
                let (hex, is_own) = (color["hex"].as_str().unwrap(), color["name"] == card["color"]);
                assert_eq!(
                    card["number"].as_u64().filter(|_| is_own).unwrap_or(0),
                    patches(&face, hex, 330) as u64,
                    "{}",
                    card["id"]
                );
                for slot in card["slots"].as_array().unwrap().iter().filter(|_| is_own) {
                    let [x, y] = [("x", 250.0), ("y", 350.0)].map(|(axis, side)| {
                        (list["slots"][slot.as_u64().unwrap() as usize][axis].as_f64().unwrap() * side) as u32
                    });
                    assert_eq!(patches(&crop_imm(&face, x - 1, y - 1, 3, 3).to_image(), hex, 5), 1, "{}", card["id"]);
                }
            }
        }
    }
}

#[test]
fn the_rules_are_one_page_of_real_text() {
    let scratch = Scratch::new();
    for paper in ["a4", "letter"] {
        let (base, full) = (
            Pdf::made_by(&scratch, &format!("generate --compact --paper {paper}")),
            Pdf::made_by(&scratch, &format!("generate --compact --expansion --paper {paper}")),
        );
        assert_eq!((base.pages(), full.pages()), (4, 5));
        has(
            &base.text(1),
            &["Get ready", "Which card wins?", "Pandaqi", "Shape comes first", "Same shape? Count!", "seed 1949"],
        );
        assert!(!base.text(1).contains("expansion") && !base.text(1).contains("upside down"));
        has(&full.text(1), &["With the expansion", "One color: upside down", "An action changes the winner"]);
    }
}

#[test]
fn a_random_seed_is_printed_and_deals_the_same_again() {
    let scratch = Scratch::new();
    let (cards, said) = scratch.exits(0, "cards --seed random");
    assert_eq!(cards, scratch.ok(&format!("cards --seed {}", said.strip_prefix("random seed: ").unwrap())));
    assert_ne!(scratch.ok("cards --seed 1"), scratch.ok("cards --seed 2"));
}

#[test]
fn a_failed_run_leaves_what_was_there() {
    let scratch = Scratch::project();
    scratch.write("deck.pdf", "earlier");
    scratch.write("cards.csv", "mine");
    scratch.says(1, "generate --compact -o cards.csv", &["cards.csv is not a .pdf file"]);
    scratch.says(1, "generate --compact -o new/", &["new/ is not a .pdf file"]);
    scratch.says(1, "generate --compact -o deck.pdf/inside.pdf", &["cannot write deck.pdf/inside.pdf", "hint"]);
    scratch.remove("art/shapes/star.png");
    scratch.says(1, "generate -o deck.pdf", &["art/shapes/star.png"]);
    assert_eq!((scratch.text("deck.pdf"), scratch.text("cards.csv")), ("earlier".into(), "mine".into()));
    assert_eq!(scratch.names_in("."), ["art", "cards.csv", "deck.pdf", "templates"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_fills_leaves_the_earlier_file() {
    let scratch = Scratch::new();
    scratch.write("deck.pdf", "earlier");
    let script = "trap '' XFSZ; ulimit -f 20; exec \"$0\" generate --compact -o deck.pdf";
    let output = std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_smackshapes")])
        .current_dir(scratch.path(""))
        .output()
        .unwrap();
    has(&String::from_utf8_lossy(&output.stderr), &["cannot write deck.pdf", "free some space"]);
    assert_eq!(
        (output.status.code(), scratch.text("deck.pdf"), scratch.names_in(".").len()),
        (Some(1), "earlier".into(), 1)
    );
}

#[test]
fn limits_are_refused_by_name() {
    let scratch = Scratch::new();
    for (code, flags, cause) in [
        (2, "--dpi 71", "72 to 1200 dpi"),
        (2, "--dpi 1201", "72 to 1200 dpi"),
        (2, "--copies 99999999999999999999", "10000 cards"),
        (1, "--copies 417", "limit of 10000 cards"),
        (2, "--card 280x400mm --paper a3 --dpi 1200", "64 megapixels"),
        (2, "--margin -1mm", "negative"),
        (2, "--gap infmm", "finite"),
        (2, "--paper 1e9x1e9mm", "30 to 1200 mm"),
        (1, "--card 205x290mm", "205 × 290 mm card does not fit on 210 × 297 mm paper"),
        (2, "--card 1201mm", "8 to 1200 mm"),
        (1, "--box --copies 400", "the box for 9600 cards"),
        (1, "--only star-2,str-3", "did you mean `star-3`?"),
    ] {
        scratch.says(code, &format!("generate {flags}"), &[cause]);
    }
    assert!(scratch.names_in(".").is_empty());
}

#[test]
fn help_completions_and_the_man_page_know_the_flags() {
    let scratch = Scratch::new();
    has(&scratch.ok("generate --help"), &["Deck:", "Printing:", "Paper:", "Examples:"]);
    has(&scratch.ok("completions bash"), &["--ink-friendly", "pin-quadrant"]);
    has(&scratch.ok("man"), &[".TH smackshapes", "SMACKSHAPES SHAPEZ SOLVE", "back\\-offset"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Scratch::new().command("cards").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
