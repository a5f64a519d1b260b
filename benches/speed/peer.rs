//! The same cards from the same sprites, laid out by Typst.
//!
//! Typst cannot tint or draw in pencil, so it is handed tinted 512 px sprites and a
//! finished frame, made here before the clock starts.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use image::imageops::FilterType;
use image::{Rgba, RgbaImage};
use serde_json::Value;

use crate::{RUNS, at_most, megabytes, ours, race, seconds};

/// Whether Typst can be run. If not, that is said.
pub fn has_typst() -> bool {
    let version = Command::new("typst").arg("--version").output().map(|output| output.stdout);
    match &version {
        Ok(version) => print!("beside {}", String::from_utf8_lossy(version)),
        Err(_) => println!("typst is not on the PATH, so the comparison with it is left out"),
    }
    version.is_ok()
}

pub fn typst(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new("typst");
    command.args("compile --ignore-system-fonts --font-path".split(' ')).arg(fonts()).args(arguments.split(' '));
    command.current_dir(folder);
    command
}

fn fonts() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("art/fonts")
}

pub fn compare(folder: &Path) {
    if !has_typst() {
        return;
    }
    prepare(folder);
    let their_pictures = "--input mode=cards --ppi 300 deck.typ typst/{0p}.png";
    seconds(&mut typst(folder, their_pictures));
    let their_size = megabytes(&folder.join("typst"));
    let rows = [
        ("generate --expansion --no-rules", "pictures.pdf", "deck.typ typst.pdf", 2 * RUNS, 0.6, 5.0),
        ("generate --expansion --no-rules --compact", "compact.pdf", "deck.typ typst.pdf", 2 * RUNS, 0.25, 1.0),
        ("export png --expansion", "png", their_pictures, RUNS, 0.18, their_size),
    ];
    for (job, output, their_job, runs, share, size) in rows {
        let [their_time, our_time] =
            race(runs, [typst(folder, their_job), ours(folder, &format!("{job} -o {output}"))]);
        at_most(&format!("{job} ({our_time:.3} s) over Typst ({their_time:.3} s)"), our_time / their_time, share);
        at_most("  its size, MB", megabytes(&folder.join(output)), size);
    }
}

fn prepare(folder: &Path) {
    let art = Path::new(env!("CARGO_MANIFEST_DIR")).join("art");
    fs::create_dir(folder.join("typst")).unwrap();
    fs::write(folder.join("deck.typ"), include_str!("deck.typ")).unwrap();
    let list = ours(folder, "cards --expansion --format json").stdout(Stdio::piped()).output().unwrap().stdout;
    fs::write(folder.join("cards.json"), &list).unwrap();

    let list: Value = serde_json::from_slice(&list).unwrap();
    for shape in list["shapes"].as_array().unwrap().iter().filter_map(Value::as_str) {
        let white = image::open(art.join(format!("shapes/{shape}.png")))
            .unwrap()
            .resize(512, 512, FilterType::Triangle)
            .into_rgba8();
        white.save(folder.join(format!("{shape}.png"))).unwrap();
        for color in list["colors"].as_array().unwrap() {
            let tint =
                (u32::from_str_radix(&color["hex"].as_str().unwrap()[1..], 16).unwrap() << 8 | 255).to_be_bytes();
            let tinted = |x, y| {
                Rgba([0, 1, 2, 3].map(|i| (u16::from(white.get_pixel(x, y)[i]) * u16::from(tint[i]) / 255) as u8))
            };
            RgbaImage::from_fn(512, 512, tinted)
                .save(folder.join(format!("{shape}-{}.png", color["name"].as_str().unwrap())))
                .unwrap();
        }
    }

    seconds(&mut ours(folder, "export png --only star-1 -o face"));
    let face = image::open(folder.join("face/star-1.png")).unwrap().into_luma8();
    let is_content = |x: u32, y: u32| (65..685).contains(&x) && ((60..148).contains(&y) || (170..980).contains(&y));
    let frame = |x, y| Rgba([30, 30, 30, if is_content(x, y) { 0 } else { 255 - face.get_pixel(x, y)[0] }]);
    RgbaImage::from_fn(750, 1050, frame).save(folder.join("frame.png")).unwrap();
}
