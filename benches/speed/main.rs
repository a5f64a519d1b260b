//! `cargo bench`: the release binary beside Typst, and every other speed and memory target.
//! Jobs that are compared take turns, so that a busy machine slows both.

mod decks;
mod engine;
mod page;
mod peer;
mod plans;

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/driver.rs"]
mod driver;
#[path = "../../tests/cli/running.rs"]
mod running;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

const RUNS: usize = 15;

fn ours(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_smackshapes"));
    command.args(line.split_whitespace()).current_dir(folder).stdout(Stdio::null());
    command
}

fn seconds(command: &mut Command) -> f64 {
    let start = Instant::now();
    assert!(command.status().unwrap().success(), "{command:?}");
    start.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median time of each command.
fn race<const N: usize>(runs: usize, mut commands: [Command; N]) -> [f64; N] {
    let laps: Vec<[f64; N]> = (0..runs).map(|_| commands.each_mut().map(seconds)).collect();
    std::array::from_fn(|i| median(laps.iter().map(|lap| lap[i]).collect()))
}

fn megabytes(path: &Path) -> f64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| megabytes(&entry.unwrap().path())).sum(),
        Err(_) => fs::metadata(path).unwrap().len() as f64 / 1e6,
    }
}

fn at_most(what: &str, value: f64, target: f64) {
    println!("{what:<58} {value:>8.2}   at most {target:<6.2} {}", if value <= target { "" } else { "MISSED" });
}

fn at_least(what: &str, value: f64, target: f64) {
    println!("{what:<58} {value:>8.2}   at least {target:<5.2} {}", if value >= target { "" } else { "MISSED" });
}

type Part = (&'static str, fn(&Path));

const PARTS: [Part; 10] = [
    ("typst", peer::compare),
    ("memory", memory),
    ("photographs", decks::photographs),
    ("largest", decks::largest_game),
    ("growth", growth),
    ("analyze", analyze),
    ("preview", preview),
    ("page", page::measure),
    ("shapez", engine::measure),
    ("plans", plans::measure),
];

/// `cargo bench -- NAME...` runs just those parts.
fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (_, measure) in PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        measure(scratch.path());
    }
}

fn analyze(folder: &Path) {
    let mut one_core = ours(folder, "analyze --expansion");
    one_core.env("RAYON_NUM_THREADS", "1");
    at_most("analyze --expansion on one core, s", race(3, [one_core])[0], 2.0);
}

/// In MiB: the high-water mark that Linux keeps for a process, read until the process ends.
fn peak_memory(mut command: Command) -> Option<f64> {
    let (mut child, mut peak) = (command.spawn().unwrap(), None);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = |line: &str| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok();
        peak = status.lines().find_map(kilobytes).or(peak);
        std::thread::sleep(Duration::from_micros(300));
    }
    assert!(child.wait().unwrap().success(), "{command:?}");
    peak.map(|kilobytes| kilobytes / 1024.0)
}

fn memory(folder: &Path) {
    let huge = "--dpi 1200 --card 140x200mm --paper a3 --only star-1,star-2,star-3,star-4,star-6,star-8";
    for (name, flags, threads, target) in [
        ("generate --expansion", "", "0", 100.0),
        ("the same with --copies 28", "--copies 28", "0", 150.0),
        ("huge cards at 1200 dpi on 16 threads", huge, "16", 1000.0),
    ] {
        let mut command = ours(folder, &format!("generate --expansion {flags}"));
        command.env("RAYON_NUM_THREADS", threads).stderr(Stdio::null());
        match peak_memory(command) {
            Some(peak) => at_most(&format!("peak memory of {name}, MiB"), peak, target),
            None => println!("peak memory is measured on Linux only"),
        }
    }
}

/// 360 distinct cards need 8 shapes and 45 numbers. The 36 are every tenth of them.
fn growth(folder: &Path) {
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

/// From saving a template to having the new pictures, as the page gets them.
fn preview(folder: &Path) {
    seconds(&mut ours(folder, "init live"));
    let preview = running::Running::start(ours(&folder.join("live"), "preview --expansion --port 0"));
    let port = preview.port("http://127.0.0.1:");
    let version = |query: String| {
        serde_json::from_slice::<Value>(&running::http(port, "127.0.0.1", &format!("GET /deck?{query}"), "").1).unwrap()
            ["version"]
            .clone()
    };
    let path = folder.join("live/templates/deck.toml");
    let (deck, mut seen) = (fs::read_to_string(&path).unwrap(), version(String::new()));
    let save = |i: usize| {
        let start = Instant::now();
        fs::write(&path, deck.replace("#e5341b", &format!("#e534{i:02x}"))).unwrap();
        seen = version(format!("seen={seen}"));
        start.elapsed().as_secs_f64() * 1000.0
    };
    at_most("preview, from a save to 39 new pictures, ms", median((0..RUNS).map(save).collect()), 150.0);
}
