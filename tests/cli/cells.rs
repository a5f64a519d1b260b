//! What a table's rows and cells mean.

use serde_json::{Value, json};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, has};

fn deck(table: &str, text: &str) -> Scratch {
    let scratch = Scratch::deck(table, &format!("[words]\ntext = \"{text}\"\nbox.from = \"safe\"\n"));
    scratch.edit("deck", "format = 2", "format = 3");
    scratch
}

/// One field of every card, from a table that gets no warning.
fn column(table: &str, field: &str) -> Value {
    deck(table, "a").json("cards")["cards"].as_array().unwrap().iter().map(|card| card[field].clone()).collect()
}

fn printed(scratch: &Scratch) -> String {
    Pdf::made_by(scratch, "generate --compact").text(1)
}

#[test]
fn rows_that_were_only_filled_down_are_no_cards() {
    for filler in ["FALSE,", "Falsch,0", ",0", ",#N/A"] {
        let table =
            format!("Woods,,\nname,foil,power\nAnt,TRUE,0\nBee,FALSE,2\n{}", format!(",{filler}\n").repeat(997));
        assert_eq!(column(&table, "name"), json!(["Ant", "Bee"]), "{filler}");
    }
    assert_eq!(column("value,text\n2,Skip\n1,\n3,\n0,\n0,\n", "copies"), json!([1, 1, 1, 2]));
}

#[test]
fn totals_are_passed_over_in_each_language_and_other_sums_get_a_warning() {
    let table = |last: &str| format!("name,qty\nAnt,2\nBee,3\n{last}\n");
    for label in ["Grand Total", "Summe", "Gesamt:", "Suma", "Total général", "Totaal", "Razem"] {
        assert_eq!(column(&table(&format!("{label},5")), "name"), json!(["Ant", "Bee"]), "{label}");
    }
    assert_eq!(column(&table("Total,5\n\nAsk Kim,"), "name"), json!(["Ant", "Bee"]));
    assert_eq!(column(&table("Sum,4"), "name"), json!(["Ant", "Bee", "Sum"]));
    for last in ["Everything,5", ",5"] {
        let (out, err) = deck(&table(last), "a").exits(0, "cards --format csv");
        has(&err, &["row 4", "holds only the sums"]);
        assert_eq!(out.lines().count(), 4);
    }
}

#[test]
fn words_for_true_and_false_count_as_such_and_print_as_typed() {
    for (yes, no) in [("True", "False"), ("WAHR", "FALSCH"), ("vrai", "faux"), ("PRAWDA", "FAŁSZ"), ("TRUE", "FALSE")]
    {
        let text =
            "{{ name }}={{ foil }}/{{ 'y' if foil else 'n' }}/{{ 'y' if foil == 'TRUE' else 'n' }}/{{ '' ~ foil }}";
        let scratch = deck(&format!("name,foil\nA,{yes}\nB,{no}\n"), text);
        has(&printed(&scratch), &[&format!("A={yes}/y/y/{yes}"), &format!("B={no}/n/n/{no}")]);
    }
    assert_eq!(column("name\nFalse\nFox\n", "name"), json!(["False", "Fox"]));
}

#[test]
fn an_older_project_keeps_false_as_text_and_is_told() {
    let scratch = Scratch::deck(
        "name,foil\nA,Wahr\nB,Falsch\n",
        "[a]\ntext = \"{{ name }} shines\"\nwhen = \"foil\"\nbox.from = \"safe\"",
    );
    scratch.says(0, "check", &["row 3", "`Falsch` is text", "keep = [\"true-as-text\"]"]);
    scratch.append("templates/deck.toml", "keep = [\n  \"true-as-text\",\n  \"hidden-rows\",\n] # mine\n");
    has(&scratch.ok("check"), &["0 warnings"]);
    scratch.ok("init --upgrade .");
    has(&scratch.text("templates/deck.toml"), &["format = 3", "keep = [\"true-as-text\"] # mine"]);
    has(&printed(&scratch), &["B shines"]);
}

#[test]
fn errors_in_other_languages_are_errors() {
    for error in ["#BEZUG!", "Err:502", "Fehler:522", "#¡VALOR!", "#NOM?", "#N/B", "#ADR!"] {
        deck(&format!("name,cost\nAnt,{error}\n"), "{{ cost }}").says(1, "check", &["holds the error", error]);
    }
}

#[test]
fn a_point_marks_thousands_beside_decimal_commas() {
    assert_eq!(column("name;gold\nA;1.000\nB;1,5\nC;1,250\nD;2.000,5\n", "gold"), json!([1000, 1.5, 1.25, 2000.5]));
    assert_eq!(column("name;gold\nA;1.000\nB;1.5\n", "gold"), json!([1, 1.5]));
    deck("name;gold\nA;1.000\nB;2\n", "a").says(0, "check", &["row 2, column B", "`1.000` is ambiguous"]);
}

#[test]
fn a_number_is_joined_as_typed_and_a_half_is_rounded_up() {
    let text =
        "{{ 'No. ' ~ code }} {{ code | upper }} {{ [name, code] | join('-') }} {{ '#' ~ (code or 1) }} {{ code + 1 }}";
    has(&printed(&deck("name,code\nA,007\n", text)), &["No. 007 007 A-007 #007 8"]);
    let text = "{{ 2.5 | round }} {{ (-0.5) | round }} {{ 1.005 | round(2) }} {{ 0.25 | round(precision=1) }}";
    has(&printed(&deck("name\nA\n", text)), &["3 -1 1.01 0.3"]);
}

#[test]
fn a_doubtful_header_gets_a_warning_that_its_key_ends() {
    for (table, key) in [
        ("Night Woods,draft 3\nName,Text\nWolf,Howl\nFox,Hide\n", "header = 2"),
        ("Wolf\nFox\nOwl\n", "columns = [\"name\"]"),
        ("Wolf,2\nFox,1\nOwl,7\n", "columns = [\"name\"]"),
    ] {
        let scratch = deck(table, "a");
        scratch.says(0, "check", &[key]);
        has(
            &scratch.ok("init new --from cards.csv"),
            &[if key.starts_with("columns") { "No header: 3 rows" } else { key }],
        );
        scratch.append("templates/deck.toml", &key.replace("\"]", "\", \"cost\"]"));
        assert_eq!(scratch.json("cards")["cards"][0]["name"], "Wolf");
    }
}

#[test]
fn a_markdown_fence_is_passed_over_but_not_inside_a_cell() {
    for table in
        ["```csv\nname;cost\nAnt;1\n```\n", "Here you are:\n\n```\nname,cost\nAnt,1\n```\nEnjoy, and have fun!"]
    {
        assert_eq!(column(table, "name"), json!(["Ant"]));
    }
    assert_eq!(column("name,text\nAnt,\"a\n```\nb\"\n", "text"), json!(["a\n```\nb"]));
}

#[test]
fn init_finds_pictures_by_a_path_from_another_computer() {
    let scratch = Scratch::new();
    for name in ["img/elk.png", "img/owl.png"] {
        scratch.save(name, &image::RgbImage::new(600, 600));
    }
    scratch.write("t.csv", "Name,Art\nElk,C:\\Users\\me\\t\\img\\elk.png\nOwl,/home/me/t/img/owl.png\nAnt,\n");
    has(&scratch.ok("init new --from t.csv"), &["2 pictures"]);
    has(&scratch.ok("check --project new"), &["no errors, 0 warnings"]);
}
