//! The game's card table: a deal that a designer can edit in a spreadsheet.

mod action;
mod cards;
mod cells;
mod columns;
mod game_table;
mod write;

pub use game_table::GameTable;
pub use write::write_table;
