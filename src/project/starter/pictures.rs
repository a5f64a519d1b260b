//! Brings the pictures that a table names into a new project.

use std::collections::{BTreeMap, BTreeSet};

use super::art_finder::FoundPicture;
use super::column::ColumnProfile;
use super::new_project::{Contents, Starter};
use super::quoting::{escaped, quoted, reference};
use super::roles::Role;
use super::sheets::CardTable;
use crate::base::hints::{counted, listed};
use crate::deck::table::PICTURES_FOLDER;

pub fn import_pictures(project: &mut Starter, table: &CardTable) {
    let embedded: BTreeMap<_, _> =
        table.sheet.pictures.values().map(|picture| (&picture.name, &picture.bytes)).collect();
    if !embedded.is_empty() {
        let count = counted(embedded.len(), "picture");
        project.note(format!("Taken out of the workbook, to {PICTURES_FOLDER}: {count}."));
    }
    for (name, bytes) in embedded {
        project.put(format!("{PICTURES_FOLDER}/{name}"), Contents::Binary(bytes.clone()));
    }
    for column in table.picture().into_iter().chain(table.roles.get(Role::BackPicture)) {
        copy_pictures(project, column, table);
    }
}

fn copy_pictures(project: &mut Starter, column: &ColumnProfile, table: &CardTable) {
    let mut copied = BTreeSet::new();
    let mut missing = Vec::new();
    for cell in column.values() {
        match table.finder.find(&cell) {
            Some(FoundPicture { file: Some(file), path, .. }) => {
                project.put(format!("{PICTURES_FOLDER}/{path}"), Contents::Copy(file));
                copied.insert(path);
            }
            // A picture in the workbook has been written already.
            Some(_) => {}
            None => missing.push(cell),
        }
    }
    if copied.is_empty() && missing.is_empty() {
        return;
    }
    let missing = if missing.is_empty() { String::new() } else { format!(" Not found: {}.", listed(missing)) };
    let count = counted(copied.len(), "picture");
    project.note(format!("Copied to {PICTURES_FOLDER}: {count} named in `{}`.{missing}", column.header));
}

/// Returns the path of the picture that a column names, escaped for a TOML string. Its expression strips the folders of
/// another computer.
pub fn picture_path(column: &ColumnProfile, table: &CardTable) -> String {
    let folder = |cell: &String| Some(table.finder.find(cell)?.foreign_folder.to_string());
    let folders: BTreeSet<String> =
        column.values().iter().filter_map(folder).filter(|folder| !folder.is_empty()).collect();
    // In this order, a folder comes before those that it lies in.
    let filters: String = folders.iter().rev().map(|folder| format!(" | replace({}, '')", quoted(folder))).collect();
    escaped(&format!("{PICTURES_FOLDER}/{{{{ {}{filters} }}}}", reference(&column.field)))
}
