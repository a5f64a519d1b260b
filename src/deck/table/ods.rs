//! OpenDocument workbooks.
//!
//! calamine reads these too, but drops the text that a number is shown as, and makes room
//! for every repeat of a cell before a limit can refuse it.

use roxmltree::{Document, Node};

use super::cell::{error_value, typed, unsaved_formula};
use super::excel::damaged_workbook;
use super::sheet::Sheet;
use crate::base::problem::Problem;
use crate::deck::field::Field;

/// More spaces in a row print as one anyway.
const SPACE: &str = " ";

fn children<'a>(node: Node<'a, 'a>, names: &'a [&str]) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| names.contains(&child.tag_name().name()))
}

fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

fn repeats(node: Node, name: &str) -> usize {
    attribute(node, name).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1) as usize
}

/// The parsed `content.xml`.
pub struct Ods<'a>(Document<'a>);

impl<'a> Ods<'a> {
    pub fn new(content: &'a str) -> Result<Ods<'a>, Problem> {
        Document::parse(content).map(Ods).map_err(damaged_workbook)
    }

    fn tables(&self) -> impl Iterator<Item = Node<'_, 'a>> {
        self.0.descendants().filter(|node| node.tag_name().name() == "table")
    }

    pub fn titles(&self) -> Vec<String> {
        self.tables().map(|table| attribute(table, "name").unwrap_or_default().into()).collect()
    }

    /// Fills `sheet` from the one with its title.
    pub fn fill(&self, sheet: &mut Sheet) -> Result<(), Problem> {
        let table = self.tables().find(|table| attribute(*table, "name").unwrap_or_default() == sheet.title);
        let mut top = 0;
        for row in table.iter().flat_map(Node::descendants).filter(|node| node.tag_name().name() == "table-row") {
            let (mut filled, mut left) = (Vec::new(), 0);
            for cell in children(row, &["table-cell", "covered-table-cell"]) {
                let columns = left..left + repeats(cell, "number-columns-repeated");
                left = columns.end;
                filled.extend(
                    Some((columns, cell_value(cell)))
                        .filter(|(columns, value)| !columns.is_empty() && !value.is_blank()),
                );
            }
            let rows = top..top + repeats(row, "number-rows-repeated");
            top = rows.end;
            for row in rows.take_while(|_| !filled.is_empty()) {
                for (columns, value) in &filled {
                    columns.clone().try_for_each(|column| sheet.set(row, column, value.clone()))?;
                }
            }
        }
        Ok(())
    }
}

fn cell_value(cell: Node) -> Field {
    let line = |paragraph: Node| -> String {
        let part = |node: Node| match node.tag_name().name() {
            "s" | "tab" => SPACE.into(),
            "line-break" => "\n".into(),
            _ if node.is_text() => node.text().unwrap_or_default().to_string(),
            _ => String::new(),
        };
        paragraph.descendants().map(part).collect()
    };
    let lines: Vec<String> = children(cell, &["p"]).map(line).collect();
    let shown = lines.join("\n");
    let has_type =
        |wanted: &str| cell.attributes().any(|found| found.name() == "value-type" && found.value() == wanted);
    match attribute(cell, "value").and_then(|value| value.parse::<f64>().ok()).filter(|value| value.is_finite()) {
        _ if has_type("error") => error_value(&shown),
        _ if has_type("boolean") => Field::Flag(attribute(cell, "boolean-value") == Some("true")),
        Some(value) if shown.is_empty() => Field::number(value),
        Some(value) => Field::Number { value, shown: shown.trim().into() },
        None if lines.is_empty() && attribute(cell, "formula").is_some() && !has_type("string") => unsaved_formula(),
        None => typed(attribute(cell, "string-value").filter(|_| lines.is_empty()).unwrap_or(&shown), false),
    }
}
