//! `init`, `check`, and templates as people write and save them.

use crate::pdf::Pdf;
use crate::scratch::{Scratch, has};

#[test]
fn init_writes_the_built_in_game_and_never_overwrites() {
    let scratch = Scratch::project();
    has(&scratch.ok("check"), &["no errors, 0 warnings"]);
    assert_eq!(scratch.json("cards --expansion"), Scratch::new().json("cards --expansion"));
    let inside = scratch.command("cards").current_dir(scratch.path("art")).output().unwrap();
    has(&String::from_utf8_lossy(&inside.stderr), &["the built-in game is used"]);
    scratch.write("templates/deck.toml", "mine");
    scratch.remove("art/shapes/star.png");
    has(&scratch.ok("init ."), &["1 file written"]);
    assert_eq!(scratch.text("templates/deck.toml"), "mine");
    scratch.says(1, "cards --project nowhere", &["nowhere is not a project"]);
}

#[test]
fn check_and_generate_report_every_problem_in_one_run() {
    let scratch = Scratch::project();
    let long = format!("Clap {}!\"\nweight = 0\n#", "and clap again ".repeat(14));
    let faults = [
        (scratch.edit("deck", "[5, 7, 9]", "[5, 6, 11]"), "the number 6 is in both sets"),
        (scratch.edit("deck", "[5, 6, 11]", "[5, 6, 11] "), "too few slots for the number 11"),
        (scratch.edit("deck", "\"square\"", "\"Circle\""), "duplicate shape name `Circle`"),
        (scratch.edit("deck", "\"star\"", "\"heart\""), "tried art/shapes/heart.png"),
        (scratch.edit("deck", "#1dba80", "#a08010"), "color-blind players cannot tell green from red"),
        (scratch.edit("actions", "color %color%.", "color %colr%."), "did you mean `%color%`?"),
        (scratch.edit("actions", "every %shape%.", "every %shape."), "`%shape` is not closed"),
        (scratch.edit("actions", "weight = 3", "wieght = 3"), "did you mean `weight`?"),
        (scratch.edit("actions", "backward", "火"), "U+706B"),
        (scratch.edit("actions", "Clap once", &long), "does not fit `action.words` at 7.9 points"),
        (scratch.edit("slots", "x = 0.505", "x = 0.300"), "overlaps the one on line"),
        (scratch.edit("slots", "x = 0.800", "x = 0.950"), "leaves the card"),
        (scratch.edit("slots", "y = 0.694", "y = 0.720"), "not marked low"),
        (scratch.edit("words", "%seed%", "%sead%"), "did you mean `%seed%`?"),
    ];
    let (_, said) = scratch.exits(1, "check");
    for (place, words) in &faults {
        assert!(
            said.split("\n\n").any(|problem| problem.contains(&format!("{place}:"))
                && problem.contains(words)
                && problem.contains("hint")),
            "{place} {words}\n{said}"
        );
    }
    assert_eq!(scratch.exits(1, "generate").1, said);
}

#[test]
fn a_broken_file_names_its_cause() {
    for (template, from, to, words) in [
        ("actions", "\"Ignore every %shape%.\"", "“Ignore every %shape%.”", "straight ones"),
        ("actions", "\"trump\"", "\"trumps\"", "did you mean `trump`?"),
        ("actions", "Ignore every %shape%.", "Ignore it.", "exactly one way"),
        ("deck", "format = 3", "format = 4", "install a newer smackshapes"),
        ("deck", "seed = 1949", "seed = -1", "limit of 0 to"),
        ("deck", "#e5341b", "reddish", "not a hex color"),
        ("deck", "art/fonts/Andika", "art/../../Andika", "not a path inside art/"),
        ("slots", "x = 0.505", "x = nan", "not a finite number"),
    ] {
        let scratch = Scratch::project();
        let place = scratch.edit(template, from, to);
        scratch.says(1, "check", &[&place, words]);
    }
    let scratch = Scratch::project();
    scratch.edit("deck", "[[color]]", &format!("{}[[color]]", "[[shape]]\nname = \"a\"\n".repeat(5)));
    scratch.write("templates/actions.toml", vec![b' '; 4_000_001]);
    scratch.write("templates/slots.toml", b"sizes = [12]\n# \xb3\xf3d\xbc\n");
    scratch.remove("templates/words.toml");
    scratch.says(
        1,
        "check",
        &["2 to 8 shapes", "limit of 4 MB", "templates/slots.toml:2", "not UTF-8", "templates/words.toml is missing"],
    );
}

#[test]
fn templates_read_the_same_however_they_are_saved() {
    let scratch = Scratch::project();
    scratch.edit("actions", "Ignore the color", "Zażółć, příliš:");
    let clean = scratch.json("cards --expansion");
    let texts = ["deck", "slots", "actions", "words"]
        .map(|name| format!("templates/{name}.toml"))
        .map(|name| (scratch.text(&name), name));
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").replace('ó', "o\u{301}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| {
            text.replace("%color%", "%Color%")
                .replace("\"ignore\"", "\"IGNORE\"")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for save in ways {
        for (text, name) in &texts {
            scratch.write(name, save(text));
        }
        assert_eq!(scratch.json("cards --expansion"), clean);
    }
}

#[test]
fn other_alphabets_print_as_text_through_the_fallback_font() {
    let scratch = Scratch::project();
    scratch.edit("words", "Get ready", "Příliš (żółć) Жук \\\\");
    has(&Pdf::made_by(&scratch, "generate --compact").text(1), &["Příliš (żółć)", "Жук"]);
}

#[test]
fn the_worked_example_builds_and_is_fair() {
    let scratch = Scratch::copy_of("examples/las");
    has(&scratch.ok("check"), &[", 0 warnings"]);
    let pdf = Pdf::made_by(&scratch, "generate --expansion --dpi 100 --box");
    has(&pdf.summary, &["35 cards"]);
    has(&pdf.text(1), &["Leśne klapsy", "Która karta wygrywa?", "księżyc"]);
    has(&scratch.ok("analyze --players 4"), &["Verdict: even."]);
}

#[test]
fn the_smallest_game_works_everywhere() {
    let scratch = Scratch::project();
    let deck = "format = 1\nseed = 0\nfonts = [\"art/fonts/Andika-Regular.ttf\"]\nshape = [{ name = \"star\" }, { name = \"circle\" }]\n\
        color = [{ name = \"pink\", hex = \"#f9c\" }]\nnumbers = { base = [13] }\n";
    scratch.write("templates/deck.toml", deck);
    scratch.says(0, "check", &["templates/layouts is not used, because this project has format 1", "--upgrade"]);
    std::fs::remove_dir_all(scratch.path("templates/layouts")).unwrap();
    has(&scratch.ok("generate --expansion --compact --box --backs fold"), &["2 cards"]);
    has(&scratch.ok("analyze --chart a.png"), &["2 players"]);
    scratch.says(1, "cards --only-expansion", &["no expansion cards"]);
}
