//! The preview's server and `generate --watch`, without a browser.

use std::net::TcpStream;
use std::process::Command;

use serde_json::Value;

use crate::running::{Running, http};
use crate::scratch::{Scratch, has};

#[test]
fn the_preview_follows_saves_and_keeps_the_last_good_cards() {
    let scratch = Scratch::project();
    let preview = Running::start(scratch.command("preview --port 0"));
    let port = preview.port("http://127.0.0.1:");
    let get = |path: &str| http(port, "localhost", &format!("GET {path}"), "");
    let deck = |query: &str| serde_json::from_slice::<Value>(&get(&format!("/deck?{query}")).1).unwrap();
    // One save may be reported twice, so this waits until the errors have changed.
    let after = |old: &Value| {
        let mut seen = old["version"].clone();
        let next = || Some(deck(&format!("seen={seen}"))).inspect(|answer| seen = answer["version"].clone());
        std::iter::from_fn(next).take(5).find(|answer| answer["errors"] != old["errors"]).unwrap()
    };
    let count = |answer: &Value| answer["deck"]["pictures"].as_array().unwrap().len();

    let first = deck("");
    assert_eq!((count(&first), count(&deck("expansion=1"))), (26, 38));
    assert!(["seed=5", "ink=1"].iter().all(|switch| deck(switch)["deck"]["pictures"] != first["deck"]["pictures"]));
    let random: Value =
        serde_json::from_slice(&get("/ask?request=[%7B%7D,%7B%22ask%22:%22seed%22,%22first%22:0%7D]").1).unwrap();
    crate::fairness::assert_fair(&scratch, random["answer"]["seed"].as_str().unwrap());
    let place = scratch.edit("deck", "#e5341b", "nope");
    let broken = after(&first);
    has(&broken["errors"].as_str().unwrap().replace('\\', "/"), &[&place]);
    assert_eq!(broken["deck"], first["deck"]);
    scratch.edit("deck", "nope", "#aa0000");
    let mended = after(&broken);
    assert!(mended["errors"] == "" && mended["deck"] != first["deck"]);

    assert!(
        get("/smackshapes.pdf?expansion=1").1.starts_with(b"%PDF")
            && get("/picture?name=star-2").1.starts_with(b"\x89PNG")
    );
    for path in ["/templates/deck.toml", "/../templates/deck.toml", "/picture?name=../art/shapes/star.png"] {
        assert_eq!(get(path).0, 404);
    }
    assert_eq!(http(port, "elsewhere.example", "GET /", "").0, 403);
}

#[test]
fn watch_rewrites_the_pdf_but_not_after_a_broken_save() {
    let scratch = Scratch::project();
    let watch = Running::start(scratch.command("generate --watch --compact -o deck.pdf"));
    watch.after("seed 1949");
    let first = scratch.read("deck.pdf");
    scratch.edit("deck", "seed = 1949", "seed = oops");
    watch.after("hint");
    assert_eq!(scratch.read("deck.pdf"), first);
    scratch.edit("deck", "seed = oops", "seed = 5");
    watch.after("seed 5");
    assert_ne!(scratch.read("deck.pdf"), first);
}

#[test]
fn watch_does_not_take_its_usual_output_for_a_save() {
    let scratch = Scratch::project();
    // The usual output then lies in a folder that is watched.
    scratch.write("templates/output/.keep", "");
    let start_watching = |flags: &str| {
        let mut command = scratch.command(&format!("generate --watch --compact --no-rules --project .. {flags}"));
        command.current_dir(scratch.path("templates"));
        let watch = Running::start(command);
        assert_eq!(watch.after("seed "), "1949");
        watch
    };
    let witness = start_watching("-o ../witness.pdf");
    let watch = start_watching("");
    // The witness takes that output for a save. Once it has run again, so would a watch that did the same.
    assert_eq!(witness.after("seed "), "1949");
    scratch.edit("deck", "seed = 1949", "seed = 5");
    assert_eq!(watch.after("seed "), "5");
}

#[test]
fn a_tables_blank_cells_follow_the_seed_and_print_flags_reach_the_pdf() {
    let scratch = Scratch::new();
    scratch.write("t.csv", "shape,number\nstar,3\ncircle,4\n");
    let preview =
        Running::start(scratch.command("preview --port 0 --cards t.csv --paper letter --backs fold --compact"));
    let pdf = http(preview.port("http://127.0.0.1:"), "localhost", "GET /smackshapes.pdf?seed=5&backs=none", "").1;
    scratch.ok("generate --cards t.csv --paper letter --compact --seed 5 -o a.pdf");
    assert!(pdf == scratch.read("a.pdf"));
}

#[test]
#[cfg(unix)]
fn the_preview_outlasts_more_idle_connections_than_it_has_descriptors() {
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -n 64 && exec \"$0\" preview --port 0", env!("CARGO_BIN_EXE_smackshapes")]);
    let scratch = Scratch::new();
    command.current_dir(scratch.path(""));
    let preview = Running::start(command);
    let port = preview.port("http://127.0.0.1:");
    let _idle: Vec<TcpStream> = (0..90).map(|_| TcpStream::connect(("127.0.0.1", port)).unwrap()).collect();
    assert_eq!(http(port, "localhost", "GET /version", "").0, 200);
    assert_eq!(http(port, "localhost", "POST /version", "").0, 405);
}

#[test]
#[cfg(unix)]
fn watching_goes_on_through_links_and_in_a_replaced_folder() {
    let scratch = Scratch::new();
    scratch.ok("init a");
    scratch.ok("init b");
    let save = |path: &str, seed: u32| {
        scratch.write(path, scratch.text("b/templates/deck.toml").replace("seed = 1949", &format!("seed = {seed}")));
    };
    save("elsewhere/deck.toml", 1);
    scratch.remove("a/templates/deck.toml");
    std::os::unix::fs::symlink(scratch.path("elsewhere/deck.toml"), scratch.path("a/templates/deck.toml")).unwrap();
    let mut command = scratch.command("generate --watch --compact --no-rules -o ../deck.pdf");
    command.current_dir(scratch.path("a"));
    let watch = Running::start(command);
    watch.after("seed 1");
    save("elsewhere/deck.toml", 22);
    watch.after("seed 22");
    scratch.ok("init c");
    std::fs::rename(scratch.path("a"), scratch.path("old")).unwrap();
    std::fs::rename(scratch.path("c"), scratch.path("a")).unwrap();
    watch.after("seed 1949");
    save("a/templates/deck.toml", 333);
    watch.after("seed 333");
}
