//! A deck from a table, with a photograph, bold words and an icon on each card.

use std::fs;
use std::path::{Path, PathBuf};

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use crate::peer::{has_typst, typst};
use crate::{at_most, megabytes, ours, peak_memory, race};

pub const CARDS: usize = 200;
const QUALITY: u8 = 85;
const GRAIN_PIXELS: u32 = 5;
const WORDS: &str = "each player draws one card then discards two from their hand unless an ally guards this place";
const FILES: [(&str, &str); 4] = [
    ("templates/deck.toml", include_str!("table/deck.toml")),
    ("templates/layouts/front.toml", include_str!("table/front.toml")),
    ("art/icons/fire.svg", include_str!("table/fire.svg")),
    ("deck.typ", include_str!("table/deck.typ")),
];

/// Broad patches of color under fine grain, which takes about as many bytes as a photograph.
pub fn photograph(random: &mut ChaCha8Rng, [wide, high]: [u32; 2]) -> Vec<u8> {
    let mut noise = |width, height| {
        let cells = RgbImage::from_fn(width, height, |_, _| [0; 3].map(|_| random.next_u32() as u8).into());
        resize(&cells, wide, high, FilterType::Triangle)
    };
    let (mut picture, grain, mut bytes) = (noise(6, 4), noise(wide / GRAIN_PIXELS, high / GRAIN_PIXELS), Vec::new());
    picture.iter_mut().zip(grain.iter()).for_each(|(value, grain)| *value = *value - *value / 6 + grain / 6);
    JpegEncoder::new_with_quality(&mut bytes, QUALITY).encode_image(&picture).unwrap();
    bytes
}

/// The project's folder, which is written if it is not there yet.
pub fn project(folder: &Path, cards: usize) -> PathBuf {
    let root = folder.join(format!("table-{cards}"));
    if root.exists() {
        return root;
    }
    let write = |path: &str, bytes: &[u8]| {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), bytes).unwrap();
    };
    for (path, text) in FILES {
        write(path, text.as_bytes());
    }
    let dice = |card: usize| ChaCha8Rng::seed_from_u64(card as u64);
    let photographs: Vec<Vec<u8>> =
        (0..CARDS).into_par_iter().map(|card| photograph(&mut dice(card), [1000, 700])).collect();
    let (words, mut table) = (WORDS.split(' ').collect::<Vec<_>>(), "name,type,cost,art,rules\n".to_string());
    for card in 0..cards {
        // The bytes after its end make each file a picture of its own.
        write(&format!("art/pictures/p{card}.jpg"), &[&photographs[card % CARDS][..], &card.to_le_bytes()].concat());
        let mut random = dice(card);
        let mut phrase = || {
            let count = 6 + random.next_u32() % 10;
            (0..count).map(|_| words[random.next_u32() as usize % words.len()]).collect::<Vec<_>>().join(" ")
        };
        let (kind, cost) = (["attack", "spell", "ally"][card % 3], card % 10);
        table += &format!("Card {card},{kind},{cost},p{card},{} **{cost} damage** [fire] {}.\n", phrase(), phrase());
    }
    write("cards.csv", table.as_bytes());
    root
}

pub fn measure(folder: &Path) {
    let (root, large) = (project(folder, CARDS), project(folder, 10 * CARDS));
    let pdf = |root: &Path| ours(root, "generate -o ours.pdf");
    if let Some(peak) = peak_memory(pdf(&root)) {
        at_most("peak memory of 200 cards from a table, MiB", peak, 150.0);
    }
    let [few, many] = race(5, [pdf(&root), pdf(&large)]);
    at_most(&format!("2,000 of them ({many:.2} s) over 200 ({few:.2} s)"), many / few, 10.0);
    if !has_typst() {
        return;
    }
    let [theirs, own] = race(5, [typst(&root, "deck.typ typst.pdf"), pdf(&root)]);
    at_most(&format!("200 cards as a PDF ({own:.2} s) over Typst ({theirs:.2} s)"), own / theirs, 0.33);
    let [size, their_size] = ["ours.pdf", "typst.pdf"].map(|name| megabytes(&root.join(name)));
    at_most(&format!("  its size ({size:.1} MB) over Typst's"), size / their_size, 1.1);
    let pictures = typst(&root, "--input mode=cards --ppi 300 deck.typ {0p}.png");
    let [theirs, own] = race(3, [pictures, ours(&root, "export png -o png")]);
    at_most(&format!("200 cards as PNGs ({own:.2} s) over Typst ({theirs:.2} s)"), own / theirs, 0.4);
}
