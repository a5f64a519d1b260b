//! From a save until the preview has given the new pictures.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::running::{Running, http};
use crate::sample::Sample;
use crate::{RUNS, at_most, ours, seconds, table};

/// The preview trusts a file's time once that is two seconds old, as a designer's pictures are.
const SETTLING: Duration = Duration::from_millis(2500);

fn get(port: u16, path: &str) -> Value {
    serde_json::from_slice(&http(port, "127.0.0.1", &format!("GET /{path}"), "").1).unwrap()
}

/// The answer to one of the page's own questions.
fn ask(port: u16, question: Value) -> Value {
    let request = form_urlencoded::byte_serialize(json!([{}, question]).to_string().as_bytes()).collect::<String>();
    let body = http(port, "127.0.0.1", &format!("GET /ask?request={request}"), "").1;
    serde_json::from_slice::<Value>(body.split(|&byte| byte == b'\n').next().unwrap()).unwrap()["answer"].take()
}

/// The time from writing each text until `receive` returns, in milliseconds.
fn saves(path: &Path, text: impl Fn(usize) -> String, mut receive: impl FnMut()) -> Sample {
    let save = |i: usize| {
        std::thread::sleep(Duration::from_millis(200));
        let start = Instant::now();
        fs::write(path, text(i)).unwrap();
        receive();
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..RUNS).map(save).collect()
}

pub fn measure(folder: &Path) {
    seconds(&mut ours(folder, "init live"));
    let (game, own) = (folder.join("live"), table::project(folder, table::CARDS));
    std::thread::sleep(SETTLING);
    a_color(&game);
    a_cell(&own);
}

fn a_color(root: &Path) {
    let (preview, path) =
        (Running::start(ours(root, "preview --expansion --port 0")), root.join("templates/deck.toml"));
    let (port, deck) = (preview.port("http://127.0.0.1:"), fs::read_to_string(&path).unwrap());
    let mut seen = get(port, "deck")["version"].clone();
    let receive = || seen = get(port, &format!("deck?seen={seen}"))["version"].clone();
    let time = saves(&path, |i| deck.replace("#e5341b", &format!("#e534{i:02x}")), receive);
    at_most("preview, from a save to 39 new pictures, ms", time, 150.0);
}

/// It asks as the page does: for the overview, and then for each picture whose stamp has changed.
fn a_cell(root: &Path) {
    let (preview, path) = (Running::start(ours(root, "preview --port 0")), root.join("cards.csv"));
    let (port, cards) = (preview.port("http://127.0.0.1:"), fs::read_to_string(&path).unwrap());
    let pictures = || ask(port, json!({"ask": "overview"}))["deck"]["pictures"].as_array().unwrap().clone();
    let (mut version, mut known) = (get(port, "version"), pictures());
    let receive = || {
        version = get(port, &format!("version?run={}&seen={}", version["run"], version["seen"]));
        let now = pictures();
        let changed: Vec<&Value> =
            now.iter().zip(&known).filter(|(now, known)| now != known).map(|(now, _)| now).collect();
        let [card] = changed[..] else { panic!("{} pictures have changed", changed.len()) };
        assert!(
            ask(port, json!({"ask": "picture", "name": card["name"], "kind": "card", "detail": "small"})).is_object()
        );
        known = now;
    };
    let time = saves(&path, |i| cards.replacen("damage", &format!("damage {i}"), 1), receive);
    fs::write(&path, cards).unwrap();
    at_most("preview, from a save of one cell of 200 cards to its picture, ms", time, 50.0);
}
