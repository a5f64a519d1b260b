//! Card tables as spreadsheets save them.

use crate::scratch::{Scratch, has};

#[test]
fn a_table_gives_the_same_cards_however_it_is_saved() {
    let scratch = Scratch::new();
    let table = scratch.ok("cards --expansion --format csv").replace("Smack with", "Smäck € with");
    let rows: Vec<Vec<String>> = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(table.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect();
    let saved = |separator: &str, cell: &dyn Fn(usize, &str) -> String| -> String {
        rows.iter()
            .map(|row| {
                row.iter().enumerate().rev().map(|(i, text)| cell(i, text)).collect::<Vec<_>>().join(separator) + "\r\n"
            })
            .collect()
    };
    let quoted = |_, text: &str| format!("\"{text}\"");
    scratch.write("t.csv", &table);
    let clean = scratch.json("cards --cards t.csv");
    assert_eq!(clean.to_string().replace("Smäck € with", "Smack with"), scratch.json("cards --expansion").to_string());
    let ways: [Vec<u8>; 4] = [
        format!("\u{feff}My cards;;\r\n\r\n{}", saved(";", &quoted).replace("\r\n", "\r\n;;;\r\n")).into(),
        format!("\u{feff}{}", saved("\t", &|_, text| text.into())).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        saved(",", &|i, text| format!("  \"{}\" ", if i == 7 { text.into() } else { text.to_uppercase() })).into(),
        saved(",", &|i, text| {
            quoted(
                i,
                &if text.parse::<u8>().is_ok() { format!("{text}{}", [".0", ".00E+00"][i % 2]) } else { text.into() },
            )
        })
        .into(),
    ];
    for bytes in ways {
        scratch.write("t.csv", bytes);
        assert_eq!(scratch.json("cards --cards t.csv"), clean);
    }
    scratch.write("t.csv", encoding_rs::WINDOWS_1252.encode(&saved(";", &quoted)).0);
    let (cards, warning) = scratch.exits(0, "cards --cards t.csv --format json");
    has(&warning, &["is a guess: windows-1252"]);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&cards).unwrap(), clean);
}

#[test]
fn blanks_are_dealt_and_formulas_stay_text() {
    let scratch = Scratch::new();
    scratch.write("t.csv", "Shape,Number,Action,Effect,Notes\nstar,2,,,mine\ncircle,10,=1+1 claps,none\n");
    let (cards, dealt) =
        (scratch.json("cards --cards t.csv")["cards"].clone(), scratch.json("cards")["cards"][19].clone());
    assert_eq!(
        (&cards[0], cards[1]["slots"].as_array().unwrap().len(), &cards[1]["set"]),
        (&dealt, 10, &"expansion".into())
    );
    let written = scratch.ok("cards --cards t.csv --format csv");
    has(&written, &[",'=1+1 claps,"]);
    scratch.write("t.csv", written);
    assert_eq!(scratch.json("cards --cards t.csv")["cards"], cards);
}

#[test]
fn a_reworded_action_keeps_its_spelling_and_must_agree_with_its_target() {
    let scratch = Scratch::new();
    scratch.write("t.csv", "shape,number,action,effect,action shape\nstar,5,Circle is out!,ignore,circle\n");
    assert_eq!(scratch.json("cards --cards t.csv")["cards"][0]["action"]["text"], "Circle is out!");
    scratch.write("t.csv", "shape,number,action,effect,action shape\nstar,5,Ignore all stars,ignore,circle\n");
    scratch.says(1, "cards --cards t.csv", &["the text says `star`"]);
}

#[test]
fn wrong_cells_are_reported_by_row_and_column() {
    let scratch = Scratch::new();
    scratch.write("t.csv", "Title\nshape,number,color,slots,action,effect,action color,rankng\nstar,2,rde\n\nstar,2\ncircle,x\nsquare,2,,1|1\n\
        square,1,,12,Clap!,none\ntriangle,5,,,Ignore red.,ignore,blue\ntriangle,7,,,\"Oops,none,,\ntriangle,9,,,,,,\n");
    scratch.says(
        1,
        "cards --cards t.csv",
        &[
            "row 2, column H: unknown column `rankng`",
            "row 3, column C (color): unknown color `rde`",
            "row 5, column B (number): star-2 is repeated: row 3",
            "row 6, column B (number): `x`",
            "row 7, column D (slots): slot 1 is listed twice",
            "row 8, column D (slots): slot 12 is low",
            "row 9, column E (action): the text says `red`, but `action color` is `blue`",
            "row 10: a quote is not closed",
        ],
    );
    scratch.write("t.csv", "PK\u{3}\u{4}");
    scratch.says(1, "cards --cards t.csv", &["this workbook cannot be read"]);
}

#[test]
fn the_game_names_columns_that_it_passes_over_and_underlines_the_right_cell() {
    let scratch = Scratch::new();
    scratch.write("t.csv", "shape,number,Qty,back\nstar,2,3,red\n");
    scratch.says(0, "cards --cards t.csv", &["the column `Qty` is passed over", "the column `back` is passed over"]);
    assert!(scratch.exits(0, "generate --compact --cards t.csv").0.contains("1 card,"));
    scratch.write("t.csv", "id,shape,number,color\nstar-2,star,2,star\n");
    scratch.says(1, "cards --cards t.csv", &["t.csv:2:15"]);
}
