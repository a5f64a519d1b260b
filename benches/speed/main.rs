//! `cargo bench`: the release binary beside Typst, and every other speed and memory target.
//! Jobs that are compared take turns, so that a busy machine slows both.

mod components;
mod decks;
mod engine;
mod mail;
mod page;
mod peer;
mod plans;
mod preview;
mod rulebook;
mod table;

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/driver.rs"]
mod driver;
#[path = "../../tests/cli/running.rs"]
mod running;

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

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

static MISSES: AtomicUsize = AtomicUsize::new(0);

fn report(what: &str, value: f64, target: String, is_met: bool) {
    MISSES.fetch_add(usize::from(!is_met), Ordering::Relaxed);
    println!("{what:<66} {value:>8.3}   {target:<16} {}", if is_met { "" } else { "MISSED" });
}

fn at_most(what: &str, value: f64, target: f64) {
    report(what, value, format!("at most {target:.2}"), value <= target);
}

fn at_least(what: &str, value: f64, target: f64) {
    report(what, value, format!("at least {target:.2}"), value >= target);
}

type Part = (&'static str, fn(&Path));

const PARTS: [Part; 14] = [
    ("typst", peer::compare),
    ("memory", memory),
    ("photographs", decks::photographs),
    ("largest", decks::largest_game),
    ("growth", decks::growth),
    ("table", table::measure),
    ("components", components::measure),
    ("mail", mail::measure),
    ("rulebook", rulebook::measure),
    ("analyze", analyze),
    ("preview", preview::measure),
    ("page", page::measure),
    ("shapez", engine::measure),
    ("plans", plans::measure),
];

/// `cargo bench -- NAME...` runs just those parts. It fails if any target is missed.
fn main() -> ExitCode {
    let (scratch, names) = (tempfile::tempdir().unwrap(), PARTS.map(|(name, _)| name));
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("there is no part `{unknown}`; use any of: {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    for (_, measure) in PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        measure(scratch.path());
    }
    let misses = MISSES.load(Ordering::Relaxed);
    println!("targets missed: {misses}");
    if misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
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
