//! Waits for a project's files to be saved. Events tell of most saves at once. Polling finds the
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
const QUIET: Duration = Duration::from_millis(10);
/// Where the system tells that a file has been closed, little can follow.
const QUIET_AFTER_CLOSING: Duration = Duration::from_millis(2);
const LONGEST_SAVE: Duration = Duration::from_millis(500);
const POLL: Duration = Duration::from_millis(400);

/// Each file with its time and size, or `None` if it is missing.
type Survey = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

pub struct Watch {
    /// As it was named, so that it still means the project after its folder is replaced.
    root: Option<PathBuf>,
    here: Option<PathBuf>,
    /// `None` where the system has no watches left.
    watcher: Option<RecommendedWatcher>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    /// The real paths of the project's `art/` and `templates/`, of every file that has been read, and of their folders.
    folders: Vec<PathBuf>,
    files: BTreeSet<PathBuf>,
    parents: BTreeSet<PathBuf>,
    /// As things were when the last wait ended, and when that was.
    survey: Survey,
    last_woken: SystemTime,
}

fn real(path: &Path) -> Option<PathBuf> {
    Path::new(".").join(path).canonicalize().ok()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}

fn is_own(path: &Path, own_output: Option<&Path>) -> bool {
    own_output.is_some_and(|output| output.file_name() == path.file_name())
}

impl Watch {
    pub fn new(root: Option<PathBuf>) -> Watch {
        let ((sender, events), here) = (channel(), std::env::current_dir().ok());
        let (folders, files, parents, survey) = Default::default();
        let last_woken = SystemTime::now();
        let mut watch =
            Watch { root, here, watcher: None, sender, events, folders, files, parents, survey, last_woken };
        watch.follow_folders();
        watch.survey = watch.surveyed();
        watch
    }

    /// Folders are watched, not files, because many editors save by renaming a new file over the old.
    fn follow_folders(&mut self) {
        self.watcher = notify::recommended_watcher(self.sender.clone()).ok();
        self.folders = self.root.iter().flat_map(|root| FOLDERS.map(|name| real(&root.join(name)))).flatten().collect();
        self.parents.clear();
        if let Some(watcher) = &mut self.watcher {
            // What cannot be watched is still polled.
            self.folders.iter().for_each(|folder| drop(watcher.watch(folder, RecursiveMode::Recursive)));
        }
    }

    /// Follows the files that have been read since the last time, also to where their links lead.
    fn follow_inputs(&mut self) {
        let inputs = disk::inputs();
        let mut real_folders = BTreeMap::new();
        for path in &inputs {
            let folder =
                path.parent().and_then(|folder| real_folders.entry(folder).or_insert_with(|| real(folder)).clone());
            let named = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
            let is_outside = |file: &PathBuf| !self.folders.iter().any(|folder| file.starts_with(folder));
            for file in
                [named, path.is_symlink().then(|| real(path)).flatten()].into_iter().flatten().filter(is_outside)
            {
                let parent = file.parent().filter(|parent| self.parents.insert(parent.into()));
                if let Some((watcher, parent)) = self.watcher.as_mut().zip(parent) {
                    let _ = watcher.watch(parent, RecursiveMode::NonRecursive);
                }
                self.files.insert(file);
            }
        }
    }

    fn surveyed(&self) -> Survey {
        // A process stays in its old folder when another takes that one's name.
        self.here.iter().for_each(|here| drop(std::env::set_current_dir(here)));
        let files = disk::inputs().into_iter().chain(self.root.iter().flat_map(|root| shipped::paths(root)));
        let stamp = |path: &Path| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        BTreeSet::from_iter(files).into_iter().map(|path| (path.clone(), stamp(&path))).collect()
    }

    /// Whether a file differs from the last survey. One that was first read since then only counts if it is newer.
    fn has_changed(&mut self, own_output: Option<&Path>) -> bool {
        let (now, inputs) = (self.surveyed(), disk::inputs());
        let differs = |(path, stamp): (&PathBuf, &Option<(SystemTime, u64)>)| match self.survey.get(path) {
            Some(known) => known != stamp,
            None => !inputs.contains(path) || stamp.is_some_and(|(saved, _)| saved > self.last_woken),
        };
        let has_changed = now.iter().filter(|(path, _)| !is_own(path, own_output)).any(differs)
            || self.survey.keys().any(|path| !is_own(path, own_output) && !now.contains_key(path));
        self.survey = now;
        has_changed
    }

    fn is_save(&self, event: &Event, own_output: Option<&Path>) -> bool {
        // Our own reading causes events too.
        let is_read = matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
        let matters = |path: &PathBuf| {
            self.files.contains(path)
                || !is_hidden(path)
                    && !is_own(path, own_output)
                    && self.folders.iter().any(|folder| path.starts_with(folder))
        };
        !is_read && (event.need_rescan() || event.paths.iter().any(matters))
    }

    /// If an event tells of a save within this time, how long to wait for more of it.
    fn hear_save(&self, within: Duration, own_output: Option<&Path>) -> Option<Duration> {
        let end = Instant::now() + within;
        let next = || self.events.recv_timeout(end.checked_duration_since(Instant::now())?).ok();
        let event = std::iter::from_fn(next).flatten().find(|event| self.is_save(event, own_output))?;
        Some(if event.kind.is_access() { QUIET_AFTER_CLOSING } else { QUIET })
    }

    /// Returns after the next save. Changes to `own_output` are not saves.
    pub fn wait(&mut self, own_output: Option<&Path>) {
        self.follow_inputs();
        let mut quiet = None;
        while quiet.is_none() {
            quiet = self.hear_save(POLL, own_output);
            if quiet.is_none() && self.has_changed(own_output) {
                // No event told of this, so the watches may be on folders that are gone.
                self.follow_folders();
                quiet = Some(QUIET);
            }
        }
        let began = Instant::now();
        while let Some(pause) = quiet.filter(|_| began.elapsed() < LONGEST_SAVE) {
            quiet = self.hear_save(pause, own_output);
        }
        (self.last_woken, self.survey) = (SystemTime::now(), self.surveyed());
    }
}
