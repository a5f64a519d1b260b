//! The build that `cargo run` makes: how long it takes to make, and how it runs beside an installed one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::sample::Sample;
use crate::table::{self, CARDS};
use crate::{at_most, ours, race, seconds};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
/// The release whose first build is the measure of this one's.
const EARLIER_RELEASE: &str = "47037fe";
const DRAWINGS: usize = 50;
const FILTERS: [&str; 5] = [
    "<feGaussianBlur stdDeviation='3'/>",
    "<feDropShadow dx='2' dy='2' stdDeviation='2'/>",
    "<feTurbulence baseFrequency='0.05' numOctaves='2'/><feDisplacementMap in='SourceGraphic' scale='6'/>",
    "<feColorMatrix type='hueRotate' values='90'/><feBlend in2='SourceGraphic' mode='multiply'/>",
    "<feMorphology operator='dilate' radius='1'/><feComposite in2='SourceGraphic' operator='xor'/>",
];

/// A deck in which each card is a drawing of its own, with a gradient, many curves and a filter.
fn filtered_drawings(folder: &Path) -> PathBuf {
    let root = folder.join("drawings");
    for path in ["templates/layouts", "art"] {
        fs::create_dir_all(root.join(path)).unwrap();
    }
    let mut table = String::from("name\n");
    for card in 0..DRAWINGS {
        let leaf = |leaf: usize| {
            let (turn, length) = (leaf * 3 + card, 20 + leaf % 25);
            format!(
                "<path transform='rotate({turn} 50 70)' d='M50 70q9 -9 0 -{length}q-9 9 0 {length}' stroke='#141'/>"
            )
        };
        let drawing = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 140'><filter id='f'>{}</filter>\
             <linearGradient id='g'><stop stop-color='gold'/><stop offset='1' stop-color='teal'/></linearGradient>\
             <g filter='url(#f)' fill='url(#g)' stroke-width='0.3'>{}</g></svg>",
            FILTERS[card % FILTERS.len()],
            (0..120).map(leaf).collect::<String>()
        );
        fs::write(root.join(format!("art/d{card}.svg")), drawing).unwrap();
        table += &format!("d{card}\n");
    }
    fs::write(root.join("cards.csv"), table).unwrap();
    fs::write(root.join("templates/deck.toml"), "format = 3\ncards = 'cards.csv'\n").unwrap();
    fs::write(root.join("templates/layouts/front.toml"), "picture.image = 'art/{{ name }}.svg'").unwrap();
    root
}

fn cargo_build(source: &Path, target: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(["build", "--quiet", "--locked", "--target-dir"]).arg(target).current_dir(source);
    command
}

pub fn beside_installed(folder: &Path) {
    let target = Path::new(CHECKOUT).join("target");
    seconds(&mut cargo_build(Path::new(CHECKOUT), &target));
    let drawings = filtered_drawings(folder);
    let photographs = table::project(folder, CARDS);
    let box_game = Path::new(CHECKOUT).join("examples/lantern-isles");
    let jobs = [
        ("the game", folder, "generate --expansion"),
        ("the game in CMYK", folder, "generate --expansion --cmyk"),
        ("50 SVGs with filters", &drawings, "generate"),
        ("a box game of plain SVGs", &box_game, "generate"),
        ("200 photographs, compact", &photographs, "generate"),
        ("200 photographs, as pictures", &photographs, "generate --no-compact --quality 90"),
    ];
    for (name, root, line) in jobs {
        let mut unoptimized = Command::new(target.join("debug/smackshapes"));
        unoptimized.args(line.split(' ')).current_dir(root).stdout(Stdio::null());
        let mut commands = [unoptimized, ours(root, line)];
        for command in &mut commands {
            command.arg("-o").arg(folder.join("either.pdf")).stderr(Stdio::null());
        }
        let [own, installed] = race(3, commands);
        at_most(&format!("cargo run, {name} ({own:.2} s), over installed ({installed:.2} s)"), own / installed, 3.0);
    }
}

/// The CPU time of all children that have ended, in the ticks that Linux counts.
fn cpu_time_of_children() -> Option<f64> {
    // These are cutime and cstime, counted from the first field after the program's name.
    const FIELDS: [usize; 2] = [13, 14];
    let status = fs::read_to_string("/proc/self/stat").ok()?;
    let fields = Vec::from_iter(status.rsplit_once(") ")?.1.split(' '));
    FIELDS.iter().map(|&field| fields[field].parse::<f64>().ok()).sum()
}

pub fn first_build(folder: &Path) {
    const TICKS_PER_SECOND: f64 = 100.0;
    if cpu_time_of_children().is_none() {
        return println!("CPU time is measured on Linux only");
    }
    let earlier = folder.join("earlier");
    seconds(Command::new("git").args(["clone", "--quiet", "--no-checkout", CHECKOUT]).arg(&earlier));
    seconds(Command::new("git").args(["checkout", "--quiet", EARLIER_RELEASE]).current_dir(&earlier));
    let [before, now] = [(&*earlier, "earlier-target"), (Path::new(CHECKOUT), "own-target")].map(|(source, target)| {
        let start = cpu_time_of_children().unwrap();
        let took = seconds(&mut cargo_build(source, &folder.join(target)));
        println!("  {} is built in {took:.0} s", source.display());
        Sample::from_iter([(cpu_time_of_children().unwrap() - start) / TICKS_PER_SECOND])
    });
    at_most(
        &format!("a first build's CPU time ({now:.0} s) over {EARLIER_RELEASE}'s ({before:.0} s)"),
        now / before,
        1.5,
    );
}
