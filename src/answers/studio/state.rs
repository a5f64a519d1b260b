//! The project that is open in the page.

use std::sync::Arc;

use crate::answers::session::Session;
use crate::answers::settings::Settings;
use crate::api::{Deck, Error, Presets};
use crate::base::files::Bytes;
use crate::edit::{FileChanges, Workspace};
use crate::layout::LAYOUTS_FOLDER;
use crate::project::ProjectFiles;

/// Files that came with a question, by their names, in the order chosen.
pub type Attached = [(String, Bytes)];

pub struct OpenProject {
    pub workspace: Arc<Workspace>,
    pub session: Session,
}

impl OpenProject {
    /// Without files, it is the built-in game. `revision` tells its pictures from those of an earlier project.
    pub fn new(files: &FileChanges, revision: u64) -> Result<OpenProject, Error> {
        let workspace = Arc::new(Workspace::default());
        workspace.change(files).map_err(Error::of)?;
        let source = if files.is_empty() { ProjectFiles::built_in() } else { ProjectFiles::new(workspace.clone()) };
        Ok(OpenProject { workspace, session: Session::new(source, Presets::default(), revision) })
    }

    /// Returns the changes that undo these.
    pub fn change(&self, changes: &FileChanges) -> Result<FileChanges, Error> {
        let undo = self.workspace.change(changes).map_err(Error::of)?;
        if is_of_layouts(changes, &undo) {
            self.session.forget_layouts();
        } else {
            self.session.forget();
        }
        Ok(undo)
    }

    /// Does some work on the deck that these changes would give, and then takes them back.
    pub fn with_changes<T>(
        &self,
        changes: &FileChanges,
        settings: &Settings,
        work: impl FnOnce(&Deck) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let undo = self.workspace.change(changes).map_err(Error::of)?;
        let result = self.session.trial_deck(settings, is_of_layouts(changes, &undo)).and_then(|deck| work(&deck));
        self.workspace.change(&undo).map_err(Error::of)?;
        result
    }
}

/// Whether only layouts change, and no file comes or goes.
fn is_of_layouts(changes: &FileChanges, undo: &FileChanges) -> bool {
    let is_layout = |path: &str| {
        path.strip_prefix(LAYOUTS_FOLDER).is_some_and(|name| name.starts_with('/') && name.ends_with(".toml"))
    };
    changes.iter().chain(undo).all(|(path, bytes)| is_layout(path) && bytes.is_some())
}

impl Drop for OpenProject {
    fn drop(&mut self) {
        self.workspace.clear();
    }
}
