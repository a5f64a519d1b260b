//! The project as last saved, which every open page follows.

use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use crate::base::lock::lock;
use crate::base::problem::Problem;
use crate::deck::row::Set;
use crate::layout::JobSettings;
use crate::project::{DesignedProject, Edition, ProjectFiles, Selection, Thoroughness};

#[derive(Clone, Default)]
pub struct Snapshot {
    pub version: u64,
    /// The last project that loaded, and whose cards could be laid out.
    pub designed: Option<Arc<DesignedProject>>,
    /// Why the last save did not.
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

pub struct Preview {
    files: ProjectFiles,
    /// As the command line asked.
    pub selection: Selection,
    snapshot: Mutex<Snapshot>,
    changed: Condvar,
}

impl Preview {
    pub fn new(files: ProjectFiles, selection: Selection) -> Preview {
        Preview { files, selection, snapshot: Mutex::default(), changed: Condvar::new() }
    }

    /// Loads the project again, wakes the pages that wait, and returns what is wrong.
    pub fn reload(&self) -> Vec<Problem> {
        let loaded = DesignedProject::load(&self.files, Some(true)).and_then(|designed| {
            let every_set = Selection { sets: Some(Set::ALL.into()), ..self.selection.clone() };
            let warnings =
                Edition::new(&designed, &every_set)?.check(draft_settings(&designed, None), Thoroughness::Layouts)?;
            Ok((designed, warnings))
        });
        let mut snapshot = lock(&self.snapshot);
        snapshot.version += 1;
        self.changed.notify_all();
        match loaded {
            Ok((designed, warnings)) => {
                (snapshot.designed, snapshot.errors, snapshot.warnings) =
                    (Some(Arc::new(designed)), Vec::new(), warnings);
                snapshot.warnings.clone()
            }
            Err(error) => {
                snapshot.errors = error.problems().to_vec();
                snapshot.errors.clone()
            }
        }
    }

    /// The project, once it is no longer at version `seen`, or after `patience`.
    pub fn after(&self, seen: Option<u64>, patience: Duration) -> Snapshot {
        let waited =
            self.changed.wait_timeout_while(lock(&self.snapshot), patience, |snapshot| Some(snapshot.version) == seen);
        waited.unwrap_or_else(|poisoned| poisoned.into_inner()).0.clone()
    }
}

/// The preview always draws a draft, at the deck's own size. `ink_friendly` is `None` for the project's default.
pub fn draft_settings(designed: &DesignedProject, ink_friendly: Option<bool>) -> JobSettings {
    let ink_friendly = ink_friendly.or(designed.project.print.ink_friendly) == Some(true);
    JobSettings { ink_friendly, draft: true, ..JobSettings::new(designed.design.size) }
}
