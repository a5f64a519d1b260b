//! Reads xlsx and xls workbooks through calamine.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xls, Xlsx};

use super::cell::{error_value, parse_cell, unsaved_formula};
use super::number_format::{NumberFormat, built_in_code};
use super::package::{Package, damaged_workbook};
use super::sheet::{Sheet, Tab};
use super::xls_records::XlsRecords;
use super::xlsx_parts::XlsxParts;
use crate::base::problem::Problem;
use crate::deck::field::Field;

/// The built-in formats of a date, and of a date with a time, which follow the reader's system.
const SYSTEM_DATES: [u32; 2] = [14, 22];

type WorkbookBytes<'a> = Cursor<&'a [u8]>;

pub enum Excel<'a> {
    Xlsx(Box<Xlsx<WorkbookBytes<'a>>>, XlsxParts<'a>),
    Xls(Box<Xls<WorkbookBytes<'a>>>, XlsRecords),
}

impl<'a> Excel<'a> {
    pub fn xlsx(bytes: &'a [u8], package: &'a Package) -> Result<Excel<'a>, Problem> {
        let book = Xlsx::new(Cursor::new(bytes)).map_err(damaged_workbook)?;
        Ok(Excel::Xlsx(book.into(), XlsxParts::read(package)))
    }

    pub fn xls(bytes: &'a [u8]) -> Result<Excel<'a>, Problem> {
        let book = Xls::new(Cursor::new(bytes)).map_err(damaged_workbook)?;
        Ok(Excel::Xls(book.into(), XlsRecords::read(bytes).unwrap_or_default()))
    }

    pub fn tabs(&self) -> Vec<Tab> {
        let sheets = match self {
            Excel::Xlsx(book, _) => book.sheets_metadata(),
            Excel::Xls(book, _) => book.sheets_metadata(),
        };
        let sheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets
            .map(|sheet| Tab { title: sheet.name.clone(), is_hidden: sheet.visible != SheetVisible::Visible })
            .collect()
    }

    /// Fills `sheet` from the workbook's sheet that has its title.
    pub fn fill(&mut self, sheet: &mut Sheet) -> Result<(), Problem> {
        match self {
            Excel::Xlsx(book, parts) => fill_from_xlsx(book, parts, sheet),
            Excel::Xls(book, records) => fill_from_xls(book, records, sheet),
        }
    }
}

fn fill_from_xls(book: &mut Xls<WorkbookBytes>, records: &XlsRecords, sheet: &mut Sheet) -> Result<(), Problem> {
    let range = book.worksheet_range(&sheet.title).map_err(damaged_workbook)?;
    let index = book.sheets_metadata().iter().position(|known| known.name == sheet.title);
    let (mut formatting, formats) = index.and_then(|index| records.sheet(index)).unwrap_or_default();
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, data) in range.used_cells() {
        let (row, column) = (top as usize + row, left as usize + column);
        sheet.set(row, column, cell_value(data, formats.get(&(row, column)).copied(), book.has_1904_epoch()))?;
    }
    for block in book.merge_cells_by_sheet_name(&sheet.title).map_err(damaged_workbook)? {
        formatting.merged.push((block.start.0 as usize..block.end.0 as usize + 1, block.start.1 as usize));
    }
    formatting.apply(sheet)
}

/// Reads the sheet cell by cell, because one stray cell far away would make calamine's whole range huge.
fn fill_from_xlsx(book: &mut Xlsx<WorkbookBytes>, parts: &XlsxParts, sheet: &mut Sheet) -> Result<(), Problem> {
    let unsaved = unsaved_formulas(book, &sheet.title, parts.asks_for_calculation)?;
    let is_1904 = book.has_1904_epoch();
    let mut formats: HashMap<usize, NumberFormat> = HashMap::new();
    let mut cells = book.worksheet_cells_reader(&sheet.title).map_err(damaged_workbook)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged_workbook)? {
        let (row, column) = cell.get_position();
        let written = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let format = written.map(|written| &*formats.entry(style).or_insert_with(|| number_format(written)));
        let value = if unsaved.contains(&(row, column)) {
            unsaved_formula()
        } else {
            cell_value(&cell.get_value().clone().into(), format, is_1904)
        };
        sheet.set(row as usize, column as usize, value)?;
    }
    parts.formatting(sheet).unwrap_or_default().apply(sheet)
}

fn number_format(written: &calamine::NumberFormat) -> NumberFormat {
    let is_unknown = written.format_code.eq_ignore_ascii_case("general");
    let built_in = written.format_id.filter(|id| is_unknown || SYSTEM_DATES.contains(id)).and_then(built_in_code);
    NumberFormat::parse(built_in.unwrap_or(&written.format_code))
}

/// Returns the positions of the formulas without a calculated value. A script that writes formulas saves no value
/// for them, or saves 0 for all and asks for a calculation.
fn unsaved_formulas(
    book: &mut Xlsx<WorkbookBytes>,
    title: &str,
    asks_for_calculation: bool,
) -> Result<HashSet<(u32, u32)>, Problem> {
    let mut unsaved = HashSet::new();
    let mut zeros = Vec::new();
    let mut is_calculated = !asks_for_calculation;
    let mut cells = book.worksheet_cells_reader(title).map_err(damaged_workbook)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged_workbook)? {
        match cell.value {
            _ if cell.formula.is_none() => {}
            DataRef::Empty => {
                unsaved.insert(cell.pos);
            }
            DataRef::Int(0) | DataRef::Float(0.0) => zeros.push(cell.pos),
            DataRef::DateTime(date) if date.as_f64() == 0.0 => zeros.push(cell.pos),
            _ => is_calculated = true,
        }
    }
    if !is_calculated {
        unsaved.extend(zeros);
    }
    Ok(unsaved)
}

/// Converts a cell to a field that shows as it does in the spreadsheet. `is_1904` says that the workbook counts dates
/// from 1904.
fn cell_value(data: &Data, format: Option<&NumberFormat>, is_1904: bool) -> Field {
    let shown = |value: f64| format?.number(value, is_1904);
    let number = |value: f64| shown(value).map_or(Field::number(value), |shown| Field::Number { value, shown });
    match data {
        Data::Empty => Field::Blank,
        Data::Int(value) => number(*value as f64),
        Data::Float(value) => number(*value),
        Data::Bool(flag) => {
            let words = shown(f64::from(*flag)).filter(|shown| shown.parse::<f64>().is_err());
            words.map_or(Field::Flag(*flag), |words| Field::truth(*flag, &words))
        }
        Data::String(text) if !text.is_empty() => {
            parse_cell(&format.map_or(text.clone(), |format| format.text(text)), false)
        }
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => parse_cell(text, false),
        Data::DateTime(date) => {
            let value = date.as_f64();
            let iso = || NumberFormat::parse(iso_code(value)).number(value, is_1904);
            shown(value).or_else(iso).map_or(Field::number(value), Field::text)
        }
        Data::Error(error) => error_value(&error.to_string()),
    }
}

/// Returns an ISO format for a date or a time whose own format is not known.
fn iso_code(days: f64) -> &'static str {
    match (days < 1.0, days.fract() == 0.0) {
        (true, _) => "hh:mm:ss",
        (false, true) => "yyyy-mm-dd",
        (false, false) => "yyyy-mm-dd hh:mm:ss",
    }
}
