//! `analyze` for any game.

use serde_json::json;

use crate::scratch::{Scratch, has, patches};

fn game() -> Scratch {
    let table = "Name,Type,Mana Cost,Qty,Art,Rules\nWolf,beast,2,3,a.png,Bite one of the other players hard.\n\
                 Bear,beast,5,2,b.png,\nFire,spell,2.0,4,a.png,\nWood,land,,11,c.png,\n";
    Scratch::deck(table, "[name]\ntext = \"{{ name }}\"\n")
}

#[test]
fn pieces_are_counted_with_their_copies() {
    let scratch = game();
    let counted = scratch.json("analyze --by type,mana_cost");
    let [types, costs] = [0, 1].map(|field| &counted["components"][0]["by"][field]);
    let counts = |pairs: [(serde_json::Value, u32); 3]| {
        json!(pairs.map(|(value, count)| json!({"value": value, "count": count})))
    };
    assert_eq!(counted["pieces"], 20);
    assert_eq!(types["counts"], counts([(json!("land"), 11), (json!("beast"), 5), (json!("spell"), 4)]));
    assert_eq!(costs["counts"], counts([(json!(2), 7), (json!(5), 2), (json!(null), 11)]));
    assert_eq!((&costs["mean"], &costs["median"]), (&json!(24.0 / 9.0), &json!(2.0)));
    assert_eq!(scratch.json("analyze"), counted, "the fields that tell the most are picked");
    has(&scratch.ok("analyze --where type!='land'"), &["9 cards, 3 different", "55.6%", "mean 2.67, median 2"]);
    scratch.says(1, "analyze --by tpye", &["did you mean `type`", "--by"]);
    scratch.says(1, "analyze --players 4", &["`--players` needs the game"]);
}

#[test]
fn the_odds_of_a_hand_are_exact() {
    let scratch = game();
    let odds = scratch.json("analyze --hand 3 --want type=='beast'")["odds"].clone();
    assert_eq!(odds.as_array().unwrap().len(), 4);
    // Of the 1,140 hands, so many have 0, 1, 2 and 3 of the five beasts.
    for (chance, hands) in odds.as_array().unwrap().iter().zip([455.0, 525.0, 150.0, 10.0]) {
        assert!((chance.as_f64().unwrap() - hands / 1140.0).abs() < 1e-15, "{odds}");
    }
    assert_eq!(scratch.json("analyze --hand 20 --want name=='Bear'")["odds"][2], 1.0);
    scratch.says(1, "analyze --hand 21 --want type", &["cannot be drawn from 20 cards"]);
    scratch.says(1, "analyze --hand 2 --want type==beast", &["no piece has a field `beast`", "quotes"]);
    scratch.says(0, "analyze --hand 2 --want type=='Beast'", &["true of no piece", "letter case"]);
    scratch.says(2, "analyze --hand 2", &["--want"]);
    assert_eq!(Scratch::new().json("analyze --hand 1 --want shape=='star'")["odds"], json!([0.75, 0.25]));
}

#[test]
fn a_hand_comes_from_one_component_unless_several_are_named() {
    let isles = Scratch::copy_of("examples/lantern-isles");
    assert_eq!(isles.json("analyze --hand 2 --want cost>3")["hand"]["components"], json!(["crew"]));
    isles.says(1, "analyze --hand 2 --want id!='gale'", &["`crew`, `winds`", "--component"]);
    assert_eq!(isles.json("analyze --hand 2 --want cost>3 --component crew,winds")["hand"]["pieces"], 36);
}

#[test]
fn the_chart_stacks_a_curve_in_the_colors_of_the_types() {
    let scratch = game();
    scratch.ok("analyze --chart chart.png");
    // Lands have no cost, beasts two, and spells one. Each type also has a bar of its own.
    assert_eq!(
        ["#0072b2", "#e69f00", "#009e73"].map(|color| patches(&scratch.picture("chart.png"), color, 500)),
        [2, 3, 2]
    );
}
