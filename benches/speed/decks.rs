//! Decks at the limits.

use std::fs;
use std::path::Path;

use image::RgbImage;
use rayon::prelude::*;

use crate::{at_most, megabytes, ours, peak_memory, race, seconds};

const PHOTOGRAPHS: u32 = 1000;
const MIB_PER_MB: f64 = 1e6 / (1024.0 * 1024.0);

pub fn photographs(folder: &Path) {
    let source = folder.join("photographs");
    fs::create_dir(&source).unwrap();
    (0..PHOTOGRAPHS).into_par_iter().for_each(|card| {
        let pixel = |x: u32, y: u32| [x / 4 + card, y / 3 + card / 4, x * y % 23 + 90].map(|value| value as u8).into();
        RgbImage::from_fn(1000, 700, pixel).save(source.join(format!("p{card}.jpg"))).unwrap();
    });
    let rows: String = (0..PHOTOGRAPHS)
        .map(|card| format!("Card {card},p{card},Draw **{card}** cards and end your turn.\n"))
        .collect();
    fs::write(source.join("cards.csv"), format!("name,art,rules\n{rows}")).unwrap();
    seconds(&mut ours(folder, "init album --from photographs/cards.csv"));
    for flag in ["--compact", "--no-compact"] {
        let Some(peak) = peak_memory(ours(folder, &format!("generate --project album {flag} -o album.pdf"))) else {
            return;
        };
        let pdf = megabytes(&folder.join("album.pdf")) * MIB_PER_MB;
        at_most(&format!("1,000 photographs, {flag}: MiB past the PDF's {pdf:.0}"), peak - pdf, 300.0);
    }
}

/// 8 shapes, 12 colors, 99 numbers and 500 action templates, a third of them with three placeholders.
pub fn largest_game(folder: &Path) {
    seconds(&mut ours(folder, "init largest"));
    let write =
        |name: &str, text: String| fs::write(folder.join(format!("largest/templates/{name}.toml")), text).unwrap();
    let each = |count: usize, entry: &dyn Fn(usize) -> String| (0..count).map(entry).collect::<String>();
    let shapes = each(8, &|i| format!("[[shape]]\nname = \"s{i}\"\nart = \"art/shapes/star.png\"\n"));
    let colors = each(12, &|i| format!("[[color]]\nname = \"c{i}\"\nhex = \"#{i:x}80\"\n"));
    let numbers = format!("numbers = {{ base = [1], expansion = {:?} }}", (2..=99).collect::<Vec<_>>());
    write("deck", format!("format = 2\ngame = \"smackshapes\"\n{numbers}\n{shapes}{colors}"));
    let slots = each(100, &|i| format!("{{ x = 0.{}, y = 0.{} }},", 14 + 8 * (i % 10), 20 + 6 * (i / 10)));
    write("slots", format!("sizes = [3]\nslots = [{slots}]"));
    let texts = ["%color% %shape% %number%", "%color%", "Roar"];
    write("actions", each(500, &|i| format!("[[action]]\ntext = \"{i} {}\"\neffect = \"none\"\n", texts[i % 3])));
    let [time] = race(3, [ours(folder, "cards --project largest --expansion")]);
    at_most("cards --expansion of the largest game, s", time, 1.0);
}

/// 360 distinct cards need 8 shapes and 45 numbers. The 36 are every tenth of them.
pub fn growth(folder: &Path) {
    seconds(&mut ours(folder, "init large"));
    let root = folder.join("large");
    let shape = |i: usize| {
        format!("{{ name = \"s{i}\", art = \"art/shapes/{}.png\" }},", ["circle", "square", "triangle", "star"][i % 4])
    };
    let deck = fs::read_to_string(root.join("templates/deck.toml")).unwrap();
    let (head, colors) = (&deck[..deck.find("[numbers]").unwrap()], &deck[deck.find("[[color]]").unwrap()..]);
    let (shapes, numbers): (String, Vec<usize>) = ((0..8).map(shape).collect(), (1..=45).collect());
    fs::write(
        root.join("templates/deck.toml"),
        format!("{head}\nshape = [{shapes}]\nnumbers = {{ base = {numbers:?} }}\n{colors}"),
    )
    .unwrap();
    let slot =
        |i: u16| format!("{{ x = {}, y = {} }},", 0.16 + 0.136 * f64::from(i % 6), 0.22 + 0.095 * f64::from(i / 6));
    fs::write(
        root.join("templates/slots.toml"),
        format!("sizes = [6, 7, 12]\nslots = [{}]", (0..48).map(slot).collect::<String>()),
    )
    .unwrap();
    let tenth: Vec<String> = (0..360).step_by(10).map(|i| format!("s{}-{}", i / 45, i % 45 + 1)).collect();
    let [few, many] = race(
        5,
        [ours(&root, &format!("generate --no-rules --only {}", tenth.join(","))), ours(&root, "generate --no-rules")],
    );
    at_most(&format!("360 distinct cards ({many:.2} s) over 36 ({few:.2} s)"), many / few, 10.0);
}
