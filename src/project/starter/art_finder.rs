//! Looks for the pictures that a table's cells name, in the folders around it.

use crate::base::folder::{Folder, project_path, stem_and_extension};
use crate::draw::art::{Pictures, has_picture_extension};

/// How far below the table's folder pictures are looked for, and in how many folders.
const DEPTH: usize = 2;
const MOST_FOLDERS: usize = 200;

pub struct ArtFinder {
    pictures: Pictures,
    /// Each ends in a slash, but for the table's own, which is first.
    folders: Vec<String>,
}

impl ArtFinder {
    pub fn new(source: &Folder) -> ArtFinder {
        let (mut folders, mut deepest) = (vec![String::new()], 0);
        for _ in 0..DEPTH {
            let inside = |parent: &String| {
                source.names_in(parent).into_iter().map(|name| format!("{parent}{name}/")).collect::<Vec<_>>()
            };
            let is_folder = |path: &String| {
                stem_and_extension(path.trim_end_matches('/')).1.is_empty() && !source.names_in(path).is_empty()
            };
            let found: Vec<String> =
                folders[deepest..].iter().flat_map(inside).filter(is_folder).take(MOST_FOLDERS).collect();
            deepest = folders.len();
            folders.extend(found);
        }
        ArtFinder { pictures: Pictures::new(source.clone()), folders }
    }

    /// The file that a cell names, and its path as the cell gives it, with its real extension.
    pub fn find(&self, cell: &str) -> Option<(String, String)> {
        let path = project_path(cell).ok()?;

        self.folders.iter().find_map(|folder| {
            let file = self
                .pictures
                .files_for(&format!("{folder}{path}"))
                .into_iter()
                .find(|file| has_picture_extension(file))?;
            Some((file.clone(), file.get(folder.len()..)?.into()))
        })
    }
}
