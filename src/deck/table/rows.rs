//! Turns the sheets of any deck into rows.

use std::collections::HashMap;

use super::cell::may_mark_thousands;
use super::defaults::{Adoption, PLAIN_CELLS, TRUE_AS_TEXT};
use super::file::TableFile;
use super::header::{CardGrid, Column};
use super::sheet::{Sheet, SheetRow, too_many_cells};
use super::structure_warnings::structure_warnings;
use crate::base::hints::suggest;
use crate::base::input::folded;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Located, Place, Problem, Severity};
use crate::base::report::Report;
use crate::deck::field::{Field, field_name, truth_word};
use crate::deck::row::{Row, SHEET, Set, UNNAMED_ROW};

/// Without a `copies` key, the first of these columns holds a row's number of copies.
pub const COPIES_FIELDS: [&str; 4] = ["copies", "quantity", "qty", "count"];

/// The signs that may stand before or after a quantity, as in `2x`.
const TIMES: [char; 3] = ['x', 'X', '×'];

/// A sheet with one of these in its title likely has the cards.
const CARD_SHEETS: [&str; 7] = ["card", "deck", "karte", "carte", "carta", "kaart", "karty"];

/// A table, with the place that names it.
pub type NamedTable = (TableFile, Option<Place>);

#[derive(Default)]
pub struct TableRows {
    pub rows: Vec<Row>,
    /// The header of the column that holds the number of copies, if `deck.toml` did not name it.
    pub guessed_copies: Option<String>,
    headers: Vec<String>,
}

impl TableRows {
    /// Reads a component's tables. `copies` names the column that holds the number of copies. With `has_sheet`, each
    /// row gets a field that says which table it is from.
    pub fn read(
        tables: &[NamedTable],
        copies: Option<&Located<String>>,
        has_sheet: bool,
        report: &Report,
    ) -> TableRows {
        let mut all = TableRows::default();
        let mut cells = 0;
        for (index, (file, place)) in tables.iter().enumerate() {
            let Some(sheet) = report.keep(sheet_of(file).map_err(|problem| problem.at(place))) else { continue };
            for warning in &sheet.warnings {
                report.add(warning.clone());
            }
            let Some(mut table) = CardGrid::find(&sheet) else { continue };
            // Every row gets a field for every column, with its header.
            let width: usize = table.columns.iter().map(|column| limits::cells(&column.header)).sum();
            cells += width.saturating_mul(table.cards.len().min(limits::CARDS_PER_RUN));
            if cells > limits::TABLE_CELLS {
                report.add(too_many_cells().within(&sheet.name).at(place));
                break;
            }
            let named = |field: &str| table.columns.iter().find(|column| column.field == field);
            let quantity = match copies {
                Some(copies) => named(&field_name(&copies.value)),
                None => COPIES_FIELDS.into_iter().find_map(named),
            };
            if copies.is_none() {
                all.guessed_copies = all.guessed_copies.or(quantity.map(|column| column.header.clone()));
            }
            let mut warnings = structure_warnings(&sheet, &table, quantity.map(|column| column.position));
            warnings.extend(sheet.leave_out_hidden(&mut table.cards));
            warnings.extend(old_format_warnings(&sheet, &table));
            for warning in warnings {
                report.add(warning);
            }
            let first = all.rows.len();
            add_rows(&mut all.rows, index, &sheet, &table, quantity, report);
            if has_sheet {
                for row in &mut all.rows[first..] {
                    row.fields.entry(SHEET.into()).or_insert_with(|| Field::text(&sheet.title));
                }
            }
            all.headers.extend(table.columns.into_iter().map(|column| column.header));
        }
        all
    }

    /// Reports a `copies` key that names no column of any of the tables that it is meant for.
    pub fn check_copies<'a>(tables: impl Iterator<Item = &'a TableRows>, copies: &Located<String>, report: &Report) {
        let headers: indexmap::IndexSet<&str> = tables.flat_map(|table| &table.headers).map(String::as_str).collect();
        let is_found = headers.iter().any(|header| field_name(header) == field_name(&copies.value));
        if !is_found && !copies.value.is_empty() && !headers.is_empty() {
            let message = message!("missing-column", "no table has a column `{column}`", column = copies.value);
            report.add(Problem::new(message, suggest(&copies.value, &Vec::from_iter(headers))).at(&copies.place));
        }
    }
}

/// Reads the sheet that has the cards.
pub fn sheet_of(file: &TableFile) -> Result<Sheet, Problem> {
    file.read(|sheet| CardGrid::find(sheet).is_some())?.sheet.ok_or_else(|| {
        let sheet = file.sheet.as_ref().map(|sheet| format!("#{sheet}")).unwrap_or_default();
        let message = message!("table-without-cards", "{file}{sheet} has no cards", file = file.name(), sheet);
        let hint = match file.header.row {
            Some(row) => format!("`header` in deck.toml says that row {row} has the headers, with the cards under it"),
            None => "write a row of headers, and one row under it for each card".into(),
        };
        Problem::new(message, hint)
    })
}

/// Selects the sheet of a workbook that most likely has the cards: a visible one, then one with a title like "Cards",
/// then the fullest. Also returns the titles of the other sheets.
pub fn with_likeliest_sheet(file: TableFile) -> Result<(TableFile, Vec<String>), Problem> {
    let mut tables = Vec::new();
    let contents = file.read(|sheet| {
        let is_called_cards = CARD_SHEETS.iter().any(|word| folded(&sheet.title).contains(word));
        if let Some(table) = CardGrid::find(sheet) {
            let filled = table.cards.iter().flat_map(|row| row.filled());
            let filled = filled.filter(|&column| !table.header.cell(column).is_blank()).count();
            tables.push(((!sheet.is_hidden, is_called_cards, filled), sheet.title.clone()));
        }
        // A text file has only one sheet. A workbook's sheets are all declined, so that each is visited.
        sheet.separator.is_some()
    })?;
    let best = tables.into_iter().rev().max_by_key(|(rank, _)| *rank);
    let Some((_, sheet)) = best.filter(|_| !contents.titles.is_empty()) else { return Ok((file, Vec::new())) };
    let others = contents.titles.into_iter().filter(|title| *title != sheet).collect();
    Ok((TableFile { sheet: Some(sheet), ..file }, others))
}

/// Whether a column has words like `True` and `False`, and nothing else.
fn has_truth_words(table: &CardGrid, column: &Column) -> bool {
    let cells = || table.cards.iter().map(|card| card.cell(column.position));
    let is_word = |cell: &Field| matches!(cell, Field::Text(text) if truth_word(text).is_some());
    cells().all(|cell| cell.is_blank() || cell.as_flag().is_some() || is_word(cell)) && cells().any(is_word)
}

/// Warns a project of an older format where format 3 would read its table differently.
fn old_format_warnings(sheet: &Sheet, table: &CardGrid) -> impl Iterator<Item = Problem> {
    let is_named = |column: &&usize| !table.header.cell(**column).is_blank();
    let emphasized = table.cards.iter().find_map(|card| Some((card, *card.emphasized.keys().find(is_named)?)));
    let emphasis = emphasized.and_then(|(card, column)| {
        let message = message!("emphasis-dropped", "this cell's own bold or italic is not printed");
        let problem = Problem::warning(message, "project format 3 prints it");
        sheet.defaults.emphasis.note(sheet.cell_origin(card, column, "").blame(problem), PLAIN_CELLS)
    });
    let truth = table.columns.iter().filter(|column| has_truth_words(table, column)).find_map(|column| {
        let is_false = |cell: &Field| matches!(cell, Field::Text(text) if truth_word(text) == Some(false));
        let card = table.cards.iter().find(|card| is_false(card.cell(column.position)))?;
        let message =
            message!("false-as-text", "`{cell}` is text, and so counts as true", cell = card.cell(column.position));
        let problem = Problem::warning(message, "project format 3 takes it as false");
        let origin = sheet.cell_origin(card, column.position, &column.header);
        sheet.defaults.truth_words.note(origin.blame(problem), TRUE_AS_TEXT)
    });
    emphasis.into_iter().chain(truth)
}

/// Returns a cell's field, with format 3's additions. `is_truth` says that its column has only words like `True` and
/// `False`.
fn field_of(sheet: &Sheet, card: &SheetRow, column: usize, is_truth: bool) -> Field {
    match (card.cell(column), card.emphasized.get(&column)) {
        (Field::Text(text), _) if is_truth && let Some(value) = truth_word(text) => Field::truth(value, text),
        (_, Some(text)) if sheet.defaults.emphasis == Adoption::New => Field::Emphasized(text.clone()),
        (cell, _) => cell.clone(),
    }
}

/// Appends a table's cards to `rows`. `index` is the table's index in its component.
fn add_rows(
    rows: &mut Vec<Row>,
    index: usize,
    sheet: &Sheet,
    table: &CardGrid,
    quantity: Option<&Column>,
    report: &Report,
) {
    // A row that is repeated is one card, with more copies.
    let mut seen: HashMap<Vec<(String, Option<i64>)>, usize> = HashMap::new();
    let is_truth = |column| sheet.defaults.truth_words == Adoption::New && has_truth_words(table, column);
    let truth_columns: Vec<bool> = table.columns.iter().map(is_truth).collect();
    for card in &table.cards {
        if let Some(problem) = sheet.syntax_problem(card, table.header) {
            report.add(problem);
            continue;
        }
        let mut row = Row { table_rows: vec![(index, card.number)], ..row_of(sheet, table, card, &truth_columns) };
        if let Some(column) = quantity {
            let copies = copies_in(row.get(&column.field)).map_err(|problem| row.blame(&column.field, problem));
            row.copies = report.keep(copies).unwrap_or(1);
        }
        let cells = table.columns.iter().map(|column| card.cell(column.position));
        // Rows are compared by their text. A number's format may hide its value, which is then compared too.
        let shown = cells.map(|cell| (cell.to_string(), cell.as_whole().filter(|_| cell.shows_nothing()))).collect();
        let row_index = *seen.entry(shown).or_insert(rows.len());
        if let Some(earlier) = rows.get_mut(row_index) {
            earlier.copies += row.copies;
            earlier.table_rows.append(&mut row.table_rows);
        } else if rows.len() < limits::CARDS_PER_RUN {
            rows.push(row);
        } else {
            let message =
                message!("too-many-cards", "the limit is {limit} cards in a deck", limit = limits::CARDS_PER_RUN);
            report.add(sheet.row_origin(card).blame(Problem::new(message, "split the table")));
            return;
        }
    }
}

fn row_of(sheet: &Sheet, table: &CardGrid, card: &SheetRow, truth_columns: &[bool]) -> Row {
    let mut row = Row { id: format!("{UNNAMED_ROW}{}", card.number), copies: 1, ..Row::default() };
    for (Column { position, header, field }, is_truth) in table.columns.iter().zip(truth_columns) {
        let mut value = field_of(sheet, card, *position, *is_truth);
        let mut origin = sheet.cell_origin(card, *position, header);
        if let Some(first) = row.fields.get(field) {
            let message = message!("repeated-field", "two columns are named `{field}`", field);
            value = Field::Broken { shown: first.to_string(), message: message.into(), hint: "remove or rename one" };
            origin = sheet.cell_origin(table.header, *position, "");
        }
        row.origins.insert(field.clone(), origin);
        row.fields.insert(field.clone(), value);
    }
    row.set = Set::parse(&row.get("set").to_string()).unwrap_or_default();
    row
}

/// Parses a quantity: a whole number, which may be written like `2x` or `×2`.
pub fn quantity_in(cell: &Field) -> Option<usize> {
    let times = || {
        let text = cell.to_string();
        let number = text.strip_suffix(TIMES).or_else(|| text.strip_prefix(TIMES))?;
        number.trim().parse().ok()
    };
    cell.as_whole().map_or_else(times, |count| usize::try_from(count).ok())
}

fn copies_in(cell: &Field) -> Result<usize, Problem> {
    let count = if cell.is_blank() { Some(1) } else { quantity_in(cell) };
    let shown = cell.to_string();
    // A count like `1.000` could mean one or a thousand. It is accepted only if it was read as the thousands.
    let is_unambiguous = !may_mark_thousands(&shown, '.') || shown.replace('.', "").parse().ok() == count;
    count.filter(|&count| is_unambiguous && count <= limits::CARDS_PER_RUN).ok_or_else(|| {
        let hint = format!("write a whole number from 0 to {}; a blank cell is 1", limits::CARDS_PER_RUN);
        cell.fault().unwrap_or_else(|| {
            let message = message!("bad-copies", "`{cell}` is not a number of copies", cell);
            Problem::new(message, hint).with_severity(Severity::UnlessDraft)
        })
    })
}
