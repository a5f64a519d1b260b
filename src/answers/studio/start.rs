//! New projects, from the files that a designer has chosen.

use serde::Serialize;

use super::canvas::thumbnail;
use super::changing::{job_settings, open_side};
use super::state::Attached;
use crate::answers::reply::attach;
use crate::answers::settings::Settings;
use crate::api::{DealOptions, Error, Files, NewProject, OpenOptions, Project};
use crate::base::choice::Choice;
use crate::base::files::FileChanges;
use crate::base::problem::Problem;
use crate::draw::render::Renderer;
use crate::edit::{SideOfPiece, Target};
use crate::print::evenly_picked;
use crate::project::starter::{Style, title_of};

/// How many pieces show a style, and the pixels of each one's longer side.
const SAMPLES: usize = 3;
const SAMPLE_PIXELS: f32 = 380.0;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Started {
    /// The title that the name suggests.
    title: String,
    /// What was chosen, and what the designer may want to change.
    notes: Vec<String>,
    /// The styles that give these files another look. There are none for pictures or a whole project.
    styles: Vec<String>,
}

pub fn attach_all(files: &mut FileChanges, project: Files) {
    files.extend(project.memory.files.into_iter().map(|(path, bytes)| (path, Some(bytes))));
}

/// `language` is the browser's, as a hint for a table that is not Unicode.
fn new_project(chosen: &Attached, name: &str, language: &str, style: Option<&str>) -> Result<NewProject, Error> {
    // A name that comes with a style has been typed, and any other is a file's.
    let title = if style.is_some() { name.into() } else { title_of(name) };
    let style = style.map_or(Ok(Style::default()), Style::parse).map_err(|why| Error::of(Problem::bug(why)))?;
    let mut files = Files::new();
    chosen.iter().try_for_each(|(path, bytes)| files.put(path, bytes.clone())).map_err(Error::of)?;
    files.start_styled_project(&title, Some(language), style)
}

/// Attaches the project's files.
pub fn start(
    chosen: &Attached,
    name: &str,
    language: &str,
    style: Option<&str>,
    files: &mut FileChanges,
) -> Result<Started, Error> {
    let started = new_project(chosen, name, language, style)?;
    // Styles are offered only if another one would give other files.
    let differs = |other: NewProject| other.files != started.files;
    let has_styles =
        style.is_none() && new_project(chosen, &title_of(name), language, Some(Style::Bold.name())).is_ok_and(differs);
    attach_all(files, started.files);
    let styles = Style::ALL.iter().filter(|_| has_styles).map(|(_, name, _)| name.to_string());
    Ok(Started { title: title_of(name), notes: started.notes, styles: styles.collect() })
}

/// Attaches PNGs of a few pieces, of the project that these files give.
pub fn samples(
    chosen: &Attached,
    name: &str,
    language: &str,
    style: Option<&str>,
    files: &mut FileChanges,
) -> Result<(), Error> {
    let project =
        Project::from_files(&new_project(chosen, name, language, style)?.files, &OpenOptions::new().draft(true))?;
    let deck = project.deal(&DealOptions::new())?;
    let renderer = Renderer::default();
    let job = job_settings(&deck, &Settings::default())?;
    let pieces = Vec::from_iter(deck.components()[0].cards.clone());
    for (number, piece) in evenly_picked(&pieces, SAMPLES).into_iter().enumerate() {
        let side = open_side(&deck, Target { piece, side: SideOfPiece::Front }, job)?;
        attach(files, format!("{number}.png"), thumbnail(side, SAMPLE_PIXELS, &renderer)?);
    }
    Ok(())
}
