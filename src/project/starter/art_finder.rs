//! Looks for the pictures that a table's cells name, in the folders around it.

use std::collections::HashSet;

use crate::base::folder::{Folder, project_path, stem_and_extension};
use crate::draw::art::{Pictures, has_picture_extension};

/// How far below the table's folder pictures are looked for, and in how many folders.
const DEPTH: usize = 2;
const MOST_FOLDERS: usize = 200;
const MOST_PATH_PARTS: usize = 30;

pub struct ArtFinder {
    pictures: Pictures,
    /// Each ends in a slash, but for the table's own, which is first.
    folders: Vec<String>,
    /// The names of the pictures in the workbook itself.
    embedded: HashSet<String>,
}

/// A picture that a cell names.
pub struct Found<'a> {
    /// Its path from the table's folder. A picture in the workbook has none.
    pub file: Option<String>,
    /// Its path as the cell gives it, with its real extension.
    pub path: String,
    /// What stands before that path in the cell, such as `C:\Users\me\`.
    pub folder_elsewhere: &'a str,
}

impl ArtFinder {
    pub fn new(source: &Folder, embedded: HashSet<String>) -> ArtFinder {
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
        // An export's finished cards have the cards' names too, and are no art for them.
        let is_export = |folder: &str| {
            ["deck.png", "hand.png"].iter().all(|name| source.find(&format!("{folder}{name}")).is_some())
        };
        let exports: Vec<String> = folders[1..].iter().filter(|folder| is_export(folder)).cloned().collect();
        folders.retain(|folder| exports.iter().all(|export| !folder.starts_with(export)));
        ArtFinder { pictures: Pictures::new(source.clone()), folders, embedded }
    }

    /// Of a path that leads elsewhere, the longest end that names a picture here counts.
    pub fn find<'a>(&self, cell: &'a str) -> Option<Found<'a>> {
        if self.embedded.contains(cell) {
            return Some(Found { file: None, path: cell.into(), folder_elsewhere: "" });
        }
        let leads_elsewhere = project_path(cell).is_err() && has_picture_extension(cell);
        // A lone slash at the start could not be told from the others, so it is no folder.
        let ends = cell.match_indices(['/', '\\']).map(|(at, _)| at + 1).filter(|&start| leads_elsewhere && start > 1);
        [0].into_iter().chain(ends.take(MOST_PATH_PARTS)).find_map(|start| {
            let (file, path) = self.find_file(&cell[start..])?;
            Some(Found { file: Some(file), path, folder_elsewhere: &cell[..start] })
        })
    }

    /// Whether a cell names a drawing without a background, which must not be cropped.
    pub fn is_cut_out(&self, cell: &str) -> bool {
        let art = self.find(cell).and_then(|found| self.pictures.get(&found.file?, false).ok());
        art.is_some_and(|art| art.has_clear_corners())
    }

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
