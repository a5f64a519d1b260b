//! A new project in memory, before it is written anywhere.

use crate::base::files::{Bytes, Memory};
use crate::base::folder::{Folder, SCHEMAS_FOLDER};
use crate::base::input::composed;
use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::toml_text::toml_string;
use crate::deck::settings::FORMAT;
use crate::layout::LAYOUTS_FOLDER;

pub enum Contents {
    Text(String),
    /// A font, or a picture out of a workbook.
    Binary(Bytes),
    /// A file of the source, by its path there.
    Copy(String),
}

/// The files of a new project, with notes for its designer.
pub struct Starter {
    /// Where the files to copy are.
    pub source: Folder,
    pub files: Vec<(String, Contents)>,
    /// What was chosen, and what the designer may want to change.
    pub notes: Vec<String>,
    /// The number of pieces, with their copies.
    pub cards: usize,
}

impl Starter {
    pub fn new(source: Folder) -> Starter {
        let schemas = Memory::built_in().files.into_iter().filter(|(path, _)| path.starts_with(SCHEMAS_FOLDER));
        let files = schemas.map(|(path, json)| (path, Contents::Text(String::from_utf8_lossy(&json).into()))).collect();
        Starter { source, files, notes: Vec::new(), cards: 0 }
    }

    pub fn write(&mut self, path: &str, text: String) {
        self.put(path.into(), Contents::Text(text));
    }

    /// Adds a file, and replaces any file at that path.
    pub fn put(&mut self, path: String, contents: Contents) {
        self.files.retain(|(known, _)| *known != path);
        self.files.push((path, contents));
    }

    pub fn write_layout(&mut self, name: &str, text: String) {
        self.write(&format!("{LAYOUTS_FOLDER}/{name}.toml"), format!("#:schema ../schemas/layout.json\n\n{text}"));
    }

    /// Adds a copy of the source's file at `from`.
    pub fn copy(&mut self, path: String, from: String) {
        self.files.push((path, Contents::Copy(from)));
    }

    pub fn bytes(&self, contents: &Contents) -> Result<Bytes, Problem> {
        match contents {
            Contents::Text(text) => Ok(text.clone().into_bytes().into()),
            Contents::Binary(bytes) => Ok(bytes.clone()),
            Contents::Copy(from) => self.source.bytes(from, limits::ART_FILE_MB),
        }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}

/// Returns the first lines of a new `deck.toml`.
pub fn deck_file_head(title: &str) -> String {
    format!(
        "#:schema schemas/deck.json\n\n\
         # This deck. `smackshapes preview` shows its cards as you save, and `smackshapes generate` prints them.\n\
         format = {FORMAT}\n\
         title = {}\n",
        toml_string(title)
    )
}

/// The end of a new `deck.toml`.
pub const PRINT_DEFAULTS: &str = "
# Defaults for the print flags. A draft marks a missing picture or an overflow on its card, and goes on.
[print]
compact = true
draft = true
";

/// Turns a folder's or a file's name into a title: `goblin-market` becomes `Goblin Market`.
pub fn title_of(name: &str) -> String {
    let capitalized =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>();
    composed(name).split(['-', '_', ' ']).filter(|word| !word.is_empty()).map(capitalized).collect::<Vec<_>>().join(" ")
}
