//! Looks for the pictures that a table's cells name, in the folders around it.

use std::collections::HashSet;

use crate::base::folder::{Folder, project_path, stem_and_extension};
use crate::draw::art::{Pictures, has_picture_extension};

/// How many levels below the table's folder are searched.
const MAX_DEPTH: usize = 2;
/// How many folders are searched on each level.
const MAX_FOLDERS: usize = 200;
const MAX_PATH_PARTS: usize = 30;

pub struct ArtFinder {
    pictures: Pictures,
    /// The folders to search. The table's own comes first, as an empty path. Each of the others ends in a slash.
    folders: Vec<String>,
    /// The names of the pictures in the workbook itself.
    embedded: HashSet<String>,
}

/// A picture that a cell names.
pub struct FoundPicture<'a> {
    /// The picture's path from the table's folder. A picture in the workbook has none.
    pub file: Option<String>,
    /// The path as the cell gives it, with the file's real extension.
    pub path: String,
    /// What stands before that path in the cell, such as `C:\Users\me\`.
    pub foreign_folder: &'a str,
}

impl ArtFinder {
    pub fn new(source: &Folder, embedded: HashSet<String>) -> ArtFinder {
        let mut folders = vec![String::new()];
        let mut level_start = 0;
        for _ in 0..MAX_DEPTH {
            let inside = |parent: &String| {
                source.names_in(parent).into_iter().map(|name| format!("{parent}{name}/")).collect::<Vec<_>>()
            };
            let is_folder = |path: &String| {
                stem_and_extension(path.trim_end_matches('/')).1.is_empty() && !source.names_in(path).is_empty()
            };
            let found: Vec<String> =
                folders[level_start..].iter().flat_map(inside).filter(is_folder).take(MAX_FOLDERS).collect();
            level_start = folders.len();
            folders.extend(found);
        }
        // An export's finished cards have the cards' names too, and are no art for them.
        let is_export = |folder: &str| {
            ["deck.png", "hand.png"].iter().all(|name| source.find(&format!("{folder}{name}")).is_some())
        };
        let exports: Vec<String> = folders[1..].iter().filter(|folder| is_export(folder)).cloned().collect();
        folders.retain(|folder| exports.iter().all(|export| !folder.starts_with(export)));
        ArtFinder { pictures: Pictures::new(source.clone()), folders, embedded }
    }

    /// Finds the picture that a cell names. For a path outside the project, the longest suffix that names a picture
    /// here is used.
    pub fn find<'a>(&self, cell: &'a str) -> Option<FoundPicture<'a>> {
        if self.embedded.contains(cell) {
            return Some(FoundPicture { file: None, path: cell.into(), foreign_folder: "" });
        }
        let is_foreign = project_path(cell).is_err() && has_picture_extension(cell);
        let mut starts = vec![0];
        if is_foreign {
            let after_slashes = cell.match_indices(['/', '\\']).map(|(at, _)| at + 1);
            // A lone slash at the start could not be told from the others, so it is no folder.
            starts.extend(after_slashes.filter(|&start| start > 1).take(MAX_PATH_PARTS));
        }
        starts.into_iter().find_map(|start| {
            let (file, path) = self.find_file(&cell[start..])?;
            Some(FoundPicture { file: Some(file), path, foreign_folder: &cell[..start] })
        })
    }

    /// Returns whether a cell names a drawing without a background, which must not be cropped.
    pub fn is_cut_out(&self, cell: &str) -> bool {
        let art = self.find(cell).and_then(|found| self.pictures.get(&found.file?, false).ok());
        art.is_some_and(|art| art.has_clear_corners())
    }

    /// Returns a picture's path from the table's folder, and its path from the folder in which it was found.
    fn find_file(&self, written: &str) -> Option<(String, String)> {
        let path = project_path(written).ok()?;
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
