//! Actions with an icon of their own, and with an expression for their cards.

use crate::pdf::Pdf;
use crate::scratch::{Scratch, has, patches};

const ACTIONS: &str = r#"
[[action]]
text = "Ignore odd numbers."
effect = "ignore"
cards = "number is odd"
icon = "dot"

[[action]]
text = "A %color% star beats all."
effect = "trump"
cards = "color == named.color and shape == 'star'"

[[action]]
text = "Cards below 3 count %amount% more."
effect = "add"
amount = 4
cards = "{{ number < 3 }}"
"#;

fn project() -> Scratch {
    let scratch = Scratch::project();
    scratch.write("templates/actions.toml", ACTIONS);
    let dot =
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle cx='4' cy='4' r='4' fill='#a0f'/></svg>";
    scratch.write("art/icons/dot.svg", dot);
    scratch
}

#[test]
fn the_referee_follows_an_expression() {
    let scratch = project();
    let deck = scratch.json("cards --expansion");
    let cards = deck["cards"].as_array().unwrap();
    assert_eq!(cards.len(), 36);
    let (mut rounds, mut winners) = (String::new(), String::new());
    // Each action meets each other card, and the rules are applied here by hand.
    for (start, other) in cards[24..].iter().flat_map(|start| cards[..24].iter().map(move |other| (start, other))) {
        let action = &start["action"];
        let strength = |card: &&serde_json::Value| {
            let number = card["number"].as_i64().unwrap();
            let is_in = match action["effect"].as_str().unwrap() {
                "ignore" => number % 2 == 0,
                "trump" => card["shape"] == "star" && card["color"] == action["color"],
                _ => true,
            };
            let count = number + if action["effect"] == "add" && number < 3 { 4 } else { 0 };
            let place = start["ranking"].as_array().unwrap().iter().position(|shape| *shape == card["shape"]).unwrap();
            let sign = if start["color"] == other["color"] { -1 } else { 1 };
            (is_in, -(place as i64) * sign, count * sign, number * sign)
        };
        rounds += &format!("{} {}\n", start["id"].as_str().unwrap(), other["id"].as_str().unwrap());
        winners += &format!("{}\n", [start, other].into_iter().max_by_key(strength).unwrap()["id"].as_str().unwrap());
    }
    assert_eq!(
        String::from_utf8(scratch.feed("judge --expansion --batch", rounds.as_bytes()).stdout).unwrap(),
        winners
    );
    has(&scratch.ok("analyze --expansion --players 2"), &["ignore 20 cards", "add 8 cards"]);
    has(&scratch.ok("check"), &[", 0 warnings"]);
}

#[test]
fn an_icon_is_on_its_cards_and_on_the_rules_page() {
    let scratch = project();
    let deck = scratch.json("cards --only-expansion");
    let card = deck["cards"].as_array().unwrap().iter().find(|card| card["action"]["icon"] == "art/icons/dot").unwrap();
    let id = card["id"].as_str().unwrap();
    scratch.ok(&format!("export png --expansion --only {id} -o out"));
    assert_eq!(patches(&scratch.picture(&format!("out/{id}.png")), "#aa00ff", 2000), 1);
    // The cards of the worked rounds show it far smaller.
    assert_eq!(patches(&Pdf::made_by(&scratch, "generate --expansion --compact").render(1, 100.0), "#aa00ff", 150), 1);
    scratch.remove("art/icons/dot.svg");
    scratch.says(1, "check", &["templates/actions.toml:6", "missing art"]);
}

#[test]
fn such_actions_go_through_a_table_in_format_2() {
    let scratch = project();
    let table = scratch.ok("cards --expansion --format csv");
    scratch.write("t.csv", &table);
    assert_eq!(scratch.json("cards --cards t.csv"), scratch.json("cards --expansion"));
    scratch.write("t.csv", "shape,number,action,effect,action icon\nstar,5,Hop!,none,my note\n");
    scratch.says(0, "cards --cards t.csv", &["`action icon` is passed over", "write 2 in the column `format`"]);
}

#[test]
fn a_wrong_expression_is_reported_at_its_line() {
    for (code, from, to, words) in [
        (1, "number is odd", "numbr is odd", "did you mean `number`?"),
        (1, "number is odd", "color == red", "put a name in quotes"),
        (1, "number is odd", "number % 2", "must give true or false"),
        (1, "number is odd", "number = 2", "two signs"),
        (1, "number is odd", "shape == named.shape", "the text has no %shape%"),
        (0, "number is odd", "color == 'rde'", "true of no card"),
        (0, "number is odd", "color == 'Red' or number == 1", "did you mean `red`?"),
        (1, "color == named.color and ", "", "which this expression does not use"),
        (1, "\"dot\"", "\"../../dot\"", "not a path inside art/"),
    ] {
        let scratch = project();
        let place = scratch.edit("actions", from, to);
        scratch.says(code, "cards --expansion", &[&place, words]);
    }
    let scratch = project();
    scratch.write(
        "templates/actions.toml",
        "[[action]]\ntext = \"Ignore all over %number%.\"\neffect = \"ignore\"\ncards = \"number > named.number\"",
    );
    scratch.says(0, "check", &["says `Ignore all over 9.`, which is true of no card"]);
    let scratch = project();
    scratch.edit("actions", "\"ignore\"", "\"none\"");
    scratch.says(1, "cards", &["only the effects `ignore`, `trump` and `add` name cards"]);
}

#[test]
fn a_stored_table_in_format_2_opens_whole() {
    let scratch = Scratch::copy_of("tests/frozen/card-table-2");
    let stored: serde_json::Value = serde_json::from_str(&scratch.text("cards.json")).unwrap();
    assert!(crate::frozen::keeps(&scratch.json("cards --cards cards.csv"), &stored));
}
