//! `cargo bench`: the release binary beside Typst, and every other speed and memory target.
//! Jobs that are compared take turns, so that a busy machine slows both.

mod cargo_run;
mod components;
mod decks;
mod engine;
mod mail;
mod page;
mod peer;
mod plans;
mod preview;
mod rulebook;
mod sample;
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

use sample::{Sample, Verdict};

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

/// The seconds that each command takes, in each of some laps.
fn race<const N: usize>(runs: usize, mut commands: [Command; N]) -> [Sample; N] {
    let laps: Vec<[f64; N]> = (0..runs).map(|_| commands.each_mut().map(seconds)).collect();
    std::array::from_fn(|command| laps.iter().map(|lap| lap[command]).collect())
}

fn megabytes(path: &Path) -> f64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| megabytes(&entry.unwrap().path())).sum(),
        Err(_) => fs::metadata(path).unwrap().len() as f64 / 1e6,
    }
}

static MISSES: AtomicUsize = AtomicUsize::new(0);

fn report(what: &str, value: &Sample, limit: String, verdict: Verdict) {
    let remark = match verdict {
        Verdict::Met => "",
        Verdict::WithinNoise => "past it, but within noise",
        Verdict::Missed => {
            MISSES.fetch_add(1, Ordering::Relaxed);
            "MISSED"
        }
    };
    println!("{what:<66} {value:>8.3}   {limit:<16} {remark}");
}

fn at_most(what: &str, value: impl Into<Sample>, limit: f64) {
    let value = value.into();
    report(what, &value, format!("at most {limit:.2}"), value.at_most(limit));
}

fn at_least(what: &str, value: impl Into<Sample>, limit: f64) {
    let value = value.into();
    report(what, &value, format!("at least {limit:.2}"), value.at_least(limit));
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

/// These build the project again, which takes minutes, so they run only when they are named.
const ON_REQUEST: [Part; 2] = [("cargo-run", cargo_run::beside_installed), ("first-build", cargo_run::first_build)];

/// `cargo bench -- NAME...` runs just those parts. It fails if a limit is missed by more than noise.
fn main() -> ExitCode {
    let scratch = tempfile::tempdir().unwrap();
    let names = Vec::from_iter(PARTS.iter().chain(&ON_REQUEST).map(|(name, _)| *name));
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("there is no part `{unknown}`; use any of: {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    let is_named = |(name, _): &&Part| wanted.iter().any(|word| word == name);
    let usual = PARTS.iter().filter(|part| wanted.is_empty() || is_named(part));
    for (_, measure) in usual.chain(ON_REQUEST.iter().filter(is_named)) {
        measure(scratch.path());
    }
    let misses = MISSES.load(Ordering::Relaxed);
    println!("limits missed: {misses}");
    if misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn analyze(folder: &Path) {
    let mut one_core = ours(folder, "analyze --expansion");
    one_core.env("RAYON_NUM_THREADS", "1");
    let [time] = race(3, [one_core]);
    at_most("analyze --expansion on one core, s", time, 2.0);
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
