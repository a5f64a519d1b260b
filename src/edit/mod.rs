//! The editor's changes to a project's files. Each edit replaces as little text as it can.
//!
//! `command` names the edits. They work on a `draft` of the files, through `toml/` and `csv_text`, which keep
//! every byte that they do not change. `side` and `outline` tell the editor what there is to edit.
//! The edits are tested as the page asks for them, in `answers/studio/tests/`.

mod bases;
mod boxes;
mod command;
mod components;
mod csv_copies;
mod csv_text;
mod draft;
mod elements;
mod numbering;
mod outline;
mod pictures;
mod properties;
mod renaming;
mod side;
mod tables;
mod toml;
mod values;
mod workspace;

pub use command::{Edit, Outcome};
pub use components::set_deck_key;
pub use csv_copies::copy_workbooks;
pub use draft::Draft;
pub use outline::{LayoutOutline, outline};
pub use side::{OpenSide, SideOfPiece, Target};
pub use tables::{TableEditor, TableView, table_views};
pub use workspace::Workspace;
