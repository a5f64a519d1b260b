//! Card tables, as spreadsheets save them: CSV, TSV, xlsx, xls and ods.

mod cell;
mod csv_file;
mod encoding;
mod excel;
mod file;
mod header;
mod ods;
mod rows;
mod sheet;

pub use cell::whole_number;
pub use csv_file::write_csv;
pub use encoding::parse_encoding;
pub use file::TableFile;
pub use header::{Column, Headed, Header};
pub use rows::{COPIES_FIELDS, NamedTable, TableRows, sheet_of};
pub use sheet::{Sheet, SheetRow, column_letters};
