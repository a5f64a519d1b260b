//! Waits for a project's files to be saved. File system events report most saves at once. Polling finds the
//! rest: on network drives, in WSL, behind links, and after a folder is replaced.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::shipped::{self, FOLDERS};
use crate::disk;

/// One save is several events. It is over when they pause for this long.
const DEBOUNCE: Duration = Duration::from_millis(10);
/// After an event that a file was closed, little can follow, so the wait is shorter.
const DEBOUNCE_AFTER_CLOSE: Duration = Duration::from_millis(2);
/// A stream of events that never pauses counts as one save after this long.
const MAX_SAVE_TIME: Duration = Duration::from_millis(500);
const POLL_INTERVAL: Duration = Duration::from_millis(400);

/// Each file with its modification time and size, or `None` if it is missing.
type Snapshot = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

pub struct Watch {
    /// The project's path as the user named it, which still means the project after its folder is replaced.
    root: Option<PathBuf>,
    working_folder: Option<PathBuf>,
    /// The source of events, or `None` if the system has no watches left.
    watcher: Option<RecommendedWatcher>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    /// The real paths of the project's `art/` and `templates/`.
    folders: Vec<PathBuf>,
    /// The real paths of the files outside those folders that have been read.
    files: BTreeSet<PathBuf>,
    /// The folders that are watched for the sake of `files`.
    parents: BTreeSet<PathBuf>,
    /// The state of the files at the last poll, or at the end of the last wait.
    snapshot: Snapshot,
    /// When the last wait ended.
    last_woken: SystemTime,
}

fn real_path(path: &Path) -> Option<PathBuf> {
    Path::new(".").join(path).canonicalize().ok()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}

fn is_own_output(path: &Path, own_output: Option<&Path>) -> bool {
    own_output.is_some_and(|output| output.file_name() == path.file_name())
}

impl Watch {
    pub fn new(root: Option<PathBuf>) -> Watch {
        let (sender, events) = channel();
        let mut watch = Watch {
            root,
            working_folder: std::env::current_dir().ok(),
            watcher: None,
            sender,
            events,
            folders: Vec::new(),
            files: BTreeSet::new(),
            parents: BTreeSet::new(),
            snapshot: Snapshot::new(),
            last_woken: SystemTime::now(),
        };
        watch.watch_folders();
        watch.snapshot = watch.take_snapshot();
        watch
    }

    /// Starts a new watcher. It watches folders, not files, because many editors save by renaming a new file over
    /// the old one.
    fn watch_folders(&mut self) {
        self.watcher = notify::recommended_watcher(self.sender.clone()).ok();
        self.folders =
            self.root.iter().flat_map(|root| FOLDERS.map(|name| real_path(&root.join(name)))).flatten().collect();
        self.parents.clear();
        if let Some(watcher) = &mut self.watcher {
            // What cannot be watched is still polled.
            for folder in &self.folders {
                let _ = watcher.watch(folder, RecursiveMode::Recursive);
            }
        }
    }

    /// Watches every file that has been read, and the target of each that is a link.
    fn watch_inputs(&mut self) {
        let inputs = disk::inputs();
        let mut real_folders = BTreeMap::new();
        for path in &inputs {
            let folder = path
                .parent()
                .and_then(|folder| real_folders.entry(folder).or_insert_with(|| real_path(folder)).clone());
            let named = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
            let link_target = if path.is_symlink() { real_path(path) } else { None };
            for file in [named, link_target].into_iter().flatten() {
                self.watch_file(file);
            }
        }
    }

    /// Watches a file through its folder, unless the project's own folders cover it.
    fn watch_file(&mut self, file: PathBuf) {
        if self.folders.iter().any(|folder| file.starts_with(folder)) {
            return;
        }
        if let Some(parent) = file.parent() {
            let is_new = self.parents.insert(parent.into());
            if is_new && let Some(watcher) = &mut self.watcher {
                let _ = watcher.watch(parent, RecursiveMode::NonRecursive);
            }
        }
        self.files.insert(file);
    }

    fn take_snapshot(&self) -> Snapshot {
        // A process stays in its old folder when a new one takes that name, so the folder is entered again.
        if let Some(folder) = &self.working_folder {
            let _ = std::env::set_current_dir(folder);
        }
        let files = disk::inputs().into_iter().chain(self.root.iter().flat_map(|root| shipped::paths(root)));
        let stamp = |path: &Path| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        BTreeSet::from_iter(files).into_iter().map(|path| (path.clone(), stamp(&path))).collect()
    }

    /// Takes a new snapshot, and returns whether a file differs from the last one. A file that was first read since
    /// then counts only if it was saved after the last wait.
    fn has_changed(&mut self, own_output: Option<&Path>) -> bool {
        let now = self.take_snapshot();
        let inputs = disk::inputs();
        let differs = |(path, stamp): (&PathBuf, &Option<(SystemTime, u64)>)| match self.snapshot.get(path) {
            Some(known) => known != stamp,
            None => !inputs.contains(path) || stamp.is_some_and(|(saved, _)| saved > self.last_woken),
        };
        let has_changed = now.iter().filter(|(path, _)| !is_own_output(path, own_output)).any(differs)
            || self.snapshot.keys().any(|path| !is_own_output(path, own_output) && !now.contains_key(path));
        self.snapshot = now;
        has_changed
    }

    fn is_save(&self, event: &Event, own_output: Option<&Path>) -> bool {
        // Our own reading causes events too.
        let is_read = matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
        let matters = |path: &PathBuf| {
            self.files.contains(path)
                || !is_hidden(path)
                    && !is_own_output(path, own_output)
                    && self.folders.iter().any(|folder| path.starts_with(folder))
        };
        !is_read && (event.need_rescan() || event.paths.iter().any(matters))
    }

    /// Waits up to `timeout` for an event of a save, and returns how long to wait for further events of that save.
    fn next_save_event(&self, timeout: Duration, own_output: Option<&Path>) -> Option<Duration> {
        let end = Instant::now() + timeout;
        let next = || self.events.recv_timeout(end.checked_duration_since(Instant::now())?).ok();
        let event = std::iter::from_fn(next).flatten().find(|event| self.is_save(event, own_output))?;
        Some(if event.kind.is_access() { DEBOUNCE_AFTER_CLOSE } else { DEBOUNCE })
    }

    /// Returns after the next save. Changes to `own_output` are not saves.
    pub fn wait(&mut self, own_output: Option<&Path>) {
        self.watch_inputs();
        let mut debounce = None;
        while debounce.is_none() {
            debounce = self.next_save_event(POLL_INTERVAL, own_output);
            if debounce.is_none() && self.has_changed(own_output) {
                // No event reported this change, so the watches may be on folders that are gone.
                self.watch_folders();
                debounce = Some(DEBOUNCE);
            }
        }
        let began = Instant::now();
        while let Some(pause) = debounce
            && began.elapsed() < MAX_SAVE_TIME
        {
            debounce = self.next_save_event(pause, own_output);
        }
        self.last_woken = SystemTime::now();
        self.snapshot = self.take_snapshot();
    }
}
