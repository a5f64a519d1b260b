//! The project as last saved, which every open page follows.

use std::sync::{Condvar, Mutex};
use std::time::Duration;

use crate::answers::{Session, Settings};
use crate::api::Presets;
use crate::base::lock::lock;
use crate::cli::deck_flags::random_seed;
use crate::cli::terminal;
use crate::project::ProjectFiles;

/// How long a page's question about changes is held open.
const LONG_POLL_TIMEOUT: Duration = Duration::from_secs(20);

pub struct Preview {
    pub session: Session,
    /// A random id that tells this run from an earlier one that a page may have known.
    pub run: u64,
    version: Mutex<u64>,
    changed: Condvar,
}

impl Preview {
    pub fn new(files: ProjectFiles, presets: Presets) -> Preview {
        let run = random_seed();
        let session = Session::new(files, presets, run);
        Preview { session, run, version: Mutex::default(), changed: Condvar::new() }
    }

    /// Wakes the pages that wait, and shows what is wrong with the project now.
    pub fn reload(&self) {
        // Freeing the old state takes a while, so it is dropped last.
        let _old_state = self.session.forget();
        *lock(&self.version) += 1;
        self.changed.notify_all();
        let view = self.session.view(&Settings::default());
        match (view.error, view.gallery) {
            (Some(error), _) => terminal::message(error.to_string()),
            (None, gallery) => terminal::warn(gallery.map(|gallery| gallery.warnings.clone()).unwrap_or_default()),
        }
    }

    /// Returns the project's version, which each save raises. While that equals `seen`, it waits, up to a timeout.
    pub fn version_after(&self, seen: Option<u64>) -> u64 {
        let waited =
            self.changed.wait_timeout_while(lock(&self.version), LONG_POLL_TIMEOUT, |version| Some(*version) == seen);
        *waited.unwrap_or_else(|poisoned| poisoned.into_inner()).0
    }
}
