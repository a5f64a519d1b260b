//! Nothing that the user had is lost.

use crate::scratch::{Scratch, has};

#[test]
fn no_command_writes_over_what_a_project_reads() {
    let scratch = Scratch::project();
    scratch.write("art/shapes/hand.png", scratch.read("art/shapes/star.png"));
    scratch.edit("deck", "name = \"star\"", "name = \"hand\"");
    scratch.write("t.csv", "shape,number\ncircle,2\n");
    let inputs = [
        "art/shapes/hand.png",
        "art/shapes/circle.png",
        "templates/deck.toml",
        "templates/layouts/front.toml",
        "t.csv",
    ];
    let before = (inputs.map(|name| scratch.read(name)), scratch.names_in("art/shapes"));
    let refuses = |line: &str, why: &str| {
        scratch.says(1, line, &[why]);
        assert!((inputs.map(|name| scratch.read(name)), scratch.names_in("art/shapes")) == before, "{line}");
    };
    for line in [
        "export png -o art/shapes",
        "analyze --players 2 --chart art/shapes/circle.png",
        "shapez draw CrCrCrCr -o art/shapes/circle.png",
        "shapez draw CrCrCrCr -o art/new/../shapes/circle.png",
    ] {
        refuses(line, "one of a project's own files");
    }
    for line in [
        "generate --compact -o templates/../templates/layouts/front.toml",
        "generate --compact --cards t.csv -o t.csv",
        "calibrate -o templates/deck.toml",
        "calibrate -o art/new/../shapes/circle.png",
    ] {
        refuses(line, "is not a .pdf file");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("templates/deck.toml", scratch.path("l.pdf")).unwrap();
        refuses("generate --compact -o l.pdf", "one of a project's own files");
    }
    scratch.ok("sketch art/sources/shapes/star.svg -o art/shapes/circle.png");
}

#[test]
fn an_export_is_all_old_or_all_new() {
    let scratch = Scratch::new();
    scratch.write("out/circle-1.png", "old");
    scratch.write("out/star-8.png/in-the-way", "");
    scratch.says(1, "export mpc -o out", &["star-8.png"]);
    assert_eq!(scratch.names_in("out"), ["circle-1.png", "star-8.png"]);
    assert_eq!(scratch.text("out/circle-1.png"), "old");
}

#[test]
fn standard_output_gets_the_pdf_alone() {
    let scratch = Scratch::new();
    scratch.ok("generate --compact -o a.pdf");
    let names: &[&str] = if cfg!(unix) { &["-", "/dev/stdout"] } else { &["-"] };
    for name in names {
        let output = scratch.feed(&format!("generate --compact -o {name}"), b"");
        assert!(output.stdout == scratch.read("a.pdf"), "{name}");
        has(&String::from_utf8_lossy(&output.stderr), &["24 cards"]);
    }
    assert_eq!(scratch.names_in("."), ["a.pdf"]);
}

#[cfg(unix)]
#[test]
fn a_signal_stops_an_export_and_leaves_no_strays() {
    let scratch = Scratch::deck("", "background = \"red\"");
    scratch.write("cards.csv", (0..5000).fold("name".to_string(), |table, row| format!("{table}\nc{row}")));
    scratch.write("out/c0.png", "old");
    for signal in ["-TERM", "-INT"] {
        let mut export = scratch.command("export mpc -o out").spawn().unwrap();
        while scratch.names_in("out").len() == 1 {
            assert!(export.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
        let kill = format!("kill {signal} {}", export.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert!(!export.wait().unwrap().success());
        assert_eq!((scratch.names_in("out"), scratch.text("out/c0.png")), (vec!["c0.png".to_string()], "old".into()));
    }
}

#[test]
fn an_export_keeps_the_pictures_that_its_project_was_made_from() {
    let scratch = Scratch::new();
    scratch.save("finished/wolf.png", &image::RgbImage::from_pixel(750, 1050, [200, 0, 0].into()));
    let original = scratch.read("finished/wolf.png");
    scratch.ok("init deck --from finished");
    scratch.says(1, "export png --project deck -o finished", &["wolf.png is the original"]);
    assert!(scratch.read("finished/wolf.png") == original && scratch.names_in("finished") == ["wolf.png"]);
}

#[test]
fn init_adds_nothing_of_the_game_to_a_broken_deck_of_ones_own() {
    for deck in ["format = 2\ncards = 'gone.csv'", "format = 2\ncards = "] {
        let scratch = Scratch::new();
        scratch.write("templates/deck.toml", deck);
        scratch.says(1, "init .", &["a project already"]);
        assert_eq!(scratch.names_in("templates"), ["deck.toml"]);
    }
}
