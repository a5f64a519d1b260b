//! Leaves out of a project all that its pieces and its rulebook do not use, since that may be private.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use crate::answers::settings::Settings;
use crate::api::{Deck, Drawing, Error, Files, OpenOptions, Presets, PrintOptions, Project};
use crate::base::files::{self as engine, Bytes, Memory};
use crate::base::input::decode;
use crate::base::lock::lock;
use crate::base::problem::Problem;
use crate::deck::field::field_name;
use crate::deck::ids::NAME_FIELDS;
use crate::draw::art::has_picture_extension;
use crate::edit::{Draft, TableEditor};
use crate::layout::FONTS_FOLDER;
use crate::project::ProjectFiles;

/// A project's files, with a record of those that have been read.
struct RecordedFiles {
    memory: Memory,
    read: Mutex<HashSet<String>>,
}

impl engine::Files for RecordedFiles {
    fn display(&self, path: &str) -> String {
        path.into()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.memory.list(folder)
    }

    fn read(&self, path: &str, limit_mb: u64) -> Result<Bytes, Problem> {
        lock(&self.read).insert(path.into());
        self.memory.read(path, limit_mb)
    }
}

fn whole_game(files: Arc<dyn engine::Files>, language: Option<String>) -> Result<(Project, Deck), Error> {
    let files = ProjectFiles { language, ..ProjectFiles::new(files) };
    let project = Project::with_presets(files, &OpenOptions::new().draft(true), Presets::default())?;
    let deck = project.deal(&Settings::default().of_editor().deal_options(&project))?;
    Ok((project, deck))
}

/// What a deck prints, in color and with little ink.
#[derive(PartialEq)]
struct Looks {
    fingerprints: Vec<u64>,
    /// Each piece's copies, and whether it is in the expansion.
    counts: Vec<(usize, bool)>,
}

fn looks(deck: &Deck) -> Result<Looks, Error> {
    let mut fingerprints = Vec::new();
    for saves_ink in [false, true] {
        fingerprints
            .extend(deck.draw_all(&PrintOptions::new().ink_friendly(saves_ink))?.all.iter().map(Drawing::fingerprint));
    }
    Ok(Looks { fingerprints, counts: deck.cards().iter().map(|card| (card.copies, card.is_expansion)).collect() })
}

pub fn pruned(files: Files) -> Result<Files, Error> {
    without_unused_columns(without_unread_files(files)?)
}

fn without_unread_files(mut files: Files) -> Result<Files, Error> {
    let recorded = Arc::new(RecordedFiles { memory: files.memory.clone(), read: Mutex::default() });
    let (project, deck) = whole_game(recorded.clone(), None)?;
    // Drawing every piece, in every language, reads each file that the game uses.
    looks(&deck)?;
    for language in project.languages() {
        looks(&whole_game(recorded.clone(), Some(language))?.1)?;
    }
    let is_kept = |path: &str| {
        let is_license = ["license", "licence", "credits", "ofl"].iter().any(|word| path.to_lowercase().contains(word));
        // Another seed may show pictures that this one does not.
        let may_be_dealt = project.is_seeded() && has_picture_extension(path) && !path.starts_with("art/sources/");
        lock(&recorded.read).contains(path) || path.starts_with(FONTS_FOLDER) || is_license || may_be_dealt
    };
    for path in recorded.memory.files.keys().filter(|path| !is_kept(path)) {
        files.remove(path);
    }
    Ok(files)
}

/// A column stays if a template or the rulebook has its name. If the game would still look different, all stay.
fn without_unused_columns(files: Files) -> Result<Files, Error> {
    let (_, deck) = whole_game(files.shared(), None)?;
    let texts =
        files.iter().filter(|(path, _)| path.ends_with(".toml") || path.ends_with(".md")).map(|(path, bytes)| {
            let is_comment = |line: &str| path.ends_with(".toml") && line.trim_start().starts_with('#');
            field_name(&Vec::from_iter(decode(bytes).text.lines().filter(|line| !is_comment(line))).join(" "))
        });
    let mentioned = Vec::from_iter(texts).join(" ");
    let is_kept =
        |field: &str| mentioned.contains(field) || NAME_FIELDS.contains(&field) || ["id", "set"].contains(&field);
    let source = &deck.deal.designed.project;
    let mut draft = Draft::new(&source.folder);
    let mut seen = HashSet::new();
    for component in 0..source.components.len() {
        for (place, file) in source.tables_of(component).iter().enumerate() {
            if !seen.insert(&file.path) {
                continue;
            }
            // Only a project of format 1 still has tables that cannot be edited.
            let Ok(mut table) = TableEditor::open(&deck.deal, &draft, component, place) else { continue };
            table.keep_columns(is_kept);
            table.save(&mut draft).map_err(Error::of)?;
        }
    }
    let mut slim = files.clone();
    draft.write_to(&mut slim).map_err(Error::of)?;
    let slim_looks = whole_game(slim.shared(), None).and_then(|(_, slim_deck)| looks(&slim_deck)).ok();
    Ok(if slim_looks == Some(looks(&deck)?) { slim } else { files })
}
