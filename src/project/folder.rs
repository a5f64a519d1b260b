//! Where a project's files come from: a folder on disk, or the copy in the binary.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::problem::{Problem, Source};
use crate::{input, limits};

/// Each built-in file's path inside the project, with its bytes.
pub type BuiltIn = &'static [(&'static str, &'static [u8])];

pub const DECK_FILE: &str = "templates/deck.toml";

#[derive(Clone, Debug)]
pub enum Folder {
    Disk(PathBuf),
    BuiltIn(BuiltIn),
}

impl Folder {
    /// The named folder, else the current one if it is a project, else the built-in copy.
    pub fn choose(named: Option<&Path>, built_in: BuiltIn) -> Result<Folder, Problem> {
        match named {
            Some(root) if root.join("templates").is_dir() => Ok(Folder::Disk(root.into())),
            Some(root) => Err(Problem::new(
                format!("{} is not a project: it has no {DECK_FILE}", root.display()),
                "name the folder that holds templates/ and art/, or make one with `smackshapes init DIR`",
            )),
            None if Path::new(DECK_FILE).exists() => Ok(Folder::Disk(PathBuf::new())),
            None => Ok(Folder::BuiltIn(built_in)),
        }
    }

    /// The project that the user probably meant, if the built-in game is used in one of its subfolders.
    pub fn project_above(&self) -> Option<PathBuf> {
        let here = std::env::current_dir().ok().filter(|_| matches!(self, Folder::BuiltIn(_)))?;
        here.ancestors().find(|folder| folder.join(DECK_FILE).exists()).map(PathBuf::from)
    }

    pub fn name(&self) -> String {
        match self {
            Folder::Disk(root) if root.as_os_str().is_empty() => "this folder".into(),
            Folder::Disk(root) => root.display().to_string(),
            Folder::BuiltIn(_) => "the built-in game".into(),
        }
    }

    /// The file's name in messages.
    pub fn display(&self, path: &str) -> String {
        match self {
            Folder::Disk(root) => root.join(path).display().to_string(),
            Folder::BuiltIn(_) => format!("built-in {path}"),
        }
    }

    pub fn has(&self, path: &str) -> bool {
        match self {
            Folder::Disk(root) => on_disk(root, path).exists(),
            Folder::BuiltIn(files) => files.iter().any(|(name, _)| *name == path),
        }
    }

    pub fn bytes(&self, path: &str, limit_mb: u64) -> Result<Cow<'static, [u8]>, Problem> {
        let missing = || {
            let hint = "check the name, or copy the file from a fresh project made with `smackshapes init DIR`";
            Problem::new(format!("{} is missing", self.display(path)), hint)
        };
        match self {
            Folder::Disk(_) if !self.has(path) => Err(missing()),
            Folder::Disk(root) => input::read(&on_disk(root, path), limit_mb).map(Cow::Owned),
            Folder::BuiltIn(files) => {
                files.iter().find(|(name, _)| *name == path).map(|(_, bytes)| Cow::Borrowed(*bytes)).ok_or_else(missing)
            }
        }
    }

    pub fn text(&self, path: &str) -> Result<Arc<Source>, Problem> {
        let decoded = input::decode(&self.bytes(path, limits::TEXT_FILE_MB)?);
        let source = Source::new(self.display(path), decoded.text);
        // Guessing a code page would silently print the wrong letters in a translation.
        let Some(line) = decoded.legacy_line else { return Ok(source) };
        let start: usize = source.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        let at = start + source.text[start..].find(|c: char| !c.is_ascii()).unwrap_or(0);
        Err(Problem::new("this file's encoding is not UTF-8", "save it again, and choose UTF-8 as the encoding")
            .at(&source.place(at..at + 1)))
    }
}

/// A file copied from a Mac may have its accents spelled apart.
fn on_disk(root: &Path, path: &str) -> PathBuf {
    let plain = root.join(path);
    if path.is_ascii() || plain.exists() { plain } else { root.join(path.nfd().collect::<String>()) }
}

/// A path that a template gives, made portable. It must stay inside `art/`, so that a
/// project can be shared and a shared project reads nothing else.
pub fn art_path(written: &str) -> Result<String, Problem> {
    let parts: Vec<&str> = written.trim().split(['/', '\\']).filter(|part| *part != ".").collect();
    if parts.len() > 1 && parts[0] == "art" && !parts.iter().any(|part| *part == ".." || part.contains(':')) {
        Ok(parts.join("/"))
    } else {
        let hint = "put the file in the project's art folder, and give a path like \"art/shapes/heart.png\"";
        Err(Problem::new(format!("`{written}` is not a path inside art/"), hint))
    }
}
