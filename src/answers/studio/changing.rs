//! Makes an edit, or refuses it whole. No gesture may leave a project that does not open.

use std::collections::HashSet;
use std::sync::Arc;

use super::state::{Attached, OpenProject, has_text_extension};
use crate::answers::settings::Settings;
use crate::api::{Deck, Error};
use crate::base::files::{FileChanges, Memory};
use crate::base::folder::Folder;
use crate::base::message::message;
use crate::base::problem::{self as engine, Problem};
use crate::base::{input, limits};
use crate::draw::art::{Pictures, has_picture_extension, has_unsupported_extension};
use crate::edit::{Draft, Edit, OpenSide, Outcome, SideOfPiece, Target};
use crate::layout::JobSettings;

pub fn job_settings(deck: &Deck, settings: &Settings) -> Result<JobSettings, Error> {
    Ok(deck.setup.settings(&settings.print_options(deck).0)?.job)
}

pub fn open_side<'a>(deck: &'a Deck, target: Target, job: JobSettings) -> Result<OpenSide<'a>, Error> {
    OpenSide::new(&deck.deal, target, job).map_err(Error::of)
}

/// The changes that an edit would make.
pub fn changes_of(side: &OpenSide, edit: &Edit, attached: &Attached) -> Result<(FileChanges, Outcome), Error> {
    let mut draft = Draft::new(&side.deal.designed.project.folder);
    let outcome = edit.apply(side, &mut draft, attached).map_err(Error::of)?;
    Ok((draft.changes, outcome))
}

/// Makes an edit, and returns the changed files. An edit that brings a new error is taken back.
pub fn apply(
    project: &OpenProject,
    settings: &Settings,
    target: Target,
    edit: &Edit,
    attached: &Attached,
) -> Result<(FileChanges, Outcome), Error> {
    validate_uploads(attached)?;
    let before = project.session.deck(settings)?;
    let job = job_settings(&before, settings)?;
    let side = open_side(&before, target, job)?;
    let (changes, outcome) = changes_of(&side, edit, attached)?;
    if changes.is_empty() {
        return Ok((changes, outcome));
    }
    let undo = project.change(&changes)?;
    let checked = project.session.deck(settings).and_then(|after| refuse_new_errors(&side, &after, job));
    if let Err(error) = checked {
        project.change(&undo)?;
        return Err(in_plain_words(edit, error));
    }
    Ok((changes, outcome))
}

/// Removing a column that a layout uses gives an error about the layout. This rewords it to be about the column.
fn in_plain_words(edit: &Edit, error: Error) -> Error {
    if matches!(edit, Edit::Table { .. }) && error.problems().iter().any(|problem| problem.code() == "unknown-field") {
        let message = message!("column-in-use", "the design still uses this column");
        return Error::of(Problem::new(message, "remove or untie what shows it first"));
    }
    error
}

/// Fails if the open side has an error after an edit that it did not have before.
fn refuse_new_errors(before: &OpenSide, after: &Deck, job: JobSettings) -> Result<(), Error> {
    let is_piece_left = before.target.piece < after.deal.dealt.rows.len();
    let target = if is_piece_left { before.target } else { Target { piece: 0, side: SideOfPiece::Front } };
    // An edit may take away the very side that it was made on.
    let Ok(side) = open_side(after, target, job) else { return Ok(()) };
    let known: HashSet<&str> = before.problems.iter().map(|problem| problem.code).collect();
    let new: Vec<Problem> =
        side.problems.into_iter().filter(|problem| problem.is_error() && !known.contains(problem.code)).collect();
    if new.is_empty() { Ok(()) } else { Err(Error::of(engine::Error::Input(new))) }
}

/// Refuses a file that is not what its name says, before it can replace a good one.
pub fn validate_uploads(files: &Attached) -> Result<(), Error> {
    for (path, bytes) in files {
        let name = path.rsplit('/').next().unwrap_or(path);
        if has_picture_extension(name) || has_unsupported_extension(name) {
            let folder =
                Folder::new(Arc::new(Memory { files: [(name.into(), bytes.clone())].into(), ..Memory::default() }));
            let pictures = Pictures::new(folder);
            // A `#` would name a part of the picture.
            if !name.contains(['#', ':']) {
                pictures.get(name, false).map_err(Error::of)?;
            }
            if let Some(problem) = pictures.decoding_problems().into_iter().next() {
                return Err(Error::of(problem));
            }
        } else if has_text_extension(name) {
            let start = &bytes[..bytes.len().min(limits::MB as usize)];
            if input::decode(start).text.contains('\0') {
                let message = message!("not-a-text-file", "{file} must be a text, and this file is none", file = path);
                return Err(Error::of(Problem::new(message, "choose a file of the same kind")));
            }
        }
    }
    Ok(())
}
