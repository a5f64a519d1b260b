//! Pictures in a workbook's cells, or over them. `init` takes them out, and each cell then names its file.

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

/// Puts each picture's name in its cell, if the cell has no text and stands under something.
/// Until the pictures are taken out, one that floats over a cell leaves it blank.
pub fn name_pictures(sheet: &mut Sheet, are_taken_out: bool) -> Result<(), Problem> {
    let mut first_rows: Vec<Option<usize>> = Vec::new();
    for (at, row) in sheet.rows.iter().enumerate().take_while(|_| !sheet.pictures.is_empty()) {
        first_rows.resize(first_rows.len().max(row.cells.len()), None);
        for column in row.filled() {
            first_rows[column].get_or_insert(at);
        }
    }
    for ((row, column), picture) in std::mem::take(&mut sheet.pictures) {
        let first = first_rows.get(column).copied().flatten();
        let Some(at) = sheet.index_of(row).filter(|&at| first.is_some_and(|first| first < at)) else { continue };
        match sheet.rows[at].cell(column) {
            Field::Blank | Field::Broken { .. } if are_taken_out => {
                sheet.replace(at, column, Field::text(&picture.name))?;
                sheet.pictures.insert((row, column), picture);
            }
            Field::Broken { .. } => sheet.replace(at, column, picture_in_cell())?,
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
