//! xlsx, xls and ods.

use std::io::{Cursor, Write};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, checkout, has, sample};

/// A workbook with the sheet `Cards`, whose rows are given as XML.
fn xlsx(rows: &str) -> Vec<u8> {
    xlsx_with(rows, "", &[])
}

/// `settings` is more XML for the workbook, and `parts` are further files.
fn xlsx_with(rows: &str, settings: &str, parts: &[(&str, &[u8])]) -> Vec<u8> {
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
            format!(
                "<workbook xmlns:r=\"r\"><sheets><sheet name=\"Cards\" sheetId=\"1\" r:id=\"r1\"/></sheets>{settings}</workbook>"
            ),
        ),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    for (name, bytes) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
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

#[test]
fn zeros_that_a_script_saved_for_its_formulas_are_no_values() {
    let scratch = Scratch::deck("", "[cost]\ntext = \"{{ cost }}\"");
    let rows = |last: &str| {
        [["name", "cost"], ["Ant", "<c><f>1-1</f><v>0</v></c>"], ["Bee", last]].map(|cells| row(&cells)).concat()
    };
    let (zero, two, asks) =
        ("<c><f>1+1</f><v>0</v></c>", "<c><f>1+1</f><v>2</v></c>", "<calcPr fullCalcOnLoad=\"1\"/>");
    scratch.write("a.xlsx", xlsx_with(&rows(zero), asks, &[]));
    scratch.says(1, "check --cards a.xlsx", &["B2", "B3", "no saved value"]);
    for calculated in [xlsx_with(&rows(two), asks, &[]), xlsx(&rows(zero))] {
        scratch.write("a.xlsx", calculated);
        assert_eq!(scratch.json("cards --cards a.xlsx")["cards"][0]["cost"], 0);
    }
}

#[test]
fn init_takes_a_picture_out_of_its_cell() {
    let scratch = Scratch::deck("", "[art]\nimage = \"{{ art }}\"");
    scratch.save("red.png", &image::RgbImage::from_pixel(900, 900, [255, 0, 0].into()));
    let picture = scratch.read("red.png");
    let parts: [(&str, &[u8]); 6] = [
        ("xl/metadata.xml", br#"<metadata><futureMetadata><rvb i="0"/></futureMetadata><valueMetadata><bk><rc v="0"/></bk></valueMetadata></metadata>"#),
        ("xl/richData/rdrichvalue.xml", br#"<rvData><rv s="0"><v>5</v><v>0</v></rv></rvData>"#),
        ("xl/richData/rdrichvaluestructure.xml", br#"<all><s><k n="CalcOrigin"/><k n="_rvRel:LocalImageIdentifier"/></s></all>"#),
        ("xl/richData/richValueRel.xml", br#"<all><rel id="r1"/></all>"#),
        ("xl/richData/_rels/richValueRel.xml.rels", br#"<all><Relationship Id="r1" Target="../media/image1.png"/></all>"#),
        ("xl/media/image1.png", &picture),
    ];
    let rows = [row(&["Name", "Art"]), row(&["Ant", "<c t=\"e\" vm=\"1\"><v>#VALUE!</v></c>"])].concat();
    scratch.write("a.xlsx", xlsx_with(&rows, "", &parts));
    scratch.says(1, "check --cards a.xlsx", &["B2", "holds a picture", "smackshapes init"]);
    has(&scratch.ok("init new --from a.xlsx"), &["Picture: `Art`", "1 picture"]);
    let name = scratch.json("cards --project new")["cards"][0]["art"].clone();
    assert_eq!(scratch.read(&format!("new/art/pictures/{}", name.as_str().unwrap())), picture);
    has(&scratch.ok("check --project new"), &["no errors, 0 warnings"]);
}

#[test]
fn a_lock_file_is_named_as_one() {
    let scratch = Scratch::new();
    for name in ["~$cards.xlsx", ".~lock.cards.xlsx#"] {
        scratch.write(name, "\u{3}Kim      ");
        scratch.says(1, &format!("init new --from {name}"), &["is a lock file", "itself: cards.xlsx"]);
    }
}
