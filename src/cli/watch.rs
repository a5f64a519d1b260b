//! Waits for a project's files to be saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::disk;
use crate::base::problem::Problem;

/// One save is several events. It is over when they pause for this long.
const QUIET: Duration = Duration::from_millis(15);
const LONGEST_SAVE: Duration = Duration::from_millis(500);

pub struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// The project's `art/` and `templates/`.
    folders: Vec<PathBuf>,
    /// Every other file that has been read, such as a table.
    files: HashSet<PathBuf>,
    /// The folders that hold those.
    parents: HashSet<PathBuf>,
    /// A file that changed after this may have been read too early.
    last_woken: SystemTime,
}

fn real(folder: &Path) -> Option<PathBuf> {
    Path::new(".").join(folder).canonicalize().ok()
}

impl Watch {
    /// Folders are watched, not files, because many editors save by renaming a new file over the old.
    pub fn new(root: Option<&Path>) -> Result<Watch, Problem> {
        let failed = |error| {
            Problem::new(
                format!("cannot watch for changes: {error}"),
                "close other programs that watch files, and try again",
            )
        };
        let ((sender, events), root) = (channel(), root.and_then(real));
        let mut watcher = notify::recommended_watcher(sender).map_err(failed)?;
        root.iter().try_for_each(|root| watcher.watch(root, RecursiveMode::NonRecursive)).map_err(failed)?;
        let folders = root.iter().flat_map(|root| ["art", "templates"].map(|name| root.join(name))).collect();
        let mut watch = Watch {
            watcher,
            events,
            folders,
            files: HashSet::new(),
            parents: root.into_iter().collect(),
            last_woken: SystemTime::now(),
        };
        watch.follow_folders();
        Ok(watch)
    }

    fn follow_folders(&mut self) {
        for folder in &self.folders {
            // A folder that is missing now is followed once it appears.
            let _ = self.watcher.watch(folder, RecursiveMode::Recursive);
        }
    }

    /// Follows the files that have been read since the last time, and says whether one was
    /// saved before it could be followed.
    fn follow_inputs(&mut self) -> bool {
        let inputs = disk::inputs();
        let names = inputs.iter().flat_map(|path| {
            [path.parent().and_then(real).zip(path.file_name()).map(|(folder, name)| folder.join(name)), real(path)]
        });
        let mut is_stale = false;
        for file in names.flatten().filter(|file| !self.folders.iter().any(|folder| file.starts_with(folder))) {
            if let Some(parent) = file.parent().filter(|parent| self.parents.insert(parent.into())) {
                let _ = self.watcher.watch(parent, RecursiveMode::NonRecursive);
            }
            let is_newer = file.metadata().and_then(|file| file.modified()).is_ok_and(|saved| saved > self.last_woken);
            is_stale |= self.files.insert(file) && is_newer;
        }
        is_stale
    }

    /// Returns after the next save. Changes to `own_output` are not saves.
    pub fn wait(&mut self, own_output: Option<&Path>) {
        let (mut began, mut is_replaced) = (self.follow_inputs().then(Instant::now), false);
        loop {
            let event = match began {
                None => self.events.recv().ok(),
                Some(began) if began.elapsed() > LONGEST_SAVE => None,
                Some(_) => self.events.recv_timeout(QUIET).ok(),
            };
            let Some(event) = event else { break };
            // Our own reading causes events too.
            let is_read = |event: &Event| matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
            let Some(event) = event.ok().filter(|event| !is_read(event)) else { continue };
            is_replaced |= event.paths.iter().any(|path| self.folders.contains(path));
            if event.need_rescan() || event.paths.iter().any(|path| self.matters(path, own_output)) {
                began.get_or_insert_with(Instant::now);
            }
        }
        self.last_woken = SystemTime::now();
        if is_replaced {
            self.follow_folders();
        }
    }

    fn matters(&self, path: &Path, own_output: Option<&Path>) -> bool {
        let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        let is_own = own_output.is_some_and(|output| output.file_name() == path.file_name());
        self.files.contains(path) || !is_hidden && !is_own && self.folders.iter().any(|folder| path.starts_with(folder))
    }
}
