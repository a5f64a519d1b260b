//! Every change that the editor can ask for.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::boxes::{move_element, resize_element, set_box_key, turn_element};
use super::components::{NewComponent, add_component, add_rulebook, remove_component, set_deck_key};
use super::csv_copies::{copy_workbooks, update_table};
use super::draft::Draft;
use super::elements::{ElementKind, add_element, duplicate_element, place_element, remove_element, rename_element};
use super::pictures::{crop, save_file, set_pictures};
use super::properties::{color_by, set_lookup, set_property, set_visibility};
use super::renaming::{update_cell_references, update_column_references};
use super::side::{OpenSide, as_parts};
use super::tables::TableEditor;
use crate::base::files::Bytes;
use crate::base::problem::Problem;
use crate::deck::table::PICTURES_FOLDER;
use crate::draw::units::{Mm, Point};
use crate::layout::FONTS_FOLDER;

/// An element is known by its `path` in the layout of the side that is open. Lengths are millimeters.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum Edit {
    /// Moves an element to the right and down, along the card's axes.
    Move {
        path: Vec<String>,
        by: [f32; 2],
    },
    /// Resizes an element. `edges` says how far its own left, top, right and bottom edges move.
    Resize {
        path: Vec<String>,
        edges: [f32; 4],
    },
    /// Turns an element clockwise, in degrees.
    Turn {
        path: Vec<String>,
        by: f32,
    },
    /// Sets a key of an element. `null` removes the key. The empty path is the layout itself.
    Set {
        path: Vec<String>,
        key: String,
        value: Value,
        replaces_formula: bool,
    },
    /// The attached picture becomes the value of a key, for every piece.
    SetSharedPicture {
        path: Vec<String>,
        key: String,
    },
    /// The attached font becomes the font of a text element.
    SetFont {
        path: Vec<String>,
    },
    SetVisibility {
        path: Vec<String>,
        is_hidden: bool,
        condition: Option<String>,
    },
    /// Gives a key one color for each value of a column.
    ColorBy {
        path: Vec<String>,
        key: String,
        field: String,
    },
    /// Sets what the lookup of `field` gives under `key`, for the cells that hold `value`.
    SetLookup {
        field: String,
        value: String,
        key: String,
        gives: String,
    },
    Add {
        parent: Vec<String>,
        kind: ElementKind,
        words: String,
        is_on_dark: bool,
    },
    Remove {
        path: Vec<String>,
    },
    Rename {
        path: Vec<String>,
        name: String,
    },
    Duplicate {
        path: Vec<String>,
    },
    /// Makes an element a child of `parent`, ahead of the sibling `before` or else last.
    Place {
        path: Vec<String>,
        parent: Vec<String>,
        before: Option<String>,
    },
    /// The attached pictures go to single pieces, in or over the element at `path`.
    SetPictures {
        path: Option<Vec<String>>,
    },
    Crop {
        path: Vec<String>,
        focus: [f64; 2],
        zoom: f64,
    },
    /// A change to one of the tables of the open piece's component.
    Table {
        table: usize,
        change: TableChange,
    },
    /// The tables become CSV files in UTF-8, which can be edited.
    CopyTables,
    /// The attached file is a newer copy of the table at this path.
    UpdateTable {
        path: String,
    },
    AddComponent {
        component: NewComponent,
    },
    RemoveComponent {
        component: usize,
    },
    /// Sets a key by its path in `deck.toml`. `null` removes the key.
    SetDeckKey {
        path: Vec<String>,
        value: Value,
    },
    AddRulebook {
        text: String,
    },
}

/// Rows and columns are known by their places in the table's view.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[serde(tag = "type")]
pub enum TableChange {
    /// Each cell is given as a row, a column and a text. A row past the last one is added.
    SetCells {
        cells: Vec<(usize, usize, String)>,
    },
    AddRow {
        name: String,
        original: Option<usize>,
    },
    RemoveRows {
        rows: Vec<usize>,
    },
    AddColumn {
        header: String,
    },
    RenameColumn {
        column: usize,
        header: String,
    },
    RemoveColumn {
        column: usize,
    },
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// The element that the edit has made or moved.
    pub element: Option<Vec<String>>,
}

impl Edit {
    /// Makes the edit in `draft`. `attached` holds the name and the bytes of each file that comes with the edit.
    pub fn apply(&self, side: &OpenSide, draft: &mut Draft, attached: &[(String, Bytes)]) -> Result<Outcome, Problem> {
        let first_file = || attached.first().ok_or_else(|| Problem::bug("this edit needs a file"));
        let mut element = None;
        match self {
            Edit::Move { path, by: [right, down] } => move_element(side, draft, path, Point::mm(*right, *down))?,
            Edit::Resize { path, edges } => resize_element(side, draft, path, edges.map(Mm))?,
            Edit::Turn { path, by } => turn_element(side, draft, path, *by)?,
            Edit::Set { path, key, value, replaces_formula } => match key.strip_prefix("box.") {
                Some(key) => set_box_key(side, draft, path, key, value)?,
                None => set_property(side, draft, path, key, value, *replaces_formula)?,
            },
            Edit::SetSharedPicture { path, key } => {
                let (name, bytes) = first_file()?;
                let saved = save_file(draft, &format!("{PICTURES_FOLDER}/"), name, bytes);
                set_property(side, draft, path, key, &saved.into(), true)?;
            }
            Edit::SetFont { path } => {
                let (name, bytes) = first_file()?;
                let saved = save_file(draft, &format!("{FONTS_FOLDER}/"), name, bytes);
                set_property(side, draft, path, "font", &saved.into(), true)?;
            }
            Edit::SetVisibility { path, is_hidden, condition } => {
                set_visibility(side, draft, path, *is_hidden, condition.as_deref())?
            }
            Edit::ColorBy { path, key, field } => color_by(side, draft, path, key, field)?,
            Edit::SetLookup { field, value, key, gives } => {
                set_lookup(draft, field, value, key, &gives.as_str().into())?
            }
            Edit::Add { parent, kind, words, is_on_dark } => {
                element = Some(add_element(side, draft, parent, *kind, words, *is_on_dark)?)
            }
            Edit::Remove { path } | Edit::Rename { path, .. } if path.is_empty() => {
                return Err(Problem::bug("a layout is no element"));
            }
            Edit::Remove { path } => remove_element(side, draft, path)?,
            Edit::Rename { path, name } => element = Some(rename_element(side, draft, path, name)?),
            Edit::Duplicate { path } => element = Some(duplicate_element(side, draft, path)?),
            Edit::Place { path, parent, before } => {
                element = Some(place_element(side, draft, path, parent, before.as_deref())?)
            }
            Edit::SetPictures { path } => element = Some(set_pictures(side, draft, path.as_deref(), attached)?),
            Edit::Crop { path, focus, zoom } => crop(side, draft, path, *focus, *zoom)?,
            Edit::Table { table, change } => {
                let mut table = TableEditor::open(side.deal, draft, side.component(), *table)?;
                change.update_references(side, draft, &table)?;
                change.apply(&mut table)?;
                table.save(draft)?;
            }
            Edit::CopyTables => copy_workbooks(side.deal, draft, Some(side.component()))?,
            Edit::UpdateTable { path } => update_table(side.deal, draft, path, first_file()?.1.clone())?,
            Edit::AddComponent { component } => add_component(side.deal, draft, component)?,
            Edit::RemoveComponent { component } => remove_component(side.deal, draft, *component)?,
            Edit::SetDeckKey { path, value } => set_deck_key(draft, &as_parts(path), value)?,
            Edit::AddRulebook { text } => add_rulebook(draft, text)?,
        }
        Ok(Outcome { element })
    }
}

impl TableChange {
    /// Updates the layouts and lookups that refer to a column or a cell that is about to be renamed.
    fn update_references(&self, side: &OpenSide, draft: &mut Draft, table: &TableEditor) -> Result<(), Problem> {
        match self {
            TableChange::RenameColumn { column, header } => {
                update_column_references(side, draft, table.field(*column)?, header)
            }
            TableChange::SetCells { cells } if let [(row, column, text)] = &cells[..] => {
                update_cell_references(side, draft, table.field(*column)?, &table.old_cell(*row, *column), text)
            }
            _ => Ok(()),
        }
    }

    fn apply(&self, table: &mut TableEditor) -> Result<(), Problem> {
        match self {
            TableChange::SetCells { cells } => {
                for (row, column, text) in cells {
                    table.set(*row, *column, text)?;
                }
                Ok(())
            }
            TableChange::AddRow { name, original } => table.add_row(name, *original),
            TableChange::RemoveRows { rows } => table.remove_rows(rows),
            TableChange::AddColumn { header } => table.add_column(header).map(drop),
            TableChange::RenameColumn { column, header } => table.rename_column(*column, header),
            TableChange::RemoveColumn { column } => table.remove_column(*column),
        }
    }
}
