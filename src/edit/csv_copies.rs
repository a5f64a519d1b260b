//! A workbook is never rewritten. Its sheets become CSV files, and a newer copy of it can update those.

use std::sync::Arc;

use super::draft::Draft;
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

/// A cell as it prints, with its own bold and italic as markup.
fn cell_text(sheet: &Sheet, row: &SheetRow, column: usize) -> String {
    let Some(text) = row.emphasized.get(&column).filter(|_| sheet.defaults.emphasis == Adoption::New) else {
        return row.cell(column).to_string();
    };
    let marked = |span: &Span| {
        let Span::Text(words, emphasis) = span else { return String::new() };
        let stars = "*".repeat(2 * usize::from(emphasis.bold) + usize::from(emphasis.italic));
        let core = words.trim();
        if core.is_empty() { words.clone() } else { words.replacen(core, &format!("{stars}{core}{stars}"), 1) }
    };
    text.spans().iter().map(marked).collect()
}

/// The header, and each card under it.
fn grid(sheet: &Sheet) -> Vec<Vec<String>> {
    let mut table = headed(sheet);
    sheet.leave_out_hidden(&mut table.cards);
    let cells = |row: &&SheetRow| table.columns.iter().map(|column| cell_text(sheet, row, column.position)).collect();
    [table.columns.iter().map(|column| column.header.clone()).collect()]
        .into_iter()
        .chain(table.cards.iter().map(cells))
        .collect()
}

/// A copy is named for its sheet, since rows know that name as `sheet`.
fn copy_name(sheet: &Sheet) -> String {
    format!(
        "{}.csv",
        sheet.title.replace(['/', '\\', ':', '#', '<', '>', '"', '|', '?', '*'], "-").trim_start_matches('.')
    )
}

/// Has the components read CSV copies in UTF-8: all that have a workbook, and `also` one that has none.
pub fn copy_workbooks(deal: &Deal, draft: &mut Draft, also: Option<usize>) -> Result<(), Problem> {
    let project = &deal.designed.project;
    // A key at the top holds for every table, so it can go only if all are copied.
    let has_shared_keys = draft.edit_deck_file(|toml| Ok(READING_KEYS.iter().any(|key| toml.has(&[key]))))?;
    for (place, component) in project.components.iter().enumerate() {
        let sheets: Vec<Sheet> = project.tables_of(place).iter().map(sheet_of).collect::<Result<_, _>>()?;
        if sheets.is_empty()
            || !has_shared_keys && also != Some(place) && sheets.iter().all(|sheet| sheet.separator.is_some())
        {
            continue;
        }
        let mut paths = Vec::new();
        for sheet in &sheets {
            let (name, csv) = (copy_name(sheet), write_csv(grid(sheet)));
            let folders =
                [String::new(), "tables/".into()].into_iter().chain((2..).map(|number| format!("tables-{number}/")));
            let mut candidates = folders.map(|folder| folder + &name);
            let path = candidates.find(|path| !draft.has(path)).expect("there are more numbers than files");
            draft.write(&path, csv);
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
        let is_copy_of = |title: &&String| {
            copy_name(&Sheet::new(String::new(), title, None)) == format!("{}.csv", stem_and_extension(&file.path).0)
        };
        let source = match titles.iter().find(is_copy_of) {
            _ if old.separator.is_none() => continue,
            Some(title) => TableFile { sheet: Some(title.clone()), ..newer.clone() },
            None if project.folder.find(&file.path).as_deref() == Some(path) => {
                TableFile { folder: folder.clone(), ..file.clone() }
            }
            None => continue,
        };
        let mut rows = grid(&sheet_of(&source)?);
        if keep_added_columns(deal, &old, &mut rows) || !titles.is_empty() {
            draft.write(&file.path, write_csv(rows));
        }
    }
    Ok(())
}

/// Keeps the columns that a layout needs and the newer rows lack, such as each card's picture and its crop.
/// Rows are matched by their names, or by their place if that was renamed. Returns whether there are any.
fn keep_added_columns(deal: &Deal, old: &Sheet, rows: &mut [Vec<String>]) -> bool {
    let (table, old_rows) = (headed(old), grid(old));
    let new_fields: Vec<String> = rows[0].iter().map(|header| field_name(header)).collect();
    let is_added = |place: &usize| {
        let field = &table.columns[*place].field;
        !new_fields.contains(field) && deal.design().reads(field)
    };
    let added: Vec<usize> = (0..table.columns.len()).filter(is_added).collect();
    let [old_name, new_name] = [&old_rows[0], &rows[0]].map(|headers| name_column(headers.iter()));
    let new_names = Vec::from_iter(rows.iter().map(|row| row[new_name].clone()));
    for (number, row) in rows.iter_mut().enumerate() {
        let same = if number == 0 {
            old_rows.first()
        } else {
            old_rows[1..].iter().find(|old| old[old_name] == row[new_name])
        };
        let same = same.or(old_rows.get(number).filter(|old| !new_names.contains(&old[old_name])));
        row.extend(added.iter().map(|&place| same.map(|old| old[place].clone()).unwrap_or_default()));
    }
    !added.is_empty()
}
