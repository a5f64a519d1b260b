//! A page on this computer that shows the deck, and follows the project's files.

mod gallery;
mod server;

use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

pub use server::Server;

use crate::base::lock::lock;
use crate::base::problem::Problem;
use crate::draw::units::POKER;
use crate::print::DEFAULT_DPI;
use crate::project::request::{DeckRequest, Studio};

/// The project as last saved.
#[derive(Clone, Default)]
struct Snapshot {
    version: u64,
    /// The last project that loaded.
    studio: Option<Arc<Studio>>,
    /// Why the last save did not load.
    errors: Vec<Problem>,
}

pub struct Preview {
    request: DeckRequest,
    snapshot: Mutex<Snapshot>,
    changed: Condvar,
}

impl Preview {
    pub fn new(request: DeckRequest) -> Preview {
        Preview { request, snapshot: Mutex::default(), changed: Condvar::new() }
    }

    /// Loads the project again, wakes the pages that wait, and returns what is wrong.
    pub fn reload(&self) -> Vec<Problem> {
        let loaded = self.request.studio(POKER, DEFAULT_DPI);
        let mut snapshot = lock(&self.snapshot);
        snapshot.version += 1;
        snapshot.errors = loaded.as_ref().err().map(|error| error.problems().to_vec()).unwrap_or_default();
        self.changed.notify_all();
        match loaded {
            Ok(studio) => snapshot.studio.insert(Arc::new(studio)).warnings.clone(),
            Err(_) => snapshot.errors.clone(),
        }
    }

    /// The project, once it is no longer at version `seen`, or after `patience`.
    fn after(&self, seen: Option<u64>, patience: Duration) -> Snapshot {
        let waited =
            self.changed.wait_timeout_while(lock(&self.snapshot), patience, |snapshot| Some(snapshot.version) == seen);
        waited.unwrap_or_else(|poisoned| poisoned.into_inner()).0.clone()
    }
}
