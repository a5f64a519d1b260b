//! Tells the designer what was made of each column.

use std::collections::BTreeSet;

use super::new_project::Starter;
use super::roles::{Role, Roles};
use crate::base::hints::{counted, listed};
use crate::base::toml_text::toml_string;
use crate::deck::field::Field;
use crate::deck::table::{Headed, Sheet, column_letters};
use crate::draw::art::has_picture_extension;
use crate::draw::art::icons::ICONS_FOLDER;

pub fn describe(project: &mut Starter, sheet: &Sheet, table: &Headed, roles: &Roles) {
    project.note(format!("Header: row {}, with {} under it.", table.header.number, counted(table.cards.len(), "row")));
    let uses = [
        (Role::Name, "Title"),
        (Role::Kind, "Type and color"),
        (Role::Color, "Color"),
        (Role::Picture, "Picture"),
        (Role::Cost, "Badge beside the title"),
        (Role::Badge, "Badges"),
        (Role::Body, "Body"),
        (Role::Flavor, "Flavor text"),
        (Role::Line, "Labeled lines"),
        (Role::Id, "Id, in the corner"),
        (Role::Copies, "Copies"),
        (Role::Front, "Front layout"),
        (Role::Back, "Back layout"),
        (Role::BackText, "Text on the back"),
        (Role::BackPicture, "Picture on the back"),
        (Role::Notes, "Not printed, as notes"),
        (Role::Hidden, "Not printed, as they are hidden"),
        (Role::Empty, "Not printed, as they are empty"),
        (Role::Unusable, "Not printed, as they share a name or hold no saved values"),
    ];
    for (role, usage) in uses.into_iter().filter(|(role, _)| roles.get(*role).is_some()) {
        project.note(format!("{usage}: {}.", listed(roles.with(role).iter().map(|column| &column.header))));
    }
    let unnamed = table.unnamed_columns();
    if !unnamed.is_empty() {
        project.note(format!(
            "Not printed, as they have no header: the columns {}.",
            listed(unnamed.into_iter().map(column_letters))
        ));
    }
    project.notes.extend(table.totals.map(|row| format!("Not a card: the totals in {}.", sheet.row_origin(row).name)));
    for column in roles.0.iter().filter(|column| column.may_be_quantity()) {
        project.note(format!(
            "`{0}` may be a quantity. If so, write under `cards` in deck.toml: copies = {1}",
            column.header,
            toml_string(&column.header)
        ));
    }
    let cells = roles.0.iter().filter(|column| column.role != Some(Role::Notes)).flat_map(|column| &column.cells);
    let icons: BTreeSet<String> = cells.flat_map(|cell| bracketed(&cell.to_string())).collect();
    if !icons.is_empty() {
        project
            .note(format!("Icons: for {} to be pictures, save files of these names in {ICONS_FOLDER}.", listed(icons)));
    }
    let is_file_name = |cell: &Field| has_picture_extension(&cell.to_string());
    for column in roles.with(Role::Line).into_iter().filter(|column| column.cells.iter().any(is_file_name)) {
        project.note(format!(
            "`{}` names pictures that are not in or below the table's folder, so it is printed as text. \
             To use them, start again from a folder that holds the table and its pictures.",
            column.header
        ));
    }
}

/// Each word that stands alone in square brackets.
fn bracketed(text: &str) -> Vec<String> {
    let is_word =
        |word: &&str| word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '-');
    text.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0)).filter(is_word).map(String::from).collect()
}
