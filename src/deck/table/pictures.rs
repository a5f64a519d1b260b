//! Pictures in a workbook's cells, or over them. `init` extracts them, and each cell then names its file.

use super::sheet::{Picture, Sheet};
use crate::base::files::Bytes;
use crate::base::folder::stem_and_extension;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::Field;

/// Where `init` puts a table's pictures.
pub const PICTURES_FOLDER: &str = "art/pictures";

impl Picture {
    pub fn new(path: &str, bytes: Bytes) -> Picture {
        let extension = stem_and_extension(path).1.to_lowercase();
        Picture { name: format!("cell-{:08x}.{extension}", zlib_rs::crc32::crc32(0, &bytes)), bytes }
    }
}

/// Puts each picture's file name in its cell, if the cell has no text and its column has a filled cell above it.
/// Until the pictures are extracted, one that floats over a cell leaves it blank.
pub fn name_pictures(sheet: &mut Sheet, are_extracted: bool) -> Result<(), Problem> {
    if sheet.pictures.is_empty() {
        return Ok(());
    }
    // For each column, this is the index of the first row that fills it.
    let mut first_rows: Vec<Option<usize>> = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        first_rows.resize(first_rows.len().max(row.cells.len()), None);
        for column in row.filled() {
            first_rows[column].get_or_insert(index);
        }
    }
    for ((row, column), picture) in std::mem::take(&mut sheet.pictures) {
        let first = first_rows.get(column).copied().flatten();
        let Some(index) = sheet.index_of(row).filter(|&index| first.is_some_and(|first| first < index)) else {
            continue;
        };
        match sheet.rows[index].cell(column) {
            Field::Blank | Field::Broken { .. } if are_extracted => {
                sheet.replace(index, column, Field::text(&picture.name))?;
                sheet.pictures.insert((row, column), picture);
            }
            Field::Broken { .. } => sheet.replace(index, column, picture_in_cell())?,
            _ => {}
        }
    }
    Ok(())
}

fn picture_in_cell() -> Field {
    Field::Broken {
        shown: String::new(),
        message: message!("picture-in-cell", "this cell holds a picture").into(),
        hint: "`smackshapes init` makes a project from this workbook, with its pictures as files in art/pictures",
    }
}
