//! The project that is open in the page.

use std::sync::{Arc, Mutex};

use crate::answers::session::Session;
use crate::answers::settings::Settings;
use crate::api::{Deck, Error, Presets};
use crate::base::files::{Bytes, FileChanges};
use crate::base::folder::stem_and_extension;
use crate::base::lock::lock;
use crate::edit::Workspace;
use crate::layout::LAYOUTS_FOLDER;
use crate::project::{ChangeScope, ProjectFiles};

/// The extensions of templates, tables and rulebooks. No picture, font or icon pack has one of them.
const TEXT_EXTENSIONS: [&str; 5] = ["toml", "csv", "tsv", "md", "txt"];

/// Files that came with a question, by their names, in the order chosen.
pub type Attached = [(String, Bytes)];

pub struct OpenProject {
    pub workspace: Arc<Workspace>,
    pub session: Session,
    /// Freeing a large deck takes a while, so that of the last trial waits here until its answer has been sent.
    spent_deck: Mutex<Option<Arc<Deck>>>,
}

impl OpenProject {
    /// Opens these files, or the built-in game if there are none. `revision` tells its pictures from those of an earlier project.
    pub fn new(files: &FileChanges, revision: u64) -> Result<OpenProject, Error> {
        let workspace = Arc::new(Workspace::default());
        workspace.change(files).map_err(Error::of)?;
        let source = if files.is_empty() { ProjectFiles::built_in() } else { ProjectFiles::new(workspace.clone()) };
        let session = Session::new(source, Presets::default(), revision);
        Ok(OpenProject { workspace, session, spent_deck: Mutex::default() })
    }

    /// Makes the changes, and returns those that undo them.
    pub fn change(&self, changes: &FileChanges) -> Result<FileChanges, Error> {
        let undo = self.workspace.change(changes).map_err(Error::of)?;
        self.session.forget_within(scope_of(changes, &undo));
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
        let result = self
            .session
            .trial_deck(settings, scope_of(changes, &undo))
            .and_then(|deck| work(lock(&self.spent_deck).insert(deck)));
        self.workspace.change(&undo).map_err(Error::of)?;
        result
    }

    pub fn free_spent_deck(&self) {
        *lock(&self.spent_deck) = None;
    }
}

pub fn has_text_extension(path: &str) -> bool {
    TEXT_EXTENSIONS.contains(&stem_and_extension(path).1.to_lowercase().as_str())
}

fn is_layout(path: &str) -> bool {
    path.strip_prefix(LAYOUTS_FOLDER).is_some_and(|name| name.starts_with('/') && name.ends_with(".toml"))
}

/// `undo` has `None` for each file that the changes add.
fn scope_of(changes: &FileChanges, undo: &FileChanges) -> ChangeScope {
    let adds_or_removes_files = changes.values().chain(undo.values()).any(Option::is_none);
    if adds_or_removes_files {
        ChangeScope::Anything
    } else if changes.keys().all(|path| is_layout(path)) {
        ChangeScope::Layouts
    } else if changes.keys().all(|path| has_text_extension(path)) {
        ChangeScope::Texts
    } else {
        ChangeScope::Anything
    }
}

/// The workspace's caches refer back to it, so it is never freed unless they are cleared.
impl Drop for OpenProject {
    fn drop(&mut self) {
        self.workspace.clear();
    }
}
