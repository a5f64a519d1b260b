//! Copies a workbook's sheets to CSV files, since a workbook is never rewritten. A newer workbook can update them.

use std::sync::Arc;

use super::draft::Draft;
use super::numbering::first_free_name;
use super::tables::headed;
use super::values::toml_value;
use crate::base::files::{Bytes, Memory};
use crate::base::folder::{Folder, stem_and_extension};
use crate::base::problem::Problem;
use crate::deck::field::field_name;
use crate::deck::table::{Adoption, Sheet, SheetRow, TableFile, sheet_of, write_csv};
use crate::draw::text::Span;
use crate::print::Printable;
use crate::project::Deal;
use crate::project::starter::name_column;

/// The keys of `deck.toml` that say how to read a table, which a copy does not need.
const READING_KEYS: [&str; 3] = ["encoding", "header", "columns"];

/// Returns a cell as it prints, with its own bold and italic as markup.
fn cell_text(sheet: &Sheet, row: &SheetRow, column: usize) -> String {
    let text = match row.emphasized.get(&column) {
        Some(text) if sheet.defaults.emphasis == Adoption::New => text,
        _ => return row.cell(column).to_string(),
    };
    let marked = |span: &Span| {
        let Span::Text(words, emphasis) = span else { return String::new() };
        let stars = "*".repeat(2 * usize::from(emphasis.bold) + usize::from(emphasis.italic));
        let trimmed = words.trim();
        if trimmed.is_empty() { words.clone() } else { words.replacen(trimmed, &format!("{stars}{trimmed}{stars}"), 1) }
    };
    text.spans().iter().map(marked).collect()
}

/// Returns the header and then each card that is not hidden, as rows of text.
fn grid(sheet: &Sheet) -> Vec<Vec<String>> {
    let mut table = headed(sheet);
    sheet.leave_out_hidden(&mut table.cards);
    let cells = |row: &&SheetRow| table.columns.iter().map(|column| cell_text(sheet, row, column.position)).collect();
    let mut rows = vec![table.columns.iter().map(|column| column.header.clone()).collect()];
    rows.extend(table.cards.iter().map(cells));
    rows
}

/// Returns the file name of a sheet's copy. It keeps the sheet's title, since rows have that as their field `sheet`.
fn copy_name(sheet: &Sheet) -> String {
    let stem = sheet.title.replace(['/', '\\', ':', '#', '<', '>', '"', '|', '?', '*'], "-");
    format!("{}.csv", stem.trim_start_matches('.'))
}

/// Switches each component that reads a workbook to CSV copies in UTF-8. The component `also` is switched even if it
/// reads none.
pub fn copy_workbooks(deal: &Deal, draft: &mut Draft, also: Option<usize>) -> Result<(), Problem> {
    let project = &deal.designed.project;
    // A key at the top holds for every table, so it can go only if all are copied.
    let has_shared_keys = draft.edit_deck_file(|toml| Ok(READING_KEYS.iter().any(|key| toml.has(&[key]))))?;
    for (index, component) in project.components.iter().enumerate() {
        let sheets: Vec<Sheet> = project.tables_of(index).iter().map(sheet_of).collect::<Result<_, _>>()?;
        let has_workbook = sheets.iter().any(|sheet| sheet.separator.is_none());
        let needs_copy = has_shared_keys || also == Some(index) || has_workbook;
        if sheets.is_empty() || !needs_copy {
            continue;
        }
        let mut paths = Vec::new();
        for sheet in &sheets {
            let name = copy_name(sheet);
            let preferred = [name.clone(), format!("tables/{name}")];
            let path =
                first_free_name(&preferred, 2, |number| format!("tables-{number}/{name}"), |path| !draft.has(path));
            draft.write(&path, write_csv(grid(sheet)));
            paths.push(path);
        }
        let table = component.name().map_or(Vec::new(), |name| vec!["component", name]);
        let cards = if let [only] = &paths[..] { only.as_str().into() } else { paths.into() };
        draft.edit_deck_file(|toml| {
            for key in READING_KEYS {
                toml.remove(&[&table[..], &[key]].concat())?;
                toml.remove(&[key])?;
            }
            toml.set(&[&table[..], &["cards"]].concat(), &toml_value(&cards))
        })?;
    }
    Ok(())
}

/// Puts a newer copy of a table at its path, and renews the CSV copies of its sheets.
pub fn update_table(deal: &Deal, draft: &mut Draft, path: &str, bytes: Bytes) -> Result<(), Problem> {
    let project = &deal.designed.project;
    let folder = Folder::new(Arc::new(Memory { files: [(path.into(), bytes.clone())].into(), ..Memory::default() }));
    let newer = TableFile { defaults: project.settings.table_defaults(), ..TableFile::new(folder.clone(), path) };
    let titles = newer.read(|_| false)?.titles;
    draft.write(path, bytes);
    for file in (0..project.components.len()).flat_map(|component| project.tables_of(component)) {
        let old = sheet_of(file)?;
        // Only a text file can be a copy.
        if old.separator.is_none() {
            continue;
        }
        let is_copy_of = |title: &&String| {
            copy_name(&Sheet::new(String::new(), title, None)) == format!("{}.csv", stem_and_extension(&file.path).0)
        };
        let source = match titles.iter().find(is_copy_of) {
            Some(title) => TableFile { sheet: Some(title.clone()), ..newer.clone() },
            None if project.folder.find(&file.path).as_deref() == Some(path) => {
                TableFile { folder: folder.clone(), ..file.clone() }
            }
            None => continue,
        };
        let mut rows = grid(&sheet_of(&source)?);
        let has_added_columns = keep_added_columns(deal, &old, &mut rows);
        let is_from_workbook = !titles.is_empty();
        if has_added_columns || is_from_workbook {
            draft.write(&file.path, write_csv(rows));
        }
    }
    Ok(())
}

/// Appends the old columns that a layout needs and the newer rows lack, such as each card's picture and its crop. Rows
/// are matched by name, or by position if the old name is gone. Returns whether any column was appended.
fn keep_added_columns(deal: &Deal, old: &Sheet, rows: &mut [Vec<String>]) -> bool {
    let table = headed(old);
    let old_rows = grid(old);
    let new_fields: Vec<String> = rows[0].iter().map(|header| field_name(header)).collect();
    let is_added = |index: &usize| {
        let field = &table.columns[*index].field;
        !new_fields.contains(field) && deal.design().reads(field)
    };
    let added: Vec<usize> = (0..table.columns.len()).filter(is_added).collect();
    let [old_name_column, new_name_column] = [&old_rows[0], &rows[0]].map(|headers| name_column(headers.iter()));
    let new_names = Vec::from_iter(rows.iter().map(|row| row[new_name_column].clone()));
    for (number, row) in rows.iter_mut().enumerate() {
        let by_name = if number == 0 {
            old_rows.first()
        } else {
            old_rows[1..].iter().find(|old| old[old_name_column] == row[new_name_column])
        };
        let by_position = old_rows.get(number).filter(|old| !new_names.contains(&old[old_name_column]));
        let old_row = by_name.or(by_position);
        // A row that is new has no old row, and gets empty cells.
        row.extend(added.iter().map(|&index| old_row.map(|old| old[index].clone()).unwrap_or_default()));
    }
    !added.is_empty()
}
