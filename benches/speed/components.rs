//! Whole games: many components beside one deck, and the largest board.

use std::fs;
use std::path::Path;

use image::RgbImage;
use image::imageops::{FilterType, resize};

use crate::table::{CARDS, project};
use crate::{at_most, ours, peak_memory, race};

const COMPONENTS: usize = 10;
/// The side of a board's photograph, which has more pixels than any picture is drawn with.
const PHOTOGRAPH_PIXELS: u32 = 6000;
const BOARD: &str = "format = 3\nkind = 'board'\nsize = '1200mm'\nback = false\n";
const BOARD_LAYOUT: &str = "
[frame]
box = { left = 10, right = 10, top = 10, bottom = 10 }
pencil = true
stroke-width = 2
[title]
text = 'The whole world'
font-size = 300
align = 'center'
";

pub fn measure(folder: &Path) {
    many_components(folder);
    largest_board(folder);
}

/// The table deck's 200 cards as they are, and as ten components of 20.
fn many_components(folder: &Path) {
    let (deck, game) = (project(folder, CARDS), project(&folder.join("game"), CARDS));
    let table = fs::read_to_string(game.join("cards.csv")).unwrap();
    let (header, rows) = table.split_once('\n').unwrap();
    let mut settings =
        fs::read_to_string(game.join("templates/deck.toml")).unwrap().replace("cards = \"cards.csv\"\n", "");
    for (number, rows) in rows.lines().collect::<Vec<_>>().chunks(CARDS / COMPONENTS).enumerate() {
        fs::write(game.join(format!("{number}.csv")), format!("{header}\n{}\n", rows.join("\n"))).unwrap();
        settings += &format!("[component.deck-{number}]\ncards = \"{number}.csv\"\n");
    }
    fs::write(game.join("templates/deck.toml"), settings).unwrap();
    for (name, flags, runs) in [("compact", "", 15), ("as pictures", "--no-compact", 3)] {
        let [one, ten] = race(runs, [&deck, &game].map(|root| ours(root, &format!("generate {flags} -o ours.pdf"))));
        at_most(&format!("ten components, {name} ({ten:.2} s), over one deck ({one:.2} s)"), ten / one, 1.2);
    }
}

fn largest_board(folder: &Path) {
    let root = folder.join("board");
    for path in ["templates/layouts", "art"] {
        fs::create_dir_all(root.join(path)).unwrap();
    }
    fs::write(root.join("templates/deck.toml"), BOARD).unwrap();
    fs::write(root.join("art/map.svg"), include_str!("table/fire.svg")).unwrap();
    let patches = RgbImage::from_fn(12, 12, |x, y| [x * 20, y * 20, x * y].map(|value| value as u8).into());
    resize(&patches, PHOTOGRAPH_PIXELS, PHOTOGRAPH_PIXELS, FilterType::Triangle)
        .save(root.join("art/map.jpg"))
        .unwrap();
    for art in ["svg", "jpg"] {
        fs::write(root.join("templates/layouts/front.toml"), format!("background = 'art/map.{art}'\n{BOARD_LAYOUT}"))
            .unwrap();
        for (name, line) in [("PDF", "generate -o ours.pdf"), ("PNG", "export png -o png")] {
            let mut command = ours(&root, line);
            command.stderr(std::process::Stdio::null());
            if let Some(peak) = peak_memory(command) {
                at_most(&format!("peak memory of a 1,200 mm board with a .{art}, as a {name}, MiB"), peak, 500.0);
            }
        }
    }
}
