//! Waits for a project's files to be saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::base::problem::Problem;

/// One save is several events. It is over when they pause for this long.
const QUIET: Duration = Duration::from_millis(15);
const LONGEST_SAVE: Duration = Duration::from_millis(500);

pub struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    folders: Vec<PathBuf>,
    table: Option<PathBuf>,
}

impl Watch {
    /// `None` if the deck comes from no file. Folders are watched, not files, because many
    /// editors save by renaming a new file over the old.
    pub fn new(root: Option<&Path>, table: Option<&Path>) -> Result<Option<Watch>, Problem> {
        let real = |folder: &Path| Path::new(".").join(folder).canonicalize().ok();
        let root = root.and_then(real);
        let table = table.and_then(|table| Some(real(table.parent()?)?.join(table.file_name()?)));
        if root.is_none() && table.is_none() {
            return Ok(None);
        }
        let failed = |error| {
            Problem::new(
                format!("cannot watch for changes: {error}"),
                "close other programs that watch files, and try again",
            )
        };
        let (sender, events) = channel();
        let mut watcher = notify::recommended_watcher(sender).map_err(failed)?;
        for parent in root.as_deref().into_iter().chain(table.as_deref().and_then(Path::parent)) {
            watcher.watch(parent, RecursiveMode::NonRecursive).map_err(failed)?;
        }
        let folders = root.iter().flat_map(|root| ["art", "templates"].map(|name| root.join(name))).collect();
        let mut watch = Watch { watcher, events, folders, table };
        watch.follow_folders();
        Ok(Some(watch))
    }

    fn follow_folders(&mut self) {
        for folder in &self.folders {
            // A folder that is missing now is followed once it appears.
            let _ = self.watcher.watch(folder, RecursiveMode::Recursive);
        }
    }

    /// Returns after the next save. Changes to `own_output` are not saves.
    pub fn wait(&mut self, own_output: Option<&Path>) {
        let (mut began, mut is_replaced) = (None::<Instant>, false);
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
        if is_replaced {
            self.follow_folders();
        }
    }

    fn matters(&self, path: &Path, own_output: Option<&Path>) -> bool {
        let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        let is_own = own_output.is_some_and(|output| output.file_name() == path.file_name());
        self.table.as_deref() == Some(path)
            || !is_hidden && !is_own && self.folders.iter().any(|folder| path.starts_with(folder))
    }
}
