//! A deck of phone photographs, in a file that can be mailed.

use std::fs;
use std::path::Path;
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;

use crate::sample::Sample;
use crate::table::{CARDS, photograph};
use crate::{at_most, megabytes, ours, peak_memory, seconds};

const PHONE_PIXELS: [u32; 2] = [4032, 3024];
/// Making a photograph takes far longer than printing it, so there are only so many.
const DIFFERENT: usize = 6;
const FRONT: &str = "
[picture]
image = 'art/{{ name }}.jpg'
box = { top = 0, height = '50%' }
fit = 'cover'
[title]
text = '{{ name }}'
box = { top = '55%' }
align = 'center'
";

pub fn measure(folder: &Path) {
    let root = folder.join("mail");
    for path in ["templates/layouts", "art"] {
        fs::create_dir_all(root.join(path)).unwrap();
    }
    let made = |seed: usize| photograph(&mut ChaCha8Rng::seed_from_u64(seed as u64), PHONE_PIXELS);
    let photographs: Vec<Vec<u8>> = (0..DIFFERENT).into_par_iter().map(made).collect();
    for card in 0..CARDS {
        // The bytes after its end make each file a picture of its own.
        fs::write(
            root.join(format!("art/p{card}.jpg")),
            [&photographs[card % DIFFERENT][..], &card.to_le_bytes()].concat(),
        )
        .unwrap();
    }
    fs::write(
        root.join("cards.csv"),
        (0..CARDS).fold("name\n".to_string(), |table, card| table + &format!("p{card}\n")),
    )
    .unwrap();
    fs::write(root.join("templates/deck.toml"), "format = 3\ncards = 'cards.csv'\n[print]\ncompact = true\n").unwrap();
    fs::write(root.join("templates/layouts/front.toml"), FRONT).unwrap();
    println!("200 photographs of 12 megapixels and {:.1} MB each", megabytes(&root.join("art")) / CARDS as f64);

    for (flags, most) in
        [("", 50.0), ("--no-compact", 50.0), ("--max-size 20MB", 20.0), ("--no-compact --max-size 20MB", 20.0)]
    {
        if let Some(peak) = peak_memory(ours(&root, &format!("generate {flags} -o ours.pdf"))) {
            at_most(&format!("  generate {flags}: MB"), megabytes(&root.join("ours.pdf")), most);
            at_most("    its peak memory, MiB", peak, 400.0);
        }
    }
    let mut kit = ours(&root, "export kit -o kit");
    kit.stderr(std::process::Stdio::null());
    if let Some(peak) = peak_memory(kit) {
        at_most("  export kit: peak memory, MiB", peak, 400.0);
    }
    // Any way that shrinks whole photographs has at least this to do.
    let decode_all = || {
        let start = Instant::now();
        (0..CARDS).into_par_iter().for_each(|card| {
            image::load_from_memory(&photographs[card % DIFFERENT]).unwrap();
        });
        start.elapsed().as_secs_f64()
    };
    let laps = [(); 3].map(|()| [seconds(&mut ours(&root, "generate -o ours.pdf")), decode_all()]);
    let [usual, decoding] = [0, 1].map(|job| Sample::from_iter(laps.map(|lap| lap[job])));
    at_most(&format!("  its time ({usual:.2} s) over decoding them whole ({decoding:.2} s)"), usual / decoding, 1.0);
    let fitted = seconds(&mut ours(&root, "generate --max-size 20MB -o ours.pdf"));
    println!("  with --max-size 20MB, it takes {fitted:.2} s");
}
