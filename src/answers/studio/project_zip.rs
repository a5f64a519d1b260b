//! The project as a zip, for the command line or for a page that players get.

use serde_json::Value;

use super::pruning::pruned;
use super::state::OpenProject;
use crate::answers::reply::attach;
use crate::answers::settings::Settings;
use crate::api::{Deck, Error, Project, Sets};
use crate::base::files::FileChanges;
use crate::draw::lengths::{A4, LETTER};
use crate::edit::{Draft, copy_workbooks, set_deck_key};

/// These settings suit one printer, so players choose their own.
const PRINTER_SETTINGS: [&str; 3] = ["paper", "back-offset", "flip"];

/// A print setting as `deck.toml` writes it.
fn print_value(key: &str, text: String) -> Value {
    let is_bare_length = key != "paper"
        && text.ends_with(|last: char| last.is_ascii_digit())
        && text.starts_with(|first: char| !first.is_alphabetic());
    match (key, text.parse::<u32>()) {
        ("landscape" | "ink-friendly" | "compact" | "rules" | "box", _) => matches!(text.as_str(), "true" | "1").into(),
        ("max-size", _) => text.into(),
        (_, Ok(number)) => number.into(),
        // The page takes a length without a unit as millimeters.
        _ if is_bare_length => format!("{text}mm").into(),
        _ => text.into(),
    }
}

/// The keys of `deck.toml` that make the command line deal and print as these settings do.
fn deck_keys(deck: &Deck, settings: &Settings, is_for_players: bool) -> Vec<(Vec<&'static str>, Value)> {
    let project = Project(deck.setup.clone());
    let mut keys = Vec::new();
    // A switch that is off is removed from the file.
    let switch = |is_on: bool| if is_on { Value::Bool(true) } else { Value::Null };
    if let Ok(Some(seed)) = settings.seed() {
        keys.push((vec!["seed"], seed.into()));
    }
    if let Some(is_even) = settings.is_even(&project) {
        keys.push((vec!["even"], switch(is_even)));
    }
    if let Some(sets) = settings.sets() {
        keys.push((vec!["expansion"], switch(sets != Sets::Base)));
    }
    for (key, text) in
        settings.print_texts().flatten().filter(|(key, _)| !is_for_players || !PRINTER_SETTINGS.contains(key))
    {
        keys.push((vec!["print", key], print_value(key, text)));
    }
    if is_for_players {
        // The page picks A4 or Letter by each player's country, and an offset suits only the designer's printer.
        let written = &deck.deal.designed.project.print;
        if written.paper.is_some_and(|paper| paper == A4 || paper == LETTER) {
            keys.push((vec!["print", "paper"], Value::Null));
        }
        if written.back_offset.is_some() {
            keys.push((vec!["print", "back-offset"], Value::Null));
        }
    }
    keys
}

/// Attaches a zip of the project, with the chosen settings in its `deck.toml`.
/// Players get CSV copies in place of workbooks, whose other sheets may be private.
pub fn zip(
    project: &OpenProject,
    settings: &Settings,
    is_for_players: bool,
    files: &mut FileChanges,
) -> Result<(), Error> {
    let mut project_files = project.workspace.files();
    let deck = match project.session.deck(&settings.without_selection()) {
        Ok(deck) => deck,
        // A designer must be able to take a broken project away.
        Err(_) if !is_for_players => {
            attach(files, "project.zip", project_files.to_zip());
            return Ok(());
        }
        Err(error) => return Err(error),
    };
    let source = &deck.deal.designed.project;
    let mut draft = Draft::new(&source.folder);
    let can_be_edited = source.settings.format > 1;
    if is_for_players && can_be_edited {
        copy_workbooks(&deck.deal, &mut draft, None).map_err(Error::of)?;
    }
    for (path, value) in deck_keys(&deck, settings, is_for_players) {
        set_deck_key(&mut draft, &path, &value).map_err(Error::of)?;
    }
    draft.write_to(&mut project_files).map_err(Error::of)?;
    if is_for_players {
        project_files = pruned(project_files)?;
    }
    attach(files, format!("{}.zip", deck.file_stem()), project_files.to_zip());
    Ok(())
}
