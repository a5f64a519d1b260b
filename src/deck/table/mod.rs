//! Card tables, as spreadsheets save them: CSV, TSV, xlsx, xls and ods.

mod cell;
mod csv_file;
mod date_names;
mod defaults;
mod encoding;
mod excel;
mod extra_rows;
mod file;
mod formatting;
mod header;
mod number_format;
mod ods;
mod old_encoding;
mod package;
mod pictures;
mod rows;
mod sheet;
mod structure_warnings;
mod thousands;
mod xls_records;
mod xlsx_parts;

pub use cell::whole_number;
pub use csv_file::write_csv;
pub use defaults::{Adoption, HIDDEN_ROWS, PLAIN_CELLS, TRUE_AS_TEXT, TableDefaults};
pub use encoding::parse_encoding;
pub use file::TableFile;
pub use header::{CardGrid, Column, Header};
pub use pictures::PICTURES_FOLDER;
pub use rows::{COPIES_FIELDS, NamedTable, TableRows, quantity_in, sheet_of, with_likeliest_sheet};
pub use sheet::{Sheet, SheetRow, column_letters};
pub use structure_warnings::structure_warnings;
#[cfg(feature = "editor")]
pub use {cell::escape_formula, csv_file::SEPARATORS};
