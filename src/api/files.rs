//! A project's files in memory.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::problem::Error;
use crate::base::archive::{ZipEntry, ZipFault, pack, unpack};
use crate::base::files::{self as engine, Bytes, Memory, too_large};
use crate::base::folder::{DECK_FILE, Folder, project_path, stem_and_extension};
use crate::base::hints::{excerpt, listed};
use crate::base::input::folded;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::table::TableFile;
use crate::draw::art::{has_picture_extension, has_unsupported_extension};
use crate::project::starter::{Style, from_pictures, from_table, game_files, is_markdown, title_of};

const TABLE_EXTENSIONS: [&str; 6] = ["csv", "tsv", "xlsx", "xlsm", "xls", "ods"];
const LOCK_FILE_PREFIX: &str = "~$";

/// Files by their paths, with `/` between the parts. It holds at most 5,000 files and 256 MB, and is cheap to clone.
#[derive(Clone, Default, PartialEq)]
pub struct Files {
    pub(crate) memory: Memory,
    /// The total size of the files, in bytes.
    size: u64,
}

/// A project that was found among some files, or made from them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NewProject {
    /// The project's files.
    pub files: Files,
    /// What was chosen, and what the designer may want to change.
    pub notes: Vec<String>,
}

/// Returns whether a path is one that file managers and version control leave behind, such as `.git/config`.
fn is_hidden_file(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.') && part != "." && part != ".." || part == "__MACOSX")
}

fn extension(path: &str) -> String {
    stem_and_extension(path).1.to_lowercase()
}

/// Returns the files among `names` that a new project could take its cards from.
fn table_names(names: &[String], has_pictures: bool) -> Vec<String> {
    let is_table = |name: &&String| TABLE_EXTENSIONS.contains(&extension(name).as_str());
    let mut tables: Vec<String> = names.iter().filter(is_table).cloned().collect();
    // Excel's lock files are skipped. If there is nothing else, one is read, so that the error can explain it.
    if names.iter().any(|name| !name.starts_with(LOCK_FILE_PREFIX)) {
        tables.retain(|name| !name.starts_with(LOCK_FILE_PREFIX));
    }
    if tables.is_empty() && !has_pictures {
        tables.extend(names.iter().find(|name| extension(name) == "txt" || is_markdown(name)).cloned());
    }
    tables
}

impl Files {
    /// Returns an empty set of files.
    pub fn new() -> Files {
        Files::default()
    }

    /// Returns the game as a project to edit, as `smackshapes init` writes it, in English or another language.
    pub fn game(language: Option<&str>) -> Result<Files, Error> {
        let mut files = Files::new();
        for (path, bytes) in game_files(language).map_err(Error::of)? {
            files.put(&path, bytes).map_err(Error::of)?;
        }
        Ok(files)
    }

    /// Adds a file, or replaces it. Its path may not lead out of the project.
    pub fn insert(&mut self, path: &str, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        self.put(path, Bytes::copy_from_slice(bytes.as_ref())).map_err(Error::of)
    }

    /// Adds or replaces a file as `insert` does, without copying its bytes.
    pub(crate) fn put(&mut self, written: &str, bytes: Bytes) -> Result<(), Problem> {
        let path = project_path(written)?;
        if path.split('/').any(str::is_empty) || path.contains(char::is_control) || path.len() > limits::PATH_BYTES {
            let message = message!("bad-file-path", "`{path}` cannot be a file's path", path = excerpt(written));
            return Err(Problem::new(message, "give it a short, plain name"));
        }
        let as_folder = format!("{path}/");
        let next_path = self.memory.files.range(as_folder.clone()..).next();
        let is_folder = next_path.is_some_and(|(next, _)| next.starts_with(&as_folder));
        let is_inside_file = path.match_indices('/').any(|(end, _)| self.memory.files.contains_key(&path[..end]));
        if is_folder || is_inside_file {
            let message =
                message!("file-is-folder", "`{path}` would be both a file and a folder", path = excerpt(written));
            return Err(Problem::new(message, "give the file a name of its own, with an ending such as .toml"));
        }
        let old_size = self.memory.files.get(&path).map(|old| old.len() as u64);
        let size = self.size - old_size.unwrap_or(0) + bytes.len() as u64;
        if size > limits::PROJECT_MB * limits::MB {
            return Err(too_large("this project", limits::PROJECT_MB));
        }
        if old_size.is_none() && self.memory.files.len() >= limits::PROJECT_FILES {
            let message = message!(
                "too-many-files",
                "this project is over the limit of {limit} files",
                limit = limits::PROJECT_FILES
            );
            return Err(Problem::new(message, "leave out those that no card uses"));
        }
        self.size = size;
        self.memory.files.insert(path, bytes);
        Ok(())
    }

    /// Removes a file, and returns whether there was one.
    pub fn remove(&mut self, path: &str) -> bool {
        let removed = project_path(path).ok().and_then(|path| self.memory.files.remove(&path));
        let Some(bytes) = removed else { return false };
        self.size -= bytes.len() as u64;
        true
    }

    /// Returns a file's bytes.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.memory.files.get(&project_path(path).ok()?).map(|bytes| &**bytes)
    }

    /// Returns each path with its bytes, sorted by path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.memory.files.iter().map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    /// Unpacks a zip, without its hidden files.
    pub fn from_zip(bytes: &[u8]) -> Result<Files, Error> {
        let mut files = Files::new();
        let is_wanted = |entry: &ZipEntry| entry.is_file && !is_hidden_file(&entry.path);
        let refusal = |fault| match fault {
            ZipFault::Damaged(error) => {
                let message = message!("unreadable-zip", "this zip cannot be read: {error}", error);
                Problem::new(message, "pack it again, without a password")
            }
            ZipFault::TooLarge => too_large("this zip, unpacked,", limits::PROJECT_MB),
        };
        let take = |path: &str, contents: Vec<u8>| files.put(path, contents.into());
        unpack(bytes, limits::PROJECT_MB, is_wanted, take, refusal).map_err(Error::of)?;
        Ok(files)
    }

    /// Packs the files into a zip.
    pub fn to_zip(&self) -> Vec<u8> {
        pack(self.iter()).expect("files with distinct names can be written to memory")
    }

    /// Finds the project in these files, or in a zip that is the only one. If there is none, it makes one as
    /// `smackshapes init --from` does: from a table, or else from pictures. `name` gives a new project its title.
    ///
    /// ```
    /// use smackshapes::{DealOptions, Files, OpenOptions, Project};
    ///
    /// let mut files = Files::new();
    /// files.insert("cards.csv", "Name,Cost\nWolf,2\nOwl,1\n")?;
    /// let started = files.start_project("night-woods")?;
    /// let deck = Project::from_files(&started.files, &OpenOptions::new())?.deal(&DealOptions::new())?;
    /// assert_eq!((deck.title().as_str(), deck.cards()[1].field("cost")), ("Night Woods", Some("1")));
    /// # Ok::<(), smackshapes::Error>(())
    /// ```
    pub fn start_project(&self, name: &str) -> Result<NewProject, Error> {
        self.start_project_in(name, None)
    }

    /// As [`Files::start_project`], for a user whose language is a tag such as `es-MX`. That is a hint for the
    /// encoding of a table that is not Unicode.
    pub fn start_project_in(&self, name: &str, language: Option<&str>) -> Result<NewProject, Error> {
        self.start_styled_project(&title_of(name), language, Style::default())
    }

    pub(crate) fn start_styled_project(
        &self,
        title: &str,
        language: Option<&str>,
        style: Style,
    ) -> Result<NewProject, Error> {
        let files = match self.iter().collect::<Vec<_>>()[..] {
            [(path, bytes)] if extension(path) == "zip" => Files::from_zip(bytes)?,
            _ => self.inside(""),
        };
        if let Some(root) = files.project_root() {
            return Ok(NewProject { files: files.inside(root), notes: Vec::new() });
        }
        let source = Folder::new(files.inside(files.common_folder()).shared());
        let names = source.names_in("");
        let has_pictures = names.iter().any(|name| has_picture_extension(name) || has_unsupported_extension(name));
        let tables = table_names(&names, has_pictures);
        if tables.is_empty() && !has_pictures {
            let hint = format!(
                "choose a project's whole folder or zip, with {DECK_FILE} in it, a table, or pictures of cards"
            );
            let message = message!("no-project-in-files", "these files hold no project, no table and no pictures");
            return Err(Error::new(message, hint));
        }
        let mut project = match tables.first() {
            Some(table) => from_table(
                TableFile { language: language.map(String::from), ..TableFile::new(source, table) },
                title,
                style,
            ),
            None => from_pictures(source, title),
        }
        .map_err(Error::of)?;
        if let [first, others @ ..] = &tables[..]
            && !others.is_empty()
        {
            project.note(format!("The cards come from `{first}`, and not from {}.", listed(others)));
        }
        let mut files = Files::new();
        for (path, contents) in &project.files {
            project.bytes(contents).and_then(|bytes| files.put(path, bytes)).map_err(Error::of)?;
        }
        Ok(NewProject { files, notes: project.notes })
    }

    /// Returns the shallowest folder that holds a `deck.toml`, with its closing slash.
    fn project_root(&self) -> Option<&str> {
        let roots = self.memory.files.keys().filter_map(|path| {
            let (root, rest) = path.split_at_checked(path.len().checked_sub(DECK_FILE.len())?)?;
            (folded(rest) == DECK_FILE && (root.is_empty() || root.ends_with('/'))).then_some(root)
        });
        roots.min_by_key(|root| root.matches('/').count())
    }

    /// Returns the deepest folder that holds all the files, with its closing slash.
    fn common_folder(&self) -> &str {
        let first = self.memory.files.keys().next().map_or("", String::as_str);
        let mut folders = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
        folders.find(|folder| self.memory.files.keys().all(|path| path.starts_with(folder))).unwrap_or("")
    }

    /// Returns the files under a folder, by their paths from there and without hidden files.
    fn inside(&self, folder: &str) -> Files {
        let moved = self.memory.files.iter().filter_map(|(path, bytes)| Some((path.strip_prefix(folder)?, bytes)));
        let files: BTreeMap<String, Bytes> =
            moved.filter(|(path, _)| !is_hidden_file(path)).map(|(path, bytes)| (path.into(), bytes.clone())).collect();
        Files {
            size: files.values().map(|bytes| bytes.len() as u64).sum(),
            memory: Memory { files, ..Memory::default() },
        }
    }

    /// Returns a snapshot of the files for the engine to read.
    pub(crate) fn shared(&self) -> Arc<dyn engine::Files> {
        Arc::new(self.memory.clone())
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.memory.files.keys()).finish()
    }
}
