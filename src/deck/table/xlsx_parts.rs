//! What calamine does not tell of an xlsx workbook: hidden cells, emphasis and pictures.

use std::collections::HashMap;

use roxmltree::Node;

use super::formatting::{Formatting, Runs};
use super::package::{Package, attribute, children, descendants, number_attribute};
use super::sheet::{Picture, Sheet};
use crate::draw::text::Emphasis;

const WORKBOOK: &str = "xl/workbook.xml";
const RICH_VALUE_RELATIONS: &str = "xl/richData/richValueRel.xml";
/// The key of a rich value that is a picture in a cell.
const PICTURE_KEY: &str = "_rvRel:LocalImageIdentifier";
/// Excel's own way to write a carriage return.
const ESCAPED_RETURN: &str = "_x000D_";

pub struct XlsxParts<'a> {
    package: &'a Package,
    /// Each sheet's file, by its title.
    paths: HashMap<String, String>,
    /// By the number of the shared string.
    shared_runs: Vec<Option<Runs>>,
    /// By the number of the cell's style.
    emphases: Vec<Emphasis>,
    /// By the number of the cell's value metadata.
    cell_pictures: Vec<Option<Picture>>,
    /// A script that writes formulas asks the spreadsheet to work them out.
    pub asks_for_calculation: bool,
}

fn is_set(node: Node, name: &str) -> bool {
    matches!(attribute(node, name), Some("1" | "true"))
}

fn emphasis_of(font: Node) -> Emphasis {
    let has = |name| children(font, name).any(|mark| attribute(mark, "val").is_none() || is_set(mark, "val"));
    Emphasis { bold: has("b"), italic: has("i") }
}

fn runs_of(string: Node) -> Option<Runs> {
    let run = |run: Node| {
        let text: String = children(run, "t").filter_map(|text| text.text()).collect();
        (text.replace(ESCAPED_RETURN, ""), children(run, "rPr").next().map(emphasis_of))
    };
    Some(children(string, "r").map(run).collect::<Runs>()).filter(|runs| !runs.is_empty())
}

fn text_number(node: Node) -> Option<usize> {
    node.text()?.trim().parse().ok()
}

/// The row and column of a name like `B7`, from 0.
fn cell_position(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let add = |column: usize, letter: char| column.checked_mul(26)?.checked_add(letter.to_digit(36)? as usize - 9);
    let column = letters.chars().try_fold(0, add)?;
    Some(((digits.parse::<u32>().ok()? as usize).checked_sub(1)?, column.checked_sub(1)?))
}

impl<'a> XlsxParts<'a> {
    pub fn read(package: &'a Package) -> XlsxParts<'a> {
        let (workbook, relations) = (package.optional_xml(WORKBOOK), package.relations(WORKBOOK));
        let all = |name| workbook.iter().flat_map(move |workbook| descendants(workbook.root(), name));
        let path = |sheet| Some((attribute(sheet, "name")?.into(), relations.get(attribute(sheet, "id")?)?.clone()));
        let strings = package.optional_xml("xl/sharedStrings.xml");
        XlsxParts {
            package,
            paths: all("sheet").filter_map(path).collect(),
            shared_runs: strings
                .iter()
                .flat_map(|strings| children(strings.root_element(), "si"))
                .map(runs_of)
                .collect(),
            emphases: style_emphases(package).unwrap_or_default(),
            cell_pictures: cell_pictures(package).unwrap_or_default(),
            asks_for_calculation: all("calcPr").any(|settings| is_set(settings, "fullCalcOnLoad")),
        }
    }

    /// Also gives the sheet its pictures.
    pub fn formatting(&self, sheet: &mut Sheet) -> Option<Formatting> {
        let path = self.paths.get(&sheet.title)?;
        let document = self.package.optional_xml(path)?;
        let all = |list, item| children(document.root_element(), list).flat_map(move |list| children(list, item));
        let hidden = |node| Some(number_attribute(node, "min")?.checked_sub(1)?..number_attribute(node, "max")?);
        let merged = |node| {
            let (first, last) = attribute(node, "ref")?.split_once(':')?;
            let ((top, left), (bottom, _)) = (cell_position(first)?, cell_position(last)?);
            Some((top..bottom + 1, left))
        };
        let mut formatting = Formatting {
            hidden_columns: all("cols", "col").filter(|node| is_set(*node, "hidden")).filter_map(hidden).collect(),
            merged: all("mergeCells", "mergeCell").filter_map(merged).collect(),
            ..Formatting::default()
        };
        let mut number = 0usize;
        for row in all("sheetData", "row") {
            number = number_attribute(row, "r").unwrap_or(number.saturating_add(1)).max(1);
            formatting.hidden_rows.extend(is_set(row, "hidden").then_some(number - 1..number));
            let mut next_column = 0;
            for cell in children(row, "c") {
                let position = attribute(cell, "r").and_then(cell_position).unwrap_or((number - 1, next_column));
                next_column = position.1.saturating_add(1);
                self.add_cell(cell, position, &mut formatting, sheet);
            }
        }
        let relations = self.package.relations(path);
        let drawing =
            children(document.root_element(), "drawing").find_map(|node| relations.get(attribute(node, "id")?));
        if let Some(drawing) = drawing {
            self.add_floating_pictures(drawing, sheet);
        }
        Some(formatting)
    }

    fn add_cell(&self, cell: Node, position: (usize, usize), formatting: &mut Formatting, sheet: &mut Sheet) {
        let shared = || self.shared_runs.get(children(cell, "v").find_map(text_number)?)?.clone();
        let runs = match attribute(cell, "t") {
            Some("s") => shared(),
            Some(_) => children(cell, "is").find_map(runs_of),
            None => return,
        };
        formatting.runs.extend(runs.map(|runs| (position, runs)));
        let whole = self.emphases.get(number_attribute(cell, "s").unwrap_or(0));
        formatting.cell_emphasis.extend(whole.filter(|own| **own != Emphasis::default()).map(|own| (position, *own)));
        let picture = number_attribute(cell, "vm").and_then(|at| self.cell_pictures.get(at.checked_sub(1)?)?.clone());
        sheet.pictures.extend(picture.map(|picture| (position, picture)));
    }

    /// A picture belongs to the cell that its top left corner is in.
    fn add_floating_pictures(&self, path: &str, sheet: &mut Sheet) {
        let Some(drawing) = self.package.optional_xml(path) else { return };
        let relations = self.package.relations(path);
        let placed = |anchor: Node| {
            let corner = children(anchor, "from").next()?;
            let at = |name| children(corner, name).find_map(text_number);
            let id = descendants(anchor, "blip").find_map(|blip| attribute(blip, "embed"))?;
            Some(((at("row")?, at("col")?), self.package.picture(relations.get(id)?)?))
        };
        sheet.pictures.extend(drawing.root_element().children().filter_map(placed));
    }
}

fn style_emphases(package: &Package) -> Option<Vec<Emphasis>> {
    let styles = package.optional_xml("xl/styles.xml")?;
    let all = |list, item| children(styles.root_element(), list).flat_map(move |list| children(list, item));
    let fonts: Vec<Emphasis> = all("fonts", "font").map(emphasis_of).collect();
    let emphasis = |style| fonts.get(number_attribute(style, "fontId")?).copied();
    Some(all("cellXfs", "xf").map(|style| emphasis(style).unwrap_or_default()).collect())
}

/// A cell's metadata names a block, which names a rich value, which names a relation, which names the file.
fn cell_pictures(package: &Package) -> Option<Vec<Option<Picture>>> {
    let metadata = package.optional_xml("xl/metadata.xml")?;
    let values = package.optional_xml("xl/richData/rdrichvalue.xml")?;
    let structures = package.optional_xml("xl/richData/rdrichvaluestructure.xml")?;
    let ids = package.optional_xml(RICH_VALUE_RELATIONS)?;
    let relations = package.relations(RICH_VALUE_RELATIONS);

    let files: Vec<_> = descendants(ids.root(), "rel").map(|node| relations.get(attribute(node, "id")?)).collect();
    let key_place = |structure| children(structure, "k").position(|key| attribute(key, "n") == Some(PICTURE_KEY));
    let key_places: Vec<_> = descendants(structures.root(), "s").map(key_place).collect();
    let picture = |value| {
        let place = (*key_places.get(number_attribute(value, "s")?)?)?;
        package.picture((*files.get(text_number(children(value, "v").nth(place)?)?)?)?)
    };
    let pictures: Vec<_> = descendants(values.root(), "rv").map(picture).collect();
    let blocks: Vec<_> = descendants(metadata.root(), "rvb").map(|block| number_attribute(block, "i")).collect();
    let of_entry = |entry| {
        let block = children(entry, "rc").find_map(|record| number_attribute(record, "v"))?;
        pictures.get((*blocks.get(block)?)?)?.clone()
    };
    Some(children(descendants(metadata.root(), "valueMetadata").next()?, "bk").map(of_entry).collect())
}
