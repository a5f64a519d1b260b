//! Excel's workbooks, through calamine.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Xls, Xlsx};

use super::cell::{error_value, typed, unsaved_formula};
use super::sheet::Sheet;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::Field;

/// Formats that show a number as it is.
const PLAIN_FORMATS: [&str; 3] = ["", "general", "@"];
const ISO_DATE: &str = "yyyy-mm-dd";

type WorkbookBytes<'a> = Cursor<&'a [u8]>;

pub enum Excel<'a> {
    Xlsx(Box<Xlsx<WorkbookBytes<'a>>>),
    Xls(Box<Xls<WorkbookBytes<'a>>>),
}

pub fn damaged_workbook(cause: impl std::fmt::Display) -> Problem {
    let message = message!("unreadable-workbook", "this workbook cannot be read: {cause}", cause);
    Problem::new(message, "save it again as .xlsx or CSV, without a password")
}

impl<'a> Excel<'a> {
    pub fn xlsx(bytes: &'a [u8]) -> Result<Excel<'a>, Problem> {
        Xlsx::new(Cursor::new(bytes)).map(|book| Excel::Xlsx(book.into())).map_err(damaged_workbook)
    }

    pub fn xls(bytes: &'a [u8]) -> Result<Excel<'a>, Problem> {
        Xls::new(Cursor::new(bytes)).map(|book| Excel::Xls(book.into())).map_err(damaged_workbook)
    }

    /// The titles of its sheets, the hidden ones last.
    pub fn titles(&self) -> Vec<String> {
        let sheets = match self {
            Excel::Xlsx(book) => book.sheets_metadata(),
            Excel::Xls(book) => book.sheets_metadata(),
        };
        let mut sheets: Vec<_> = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).collect();
        sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        sheets.into_iter().map(|sheet| sheet.name.clone()).collect()
    }

    /// Fills `sheet` from the one with its title.
    pub fn fill(&mut self, sheet: &mut Sheet) -> Result<(), Problem> {
        match self {
            Excel::Xlsx(book) => fill_from_xlsx(book, sheet),
            Excel::Xls(book) => {
                let range = book.worksheet_range(&sheet.title).map_err(damaged_workbook)?;
                let (top, left) = range.start().unwrap_or_default();
                range.used_cells().try_for_each(|(row, column, data)| {
                    sheet.set(top as usize + row, left as usize + column, cell_value(data, "", false))
                })
            }
        }
    }
}

/// Cell by cell, because one stray cell far away would make the whole range huge.
fn fill_from_xlsx(book: &mut Xlsx<WorkbookBytes>, sheet: &mut Sheet) -> Result<(), Problem> {
    let (mut unsaved, is_1904) = (std::collections::HashSet::new(), book.has_1904_epoch());
    let mut cells = book.worksheet_cells_reader(&sheet.title).map_err(damaged_workbook)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged_workbook)? {
        if cell.formula.is_some() && cell.value == calamine::DataRef::Empty {
            unsaved.insert(cell.pos);
        }
    }
    drop(cells);
    let mut cells = book.worksheet_cells_reader(&sheet.title).map_err(damaged_workbook)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged_workbook)? {
        let (row, column) = cell.get_position();
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let value = match unsaved.contains(&(row, column)) {
            true => unsaved_formula(),
            false => {
                cell_value(&cell.get_value().clone().into(), format.map_or("", |format| &format.format_code), is_1904)
            }
        };
        sheet.set(row as usize, column as usize, value)?;
    }
    Ok(())
}

/// A cell as the spreadsheet shows it, with this number format.
fn cell_value(data: &Data, format: &str, is_1904: bool) -> Field {
    let shown = |value: f64, format: &str| {
        let date_system = if is_1904 { ssfmt::DateSystem::Date1904 } else { ssfmt::DateSystem::Date1900 };
        let options = ssfmt::FormatOptions { date_system, ..Default::default() };
        let is_plain = PLAIN_FORMATS.contains(&format.to_lowercase().as_str());
        (!is_plain).then(|| ssfmt::format(value, format, &options).ok()).flatten().map(|text| text.trim().to_string())
    };
    let number = |value: f64| shown(value, format).map_or(Field::number(value), |shown| Field::Number { value, shown });
    match data {
        Data::Empty => Field::Blank,
        Data::Int(value) => number(*value as f64),
        Data::Float(value) => number(*value),
        Data::Bool(flag) => Field::Flag(*flag),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => typed(text, false),
        Data::DateTime(date) => {
            Field::text(shown(date.as_f64(), format).or_else(|| shown(date.as_f64(), ISO_DATE)).unwrap_or_default())
        }
        Data::Error(error) => error_value(&error.to_string()),
    }
}
