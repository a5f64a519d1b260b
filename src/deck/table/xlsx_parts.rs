//! Reads what calamine leaves out of an xlsx workbook: hidden and merged cells, emphasis and pictures.

use std::collections::HashMap;

use roxmltree::Node;

use super::formatting::{Formatting, Runs};
use super::package::{Package, attribute, children, descendants, number_attribute};
use super::sheet::{Picture, Sheet};
use crate::draw::text::Emphasis;

const WORKBOOK: &str = "xl/workbook.xml";
const RICH_VALUE_RELATIONSHIPS: &str = "xl/richData/richValueRel.xml";
/// The key of a rich value that is a picture in a cell.
const PICTURE_KEY: &str = "_rvRel:LocalImageIdentifier";
/// Excel's own way to write a carriage return.
const ESCAPED_RETURN: &str = "_x000D_";

pub struct XlsxParts<'a> {
    package: &'a Package,
    /// Each sheet's file, by its title.
    paths: HashMap<String, String>,
    /// The runs of each shared string, or `None` for a plain string.
    shared_runs: Vec<Option<Runs>>,
    /// The emphasis of each cell style.
    emphases: Vec<Emphasis>,
    /// The picture, if any, of each entry of the value metadata that cells refer to.
    cell_pictures: Vec<Option<Picture>>,
    /// Whether the workbook asks to be recalculated when it is opened, as one that a script wrote does.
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
    let runs: Runs = children(string, "r").map(run).collect();
    if runs.is_empty() { None } else { Some(runs) }
}

fn text_number(node: Node) -> Option<usize> {
    node.text()?.trim().parse().ok()
}

/// Returns the row and the column of a name like `B7`, counted from 0.
fn cell_position(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    // As a digit in base 36, `A` is 10, and it must count as 1.
    let add = |column: usize, letter: char| column.checked_mul(26)?.checked_add(letter.to_digit(36)? as usize - 9);
    let column = letters.chars().try_fold(0, add)?;
    let row = digits.parse::<u32>().ok()? as usize;
    Some((row.checked_sub(1)?, column.checked_sub(1)?))
}

impl<'a> XlsxParts<'a> {
    pub fn read(package: &'a Package) -> XlsxParts<'a> {
        let workbook = package.optional_xml(WORKBOOK);
        let relationships = package.relationships(WORKBOOK);
        let all = |name| workbook.iter().flat_map(move |workbook| descendants(workbook.root(), name));
        let path =
            |sheet| Some((attribute(sheet, "name")?.into(), relationships.get(attribute(sheet, "id")?)?.clone()));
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

    /// Returns a sheet's formatting, and adds its pictures to it. Returns `None` if its XML cannot be read.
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
            if is_set(row, "hidden") {
                formatting.hidden_rows.push(number - 1..number);
            }
            let mut next_column = 0;
            for cell in children(row, "c") {
                let position = attribute(cell, "r").and_then(cell_position).unwrap_or((number - 1, next_column));
                next_column = position.1.saturating_add(1);
                self.add_cell(cell, position, &mut formatting, sheet);
            }
        }
        let relationships = self.package.relationships(path);
        let drawing =
            children(document.root_element(), "drawing").find_map(|node| relationships.get(attribute(node, "id")?));
        if let Some(drawing) = drawing {
            self.add_floating_pictures(drawing, sheet);
        }
        Some(formatting)
    }

    /// Records a cell's emphasis and its picture. A cell without the type attribute `t` holds a number, and is
    /// skipped.
    fn add_cell(&self, cell: Node, position: (usize, usize), formatting: &mut Formatting, sheet: &mut Sheet) {
        let shared = || self.shared_runs.get(children(cell, "v").find_map(text_number)?)?.clone();
        let runs = match attribute(cell, "t") {
            Some("s") => shared(),
            Some(_) => children(cell, "is").find_map(runs_of),
            None => return,
        };
        if let Some(runs) = runs {
            formatting.runs.insert(position, runs);
        }
        let style_index = number_attribute(cell, "s").unwrap_or(0);
        if let Some(&emphasis) = self.emphases.get(style_index)
            && emphasis != Emphasis::default()
        {
            formatting.cell_emphasis.insert(position, emphasis);
        }
        // `vm` names the cell's value metadata, counted from 1.
        let metadata_index = number_attribute(cell, "vm").and_then(|number| number.checked_sub(1));
        if let Some(Some(picture)) = metadata_index.and_then(|index| self.cell_pictures.get(index)) {
            sheet.pictures.insert(position, picture.clone());
        }
    }

    /// Gives each picture of a drawing to the cell that its top left corner is in.
    fn add_floating_pictures(&self, path: &str, sheet: &mut Sheet) {
        let Some(drawing) = self.package.optional_xml(path) else { return };
        let relationships = self.package.relationships(path);
        let placed = |anchor: Node| {
            let corner = children(anchor, "from").next()?;
            let at = |name| children(corner, name).find_map(text_number);
            let id = descendants(anchor, "blip").find_map(|blip| attribute(blip, "embed"))?;
            Some(((at("row")?, at("col")?), self.package.picture(relationships.get(id)?)?))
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

/// Returns the picture of each entry of the value metadata. An entry names a block, which names a rich value, which
/// names a relationship, which names the file.
fn cell_pictures(package: &Package) -> Option<Vec<Option<Picture>>> {
    let metadata = package.optional_xml("xl/metadata.xml")?;
    let values = package.optional_xml("xl/richData/rdrichvalue.xml")?;
    let structures = package.optional_xml("xl/richData/rdrichvaluestructure.xml")?;
    let ids = package.optional_xml(RICH_VALUE_RELATIONSHIPS)?;
    let relationships = package.relationships(RICH_VALUE_RELATIONSHIPS);

    let files: Vec<_> = descendants(ids.root(), "rel").map(|node| relationships.get(attribute(node, "id")?)).collect();
    let key_index = |structure| children(structure, "k").position(|key| attribute(key, "n") == Some(PICTURE_KEY));
    let key_indices: Vec<_> = descendants(structures.root(), "s").map(key_index).collect();
    let picture = |value| {
        let structure_index = number_attribute(value, "s")?;
        let key_index = (*key_indices.get(structure_index)?)?;
        let file_index = text_number(children(value, "v").nth(key_index)?)?;
        let file = (*files.get(file_index)?)?;
        package.picture(file)
    };
    let pictures: Vec<_> = descendants(values.root(), "rv").map(picture).collect();
    let blocks: Vec<_> = descendants(metadata.root(), "rvb").map(|block| number_attribute(block, "i")).collect();
    let of_entry = |entry| {
        let block = children(entry, "rc").find_map(|record| number_attribute(record, "v"))?;
        let value_index = (*blocks.get(block)?)?;
        pictures.get(value_index)?.clone()
    };
    Some(children(descendants(metadata.root(), "valueMetadata").next()?, "bk").map(of_entry).collect())
}
