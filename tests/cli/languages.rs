//! `--lang`, `init --lang` and word forms.

use serde_json::Value;

use crate::pdf::Pdf;
use crate::scratch::{Scratch, checkout, has};

/// Each with words from its rules page and from its cards.
const LANGUAGES: [(&str, &str, &str); 5] = [
    ("de", "Welche Karte gewinnt?", "Jede gelbe Karte zählt 3 mehr."),
    ("es", "¿Qué carta gana?", "Cada carta amarilla vale 3 más."),
    ("fr", "Quelle carte gagne", "Chaque carte verte vaut 3 de plus."),
    ("nl", "Welke kaart wint?", "Elke gele kaart is 3 meer waard."),
    ("pl", "Która karta wygrywa?", "Każda żółta karta jest warta o 3 więcej."),
];

fn without_texts(mut deck: Value) -> Value {
    let actions = deck["cards"].as_array_mut().unwrap().iter_mut().filter_map(|card| card["action"].as_object_mut());
    for action in actions {
        assert!(action.remove("text").is_some());
    }
    deck
}

/// `check` warns of each word that a language lacks, and refuses a text that does not fit its card.
#[test]
fn every_language_is_whole_and_deals_the_same_cards() {
    assert_eq!(std::fs::read_dir(checkout("templates/languages")).unwrap().count(), LANGUAGES.len());
    let scratch = Scratch::new();
    for (code, heading, action) in LANGUAGES {
        has(&scratch.ok(&format!("check --lang {code}")), &["no errors, 0 warnings"]);
        has(&scratch.ok(&format!("cards --expansion --lang {code}")), &[action]);
        let deal = |flag: &str| without_texts(scratch.json(&format!("cards --expansion --seed 7 {flag}")));
        assert_eq!(deal(&format!("--lang {code}")), deal(""));
        let pdf = Pdf::made_by(&scratch, &format!("generate --expansion --compact --paper letter --lang {code}"));
        has(&pdf.text(1), &[heading]);
        assert_eq!(pdf.pages(), 5);
        scratch.ok(&format!("calibrate --lang {code} -o a.pdf"));
        scratch.ok(&format!("shapez puzzles --only puzzle-1 --lang {code} -o a.pdf"));
    }
}

#[test]
fn a_project_that_starts_in_a_language_prints_as_the_flag_does() {
    let scratch = Scratch::new();
    scratch.ok("init english");
    for (code, ..) in LANGUAGES {
        scratch.ok(&format!("init {code} --lang {code}"));
        let print =
            |flags: String| Pdf::made_by(&scratch, &format!("generate --expansion --compact --box {flags}")).bytes;
        let by_flag = print(format!("--lang {code}"));
        assert!(
            print(format!("--project {code}")) == by_flag
                && print(format!("--project english --lang {code}")) == by_flag
        );
    }
    has(&scratch.text("de/templates/deck.toml"), &["name = \"star\"\nword = \"Stern\"\nforms = { plural = \"Sterne\""]);
    scratch.says(1, "init english --lang de", &["is a project already"]);
    scratch.says(1, "cards --project de --lang fr", &["has words of its own", "templates/languages/fr.toml"]);
    scratch.says(1, "cards --project de --lang en", &["has words of its own"]);
    assert_eq!(scratch.ok("cards --expansion --project de --lang de"), scratch.ok("cards --expansion --project de"));
    let deck = scratch.text("english/templates/deck.toml").replace("\"star\"", "\"star\"\nword = \"crab\"");
    scratch.write("english/templates/deck.toml", deck);
    scratch.says(1, "cards --project english --lang de", &["has words of its own", "crab"]);
}

#[test]
fn a_language_is_one_file_and_its_gaps_are_named() {
    let scratch = Scratch::project();
    assert_eq!(scratch.ok("cards --expansion --lang DE_at"), scratch.ok("cards --expansion --lang de"));
    assert_eq!(scratch.ok("cards --expansion --lang en"), scratch.ok("cards --expansion"));
    scratch.says(1, "cards --lang ../deck", &["unknown language", "de, en, es, fr, nl, pl"]);
    scratch.write("templates/languages/lb.toml", std::fs::read(checkout("templates/languages/de.toml")).unwrap());
    scratch.ok("cards --lang lb");
    scratch.edit("languages/lb", "glue =", "# glue =");
    scratch.edit("languages/lb", "\"Clap once", "# \"Clap once");
    scratch.says(0, "cards --lang lb", &["lb.toml does not translate `box.glue`", "Clap once before you smack!"]);
    let place = scratch.edit("languages/lb", "die Farbe %color%.", "die Form %shape%.");
    scratch.says(1, "cards --lang lb", &[&place, "same placeholders"]);
}

#[test]
fn a_text_asks_for_a_form_or_for_the_picture_alone() {
    let scratch = Scratch::project();
    scratch.edit("deck", "name = \"blue\"", "name = \"blue\"\nword = \"blau\"\nforms = { dative = \"blauen\" }");
    let card = |text: &str| {
        scratch.write("t.csv", format!("shape,number,action,effect,action color\nstar,5,{text},ignore,blue\n"));
    };
    let face = |text: &str| {
        card(text);
        scratch.ok("export png --cards t.csv -o out");
        scratch.picture("out/star-5.png")
    };
    card("Mit %color:dative%");
    scratch.says(1, "cards --cards t.csv", &["the color `red` has no form `dative`", "forms = { dative ="]);
    for color in ["red", "green", "yellow"] {
        scratch.edit(
            "deck",
            &format!("name = \"{color}\""),
            &format!("name = \"{color}\"\nforms = {{ dative = \"{color}n\" }}"),
        );
    }
    let inflected = face("Mit %color:dative% Karten");
    assert!(face("Mit %color%en Karten") == inflected && face("Mit blauen Karten") == inflected);
    assert!(face("%color:word%%color:picture%") == face("%color%") && face("%color:picture%") != face("%color%"));
    card("No %color:picture%!");
    assert_eq!(scratch.json("cards --cards t.csv")["cards"][0]["action"]["text"], "No blau!");
    let place = scratch.edit("actions", "every %shape%", "all %shape:pictur%");
    scratch.says(1, "cards", &[&place, "did you mean `picture`?"]);
    scratch.edit("actions", "number %number%.", "number %number:odd%.");
    scratch.says(1, "cards", &["`%number%` has no forms here"]);
}
