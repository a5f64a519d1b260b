//! xlsx, xls and ods.

use std::io::{Cursor, Write};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, checkout, has, sample};

/// A workbook with the sheet `Cards`, whose rows are given as XML.
fn xlsx(rows: &str) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!("<Relationships><Relationship Id=\"r1\" Type=\"{kind}\" Target=\"{target}\"/></Relationships>")
    };
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/workbook.xml",
            "<workbook><sheets><sheet name=\"Cards\" sheetId=\"1\" r:id=\"r1\"/></sheets></workbook>".into(),
        ),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn row(cells: &[&str]) -> String {
    let cell = |cell: &&str| {
        if cell.starts_with('<') { cell.to_string() } else { format!("<c t=\"inlineStr\"><is><t>{cell}</t></is></c>") }
    };
    format!("<row>{}</row>", cells.iter().map(cell).collect::<String>())
}

#[test]
fn all_three_kinds_give_the_same_cards_with_their_formulas_values() {
    let scratch = Scratch::copy_of("examples/moss-and-ember");
    let cards = scratch.json("cards");
    assert_eq!(cards["cards"][3]["cost"], 3);
    for kind in ["xls", "ods"] {
        scratch.write("cards.xlsx", sample(&format!("cards.{kind}")));
        assert_eq!(scratch.json("cards"), cards, "{kind}");
    }
    let place = scratch.edit("deck", "#Spells", "#Spels");
    scratch.says(1, "cards", &[&place, "no sheet `Spels`", "`Spells`"]);
}

#[test]
fn a_formula_without_a_value_is_reported_where_it_is_printed() {
    let scratch = Scratch::deck("", "[name]\ntext = \"{{ name }}\"\nbox.from = \"safe\"");
    let rows = [
        ["name", "cost"],
        ["Ant", "<c><f>1+1</f></c>"],
        ["Bee", "<c t=\"e\"><f>Z1</f><v>#REF!</v></c>"],
        ["Cat", "<c><f>1+2</f><v>3</v></c>"],
    ];
    scratch.write("a.xlsx", xlsx(&rows.map(|cells| row(&cells)).concat()));
    scratch.ok("generate --cards a.xlsx");
    scratch.front("[cost]\ntext = \"{{ cost }} gold\"\nbox.from = \"safe\"");
    scratch.says(1, "generate --cards a.xlsx", &["a.xlsx#Cards", "B2", "no saved value", "B3", "#REF!"]);
    has(&Pdf::made_by(&scratch, "generate --cards a.xlsx --compact --only cat").text(1), &["3 gold"]);
}

#[test]
fn the_games_table_may_be_a_workbook() {
    let scratch = Scratch::new();
    scratch.write(
        "a.xlsx",
        xlsx(&[row(&["shape", "number", "color"]), row(&["star", "<c><v>2</v></c>", "red"])].concat()),
    );
    scratch.write("a.csv", "shape,number,color\nstar,2,red\n");
    assert_eq!(scratch.json("cards --cards a.xlsx#Cards"), scratch.json("cards --cards a.csv"));
}

#[test]
fn a_workbook_that_is_huge_or_damaged_is_refused() {
    let scratch = Scratch::new();
    scratch.write("huge.xlsx", xlsx(&" ".repeat(65_000_000)));
    scratch.says(1, "init a --from huge.xlsx", &["huge.xlsx", "unpacks past the limit of 64 MB"]);
    for path in ["tests/samples/cards.xls", "tests/samples/cards.ods", "examples/moss-and-ember/cards.xlsx"] {
        let whole = std::fs::read(checkout(path)).unwrap();
        for share in [2, 10] {
            scratch.write("cut.xlsx", &whole[..whole.len() / share]);
            scratch.says(1, "init a --from cut.xlsx", &["cut.xlsx", "cannot be read"]);
        }
    }
    assert!(!scratch.path("a").exists());
}
