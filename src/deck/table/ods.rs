//! Reads OpenDocument workbooks.
//!
//! calamine reads these too, but drops the text that a number is shown as, and allocates memory
//! for every repeat of a cell before a limit can refuse it.

use std::collections::HashMap;
use std::ops::Range;

use roxmltree::{Document, Node};

use super::cell::{error_value, parse_cell, unsaved_formula};
use super::formatting::{Formatting, Runs};
use super::package::{Package, attribute, children, descendants, number_attribute};
use super::sheet::{Sheet, Tab};
use crate::base::problem::Problem;
use crate::deck::field::Field;
use crate::draw::text::Emphasis;

/// A run of spaces or a tab is read as one space, since more would print as one anyway.
const SPACE: &str = " ";
const BOLD_WEIGHT: u32 = 600;

/// Pairs each node with the rows or columns that it stands for. `repeats` names the attribute that counts them.
fn with_ranges<'a>(
    nodes: impl Iterator<Item = Node<'a, 'a>>,
    repeats: &'a str,
) -> impl Iterator<Item = (Range<usize>, Node<'a, 'a>)> {
    nodes.scan(0usize, move |next, node| {
        let start = *next;
        *next = start.checked_add(number_attribute(node, repeats).unwrap_or(1))?;
        Some((start..*next, node))
    })
}

fn is_hidden(row_or_column: Node) -> bool {
    matches!(attribute(row_or_column, "visibility"), Some("collapse" | "filter"))
}

/// The few properties of a style that matter to a card.
#[derive(Clone, Copy, Default)]
struct Style {
    bold: Option<bool>,
    italic: Option<bool>,
    hides_table: bool,
}

impl Style {
    fn read(style: Node) -> Style {
        let property = |name| style.children().find_map(|properties| attribute(properties, name));
        let is_bold = |weight: &str| weight == "bold" || weight.parse().is_ok_and(|weight: u32| weight >= BOLD_WEIGHT);
        Style {
            bold: property("font-weight").map(is_bold),
            italic: property("font-style").map(|slant| slant != "normal"),
            hides_table: property("display") == Some("false"),
        }
    }

    fn applied_to(self, base: Emphasis) -> Emphasis {
        Emphasis { bold: self.bold.unwrap_or(base.bold), italic: self.italic.unwrap_or(base.italic) }
    }
}

pub struct Ods<'a> {
    package: &'a Package,
    content: Document<'a>,
    styles: HashMap<String, Style>,
}

impl<'a> Ods<'a> {
    /// `content` is the package's `content.xml`.
    pub fn new(package: &'a Package, content: Document<'a>) -> Ods<'a> {
        let named = |style| Some((attribute(style, "name")?.into(), Style::read(style)));
        let styles = descendants(content.root(), "style").filter_map(named).collect();
        Ods { package, content, styles }
    }

    fn style(&self, name: Option<&str>) -> Style {
        name.and_then(|name| self.styles.get(name)).copied().unwrap_or_default()
    }

    pub fn tabs(&self) -> Vec<Tab> {
        let tab = |table| Tab {
            title: attribute(table, "name").unwrap_or_default().into(),
            is_hidden: self.style(attribute(table, "style-name")).hides_table,
        };
        descendants(self.content.root(), "table").map(tab).collect()
    }

    /// Fills `sheet` from the workbook's sheet that has its title.
    pub fn fill(&self, sheet: &mut Sheet) -> Result<(), Problem> {
        let mut tables = descendants(self.content.root(), "table");
        let Some(table) = tables.find(|table| attribute(*table, "name").unwrap_or_default() == sheet.title) else {
            return Ok(());
        };
        let all_columns: Vec<_> = with_ranges(descendants(table, "table-column"), "number-columns-repeated").collect();
        let column_style = |column: usize| {
            let (_, node) = all_columns.get(all_columns.partition_point(|(columns, _)| columns.end <= column))?;
            attribute(*node, "default-cell-style-name")
        };
        let hidden_columns =
            all_columns.iter().filter(|(_, node)| is_hidden(*node)).map(|(columns, _)| columns.clone());
        let mut formatting = Formatting { hidden_columns: hidden_columns.collect(), ..Formatting::default() };
        for (rows, row) in with_ranges(descendants(table, "table-row"), "number-rows-repeated") {
            if is_hidden(row) {
                formatting.hidden_rows.push(rows.clone());
            }
            let mut filled = Vec::new();
            let cells = row.children().filter(|cell| cell.tag_name().name().ends_with("table-cell"));
            for (columns, cell) in with_ranges(cells, "number-columns-repeated") {
                if let Some(height) = number_attribute(cell, "number-rows-spanned") {
                    formatting.merged.push((rows.start..rows.start.saturating_add(height), columns.start));
                }
                let picture =
                    descendants(cell, "image").find_map(|image| self.package.picture(attribute(image, "href")?));
                if let Some(picture) = picture {
                    sheet.pictures.insert((rows.start, columns.start), picture);
                }
                let style = self.style(attribute(cell, "style-name").or_else(|| column_style(columns.start)));
                let runs = self.runs(cell, style.applied_to(Emphasis::default()));
                let value = cell_value(cell, &runs.iter().map(|(text, _)| text.as_str()).collect::<String>());
                let has_emphasis = runs.iter().any(|(_, emphasis)| *emphasis != Some(Emphasis::default()));
                if !columns.is_empty() && !value.is_blank() {
                    filled.push((columns, value, has_emphasis.then_some(runs)));
                }
            }
            // An empty row may repeat a million times, so its repeats are not visited.
            if filled.is_empty() {
                continue;
            }
            for row in rows {
                for (columns, value, runs) in &filled {
                    for column in columns.clone() {
                        sheet.set(row, column, value.clone())?;
                        if let Some(runs) = runs {
                            formatting.runs.insert((row, column), runs.clone());
                        }
                    }
                }
            }
        }
        formatting.apply(sheet)
    }

    /// Returns a cell's text in runs. `cell_emphasis` comes from the cell's own style.
    fn runs(&self, cell: Node, cell_emphasis: Emphasis) -> Runs {
        let mut runs = Vec::new();
        for (number, paragraph) in children(cell, "p").enumerate() {
            if number > 0 {
                runs.push(("\n".into(), Some(cell_emphasis)));
            }
            for node in paragraph.descendants() {
                let text = match node.tag_name().name() {
                    "s" | "tab" => SPACE,
                    "line-break" => "\n",
                    _ if node.is_text() => node.text().unwrap_or_default(),
                    _ => continue,
                };
                let span = node.ancestors().find(|outer| outer.tag_name().name() == "span");
                let style = self.style(span.and_then(|span| attribute(span, "style-name")));
                runs.push((text.into(), Some(style.applied_to(cell_emphasis))));
            }
        }
        runs.into()
    }
}

fn cell_value(cell: Node, shown: &str) -> Field {
    let has_text = children(cell, "p").next().is_some();
    let has_type =
        |wanted: &str| cell.attributes().any(|found| found.name() == "value-type" && found.value() == wanted);
    match attribute(cell, "value").and_then(|value| value.parse::<f64>().ok()).filter(|value| value.is_finite()) {
        _ if has_type("error") => error_value(shown),
        _ if has_type("boolean") => Field::truth(attribute(cell, "boolean-value") == Some("true"), shown.trim()),
        Some(value) if !has_text => Field::number(value),
        Some(value) => Field::Number { value, shown: shown.trim().into() },
        None if !has_text && attribute(cell, "formula").is_some() && !has_type("string") => unsaved_formula(),
        None => parse_cell(attribute(cell, "string-value").filter(|_| !has_text).unwrap_or(shown), false),
    }
}
