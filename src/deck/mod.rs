//! Turns `deck.toml`, tables and deals into rows. Later stages treat all rows alike, wherever they came from.

pub mod component;
pub mod deal;
pub mod facts;
pub mod field;
pub mod ids;
pub mod list;
pub mod lookup;
pub mod phrase;
pub mod row;
pub mod settings;
pub mod table;
pub mod volume;
pub mod words;
